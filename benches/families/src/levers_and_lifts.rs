//! Fetch relics from a tower of `size` floors, where a lever opens one gate and may shut another.
//! When short, the vault's gate is open only while the gate before it is shut.

use crate::draft::{Draft, WALK, midpoint, put};

const RULES: &str = "
facts.floor = 0
facts.room = 0
kinds.lift.facts.floor = 0
kinds.stop.facts = { floor = 0, car = { kind = 'lift' } }
kinds.lever.facts = { floor = 0, room = 0, on = false }
kinds.gate.facts = { floor = 0, front = 0, back = 0, control = { kind = 'lever' }, opens_on = true }
kinds.relic.facts = { floor = 0, room = 0, taken = false }
actions.call = { target = 'stop', within = 1, cost = 3, requires = ['floor == target.floor', 'room == 0'], \
    effects = 'target.car.floor = target.floor' }
actions.ride = { target = 'stop', within = 1, cost = '1 + abs(floor - target.floor)', \
    requires = ['floor == target.car.floor', 'floor != target.floor', 'room == 0'], \
    effects = ['floor = target.floor', 'target.car.floor = target.floor'] }
actions.pull = { target = 'lever', within = 1, requires = ['floor == target.floor', 'room == target.room'], \
    effects = 'target.on = not target.on' }
actions.pass = { target = 'gate', within = 1, \
    requires = ['floor == target.floor', 'room == target.front or room == target.back', \
    'target.control.on == target.opens_on'], \
    effects = 'room = if room == target.front then target.back else target.front' }
actions.take = { target = 'relic', within = 1, \
    requires = ['floor == target.floor', 'room == target.room', 'not target.taken'], \
    effects = ['target.taken = true', 'relics += 1'] }
";

/// Room 0 of each floor is its landing, where the lifts stop.
#[derive(Clone, Copy)]
struct Room {
    floor: u32,
    number: u32,
    centre: [i32; 2],
}

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    draft.add(RULES);
    lifts(draft, size);

    // Each lever is in an earlier room than its gate, so the gates can be opened in order.
    let landings: Vec<_> = (0..size).map(|floor| Room { floor, number: 0, centre: [0, 0] }).collect();
    let mut rooms = landings.clone();
    for number in 1..=size {
        let (front, lever_room) = (draft.pick(&rooms), draft.pick(&rooms[rooms.len() / 2..]));
        place(draft, "lever", number, lever_room);
        rooms.push(room_behind(draft, front, number, number, true));
    }
    let vault = room_behind(draft, rooms[rooms.len() - 1], size + 1, size, !draft.is_short());
    place(draft, "relic", 0, vault);

    // A closet is off a landing and holds no lever, so shutting another gate to open it traps nobody.
    let closets = size.div_ceil(2);
    for closet in 1..=closets {
        let (front, lever) = (draft.pick(&landings), draft.roll(1..=size));
        let room = room_behind(draft, front, size + 1 + closet, lever, closet % 2 == 0);
        place(draft, "relic", closet, room);
    }
    put!(draft, "facts.relics = {{ min = 0, max = {} }}", closets + 1);
    put!(draft, "goals.escape.wants = ['relics >= {}', 'floor == 0', 'room == 0']", closets + 1);
}

/// Each lift serves up to four floors, and shares its top one with the next.
fn lifts(draft: &mut Draft, floors: u32) {
    for (lift, bottom) in (0..floors - 1).step_by(3).enumerate() {
        let served = bottom..=(bottom + 3).min(floors - 1);
        let (at, start) = (draft.near([0, 0], 5), draft.roll(served.clone()));
        draft.object(&format!("lift_{lift}"), "lift", at, &format!("floor = {start}"));
        for floor in served {
            draft.object(&format!("stop_{lift}_{floor}"), "stop", at, &format!("floor = {floor}, car = 'lift_{lift}'"));
        }
    }
}

fn room_behind(draft: &mut Draft, front: Room, number: u32, lever: u32, opens_on: bool) -> Room {
    let centre = draft.near(front.centre, 14);
    let facts = format!(
        "floor = {}, front = {}, back = {number}, control = 'lever_{lever}', opens_on = {opens_on}",
        front.floor, front.number
    );
    draft.object(&format!("gate_{number}"), "gate", midpoint(front.centre, centre), &facts);
    Room { floor: front.floor, number, centre }
}

fn place(draft: &mut Draft, kind: &str, index: u32, room: Room) {
    let at = draft.near(room.centre, 4);
    draft.object(&format!("{kind}_{index}"), kind, at, &format!("floor = {}, room = {}", room.floor, room.number));
}
