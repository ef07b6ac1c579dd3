//! Success rates, which each agent type learns as its agents act.

use crate::world::{SUCCESS_RATES, Tally};
use crate::{Error, Runtime, Subject, TypeId, number};

/// What a type has learned of one action or goal. It goes by names, so it can outlive a domain.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct SuccessRecord {
    /// The type's name.
    pub agent_type: String,
    /// `actions.NAME` or `goals.NAME`.
    pub subject: String,
    /// How often it completed.
    pub completed: u32,
    /// How often it failed.
    pub failed: u32,
}

impl SuccessRecord {
    /// A record to import. `subject` is `actions.NAME` or `goals.NAME`.
    pub fn new(agent_type: &str, subject: &str, completed: u32, failed: u32) -> SuccessRecord {
        SuccessRecord { agent_type: agent_type.into(), subject: subject.into(), completed, failed }
    }
}

impl Runtime {
    /// What `success_rate` reads for this type: (completed + 1) ÷ (completed + failed + 1).
    pub fn success_rate(&self, ty: TypeId, subject: impl Into<Subject>) -> Result<f64, Error> {
        let tally =
            self.world.types[self.domain.check_type(ty)?.index()].tally(self.domain.check_subject(subject.into())?);
        Ok(number::to_f64(tally.rate()))
    }

    /// Counts a success or failure that the runtime did not see, such as an arrow that lands later.
    pub fn record_outcome(&mut self, ty: TypeId, subject: impl Into<Subject>, succeeded: bool) -> Result<(), Error> {
        self.world.types[self.domain.check_type(ty)?.index()]
            .count(self.domain.check_subject(subject.into())?, succeeded);
        self.world.changes.note(SUCCESS_RATES);
        Ok(())
    }

    /// Forgets what one type has learned, or with `None` what all have.
    pub fn reset_success_rates(&mut self, ty: Option<TypeId>) -> Result<(), Error> {
        match ty {
            Some(ty) => self.world.types[self.domain.check_type(ty)?.index()].tallies.clear(),
            None => self.world.types.iter_mut().for_each(|record| record.tallies.clear()),
        }
        self.world.changes.note(SUCCESS_RATES);
        Ok(())
    }

    /// All that has been learned, to keep with the game's own data.
    pub fn export_success_rates(&self) -> Vec<SuccessRecord> {
        let mut records = Vec::new();
        for (ty, learned) in self.domain.agent_types().zip(&self.world.types) {
            let subjects = self.domain.actions().map(Subject::from).chain(self.domain.goals().map(Subject::from));
            records.extend(subjects.filter(|subject| learned.tallies.get(*subject).is_some()).map(|subject| {
                let name = self.domain.model.names.path_of(subject);
                let Tally { completed, failed } = learned.tally(subject);
                SuccessRecord::new(self.domain.type_name(ty), &name, completed, failed)
            }));
        }
        records
    }

    /// Sets the counts that the records name, and returns the records that name nothing in this domain.
    pub fn import_success_rates(&mut self, records: impl IntoIterator<Item = SuccessRecord>) -> Vec<SuccessRecord> {
        self.world.changes.note(SUCCESS_RATES);
        let mut import = |record: &SuccessRecord| {
            let subject = self.domain.model.names.subject_at(&record.subject)?;
            let tallies = &mut self.world.types[self.domain.agent_type(&record.agent_type).ok()?.index()].tallies;
            tallies.insert(subject, Tally { completed: record.completed, failed: record.failed });
            Some(())
        };
        records.into_iter().filter(|record| import(record).is_none()).collect()
    }
}
