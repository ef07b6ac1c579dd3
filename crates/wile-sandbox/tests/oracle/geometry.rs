//! The sandbox's sight, routes and flights, against the oracle's own.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use wile::{Game, Later, PathAnswer, PathQuestion};
use wile_sandbox::Scene;

use crate::generate::walls::{self, loose_point};
use crate::model::{Point, distance, point_text};
use crate::reference::ground::{Errand, Ground, Reply};
use crate::reference::walls::{Walls, length_of};
use crate::{DEFAULT_CASES, print, setting};

const TOLERANCE: f64 = 1e-4;
const SPOTS_ON_THE_RIM: usize = 48;

/// Each with a generator for its points.
fn maps() -> impl Iterator<Item = (Walls, Pcg64)> {
    let (cases, first_seed) = (setting("WILE_ORACLE_CASES", DEFAULT_CASES), setting("WILE_ORACLE_SEED", 0));
    let seeds = (0..cases.div_ceil(75)).map(move |case| first_seed.wrapping_add(case));
    seeds.flat_map(|seed| [walls::loose(seed), walls::on_a_grid(seed)].map(|it| (it, Pcg64::seed_from_u64(seed))))
}

fn has_enough(counts: &[usize]) -> bool {
    setting("WILE_ORACLE_CASES", DEFAULT_CASES) < DEFAULT_CASES || counts.iter().all(|count| *count >= 5)
}

/// The engine's own question about a move with this range, and the scene that it is asked in.
fn question(walls: &Walls, from: Point, target: Point, range: &str) -> (PathQuestion, Scene, String) {
    let toml = format!(
        "actions.walk = {{ moves = true }}\ngoals.stand = {{ target = \"{}\", {range} }}\nagents.hero.at = {}\n{}",
        point_text(target),
        point_text(from),
        print::walls(walls)
    );
    let scene = Scene::parse(&toml).unwrap();
    let mut ai = scene.runtime();
    ai.tick(0.0, &Later).unwrap();
    (ai.take_questions().paths[0].1, scene, toml)
}

#[test]
fn routes_cross_no_wall_and_are_the_shortest() {
    let (mut bent, mut cut_off) = (0, 0);
    for (walls, mut rng) in maps() {
        let toml = print::walls(&walls);
        let scene = Scene::parse(&toml).unwrap();
        for [from, to] in (0..12).map(|_| [(); 2].map(|()| loose_point(&mut rng))) {
            let name = format!("from {from:?} to {to:?}\n{toml}");
            assert_eq!(scene.game().is_in_sight(from, to), walls.is_clear(from, to), "sight {name}");
            match (scene.game().route(from, to), walls.route(from, to)) {
                (Some(route), Some(best)) => {
                    assert_eq!([route[0], route[route.len() - 1]], [from, to], "{name}");
                    assert!(route.array_windows().all(|[a, b]| walls.is_clear(*a, *b)), "{route:?} crosses, {name}");
                    assert!((length_of(&route) - length_of(&best)).abs() < TOLERANCE, "{route:?} for {best:?}, {name}");
                    bent += usize::from(route.len() > 2);
                }
                (None, None) => cut_off += 1,
                (route, best) => panic!("{route:?} for {best:?}, {name}"),
            }
        }
    }
    println!("{bent} routes bend, and {cut_off} are cut off");
    assert!(has_enough(&[bent, cut_off]), "too few walls were in the way");
}

#[test]
fn a_move_ends_at_the_first_spot_in_range() {
    let mut bent = 0;
    for (walls, mut rng) in maps() {
        let ([from, to], by_path) = ([(); 2].map(|()| loose_point(&mut rng)), rng.random_bool(0.5));
        let range = format!("within = {:.3}, by_path = {by_path}", distance(from, to) * rng.random_range(0.0..0.9));
        let (asked, scene, toml) = question(&walls, from, to, &range);
        let errand =
            Errand { action: 0, from, target: 0, to: asked.to.at, within: asked.within, by_path, away_from: None };
        bent += usize::from(!walls.is_clear(from, to));
        match (scene.game().path(&asked), (Ground::Walls { walls: walls.into(), gives_ends: true }).reply(&errand)) {
            (Some(PathAnswer::EndsAt { end, length }), Some(best @ Reply::EndsAt { end: first, length: least })) => {
                let error = distance(end, first).max((length - least).abs());
                assert!(error < TOLERANCE, "{end:?} after {length} for {best:?}\n{toml}");
            }
            (Some(PathAnswer::NoWay), None) => {}
            (answer, best) => panic!("{answer:?} for {best:?}\n{toml}"),
        }
    }
    assert!(has_enough(&[bent]), "too few walls were in the way");
}

#[test]
fn a_flight_takes_the_shortest_way_out() {
    let mut turned = 0;
    for (walls, mut rng) in maps() {
        let [from, centre] = [(); 2].map(|()| loose_point(&mut rng).map(|axis| axis / 2.0));
        let beyond = (distance(from, centre) + rng.random_range(1.0..7.0)).round();
        let (asked, scene, toml) = question(&walls, from, centre, &format!("beyond = {beyond}"));
        let best = walls.way_out(from, centre, asked.to.at, SPOTS_ON_THE_RIM);
        match scene.game().path(&asked) {
            Some(PathAnswer::EndsAt { end, length }) => {
                assert!((distance(end, centre) - beyond).abs() < TOLERANCE, "{end:?} is off the rim\n{toml}");
                let real = walls.route(from, end).map(|route| length_of(&route));
                assert!(real.is_some_and(|real| (real - length).abs() < TOLERANCE), "{length} for {real:?}\n{toml}");
                assert!(best.iter().all(|best| length < length_of(best) + TOLERANCE), "{length} for {best:?}\n{toml}");
                turned += usize::from(distance(end, asked.to.at) > TOLERANCE);
            }
            answer => assert!(answer == Some(PathAnswer::NoWay) && best.is_none(), "{answer:?} for {best:?}\n{toml}"),
        }
    }
    println!("{turned} flights turn aside");
    assert!(has_enough(&[turned]), "too few walls were in the way");
}
