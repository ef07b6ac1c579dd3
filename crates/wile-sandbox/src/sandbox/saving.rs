//! Saves a scene in play. The sandbox's own state goes inside the runtime's save.

use rand_pcg::Pcg64Mcg;
use serde::{Deserialize, Serialize};
use wile::inspect::{self, Restored};
use wile::{ObjectId, Reloaded, SaveError};

use super::{ActiveRun, Sandbox};
use crate::population::Member;

/// Part of version 1 of a save, so the order of these fields is a format.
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
        inspect::save_with(&self.runtime, &postcard::to_allocvec(&saved).expect("every part has a known length"))
    }

    /// Undoes [`save_with`](Self::save_with). Not stable.
    #[doc(hidden)]
    pub fn load_with<'a>(&mut self, bytes: &'a [u8]) -> Result<(Reloaded, &'a [u8]), SaveError> {
        let scene = self.declared.clone();
        let Restored { runtime, mut report, extra, domain } = inspect::restore(scene.domain(), bytes)?;
        if extra.is_empty() {
            return Err(SaveError::Mismatch("this save is a game's, and has no scene in play".into()));
        }
        let saved = postcard::from_bytes::<Saved<'_>>(extra).ok().filter(|saved| saved.next_tick < 1 << 62);
        let saved = saved.ok_or_else(|| SaveError::Damaged("its scene makes no sense".into()))?;

        let namesake = |name: &str| {
            let id = scene.0.start.find(name).ok()?;
            scene.0.members.get(scene.0.start.user_data(id).ok()? as usize)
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
        self.scene = scene.rebind(start, members, domain);
        (self.runtime, self.next_tick, self.rng) = (runtime, saved.next_tick, saved.rng);
        self.events.clear();
        Ok((report, saved.note))
    }
}
