use std::time::Duration;

use bevy_app::{App, TaskPoolOptions, TaskPoolPlugin};
use bevy_asset::AssetPlugin;
use bevy_ecs::prelude::*;
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use bevy_transform::prelude::*;
use bevy_wile::prelude::*;
use bevy_wile::wile::{Domain, EventKind};

pub const CAMP: &str = r#"
    facts = { wood = 0, tool = { values = ["hands", "axe"] }, home = { kind = "tree" } }
    kinds.tree = { capacity = 1, facts = { height = 5 } }
    sensors.is_sound = { args = "tree", default = true }
    actions.walk = { moves = true, cost = "distance" }
    actions.chop = { target = "tree", within = 1, when = "is_sound(target)", effects = "wood += 2" }
    actions.nap = { tasks = [{ name = "yawn" }, { name = "snore" }] }
    goals.stock = { priority = 1, wants = "wood >= 2" }
    goals.rest = { does = "nap" }
"#;

pub struct Walk;
pub struct Work;

/// Each frame but the first is a quarter of a second.
pub fn headless(mut app: App, assets: AssetPlugin, wile: WilePlugin) -> App {
    // Enough that a small machine, too, has several to plan on.
    let pools = TaskPoolPlugin { task_pool_options: TaskPoolOptions::with_num_threads(6) };
    app.add_plugins((pools, TimePlugin, TransformPlugin, assets, wile));
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(250)));
    app
}

pub fn app_with(wile: WilePlugin) -> App {
    headless(App::new(), AssetPlugin { watch_for_changes_override: Some(false), ..Default::default() }, wile)
}

pub fn camp_with(plugin: impl FnOnce(WilePlugin) -> WilePlugin) -> App {
    walking(plugin(WilePlugin::new(Domain::parse(CAMP).unwrap())))
}

/// The domain needs a `walk`.
pub fn playing(domain: &str) -> App {
    walking(WilePlugin::new(Domain::parse(domain).unwrap()))
}

fn walking(plugin: WilePlugin) -> App {
    let mut app = app_with(plugin);
    app.add_action::<Walk>("walk").add_other_actions::<Work>();
    app
}

pub fn camp() -> App {
    camp_with(|plugin| plugin)
}

pub trait Scene {
    fn put(&mut self, bundle: impl Bundle, x: f32) -> Entity;
    fn tree(&mut self, x: f32) -> Entity;
    fn frames(&mut self, count: usize);
    fn wile(&mut self) -> Mut<'_, Wile>;
    fn step<A: Send + Sync + 'static>(&mut self, agent: Entity) -> Option<Mut<'_, Step<A>>>;
    fn heading(&mut self, agent: Entity) -> Option<Entity>;
    fn take_events(&mut self) -> Vec<(Entity, EventKind)>;
    /// For what another thread does. The limit only turns a hang into a failure.
    fn update_until(&mut self, has_happened: impl FnMut(&mut App) -> bool);
}

impl Scene for App {
    fn put(&mut self, bundle: impl Bundle, x: f32) -> Entity {
        self.world_mut().spawn((bundle, Transform::from_xyz(x, 0.0, 0.0))).id()
    }

    fn tree(&mut self, x: f32) -> Entity {
        self.put(Object::of("tree"), x)
    }

    fn frames(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    fn wile(&mut self) -> Mut<'_, Wile> {
        self.world_mut().resource_mut()
    }

    fn step<A: Send + Sync + 'static>(&mut self, agent: Entity) -> Option<Mut<'_, Step<A>>> {
        self.world_mut().get_mut(agent)
    }

    fn heading(&mut self, agent: Entity) -> Option<Entity> {
        Some(self.step::<Walk>(agent)?.target()?.entity)
    }

    fn take_events(&mut self) -> Vec<(Entity, EventKind)> {
        self.world_mut().resource_mut::<Messages<WileEvent>>().drain().map(|it| (it.entity, it.event.kind)).collect()
    }

    #[track_caller]
    fn update_until(&mut self, mut has_happened: impl FnMut(&mut App) -> bool) {
        let mut frames = (0..12_000).map(|_| {
            self.update();
            std::thread::sleep(Duration::from_millis(5));
            has_happened(self)
        });
        assert!(frames.any(|has_happened| has_happened), "it never happened");
    }
}
