//! What `--work` prints, for people or as JSON.

use std::io::{self, Write};

use serde_json::{Value, json};

use super::{Meter, Share, Tick};
use crate::json;
use crate::style::{NOTABLE, STRONG, counted, plain};
use crate::table::{self, Side};

impl Meter {
    pub fn to_json(&self) -> Value {
        let figures = |figures: [f64; 4]| {
            let [mean, median, p99, worst] = figures.map(json::number);
            json!({ "mean": mean, "median": median, "p99": p99, "worst": worst })
        };
        json!({
            "ticks": self.units.count(),
            "budget": self.budget,
            "over_budget": self.over_budget,
            "units": figures(self.units.figures()),
            "ms": figures(self.milliseconds()),
            "worst_by_work": self.worst_by_work.iter().map(Tick::to_json).collect::<Value>(),
            "worst_by_time": self.worst_by_time.iter().map(Tick::to_json).collect::<Value>(),
        })
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let budget = match (self.budget, self.over_budget) {
            (None, _) => "no budget".into(),
            (Some(budget), 0) => format!("none over the budget of {budget}"),
            (Some(budget), over) => format!("{NOTABLE}{over} over the budget of {budget}{NOTABLE:#}"),
        };
        writeln!(out, "\n{STRONG}Work{STRONG:#}: {}, {budget}", counted(self.units.count() as usize, "tick"))?;
        if self.units.count() == 0 {
            return Ok(());
        }
        let row = |name: &str, figures: [f64; 4], decimals: usize| {
            [name.into()].into_iter().chain(figures.map(|figure| format!("{figure:.decimals$}"))).collect()
        };
        let rows = [row("units", self.units.figures(), 0), row("ms", self.milliseconds(), 3)];
        let figures = ["mean", "median", "99%", "worst"].map(|heading| (heading, Side::Right));
        table::write(out, "  ", &[&[("a tick", Side::Left)], &figures[..]].concat(), &rows)?;

        write_ticks(out, "Most work", &self.worst_by_work)?;
        let is_listed = |tick: &Tick| self.worst_by_work.iter().any(|other| other.time == tick.time);
        match self.worst_by_time.iter().all(is_listed) {
            true => Ok(()),
            false => write_ticks(out, "Most time", &self.worst_by_time),
        }
    }

    fn milliseconds(&self) -> [f64; 4] {
        self.micros.figures().map(|micros| micros / 1e3)
    }
}

fn write_ticks(out: &mut dyn Write, title: &str, ticks: &[Tick]) -> io::Result<()> {
    if ticks.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{STRONG}{title}{STRONG:#}")?;
    let columns = [("at", Side::Right), ("units", Side::Right), ("ms", Side::Right), ("went to", Side::Left)];
    table::write(out, "  ", &columns, &ticks.iter().map(Tick::to_row).collect::<Vec<_>>())
}

impl Tick {
    fn milliseconds(&self) -> f64 {
        self.micros as f64 / 1e3
    }

    fn to_json(&self) -> Value {
        let share = |Share { agent, goal, units }: &Share| json!({ "agent": agent, "goal": goal, "units": units });
        json!({
            "time": json::number(self.time),
            "units": self.units,
            "ms": json::number(self.milliseconds()),
            "shares": self.shares.iter().map(share).collect::<Value>(),
        })
    }

    fn to_row(&self) -> Vec<String> {
        let share = |Share { agent, goal, units }: &Share| {
            let goal = goal.as_ref().map(|goal| format!(" for {goal}")).unwrap_or_default();
            plain(&format!("{}{goal} ({units})", agent.as_deref().unwrap_or("an agent that is gone")))
        };
        let rest = self.units.saturating_sub(self.shares.iter().map(|share| share.units).sum());
        let others = (rest > 0).then(|| format!("others ({rest})"));
        let shares: Vec<_> = self.shares.iter().map(share).chain(others).collect();
        vec![
            format!("{:.2}", self.time),
            self.units.to_string(),
            format!("{:.3}", self.milliseconds()),
            shares.join(", "),
        ]
    }
}
