//! Saving and loading a whole runtime or one agent, and the state hash.

#[cfg(feature = "fs")]
use std::path::Path;

use rustc_hash::FxHashMap;

use crate::agent::Restored;
use crate::save::{self, FileSort, UserData};
use crate::world::World;
use crate::{AgentId, Error, ObjectId, Reloaded, Runtime, SaveError};

impl Runtime {
    /// All that the runtime holds, as bytes that this and every later version of Wile can [load](Self::load).
    ///
    /// That is the domain's text, facts, objects, plans in mid-step, paused searches, claims, waits, success
    /// rates, the budget and the events not yet taken. What [`watch`](Self::watch) keeps is left out.
    ///
    /// ```
    /// # use wile::*;
    /// let domain = Domain::parse("actions.nap = {}\ngoals.rest = { does = 'nap' }")?;
    /// let mut ai = Runtime::new(domain.clone());
    /// let cat = ai.spawn(AgentDef::new())?;
    /// ai.tick(0.0, &())?;
    /// let bytes = ai.save();
    ///
    /// let mut later = Runtime::new(domain);
    /// later.load(&bytes)?;
    /// assert_eq!(later.current_run(cat)?, ai.current_run(cat)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn save(&self) -> Vec<u8> {
        self.seal(FileSort::World, &[])
    }

    /// Replaces all that the runtime holds with a save's, and keeps its own domain.
    ///
    /// Ids from before the save are valid again. If the domain has changed since, it is as if the saved
    /// runtime had had a [reload](Self::reload), and the answer says what was dropped.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Reloaded, SaveError> {
        let Restored { runtime, report, .. } = self.restore(bytes, FileSort::World)?;
        *self = runtime;
        Ok(report)
    }

    /// Writes [`save`](Self::save) to a file. After a crash, the file is whole: either the old or the new.
    #[cfg(feature = "fs")]
    pub fn save_to(&self, path: impl AsRef<Path>) -> std::io::Result<()> {
        save::file::write_save(path.as_ref(), &self.save())
    }

    /// Like [`load`](Self::load), from a file.
    #[cfg(feature = "fs")]
    pub fn load_from(&mut self, path: impl AsRef<Path>) -> Result<Reloaded, SaveError> {
        self.load(&save::file::read_save(path.as_ref())?)
    }

    /// A hash of the world and of what every agent is doing, to tell whether two machines are still in step.
    ///
    /// It is the same on every platform and for any number of threads. It leaves out `user_data`, events not
    /// yet taken, and watching. Its time grows with the world, as a save's does.
    #[must_use]
    pub fn state_hash(&self) -> u64 {
        save::checksum(&save::encode(&(self.save_state(UserData::LeftOut), self.save_added())))
    }

    /// [Removes](Self::remove) an agent, and gives it as bytes for [`put_agent`](Self::put_agent).
    ///
    /// Its plan ends, with its events. It keeps its facts, beliefs, cooldowns, waits, pause and what is enabled, and the
    /// times since events. The bytes are a save in their own right, and carry the domain's text.
    pub fn take_agent(&mut self, agent: AgentId) -> Result<Vec<u8>, Error> {
        self.agent(agent)?;
        // Its `on_end` changes belong to it.
        self.dismiss(agent);
        let (mut alone, mut likenesses) = (Runtime::new(self.domain.clone()), FxHashMap::default());
        alone.adopt(self, agent, |world, object| {
            let body = &self.world.objects[object.0];
            let likeness = || world.add_object(body.kind, body.at, body.user_data, body.name.clone());
            Some(*likenesses.entry(object).or_insert_with(likeness))
        });
        self.remove(agent)?;
        Ok(alone.seal(FileSort::Agent, &[]))
    }

    /// Adds an agent that [`take_agent`](Self::take_agent) gave, from any runtime and any version of the domain.
    ///
    /// It gets a new id, and plans in the next tick. An object that its facts or beliefs name is found here
    /// by its name or, if it has none, by its kind and a `user_data` other than 0. The answer says what was dropped.
    pub fn put_agent(&mut self, bytes: &[u8]) -> Result<(AgentId, Reloaded), SaveError> {
        let Restored { runtime: alone, mut report, .. } = self.restore(bytes, FileSort::Agent)?;
        let agent = alone.agents().next().ok_or(save::Flaw("the count of agents"))?;
        if let Some(name) = alone.name(agent).filter(|name| self.world.find(name).is_some()) {
            return Err(SaveError::Mismatch(format!("there is already an agent or object named `{name}`")));
        }
        let (agent, mut lost) = self.adopt(&alone, agent, |world, object| {
            let body = &alone.world.objects[object.0];
            let is_it = |id: &ObjectId| body.user_data != 0 && world.objects[id.0].user_data == body.user_data;
            match &body.name {
                Some(name) => world.find(name).filter(|id| world.objects[id.0].kind == body.kind),
                None => world.objects_of(body.kind?).iter().map(|(id, _)| *id).find(is_it),
            }
        });
        lost.sort();
        lost.dedup();
        report
            .dropped
            .extend(lost.iter().map(|fact| format!("`{fact}` is cleared where its object is not here, or is full")));
        Ok((agent, report))
    }

    fn adopt(
        &mut self,
        from: &Runtime,
        agent: AgentId,
        counterpart: impl FnMut(&mut World, ObjectId) -> Option<ObjectId>,
    ) -> (AgentId, Vec<String>) {
        let (was, (copy, lost)) =
            (&from.agents[agent.0].course, self.world.transplant(&from.world, agent, counterpart));
        self.give_course(copy);
        let course = &mut self.agents[copy.0].course;
        if was.paused || was.rare.rethink_every.is_some() {
            let rare = course.rare.change();
            (rare.rethink_every, rare.paused_at, course.paused) = (was.rare.rethink_every, self.world.now, was.paused);
        }
        self.actor(copy, &()).publish_busy();
        (copy, lost)
    }
}
