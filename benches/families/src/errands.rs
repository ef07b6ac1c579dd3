//! Run `size` errands, each at any of up to three places, and some only after another.

use crate::draft::{Draft, WALK, put};

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    for errand in 0..size {
        let cost = draft.roll(1..=4);
        let requires = if errand > 0 && draft.one_in(3) {
            format!("requires = 'done_{}', ", draft.earlier(errand, 3))
        } else {
            String::new()
        };
        put!(draft, "facts.done_{errand} = false");
        put!(draft, "kinds.stop_{errand} = {{}}");
        put!(
            draft,
            "actions.errand_{errand} = {{ target = 'stop_{errand}', within = 1, cost = {cost}, \
             {requires}effects = 'done_{errand} = true' }}"
        );
        for place in 0..draft.roll(1..=3) {
            draft.scatter(&format!("stop_{errand}_{place}"), &format!("stop_{errand}"), "");
        }
    }
    let wants: Vec<_> = (0..size).map(|errand| format!("done_{errand}")).collect();
    put!(draft, "goals.busy_day.wants = {wants:?}");
}
