//! A game with one fence, along the line x = 2 from y = -length to y = length, that counts its questions.

use std::cell::{Cell, RefCell};

use wile::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Through `path_length`.
    Passing,
    Kept,
    KeptWithEnds,
}

pub const STYLES: [Style; 3] = [Style::Passing, Style::Kept, Style::KeptWithEnds];

pub struct Fence {
    /// 0 is open ground, and an endless one has no way round.
    pub length: Cell<f64>,
    pub style: Style,
    pub asked: RefCell<Vec<PathQuestion>>,
}

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Fence {
    pub fn new(length: f64, style: Style) -> Fence {
        Fence { length: Cell::new(length), style, asked: RefCell::default() }
    }

    /// Since this was last asked.
    pub fn questions(&self) -> usize {
        self.asked.take().len()
    }

    /// Without the start.
    pub fn route(&self, from: [f64; 3], to: [f64; 3]) -> Option<Vec<[f64; 3]>> {
        let (length, share) = (self.length.get(), (2.0 - from[0]) / (to[0] - from[0]));
        if !(0.0 < share && share < 1.0 && (from[1] + share * (to[1] - from[1])).abs() < length) {
            return Some(vec![to]);
        }
        let corner = [2.0, if from[1] + to[1] < 0.0 { -length } else { length }, 0.0];
        length.is_finite().then(|| vec![corner, to])
    }

    pub fn length(&self, from: [f64; 3], to: [f64; 3]) -> Option<f64> {
        let route = self.route(from, to)?;
        Some([from].iter().chain(&route).zip(&route).map(|(a, b)| distance(*a, *b)).sum())
    }

    pub fn answer(&self, path: &PathQuestion) -> PathAnswer {
        self.asked.borrow_mut().push(*path);
        match self.style {
            Style::KeptWithEnds => self.route(path.from, path.to.at).map(|route| path.along(route)),
            _ => self.length(path.from, path.to.at).map(PathAnswer::Length),
        }
        .unwrap_or(PathAnswer::NoWay)
    }

    /// Takes the agent one stride along its move, or else reports its run a success.
    pub fn perform(&self, ai: &mut Runtime, agent: AgentId, stride: f64) {
        let (Some(run), at) = (ai.current_run(agent).unwrap(), ai.position(agent).unwrap()) else { return };
        let Some(approach) = run.approach else { return ai.finish(run.id, Report::Success).unwrap() };
        let end = if approach.beyond > 0.0 { approach.destination } else { run.target.unwrap().at };
        let next = self.route(at, end).map_or(at, |route| route[0]);
        let share = stride / distance(at, next);
        ai.set_position(
            agent,
            if share < 1.0 { [0, 1, 2].map(|axis| at[axis] + (next[axis] - at[axis]) * share) } else { next },
        )
        .unwrap();
    }
}

impl Game for Fence {
    fn path(&self, path: &PathQuestion) -> Option<PathAnswer> {
        (self.style != Style::Passing).then(|| self.answer(path))
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        if let PathAnswer::Length(length) = self.answer(path) { Some(length) } else { None }
    }
}
