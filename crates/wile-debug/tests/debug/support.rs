use serde_json::Value;
use wile::{AgentId, Runtime};
use wile_debug::{Recorder, Recording};
use wile_sandbox::{Sandbox, Scene};

pub const SAMPLE: &[u8] = include_bytes!("../samples/diner-v1.wile");
pub const SAMPLE_2: &[u8] = include_bytes!("../samples/diner-v2.wile");

pub fn scene(text: &str) -> Sandbox {
    Sandbox::new(&Scene::parse(text).unwrap())
}

pub fn diner() -> Sandbox {
    scene(include_str!("../samples/diner.toml"))
}

pub fn example(name: &str) -> Sandbox {
    Sandbox::new(&Scene::load(format!("{}/../../examples/{name}/scene.toml", env!("CARGO_MANIFEST_DIR"))).unwrap())
}

pub fn agent(ai: &Runtime, name: &str) -> AgentId {
    ai.as_agent(ai.find(name).unwrap()).unwrap()
}

pub fn watch_all(ai: &mut Runtime) {
    ai.agents().collect::<Vec<_>>().into_iter().for_each(|agent| ai.watch(agent, true).unwrap());
}

pub fn recorder() -> Recorder<Vec<u8>> {
    Recorder::new(Vec::new()).unwrap()
}

pub fn opened(recorder: Recorder<Vec<u8>>) -> Recording {
    Recording::read(&recorder.into_inner()[..]).unwrap()
}

pub fn play(sandbox: &mut Sandbox, recorder: &mut Recorder<impl std::io::Write>, ticks: usize) {
    for _ in 0..ticks {
        sandbox.tick();
        recorder.record(sandbox.runtime_mut()).unwrap();
    }
}

pub fn lines(decision: &wile::DecisionRecord) -> Vec<String> {
    decision.rejected.iter().map(ToString::to_string).collect()
}

pub fn column(rows: &Value, field: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[field].clone()).collect()
}
