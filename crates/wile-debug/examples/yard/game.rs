//! A small game that answers sensors and paths itself, unlike a scene.

use wile::*;

/// When the fog lifts, and the thief can be seen.
const CLEAR_FROM: f64 = 2.0;
const SPEED: f64 = 1.0;

pub struct Yard {
    pub ai: Runtime,
    pub ada: AgentId,
    terrain: Terrain,
}

/// Its alleys run along the axes, and the vault is locked.
struct Terrain {
    is_foggy: bool,
    vault: ObjectId,
}

impl Game for Terrain {
    fn sense(&self, _: &SensorQuestion<'_>) -> Option<Value> {
        Some(Value::Bool(!self.is_foggy))
    }

    fn path_length(&self, path: &PathQuestion) -> Option<f64> {
        (path.to.id != self.vault).then(|| path.from.iter().zip(path.to.at).map(|(from, to)| (to - from).abs()).sum())
    }
}

impl Yard {
    pub fn new() -> Result<Yard, Box<dyn std::error::Error>> {
        let mut ai = Runtime::new(Domain::parse(include_str!("domain.toml"))?);
        let ada = ai.spawn(AgentDef::new().name("ada"))?;
        let mut add = |kind: &str, name: &str, at: [f64; 2]| ai.add_object(ObjectDef::of(kind).name(name).at(at));
        add("post", "gate", [20.0, 20.0])?;
        add("rack", "shed", [8.0, 6.0])?;
        add("thief", "thief", [11.0, 10.0])?;
        let vault = add("rack", "vault", [5.0, 5.0])?;
        Ok(Yard { ai, ada, terrain: Terrain { is_foggy: true, vault } })
    }

    /// Performs the running step for `dt` seconds, and then lets Ada think.
    pub fn tick(&mut self, dt: f64) -> Result<(), Error> {
        match self.ai.current_run(self.ada)? {
            Some(Run { approach: Some(approach), .. }) => {
                let (mut at, mut stride) = (self.ai.position(self.ada)?, SPEED * dt);
                for (axis, goal) in at.iter_mut().zip(approach.destination) {
                    let step = (goal - *axis).clamp(-stride, stride);
                    (*axis, stride) = (*axis + step, stride - step.abs());
                }
                self.ai.set_position(self.ada, at)?;
            }
            Some(run) if self.ai.domain().action_name(run.action) != "stand" => {
                self.ai.finish(run.id, Report::Success)?
            }
            _ => {}
        }
        self.terrain.is_foggy = self.ai.time() + dt < CLEAR_FROM;
        self.ai.tick(dt, &self.terrain)
    }
}
