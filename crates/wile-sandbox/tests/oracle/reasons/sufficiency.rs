//! Removing all that a goal's reasons name must open the goal.

use wile::WhyNot;

use crate::generate::{self, profile};
use crate::model::{Behavior, Expr, Layer, Operator, Scene};
use crate::reference::candidates::{Problem, Standing};
use crate::reference::search::cheapest_legal;
use crate::{DEFAULT_CASES, engine, nearest, print, setting};

/// What has no place in a file to be removed from.
const ABSENCES: [&str; 4] = ["there is no ", " is none", "cannot move", "cannot be used on"];

fn conjuncts(condition: Expr) -> Vec<Expr> {
    match condition {
        Expr::Binary(left, Operator::And, right) => [conjuncts(*left), conjuncts(*right)].concat(),
        other => vec![other],
    }
}

fn remove_named(scene: &Scene, layer: &mut Layer, blocks: &[&str]) {
    let is_named_as = |condition: &Expr, before: &str, after: &str| {
        let text = print::condition(scene, condition);
        [format!("{before}{text}{after}"), format!("{before}({text}){after}")]
            .iter()
            .any(|it| blocks.iter().any(|block| block.contains(it)))
    };
    let is_named_gate = |gate: &Expr| match gate {
        Expr::Not(flag) if is_named_as(flag, "", " is true") => true,
        _ => is_named_as(gate, "", " is false"),
    };
    layer.when = layer.when.drain(..).flat_map(conjuncts).filter(|gate| !is_named_gate(gate)).collect();
    layer.conditions =
        layer.conditions.drain(..).flat_map(conjuncts).filter(|need| !is_named_as(need, "`", "`")).collect();
}

fn remove_from(scene: &Scene, behavior: &mut Behavior, blocks: &[&str]) {
    behavior.options.iter_mut().chain([&mut behavior.base]).for_each(|layer| remove_named(scene, layer, blocks));
    behavior.search_radius.take_if(|_| blocks.iter().any(|block| block.contains("search_radius")));
}

/// `None` if the reference cannot tell.
fn is_open(scene: &Scene, goal: usize) -> Option<bool> {
    let problem = Problem::new(scene);
    match &problem.goals[goal] {
        Standing::Satisfied => Some(true),
        Standing::Unavailable => Some(false),
        Standing::Open(pursuits) => {
            let found: Vec<_> = pursuits.iter().map(|it| cheapest_legal(&problem, it, f64::INFINITY).ok()).collect();
            let has_plan = found.iter().flatten().any(Option::is_some);
            (has_plan || found.iter().all(Option::is_some)).then_some(has_plan)
        }
    }
}

fn candidates(scene: &Scene, goal: usize) -> usize {
    if let Standing::Open(pursuits) = &Problem::new(scene).goals[goal] { pursuits.len() } else { 0 }
}

fn mended(scene: &Scene, goal: usize, blocks: &[&str]) -> Scene {
    let mut mended = scene.clone();
    let (of_actions, of_goal): (Vec<_>, Vec<_>) =
        blocks.iter().partition(|it| it.contains("` needs") || it.contains("` is needed"));
    remove_from(scene, &mut mended.goals[goal].behavior, &of_goal);
    for behavior in mended.actions.iter_mut().map(|action| &mut action.behavior) {
        let names = [format!("`{}` ", behavior.name), format!("`{}:", behavior.name)];
        remove_from(
            scene,
            behavior,
            &of_actions.iter().copied().filter(|it| names.iter().any(|name| it.contains(name))).collect::<Vec<_>>(),
        );
    }
    mended
        .kinds
        .iter_mut()
        .flat_map(|kind| &mut kind.use_table)
        .for_each(|table| remove_named(scene, table, &of_actions));
    mended
}

/// Gives the number of blocks of each goal that was opened.
fn check_scene(profile: &profile::Profile, seed: u64) -> Vec<usize> {
    let mut scene = nearest::without_nearest(generate::scene(profile, seed));
    // Most scenes are made to have a plan. With some actions gone, several things are missing.
    for action in scene.actions.iter_mut().skip(seed as usize % 3).step_by(3).filter(|action| !action.moves) {
        (action.behavior.base.effects, action.behavior.base.advertises) = Default::default();
    }
    let (toml, mut opened) = (print::to_toml(&scene), Vec::new());
    let all = engine::why_not(&toml).rejected;
    for goal in (0..scene.goals.len()).filter(|goal| is_open(&scene, *goal) == Some(false)) {
        let rows: Vec<_> =
            all.iter().filter(|row| row.action.is_none() && row.goal == scene.goals[goal].behavior.name).collect();
        let blocks: Vec<_> = rows.iter().flat_map(|row| row.text.split("; ")).collect();
        let is_vague = rows.iter().any(|row| row.reason == WhyNot::GaveUp || row.text.ends_with("all that it needs"));
        let is_absence =
            |block: &&str| ABSENCES.iter().any(|words| block.contains(words)) && !block.contains("`, which ");
        if is_vague || blocks.iter().any(is_absence) {
            opened.push(0);
            continue;
        }
        // Each row is about one candidate. Letting in the others too may turn a satisfied goal into a closed one.
        let of_each = rows.iter().map(|row| Vec::from_iter(row.text.split("; ")));
        let opens = |blocks: Vec<&str>| {
            let mended = mended(&scene, goal, &blocks);
            // A candidate drops out only by having all that the goal now wants.
            is_open(&mended, goal) != Some(false) || candidates(&mended, goal) < candidates(&scene, goal)
        };
        let is_opened = [blocks.clone()].into_iter().chain(of_each).any(opens);
        let rows: String = rows.iter().map(|row| format!("{row}\n")).collect();
        assert!(is_opened, "profile {}, seed {seed}: still closed\n\n{toml}\n{rows}", profile.name);
        opened.push(blocks.len());
    }
    opened
}

#[test]
fn removing_all_that_is_named_opens_the_goal() {
    let (cases, first_seed) =
        (setting("WILE_ORACLE_CASES", DEFAULT_CASES).div_ceil(72), setting("WILE_ORACLE_SEED", 0));
    let scenes = profile::ALL
        .into_iter()
        .filter(|profile| profile.goods.is_none())
        .flat_map(|profile| (0..cases).map(move |case| (profile, first_seed.wrapping_add(case))));
    let closed: Vec<_> = scenes.flat_map(|(profile, seed)| check_scene(profile, seed)).collect();
    let with_at_least = |blocks: usize| closed.iter().filter(|count| **count >= blocks).count();
    println!(
        "of {} closed goals, {} were opened, {} of them with several blocks",
        closed.len(),
        with_at_least(1),
        with_at_least(2)
    );
    assert!(
        cases < 50 || with_at_least(1) * 5 >= closed.len() * 4 && with_at_least(2) >= 30,
        "too few goals were opened"
    );
}
