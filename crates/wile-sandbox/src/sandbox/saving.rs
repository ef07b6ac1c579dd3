//! Saves a scene in play. The sandbox's own state goes inside the runtime's save.

use std::collections::BTreeMap;

use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use wile::inspect::{self, Restored};
use wile::{ObjectId, Reloaded, SaveError};

use super::{ActiveRun, Sandbox};
use crate::game::SceneGame;
use crate::map::Point;
use crate::population::Member;

/// Part of version 1 of a save, so the order of these fields is a format. Any walls and routes follow it.
#[derive(Serialize, Deserialize)]
struct Saved<'a> {
    next_tick: u64,
    rng: Pcg64Mcg,
    #[serde(borrow)]
    members: Vec<SavedMember<'a>>,
    note: &'a [u8],
}

#[derive(Serialize, Deserialize)]
struct SavedMember<'a> {
    id: u64,
    name: &'a str,
    speed: f64,
    is_performing: bool,
    last_tick: Option<u64>,
}

type Routes = BTreeMap<usize, (Point, Vec<Point>)>;

/// Also gives the walls that stood, and the routes among them.
fn decode(bytes: &[u8]) -> Option<(Saved<'_>, (SavedWalls, Routes))> {
    let (saved, rest) = postcard::take_from_bytes::<Saved<'_>>(bytes).ok()?;
    let (walls, routes): (SavedWalls, Routes) =
        if rest.is_empty() { Default::default() } else { postcard::from_bytes(rest).ok()? };
    let mut points = routes.values().flat_map(|(_, ahead)| ahead).flatten();
    (saved.next_tick < 1 << 62 && points.all(|axis| axis.abs() <= 2e12)).then_some((saved, (walls, routes)))
}

type SavedWalls = Vec<Vec<[f64; 2]>>;

fn points_of(game: &SceneGame) -> SavedWalls {
    game.walls().map(|(_, points)| points.into()).collect()
}

impl Sandbox {
    /// Like [`Runtime::save`](wile::Runtime::save), with the stand-ins and the place in the script.
    pub fn save(&self) -> Vec<u8> {
        self.save_with(&[])
    }

    /// Goes on from a [save](Self::save), with this scene's domain, stand-ins, speeds and rest of the script.
    ///
    /// The save says which agents and objects there are. The answer says what was dropped.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Reloaded, SaveError> {
        self.load_with(bytes).map(|(report, _)| report)
    }

    /// For `wile run`, which keeps a note of its own in a save. Not stable.
    #[doc(hidden)]
    pub fn save_with(&self, note: &[u8]) -> Vec<u8> {
        let members = self.scene.0.members.iter().zip(&self.runs).map(|(member, active)| SavedMember {
            id: member.id.to_bits(),
            name: self.scene.name(member.id),
            speed: member.speed,
            is_performing: active.is_some(),
            last_tick: active.and_then(|active| active.last_tick),
        });
        let saved = Saved { next_tick: self.next_tick, rng: self.rng.clone(), members: members.collect(), note };
        let bytes = match self.game.map() {
            None => postcard::to_allocvec(&saved),
            Some(_) => postcard::to_allocvec(&(saved, points_of(&self.game), &self.routes)),
        };
        inspect::save_with(&self.runtime, &bytes.expect("every part has a known length"))
    }

    /// Undoes [`save_with`](Self::save_with). Not stable.
    #[doc(hidden)]
    pub fn load_with<'a>(&mut self, bytes: &'a [u8]) -> Result<(Reloaded, &'a [u8]), SaveError> {
        let scene = self.declared.clone();
        let Restored { runtime, mut report, extra, domain } = inspect::restore(&scene.runtime(), bytes)?;
        if extra.is_empty() {
            return Err(SaveError::Mismatch("this save is a game's, and has no scene in play".into()));
        }
        let (saved, (old_walls, routes)) =
            decode(extra).ok_or_else(|| SaveError::Damaged("its scene makes no sense".into()))?;

        let namesake = |name: &str| {
            let id = scene.0.cast().find(name).ok()?;
            scene.0.members.get(scene.0.cast().user_data(id).ok()? as usize)
        };
        let members = saved.members.iter().map(|saved| Member {
            id: ObjectId::from_bits(saved.id),
            speed: namesake(saved.name).map_or(saved.speed, |member| member.speed),
        });
        let members: Vec<_> = members.collect();
        let known: std::collections::BTreeSet<_> = saved.members.iter().map(|member| member.name).collect();
        let newcomers = scene.0.members.iter().map(|it| scene.name(it.id)).filter(|name| !known.contains(name));
        if let [first, others @ ..] = &newcomers.collect::<Vec<_>>()[..] {
            let others = if others.is_empty() { String::new() } else { format!(" and {} more", others.len()) };
            report.dropped.push(format!("the save does not have the scene's `{first}`{others}"));
        }
        // The scene's start is best to name things by, as it still has what the script has removed.
        let has_same_ids = saved.members.iter().zip(&members).all(|(saved, it)| scene.name(it.id) == saved.name);
        let start = if has_same_ids { &scene.0.start } else { &runtime };

        let runs = saved.members.iter().zip(&members).map(|(saved, member)| {
            let run = runtime.current_run(runtime.as_agent(member.id)?).ok()??;
            saved.is_performing.then_some(ActiveRun { run, last_tick: saved.last_tick })
        });
        self.runs = runs.collect();
        let awaited =
            saved.members.iter().zip(&members).enumerate().filter(|(_, (_, it))| inspect::is_reserved(start, it.id));
        let awaited: Vec<_> =
            awaited.filter_map(|(index, (saved, it))| Some((namesake(saved.name)?.id, it.id, index))).collect();
        self.scene = scene.rebind(start, &awaited, members, domain);
        (self.runtime, self.next_tick, self.rng) = (runtime, saved.next_tick, saved.rng);
        self.events.clear();
        self.moved_walls = Default::default();
        let (game, walls) = (self.scene.game(), self.scene.0.script.walls_before(self.next_tick));
        (self.game, self.routes) = (walls.map_or(game.clone(), |walls| game.among(walls)), routes);
        if old_walls != points_of(&self.game) {
            self.runtime.map_changed();
            self.routes.clear();
        }
        Ok((report, saved.note))
    }
}
