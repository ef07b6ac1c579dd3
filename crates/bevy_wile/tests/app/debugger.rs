use std::io::{Read, Write};
use std::net::TcpStream;

use bevy_app::App;
use bevy_time::{Time, Virtual};
use bevy_wile::WileDebugger;
use bevy_wile::prelude::*;

use crate::support::*;

fn command(app: &mut App, body: &str) {
    let url = app.world().resource::<WileDebugger>().url();
    let host = url.trim_start_matches("http://").trim_end_matches('/');
    let (mut stream, mut reply) = (TcpStream::connect(host).unwrap(), String::new());
    let head = format!("Host: {host}\r\nConnection: close\r\nContent-Type: application/json");
    write!(stream, "POST /api/command HTTP/1.1\r\n{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len()).unwrap();
    stream.read_to_string(&mut reply).unwrap();
    assert!(reply.starts_with("HTTP/1.1 200"), "{reply}");
    app.update();
}

#[test]
fn the_page_pauses_the_game_and_gives_its_own_speed_back() {
    let mut app = camp();
    app.insert_resource(WileDebugger::serve(0).unwrap());
    app.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.5);
    app.update();
    command(&mut app, r#"{"do":"pause"}"#);
    let (paused_at, ada) = (app.wile().time(), app.put(Agent::new(), 0.0));
    (0..3).for_each(|_| app.update());
    assert_eq!((app.wile().time(), app.step::<Work>(ada).is_some()), (paused_at, false));

    command(&mut app, r#"{"do":"play"}"#);
    app.update();
    assert_eq!((app.wile().time(), app.step::<Work>(ada).is_some()), (paused_at + 0.125, true));
}

#[test]
fn a_file_that_the_page_edits_is_reloaded_with_its_actions() {
    let folder = tempfile::tempdir().unwrap();
    let (mut app, file) = (camp(), folder.path().join("camp.toml"));
    std::fs::write(&file, CAMP).unwrap();
    let mut debugger = WileDebugger::serve(0).unwrap();
    debugger.edit(&file).unwrap();
    app.insert_resource(debugger);
    let ada = app.put(Agent::new(), 0.0);
    app.update();
    std::fs::write(&file, "actions.hum = {}\ngoals.idle.does = 'hum'").unwrap();
    app.update_until(|app| app.step::<Work>(ada).is_some_and(|step| step.action() == "hum"));
}
