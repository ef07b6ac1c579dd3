//! Buy low and sell high among `size` towns, with a small hold. Short of a coin, even after every good trade.

use crate::draft::{Draft, WALK, put};

const GOODS: [&str; 4] = ["wool", "salt", "wine", "silk"];
const PURSE: u32 = 12;

// A tank lasts from the depot in the middle to any corner of the map and back.
const FUEL_RULES: &str = "
facts.fuel = { default = 90, min = 0, max = 90 }
kinds.depot = {}
actions.drive = { moves = true, cost = 'distance', requires = 'fuel >= distance', effects = 'fuel -= distance' }
actions.refuel = { target = 'depot', within = 1, cost = 4, effects = 'fuel = 90' }
";

pub fn write(draft: &mut Draft, size: u32) {
    draft.add(WALK);
    markets(draft, size);
}

pub fn write_with_fuel(draft: &mut Draft, size: u32) {
    draft.add(FUEL_RULES);
    draft.object("depot_0", "depot", [0, 0], "");
    for depot in 1..=size / 3 {
        draft.scatter(&format!("depot_{depot}"), "depot", "");
    }
    markets(draft, size);
}

fn markets(draft: &mut Draft, towns: u32) {
    let goods = &GOODS[..GOODS.len().min(2 + towns as usize / 6)];
    let cargo = goods.join(" + ");
    put!(draft, "facts.coins = {{ default = {PURSE}, min = 0 }}");
    for good in goods {
        put!(draft, "facts.{good} = {{ min = 0 }}");
        for fact in ["price", "stock", "demand"] {
            put!(draft, "kinds.town.facts.{good}_{fact} = {{ min = 0 }}");
        }
        put!(
            draft,
            "actions.buy_{good} = {{ target = 'town', within = 1, \
             requires = ['target.{good}_stock >= 1', 'coins >= target.{good}_price', '{cargo} < 4'], \
             effects = ['target.{good}_stock -= 1', 'coins -= target.{good}_price', '{good} += 1'] }}"
        );
        put!(
            draft,
            "actions.sell_{good} = {{ target = 'town', within = 1, \
             requires = ['target.{good}_demand >= 1', '{good} >= 1'], \
             effects = ['target.{good}_demand -= 1', 'coins += target.{good}_price', '{good} -= 1'] }}"
        );
    }

    // The price of each unit on sale, and of each that is wanted. Any bid beats any ask, and the purse covers any ask.
    let mut asks = vec![Vec::new(); goods.len()];
    let mut bids = asks.clone();
    for town in 0..towns as usize {
        let (made, wanted) = (town % goods.len(), (town + 1) % goods.len());
        let (ask, stock, bid, demand) = (draft.roll(3..=8), draft.roll(2..=4), draft.roll(10..=18), draft.roll(2..=4));
        asks[made].extend((0..stock).map(|_| ask));
        bids[wanted].extend((0..demand).map(|_| bid));
        let (made, wanted) = (goods[made], goods[wanted]);
        let facts =
            format!("{made}_price = {ask}, {made}_stock = {stock}, {wanted}_price = {bid}, {wanted}_demand = {demand}");
        draft.scatter(&format!("town_{town}"), "town", &facts);
    }
    let most: u32 = asks.into_iter().zip(bids).map(|(asks, bids)| best_profit(asks, bids)).sum();
    let profit = if draft.is_short() { most + 1 } else { most * 3 / 4 };
    put!(draft, "goals.prosper.wants = 'coins >= {}'", PURSE + profit);
}

fn best_profit(mut asks: Vec<u32>, mut bids: Vec<u32>) -> u32 {
    asks.sort_unstable();
    bids.sort_unstable();
    asks.iter().zip(bids.iter().rev()).map(|(ask, bid)| bid - ask).sum()
}
