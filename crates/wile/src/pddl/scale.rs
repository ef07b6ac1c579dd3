//! Makes every number whole: Fast Downward reads no other cost, and floats hold whole fluents exactly.

use super::task::PddlTask;
use crate::number::ONE;

/// One point of score, in the units of an action's cost.
pub(super) const POINT: i128 = ONE as i128 * ONE as i128;
/// Costs are rounded rather than scaled past this, so that a plan's total fits a planner's integers.
pub(super) const MAX_COST: i128 = 10_000_000;
/// The cheapest step must still cost something.
const COARSEST_ROUNDING: i128 = POINT / 1000;

pub(super) struct Scale {
    /// How many millionths a fluent's 1 stands for.
    pub fluent_unit: i128,
    /// How much of an action's cost a `total-cost` of 1 stands for.
    pub cost_unit: i128,
    pub rounds_costs: bool,
    pub costs_read_fluents: bool,
    /// The dearest action, as it is written.
    pub dearest: i128,
}

impl Scale {
    pub fn of(task: &PddlTask) -> Scale {
        let starts = task.variables.fluents.iter().map(|fluent| task.start[fluent].low.into());
        let sums = task.actions.iter().flat_map(|action| {
            action.tests.iter().map(|(sum, _)| sum).chain(action.assigns.values()).map(|sum| sum.constant)
        });
        let fluent_unit = common_unit(ONE.into(), starts.chain(sums));

        let constants = || task.actions.iter().map(|action| action.cost.constant);
        let factors = || task.actions.iter().flat_map(|action| action.cost.factors.values());
        let exact_unit = common_unit(POINT, constants().chain(factors().map(|factor| factor * fluent_unit)));
        let (dearest, costs_read_fluents) = (constants().max().unwrap_or(0), factors().next().is_some());
        let mut cost_unit = exact_unit;
        while !costs_read_fluents && dearest / cost_unit > MAX_COST && cost_unit < COARSEST_ROUNDING {
            cost_unit *= 10;
        }
        let (rounds_costs, dearest) = (cost_unit != exact_unit, dearest / cost_unit);
        Scale { fluent_unit, cost_unit, rounds_costs, costs_read_fluents, dearest }
    }
}

/// The largest power of ten, up to `unit`, that divides all the values.
fn common_unit(mut unit: i128, values: impl Iterator<Item = i128>) -> i128 {
    for value in values {
        while value % unit != 0 {
            unit /= 10;
        }
    }
    unit
}

/// `value / unit` exactly, where `unit` is a power of ten.
pub(super) fn decimal(value: i128, unit: i128) -> String {
    let (sign, places) = (if value < 0 { "-" } else { "" }, unit.ilog10() as usize);
    let text = format!("{sign}{}.{:0places$}", value.abs() / unit, value.abs() % unit);
    text.trim_end_matches('0').trim_end_matches('.').into()
}
