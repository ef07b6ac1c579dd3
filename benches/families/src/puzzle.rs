//! Light a square of lamps, `size` to a side, with switches that each flip the four around them.
//! A switch keeps the number of dark lamps even or odd. When short, it starts odd.

use crate::draft::{Draft, put};

pub fn write(draft: &mut Draft, size: u32) {
    let side = size as usize;
    let lamps: Vec<_> = (0..side * side).map(|lamp| format!("lamp_{}_{}", lamp / side, lamp % side)).collect();
    let mut lit = vec![true; lamps.len()];
    for row in 0..side - 1 {
        for column in 0..side - 1 {
            let corner = row * side + column;
            let around = [corner, corner + 1, corner + side, corner + side + 1];
            let effects = around.map(|lamp| format!("{0} = not {0}", lamps[lamp]));
            put!(draft, "actions.press_{row}_{column}.effects = {effects:?}");
            // The first is always pressed, so that the puzzle never starts solved.
            if corner == 0 || draft.one_in(2) {
                around.into_iter().for_each(|lamp| lit[lamp] ^= true);
            }
        }
    }
    lit[side + 1] ^= draft.is_short();
    for (lamp, lit) in lamps.iter().zip(lit) {
        put!(draft, "facts.{lamp} = {lit}");
    }
    put!(draft, "goals.light_up.wants = {lamps:?}");
}
