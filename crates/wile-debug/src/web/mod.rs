//! What the page can ask. `page/types.js` describes each answer.

mod command;
mod goods;
mod graphs;
mod member;
#[cfg(test)]
mod page_types;
mod playback;
mod rings;
mod server;
mod timeline;
mod ways;
mod what_if;
mod work;
mod world;

use std::sync::{Arc, Mutex, PoisonError, RwLock};
use std::time::Instant;

use axum::http::{Method, StatusCode};
use serde::{Deserialize, Serialize};
use serde_json::json;
use wile::inspect;

pub use server::Server;

use crate::Error;
use crate::control::Control;
use crate::edit::Editor;
use crate::format::MemberId;
use crate::past::Past;
use crate::sync::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Mode {
    Recording,
    Scene,
    Game,
}

pub struct Site {
    pub mode: Mode,
    title: String,
    past: Arc<RwLock<Past>>,
    control: Option<Arc<Mutex<Control>>>,
    notice: Mutex<Option<String>>,
    layouts: Mutex<graphs::Layouts>,
    editor: Mutex<Option<Arc<Editor>>>,
}

#[derive(Debug)]
pub struct Refusal(StatusCode, String);

#[derive(Deserialize)]
struct Query {
    #[serde(default)]
    id: MemberId,
    at: Option<f64>,
    from: Option<f64>,
    to: Option<f64>,
    by: Option<f64>,
    goal: Option<String>,
    selected: Option<MemberId>,
}

impl Refusal {
    fn not_found() -> Refusal {
        Refusal(StatusCode::NOT_FOUND, "there is no such page".into())
    }

    fn bad(cause: impl ToString) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, cause.to_string())
    }
}

impl<E: Into<Error>> From<E> for Refusal {
    fn from(error: E) -> Refusal {
        Refusal::bad(error.into())
    }
}

fn to_json(value: impl Serialize) -> Result<Vec<u8>, Refusal> {
    serde_json::to_vec(&value).map_err(Refusal::bad)
}

fn from_json<'a, T: Deserialize<'a>>(body: &'a [u8]) -> Result<T, Refusal> {
    serde_json::from_slice(body).map_err(Refusal::bad)
}

impl Site {
    pub fn new(mode: Mode, title: &str, past: Arc<RwLock<Past>>, control: Option<Arc<Mutex<Control>>>) -> Site {
        let (notice, layouts, editor) = Default::default();
        Site { mode, title: title.into(), past, control, notice, layouts, editor }
    }

    pub fn set_notice(&self, notice: Option<String>) {
        *lock(&self.notice) = notice;
    }

    pub fn set_editor(&self, editor: Arc<Editor>) {
        *lock(&self.editor) = Some(editor);
    }

    fn answer(&self, method: &Method, route: &str, query: &str, body: &[u8]) -> Result<Vec<u8>, Refusal> {
        if let Some(control) = &self.control {
            lock(control).last_heard = Some(Instant::now());
        }
        if (method, route) == (&Method::POST, "command") {
            return to_json(self.command(from_json(body)?).map(|()| json!({}))?);
        }
        if route == "draft" {
            let editor = lock(&self.editor).clone().ok_or_else(|| Refusal::bad("there are no files to edit"))?;
            return match *method {
                Method::POST => to_json(editor.handle(from_json(body)?).map_err(Refusal::bad)?),
                _ => to_json(editor.view()),
            };
        }
        let query: Query = serde_urlencoded::from_str(query).map_err(Refusal::bad)?;
        let past = &*self.past.read().unwrap_or_else(PoisonError::into_inner);
        let time = past.moment_at(query.at);
        let (from, to) = (query.from.unwrap_or(0.0), query.to.unwrap_or(f64::INFINITY));
        past.checked(match (method.as_str(), route) {
            ("GET", "status") => to_json(self.status(past)),
            ("GET", "domain") => {
                let domain = &past.domain(time)?.0;
                let [kinds, events] = inspect::kinds_and_events(domain);
                let goals: Vec<_> = domain.goals().map(|goal| domain.goal_name(goal)).collect();
                let actions: Vec<_> = domain.actions().map(|action| domain.action_name(action)).collect();
                to_json(json!({
                    "facts": inspect::facts(domain),
                    "derived": inspect::derived_facts(domain),
                    "kinds": kinds,
                    "walked_to": inspect::kinds_walked_to(domain),
                    "events": events,
                    "goals": goals,
                    "actions": actions,
                }))
            }
            ("GET", "roster") => {
                to_json(past.members.iter().skip(from as usize).map(|member| &member.identity).collect::<Vec<_>>())
            }
            ("GET", "tick") => to_json(past.tick_beyond(time, query.by.unwrap_or(0.0))),
            ("GET", "world") => to_json(world::World::at(past, time, query.selected)),
            ("GET", "member") => {
                let name = &past.member(query.id)?.identity.name;
                self.control.iter().for_each(|control| lock(control).selected = Some(name.clone()));
                to_json(member::details(past, query.id, time)?)
            }
            ("GET", "timeline") => to_json(timeline::timeline(past, query.id, from, to)?),
            ("GET", "work") => to_json(work::WorkPlot::between(past, from, to)),
            ("GET", "graphs") => to_json(graphs::graphs(past, query.id, time, query.goal.as_deref(), &self.layouts)?),
            ("POST", "what-if") => to_json(what_if::compare(past, from_json(body)?)?),
            ("POST", "what-if/fields") => to_json(what_if::fields(past, from_json(body)?)?),
            _ => Err(Refusal::not_found()),
        })
    }

    fn status(&self, past: &Past) -> serde_json::Value {
        let draft = lock(&self.editor).as_ref().map(|editor| editor.status());
        json!({
            "title": self.title,
            "mode": self.mode,
            "start": past.start(),
            "end": past.end(),
            "revision": past.domains.last().map_or(0, |(_, (_, revision))| *revision),
            "edits": past.edits,
            "has_work": past.work.is_known(),
            "members": past.members.len(),
            "live": self.control.as_ref().map(|control| lock(control).pacing.clone()),
            "notice": lock(&self.notice).as_ref().or(draft.as_ref().and_then(|draft| draft.notice.as_ref())),
            "draft": draft,
        })
    }
}
