//! Rob a mansion of `size` zones, each of which admits two outfits. Short of one point of the guards' patience.

use crate::draft::{Draft, WALK, midpoint, put};

const OUTFITS: [&str; 5] = ["guard", "cook", "butler", "guest", "gardener"];

const RULES: &str = "
facts.here = { kind = 'zone' }
facts.worn = { kind = 'outfit' }
facts.held = { kind = 'loot' }
kinds.outfit = {}
kinds.zone.facts = { dress = { kind = 'outfit' }, other_dress = { kind = 'outfit' } }
kinds.checkpoint.facts = { outer = { kind = 'zone' }, inner = { kind = 'zone' } }
kinds.wardrobe.facts = { place = { kind = 'zone' }, holds = { kind = 'outfit' } }
kinds.window.facts = { place = { kind = 'zone' }, below = { kind = 'zone' } }
kinds.loot.facts = { place = { kind = 'zone' }, heavy = false, alarm = 0 }
kinds.van.facts.place = { kind = 'zone' }
actions.change = { target = 'wardrobe', within = 1, cost = 3, requires = ['here == target.place', 'not held.heavy'], \
    effects = 'worn = target.holds' }
actions.enter = { target = 'checkpoint', within = 1, \
    requires = ['here == target.outer', 'worn == target.inner.dress or worn == target.inner.other_dress'], \
    effects = 'here = target.inner' }
actions.sneak = { target = 'checkpoint', within = 1, cost = 4, requires = ['here == target.outer', 'not held.heavy'], \
    effects = ['here = target.inner', 'suspicion += 20'] }
actions.leave = { target = 'checkpoint', within = 1, cost = 'if held.heavy then 3 else 1', \
    requires = 'here == target.inner', effects = 'here = target.outer' }
actions.climb_out = { target = 'window', within = 1, cost = 2, requires = ['here == target.place', 'not held.heavy'], \
    effects = ['here = target.below', 'suspicion += 5'] }
actions.lift = { target = 'loot', within = 1, requires = ['here == target.place', 'held == none'], \
    effects = ['held = target', 'target.place = none', 'suspicion += target.alarm'] }
actions.stash = { target = 'van', within = 1, requires = ['here == target.place', 'held != none'], \
    effects = ['held = none', 'stolen += 1'] }
agents.thief.facts.here = 'zone_0'
";

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    draft.add(RULES);
    for outfit in OUTFITS {
        draft.object(outfit, "outfit", [0, 0], "");
    }
    draft.object("zone_0", "zone", [0, 0], "");
    draft.object("getaway", "van", [0, 0], "place = 'zone_0'");

    let mut centres = vec![[0, 0]];
    let mut children = vec![Vec::new(); size as usize + 1];
    let (mut prizes, mut alarms) = (0, 0);
    for zone in 1..=size {
        let outer = draft.roll(zone / 4..=zone * 2 / 3);
        let centre = draft.near(centres[outer as usize], 14);
        centres.push(centre);
        let (dress, other) = (draft.pick(&OUTFITS), draft.pick(&OUTFITS));
        draft.object(&format!("zone_{zone}"), "zone", centre, &format!("dress = '{dress}', other_dress = '{other}'"));
        let sides = format!("outer = 'zone_{outer}', inner = 'zone_{zone}'");
        draft.object(&format!("checkpoint_{zone}"), "checkpoint", midpoint(centre, centres[outer as usize]), &sides);

        // Leaving is free, so an outfit from just outside, or from an earlier zone next door, gets the thief in.
        let place = draft.pick(&[&[outer], &children[outer as usize][..]].concat());
        children[outer as usize].push(zone);
        let at = draft.near(centres[place as usize], 4);
        let facts = format!("place = 'zone_{place}', holds = '{dress}'");
        draft.object(&format!("wardrobe_{zone}"), "wardrobe", at, &facts);

        if (size - zone).is_multiple_of(4) || zone + 1 == size {
            let (at, heavy, alarm) = (draft.near(centre, 4), draft.one_in(2), 5 * draft.roll(1..=3));
            let facts = format!("place = 'zone_{zone}', heavy = {heavy}, alarm = {alarm}");
            draft.object(&format!("loot_{zone}"), "loot", at, &facts);
            prizes += 1;
            alarms += alarm;
        }
        if zone % 3 == 2 {
            let at = draft.near(centre, 4);
            draft.object(&format!("window_{zone}"), "window", at, &format!("place = 'zone_{zone}', below = 'zone_0'"));
        }
    }
    let patience = draft.provide(alarms, 20 + size);
    put!(draft, "facts.stolen = {{ min = 0, max = {prizes} }}");
    put!(draft, "facts.suspicion = {{ min = 0, max = {} }}", alarms + 25 + size);
    put!(draft, "goals.heist.wants = ['stolen >= {prizes}', 'suspicion <= {patience}']");
}
