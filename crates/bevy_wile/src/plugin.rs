//! The plugin, and the order of its systems.

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{AssetApp, AssetPath, AssetServer, Assets};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{InternedScheduleLabel, ScheduleLabel};
use wile::Domain;

use crate::answers::Answers;
use crate::asset::{self, DomainAsset, DomainLoader, WileDomain};
use crate::performers::{self, Performers};
use crate::roster::{self, Roster};
use crate::{Agent, Object, Restored, Wile, WileEvent, tick};

/// Runs Wile once a frame, in `PreUpdate`. Add it after `DefaultPlugins`, or after the asset, time and transform plugins.
pub struct WilePlugin {
    source: Source,
    schedule: InternedScheduleLabel,
    is_ticking: bool,
}

enum Source {
    Later,
    File(AssetPath<'static>),
    Code(Domain),
}

/// The parts of Wile's frame, in order. All but `Load` wait until there is a domain.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WileSystems {
    /// Takes in a new version of the domain.
    Load,
    /// Adds, moves and removes agents and objects.
    Sync,
    /// Feeds facts, and passes on what each [`Step`](crate::Step) was told. Write your own facts here.
    Write,
    /// Plans, and advances by the schedule's `Time`.
    Tick,
    /// Adds and removes steps, and writes each [`WileEvent`].
    Read,
}

/// The schedule that the plugin was given.
#[derive(Resource)]
pub(crate) struct Frame(pub InternedScheduleLabel);

impl Default for WilePlugin {
    /// With no domain until the game inserts a [`WileDomain`].
    fn default() -> Self {
        WilePlugin { source: Source::Later, schedule: PreUpdate.intern(), is_ticking: true }
    }
}

impl WilePlugin {
    /// With the domain in this asset. It reloads when the asset, or a file that it includes, changes.
    pub fn load(path: impl Into<AssetPath<'static>>) -> Self {
        WilePlugin { source: Source::File(path.into()), ..Default::default() }
    }

    /// With a domain that was parsed or built in code.
    pub fn new(domain: Domain) -> Self {
        WilePlugin { source: Source::Code(domain), ..Default::default() }
    }

    /// Runs in another schedule, such as `FixedPreUpdate`.
    pub fn in_schedule(self, schedule: impl ScheduleLabel) -> Self {
        WilePlugin { schedule: schedule.intern(), ..self }
    }

    /// For a game that is played in turns: Wile thinks only after [`Wile::take_turn`].
    pub fn turn_based(self) -> Self {
        WilePlugin { is_ticking: false, ..self }
    }
}

impl Plugin for WilePlugin {
    fn build(&self, app: &mut App) {
        use WileSystems::*;
        assert!(
            app.world().contains_resource::<AssetServer>(),
            "add `WilePlugin` after `AssetPlugin` or `DefaultPlugins`"
        );
        let loader = DomainLoader(app.world().resource::<AssetServer>().clone());
        app.init_asset::<DomainAsset>()
            .register_asset_loader(loader)
            .register_type::<Agent>()
            .register_type::<Object>()
            .register_type::<Restored>()
            .register_type::<WileDomain>()
            .add_observer(roster::note_switch::<Add>)
            .add_observer(roster::note_switch::<Remove>)
            .add_message::<WileEvent>()
            .insert_resource(Frame(self.schedule))
            .insert_resource(Wile::new(self.is_ticking))
            .init_resource::<Roster>()
            .init_resource::<Answers>()
            .init_resource::<Performers>()
            .configure_sets(self.schedule, (Load, (Sync, Write, Tick, Read).chain().run_if(Wile::ready)).chain())
            .add_systems(
                self.schedule,
                (
                    (asset::await_includes, asset::adopt).in_set(Load).after(bevy_asset::AssetTrackingSystems),
                    (roster::follow, roster::update, performers::resume).chain().in_set(Sync),
                    tick::tick.in_set(Tick).run_if(Wile::running),
                    performers::deliver.in_set(Read),
                ),
            );
        #[cfg(all(feature = "debugger", not(target_family = "wasm")))]
        crate::debugger::add_to(app);

        let world = app.world_mut();
        let handle = match &self.source {
            Source::Later => return,
            Source::File(path) => world.resource::<AssetServer>().load(path.clone()),
            Source::Code(domain) => world.resource_mut::<Assets<DomainAsset>>().add(domain.clone()),
        };
        world.insert_resource(WileDomain(handle));
    }
}

impl std::fmt::Debug for WilePlugin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("WilePlugin").field("schedule", &self.schedule).finish_non_exhaustive()
    }
}
