//! Draws a plan as a tree: each step under the one that it helps, numbered in the order in which they run.

use std::io::{self, Write};
use std::ops::Range;

use wile::{Plan, Step};
use wile_sandbox::Scene;

use super::title;
use crate::style::{FAINT, NOTABLE, STRONG, brief, padded, width};

/// Deeper steps are not indented further, so that a long chain stays on the screen.
const MAX_INDENTS: usize = 16;

pub fn write(out: &mut dyn Write, scene: &Scene, agent: &str, plan: &Plan) -> io::Result<()> {
    let goal = title(scene, scene.domain().goal_name(plan.goal), plan.option, plan.target, plan.with);
    let score = if plan.score == plan.cost { String::new() } else { format!(", score {}", brief(plan.score)) };
    writeln!(out, "{STRONG}{agent}: {goal}{STRONG:#}  cost {}{score}", brief(plan.cost))?;
    let rows = rows(scene, plan);
    let text_width = rows.iter().map(|(branch, text, _)| width(branch) + width(text)).max().unwrap_or(0);
    let cost_width = rows.iter().map(|(.., cost)| cost.len()).max().unwrap_or(0);
    for (branch, text, cost) in &rows {
        writeln!(out, "{FAINT}{branch}{FAINT:#}{}  {cost:>cost_width$}", padded(text, text_width - width(branch)))?;
    }
    if !plan.optimal {
        writeln!(out, "{NOTABLE}The search reached its work limit, so a better plan may exist.{NOTABLE:#}")?;
    }
    Ok(())
}

/// Runs of like steps, by parent. The goal's come last.
fn children(steps: &[Step]) -> Vec<Vec<Range<usize>>> {
    let mut children: Vec<Vec<Range<usize>>> = vec![Vec::new(); steps.len() + 1];
    for (index, step) in steps.iter().enumerate() {
        match children[step.parent.unwrap_or(steps.len())].last_mut() {
            Some(run) if run.end == index && steps[run.start] == *step => run.end += 1,
            _ => children[step.parent.unwrap_or(steps.len())].push(index..index + 1),
        }
    }
    children
}

/// The branch, the step and the cost of each line.
fn rows(scene: &Scene, plan: &Plan) -> Vec<(String, String, String)> {
    let children = children(&plan.steps);
    let below = |parents: Range<usize>, indent: &str| {
        let runs = children[parents].iter().flatten().rev().enumerate();
        runs.map(|(from_last, run)| (run.clone(), indent.to_owned(), from_last == 0)).collect::<Vec<_>>()
    };
    let (mut rows, mut rest) = (Vec::new(), below(plan.steps.len()..plan.steps.len() + 1, ""));
    while let Some((run, mut indent, is_last)) = rest.pop() {
        let step = &plan.steps[run.start];
        let name = title(scene, scene.domain().action_name(step.action), step.option, step.target, step.with);
        let text = match run.len() {
            1 => format!("{}. {name}", run.end),
            times => format!("{}-{}. {name} ×{times}", run.start + 1, run.end),
        };
        rows.push((
            format!("{indent}{}", if is_last { "└─ " } else { "├─ " }),
            text,
            brief(step.cost * run.len() as f64),
        ));
        if width(&indent) < 3 * MAX_INDENTS {
            indent.push_str(if is_last { "   " } else { "│  " });
        }
        rest.extend(below(run, &indent));
    }
    rows
}
