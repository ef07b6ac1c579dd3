use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_wile::prelude::*;
use bevy_wile::wile::{Domain, Error, EventKind, Raise, Value};

use crate::support::*;

const FORGE: &str = include_str!("../../../../bindings/forge.toml");

/// Ada has one ore, and wants a sword. The store has five ore.
struct Forge {
    app: App,
    ada: Entity,
    ore: Entity,
    sword: Entity,
    anvil: Entity,
    hammer: Entity,
}

impl Forge {
    fn new() -> Forge {
        let mut app = playing(FORGE);
        let [ore, sword] = [(); 2].map(|()| app.put((), 0.0));
        // She joins before her items do, in the same frame.
        let ada = app.put(Agent::new().fact("wanted", sword).entry("bag", ore, 1), 0.0);
        [ore, sword].into_iter().for_each(|item| _ = app.world_mut().entity_mut(item).insert(Object::of("item")));
        let (anvil, hammer) = (app.put(Object::of("anvil"), 0.5), app.put(Object::of("hammer"), 4.0));
        app.update();
        app.wile().set_fact_entry(None, "store", ore, 5).unwrap();
        Forge { app, ada, ore, sword, anvil, hammer }
    }

    fn add_recipe(&mut self) -> Entity {
        self.app.put(Object::of("recipe").entry("needs", self.ore, 3).entry("makes", self.sword, 1), 0.0)
    }

    fn work_until(&mut self, action: &str) {
        for _ in 0..20 {
            self.app.update();
            match self.app.step::<Work>(self.ada) {
                Some(step) if step.action() == action => return,
                Some(mut step) => step.succeed(),
                None => {}
            }
        }
        panic!("she never began to {action}");
    }
}

#[test]
fn a_recipe_that_is_spawned_while_running_is_followed() {
    let mut forge = Forge::new();
    forge.app.frames(2);
    assert!(forge.app.step::<Work>(forge.ada).is_none());
    let recipe = forge.add_recipe();
    forge.work_until("craft");

    let Forge { mut app, ada, ore, sword, hammer, .. } = forge;
    let mut step = app.step::<Work>(ada).unwrap();
    assert!(step.further_targets().map(|(name, it)| (name, it.entity)).eq([("r", recipe), ("tool", hammer)]));
    assert_eq!((step.with("tool").unwrap().at.x, step.with("order")), (4.0, None));
    step.succeed();
    app.update();
    let wile = app.wile();
    assert_eq!(wile.fact_entries(ada, "bag"), Ok(vec![(sword, 1)]));
    assert_eq!((wile.fact_entry(None, "store", ore), wile.fact_entry(recipe, "needs", ore)), (Ok(3), Ok(3)));
}

#[test]
fn a_plan_shows_what_it_has_chosen_and_booked() {
    let mut forge = Forge::new();
    let recipe = forge.add_recipe();
    forge.work_until("take");

    let Forge { mut app, ada, ore, sword, .. } = forge;
    let events = app.world().resource::<Messages<WileEvent>>().iter_current_update_messages();
    let chosen: Vec<_> = events.map(|it| (it.event.kind.name(), it.with.iter().next().unwrap().1.entity)).collect();
    assert!(chosen.ends_with(&[("plan_started", sword), ("step_started", ore)]), "{chosen:?}");
    let wile = app.wile();
    let plan = wile.current_plan(wile.agent(ada).unwrap()).unwrap().unwrap();
    assert_eq!(wile.further_targets(&plan.with).get("order").unwrap().entity, sword);
    assert_eq!(wile.further_targets(&plan.steps[2].with).get("r").unwrap().entity, recipe);
    assert_eq!(wile.fact_bookings(None, "store", Some(ore)), Ok(vec![(ada, 2.0)]));
}

#[test]
fn a_forced_step_keeps_its_further_targets_across_a_load_and_ends_with_one() {
    let mut forge = Forge::new();
    let recipe = forge.add_recipe();
    let Forge { mut app, ada, anvil, hammer, .. } = forge;
    app.update();
    let mut wile = app.wile();
    let [anvil, r, tool] = [anvil, recipe, hammer].map(|entity| wile.id(entity).unwrap());
    let (agent, craft) = (wile.agent(ada).unwrap(), wile.domain().action("craft").unwrap());
    wile.force_step_with(agent, craft, None, Some(anvil), &[("r", r), ("tool", tool)]).unwrap();
    app.update();
    let save = app.wile().save();
    app.wile().load(&save).unwrap();
    app.update();
    assert_eq!(app.step::<Work>(ada).unwrap().with("r").unwrap().entity, recipe);

    app.world_mut().despawn(recipe);
    app.take_events();
    app.update();
    assert!(app.step::<Work>(ada).is_none());
    assert!(matches!(app.take_events()[0].1, EventKind::StepEnded { run, .. } if run.with.get("r") == Some(r)));
}

#[test]
fn a_recipe_joins_with_all_its_entries_or_not_at_all() {
    let Forge { mut app, sword, .. } = Forge::new();
    let gem = app.put((), 0.0);
    let recipe = app.put(Object::of("recipe").entry("makes", sword, 1).entry("needs", gem, 1), 0.0);
    // The item itself is refused, as it has no such fact.
    app.world_mut().entity_mut(gem).insert(Object::of("item").entry("worth", sword, 1));
    app.update();
    assert_eq!([gem, recipe].map(|entity| app.wile().id(entity)), [Err(Error::Gone), Err(Error::Gone)]);
    assert_eq!(app.wile().objects().count(), 4);

    let richer = FORGE.replace("item = {}", "item.facts.worth = { per = 'item' }");
    app.wile().reload(Domain::parse(&richer).unwrap());
    app.update();
    assert_eq!(app.wile().fact_entries(recipe, "needs"), Ok(vec![(gem, 1)]));
}

#[test]
fn a_derived_fact_asks_the_sensors_of_the_game() {
    let mut app = playing(&format!("derived.is_sure = 'not is_sound(home)'\n{CAMP}"));
    app.add_sensor("is_sound", |_, _| false);
    let tree = app.tree(5.0);
    let ada = app.put(Agent::new().fact("home", tree), 0.0);
    app.update();
    assert_eq!(Wile::derived_fact(app.world_mut(), ada, "is_sure"), Ok(Value::Bool(true)));
    assert!(matches!(Wile::derived_fact(app.world_mut(), None, "is_sure"), Err(Error::Mismatch(_))));
}

#[test]
fn a_seed_that_is_set_before_the_domain_loads_counts() {
    let luck_with = |seed| {
        let mut app = playing(FORGE);
        app.wile().set_seed(seed);
        let ada = app.put(Agent::new(), 0.0);
        app.update();
        let toss = app.wile().domain().event("toss").unwrap();
        app.wile().raise(Raise::new(toss)).unwrap();
        app.update();
        app.wile().fact::<f64>(ada, "luck").unwrap()
    };
    assert_eq!(luck_with(1), luck_with(1));
    assert_ne!(luck_with(1), luck_with(2));
}
