use std::path::Path;
use std::sync::mpsc::channel;

use bevy_app::App;
use bevy_asset::io::memory::{Dir, MemoryAssetReader};
use bevy_asset::io::{AssetSourceBuilder, AssetSourceEvent, AssetSourceId, AssetWatcher};
use bevy_asset::{AssetApp, AssetMode, AssetPlugin, Assets};
use bevy_wile::prelude::*;
use bevy_wile::{DomainAsset, WileDomain};

use crate::support::*;

struct Watcher;

impl AssetWatcher for Watcher {}

/// An app whose `ai/main.toml` includes `camp.toml`, and a way to write that.
fn app_with_files(camp: Option<&str>) -> (App, impl Fn(&str) + use<>) {
    let (files, (found, changes)) = (Dir::default(), channel());
    files.insert_asset_text(Path::new("ai/main.toml"), "include = '../camp.toml'");
    camp.into_iter().for_each(|camp| files.insert_asset_text(Path::new("camp.toml"), camp));
    let reader = MemoryAssetReader { root: files.clone() };
    let source = AssetSourceBuilder::new(move || Box::new(reader.clone())).with_watcher(move |changes| {
        found.send(changes).unwrap();
        Some(Box::new(Watcher))
    });
    let mut app = App::new();
    app.register_asset_source(AssetSourceId::Default, source);
    let assets = AssetPlugin { watch_for_changes_override: Some(true), ..Default::default() };
    let mut app = headless(app, assets, WilePlugin::load("ai/main.toml"));
    app.add_action::<Walk>("walk").add_other_actions::<Work>();
    let changes = changes.recv().unwrap();
    (app, move |text| {
        let is_new = files.get_asset(Path::new("camp.toml")).is_none();
        let event = if is_new { AssetSourceEvent::AddedAsset } else { AssetSourceEvent::ModifiedAsset };
        files.insert_asset_text(Path::new("camp.toml"), text);
        changes.send_blocking(event("camp.toml".into())).unwrap();
    })
}

fn mistakes(app: &mut App) -> Option<String> {
    let asset = app.world().resource::<Assets<DomainAsset>>().get(&app.world().resource::<WileDomain>().0)?;
    asset.domain().err().map(ToString::to_string)
}

#[test]
fn a_changed_include_reloads_and_a_broken_one_leaves_the_old_domain() {
    let (mut app, write) = app_with_files(Some(CAMP));
    app.wile().set_budget(Some(1));
    let (tree, ada) = (app.tree(5.0), app.put(Agent::new().fact("wood", 1), 0.0));
    app.update_until(|app| app.heading(ada) == Some(tree));
    let run = *app.step::<Walk>(ada).unwrap().run();

    write(&CAMP.replace("wood >= 2", "wod >= 2"));
    app.update_until(|app| mistakes(app).is_some_and(|text| text.contains("camp.toml:") && text.contains("`wod`")));
    write(&format!("{CAMP}kinds.rock = {{}}"));
    app.update_until(|app| app.wile().domain().kind("rock").is_ok());
    assert_eq!((*app.step::<Walk>(ada).unwrap().run(), app.wile().fact(ada, "wood")), (run, Ok(1.0)));

    write("actions.hum = {}\ngoals.idle.does = 'hum'");
    app.update_until(|app| app.step::<Work>(ada).is_some_and(|step| step.action() == "hum"));
    assert!(app.step::<Walk>(ada).is_none());
}

#[test]
fn an_include_that_is_broken_from_the_start_is_watched() {
    let (mut app, write) = app_with_files(Some("include = 'lost.toml'"));
    let ada = app.put(Agent::new(), 0.0);
    app.update_until(|app| mistakes(app).is_some_and(|text| text.contains("cannot include `lost.toml`")));
    write(&format!("\u{feff}{}", CAMP.replace('\n', "\r\n")));
    app.update_until(|app| app.step::<Work>(ada).is_some());
}

#[test]
fn an_include_that_is_missing_at_first_is_watched() {
    let (mut app, write) = app_with_files(None);
    let ada = app.put(Agent::new(), 0.0);
    app.update_until(|app| mistakes(app).is_some_and(|text| text.contains("cannot include `../camp.toml`")));
    write(CAMP);
    app.update_until(|app| app.step::<Work>(ada).is_some());
    write(&format!("{CAMP}kinds.rock = {{}}"));
    app.update_until(|app| app.wile().domain().kind("rock").is_ok());
}

#[test]
fn plain_toml_files_load_as_processed_assets() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_string_lossy().into_owned();
    std::fs::create_dir(path("assets")).unwrap();
    std::fs::write(path("assets/ada.toml"), "include = 'camp.toml'").unwrap();
    std::fs::write(path("assets/camp.toml"), CAMP).unwrap();
    // With the processor, and then as a shipped game, which has only what that made.
    for processes in [true, false] {
        let assets = AssetPlugin {
            file_path: path("assets"),
            processed_file_path: path("imported"),
            mode: AssetMode::Processed,
            use_asset_processor_override: Some(processes),
            watch_for_changes_override: Some(false),
            ..Default::default()
        };
        let mut app = headless(App::new(), assets, WilePlugin::load("ada.toml"));
        app.update_until(|app| app.wile().domain().kind("tree").is_ok());
    }
}
