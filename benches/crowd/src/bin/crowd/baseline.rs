//! Wile against a state machine, which must behave alike.

use wile::{EventKind, Outcome, ReasonKind};
use wile_crowd::{Draft, Result};
use wile_sandbox::Scene;

use crate::machine::{Deeds, game};
use crate::report::{Row, Target, duration, times};
use crate::timing::{median, time_village};

const MAX_RATIO: f64 = 2.5;
/// The two rethink on different beats, so contested places go to different villagers.
const MAX_PERCENT_APART: u32 = 3;
/// For a village so small that a few deeds are more than that.
const FEW_DEEDS: u32 = 3;

pub fn measure(village: &Draft, repeats: u32) -> Result<Vec<Row>> {
    let scene = village.scene()?;
    let (mut seconds, mut deeds) = ([const { Vec::new() }; 3], [Deeds::default(); 3]);
    for _ in 0..repeats {
        let runs = [play_wile(&scene)?, game::play(&scene, true)?, game::play(&scene, false)?];
        seconds.iter_mut().zip(runs).for_each(|(seconds, (time, _))| seconds.push(time));
        deeds = runs.map(|(_, deeds)| deeds);
    }
    let [wile, same, simpler] = seconds.map(|seconds| median(&seconds));
    let [of_wile, of_same, of_simpler] = deeds.map(|it| [it.meals, it.sleeps, it.shelterings]);
    let is_near = |(a, b): (&u32, u32)| a.abs_diff(b) <= FEW_DEEDS.max(a * MAX_PERCENT_APART / 100);
    let are_alike = of_wile.iter().zip(of_same).all(is_near);
    let list = |counts: [u32; 3]| counts.map(|count| count.to_string()).join(", ");
    Ok(vec![
        Row {
            measure: "Time against a state machine with the same behavior".into(),
            result: times(wile / same),
            target: Target::at_most(MAX_RATIO, wile / same),
            detail: format!("{} against {}", duration(wile), duration(same)),
        },
        Row {
            measure: "Time against a simpler one, which never looks for a cheaper tour".into(),
            result: times(wile / simpler),
            target: Target::None,
            detail: format!("{} against {}", duration(wile), duration(simpler)),
        },
        Row {
            measure: "The state machine's meals, sleeps and shelterings".into(),
            result: list(of_same),
            target: Target::Check(format!("within {MAX_PERCENT_APART}% of Wile's {}", list(of_wile)), are_alike),
            detail: format!(
                "it changes to a cheaper tour {} times, and Wile {}; the simpler one has {}",
                deeds[1].switches,
                deeds[0].switches,
                list(of_simpler),
            ),
        },
    ])
}

fn play_wile(scene: &Scene) -> Result<(f64, Deeds)> {
    let domain = scene.domain();
    let (eat, sleep, shelter) = (domain.goal("eat")?, domain.goal("sleep")?, domain.goal("take_shelter")?);
    let mut deeds = Deeds::default();
    let seconds = time_village(scene, |sandbox| {
        for event in sandbox.events() {
            let EventKind::PlanEnded { outcome, reason, .. } = &event.kind else { continue };
            let completes = |goal| u32::from(*outcome == Outcome::Completed && event.goal == Some(goal));
            deeds.meals += completes(eat);
            deeds.sleeps += completes(sleep);
            deeds.shelterings += completes(shelter);
            deeds.switches += u32::from(reason.as_ref().is_some_and(|reason| reason.kind == ReasonKind::Dearer));
        }
    });
    Ok((seconds, deeds))
}
