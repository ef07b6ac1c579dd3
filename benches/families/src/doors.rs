//! Loot every dead end of a branching dungeon with `size` locked doors, and get out. Short of a lockpick.

use crate::draft::{Draft, WALK, midpoint, put};

const RULES: &str = "
facts.room = 0
kinds.key.facts = { lies_in = 0, found = false }
kinds.chest.facts = { lies_in = 0, full = true }
kinds.door.facts = { front = 0, back = 0, open = false, fits = { kind = 'key' } }
actions.pocket = { target = 'key', within = 1, requires = ['room == target.lies_in', 'not target.found'], \
    effects = 'target.found = true' }
actions.unlock = { target = 'door', within = 1, \
    requires = ['room == target.front', 'not target.open', 'target.fits.found'], effects = 'target.open = true' }
actions.pick_lock = { target = 'door', within = 1, cost = 5, \
    requires = ['room == target.front', 'not target.open', 'lockpicks >= 1'], \
    effects = ['target.open = true', 'lockpicks -= 1'] }
actions.go_in = { target = 'door', within = 1, requires = ['room == target.front', 'target.open'], \
    effects = 'room = target.back' }
actions.go_out = { target = 'door', within = 1, requires = ['room == target.back', 'target.open'], \
    effects = 'room = target.front' }
actions.loot = { target = 'chest', within = 1, requires = ['room == target.lies_in', 'target.full'], \
    effects = ['target.full = false', 'treasures += 1'] }
";

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    draft.add(RULES);
    let mut centres = vec![[0, 0]];
    let mut fronts = Vec::new();
    let mut keyless = 0;
    for room in 1..=size {
        let front = draft.earlier(room, 4);
        let centre = draft.near(centres[front as usize], 14);
        centres.push(centre);
        fronts.push(front);
        let mut facts = format!("front = {front}, back = {room}");
        if room % 5 == 2 || room == size {
            keyless += 1;
        } else {
            // Keys lie in earlier rooms, so the doors can be opened in order.
            let lies_in = draft.earlier(room, 4);
            let at = draft.near(centres[lies_in as usize], 4);
            draft.object(&format!("key_{room}"), "key", at, &format!("lies_in = {lies_in}"));
            facts += &format!(", fits = 'key_{room}'");
        }
        draft.object(&format!("door_{room}"), "door", midpoint(centre, centres[front as usize]), &facts);
    }

    // With a chest in each dead end, every door must be opened.
    let dead_ends: Vec<_> = (1..=size).filter(|room| !fronts.contains(room)).collect();
    for &room in &dead_ends {
        let at = draft.near(centres[room as usize], 4);
        draft.object(&format!("chest_{room}"), "chest", at, &format!("lies_in = {room}"));
    }
    put!(draft, "facts.lockpicks = {{ default = {}, min = 0 }}", draft.provide(keyless, size / 7));
    put!(draft, "facts.treasures = {{ min = 0, max = {} }}", dead_ends.len());
    put!(draft, "goals.raid.wants = ['treasures >= {}', 'room == 0']", dead_ends.len());
}
