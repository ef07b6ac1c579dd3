//! Operator counting with the state equation and landmarks. Safe: what it rules out, no plan can do.
//!
//! It relaxes the order of steps. What a plan spends of anything, it must have had or made, so a linear program over
//! how often each action runs has a solution. If it has none, the proof says what is short.

use super::counted_landmarks::CountedLandmarks;
use super::counting_rows::{CountingRows, Row};
use super::presolve::Presolve;
use super::simplex::Simplex;
use crate::ids::FactId;
use crate::plan::lower::{ActionKind, GroundTask};

/// With more candidates than this, the goal's are first judged together, and with no landmarks.
const MAX_ROOTS: usize = 8;
/// A program with more rows is first tried with like rows added up.
const MAX_PLAIN_ROWS: usize = 48;
/// First achievers are found for so many conditions at most.
const MAX_CONDITIONS: u32 = 256;

/// A fact of which there is too little for any plan.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortage {
    pub fact: FactId,
    /// It is the room under a ceiling that is short.
    pub is_room: bool,
    /// Over all its owners.
    pub has: f64,
    pub needs: f64,
    pub owners: usize,
    /// The first that spends it.
    pub operator: u32,
}

/// The programs for one root, from the quickest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Program {
    #[default]
    Unbuilt,
    Balances,
    /// With the next condition to find first achievers for, and how many more may have them.
    Growing(u32, u32),
    WithLandmarks,
    RowByRow,
}

#[derive(Clone, Debug, Default)]
pub(in crate::plan) struct StateEquation {
    root: usize,
    has_tried_together: bool,
    program: Program,
    rows: CountingRows,
    presolve: Presolve,
    simplex: Simplex,
    counted: CountedLandmarks,
    shortfalls: Vec<i64>,
    spent: u64,
}

impl StateEquation {
    pub fn begin(&mut self) {
        (self.root, self.has_tried_together, self.program, self.spent, self.simplex.spent) = Default::default();
    }

    pub fn spent(&self) -> u64 {
        self.spent + self.simplex.spent
    }

    /// Takes one small step. At the end, says whether it has proved that no plan reaches the goal.
    pub fn advance(&mut self, ground: &GroundTask) -> Option<bool> {
        let goal = (ground.goals.len() <= MAX_ROOTS || self.has_tried_together).then(|| ground.goals[self.root]);
        let is_large = self.rows.rows.len() > MAX_PLAIN_ROWS;
        match (self.program, goal) {
            (Program::Unbuilt, _) => {
                self.rows.add_balances(ground, goal);
                self.spent += 6 * ground.size();
                self.begin_solving(Program::Balances);
            }
            (Program::Growing(next, left), Some(goal)) => {
                let is_unmet =
                    |condition: &u32| self.shortfalls[*condition as usize] > 0 && !ground.users[*condition].is_empty();
                match (next..ground.conditions.len() as u32).find(is_unmet).filter(|_| left > 0) {
                    Some(condition) => {
                        self.rows.add_first_achievers(ground, &self.shortfalls, condition, goal);
                        (self.program, self.spent) =
                            (Program::Growing(condition + 1, left - 1), self.spent + ground.size());
                    }
                    None => self.begin_solving(Program::WithLandmarks),
                }
            }
            _ => match (self.simplex.advance(&self.presolve.system)?, self.program, goal) {
                (true, _, Some(_)) if self.root + 1 < ground.goals.len() => {
                    (self.root, self.program) = (self.root + 1, Program::Unbuilt)
                }
                (true, ..) => return Some(true),
                (false, Program::Balances, Some(goal)) => self.begin_growing(ground, goal),
                (false, Program::Balances | Program::WithLandmarks, _) if is_large => {
                    self.begin_solving(Program::RowByRow)
                }
                // A part of each may be within reach, where no whole one is.
                (false, _, None) => (self.has_tried_together, self.program) = (true, Program::Unbuilt),
                (false, ..) => return Some(false),
            },
        }
        None
    }

    fn begin_growing(&mut self, ground: &GroundTask, goal: u32) {
        let now = ground.at(&ground.start);
        now.relaxed_shortfalls(&mut self.shortfalls);
        self.counted.prepare(ground);
        self.counted.bound(now, &self.shortfalls, goal);
        self.rows.add_landmarks(&self.counted);
        (self.program, self.spent) = (Program::Growing(0, MAX_CONDITIONS), self.spent + self.counted.spent);
    }

    fn begin_solving(&mut self, program: Program) {
        (self.program, self.spent) = (program, self.spent + 24 * self.rows.entries.len() as u64);
        self.presolve.reduce(&self.rows, program != Program::RowByRow && self.rows.rows.len() > MAX_PLAIN_ROWS);
        self.simplex.begin(&self.presolve.system);
    }

    /// After a proof: the stock that weighs most in it, preferring one that nothing makes.
    pub fn shortage(&self, ground: &GroundTask) -> Option<Shortage> {
        let weight = |row: usize| self.simplex.weights.get(self.presolve.row_of[row] as usize).map_or(0.0, |it| *it);
        let rows = || self.rows.rows.iter().enumerate().filter(|(at, row)| weight(*at) > 0.0 && row.of.is_some());
        let key = |(at, row): &(usize, &Row)| (!row.is_renewable, (-row.least * weight(*at)).max(0.0).to_bits());
        let (at, heaviest) = rows().max_by_key(key)?;
        let alike = || rows().filter(|(_, row)| row.of == heaviest.of);
        let (has, (fact, is_room)) = (alike().map(|(_, row)| (-row.least).max(0.0)).sum::<f64>(), heaviest.of?);
        let spenders = self.rows.entries.iter().filter(|(row, _, factor)| *row as usize == at && *factor < 0.0);
        let operator = spenders
            .filter_map(|(_, action, _)| ground.actions.get(*action as usize))
            .find(|it| it.kind != ActionKind::Goal)?
            .operator;
        Some(Shortage {
            fact,
            is_room,
            has,
            needs: has + self.simplex.violation / weight(at),
            owners: alike().count(),
            operator,
        })
    }
}
