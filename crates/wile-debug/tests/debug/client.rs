//! Speaks plain HTTP to a server that a test has started, and plays the game that it shows.

use std::io::{Read, Write};
use std::net::{Ipv4Addr, TcpStream};
use std::thread;
use std::time::Duration;

use serde_json::Value;
use wile_debug::Debugger;
use wile_sandbox::Sandbox;

#[derive(Clone, Copy)]
pub struct Client {
    pub port: u16,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub head: String,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        assert_eq!(self.status, 200, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    pub fn assert_refused(&self, status: u16, words: &str) {
        let error = serde_json::from_str::<Value>(&self.body).unwrap()["error"].to_string();
        assert!(self.status == status && error.contains(words), "{self:?}");
    }
}

impl Client {
    pub fn of(url: &str) -> Client {
        Client { port: url.strip_prefix("http://127.0.0.1:").unwrap().trim_end_matches('/').parse().unwrap() }
    }

    pub fn connect(self) -> TcpStream {
        TcpStream::connect((Ipv4Addr::LOCALHOST, self.port)).unwrap()
    }

    pub fn host(self) -> String {
        format!("Host: 127.0.0.1:{}", self.port)
    }

    pub fn send(self, request: &str, headers: &[&str], body: &str) -> Reply {
        let (mut stream, mut reply) = (self.connect(), String::new());
        let (headers, length) = (headers.join("\r\n"), body.len());
        let request =
            format!("{request} HTTP/1.1\r\n{headers}\r\nConnection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut reply).unwrap();
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply { status: head[9..12].parse().unwrap(), head: head.into(), body: body.into() }
    }

    pub fn ask(self, route: &str) -> Reply {
        self.send(&format!("GET /api/{route}"), &[&self.host()], "")
    }

    #[track_caller]
    pub fn get(self, route: &str) -> Value {
        self.ask(route).json()
    }

    pub fn post(self, route: &str, body: Value) -> Reply {
        self.send(&format!("POST /api/{route}"), &[&self.host(), "Content-Type: application/json"], &body.to_string())
    }
}

/// Posts a command that is answered once a frame has taken it, and runs frames meanwhile.
pub fn edit(client: Client, command: Value, mut frame: impl FnMut()) -> Reply {
    let page = thread::spawn(move || client.post("command", command));
    eventually(|| {
        frame();
        page.is_finished()
    });
    page.join().unwrap()
}

/// Waits for another thread. The limit only turns a hang into a failure.
#[track_caller]
pub fn eventually(mut has_happened: impl FnMut() -> bool) {
    assert!(
        (0..12_000).any(|_| has_happened() || {
            thread::sleep(Duration::from_millis(5));
            false
        }),
        "it never happened"
    );
}

pub struct Live {
    pub sandbox: Sandbox,
    pub debugger: Debugger,
    pub client: Client,
    is_scene: bool,
}

impl Live {
    /// The debugger takes it for a game.
    pub fn new(sandbox: Sandbox) -> Live {
        let debugger = Debugger::serve(0).unwrap();
        Live { sandbox, client: Client::of(&debugger.url()), debugger, is_scene: false }
    }

    /// As `wile debug` serves it.
    pub fn scene(sandbox: Sandbox) -> Live {
        let debugger = Debugger::serve_scene(0, "Scene", false).unwrap();
        Live { sandbox, client: Client::of(&debugger.url()), debugger, is_scene: true }
    }

    pub fn update(&mut self) -> f64 {
        match self.is_scene {
            true => self.debugger.update_scene(&mut self.sandbox),
            false => self.debugger.update(self.sandbox.runtime_mut()),
        }
    }

    /// Plays so many frames, and waits until the server has them.
    pub fn play(&mut self, frames: usize) {
        for _ in 0..frames {
            self.sandbox.tick();
            self.update();
        }
        self.catch_up();
    }

    pub fn catch_up(&self) {
        eventually(|| {
            let status = self.client.get("status");
            status["end"] == self.sandbox.runtime().time() && status["members"] != 0
        });
    }

    pub fn edit(&mut self, command: Value) -> Reply {
        edit(self.client, command, || _ = self.update())
    }
}
