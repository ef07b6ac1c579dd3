//! The entries of one owner's inventories, and what is booked of its numbers, over time. Likewise for shared ones.

use std::collections::BTreeMap;

use super::Series;
use super::shelf::Shelf;
use crate::format::MemberId;

/// Who has booked how much, oldest first.
type Bookers = Vec<(MemberId, f64)>;

#[derive(Default)]
pub struct Goods {
    /// By fact and item.
    entries: BTreeMap<(String, MemberId), Series<f64>>,
    ledgers: BTreeMap<(String, Option<MemberId>), Series<Bookers>>,
}

impl Goods {
    pub(super) fn set_entry(&mut self, shelf: &mut Shelf, time: f64, entry: (String, MemberId), amount: f64) {
        self.entries.entry(entry).or_default().push(shelf, time, &amount);
    }

    /// See [`Change::Booked`](crate::format::Change::Booked).
    pub(super) fn amend(&mut self, shelf: &mut Shelf, time: f64, of: (String, Option<MemberId>), amendments: Bookers) {
        let series = self.ledgers.entry(of).or_default();
        let mut ledger = series.at(time).unwrap_or_default();
        for (agent, amount) in amendments {
            match (ledger.iter().position(|(other, _)| *other == agent), amount > 0.0) {
                (Some(at), true) => ledger[at].1 = amount,
                (Some(at), false) => _ = ledger.remove(at),
                (None, true) => ledger.push((agent, amount)),
                (None, false) => {}
            }
        }
        series.push(shelf, time, &ledger);
    }

    /// The fact and the item of each entry that has ever been other than 0, and its amounts.
    pub fn entries(&self) -> impl Iterator<Item = (&str, MemberId, &Series<f64>)> {
        self.entries.iter().map(|((fact, item), amounts)| (fact.as_str(), *item, amounts))
    }

    /// Each booking's fact, item, agent and amount. Of one number, the oldest comes first.
    pub fn bookings(&self, time: f64) -> impl Iterator<Item = (&str, Option<MemberId>, MemberId, f64)> {
        self.ledgers.iter().flat_map(move |((fact, item), ledger)| {
            ledger.at(time).into_iter().flatten().map(|(agent, amount)| (fact.as_str(), *item, agent, amount))
        })
    }

    pub(super) fn seal(&mut self, shelf: &mut Shelf) {
        self.entries.values_mut().for_each(|amounts| amounts.seal(shelf));
        self.ledgers.values_mut().for_each(|ledger| ledger.seal(shelf));
    }

    /// Items come and go, so what is empty from then on is dropped whole.
    pub(super) fn forget_before(&mut self, time: f64) {
        self.entries.retain(|_, amounts| {
            amounts.forget_before(time);
            amounts.back_from(f64::INFINITY).any(|(_, amount)| amount != 0.0)
        });
        self.ledgers.retain(|_, ledger| {
            ledger.forget_before(time);
            ledger.back_from(f64::INFINITY).any(|(_, bookers)| !bookers.is_empty())
        });
    }
}
