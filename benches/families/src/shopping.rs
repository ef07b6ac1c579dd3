//! Work shifts to buy `size` goods, from shops whose prices differ. Short of a coin, even at the lowest prices.

use crate::draft::{Draft, WALK, put, shares};

const WAGE: u32 = 10;

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    draft.add("kinds.job.facts.shifts = { min = 0 }");
    put!(
        draft,
        "actions.work = {{ target = 'job', within = 1, cost = 6, requires = 'target.shifts >= 1', \
         effects = ['target.shifts -= 1', 'coins += {WAGE}'] }}"
    );

    let mut shelves = vec![Vec::new(); 3 + size as usize / 4];
    let mut lowest_bill = 0;
    for good in 0..size {
        put!(draft, "facts.has_good_{good} = false");
        put!(draft, "kinds.shop.facts.price_{good} = 0");
        put!(
            draft,
            "actions.buy_good_{good} = {{ target = 'shop', within = 1, when = 'target.price_{good} > 0', \
             requires = 'coins >= target.price_{good}', \
             effects = ['coins -= target.price_{good}', 'has_good_{good} = true'] }}"
        );
        let (worth, first) = (draft.roll(8..=24), draft.roll(0..=shelves.len() as u32 - 1));
        let prices: Vec<_> = (0..draft.roll(2..=3)).map(|_| draft.roll(worth..=2 * worth)).collect();
        lowest_bill += prices.iter().min().expect("every good is sold");
        for (offset, price) in prices.into_iter().enumerate() {
            let shop = (first as usize + offset) % shelves.len();
            shelves[shop].push(format!("price_{good} = {price}"));
        }
    }
    for (shop, prices) in shelves.iter().enumerate() {
        draft.scatter(&format!("shop_{shop}"), "shop", &prices.join(", "));
    }

    let budget = draft.provide(lowest_bill, lowest_bill / 3);
    put!(draft, "facts.coins = {{ default = {}, min = 0 }}", budget % WAGE);
    for (job, shifts) in shares(budget / WAGE, 2 + size / 8).enumerate() {
        draft.scatter(&format!("job_{job}"), "job", &format!("shifts = {shifts}"));
    }
    let wants: Vec<_> = (0..size).map(|good| format!("has_good_{good}")).collect();
    put!(draft, "goals.stock_up.wants = {wants:?}");
}
