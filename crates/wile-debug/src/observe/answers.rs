//! What the game has told one agent. A decision asks only some sensors, and the others keep their last answers.

use rustc_hash::FxHashSet;
use wile::Runtime;
use wile::inspect::{self, Answers, Datum};

/// Objects come and go, so the answers about them must not pile up.
const MAX_EARLIER: usize = 1024;

/// `fresh`, with the sensors of `known` that it did not ask. An answer that is the default need not be kept.
pub fn merged(runtime: &Runtime, known: &Answers, fresh: Answers) -> Answers {
    let asked: FxHashSet<_> = fresh.sensors.iter().map(|(sensor, args, _)| (sensor, args)).collect();
    let earlier = known.sensors.iter().filter(|(sensor, args, _)| !asked.contains(&(sensor, args))).take(MAX_EARLIER);
    let is_news = |name: &str, answer: &Datum| {
        let default = runtime.domain().sensor(name).map(|sensor| inspect::sensor_default(runtime.domain(), sensor));
        default.is_ok_and(|default| inspect::datum(runtime, default) != *answer)
    };
    let mut sensors: Vec<_> =
        fresh.sensors.iter().chain(earlier).filter(|(sensor, _, answer)| is_news(sensor, answer)).cloned().collect();
    sensors.sort_by(|a, b| (&a.0, &a.1).cmp(&(&b.0, &b.1)));
    Answers { sensors, paths: fresh.paths }
}
