//! The questions that a game takes after a tick, and answers when it can.

use std::collections::VecDeque;

use wile::SensorId;

use crate::game::flat_args;
use crate::paths::{PathAnswer, PathQuestion};
use crate::places::Place;
use crate::pointers::{Structs, answer, growing, slice};
use crate::runtime::{Runtime, State, with};
use crate::status::{Checked, Status, fail};
use crate::values::{Id, Object, Point, Target, Value, ValueType, as_object, optional};

/// What the game gives back with its answer to an open question.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct QuestionId {
    /// Who asks.
    pub agent: Object,
    /// Which of that agent's questions it is.
    pub serial: u64,
}

/// Like a `WileSensorQuestion`, for the game to keep. It may grow.
#[repr(C)]
pub struct LateSensorQuestion {
    /// What to give `wile_answer_sensors`.
    pub id: QuestionId,
    /// The sensor.
    pub sensor: Id,
    /// Who asks.
    pub agent: Object,
    /// The game's own number for the agent.
    pub user_data: u64,
    /// Where the agent stands.
    pub at: Point,
    /// One object or place for each of the sensor's `args`.
    pub args: [Target; 4],
    /// How many `args` there are.
    pub arg_count: usize,
}

growing!(LateSensorQuestion, first ended with arg_count: usize);

/// What the game says of a `WileLateSensorQuestion`. Set one field. All zeros mean the sensor's default.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SensorAnswer {
    /// The answer of a sensor that gives no place.
    pub value: Value,
    /// The answer of one that does.
    pub place: Place,
}

/// Those that the runtime has given, and the game has had no room for yet.
#[derive(Default)]
pub(crate) struct Untaken {
    paths: VecDeque<(wile::QuestionId, wile::PathQuestion)>,
    sensors: VecDeque<(wile::QuestionId, wile::LateSensorQuestion)>,
}

impl From<wile::QuestionId> for QuestionId {
    fn from(id: wile::QuestionId) -> QuestionId {
        let [agent, serial] = id.to_bits();
        QuestionId { agent, serial }
    }
}

impl SensorAnswer {
    /// `None` for the sensor's default.
    pub(crate) fn read(self) -> Checked<Option<wile::Value>> {
        match self.place.point() {
            Some(at) => Ok(Some(at.into())),
            None => (self.value.r#type != ValueType::None as u32).then(|| self.value.checked()).transpose(),
        }
    }
}

impl LateSensorQuestion {
    fn flat((id, asked): (QuestionId, wile::LateSensorQuestion)) -> LateSensorQuestion {
        LateSensorQuestion {
            id,
            sensor: asked.sensor.to_bits(),
            agent: asked.agent.to_bits(),
            user_data: asked.user_data,
            at: asked.at.into(),
            args: flat_args(&asked.args),
            arg_count: asked.args.len(),
        }
    }
}

/// Says whether the game answers paths between ticks. Those that a `path` callback answers are left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_paths_later(ai: *mut Runtime, later: bool) -> Status {
    with(ai, |state| {
        state.game.paths_later = later;
        Ok(())
    })
}

/// Says whether the game answers a sensor between ticks, and not in `sense`. A `sensor` of 0 is every one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_set_senses_later(ai: *mut Runtime, sensor: Id, later: bool) -> Status {
    with(ai, |state| {
        let sensor = optional(sensor, SensorId::from_bits);
        sensor.map(|sensor| state.ai.domain().sensor_declaration(sensor)).transpose()?;
        state.game.set_senses_later(sensor, later);
        Ok(())
    })
}

fn gather(state: &mut State) {
    let questions = state.ai.take_questions();
    state.untaken.paths.extend(questions.paths);
    state.untaken.sensors.extend(questions.sensors);
}

/// Pops one at a time, less those of agents that were removed while they waited.
fn oldest_first<T>(
    ai: &wile::Runtime,
    queue: &mut VecDeque<(wile::QuestionId, T)>,
) -> impl Iterator<Item = (QuestionId, T)> {
    let questions = std::iter::from_fn(|| queue.pop_front()).map(|(id, question)| (QuestionId::from(id), question));
    questions.filter(|(id, _)| ai.contains(as_object(id.agent)))
}

/// Takes the oldest open questions about paths, up to `capacity`, and says how many it took. Call it until that is fewer.
///
/// Answer each, in any order and at any time. After a load, all that were open are given again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_take_path_questions(
    ai: *mut Runtime,
    out: *mut PathQuestion,
    question_size: usize,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| {
        answer(count, || {
            let room = Structs::new(out, question_size, capacity, "out")?;
            gather(state);
            let paths = oldest_first(&state.ai, &mut state.untaken.paths);
            Ok(room.fill(paths.map(|(id, path)| PathQuestion::flat(&path, id))))
        })
    })
}

/// Like `wile_take_path_questions`, for sensors.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_take_sensor_questions(
    ai: *mut Runtime,
    out: *mut LateSensorQuestion,
    question_size: usize,
    capacity: usize,
    count: *mut usize,
) -> Status {
    with(ai, |state| {
        answer(count, || {
            let room = Structs::new(out, question_size, capacity, "out")?;
            gather(state);
            Ok(room.fill(oldest_first(&state.ai, &mut state.untaken.sensors).map(LateSensorQuestion::flat)))
        })
    })
}

/// Answers `count` open questions about paths. An agent that assumed otherwise rethinks in the next tick.
///
/// `WILE_PATH_NOT_YET` puts a question back, and an answer that is no longer wanted is passed over.
/// If one is refused, its question stays open, and the rest still count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_answer_paths(
    ai: *mut Runtime,
    ids: *const QuestionId,
    answers: *const PathAnswer,
    count: usize,
) -> Status {
    answer_each(ai, ids, answers, count, |ai, id, answer| {
        let answer = answer.read()?.ok_or_else(|| fail(Status::BadArgument, "it says nothing of the path"))?;
        Ok(ai.answer_path(id, answer)?)
    })
}

/// Answers `count` open calls of sensors. An answer that is no longer wanted is passed over.
///
/// If one is refused, as for being of the wrong type, its question stays open, and the rest still count.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_answer_sensors(
    ai: *mut Runtime,
    ids: *const QuestionId,
    answers: *const SensorAnswer,
    count: usize,
) -> Status {
    answer_each(ai, ids, answers, count, |ai, id, answer| Ok(ai.answer_sensor(id, answer.read()?)?))
}

/// One bad answer must not leave the other agents waiting. The failure is that of the last one refused.
unsafe fn answer_each<T: Copy>(
    ai: *mut Runtime,
    ids: *const QuestionId,
    answers: *const T,
    count: usize,
    give: impl Fn(&mut wile::Runtime, wile::QuestionId, T) -> Checked,
) -> Status {
    with(ai, |state| {
        let mut result = Ok(());
        for (index, (id, answer)) in slice(ids, count, "ids")?.iter().zip(slice(answers, count, "answers")?).enumerate()
        {
            if let Err(failure) = give(&mut state.ai, wile::QuestionId::from_bits([id.agent, id.serial]), *answer) {
                result = Err(failure.about(format_args!("answer {index}")));
            }
        }
        result
    })
}
