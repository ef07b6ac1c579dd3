//! `wile export pddl`.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use wile::inspect::{Pddl, PddlRefusal, PddlSettings, export_pddl};
use wile::{Decision, Domain, Plan, Subject};

use crate::Answer;
use crate::failure::Failure;
use crate::overwriting::{self, Output, Sort};
use crate::question::{Question, find_goal};
use crate::style::{NOTABLE, counted};

const FILES: [&str; 2] = ["domain.pddl", "problem.pddl"];

#[derive(clap::Args)]
pub struct Options {
    #[command(flatten)]
    question: Question,
    /// The goal to plan for
    #[arg(long)]
    goal: String,
    /// Write domain.pddl and problem.pddl into this folder, and print nothing
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Also write Wile's own plan to this file, for a validator
    #[arg(long, value_name = "OUT")]
    plan: Option<PathBuf>,
    /// Write numbers as numeric fluents, even those with few enough values to list
    #[arg(long)]
    numeric: bool,
    /// If routes can end in too many places to list, follow them for this many moves
    #[arg(long, value_name = "N")]
    max_moves: Option<usize>,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    let in_folder = FILES.map(|name| Output::of("--out", &options.out.as_ref().map(|out| out.join(name)), Sort::Pddl));
    let outputs = in_folder.into_iter().chain([Output::of("--plan", &options.plan, Sort::Pddl)]);
    overwriting::check(&options.question.file, outputs.flatten())?;
    let (scene, mut runtime, agent) = options.question.pose()?;
    let goal = find_goal(&scene, &options.goal)?;
    let settings = PddlSettings { numeric: options.numeric, max_moves: options.max_moves };
    let pddl = export_pddl(&runtime, agent, goal, scene.game(), settings)
        .map_err(|refusals| refuse(scene.domain(), refusals))?;

    let mut decision = Decision::default();
    if options.plan.is_some() || pddl.max_moves.is_some() {
        runtime.plan_into(agent, Some(goal), scene.game(), &mut decision)?;
    }
    if let (Some(plan), Some(moves), None) = (decision.plan(), pddl.max_moves, options.max_moves)
        && pddl.moves_in(plan) > moves
    {
        // Nobody asked for the limit, and it is known to be too low.
        let feature = format!(
            "`within`: routes end in too many places to list beyond {}, and Wile's plan has more; try --max-moves",
            counted(moves, "move")
        );
        return Err(refuse(scene.domain(), vec![PddlRefusal { subject: goal.into(), feature }]));
    }

    pddl.caveats.iter().for_each(|caveat| note(caveat));
    match &options.out {
        Some(folder) => {
            fs::create_dir_all(folder).map_err(cannot_write(folder))?;
            for (name, text) in FILES.into_iter().zip([&pddl.domain, &pddl.problem]) {
                let path = folder.join(name);
                fs::write(&path, text).map_err(cannot_write(&path))?;
            }
        }
        None => write!(out, "{}\n{}", pddl.domain, pddl.problem)?,
    }
    match (&options.plan, decision.plan()) {
        (Some(path), Some(plan)) => write_plan(path, &pddl, plan)?,
        (Some(_), None) => {
            note(&format!("Wile has no plan to write ({}).", decision.status().name()));
            return Ok(false);
        }
        (None, _) => {}
    }
    Ok(true)
}

fn write_plan(path: &Path, pddl: &Pddl, plan: &Plan) -> Result<(), Failure> {
    let text = pddl.plan(plan).map_err(|allowed| {
        Failure::in_flag(
            "--plan",
            format!("Wile's plan leaves the exported problem after {}", counted(allowed, "step")),
        )
    })?;
    fs::write(path, text).map_err(cannot_write(path))
}

fn refuse(domain: &Domain, refusals: Vec<PddlRefusal>) -> Failure {
    let message = |PddlRefusal { subject, feature }| match subject {
        Subject::Action(action) => format!("the action `{}` cannot be exported: {feature}", domain.action_name(action)),
        Subject::Goal(goal) => format!("the goal `{}` cannot be exported: {feature}", domain.goal_name(goal)),
        _ => feature,
    };
    Failure::Several(refusals.into_iter().map(message).collect())
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> Failure {
    move |error| Failure::Usage(format!("cannot write {}: {error}", path.display()))
}

fn note(text: &str) {
    _ = writeln!(anstream::stderr(), "{NOTABLE}note{NOTABLE:#}: {text}");
}
