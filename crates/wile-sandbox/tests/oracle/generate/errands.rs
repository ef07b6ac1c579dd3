//! Two or three errands with wide ranges, so that where one move ends matters much to the next.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::walls::loose_point;
use crate::model::*;

pub fn scene(seed: u64) -> Scene {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut scene = Scene { agent_at: loose_point(&mut rng), ..Scene::default() };
    let mut wants = Layer::default();
    for errand in 0..rng.random_range(2..=3) {
        scene.kinds.push(Kind { name: format!("shop{errand}"), use_table: None });
        for branch in 0..rng.random_range(1..=2) {
            let name = format!("shop{errand}_{branch}");
            scene.objects.push(Object { name, kind: errand, at: loose_point(&mut rng) });
        }
        scene.facts.push(Fact::new(format!("done{errand}"), Type::Flag, Owner::Agent, errand));
        scene.present.push(0);

        let place = Place::own(errand);
        let done = Effect { place, change: Change::Set(Expr::Literal { fact: errand, value: 1 }) };
        let base = Layer { effects: vec![done], cost: Some(Expr::number(1.0)), ..range(&mut rng) };
        let (name, targets) = (format!("buy{errand}"), Targets::Kinds(vec![errand]));
        scene.actions.push(Action { behavior: Behavior { name, targets, base, ..Behavior::default() }, moves: false });
        wants.conditions.push(Expr::Read(place));
    }
    let named = |name: &str, base| Behavior { name: name.into(), base, ..Behavior::default() };
    let walk = named("walk", Layer { cost: Some(Expr::Distance), ..Layer::default() });
    scene.actions.push(Action { behavior: walk, moves: true });
    scene.goals.push(Goal { behavior: named("shop", wants), priority: 0, does: Vec::new() });
    scene
}

fn range(rng: &mut Pcg64) -> Layer {
    let (near, far) = (f64::from(rng.random_range(1..=5)), f64::from(rng.random_range(6..=10)));
    let (within, beyond, by_path) = match rng.random_range(0..8) {
        0 => (None, Some(far), None),
        1 => (Some(far), Some(near), None),
        2 => (Some(near), None, Some(true)),
        _ => (Some(near), None, None),
    };
    Layer { within: within.map(Expr::number), beyond: beyond.map(Expr::number), by_path, ..Layer::default() }
}
