//! The reasons that scenes with goods give.

use wile_sandbox::Scene;

use crate::support::{BAKERY, played};

/// The last agent's rejections, after the first tick if there are others to book or claim in it.
fn rows(text: &str) -> Vec<String> {
    let scene = Scene::parse(text).unwrap();
    let runtime =
        if scene.runtime().agents().count() > 1 { played(&scene, 0.0).runtime().clone() } else { scene.runtime() };
    let rejected = runtime.why_not(runtime.agents().last().unwrap(), None, scene.game()).unwrap().rejected;
    rejected.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_says(text: &str, phrases: &[&str]) {
    let all = rows(text).join("\n");
    phrases.iter().for_each(|phrase| assert!(all.contains(phrase), "expected {phrase:?} in:\n{all}"));
}

fn bakery_without(names: &[&str]) -> String {
    let is_kept = |line: &&str| names.iter().all(|name| !line.starts_with(&format!("objects.{name} ")));
    BAKERY.lines().filter(is_kept).map(|line| format!("{line}\n")).collect()
}

const SHOP: &str = "facts.fed = false
kinds.shelf.facts.loaves = { min = 0, reserves = true }
actions.walk = { moves = true, cost = 'distance' }
actions.take = { target = 'shelf', within = 1, requires = 'target.loaves >= 1', effects = ['target.loaves -= 1', 'fed = true'] }
goals.eat.wants = 'fed'
agents = { ida = {}, ulf = {} }
objects.corner = { kind = 'shelf', at = [40, 0], facts.loaves = 1 }
";

#[test]
fn a_booked_number_has_its_free_and_true_amounts_and_who_booked_it() {
    assert_says(SHOP, &["target.loaves is 0 (1 in all, of which ida has booked 1)"]);
    let three = SHOP.replace("ulf = {}", "bo = {}, ulf = {}").replace("loaves = 1", "loaves = 2");
    assert_says(&three, &["target.loaves is 0 (2 in all, of which ida has booked 1, bo 1)"]);
    let summed = SHOP.replace("'target.loaves >= 1'", "'sum(shelf, it.loaves) >= 1'");
    assert_says(&summed, &["sum(shelf, it.loaves) is 0 (corner.loaves is 0 (1 in all, of which ida has booked 1))"]);
}

#[test]
fn a_shortage_in_mid_plan_names_the_bookings_too() {
    let two_bakers = BAKERY.replace("stock = 5", "stock = 3") + "agents.boy.facts.wanted = 'bread'";
    assert_says(&two_bakers, &["by then target.stock is 0 (2 in all, of which baker has booked 2)"]);
}

#[test]
fn a_chain_of_recipes_is_followed_to_its_cause_past_hundreds_of_others() {
    let mut text =
        BAKERY.replace("holds = 'grain'", "holds = 'thing_1'") + "objects.thing = { kind = 'item', count = 501 }\n";
    for n in 1..=500 {
        text += &format!(
            "objects.r{n} = {{ kind = 'recipe', facts = {{ needs.thing_{n} = 1, makes.thing_{} = 1 }} }}\n",
            n + 1
        );
    }
    let expected = "fill_order: unmet: the goal wants `bag[wanted] >= 1`: bag[wanted] is 0, wanted is bread; \
        `craft(hearth, bake)` needs `bag[flour] >= 1`: bag[flour] is 0; \
        nothing gives `bag[grain] >= 2`, which `craft(quern, grind)` needs: bag[grain] is 0 \
        (no pile has grain as `holds`, no recipe has grain in `makes`)";
    assert_eq!(rows(&text), [expected]);
    // With a plan, none of the 500 gets a row either.
    let fed = text.replace("holds = 'thing_1'", "holds = 'grain'") + "objects.mill = { kind = 'bench', at = [0, 90] }";
    assert!(matches!(&rows(&fed)[..], [only] if only.starts_with("fill_order > craft(mill, grind): dearer")));
    let long = text.replace("wanted = 'bread'", "wanted = 'thing_20'").replace("stock = 5", "stock = 0");
    assert_says(
        &long,
        &["and so on through 14 more steps", "`craft(quern, r1)` needs", "target.stock is 0, target is sack"],
    );
}

#[test]
fn only_the_entries_that_cannot_be_had_are_blamed() {
    let more = "objects.salt.kind = 'item'\nobjects.egg.kind = 'item'";
    let all = rows(&(BAKERY.replace("needs.flour = 1", "needs = { flour = 1, salt = 1, egg = 3 }") + more)).join("\n");
    assert!(
        all.contains("gives `bag[salt] >= 1`") && all.contains("gives `bag[egg] >= 3`") && !all.contains("flour"),
        "{all}"
    );
}

#[test]
fn a_false_comparison_of_inventories_names_the_entries_that_fall_short() {
    let text =
        BAKERY.replace("craft.requires", "craft.when").replace("needs.flour = 1", "needs = { flour = 1, grain = 3 }");
    assert_says(&text, &["bag >= r.needs is false: bag[grain] is 0 against 3, bag[flour] is 0 against 1"]);
}

#[test]
fn a_further_target_that_is_missing_wrong_far_or_claimed_is_named() {
    assert_says(&bakery_without(&["grind", "bake"]), &["`craft` is needed, but there is no recipe for `r`"]);
    assert_says(
        &bakery_without(&["hearth"]),
        &["`craft(quern, bake)` is needed, but r.made_at == target.sort is false"],
    );
    let far = BAKERY.replace("target = 'recipe',", "target = 'recipe', search_radius = 5,");
    assert_says(&far.replace("objects.bake = {", "objects.bake = { at = [9, 0],"), &["bake is too far: distance is 9"]);
    let claimed = format!("{BAKERY}kinds.recipe.capacity = 1\nagents.boy.facts.wanted = 'flour'");
    assert_says(&claimed, &["`craft(quern, grind)` is needed, but grind is claimed by baker"]);
    let rich = "objects.rich = { kind = 'recipe', at = [3, 0], facts = { makes.bread = 1, made_at = 'oven' } }";
    let nearest = BAKERY.replace("target = 'recipe',", "target = 'recipe', nearest = 1,") + rich;
    assert_says(&nearest, &["craft(hearth, rich): no_target: rich is not among the 1 nearest"]);
}

#[test]
fn a_goal_with_further_targets_has_a_row_for_each_choice() {
    let text = "kinds = { guest = {}, song.facts = { known = true, length = 1, tuned = true } }
        actions.sing = { target = 'guest', with.tune = 'song', requires = 'tune.tuned', cost = 'tune.length' }
        goals.please = { target = 'guest', with.tune = { target = 'song', when = 'tune.known' }, does = 'sing' }
        objects.earl.kind = 'guest'
        objects.jig.kind = 'song'
        objects.saga = { kind = 'song', facts.length = 9 }
        objects.hymn = { kind = 'song', facts.known = false }
        objects.dirge = { kind = 'song', facts.tuned = false }";
    let expected = [
        "please(earl, saga): dearer: its score is 9 against 1",
        "please(earl, dirge): unmet: nothing gives `tune.tuned`, which `sing(earl, dirge)` needs",
        "please(earl, hymn): when: tune.known is false",
    ];
    assert_eq!(rows(text), expected);
    // The goal's further target need not be the action's.
    let plain = text.replace("with.tune = 'song', requires = 'tune.tuned', cost = 'tune.length'", "cost = 2");
    assert_says(&plain, &["please(earl, saga): dearer: its score is 2 against 2, a tie"]);
}

const HAMLET: &str = "kinds.hut.facts = { asked = { min = 0 }, open = true }
actions.serve = { target = 'hut', when = 'target.open', effects = 'target.asked = 0' }
objects.hut = { kind = 'hut', count = 5, facts.asked = 1 }
objects.fort = { kind = 'hut', facts = { asked = 1, open = false } }
";

#[test]
fn an_aggregate_names_a_few_objects_and_counts_the_rest() {
    let says = |goal: &str, phrase| assert_says(&format!("{HAMLET}goals.g = {{ {goal} }}"), &[phrase]);
    says("when = 'all(hut, it.asked == 0)', does = 'serve'", "is false: it fails for hut_1, hut_2, hut_3 and 3 more");
    says("when = 'not any(hut, not it.open)', does = 'serve'", "any(hut, not it.open) is true (it holds for fort)");
    says("when = 'count(hut, it.open) > 7', does = 'serve'", "count(hut, it.open) is 5");
    says("wants = 'all(hut, it.asked == 0)'", "g: unmet: `serve` is needed, but at fort, target.open is false");
    says("wants = 'count(hut, it.asked == 0) >= 6'", "g: unmet: `serve` is needed, but at fort, target.open is false");
    says("wants = 'all(hut, it.open and it.asked == 0)'", "which the goal wants: it fails for fort");
}

#[test]
fn a_derived_fact_has_its_value_and_what_it_reads() {
    let text = "facts.hour = { default = 23, min = 0, max = 24, wraps = true, shared = true }
        derived = { night = 'hour >= 22 or hour < 6', left = '24 - hour' }
        actions.work = {}
        goals = { toil = { when = 'not night', does = 'work' }, roam = { when = 'left > 3', does = 'work' } }";
    assert_says(text, &["night is true (hour is 23)", "left > 3 is false: left is 1 (hour is 23)"]);
}

#[test]
fn why_an_item_cannot_be_made_goes_before_that_no_store_has_it() {
    let mixers = "facts = { kit.per = 'drug', wanted.kind = 'drug' }
    kinds.drug = {}
    kinds.mixer.capacity = 1
    kinds.store.facts.holds = { per = 'drug', min = 0, reserves = true }
    kinds.formula.facts = { uses.per = 'drug', yields.per = 'drug' }
    actions.take = { target = 'store', with.d = 'drug', requires = 'target.holds[d] >= 1', effects = ['target.holds[d] -= 1', 'kit[d] += 1'] }
    actions.mix = { target = 'mixer', with.f = 'formula', requires = 'kit >= f.uses', effects = ['kit -= f.uses', 'kit += f.yields'] }
    goals.prepare.wants = 'kit[wanted] >= 1'
    agents = { ana.facts.wanted = 'drip', ben.facts.wanted = 'drip' }
    [objects]
    salt.kind = 'drug'
    drip.kind = 'drug'
    bowl.kind = 'mixer'
    shelf = { kind = 'store', facts.holds.salt = 9 }
    brine = { kind = 'formula', facts = { uses.salt = 1, yields.drip = 1 } }";
    let of_goal = |text: &str| rows(text).swap_remove(0);
    assert!(of_goal(mixers).contains("bowl is claimed by ana"), "{}", of_goal(mixers));
    let booked = mixers.replace("facts.holds.salt = 9", "facts.holds.drip = 1");
    assert!(of_goal(&booked).contains("ana has booked 1"), "{}", of_goal(&booked));
}
