//! Steer an intruder among the guards of `examples/ambush`. Edit its files while this runs, and the guards change.

mod depot;
mod guards;
mod intruder;
mod navmesh;
mod view;
mod walking;
mod walls;

use bevy::prelude::*;
use bevy_wile::WileDebugger;
use bevy_wile::prelude::*;
use wile_sandbox::Scene;

const FILES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../examples/ambush");

fn main() -> Result {
    let window = Window { title: "Wile: the ambush".into(), resolution: (1400, 720).into(), ..default() };
    let mut app = App::new();
    app.add_plugins(
        DefaultPlugins
            .set(AssetPlugin { file_path: std::fs::canonicalize(FILES)?.display().to_string(), ..default() })
            .set(WindowPlugin { primary_window: Some(window), ..default() }),
    );
    app.insert_resource(walls::Walls::of(&Scene::load(format!("{FILES}/scene.toml"))?))
        .add_plugins((WilePlugin::load("domain.toml"), depot::plugin, walls::plugin, navmesh::plugin))
        .add_plugins((guards::plugin, walking::plugin, intruder::plugin, view::plugin));

    if std::env::args().any(|argument| argument == "--debugger") {
        let debugger = WileDebugger::serve(0)?;
        info!("the debugger is at {}", debugger.url());
        app.insert_resource(debugger);
    }
    app.run();
    Ok(())
}
