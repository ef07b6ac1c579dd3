//! Serves the debugger's page from a Bevy app.

use std::sync::{Mutex, MutexGuard, PoisonError};

use bevy_app::{App, Last};
use bevy_asset::Assets;
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};
use wile_debug::Debugger;

use crate::{DomainAsset, Wile, WileDomain};

/// Serves the debugger's page while it is in the world. The page pauses and paces the game through `Time<Virtual>`.
#[derive(Resource, Debug)]
pub struct WileDebugger(Mutex<Debugger>);

impl WileDebugger {
    /// Listens on a loopback port, or with 0 on a free one.
    pub fn serve(port: u16) -> std::io::Result<WileDebugger> {
        Debugger::serve(port).map(|debugger| WileDebugger(Mutex::new(debugger)))
    }

    /// Where to point a browser.
    pub fn url(&self) -> String {
        self.lock().url()
    }

    /// Gives the page an Edit tab for the domain's file on disk, such as `assets/guards.toml`.
    pub fn edit(&mut self, domain_file: impl AsRef<std::path::Path>) -> Result<(), wile::LoadError> {
        self.lock().edit(domain_file)
    }

    fn lock(&self) -> MutexGuard<'_, Debugger> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub(crate) fn add_to(app: &mut App) {
    app.add_systems(Last, (show_mistakes, update.run_if(Wile::ready)));
}

fn show_mistakes(
    debugger: Option<Res<WileDebugger>>,
    wanted: Option<Res<WileDomain>>,
    assets: Res<Assets<DomainAsset>>,
    mut shown: Local<Option<String>>,
) {
    let Some((debugger, wanted)) = debugger.zip(wanted) else { return };
    let mistakes = assets.get(&wanted.0).and_then(|asset| asset.domain().err()).map(ToString::to_string);
    if debugger.is_added() || *shown != mistakes {
        debugger.lock().set_notice(mistakes.clone());
        *shown = mistakes;
    }
}

fn update(
    debugger: Option<Res<WileDebugger>>,
    mut wile: ResMut<Wile>,
    mut time: ResMut<Time<Virtual>>,
    mut own_speed: Local<Option<f64>>,
) {
    let before = wile.domain().clone();
    let speed = debugger.map_or(1.0, |debugger| debugger.lock().update(&mut wile));
    wile.version += u64::from(!wile::inspect::is_same(wile.domain(), &before));
    wile.is_held = speed == 0.0;
    if speed != 1.0 {
        let own_speed = *own_speed.get_or_insert(time.relative_speed_f64());
        time.set_relative_speed_f64(own_speed * speed);
    } else if let Some(own_speed) = own_speed.take() {
        time.set_relative_speed_f64(own_speed);
    }
}
