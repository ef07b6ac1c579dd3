//! Questions about paths, and their answers.

use crate::places::Place;
use crate::pointers::{answer, growing, read_struct, slice};
use crate::questions::QuestionId;
use crate::runtime::{Runtime, with};
use crate::status::{Checked, Status, fail, guard};
use crate::values::{Id, Object, Point, Target, pick};

/// A move whose path the planner needs. It may grow.
#[repr(C)]
pub struct PathQuestion {
    /// Who would move.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// The way to travel.
    pub action: Id,
    /// Where the agent will be by then, which need not be where it stands.
    pub from: Point,
    /// What it would go toward. For a move away from it, `to.at` is the nearest spot that is far enough.
    pub to: Target,
    /// The move ends once it is this near to `to.at`.
    pub within: f64,
    /// `within` is measured along the path, and not in a straight line.
    pub by_path: bool,
    /// For a move away: where the target stands. The game may end the move at another spot that is as far from there.
    pub away_from: Place,
    /// What to give `wile_answer_paths`. In a callback it is 0.
    pub id: QuestionId,
}

growing!(PathQuestion, first ended with id: QuestionId);

/// What a `WilePathAnswer` says.
#[repr(u32)]
#[allow(dead_code, reason = "only the header names some of these")]
pub enum PathAnswerKind {
    /// Nothing. A callback thus leaves the question to `wile_set_paths_later`, `path_length` or the straight line.
    None,
    /// `length` is that of the whole way to `to.at`. The planner takes off `within`.
    Length,
    /// The move would stop at `end`, after `length`. Later questions then start on the game's own ground.
    EndsAt,
    /// The agent cannot get there.
    NoWay,
    /// The game will take the question and answer it later. Meanwhile the straight line serves, or the last answer.
    NotYet,
}

/// What the game says of a `WilePathQuestion`.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct PathAnswer {
    /// A `WilePathAnswerKind`.
    pub kind: u32,
    /// The length of the way.
    pub length: f64,
    /// Where the move would stop.
    pub end: Point,
}

impl PathQuestion {
    pub(crate) fn flat(path: &wile::PathQuestion, id: QuestionId) -> PathQuestion {
        PathQuestion {
            agent: path.agent.to_bits(),
            user_data: path.user_data,
            action: path.action.to_bits(),
            from: path.from.into(),
            to: Some(path.to).into(),
            within: path.within,
            by_path: path.by_path,
            away_from: path.away_from.into(),
            id,
        }
    }
}

impl PathAnswer {
    pub(crate) fn read(self) -> Checked<Option<wile::PathAnswer>> {
        use wile::PathAnswer::{EndsAt, Length, NoWay, NotYet};
        let (end, length) = (self.end.axes(), self.length);
        let answers = [None, Some(Length(length)), Some(EndsAt { end, length }), Some(NoWay), Some(NotYet)];
        pick(answers, self.kind, "WilePathAnswerKind")
    }
}

/// The answer for a route that a pathfinder has found: its `corners` in order, up to and including the last point.
///
/// It ends the move at the first spot that is in range. No corners mean no way. A callback, or any thread, may call this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_path_along(
    question: *const PathQuestion,
    question_size: usize,
    corners: *const Point,
    count: usize,
    out: *mut PathAnswer,
) -> Status {
    guard(|| {
        answer(out, || {
            let (path, corners) =
                (read_struct(question, question_size, "question")?, slice(corners, count, "corners")?);
            if corners.is_empty() {
                return Ok(PathAnswer { kind: PathAnswerKind::NoWay as u32, ..PathAnswer::default() });
            }
            let route: Vec<_> = [&path.from].into_iter().chain(corners).map(|corner| corner.axes()).collect();
            if let Some(axis) = route.as_flattened().iter().find(|axis| !axis.is_finite()) {
                return Err(fail(Status::BadNumber, format_args!("expected a finite coordinate, found {axis}")));
            }
            let (end, length) = wile::inspect::end_of_route(&route, path.to.at.axes(), path.within, path.by_path);
            Ok(PathAnswer { kind: PathAnswerKind::EndsAt as u32, length, end: end.into() })
        })
    })
}

/// Says that earlier `WilePathAnswer`s may no longer hold, as when a door opens. Each agent asks again when it rethinks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_map_changed(ai: *mut Runtime) -> Status {
    with(ai, |state| {
        state.ai.map_changed();
        Ok(())
    })
}

/// Says whether a path may be shorter than the straight line. Far targets then cannot be ruled out without asking.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_portals(ai: *mut Runtime, has_portals: bool) -> Status {
    with(ai, |state| {
        state.game.has_portals = has_portals;
        Ok(())
    })
}
