//! Which later step each step is for.

use crate::stage::Stage;

fn parents(text: &str) -> Vec<(String, Option<String>)> {
    let stage = Stage::started(text);
    let steps = stage.plan().steps;
    let name = |index: usize| stage.domain.action_name(steps[index].action).to_string();
    (0..steps.len()).map(|index| (name(index), steps[index].parent.map(name))).collect()
}

#[test]
fn a_step_that_only_lowers_a_cost_is_that_steps_child() {
    let found = parents(
        "facts = { sharp = false, wood = false }
        actions.sharpen.effects = 'sharp = true'
        actions.chop = { effects = 'wood = true', cost = 'if sharp then 1 else 10' }
        goals.g.wants = 'wood'",
    );
    assert_eq!(found, [("sharpen".into(), Some("chop".into())), ("chop".into(), None)]);
}

#[test]
fn steps_that_add_up_all_serve_the_one_that_needs_the_sum() {
    let found = parents(
        "facts = { wood = 0, built = false }
        actions.chop.effects = 'wood += 1'
        actions.build = { requires = 'wood >= 2', effects = 'built = true' }
        goals.g.wants = 'built'",
    );
    let chop = ("chop".to_string(), Some("build".to_string()));
    assert_eq!(found, [chop.clone(), chop, ("build".into(), None)]);
}
