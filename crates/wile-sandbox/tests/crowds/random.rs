//! Random crowds among kinds that are large enough for pools, areas and the search outward.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;
use wile_sandbox::Scene;

/// `WILE_CROWD_CASES` asks for more.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("WILE_CROWD_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// Its text is printed, for a test that fails to show.
pub fn scene(seed: u64) -> Scene {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut pick = |options: &[&str]| options[rng.random_range(0..options.len())].to_string();
    let capacity = ["", "capacity = 1,", "capacity = 1,", "capacity = 2,"];
    let (ripe, price) = ("ripe = { min = 0, max = 9, default = 3, per_second = 1 }", "price = { min = 0, max = 9 }");
    let mut text = format!(
        "seed = {seed}
         facts.food = false
         facts.fee = {{ default = 1, shared = true }}
         facts.heard = 0
         facts.hunger = {{ default = 48, min = 0, max = 100, per_second = 8 }}
         events.call.effects = '{}'
         kinds.bush = {{ {} facts = {{ {ripe}, {price}, seen = {{ default = true, personal = true }} }} }}
         kinds.fire = {{ {} facts = {{ {price} }} }}
         kinds.pest = {{ {} facts = {{ {ripe}, {price}, gone = false }} }}
         actions.idle = {{}}
         goals.loaf = {{ priority = -1, does = 'idle' }}
         types.person = {{}}
         types.pest = {{ kind = 'pest', goals = 'roam' }}
         actions.visit = {{ target = 'fire', within = 6, nearest = 2 }}
         goals.roam = {{ priority = -2, does = 'visit', cooldown = 1 }}
         stand_ins = {{ eat.seconds = 1, idle.seconds = 0.5 }}\n",
        pick(&["heard += 1", "heard += fee", "fee += 1"]),
        pick(&capacity),
        pick(&capacity),
        pick(&capacity),
    );
    let walks = ["distance", "distance", "2 + distance / 3", "distance * fee", "max(distance, 4)"];
    text += &format!("actions.walk = {{ moves = true, cost = '{}' }}\n", pick(&walks));
    let reach = [
        "within = 0,",
        "within = 1,",
        "within = 4,",
        "within = 'target.price',",
        "",
        "within = 1, search_radius = 30,",
    ];
    let cost = ["1", "1", "'1 + target.price'", "'distance'", "'3 + distance / 2'", "'if food then 1 else 5'"];
    let when = ["true", "target.ripe > 2", "target.ripe > 5 and target.price < 5", "target.price > fee", "target.seen"];
    text += &format!(
        "actions.pick = {{ target = 'bush', {} cost = {}, when = '{}', effects = 'food = true', on_success = 'target.ripe = 0' }}\n",
        pick(&reach),
        pick(&cost),
        pick(&when),
    );
    text += &format!(
        "actions.eat = {{ target = 'fire', {} cost = {}, requires = ['food', '{}'], effects = ['food = false', 'hunger = 0'], {} }}\n",
        pick(&reach),
        pick(&cost),
        pick(&["true", "true", "target.price >= 4", "target.price > 8"]),
        pick(&[
            "",
            "announce = { on = 'start', raise = 'call', radius = 12 }",
            "announce = { on = 'planned', raise = 'call' }"
        ]),
    );
    text += &format!(
        "actions.chase = {{ target = 'pest', {} cost = {}, requires = '{}', effects = 'target.gone = true', on_success = 'target.ripe = 0' }}\n",
        pick(&reach),
        pick(&cost),
        pick(&["true", "true", "food"]),
    );
    text += &format!(
        "goals.dine = {{ when = 'hunger > 50', wants = 'hunger < 20', priority = {} }}
         goals.clear = {{ target = 'pest', {}, when = '{}', cost = '{}', score_multiplier = '{}', {} }}\n",
        pick(&["0", "1"]),
        pick(&["does = 'chase'", "wants = 'target.gone'", "wants = ['target.gone', 'not food']"]),
        pick(&["true", "target.ripe > 2", "target.price > 1"]),
        pick(&["0", "0", "distance", "0 - 3 * target.price", "distance(self, target) / 2"]),
        pick(&["1", "1", "1 + target.price / 4"]),
        pick(&["", "", "", "nearest = 3", "search_radius = 25"]),
    );
    for (kind, counts) in [("bush", &["12", "45", "70", "200"]), ("fire", &["1", "12", "45", "60"])] {
        let count = pick(counts);
        for price in [0, 4, 7] {
            text += &format!(
                "objects.{kind}{price} = {{ kind = '{kind}', count = {count}, spread = 60, facts.price = {price} }}\n"
            );
        }
    }
    let pests = pick(&["3", "20", "70"]);
    text += &format!(
        "objects.nest = {{ kind = 'pest', count = {pests}, spread = 60, facts.price = 5 }}
         agents.pest = {{ type = 'pest', count = {pests}, spread = 60, speed = 4 }}
         agents.person = {{ type = 'person', count = {}, spread = {}, speed = 12 }}\n",
        pick(&["20", "80"]),
        pick(&["10", "60", "150"]),
    );
    println!("{text}");
    Scene::parse(&text.replace(",  }", " }")).unwrap_or_else(|error| panic!("{error}"))
}
