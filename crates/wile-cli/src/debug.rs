//! `wile debug`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::thread;
use std::time::{Duration, Instant};

use wile_debug::{Debugger, Recording, Versions};
use wile_sandbox::{Sandbox, Scene, TICKS_PER_SECOND};

use crate::failure::Failure;
use crate::pacing::Pacing;
use crate::watching::{Awaited, Watching};
use crate::{Answer, why};

const DEFAULT_PORT: u16 = 7878;
/// How soon the page's commands are seen to while no tick is due.
const NAP: Duration = Duration::from_millis(20);

#[derive(clap::Args)]
pub struct Options {
    /// A scene to run and edit live, or a recording
    file: PathBuf,
    /// The loopback port; 0 is any free one [default: 7878, or any if that is taken]
    #[arg(long)]
    port: Option<u16>,
    /// Stop after the first tick
    #[arg(long)]
    paused: bool,
    #[command(flatten)]
    pacing: Pacing,
    #[command(flatten)]
    watching: Watching,
}

pub fn run(options: &Options, out: &mut dyn Write) -> Answer {
    let title = options.file.to_string_lossy();
    let is_free = |port: &u16| std::net::TcpListener::bind((std::net::Ipv4Addr::LOCALHOST, *port)).is_ok();
    let port = || options.port.or_else(|| Some(DEFAULT_PORT).filter(is_free)).unwrap_or(0);
    let cannot_listen = |error: io::Error| Failure::in_flag("--port", error);
    if Recording::is_at(&options.file) {
        if let Some(flag) = options.pacing.flag() {
            return Err(Failure::in_flag(
                flag,
                "it is for a scene, and a recording keeps the one that it was made with",
            ));
        }
        let server = why::open(&options.file)?.serve(port(), &title).map_err(cannot_listen)?;
        announce(out, &server.url())?;
        loop {
            thread::park();
        }
    }
    let (versions, scene) = Versions::open(&options.file, Scene::from_document)?;
    let mut sandbox = Sandbox::new(&scene);
    options.pacing.apply(sandbox.runtime_mut());
    let mut awaited = options.watching.start(&mut sandbox)?;
    let mut debugger = Debugger::serve_scene(port(), &title, options.paused).map_err(cannot_listen)?;
    debugger.show_editor(&versions);
    tick(&mut sandbox, &mut awaited);
    debugger.update_scene(&mut sandbox);
    announce(out, &debugger.url())?;
    play(sandbox, debugger, Edits { versions, scene, options, awaited })
}

fn tick(sandbox: &mut Sandbox, awaited: &mut Awaited) {
    sandbox.tick_as_game(|runtime, dt, game| {
        awaited.watch_arrivals(runtime);
        runtime.tick(dt, game)
    });
}

/// Brings edits into the running scene.
struct Edits<'a> {
    versions: Versions<Scene>,
    /// The latest version.
    scene: Scene,
    options: &'a Options,
    awaited: Awaited,
}

impl Edits<'_> {
    fn apply(&mut self, sandbox: &mut Sandbox) {
        let is_reloaded = self.versions.reload_with(|scene| {
            self.scene = scene;
            sandbox.reload(&self.scene)
        });
        let is_restarted = self.versions.take_restart();
        if is_restarted {
            *sandbox = Sandbox::new(&self.scene);
            self.options.pacing.apply(sandbox.runtime_mut());
        }
        if is_reloaded || is_restarted {
            // An agent that `--watch` names may have been edited away.
            self.awaited = self.options.watching.start(sandbox).unwrap_or_default();
            if is_restarted { tick(sandbox, &mut self.awaited) } else { sandbox.settle() }
        }
    }
}

fn announce(out: &mut dyn Write, url: &str) -> io::Result<()> {
    writeln!(out, "{url}\nOpen this in a browser. Ctrl-C stops the server.")?;
    out.flush()
}

fn play(mut sandbox: Sandbox, mut debugger: Debugger, mut edits: Edits<'_>) -> ! {
    // The scene's time that the clock has got ahead by, in ticks. A slow scene does not build up a debt.
    let (mut owed, mut last) = (0.0_f64, Instant::now());
    loop {
        edits.apply(&mut sandbox);
        let speed = debugger.update_scene(&mut sandbox);
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        owed = (owed + elapsed.as_secs_f64() * speed * f64::from(TICKS_PER_SECOND)).min(2.0 + speed);
        // A speed while paused is a single step.
        if speed > 0.0 && (owed >= 1.0 || debugger.is_paused()) {
            tick(&mut sandbox, &mut edits.awaited);
            owed = (owed - 1.0).max(0.0);
        } else {
            thread::sleep(NAP.div_f64(speed.max(1.0)));
        }
    }
}
