//! Carry `size` logs from piles to building sites, four at a time. Short of a log.

use crate::draft::{Draft, WALK, put, shares};

const RULES: &str = "
facts.logs = { min = 0, max = 4 }
kinds.pile.facts.left = { min = 0 }
kinds.site.facts = { missing = { min = 0 }, finished = false }
actions.shoulder = { target = 'pile', within = 1, requires = ['target.left >= 1', 'logs < 4'], \
    effects = ['target.left -= 1', 'logs += 1'] }
actions.lay = { target = 'site', within = 1, requires = ['logs >= 1', 'target.missing >= 1'], \
    effects = ['logs -= 1', 'target.missing -= 1'] }
actions.finish = { target = 'site', within = 1, cost = 5, requires = ['target.missing == 0', 'not target.finished'], \
    effects = ['target.finished = true', 'built += 1'] }
";

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    draft.add(RULES);
    let sites = 2 + size / 15;
    put!(draft, "facts.built = {{ min = 0, max = {sites} }}");
    put!(draft, "goals.build.wants = 'built >= {sites}'");
    for (site, missing) in shares(size, sites).enumerate() {
        draft.scatter(&format!("site_{site}"), "site", &format!("missing = {missing}"));
    }
    for (pile, left) in shares(draft.provide(size, size / 3), 2 + size / 4).enumerate() {
        draft.scatter(&format!("pile_{pile}"), "pile", &format!("left = {left}"));
    }
}
