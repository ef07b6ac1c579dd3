//! Questions as Godot objects.

use godot::prelude::*;
use wile::{Domain, LateSensorQuestion, PathQuestion, QuestionId, SensorId};

use crate::roster::Roster;

/// A path that Wile needs, or a call of a sensor that is answered later.
///
/// Give a late answer with `WileRuntime.answer`. Lengths and positions are in Godot's units.
#[derive(GodotClass)]
#[class(init)]
pub struct WileQuestion {
    /// The `WileAgent` that asks.
    #[var(no_set)]
    agent: Variant,
    /// The sensor's name. It is empty for a path.
    #[var(no_set)]
    sensor: GString,
    /// For a sensor, a `WileObject` or a vector for each of its `args`.
    #[var(no_set)]
    args: VarArray,
    /// For a path, the move's action.
    #[var(no_set)]
    action: GString,
    /// Where the path starts, which is where the plan will have brought the agent. For a sensor, where it stands.
    #[var(no_set)]
    from: Variant,
    /// Where the path leads.
    #[var(no_set)]
    to: Variant,
    /// The `WileObject` that the move concerns, or null for a place.
    #[var(no_set)]
    target: Variant,
    /// The move ends once it is this near to `to`.
    #[var(no_set)]
    within: f64,
    /// Whether `within` is measured along the path.
    #[var(no_set)]
    by_path: bool,
    /// For a move away, where its target stands. The route may end at any spot that is as far from there as `to`.
    #[var(no_set)]
    away_from: Variant,
    pub open: Option<(QuestionId, Topic)>,
}

#[derive(Clone, Copy)]
pub enum Topic {
    Path(PathQuestion),
    Sensor(SensorId),
}

impl WileQuestion {
    pub fn of_path(id: Option<QuestionId>, path: &PathQuestion, domain: &Domain, roster: &Roster) -> Gd<WileQuestion> {
        let space = roster.space;
        Gd::from_object(WileQuestion {
            agent: roster.node(path.agent),
            sensor: GString::new(),
            args: VarArray::new(),
            action: domain.action_name(path.action).into(),
            from: space.vector(path.from),
            to: space.vector(path.to.at),
            target: roster.node(path.to.id),
            within: path.within * space.unit,
            by_path: path.by_path,
            away_from: path.away_from.map(|at| space.vector(at)).unwrap_or_default(),
            open: id.map(|id| (id, Topic::Path(*path))),
        })
    }

    pub fn of_sensor(id: QuestionId, call: &LateSensorQuestion, domain: &Domain, roster: &Roster) -> Gd<WileQuestion> {
        let mut made = WileQuestion::new_gd();
        let mut fields = made.bind_mut();
        (fields.agent, fields.from) = (roster.node(call.agent), roster.space.vector(call.at));
        (fields.sensor, fields.open) = (domain.sensor_name(call.sensor).into(), Some((id, Topic::Sensor(call.sensor))));
        fields.args = call.args.iter().map(|arg| roster.target(Some(*arg))).collect();
        drop(fields);
        made
    }
}
