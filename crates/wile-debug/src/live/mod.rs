//! The debugger for a game that is running.
//!
//! The game's thread only tells what has changed and looks at [`Control`]. Another thread files the
//! changes, and the server's threads read them, so nothing that a browser does can hold the game up.

mod breakpoints;

use std::collections::VecDeque;
use std::io;
use std::path::Path;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Instant;

use wile::{AgentId, Domain, LoadError, Runtime, inspect};
use wile_sandbox::Sandbox;

use crate::control::{Control, Host, PendingJob};
use crate::edit::Versions;
use crate::format::Frame;
use crate::observe::Observer;
use crate::past::Past;
use crate::scenery::Scenery;
use crate::sync::{Worker, lock};
use crate::web::{Mode, Server, Site};
use breakpoints::Detector;

// How much of the past is kept.
const MAX_SECONDS: f64 = 1200.0;
const MAX_CHANGES: usize = 2_000_000;
/// How many of the agents that the page selected stay watched.
const MAX_WATCHED: usize = 8;

/// Serves a page that shows and steers a running game. Dropping it stops the server, and waits for its threads.
///
/// It keeps up to the last 20 minutes. The agents that are selected in the page become
/// [watched](Runtime::watch); watch others yourself to have their exact rejections from the start.
pub struct Debugger {
    server: Server,
    site: Arc<Site>,
    control: Arc<Mutex<Control>>,
    frames: Sender<(Frame, FrameKind)>,
    /// After `frames`, as it ends when that is dropped.
    _archive: Worker,
    observer: Observer,
    detector: Detector,
    watched: VecDeque<AgentId>,
    last_time: Option<f64>,
    /// The game was last told not to tick.
    is_held: bool,
    domains: Option<Versions<Domain>>,
}

/// What a frame tells of.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FrameKind {
    Tick,
    Edits,
    AnotherRuntime,
}

impl Debugger {
    /// Listens on a loopback port, or with 0 on a free one.
    pub fn serve(port: u16) -> io::Result<Debugger> {
        Debugger::start(port, Mode::Game, "Game")
    }

    /// For `wile debug`. Not stable.
    #[doc(hidden)]
    pub fn serve_scene(port: u16, title: &str, paused: bool) -> io::Result<Debugger> {
        Debugger::start(port, Mode::Scene, title).inspect(|debugger| lock(&debugger.control).pacing.paused = paused)
    }

    fn start(port: u16, mode: Mode, title: &str) -> io::Result<Debugger> {
        let (past, control) = (Arc::<RwLock<Past>>::default(), Arc::<Mutex<Control>>::default());
        let site = Arc::new(Site::new(mode, title, past.clone(), Some(control.clone())));
        let server = Server::start(port, site.clone())?;
        let (frames, received) = channel::<(Frame, FrameKind)>();
        let archive_site = site.clone();
        let archive = Worker::spawn("archive", move || {
            while let Ok(first) = received.recv() {
                let mut past = past.write().unwrap_or_else(PoisonError::into_inner);
                for (frame, kind) in [first].into_iter().chain(received.try_iter().take(64)) {
                    if kind == FrameKind::AnotherRuntime {
                        past.start_over();
                    }
                    let added = if kind == FrameKind::Edits { past.add_edits(frame.changes) } else { past.add(frame) };
                    if let Err(cause) = added {
                        archive_site.set_notice(Some(format!("A tick was lost: {cause}")));
                    }
                }
                past.keep_within(MAX_SECONDS, MAX_CHANGES);
            }
        })?;
        Ok(Debugger {
            server,
            site,
            control,
            frames,
            _archive: archive,
            observer: Observer::default(),
            detector: Detector::default(),
            watched: VecDeque::new(),
            last_time: None,
            is_held: false,
            domains: None,
        })
    }

    /// Gives the page an Edit tab for the game's domain file and those that it includes, and watches them on disk.
    ///
    /// [`update`](Self::update) [reloads](Runtime::reload) each version that has no mistakes.
    pub fn edit(&mut self, domain_file: impl AsRef<Path>) -> Result<(), LoadError> {
        let (domains, _) = Versions::open(domain_file.as_ref(), Domain::from_document)?;
        self.show_editor(&domains);
        self.domains = Some(domains);
        Ok(())
    }

    /// For `wile debug`, which reloads whole scenes itself. Not stable.
    #[doc(hidden)]
    pub fn show_editor<T>(&self, versions: &Versions<T>) {
        self.site.set_editor(versions.editor.clone());
    }

    /// Where to point a browser.
    pub fn url(&self) -> String {
        self.server.url()
    }

    /// Whether the page or a breakpoint has paused the game.
    pub fn is_paused(&self) -> bool {
        lock(&self.control).pacing.paused
    }

    /// Shows a message at the top of the page, such as why a reload failed, or takes it away.
    pub fn set_notice(&self, notice: Option<String>) {
        self.site.set_notice(notice);
    }

    /// The walls and routes that the map shows.
    pub fn scenery(&mut self) -> &mut Scenery {
        &mut self.observer.scenery
    }

    /// Call it once a frame, paused or not. It takes in the last tick and carries out the page's edits.
    ///
    /// It returns how fast the page wants the next frame to go: 1 as a rule, and 0 while it is
    /// paused, when the game should not tick. It never waits for the page.
    pub fn update(&mut self, runtime: &mut Runtime) -> f64 {
        self.update_host(&mut Host::Game(runtime))
    }

    /// Like [`update`](Self::update), with the scene's walls, routes and answers. Not stable.
    #[doc(hidden)]
    pub fn update_scene(&mut self, sandbox: &mut Sandbox) -> f64 {
        self.update_host(&mut Host::Scene(sandbox))
    }

    fn update_host(&mut self, host: &mut Host<'_>) -> f64 {
        let runtime = host.runtime();
        let (jobs, selected) = {
            let control = &mut *lock(&self.control);
            control.release_if_timed_out(self.site.mode == Mode::Game);
            (std::mem::take(&mut control.jobs), control.selected.take())
        };
        if let Some(agent) = selected.and_then(|name| runtime.as_agent(inspect::labelled(runtime, &name).ok()?)) {
            self.watch(runtime, agent);
        }
        // A game may tick with no time passing, but a scene changes within a moment only by being edited.
        self.capture(host, self.is_held || self.site.mode == Mode::Scene);
        let mut is_edited = !jobs.is_empty();
        for PendingJob { job, reply, .. } in jobs.into_iter().filter(|pending| Instant::now() < pending.deadline) {
            _ = reply.send(job(host));
        }
        if let Some(domains) = &self.domains {
            is_edited |= domains.reload_with(|domain| host.runtime().reload(domain));
        }
        if is_edited {
            self.capture(host, true);
        }
        let speed = lock(&self.control).take_speed();
        self.is_held = speed == 0.0;
        speed
    }

    /// Sends what has changed to be filed, and pauses if that meets a breakpoint.
    fn capture(&mut self, host: &mut Host<'_>, may_be_edits: bool) {
        if let Host::Scene(sandbox) = host {
            self.observer.scenery.follow(sandbox);
        }
        let (frame, is_another_runtime) = self.observer.observe(host.runtime());
        let breakpoints = lock(&self.control).pacing.breakpoints.clone();
        let hit = self.detector.hit(&frame, &breakpoints);
        let is_same_moment = self.last_time.replace(frame.time) == Some(frame.time);
        let kind = match (is_another_runtime, is_same_moment && may_be_edits) {
            (true, _) => FrameKind::AnotherRuntime,
            (false, true) => FrameKind::Edits,
            (false, false) => FrameKind::Tick,
        };
        if !is_same_moment || !frame.changes.is_empty() {
            _ = self.frames.send((frame, kind));
        }
        if hit.is_some() {
            let control = &mut *lock(&self.control);
            (control.pacing.paused, control.pacing.hit, control.steps_owed) = (true, hit, 0);
        }
    }

    fn watch(&mut self, runtime: &mut Runtime, agent: AgentId) {
        if runtime.is_watched(agent) == Ok(false) && runtime.watch(agent, true).is_ok() {
            self.watched.push_front(agent);
            self.watched
                .split_off(MAX_WATCHED.min(self.watched.len()))
                .into_iter()
                .for_each(|agent| _ = runtime.watch(agent, false));
        }
    }
}

impl Drop for Debugger {
    fn drop(&mut self) {
        let control = &mut *lock(&self.control);
        control.is_closed = true;
        control.jobs.clear();
    }
}

impl std::fmt::Debug for Debugger {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Debugger").finish_non_exhaustive()
    }
}
