//! Inventories, further targets and chance in a scene's tables.

use wile_sandbox::{Sandbox, Scene};

use wile_source::{Document, Meaning};

use crate::support::{BAKERY, ends, holds, played};

fn bakery_with(more: &str) -> Scene {
    Scene::parse(&format!("{BAKERY}{more}")).unwrap()
}

fn failures(more: &str) -> Vec<String> {
    bakery_with(more).check_expectations().flat_map(|verdict| verdict.failures).collect()
}

#[test]
fn an_expectation_sets_entries_in_each_form() {
    for set in [
        "{ bag = { flour = 1 } }",
        "{ 'bag[flour]' = 1 }",
        "{ baker.bag.flour = 1 }",
        "{ 'self.bag' = { flour = 1 } }",
        "{ bake.needs.flour = 0 }",
        "'bag[flour] = 1'",
    ] {
        let found = failures(&format!("expect = {{ set = {set}, steps = ['walk', 'craft(hearth, bake)'] }}"));
        assert_eq!(found, [""; 0], "{set}");
    }
    assert_eq!(failures("expect = { set.tithe.grain = 4, seconds = 0, finally = 'tithe[grain] == 4' }"), [""; 0]);
}

#[test]
fn a_script_sets_entries_and_adds_what_has_some() {
    let scene = bakery_with(
        "[[script]]
         time = 1
         set = [{ baker.bag.bread = 2, tithe = { grain = 3 }, 'grind.needs[flour]' = 4 }, 'tithe[flour] += 5']
         add.objects.cake.kind = 'item'
         add.objects.ice = { kind = 'recipe', facts = { needs = { bread = 1, flour = 2 }, makes.cake = 6 } }
         add.agents.boy.facts.bag.cake = 7",
    );
    let sandbox = played(&scene, 1.0);
    for condition in [
        "baker.bag[bread] == 2 and grind.needs[flour] == 4 and grind.needs[grain] == 2",
        "tithe[grain] == 3 and tithe[flour] == 5",
        "ice.needs[flour] == 2 and ice.makes[cake] == 6 and boy.bag[cake] == 7",
    ] {
        assert!(holds(&sandbox, condition), "{condition}");
    }
}

#[test]
fn a_reload_changes_only_the_entries_that_still_have_their_starting_value() {
    let scene = |bag: &str, rest: &str| {
        let text = BAKERY.replace("facts.wanted = 'bread'", &format!("facts = {{ wanted = 'bread', bag = {bag} }}"));
        Scene::parse(&format!("{text}{rest}")).unwrap()
    };
    // By then the baker has taken a second grain.
    let mut sandbox = played(&scene("{ grain = 1 }", "shared.tithe = { grain = 1, flour = 1 }"), 3.5);
    let gained = "objects.salt.kind = 'item'\nobjects.cure = { kind = 'recipe', facts.needs.salt = 2 }";
    sandbox.reload(&scene("{ grain = 9, salt = 4 }", &format!("{gained}\nshared.tithe = {{ grain = 8 }}")));
    assert!(holds(&sandbox, "baker.bag[grain] == 2 and baker.bag[salt] == 4 and cure.needs[salt] == 2"));
    assert!(holds(&sandbox, "tithe[grain] == 8 and tithe[flour] == 0 and grind.needs[grain] == 2"));
}

#[test]
fn a_pattern_can_name_further_targets() {
    let craft = |recipe| format!("{{ event = 'step_started', action = 'craft', with.r = '{recipe}' }}");
    assert_eq!(failures(&format!("expect.happens = [{}, {}]", craft("grind"), craft("bake"))), [""; 0]);
    assert!(
        failures(&format!("expect.happens = [{}, {}]", craft("bake"), craft("grind")))[0]
            .contains("with.r = \"grind\"")
    );
    assert!(failures("expect.never = { with.r = 'bake' }")[0].contains("craft(hearth, bake)"));
}

#[test]
fn a_stand_in_reads_further_targets_and_draws_numbers_from_the_seed() {
    let scene = |seed: u32| {
        bakery_with(&format!(
            "seed = {seed}
             stand_ins.craft = {{ seconds = 'r.toil', effects = ['tithe += r.makes', 'tithe[grain] += random(1, 2)'] }}"
        ))
    };
    assert_eq!(ends(&scene(1), "craft", 20.0), [(7.0, "completed"), (12.0, "completed")]);
    let drawn = |seed| {
        let sandbox: Sandbox = played(&scene(seed), 20.0);
        assert!(holds(&sandbox, "tithe[flour] == 1 and tithe[bread] == 1 and tithe[grain] >= 2 and tithe[grain] < 4"));
        let runtime = sandbox.runtime();
        runtime.entries(wile::Owner::SHARED, runtime.domain().fact::<f64>("tithe").unwrap()).unwrap()
    };
    assert_eq!(drawn(1), drawn(1));
    assert_ne!(drawn(1), drawn(2));
}

#[test]
fn mistakes_with_entries_and_further_targets_are_named() {
    for (more, words) in [
        ("expect = { set.bag = 1, cost = 1 }", "a number for each item"),
        ("expect = { set.bag.flor = 1, cost = 1 }", "did you mean `flour`?"),
        ("expect = { set.bag.sack = 1, cost = 1 }", "only for objects of the kind `item`"),
        ("expect = { set.'wanted[flour]' = 1, cost = 1 }", "has no `per`"),
        ("script = { time = 1, set.baker.bag.flor = 1 }", "`flor`"),
        ("script = { time = 1, set.sack.stock.grain = 1 }", "no entries"),
        ("agents.boy.facts.'bag[flour]' = 1", "`bag = { flour = 1 }`"),
        ("agents.boy.facts.bag.flour = true", "an entry of `bag` must be a number"),
        ("agents.boy.facts.wanted.flour = 1", "`wanted` has no `per`"),
        ("derived.rich = 'bag[wanted] > 9'\nagents.boy.facts.rich = true", "`rich` is derived"),
        ("derived.rich = 'bag[wanted] > 9'\nexpect = { set.baker.rich = true, cost = 1 }", "`rich` is derived"),
        ("expect.never.with.recipe = 'bake'", "no action or goal has a further target `recipe`"),
        ("expect.never.with.r = 'bakes'", "did you mean `bake`?"),
        ("expect.never = { event = 'message', with.r = 'bake' }", "has no `with`"),
    ] {
        let error = Scene::parse(&format!("{BAKERY}{more}")).map(drop).unwrap_err();
        assert!(error.problems().len() == 1 && error.to_string().contains(words), "{more}: {error}");
    }
}

#[test]
fn a_rename_finds_the_items_and_derived_facts_in_a_scenes_tables() {
    let more = "derived.rich = 'bag[wanted] > 9'
        objects.salt.kind = 'item'
        agents.nobody = { count = 0, facts.bag.salt = 1 }
        shared.tithe.salt = 1
        script = { time = 1, set = [{ baker.bag.salt = 1 }, { 'tithe[salt]' = 1 }] }
        expect = { set = { bag.salt = 1, 'tithe[salt]' = 1 }, never.with.r = 'salt', finally = 'baker.rich' }";
    let text = format!("{BAKERY}{more}");
    let mut document = Document::parse("s.toml", &text).unwrap();
    let (mentions, scene) = document.mentions(Scene::from_document);
    assert!(scene.is_ok());
    let in_more = mentions.iter().filter(|it| document.start_of(it.holder).1 >= BAKERY.len());
    let four_letters = |meaning| in_more.clone().filter(|it| it.meaning == meaning && it.range().len() == 4).count();
    assert_eq!((four_letters(Meaning::Member), four_letters(Meaning::Derived)), (7, 1));
}

#[test]
fn entries_count_toward_the_size_of_a_scene() {
    let entries: Vec<_> = (1..=30).map(|item| format!("thing_{item} = 1")).collect();
    let crowd = format!("agents.folk = {{ count = 90000, facts.bag = {{ {} }} }}", entries.join(", "));
    let error = Scene::parse(&format!("{BAKERY}objects.thing = {{ kind = 'item', count = 30 }}\n{crowd}"));
    assert!(error.map(drop).unwrap_err().to_string().contains("at most 10000000 facts"));
}
