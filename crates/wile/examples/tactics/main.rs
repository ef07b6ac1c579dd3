//! Two squads fight on a grid, one soldier at a time: `cargo run -p wile --example tactics`.
//!
//! With `-- --why`, each soldier explains his turn.

mod field;
mod map;

use field::Field;
use map::{cell, gap};
use wile::{AgentDef, AgentId, Domain, EventKind, ObjectDef, ObjectId, Report, Run, Runtime};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const CELLS_A_TURN: usize = 3;
const MAX_ROUNDS: f64 = 60.0;

fn main() -> Result {
    let mut ai = deploy(std::env::args().any(|argument| argument == "--why"))?;
    while !Field::of(&ai)?.is_won() && ai.time() < MAX_ROUNDS {
        play_round(&mut ai)?;
    }
    Field::of(&ai)?.draw();
    Ok(())
}

fn deploy(watched: bool) -> Result<Runtime> {
    let mut ai = Runtime::new(Domain::parse(include_str!("squad.toml"))?);
    for (at, mark) in map::cells() {
        if mark == '+' {
            ai.add_object(ObjectDef::of("cover").name(format!("cover{at:?}")).at(at))?;
        } else if mark.is_alphabetic() {
            let side = if mark.is_uppercase() { "red" } else { "blue" };
            let soldier = AgentDef::of(if "Mm".contains(mark) { "medic" } else { "trooper" });
            let id =
                ai.spawn(soldier.name(format!("{side}_{mark}")).fact("side", side).user_data(mark.into()).at(at))?;
            ai.watch(id, watched)?;
        }
    }
    Ok(ai)
}

fn play_round(ai: &mut Runtime) -> Result {
    let mut field = Field::of(ai)?;
    print!("\nRound {}", ai.time() + 1.0);
    field.draw();
    field.units.sort_by_key(|unit| (unit.mark.to_ascii_lowercase(), unit.mark));
    for unit in &field.units {
        if ai.contains(unit.id) {
            take_turn(ai, unit.id)?;
        }
    }
    Ok(ai.advance(1.0, &Field::of(ai)?)?)
}

fn take_turn(ai: &mut Runtime, soldier: AgentId) -> Result {
    let field = Field::of(ai)?;
    let run = ai.turn_for(soldier, &field)?;
    while let Some(event) = ai.next_event() {
        if let EventKind::Message { text, .. } = event.kind {
            println!("{}: {text:?}", ai.name(event.agent).unwrap_or_default());
        }
    }
    if ai.is_watched(soldier)? {
        println!("{}", ai.overlay(soldier)?);
    }
    if let Some(run) = run {
        perform(ai, &field, soldier, run)?;
    }
    Ok(ai.advance(0.0, &Field::of(ai)?)?)
}

fn perform(ai: &mut Runtime, field: &Field, soldier: AgentId, run: Run) -> Result {
    let action = ai.domain().action_name(run.action);
    let target_name = run.target.and_then(|target| ai.name(target.id)).unwrap_or_default();
    println!("{}: {action} {target_name}", ai.name(soldier).unwrap_or_default());
    match (action, run.target) {
        ("walk", Some(target)) => {
            let is_taken = |at| field.unit_at(at).is_some();
            let way = map::path(cell(ai.position(soldier)?), cell(target.at), is_taken).unwrap_or_default();
            // A move needs no report: Wile ends it once the soldier is in range.
            match way.into_iter().take(CELLS_A_TURN).take_while(|at| !is_taken(*at)).last() {
                Some(to) => ai.set_position(soldier, to)?,
                None => ai.finish(run.id, Report::Failure)?,
            }
            return Ok(());
        }
        ("shoot", Some(target)) => {
            let is_covered = ai.objects().any(|cover| ai.position(cover) == Ok(target.at));
            hurt(ai, target.id, if is_covered { 1 } else { 2 })?;
        }
        ("throw", Some(target)) => {
            for unit in field.units.iter().filter(|unit| gap(unit.at, cell(target.at)) < 2.0) {
                hurt(ai, unit.id.into(), 3)?;
            }
        }
        // Their `effects` are all that the others do.
        _ => {}
    }
    Ok(ai.finish(run.id, Report::Success)?)
}

fn hurt(ai: &mut Runtime, victim: ObjectId, damage: i32) -> Result {
    let hp = ai.domain().fact::<i32>("soldier.hp")?;
    let left = ai.get(victim, hp)? - damage;
    if left > 0 {
        return Ok(ai.set(victim, hp, left)?);
    }
    println!("{} falls", ai.name(victim).unwrap_or_default());
    Ok(ai.remove(victim)?)
}

#[test]
fn one_side_wins_and_saving_changes_nothing() -> Result {
    let (mut ai, mut saved) = (deploy(false)?, deploy(false)?);
    while !Field::of(&ai)?.is_won() {
        assert!(ai.time() < MAX_ROUNDS);
        saved.load(&saved.save())?;
        play_round(&mut saved)?;
        play_round(&mut ai)?;
        assert_eq!(ai.state_hash(), saved.state_hash());
    }
    Ok(())
}
