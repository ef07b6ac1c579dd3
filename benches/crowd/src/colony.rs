//! `examples/colony` at any size: copies of its settlement in a square, which share the items and recipes.

use toml::{Table, Value};
use wile_sandbox::Scene;

use crate::{Result, number};

/// From one settlement to the next. Each is about 70 across, so neighbours' fields touch.
const SPACING: f64 = 80.0;

/// Each settlement has twelve colonists, and its own part of the script.
pub fn scene(settlements: u32) -> Result<Scene> {
    let mut whole: Table = include_str!("../../../examples/colony/domain.toml").parse()?;
    let goods: Table = include_str!("../../../examples/colony/goods.toml").parse()?;
    let one: Table = include_str!("../../../examples/colony/scene.toml").parse()?;
    let table = |of: &Table, key: &str| of.get(key).and_then(Value::as_table).cloned().unwrap_or_default();
    let (mut objects, mut agents, mut script) = (table(&goods, "objects"), Table::new(), Vec::new());
    let side = f64::from(settlements).sqrt().ceil() as u32;
    for copy in 0..settlements {
        let offset = [copy % side, copy / side].map(|steps| f64::from(steps) * SPACING);
        for (into, section) in [(&mut objects, "objects"), (&mut agents, "agents")] {
            into.extend(
                table(&one, section).into_iter().map(|(name, it)| (format!("s{copy}_{name}"), moved(it, offset))),
            );
        }
        for mut cue in one["script"].as_array().into_iter().flatten().cloned() {
            for effect in cue["set"].as_array_mut().into_iter().flatten() {
                *effect = format!("s{copy}_{}", effect.as_str().unwrap_or_default()).into();
            }
            script.push(cue);
        }
    }
    let parts = [("objects", objects.into()), ("agents", agents.into()), ("script", script.into())];
    whole.extend(parts.into_iter().chain([("stand_ins", one["stand_ins"].clone())]).map(|(key, it)| (key.into(), it)));
    Ok(Scene::parse(&whole.to_string())?)
}

fn moved(mut group: Value, offset: [f64; 2]) -> Value {
    let axis = |at: usize| group.get("at").and_then(|point| number(point.get(at)?)).unwrap_or(0.0) + offset[at];
    let at = vec![axis(0), axis(1)];
    group.as_table_mut().map(|table| table.insert("at".into(), at.into()));
    group
}
