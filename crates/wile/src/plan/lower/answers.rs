//! Logs all that a ground task, and the searches on it, learn of the present.
//!
//! They are functions of these answers alone. So a save keeps just the log, and loading runs them again.

use serde::{Deserialize, Serialize};

use crate::plan::transition::Simulator;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(in crate::plan) struct AnswerLog {
    answers: Vec<i64>,
    #[serde(skip)]
    replayed: usize,
}

pub(in crate::plan) struct Asker<'l, 'a, 'w> {
    /// With none, the answers come from the log. A forged one may hold any values.
    pub sim: Option<Simulator<'a, 'w>>,
    pub log: &'l mut AnswerLog,
}

impl AnswerLog {
    pub fn clear(&mut self) {
        self.answers.clear();
    }

    pub fn is_replayed_exactly(&self) -> bool {
        self.replayed == self.answers.len()
    }
}

impl<'a, 'w> Asker<'_, 'a, 'w> {
    #[inline]
    pub fn ask(&mut self, question: impl FnOnce(Simulator<'a, 'w>) -> i64) -> i64 {
        let AnswerLog { answers, replayed } = self.log;
        match self.sim {
            Some(sim) => *answers.push_mut(question(sim)),
            None => {
                *replayed += 1;
                answers.get(*replayed - 1).copied().unwrap_or(0)
            }
        }
    }

    pub fn holds(&mut self, question: impl FnOnce(Simulator<'a, 'w>) -> bool) -> bool {
        self.ask(|sim| question(sim).into()) != 0
    }
}
