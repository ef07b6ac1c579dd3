//! Craft the root of a random tree of `size` parts, with benches, tools, scrap and second recipes. Short of a gem.

use crate::draft::{Draft, WALK, put, shares};

const MATERIALS: [&str; 5] = ["wood", "ore", "clay", "hide", "flax"];
const BENCHES: [&str; 3] = ["workbench", "forge", "kiln"];

const RULES: &str = "
facts.gem = { min = 0, max = 20 }
facts.scrap = { min = 0, max = 20 }
facts.has_hammer = false
facts.has_chisel = false
kinds.geode.facts.gems = { min = 0 }
actions.make_hammer = { target = 'workbench', within = 1, cost = 3, requires = 'wood >= 1', \
    effects = ['wood -= 1', 'has_hammer = true'] }
actions.make_chisel = { target = 'forge', within = 1, cost = 3, requires = ['ore >= 1', 'has_hammer'], \
    effects = ['ore -= 1', 'has_chisel = true'] }
actions.cut_gem = { target = 'geode', within = 1, cost = 2, requires = ['target.gems >= 1', 'has_chisel'], \
    effects = ['target.gems -= 1', 'gem += 1'] }
goals.masterwork.wants = 'part_0 >= 1'
";

pub fn write(draft: &mut Draft, size: u32) {
    let materials = &MATERIALS[..MATERIALS.len().min(2 + size as usize / 6)];
    let benches = &BENCHES[..BENCHES.len().min(2 + size as usize / 8)];
    draft.add(WALK);
    draft.add(RULES);
    for bench in benches {
        put!(draft, "kinds.{bench} = {{}}");
        draft.scatter(&format!("{bench}_0"), bench, "");
    }
    for name in materials {
        put!(draft, "facts.{name} = {{ min = 0, max = 20 }}");
        put!(draft, "kinds.{name}_source = {{}}");
        put!(draft, "actions.gather_{name} = {{ target = '{name}_source', within = 1, effects = '{name} += 1' }}");
        for source in 0..2 {
            draft.scatter(&format!("{name}_source_{source}"), &format!("{name}_source"), "");
        }
    }

    // Both recipes of a part take these, which fixes how many gems a plan needs.
    let mut inputs = vec![Vec::new(); size as usize];
    for part in 1..size {
        inputs[draft.earlier(part, 4) as usize].push((format!("part_{part}"), 1));
    }
    let mut gems = 0;
    for (part, mut inputs) in inputs.into_iter().enumerate() {
        if part % 5 < 2 {
            inputs.push(("gem".into(), 1));
            gems += 1;
        }
        put!(draft, "facts.part_{part} = {{ min = 0, max = 1 }}");
        let material = (materials[part % materials.len()].into(), draft.roll(1..=3));
        recipe(draft, "craft", part, benches, &[&inputs[..], &[material]].concat(), part % 2 == 1);
        if part == 0 || draft.one_in(3) {
            let substitutes = [(draft.pick(materials).into(), 1), ("scrap".into(), 1)];
            recipe(draft, "improvise", part, benches, &[&inputs[..], &substitutes].concat(), false);
        }
    }
    for (geode, gems) in shares(draft.provide(gems, 1), 1 + gems / 3).enumerate() {
        draft.scatter(&format!("geode_{geode}"), "geode", &format!("gems = {gems}"));
    }
}

fn recipe(draft: &mut Draft, verb: &str, part: usize, benches: &[&str], inputs: &[(String, u32)], leaves_scrap: bool) {
    let mut requires: Vec<_> = inputs.iter().map(|(name, amount)| format!("{name} >= {amount}")).collect();
    let mut effects: Vec<_> = inputs.iter().map(|(name, amount)| format!("{name} -= {amount}")).collect();
    requires.extend(draft.pick(&[None, None, Some("has_hammer"), Some("has_chisel")]).map(String::from));
    effects.push(format!("part_{part} += 1"));
    effects.extend(leaves_scrap.then(|| "scrap += 1".into()));
    let (bench, cost) = (draft.pick(benches), draft.roll(2..=6));
    put!(
        draft,
        "actions.{verb}_part_{part} = {{ target = '{bench}', within = 1, cost = {cost}, \
         requires = {requires:?}, effects = {effects:?} }}"
    );
}
