//! Scenes of several families, at any size.

use wile_sandbox::Scene;

const GO: &str = r#"actions.go_to = { moves = true, cost = "distance" }"#;
const WORK: &str = "actions.work = { uses = true, within = 1 }";

fn scene(domain: &str, objects: &[(&str, u32)]) -> Scene {
    let place =
        |(kind, count): &(&str, u32)| format!("objects.{kind} = {{ kind = '{kind}', count = {count}, spread = 40 }}\n");
    let objects: String = objects.iter().map(place).collect();
    Scene::parse(&format!("seed = 2\n{GO}\n{domain}\n{objects}agents.npc = {{ count = 4, speed = 20, spread = 40 }}"))
        .unwrap()
}

fn source(kind: &str, gives: &str, left: u32, needs: &str) -> String {
    format!(
        "kinds.{kind}.facts.left = {left}
        kinds.{kind}.use = {{ requires = ['target.left >= 1', {needs}], effects = ['target.left -= 1', '{gives} += 1'] }}"
    )
}

/// Errands in chains of `chain`, each of which must be run in order.
pub fn errands(count: u32, places: u32, chain: u32) -> Scene {
    let errand = |i: u32| {
        let after = if i.is_multiple_of(chain) { String::new() } else { format!("'done_{}'", i - 1) };
        format!(
            "facts.done_{i} = false\nkinds.shop_{i}.use = {{ requires = [{after}], effects = 'done_{i} = true' }}\n"
        )
    };
    let wants: Vec<_> = (0..count).map(|i| format!("done_{i}")).collect();
    let kinds: Vec<_> = (0..count).map(|i| format!("shop_{i}")).collect();
    let domain = format!("{WORK}\n{}goals.win.wants = {wants:?}", (0..count).map(errand).collect::<String>());
    scene(&domain, &kinds.iter().map(|kind| (kind.as_str(), places)).collect::<Vec<_>>())
}

/// The sources hold enough for so many `huts`.
pub fn colony(wood: u32, stone: u32, left: u32, huts: u32) -> Scene {
    let (trees, quarries) = (source("tree", "wood", left, ""), source("quarry", "stone", left, ""));
    let domain = format!(
        "{WORK}\n{trees}\n{quarries}
        facts = {{ wood = 0, stone = 0, huts = 0 }}
        kinds.site.use = {{ requires = ['wood >= {wood}', 'stone >= {stone}'], effects = 'huts += 1' }}
        goals.win.wants = 'huts >= 1'"
    );
    scene(&domain, &[("tree", wood * huts / left), ("quarry", stone * huts / left), ("site", 1)])
}

/// Recipes that share an input, and a tool.
pub fn smithy(iron: u32, left: u32) -> Scene {
    let (trees, mines) = (source("tree", "wood", left, ""), source("mine", "ore", left, "'pick'"));
    let domain = format!(
        "{WORK}\n{trees}\n{mines}
        facts = {{ wood = 0, ore = 0, iron = 0, pick = false }}
        kinds.forge.use = {{ requires = ['ore >= 1', 'wood >= 1'], effects = ['ore -= 1', 'wood -= 1', 'iron += 1'] }}
        actions.make_pick = {{ requires = 'wood >= 1', effects = ['wood -= 1', 'pick = true'] }}
        goals.win.wants = 'iron >= {iron}'"
    );
    scene(&domain, &[("tree", iron * 2 / left + 1), ("mine", iron * 2 / left), ("forge", 2)])
}

/// Only so much can be carried at once.
pub fn haulage(total: u32, load: u32, left: u32) -> Scene {
    let domain = format!(
        "{WORK}\n{}
        facts = {{ carried = {{ default = 0, min = 0, max = {load} }}, stored = 0 }}
        kinds.store.use.effects = ['stored += carried', 'carried = 0']
        goals.win.wants = 'stored >= {total}'",
        source("tree", "carried", left, "")
    );
    scene(&domain, &[("tree", total * 2 / left), ("store", 2)])
}

/// A refill, a step that only lowers a cost, a sizeless effect, `does`, and several candidates of the goal.
pub fn camp(wood: u32, left: u32) -> Scene {
    let domain = format!(
        "facts = {{ wood = 0, energy = {{ default = 4, min = 0, max = 10 }}, sharp = false, mood = 0 }}
        kinds = {{ bed = {{}}, wheel = {{}}, site = {{}}, inn = {{}}, tree.facts.left = {left} }}
        actions.chop.target = 'tree'
        actions.chop.within = 1
        actions.chop.requires = ['target.left >= 1', 'energy >= 1']
        actions.chop.effects = ['target.left -= 1', 'wood += 1', 'energy -= 1']
        actions.chop.cost = 'if sharp then 1 else 9'
        actions.sleep = {{ target = 'bed', within = 1, effects = 'energy = 10' }}
        actions.grind = {{ target = 'wheel', within = 1, effects = 'sharp = true' }}
        actions.drink = {{ target = 'inn', within = 1, effects = 'mood increases' }}
        actions.build = {{ target = 'site', within = 1, requires = ['wood >= {wood}', 'mood > 5'] }}
        goals.win = {{ target = 'site', does = 'build' }}"
    );
    scene(&domain, &[("tree", wood * 2 / left), ("bed", 2), ("wheel", 1), ("site", 3), ("inn", 2)])
}

/// Two steps at each object, the first of which spends a key.
pub fn vault(gold: u32) -> Scene {
    let domain = format!(
        "facts = {{ gold = 0, keys = 0 }}
        kinds = {{ smith = {{}}, chest.facts = {{ open = false, empty = false }} }}
        actions.cut_key = {{ target = 'smith', within = 1, effects = 'keys += 1' }}
        actions.unlock = {{ target = 'chest', within = 1, requires = 'keys >= 1', effects = ['keys -= 1', 'target.open = true'] }}
        actions.loot.target = 'chest'
        actions.loot.within = 1
        actions.loot.requires = ['target.open', 'not target.empty']
        actions.loot.effects = ['gold += 1', 'target.empty = true']
        goals.win.wants = 'gold >= {gold}'"
    );
    scene(&domain, &[("chest", gold * 2), ("smith", 2)])
}
