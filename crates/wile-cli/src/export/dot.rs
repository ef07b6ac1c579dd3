//! `wile export dot`.

use std::io::{self, Write};
use std::path::PathBuf;

use wile::inspect::{Outline, Part, Sort, domain_outlines};
use wile_sandbox::Scene;

use crate::Answer;
use crate::failure::Failure;
use crate::style::plain;

/// Longer lines are wrapped. Graphviz also refuses a very long run of text.
const COLUMNS: usize = 56;

#[derive(clap::Args)]
pub struct Options {
    /// A domain or a scene
    file: PathBuf,
    /// Draw only what this agent type can use, as it tunes it
    #[arg(long = "type", value_name = "TYPE")]
    agent_type: Option<String>,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    let scene = Scene::load(&options.file)?;
    let ty = options.agent_type.as_ref().map(|name| scene.domain().agent_type(name));
    let ty = ty.transpose().map_err(|error| Failure::in_flag("--type", error))?;
    let [behavior, plans] = domain_outlines(scene.runtime(), ty)?;
    writeln!(out, "digraph wile {{")?;
    writeln!(out, "  graph [rankdir=LR, fontname=Helvetica, fontsize=16, labeljust=l, nodesep=0.15, color=gray70];")?;
    writeln!(out, "  node [shape=box, fontname=Helvetica, fontsize=11, color=gray40];")?;
    writeln!(out, "  edge [fontname=Helvetica, fontsize=10, color=gray40, arrowsize=0.7];")?;
    // Graphviz stacks clusters from the bottom up.
    write_cluster(out, "plans", "Goals and actions: an arrow leads from a need to what can meet it", &plans)?;
    write_cluster(out, "behavior", "Behavior graph", &behavior)?;
    writeln!(out, "}}")?;
    Ok(true)
}

/// Nodes go by number, so that no name can be read as DOT.
fn write_cluster(out: &mut dyn Write, id: &str, title: &str, outline: &Outline) -> io::Result<()> {
    if outline.parts.is_empty() {
        return Ok(());
    }
    writeln!(out, "  subgraph cluster_{id} {{\n    label=\"{title}\";")?;
    for (index, part) in outline.parts.iter().enumerate() {
        let (style, colour) = match part.sort {
            Sort::First | Sort::Cheapest => ("filled", "#ececec"),
            Sort::Goal => ("filled,rounded", "#fff0c2"),
            Sort::Action => ("filled", "#dbeafe"),
        };
        writeln!(out, "    {id}{index} [label=\"{}\", style=\"{style}\", fillcolor=\"{colour}\"];", label(part))?;
    }
    for link in &outline.links {
        let need = link.line.map(|line| &outline.parts[link.from].lines[line]);
        let need = need.map(|line| if matches!(line.field, "does" | "within") { line.field } else { &line.text });
        let text = need.map(|need| wrapped(need).join("\\n")).or(link.rank.map(|rank| rank.to_string()));
        let label = text.map(|text| format!(" [label=\"{text}\"]")).unwrap_or_default();
        writeln!(out, "    {id}{} -> {id}{}{label};", link.from, link.to)?;
    }
    writeln!(out, "  }}")
}

fn label(part: &Part) -> String {
    let sort = match part.sort {
        Sort::First => "first",
        Sort::Cheapest => "cheapest",
        Sort::Goal => "goal",
        Sort::Action => "action",
    };
    let title = wrapped(&format!("{}  [{sort}]", part.name)).into_iter().map(|row| row + "\\n");
    let lines = part.lines.iter().flat_map(|line| {
        wrapped(&format!("{}: {}{}", line.field, line.text, if line.unserved { "  (no action serves it)" } else { "" }))
    });
    title.chain(lines.map(|row| row + "\\l")).collect()
}

/// Rows that are safe between quotes, where Graphviz also expands `\N` and `&amp;`.
fn wrapped(text: &str) -> Vec<String> {
    let (mut rows, mut row, mut columns) = (Vec::new(), String::new(), 0);
    for letter in plain(&text.replace(['\n', '\t'], " ")).chars() {
        if columns >= COLUMNS && letter == ' ' || columns >= 4 * COLUMNS {
            rows.push(std::mem::take(&mut row));
            columns = 0;
        }
        match letter {
            '"' | '\\' => row.extend(['\\', letter]),
            '&' => row.push_str("&amp;"),
            _ => row.push(letter),
        }
        columns += 1;
    }
    rows.push(row);
    rows
}
