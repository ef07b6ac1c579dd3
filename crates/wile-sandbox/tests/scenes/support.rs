use wile_sandbox::{Sandbox, Scene};

/// A guard who loads (1 s), walks 4 (4 s) and shoots (1 s).
pub const DUEL: &str = "facts.ammo = 0
facts.alarm = { default = false, shared = true }
facts.foe.kind = 'enemy'
facts.weapon.values = ['bow', 'gun']
facts.mood.values = ['calm']
kinds.enemy.facts = { dead = false, seen = { default = false, personal = true } }
events.shot.effects = 'alarm = true'
actions.go = { moves = true, cost = 'distance', requires = 'ammo > 0' }
actions.load = { effects = 'ammo = 2', options = [{ name = 'fast' }, { name = 'slow', cost = 1 }] }
actions.shoot = { target = 'enemy', within = 1, requires = 'ammo > 0', effects = ['ammo -= 1', 'target.dead = true'] }
goals.attack = { target = 'enemy', wants = 'target.dead' }
goals.flee = { when = 'alarm', wants = 'ammo < 0' }
agents.guard = {}
objects.raider = { kind = 'enemy', at = [5, 0] }
";

pub fn duel_with(more: &str) -> Scene {
    Scene::parse(&format!("{DUEL}{more}")).unwrap()
}

pub fn played(scene: &Scene, seconds: f64) -> Sandbox {
    let mut sandbox = Sandbox::new(scene);
    sandbox.run(seconds, |_, _| {});
    sandbox
}

pub fn holds(sandbox: &Sandbox, condition: &str) -> bool {
    let runtime = sandbox.runtime();
    runtime.why_false(&runtime.parse_condition(condition).unwrap()).unwrap().is_none()
}

/// The time and outcome of each end of a step of `action`.
pub fn ends(scene: &Scene, action: &str, seconds: f64) -> Vec<(f64, &'static str)> {
    let mut ends = Vec::new();
    Sandbox::new(scene).run(seconds, |_, event| {
        let entry = scene.entry(event);
        if entry.event == "step_ended" && entry.action == Some(action) {
            ends.push((entry.time, entry.outcome.unwrap()));
        }
    });
    ends
}

/// A baker who takes grain, grinds it and bakes the flour.
pub const BAKERY: &str = "facts = { bag = { per = 'item', min = 0 }, wanted.kind = 'item', tithe = { per = 'item', shared = true } }
kinds.item = {}
kinds.pile.facts = { holds.kind = 'item', stock = { min = 0, reserves = true } }
kinds.bench.facts.sort.values = ['mill', 'oven']
kinds.recipe.facts = { needs.per = 'item', makes.per = 'item', made_at.values = ['mill', 'oven'], toil = 1 }
actions.walk = { moves = true, cost = 'distance' }
actions.take = { target = 'pile', within = 0, requires = 'target.stock >= 1', effects = ['target.stock -= 1', 'bag[target.holds] += 1'] }
actions.craft.target = 'bench'
actions.craft.within = 0
actions.craft.with.r = { target = 'recipe', when = 'r.made_at == target.sort' }
actions.craft.requires = 'bag >= r.needs'
actions.craft.effects = ['bag -= r.needs', 'bag += r.makes']
goals.fill_order.wants = 'bag[wanted] >= 1'
agents.baker = { speed = 5, facts.wanted = 'bread' }
objects.grain.kind = 'item'
objects.flour.kind = 'item'
objects.bread.kind = 'item'
objects.grind = { kind = 'recipe', facts = { needs.grain = 2, makes.flour = 1, made_at = 'mill' } }
objects.bake = { kind = 'recipe', facts = { needs.flour = 1, makes.bread = 1, made_at = 'oven', toil = 3 } }
objects.sack = { kind = 'pile', at = [10, 0], facts = { holds = 'grain', stock = 5 } }
objects.quern = { kind = 'bench', at = [20, 0], facts.sort = 'mill' }
objects.hearth = { kind = 'bench', at = [30, 0], facts.sort = 'oven' }
";
