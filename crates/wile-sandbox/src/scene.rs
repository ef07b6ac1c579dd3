//! A loaded scene.

use std::borrow::Cow;
use std::fmt;
use std::path::Path;
use std::sync::Arc;

use wile::{Domain, LoadError, ObjectId, Runtime, Target};
use wile_source::{Data, Document, Entry, Node, Report, Warning};

use crate::expect::{Expectation, read_expectations};
use crate::game::SceneGame;
use crate::population::{Member, added_groups, has_room, populate};
use crate::script::Script;
use crate::stand_in::StandIns;
use crate::walls::read_walls;

/// A domain with agents and objects, a script, and what is expected of it. It is cheap to clone.
#[derive(Clone)]
pub struct Scene(pub(crate) Arc<Contents>);

pub(crate) struct Contents {
    pub start: Runtime,
    /// The start with all that the script adds, if it adds any.
    pub with_all: Option<Runtime>,
    pub game: SceneGame,
    /// The domain before a reload or a load, which names the plans that it ended.
    pub former: Option<Domain>,
    pub seed: u64,
    pub members: Vec<Member>,
    pub script: Script,
    pub stand_ins: StandIns,
    pub expectations: Vec<Expectation>,
    pub is_flat: bool,
    pub source: Arc<Source>,
}

impl Contents {
    /// Has every agent and object that the scene names.
    pub fn cast(&self) -> &Runtime {
        self.with_all.as_ref().unwrap_or(&self.start)
    }
}

/// The `script`, the `stand_ins` and the `answers` as written, to compile again for a world that a reload has kept.
pub(crate) struct Source {
    pub script: Vec<Node>,
    pub stand_ins: Vec<Entry>,
    pub answers: Vec<Entry>,
}

impl Scene {
    /// Reads a TOML file and those that it includes. A plain domain is a scene with one agent.
    pub fn load(path: impl AsRef<Path>) -> Result<Scene, LoadError> {
        Scene::from_document(&Document::load(path.as_ref(), &mut wile_source::read_from_disk)?)
    }

    /// For `wile check`: like [`Scene::load`], with the warnings of the lints. Not stable.
    #[doc(hidden)]
    pub fn load_and_lint(path: impl AsRef<Path>) -> Result<(Scene, Vec<Warning>), LoadError> {
        let document = Document::load(path.as_ref(), &mut wile_source::read_from_disk)?;
        let scene = Scene::from_document(&document)?;
        let warnings = wile::inspect::lint(scene.domain(), &document);
        Ok((scene, warnings))
    }

    /// Reads TOML text that has no `include`.
    pub fn parse(text: &str) -> Result<Scene, LoadError> {
        Scene::from_document(&Document::parse("<text>", text)?)
    }

    /// Whether a file is worth testing: false if it is TOML with no `expect` of its own. Not stable.
    #[doc(hidden)]
    pub fn may_have_expectations(path: impl AsRef<Path>) -> bool {
        wile_source::read_from_disk(path.as_ref()).ok().and_then(|file| file.has_key_like("expect")).unwrap_or(true)
    }

    /// For the debugger, which loads drafts. Not stable.
    #[doc(hidden)]
    pub fn from_document(document: &Document) -> Result<Scene, LoadError> {
        let report = &document.report();
        // A domain is not made ready for planning once there is a mistake.
        has_room(document, report);
        let mut start = Runtime::new(Domain::compile(document, report));
        let seed = read_seed(document, report);
        let (members, with_all) = populate(document, report, &mut start, seed);
        let cast = with_all.as_ref().unwrap_or(&start);
        let walls = read_walls(document.section("walls"), report, &mut 0);
        for wall in document.section("walls").iter().filter(|wall| cast.find(&wall.key).is_ok()) {
            report.error(wall.span, format!("`{}` is both a wall and an agent or object", wall.key));
        }
        let script = Script::read(document.list("script"), &walls, report, cast);
        let stand_ins = StandIns::read(document.section("stand_ins"), report, cast);
        let game = SceneGame::read(script.first_walls(), document.section("answers"), report, cast);
        let expectations = read_expectations(document, report, cast);
        report.finish(document)?;
        Ok(Scene(Arc::new(Contents {
            start,
            with_all,
            game,
            former: None,
            seed,
            members,
            script,
            stand_ins,
            expectations,
            is_flat: is_flat(document, report),
            source: Arc::new(Source {
                script: document.list("script").into(),
                stand_ins: document.section("stand_ins").into(),
                answers: document.section("answers").into(),
            }),
        })))
    }

    /// The scene's domain.
    pub fn domain(&self) -> &Domain {
        self.0.start.domain()
    }

    /// A runtime with the scene's agents and objects, as they start. Each has its name.
    pub fn runtime(&self) -> Runtime {
        self.0.start.clone()
    }

    /// The start with all that the script adds, to find them by name. Not stable.
    #[doc(hidden)]
    pub fn cast(&self) -> &Runtime {
        self.0.cast()
    }

    /// What answers a [`runtime`](Self::runtime)'s sensors and paths, with the walls as they start.
    pub fn game(&self) -> &SceneGame {
        &self.0.game
    }

    /// The name of one of the scene's agents or objects, even if a run has removed it or has yet to add it.
    pub fn name(&self, object: impl Into<ObjectId>) -> &str {
        self.0.cast().name(object).unwrap_or_default()
    }

    /// Like [`name`](Self::name). A place is its point, as in `[3, 4.5]`.
    pub fn label(&self, target: Target) -> Cow<'_, str> {
        if target.is_place() { wile::inspect::place_label(target.at).into() } else { self.name(target.id).into() }
    }

    /// 2, unless the file gives some position three coordinates. Not stable.
    #[doc(hidden)]
    pub fn dimensions(&self) -> usize {
        if self.0.is_flat { 2 } else { 3 }
    }
}

fn read_seed(document: &Document, report: &Report) -> u64 {
    let seeds = document.list("seed");
    if let [first, second, ..] = seeds {
        report.error_with_help(
            second.span,
            "`seed` is given twice",
            format!("it is also at {}", document.locate(first.span)),
        );
    }
    let seed = seeds.first().and_then(|node| match node.data {
        Data::Integer(seed) => Some(seed as u64),
        Data::Text(ref text) if let Ok(seed) = text.trim().parse::<i64>() => Some(seed as u64),
        _ => match report.number(node)? {
            seed if seed.fract() == 0.0 => Some(seed as i64 as u64),
            _ => report.refuse(node, "expected a whole number".into()),
        },
    });
    seed.unwrap_or(0)
}

fn is_flat(document: &Document, report: &Report) -> bool {
    let added = document.list("script").iter().flat_map(added_groups).map(|(entry, _)| entry);
    let members = document.section("agents").iter().chain(document.section("objects")).chain(added);
    let moves = document.list("script").iter().flat_map(|cue| report.table_at(cue, "move"));
    members.map(|member| member.node.list("at")).chain(moves.map(|to| to.node.items())).all(|point| point.len() < 3)
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("domain", self.domain()).finish_non_exhaustive()
    }
}
