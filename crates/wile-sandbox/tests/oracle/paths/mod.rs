//! The profiles with moves, in games that have their own paths.

mod navigator;
mod questions;
mod terrain;
mod walls;

use std::panic::{AssertUnwindSafe, catch_unwind};

use wile::PlanStatus;

use crate::compare::{self, TOLERANCE, Verdict};
use crate::engine::{self, Decision, Means, Plan};
use crate::generate::profile::{self, Profile};
use crate::model::Scene;
use crate::reference::candidates::Problem;
use crate::reference::ground::Ground;
use crate::reference::search::solve;
use crate::reference::steps::has_idle_steps;
use crate::{DEFAULT_CASES, describe, nearest, print, setting};
use navigator::{Channel, Navigator};

const WITH_MOVES: [&Profile; 3] = [&profile::MOVEMENT, &profile::EVERYTHING, &profile::PLACES];

/// One seed for each `one_in` of the usual cases.
fn seeds(one_in: u64) -> impl Iterator<Item = u64> {
    let (cases, first_seed) = (setting("WILE_ORACLE_CASES", DEFAULT_CASES), setting("WILE_ORACLE_SEED", 0));
    (0..cases.div_ceil(one_in)).map(move |case| first_seed.wrapping_add(case))
}

fn percent<T>(all: &[T], counts: impl Fn(&T) -> bool) -> f64 {
    100.0 * all.iter().filter(|one| counts(one)).count() as f64 / all.len() as f64
}

/// One scene, and how it is put to the engine.
#[derive(Clone, Copy)]
struct Trial<'a> {
    profile: &'a Profile,
    seed: u64,
    scene: &'a Scene,
    channel: Channel,
    means: Means,
}

struct Outcome {
    verdict: Verdict,
    plan: Option<Plan>,
    /// How far its score is above the lowest. It is infinite if the best plan's goal got none.
    excess: f64,
    asked: Asked,
}

struct Asked {
    questions: usize,
    detours: usize,
    has_turned_aside: bool,
}

/// Whether a move that was never asked about may end at a better spot than the straight line would.
fn has_lucky_ends(problem: &Problem) -> bool {
    let gives_ends = matches!(problem.scene.ground, Ground::Walls { gives_ends: true, .. });
    let candidates = problem.actions.iter().chain(problem.pursuits().map(|pursuit| &pursuit.goal));
    candidates.filter_map(|it| it.destination).any(|place| place.within != Some(0) && (gives_ends || place.by_path))
}

fn excess(problem: &Problem, plan: Option<&Plan>) -> Result<f64, String> {
    let own = plan.map(|plan| compare::check_legal(problem, plan)).transpose()?;
    let best = solve(problem, None).best.filter(|best| !has_idle_steps(problem, best.pursuit, &best.steps, None));
    Ok(match (best, own) {
        (None, _) => 0.0,
        (Some(best), Some((pursuit, _, cost))) if problem.priority(pursuit) >= problem.priority(best.pursuit) => {
            Some(pursuit.score(cost) - best.score).filter(|excess| *excess > TOLERANCE).unwrap_or(0.0)
        }
        _ => f64::INFINITY,
    })
}

/// Whether no goal above the plan's would have one on open ground.
fn opens_by_luck(scene: &Scene, plan: Option<&Plan>) -> bool {
    let open = Scene { ground: Ground::Open, ..scene.clone() };
    let open = Problem::new(&open);
    let own = plan.and_then(|plan| open.pursuits().find(|it| compare::goal_choice(scene, it) == plan.goal));
    solve(&open, None).best.is_none_or(|best| own.is_some_and(|own| open.priority(own) >= open.priority(best.pursuit)))
}

impl<'a> Trial<'a> {
    fn new(profile: &'a Profile, seed: u64, scene: &'a Scene, channel: Channel) -> Self {
        Trial { profile, seed, scene, channel, means: Means::Usual }
    }

    /// The decision, and what the game was asked for it.
    fn decide(self) -> Result<(Decision, Asked), String> {
        let (_, mut ai, agent) = engine::load(&print::to_toml(self.scene), self.means)?;
        let game = Navigator::new(self.scene, self.channel, &ai);
        let (decision, _) = game.decide(&mut ai, agent)?.pop().expect("it has decided");
        let (questions, detours) = (game.questions.get(), game.detours.get());
        if self.channel == Channel::PathLength {
            let again = engine::decide_once(&mut ai, agent, &game);
            if (describe(&again), game.questions.get()) != (describe(&decision), 2 * questions) {
                return Err(format!("with nothing kept, planning again differs: {}", describe(&again)));
            }
        }
        Ok((decision, Asked { questions, detours, has_turned_aside: game.has_turned_aside.get() }))
    }

    /// A plan must be legal. One that is marked optimal must be the cheapest, with two exceptions that
    /// follow from asking little: a lucky end may be missed if no answer turned aside, or if it alone opens a goal.
    fn run(self) -> Outcome {
        let decided =
            catch_unwind(AssertUnwindSafe(|| self.decide())).unwrap_or_else(|_| Err("the engine panics".into()));
        let (decision, asked) = decided.unwrap_or_else(|fault| self.fail(&fault, None));
        // `unreachable` speaks of all candidates. To learn that each is walled off would take questions.
        let all = (decision.status == PlanStatus::Unreachable).then(|| nearest::without_nearest(self.scene.clone()));
        let (problem, plan) = (Problem::new(all.as_ref().unwrap_or(self.scene)), decision.plan.as_ref());
        let judged = match compare::judge(&problem, &decision) {
            Ok(verdict @ Verdict::Unproved) => excess(&problem, plan).map(|excess| (verdict, excess)),
            Ok(verdict) => Ok((verdict, 0.0)),
            Err(fault) if has_lucky_ends(&problem) => match excess(&problem, plan) {
                Ok(0.0) => Err(fault),
                Ok(excess) if excess.is_finite() && asked.has_turned_aside => Err(fault),
                Ok(f64::INFINITY) if !opens_by_luck(self.scene, plan) => Err(fault),
                excess => excess.map(|excess| (Verdict::Undecided, excess)),
            },
            Err(fault) => Err(fault),
        };
        let (verdict, excess) = judged.unwrap_or_else(|fault| self.fail(&fault, plan));
        Outcome { verdict, plan: decision.plan, excess, asked }
    }

    fn fail(self, fault: &str, plan: Option<&Plan>) -> ! {
        let Trial { profile, seed, scene, channel, means } = self;
        let (toml, engine) = (print::to_toml(scene), plan.map_or("no plan".into(), Plan::to_string));
        let walls = if let Ground::Walls { walls, .. } = &scene.ground { print::walls(walls) } else { String::new() };
        let reference = describe(&compare::reference_decision(&Problem::new(scene)));
        let test = std::thread::current().name().unwrap_or("paths").to_owned();
        panic!(
            "profile {}, seed {seed}, by {channel:?} and {means:?}: {fault}\n\n{toml}{walls}\
             engine: {engine}\nreference: {reference}\n\n\
             To repeat: WILE_ORACLE_SEED={seed} WILE_ORACLE_CASES=1 cargo test -p wile-sandbox --test oracle {test}",
            profile.name
        )
    }
}

/// Prints how the trials came out. If there are enough of them, most must have been compared.
fn sum_up(name: &str, outcomes: &[Outcome]) {
    let optimal = percent(outcomes, |it| matches!(it.verdict, Verdict::Optimal { .. }));
    let long = percent(outcomes, |it| matches!(it.verdict, Verdict::Optimal { steps: 3.. }));
    let unreachable = percent(outcomes, |it| it.verdict == Verdict::Unreachable);
    let undecided = percent(outcomes, |it| it.verdict == Verdict::Undecided && it.excess == 0.0);
    let unproved = percent(outcomes, |it| matches!(it.verdict, Verdict::GaveUp | Verdict::Unproved));
    let (dearer, lost) = (percent(outcomes, |it| it.excess > 0.0), percent(outcomes, |it| it.excess.is_infinite()));
    let shares = outcomes.iter().filter(|it| it.excess > 0.0 && it.excess.is_finite());
    let mut shares: Vec<_> = shares.flat_map(|it| Some(it.excess / (it.plan.as_ref()?.score - it.excess))).collect();
    shares.sort_by(f64::total_cmp);
    let [median, most] = [shares.get(shares.len() / 2), shares.last()].map(|it| 100.0 * it.unwrap_or(&0.0));
    let questions = outcomes.iter().map(|it| it.asked.questions);
    println!(
        "{name}: {} scenes, {optimal:.1}% optimal ({long:.1}% with 3+ steps), {unreachable:.1}% unreachable, \
         {undecided:.1}% undecided, {unproved:.1}% not proved; {dearer:.2}% are not the best ({lost:.2}% miss its goal), \
         by a median {median:.1}% and at most {most:.1}%; {:.1} questions each, and at most {}",
        outcomes.len(),
        questions.clone().sum::<usize>() as f64 / outcomes.len() as f64,
        questions.max().unwrap_or(0),
    );
    if outcomes.len() >= 100 {
        assert!(optimal >= 40.0 && long >= 15.0, "{name}: too few plans were compared");
        assert!(undecided <= 10.0, "{name}: the reference left too many scenes undecided");
        assert!(unproved <= 10.0, "{name}: the engine proved too little");
        assert!(dearer <= 10.0, "{name}: too many plans are not the best");
    }
}
