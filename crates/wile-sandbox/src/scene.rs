//! A loaded scene.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use wile::{Domain, LoadError, ObjectId, Runtime};
use wile_source::{Data, Document, Entry, Node, Report, Warning};

use crate::expect::{Expectation, read_expectations};
use crate::population::{Member, has_room, populate};
use crate::script::Script;
use crate::stand_in::StandIns;

/// A domain with agents and objects, a script, and what is expected of it. It is cheap to clone.
#[derive(Clone)]
pub struct Scene(pub(crate) Arc<Contents>);

pub(crate) struct Contents {
    pub start: Runtime,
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

/// The `script` and the `stand_ins` as written, to compile again for a world that a reload has kept.
pub(crate) struct Source {
    pub script: Vec<Node>,
    pub stand_ins: Vec<Entry>,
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
        let members = populate(document, report, &mut start, seed);
        let script = Script::read(document.list("script"), report, &start);
        let stand_ins = StandIns::read(document.section("stand_ins"), report, &start);
        let expectations = read_expectations(document, report, &start);
        report.finish(document)?;
        Ok(Scene(Arc::new(Contents {
            start,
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

    /// The name of one of the scene's agents or objects, even after a run has removed it.
    pub fn name(&self, object: impl Into<ObjectId>) -> &str {
        self.0.start.name(object).unwrap_or_default()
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
    let members = document.section("agents").iter().chain(document.section("objects"));
    let moves = document.list("script").iter().flat_map(|cue| report.table_at(cue, "move"));
    members.map(|member| member.node.list("at")).chain(moves.map(|to| to.node.items())).all(|point| point.len() < 3)
}

impl fmt::Debug for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scene").field("domain", self.domain()).finish_non_exhaustive()
    }
}
