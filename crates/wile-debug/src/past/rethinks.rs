//! A watched agent's rethinks over time. Most are kept as they came: as changes to the one before.

use std::sync::Arc;

use wile::{DecisionRecord, Rejection};

use super::Series;
use super::shelf::Shelf;
use crate::format::{Rethink, Row};

/// One in so many is kept whole, so that none takes long to bring back.
const WHOLE_EVERY: u64 = 16;

type Whole = Rethink<Arc<Rejection>>;

#[derive(Default)]
pub struct Rethinks {
    /// Each with its number.
    series: Series<(u64, Rethink<Row>)>,
    latest: Option<Box<(u64, Whole)>>,
    /// One that is older than all that is kept, and made a plan that is not.
    spared: Option<Box<(u64, Whole)>>,
}

/// `None` if it refers to a rejection that the one before did not have.
fn completed(rethink: &Rethink<Row>, before: Option<&Whole>) -> Option<Whole> {
    let earlier = |index: &u32| before?.rejected.get(*index as usize).cloned();
    let rejected = rethink.rejected.iter().map(|row| match row {
        Row::New(rejection) => Some(Arc::new(Rejection::clone(rejection))),
        Row::Same(index) => earlier(index),
        Row::Reworded(index, text) => earlier(index).map(|mut rejection| {
            Arc::make_mut(&mut rejection).text.clone_from(text);
            rejection
        }),
    });
    Some(rethink.with(rejected.collect::<Option<_>>()?))
}

impl<R> Rethink<R> {
    fn with<S>(&self, rejected: Vec<S>) -> Rethink<S> {
        Rethink { time: self.time, graph_path: self.graph_path.clone(), rejected, unlisted: self.unlisted }
    }
}

impl Whole {
    fn in_full(&self) -> Rethink<Row> {
        self.with(self.rejected.iter().map(|row| Row::New(Box::new(Rejection::clone(row)))).collect())
    }

    fn to_record(&self) -> DecisionRecord {
        let mut record = DecisionRecord::default();
        (record.time, record.graph_path, record.unlisted) = (self.time, self.graph_path.clone(), self.unlisted);
        record.rejected = self.rejected.iter().map(|row| Rejection::clone(row)).collect();
        record
    }
}

impl Rethinks {
    pub fn push(&mut self, shelf: &mut Shelf, frame: f64, rethink: Rethink<Row>) -> Result<(), String> {
        let (number, before) = self.latest.as_deref().map_or((0, None), |(number, whole)| (number + 1, Some(whole)));
        let whole = completed(&rethink, before).ok_or("a rethink refers to a rejection that is not there")?;
        self.series.push(shelf, frame, &(number, if number % WHOLE_EVERY == 0 { whole.in_full() } else { rethink }));
        self.latest = Some(Box::new((number, whole)));
        Ok(())
    }

    /// The number of the latest, if it happened at that very time.
    pub fn made_at(&self, time: f64) -> Option<u64> {
        self.latest.as_deref().filter(|(_, whole)| whole.time == time).map(|(number, _)| *number)
    }

    /// The last that was filed by `frame` and has at most that number: with its own frame and number.
    fn find(&self, frame: f64, most: u64) -> Option<(f64, u64, Whole)> {
        let mut chain = Vec::new();
        for (frame, (number, rethink)) in self.series.back_from(frame).skip_while(|(_, (number, _))| *number > most) {
            let is_whole = rethink.rejected.iter().all(|row| matches!(row, Row::New(_)));
            chain.push((frame, number, rethink));
            if is_whole {
                break;
            }
        }
        let whole = chain.iter().try_rfold(None, |before, (.., rethink)| completed(rethink, before.as_ref()).map(Some));
        chain.first().zip(whole?).map(|((frame, number, _), whole)| (*frame, *number, whole))
    }

    /// The one of this number, which was filed by `frame`.
    pub fn numbered(&self, frame: f64, number: u64) -> Option<DecisionRecord> {
        match self.spared.as_deref() {
            Some((spared, whole)) if *spared == number => Some(whole.to_record()),
            _ => self.find(frame, number).map(|(.., whole)| whole.to_record()),
        }
    }

    /// The last that was filed between two times.
    pub fn last_between(&self, from: f64, to: f64) -> Option<DecisionRecord> {
        self.find(to, u64::MAX).filter(|(frame, ..)| *frame >= from).map(|(.., whole)| whole.to_record())
    }

    pub fn seal(&mut self, shelf: &mut Shelf) {
        self.series.seal(shelf);
    }

    /// Keeps the one that holds at `time` and all later ones, and the one with the number `needed`.
    pub fn forget_before(&mut self, time: f64, needed: Option<u64>) {
        if self.spared.as_ref().map(|spared| spared.0) != needed {
            let found = needed.and_then(|number| self.find(time, number));
            self.spared = found.map(|(_, number, whole)| Box::new((number, whole)));
        }
        let first = self.find(time, u64::MAX).map(|(frame, number, whole)| (frame, (number, whole.in_full())));
        self.series.replace_until(time, first);
    }
}
