//! Take `size` parcels to their addresses, in a cart with limited room.

use crate::draft::{Draft, WALK, put};

const RULES: &str = "
facts.load = { min = 0, max = 4 }
kinds.parcel.facts = { bulk = 1, stage = { values = ['waiting', 'aboard', 'arrived'] } }
kinds.address.facts.expects = { kind = 'parcel' }
actions.collect = { target = 'parcel', within = 1, requires = ['target.stage == waiting', 'load + target.bulk <= 4'], \
    effects = ['target.stage = aboard', 'load += target.bulk'] }
actions.hand_over = { target = 'address', within = 1, requires = 'target.expects.stage == aboard', \
    effects = ['target.expects.stage = arrived', 'load -= target.expects.bulk', 'delivered += 1'] }
";

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    draft.add(RULES);
    put!(draft, "facts.delivered = {{ min = 0, max = {size} }}");
    put!(draft, "goals.finish_round.wants = 'delivered >= {size}'");
    for parcel in 0..size {
        let bulk = draft.pick(&[1, 1, 2]);
        draft.scatter(&format!("parcel_{parcel}"), "parcel", &format!("bulk = {bulk}"));
        draft.scatter(&format!("address_{parcel}"), "address", &format!("expects = 'parcel_{parcel}'"));
    }
}
