//! The first byte picks a use for the rest, which is an expression. If it compiles, it is evaluated.

#![no_main]

use std::sync::LazyLock;

use wile::Error;
use wile_sandbox::Scene;

const BASE: &str = include_str!("expression.toml");
static SCENE: LazyLock<Scene> = LazyLock::new(|| Scene::parse(BASE).unwrap());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((usage, Ok(text))) = input.split_first().map(|(usage, text)| (usage, str::from_utf8(text))) else {
        return;
    };
    match usage {
        b'r' => in_field("requires = §", text),
        b'e' => in_field("effects = §", text),
        b'c' => in_field("cost = §", text),
        b'w' => in_field("within = §", text),
        b't' => in_field("announce = { on = 'planned', text = § }", text),
        _ => in_script(text),
    }
});

fn in_field(field: &str, text: &str) {
    let quoted = serde_json::to_string(text).unwrap();
    wile_fuzz::try_scene(&format!("{BASE}{}", field.replace('§', &quoted)));
}

fn in_script(text: &str) {
    let mut runtime = SCENE.runtime();
    let agent = runtime.agents().next().unwrap();
    let outcomes = [
        runtime.parse_condition(text).map(|condition| drop(runtime.why_false(&condition).unwrap())),
        runtime.parse_effect(text).map(|effect| runtime.apply(&effect).unwrap()),
        runtime.parse_step_effect(text).map(|effect| runtime.apply_as(&effect, agent, &()).unwrap()),
    ];
    for error in outcomes.into_iter().filter_map(Result::err) {
        let Error::BadExpression { range, .. } = &error else { panic!("a mistake has no place: {error}") };
        assert!(text.get(range.clone()).is_some(), "{range:?} is not in the text: {error}");
    }
}
