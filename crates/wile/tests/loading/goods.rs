//! Mistakes with bookings, further targets, inventories, aggregates and derived facts.

use wile::Domain;

const NAMES: &str = "kinds = { item = {}, tool = {}, hut.facts.logs = 0 }
[facts]
bag.per = 'item'
kit.per = 'tool'
pick.kind = 'tool'
gold = 0
dial = { min = 0, max = 9, wraps = true }
";

#[test]
fn each_mistake_is_named_once() {
    let cases = [
        ("x = { reserves = true }", "only a shared number, or one of a kind, has `reserves`"),
        ("x = { default = false, shared = true, reserves = true }", "only a number has `per`, `reserves` or `wraps`"),
        ("x = { per = 'itme' }", "unknown kind `itme`"),
        ("x = { per = 'item', default = 2 }", "each entry starts at 0"),
        ("x = { per = 'item', min = 1 }", "each entry starts at 0"),
        ("x = { per = 'item', per_second = 1 }", "has no `per_second`"),
        ("x = { max = 3, wraps = true }", "`wraps` needs a `min`"),
        ("[types.t]\nfacts.bag = { ore = 1 }", "`bag` has `per`, so it starts empty"),
        ("[derived]\na = 'b'\nb = 'c + 1'\nc = 'b'\n[actions.x]\ncost = 'a'", "`b` is derived from itself, through"),
        ("[derived]\ngold = '1'", "`gold` is both a derived fact and a fact"),
        ("[derived]\na = 'target.logs'", "`target` cannot be read here"),
        ("[derived]\na = 'gold'\n[actions.x]\neffects = 'a = 1'", "`a` is derived, so it cannot be written"),
        ("[actions.x]\nrequires = 'bag + 1 > 2'", "`bag` holds a number for each `item`"),
        ("[actions.x]\nrequires = 'bag >= 1'", "expected another fact with `per = \"item\"`"),
        ("[actions.x]\nrequires = 'bag >= kit'", "expected another fact with `per = \"item\"`"),
        ("[actions.x]\nrequires = 'bag > bag'", "only `>=` and `<=` compare entry by entry"),
        ("[actions.x]\nrequires = 'bag[pick] > 0'", "expected an object of kind `item`"),
        ("[actions.x]\nrequires = 'gold[pick] > 0'", "this has no entries"),
        ("[actions.x]\neffects = 'bag increases'", "`bag` holds a number for each `item`"),
        ("[actions.x]\neffects = 'dial increases'", "a number that `wraps` has no up or down"),
        ("[actions.x]\neffects = 'gold += random(1, 2)'", "`random` cannot be read here"),
        ("[actions.x]\nwhen = 'all(huts, true)'", "unknown kind `huts`"),
        ("[actions.x]\nwhen = 'it.logs > 0'", "unknown name `it`"),
        ("[actions.x]\nwhen = 'all(hut, any(hut, all(hut, true)))'", "nest at most 2 deep"),
        ("[actions.x]\ncooldown = '-1'", "cannot be negative"),
        ("[actions.x]\nwith.gold = 'hut'", "a further target needs another name"),
        ("[actions.x]\nwith.a = { when = 'true' }", "`target`"),
        ("[actions.x]\nwith = { a = { target = 'hut', when = 'b == a' }, b = 'hut' }", "unknown name `b`"),
        ("[actions.x]\nwith = { a = 'hut', b = 'hut', c = 'hut', d = 'hut' }", "`with` has at most 3 names"),
        ("[actions.x]\nmoves = true\nwith.a = 'hut'", "a move has no `with`"),
        (
            "[actions.x]\nwith.a = 'hut'\n[goals.g]\ndoes = 'x'\nwith.a = 'item'",
            "`a` is of the kind `hut` in the action",
        ),
    ];
    for (text, expected) in cases {
        let error = Domain::parse(&format!("{NAMES}{text}")).expect_err(text);
        assert!(error.problems().len() == 1 && error.to_string().contains(expected), "{text}\n{error}");
    }
}

#[test]
fn derived_facts_that_multiply_out_are_refused() {
    let doubling: String = (1..60).map(|at| format!("d{at} = 'd{0} + d{0}'\n", at - 1)).collect();
    let chain: String = (1..5000).map(|at| format!("d{at} = 'd{} + gold'\n", at - 1)).collect();
    for (text, expected) in [(doubling, "come to too much"), (chain, "nests more than 100")] {
        let error = Domain::parse(&format!("{NAMES}[derived]\nd0 = 'gold'\n{text}")).unwrap_err();
        assert!(error.problems().len() == 1 && error.to_string().contains(expected), "{error}");
    }
}
