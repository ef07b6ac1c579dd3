//! Follows the facts of one agent or object, or the shared ones.

use wile::{Fact, ObjectId, Runtime, Value, inspect};

use super::line::Line;
use crate::format::{Change, MemberId};

/// Drift is rounded to a millionth in each tick.
const TOLERANCE: f64 = 1.1e-6;

#[derive(Default)]
pub struct Values(Option<Vec<Followed>>);

struct Followed {
    fact: Fact,

    seen: Seen,
}

enum Seen {
    Never,
    Number(Line<1>),
    Other(Value),
}

impl Values {
    pub fn look(&mut self, runtime: &Runtime, owner: Option<(ObjectId, MemberId)>, changes: &mut Vec<Change>) {
        let (domain, time) = (runtime.domain(), runtime.time());
        let kind = || owner.and_then(|(object, _)| runtime.kind_of(object).ok()?);
        let followed = self.0.get_or_insert_with(|| {
            let own: Vec<Fact> = match owner {
                None => domain.shared_facts().collect(),
                Some((object, _)) => runtime.as_agent(object).into_iter().flat_map(|_| domain.agent_facts()).collect(),
            };
            let of_kind = kind().into_iter().flat_map(|kind| domain.kind_facts(kind));
            own.into_iter().chain(of_kind).map(|fact| Followed { fact, seen: Seen::Never }).collect()
        });
        for Followed { fact, seen } in followed {
            let Ok(value) = owner.map_or_else(|| runtime.get_shared(*fact), |(object, _)| runtime.get(object, *fact))
            else {
                continue;
            };
            let rate = match (&mut *seen, value) {
                (Seen::Number(line), Value::Number(number)) => match line.has_left(time, [number], TOLERANCE) {
                    true => line.rate[0],
                    false => continue,
                },
                (Seen::Other(last), _) if *last == value => continue,
                _ => {
                    *seen = if let Value::Number(number) = value {
                        Seen::Number(Line::new(time, [number]))
                    } else {
                        Seen::Other(value)
                    };
                    0.0
                }
            };
            let name = inspect::fact_path(domain, *fact).into();
            changes.push(Change::Fact(owner.map(|(_, id)| id), name, inspect::datum(runtime, value), rate));
        }
    }
}
