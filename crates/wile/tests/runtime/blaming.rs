//! Why not names the right causes, and all of them. Before names what took over.

use wile::*;

use crate::stage::Stage;

pub fn rows(stage: &Stage) -> Vec<String> {
    stage.ai.why_not(stage.npc, None, &()).unwrap().rejected.iter().map(Rejection::to_string).collect()
}

#[test]
fn a_candidate_that_passes_when_is_blamed_before_one_that_does_not() {
    let mut stage = Stage::new(
        "facts = { hot = false, fuel = 0 }
         kinds.thing.facts.is_anvil = false
         actions.forge = { target = 'thing', when = 'target.is_anvil', requires = ['hot or not target.is_anvil', 'fuel > 1'] }
         goals.make.does = 'forge'",
    );
    stage.object("rock", "thing", 1.0);
    stage.object("anvil", "thing", 2.0);
    stage.set("anvil.is_anvil = true");
    let first = &rows(&stage)[0];
    assert!(first.starts_with("make: unmet: nothing gives `hot or") && first.contains("target is anvil"), "{first}");
    assert!(first.ends_with("; nothing gives `fuel > 1`, which `forge` needs: fuel is 0"), "{first}");
}

/// The needs in Goals & actions that something is wired to.
fn wired(stage: &Stage) -> Vec<String> {
    let outline = inspect::plan_outline(&stage.ai, stage.npc, &(), None, None).unwrap();
    let need = |link: &inspect::Link| Some(outline.parts[link.from].lines[link.line?].text.clone());
    outline.links.iter().filter_map(need).collect()
}

#[test]
fn an_effect_that_cannot_help_is_neither_blamed_nor_wired() {
    for (need, effect, helps) in [
        ("ore + coal >= 6", "ore -= 1", false),
        ("ore + coal >= 6", "ore += 1", true),
        ("6 - 2 * ore <= coal", "ore decreases", false),
        ("min(ore, 9) / 2 > coal", "coal += 1", false),
        ("min(ore, 9) / 2 > coal", "coal -= 1", true),
        ("coal + lamps >= 6", "lamps = 0", false),
        ("cargo == target.goods", "cargo = nothing", false),
        ("cargo == target.goods", "cargo = gems", true),
        ("foe == none", "foe = target", false),
        ("not (cargo == nothing or ore > 9)", "cargo = nothing", false),
    ] {
        let mut stage = Stage::new(&format!(
            "facts = {{ ore = 0, coal = 0, lamps = {{ min = 0 }}, permit = false, foe.kind = 'bin', cargo.values = ['nothing', 'gems'] }}
             kinds.bin.facts.goods = {{ values = ['nothing', 'gems'], default = 'gems' }}
             actions.smelt = {{ target = 'bin', requires = '{need}' }}
             actions.scrap = {{ target = 'bin', requires = 'permit', effects = '{effect}' }}
             goals.make.does = 'smelt'"
        ));
        stage.object("crate", "bin", 0.0);
        stage.set("npc.foe = crate");
        assert_eq!(rows(&stage).concat().contains("permit"), helps, "{effect} for {need}: {:?}", rows(&stage));
        assert_eq!(wired(&stage).contains(&need.into()), helps, "{effect} for {need}");
    }
}

#[test]
fn the_empty_bin_is_named() {
    let mut stage = Stage::new(
        "facts = { iron.kind = 'bin', load = 0 }
         kinds.bin.facts.stock = { min = 0 }
         actions.forge = { requires = 'iron.stock + load >= 6', effects = ['load increases', 'iron.stock decreases'] }
         goals.make.wants = 'load >= 6'",
    );
    stage.object("ore_bin", "bin", 0.0);
    stage.set("npc.iron = ore_bin");
    assert!(rows(&stage)[0].ends_with("which `forge` needs: iron.stock is 0, load is 0, iron is ore_bin"));
}

#[test]
fn all_that_must_change_is_listed_until_nothing_is_left() {
    let mut stage = Stage::new(
        "facts = { day = false, dry = false, brave = false, key = false, open = false, oil = false }
         kinds.vault.facts.is_full = false
         actions.unlock = { when = 'oil', requires = 'key', effects = 'open = true' }
         actions.loot = { target = 'vault', requires = 'open' }
         goals.rob = { target = 'vault', when = ['brave', 'target.is_full'], does = 'loot' }
         graph = { root.first = ['by_day', 'by_road'], by_day = { while = 'day', first = 'rob' }, by_road = { while = 'dry', first = 'rob' } }
         types.thief.graph = 'root'",
    );
    stage.object("bank", "vault", 0.0);
    let expected = "rob: graph: one branch must open: (at by_day, day is false) or (at by_road, dry is false); \
        brave is false; for bank, target.is_full is false; \
        `unlock` is needed, but oil is false; nothing gives `key`, which `unlock` needs";
    assert_eq!(rows(&stage), [expected]);
    for fact in ["npc.day", "npc.brave", "bank.is_full", "npc.oil", "npc.key"] {
        assert!(rows(&stage)[0].contains(&fact[fact.find('.').unwrap() + 1..]) && stage.rethink().is_empty());
        stage.set(&format!("{fact} = true"));
    }
    assert_eq!(stage.rethink(), ["plan rob(bank)", "start unlock"]);
}

#[test]
fn a_sum_that_takes_two_closed_actions_names_both() {
    let stage = Stage::new(
        "facts = { ore = { max = 3 }, coal = { max = 3 }, pick = false, shovel = false }
         actions.dig = { requires = 'pick', effects = 'ore += 1' }
         actions.scoop = { requires = 'shovel', effects = 'coal += 1' }
         goals.stock.wants = 'ore + coal >= 6'",
    );
    let first = &rows(&stage)[0];
    assert!(first.contains("`pick`") && first.contains("`shovel`"), "{first}");
}

#[test]
fn a_shortage_that_no_single_step_shows_is_named() {
    let stage = Stage::new(
        "facts = { coins = 3, pie = false, ale = false }
         actions.buy_pie = { requires = 'coins >= 2', effects = ['coins -= 2', 'pie = true'] }
         actions.buy_ale = { requires = 'coins >= 2', effects = ['coins -= 2', 'ale = true'] }
         goals.dine.wants = ['pie', 'ale']",
    );
    assert!(rows(&stage)[0].ends_with("`buy_pie` undoes `coins >= 2`, which `buy_ale` needs: by then coins is 1"));
}

#[test]
fn of_several_candidates_one_is_blamed() {
    let mut stage = Stage::new(
        "facts.loot = false
         kinds.vault.facts.locked = true
         actions.rob = { target = 'vault', requires = 'not target.locked', effects = 'loot = true' }
         goals.heist.wants = 'loot'",
    );
    (1..=6).for_each(|n| _ = stage.object(&format!("v{n}"), "vault", n.into()));
    assert_eq!(
        rows(&stage)[0],
        "heist: unmet: nothing gives `not target.locked`, which `rob` needs: target.locked is true, target is v1"
    );
}

#[test]
fn of_several_options_one_is_blamed_by_name() {
    let stage = Stage::new(
        "facts = { tnt = false, pick = false, calm = false, open = false }
         goals.heist.wants = 'open'
         [actions.crack]
         requires = 'calm'
         effects = 'open = true'
         options = [{ name = 'blast', requires = 'tnt' }, { name = 'pick', requires = 'pick' }]",
    );
    assert_eq!(
        rows(&stage)[0],
        "heist: unmet: nothing gives `calm`, which `crack` needs; nothing gives `tnt`, which `crack:blast` needs"
    );
}

#[test]
fn a_route_that_would_not_be_enough_is_left_out() {
    let stage = Stage::new(
        "facts = { height = 0, pile = { max = 9 }, stool = false, ladder = false }
         actions.heap.effects = 'pile = 2'
         actions.perch = { requires = 'stool', effects = 'height = pile' }
         actions.climb = { requires = 'ladder', effects = 'height = 9' }
         goals.peek.wants = 'height >= 5'",
    );
    assert_eq!(rows(&stage)[0], "peek: unmet: nothing gives `ladder`, which `climb` needs");
}

#[test]
fn what_ran_short_is_blamed_and_not_what_it_would_have_bought() {
    for more in ["", "actions.work = { when = 'cash > 99', effects = 'cash += 5' }"] {
        let stage = Stage::new(&format!(
            "facts = {{ cash = 5, drill = false, mask = false }}
             actions.buy_drill = {{ requires = 'cash >= 5', effects = ['cash -= 5', 'drill = true'] }}
             actions.buy_mask = {{ requires = 'cash >= 5', effects = ['cash -= 5', 'mask = true'] }}
             actions.rob.requires = ['drill', 'mask']
             goals.heist.does = 'rob'
             {more}"
        ));
        let first = &rows(&stage)[0];
        assert!(
            first.ends_with("`buy_drill` undoes `cash >= 5`, which `buy_mask` needs: by then cash is 0"),
            "{first}"
        );
    }
}

#[test]
fn the_step_that_undoes_a_want_is_named() {
    let stage = Stage::new(
        "facts = { quiet = true, open = false }
         actions.blast.effects = ['open = true', 'quiet = false']
         goals.heist.wants = ['open', 'quiet']",
    );
    assert!(rows(&stage)[0].ends_with("needs: `blast` undoes `quiet`, which the goal wants"), "{:?}", rows(&stage));
}

#[test]
fn abort_when_is_called_by_its_name() {
    let stage = Stage::new("facts.alarm = true\nactions.rob.abort_when = 'alarm'\ngoals.heist.does = 'rob'");
    assert_eq!(rows(&stage)[0], "heist: unmet: `rob` is needed, but its `abort_when` holds: alarm is true");
}

#[test]
fn what_follows_from_an_absence_is_not_listed() {
    let stage = Stage::new(
        "facts.foe.kind = 'thief'
         kinds.thief.facts.hidden = true
         actions.shoot.abort_when = 'distance(self, foe) > 25'
         goals.fight.does = 'shoot'
         graph = { root.first = 'combat', combat = { while = ['foe != none', 'not foe.hidden'], first = 'fight' } }
         types.guard.graph = 'root'",
    );
    assert_eq!(rows(&stage), ["fight: graph: at combat, foe != none is false: foe is none"]);
}

#[test]
fn what_closes_every_branch_is_told_apart_from_the_alternatives() {
    let stage = Stage::new(
        "facts = { awake = false, dark = false, brave = false, key = false }
         actions.grab = {}
         goals.steal.does = 'grab'
         graph.root = { while = 'awake', first = ['a', 'b'] }
         graph.a = { while = ['dark', 'brave'], first = 'steal' }
         graph.b = { while = 'key', first = 'steal' }
         types.thief.graph = 'root'",
    );
    let expected = "steal: graph: at root, awake is false; \
        one branch must open: (at b, key is false) or (at a, dark is false, and at a, brave is false)";
    assert_eq!(rows(&stage), [expected]);
}

#[test]
fn a_move_that_is_closed_is_the_cause_of_being_too_far() {
    let mut stage = Stage::new(
        "facts.has_boat = false
         kinds.isle = {}
         actions.row = { moves = true, when = 'has_boat' }
         goals.visit = { target = 'isle', within = 1 }",
    );
    stage.object("skye", "isle", 9.0);
    assert_eq!(rows(&stage)[0], "visit skye: unmet: `row` is needed, but has_boat is false");
}

#[test]
fn an_enum_value_is_not_taken_for_a_fact_of_its_name() {
    let stage = Stage::new(
        "facts = { tool.values = ['hands', 'rope'], rope = 7 }\nactions.climb = {}\ngoals.go = { when = 'tool == rope', does = 'climb' }",
    );
    assert_eq!(rows(&stage), ["go: when: tool == rope is false: tool is hands"]);
}

#[test]
fn before_names_the_goal_the_cheaper_plan_or_the_while() {
    let domain = "
        facts = { fear = 0, toll = 9 }
        actions = { run = {}, walk.cost = 5, ride.cost = 'toll' }
        goals = { flee = { priority = 'fear', when = 'fear > 50', does = 'run' }, travel = { priority = 2, does = ['walk', 'ride'] } }";
    let graph = "types.t.graph = 'root'\ngraph = { root.first = ['flee', 'calm'], calm = { while = 'fear < 9', first = 'travel' } }";
    for (more, change, words) in [
        ("", "npc.fear = 60", "flee has a plan, and a priority of 60 against 2"),
        ("", "npc.toll = 1", "another plan is cheaper, at 1 against 5 remaining: travel, by ride"),
        (graph, "npc.fear = 20", "the graph no longer leads to the goal: at calm, fear < 9 is false: fear is 20"),
        (&graph.replace("< 9", "< 99"), "npc.fear = 60", "flee has a plan, and comes first in the graph"),
    ] {
        let mut stage = Stage::started(&format!("{domain}\n{more}"));
        stage.ai.watch(stage.npc, true).unwrap();
        stage.set(change);
        stage.rethink();
        let before = stage.ai.explain(stage.npc).unwrap().before;
        assert_eq!((before[0].text.as_deref(), before[0].steps[0].text.as_deref()), (Some(words), Some(words)));
    }
}
