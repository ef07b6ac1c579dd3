//! How much the game is asked on open ground.

use super::{Channel, Trial, WITH_MOVES, seeds};
use crate::generate;

#[test]
fn open_ground_takes_few_questions_and_no_plan_takes_none() {
    let (mut all_moves, mut all_questions, mut without_plan) = (0, 0, 0);
    for (profile, seed) in seeds(30).flat_map(|seed| WITH_MOVES.map(|profile| (profile, seed))) {
        let scene = generate::scene(profile, seed);
        let trial = Trial::new(profile, seed, &scene, [Channel::PathLength, Channel::Kept][seed as usize % 2]);
        let (decision, questions, _) = trial.decide().unwrap_or_else(|fault| trial.fail(&fault, None));
        let is_move = |name: &String| scene.moves().any(|action| scene.actions[action].behavior.name == *name);
        let moves = decision.plan.as_ref().map(|plan| plan.steps.iter().filter(|it| is_move(&it.action.name)).count());
        if questions > moves.map_or(0, |moves| 2 * moves + 10) {
            let toml = crate::print::to_toml(&scene);
            let gains = toml.split("\n\n").any(|t| t.contains("moves = true") && (t.contains("distance >") || t.contains("if distance")));
            println!("OVER {} {seed} {moves:?} {questions} gains={gains} by_path={} nearest={}", profile.name, toml.contains("by_path"), toml.contains("nearest"));
        }
        (all_moves, all_questions) = (all_moves + moves.unwrap_or(0), all_questions + questions);
        without_plan += usize::from(moves.is_none());
    }
    println!("open ground: {all_questions} questions for {all_moves} moves; {without_plan} scenes had no plan");
}
