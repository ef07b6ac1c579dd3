//! The benchmark scenes, at any size, the town and the soak test.

pub mod colony;
pub mod mine;
pub mod soak;
pub mod town;
pub mod valgrind;

use std::path::Path;

use toml::{Table, Value};
use wile_sandbox::Scene;

/// Any failure ends a benchmark with a message.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// A scene, to change before it is loaded.
#[derive(Clone, Debug)]
pub struct Draft(Table);

impl Draft {
    /// Reads the scene of this name in `benches/scenes`.
    pub fn read(name: &str) -> Result<Draft> {
        Draft::read_file(&Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../scenes/{name}.toml")))
    }

    /// Reads a scene that has no `include`.
    pub fn read_file(path: &Path) -> Result<Draft> {
        let text = std::fs::read_to_string(path).map_err(|error| format!("{}: {error}", path.display()))?;
        Ok(Draft(text.parse()?))
    }

    /// So many times the agents and objects, on so many times the ground.
    pub fn scaled(mut self, factor: f64) -> Draft {
        for section in ["agents", "objects"] {
            self.change_groups(section, |group| {
                multiply_count(group, factor);
                if let Some(spread) = group.get("spread").and_then(number) {
                    group.insert("spread".into(), (spread * factor.sqrt()).into());
                }
            });
        }
        self
    }

    /// So many copies of each agent, among the same objects.
    pub fn with_agents_multiplied(mut self, factor: f64) -> Draft {
        self.change_groups("agents", |group| multiply_count(group, factor));
        self
    }

    /// The objects alone.
    pub fn without_agents(mut self) -> Draft {
        self.change_groups("agents", |group| _ = group.insert("count".into(), 0.into()));
        self
    }

    /// Loads it.
    pub fn scene(&self) -> Result<Scene> {
        Ok(Scene::parse(&self.0.to_string())?)
    }

    fn change_groups(&mut self, section: &str, change: impl FnMut(&mut Table)) {
        let groups = self.0.get_mut(section).and_then(Value::as_table_mut).into_iter().flat_map(Table::iter_mut);
        groups.filter_map(|(_, group)| group.as_table_mut()).for_each(change);
    }
}

fn multiply_count(group: &mut Table, factor: f64) {
    let count = group.get("count").and_then(number).unwrap_or(1.0);
    group.insert("count".into(), ((count * factor).round().max(1.0) as i64).into());
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64))
}
