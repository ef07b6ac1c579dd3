//! How much the game is asked on open ground.

use super::{Channel, Navigator, Trial, WITH_MOVES, seeds};
use crate::model::Scene;
use crate::{engine, generate, print};

/// A move that may be the better for a longer way has no lower bound. The engine asks about each that it tries.
fn may_gain_from_length(scene: &Scene) -> bool {
    let toml = print::to_toml(scene);
    let gains = |table: &str| {
        let fuel = table.split_once(" -= distance").and_then(|(before, _)| before.rsplit(['"', '.']).next());
        table.contains("distance >") || table.contains("if distance") || fuel.is_some_and(|it| !is_stock(&toml, it))
    };
    toml.split("\n\n").any(|table| table.contains("moves = true") && gains(table))
}

/// Whether more of a fact is never worse: it is only ever given a value, or tested for being enough.
fn is_stock(toml: &str, fact: &str) -> bool {
    toml.match_indices(fact).all(|(at, _)| {
        let after = &toml[at + fact.len()..];
        toml[..at].ends_with(['"', '\n']) && [" >", " = ", " += ", " -= "].iter().any(|usage| after.starts_with(usage))
    })
}

#[test]
fn open_ground_takes_few_questions_and_no_plan_takes_none() {
    let (mut scenes, mut all_moves, mut all_questions, mut without_plan) = (0, 0, 0, 0);
    for (profile, seed) in seeds(30).flat_map(|seed| WITH_MOVES.map(|profile| (profile, seed))) {
        let scene = generate::scene(profile, seed);
        if may_gain_from_length(&scene) {
            continue;
        }
        let channel = [Channel::PathLength, Channel::Kept, Channel::Later][seed as usize % 3];
        let trial = Trial::new(profile, seed, &scene, channel);
        let (_, mut ai, agent) = engine::load(&print::to_toml(&scene), trial.means).unwrap();
        let decisions = Navigator::new(&scene, channel, &ai).decide(&mut ai, agent).unwrap();
        let is_move = |name: &String| scene.moves().any(|action| scene.actions[action].behavior.name == *name);
        let has_plan = decisions.iter().any(|(decision, _)| decision.plan.is_some());
        for (decision, questions) in decisions {
            let moves = decision.plan.iter().flat_map(|plan| &plan.steps).filter(|it| is_move(&it.action.name)).count();
            let most = if has_plan { 2 * moves + 10 } else { 0 };
            if questions > most {
                trial.fail(&format!("it asks {questions} questions, and may ask {most}"), decision.plan.as_ref());
            }
            (all_moves, all_questions) = (all_moves + moves, all_questions + questions);
        }
        (scenes, without_plan) = (scenes + 1, without_plan + usize::from(!has_plan));
    }
    println!(
        "open ground: {scenes} scenes, {without_plan} with no plan; {all_questions} questions for {all_moves} moves"
    );
    assert!(scenes < 100 || all_moves >= scenes / 2 && without_plan >= scenes / 10, "too little was compared");
}
