//! Loads domains, and looks up their names.

use std::ffi::{CString, c_char, c_void};
use std::io;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use wile::{
    ActionId, EventId, Fact, FurtherName, GoalId, JobId, KindId, OptionId, RoleId, SensorId, Subject, Symbol, TaskId,
    TypeId,
};

use crate::pointers::{answer, free, handle, text, write_ids, write_text};
use crate::status::{Checked, Status, fail, guard};
use crate::values::{Id, pick};

/// Facts, actions and goals, checked and compiled. Any number of threads and runtimes may share one.
#[derive(Clone)]
pub struct Domain(Arc<RwLock<wile::Domain>>);

impl Domain {
    pub(crate) fn new(domain: wile::Domain) -> Domain {
        Domain(Arc::new(RwLock::new(domain)))
    }

    pub(crate) fn get(&self) -> wile::Domain {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn set(&self, domain: &wile::Domain) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = domain.clone();
    }
}

pub(crate) unsafe fn give_domain(out: *mut *mut Domain, load: impl FnOnce() -> Checked<wile::Domain>) -> Status {
    guard(|| answer(out, || Ok(Box::into_raw(Box::new(Domain::new(load()?))))))
}

/// Gives the text of the file at `path`, or null if there is none. The text need last only until the next call.
pub type ReadFn = Option<unsafe extern "C" fn(context: *mut c_void, path: *const c_char) -> *const c_char>;

/// Reads a TOML file and those that it includes. A scene's tables are passed over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_domain_load(path: *const c_char, out: *mut *mut Domain) -> Status {
    give_domain(out, || Ok(wile::Domain::load(text(path, "path")?)?))
}

/// Like `wile_domain_load`, for a game that keeps its files somewhere other than on disk. Paths have `/` between their parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_domain_load_with(
    path: *const c_char,
    read: ReadFn,
    context: *mut c_void,
    out: *mut *mut Domain,
) -> Status {
    give_domain(out, || {
        let read = read.ok_or_else(|| fail(Status::NullPointer, "`read` is null"))?;
        let read = |path: &Path| {
            let path = CString::new(path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))?;
            let found = read(context, path.as_ptr()).as_ref().ok_or(io::ErrorKind::NotFound)?;
            std::ffi::CStr::from_ptr(found).to_str().map(String::from).map_err(io::Error::other)
        };
        Ok(wile::Domain::load_with(text(path, "path")?, read)?)
    })
}

/// Reads TOML text that has no `include`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_domain_parse(toml: *const c_char, out: *mut *mut Domain) -> Status {
    give_domain(out, || Ok(wile::Domain::parse(text(toml, "toml")?)?))
}

/// Frees a domain, or does nothing with null. Runtimes that were made from it go on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_domain_free(domain: *mut Domain) {
    free(domain);
}

/// The sorts of thing that a domain names.
#[repr(u32)]
#[derive(Clone, Copy)]
pub enum Sort {
    /// A fact. A kind's is looked up as `kind.fact`.
    Fact,
    /// An action.
    Action,
    /// A goal.
    Goal,
    /// An option of an action or goal.
    Option,
    /// A task inside an action.
    Task,
    /// A type of agent.
    Type,
    /// A kind of object.
    Kind,
    /// A question that the game answers.
    Sensor,
    /// An event that the domain declares, such as a gunshot.
    Event,
    /// One of the values of an enum fact.
    Symbol,
    /// The name under which an action or goal has a further target, in its `with`.
    FurtherName,
    /// A derived fact.
    Derived,
    /// A job.
    Job,
    /// The name of a role in a job.
    Role,
}

pub(crate) fn as_sort(sort: u32) -> Checked<Sort> {
    use Sort::*;
    pick(
        [Fact, Action, Goal, Option, Task, Type, Kind, Sensor, Event, Symbol, FurtherName, Derived, Job, Role],
        sort,
        "WileSort",
    )
}

/// For the names that Rust takes as text. An id depends only on the name, so it is that of a symbol spelt alike.
fn id_for(name: &str) -> Id {
    crate::values::Value::from(wile::Value::from(name)).id
}

pub(crate) fn derived_name(domain: &wile::Domain, id: Id) -> Option<&str> {
    domain.derived_facts().find(|name| id_for(name) == id)
}

fn find_derived(domain: &wile::Domain, name: &str) -> Checked<Id> {
    let id = id_for(name);
    derived_name(domain, id).map(|_| id).ok_or_else(|| {
        let help = wile::inspect::nearest_name(name, domain.derived_facts());
        let help = help.map(|nearest| format!("; did you mean `{nearest}`?")).unwrap_or_default();
        fail(Status::UnknownName, format_args!("unknown derived fact `{name}`{help}"))
    })
}

fn find_further_name(domain: &wile::Domain, name: &str) -> Checked<Id> {
    Some(id_for(name))
        .filter(|id| !domain.further_name(FurtherName::from_bits(*id)).is_empty())
        .ok_or_else(|| fail(Status::UnknownName, format_args!("no action or goal has `{name}` in its `with`")))
}

pub(crate) fn as_subject(sort: u32, id: Id) -> Checked<Subject> {
    match as_sort(sort)? {
        Sort::Action => Ok(ActionId::from_bits(id).into()),
        Sort::Goal => Ok(GoalId::from_bits(id).into()),
        _ => Err(fail(Status::BadArgument, "`sort` must be WILE_ACTION or WILE_GOAL")),
    }
}

/// The id of what has this name. `sort` is a `WileSort`. Look each up once, and keep it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_id(domain: *const Domain, sort: u32, name: *const c_char, out: *mut Id) -> Status {
    guard(|| {
        answer(out, || {
            let (domain, name) = (handle(domain, "domain")?.get(), text(name, "name")?);
            Ok(match as_sort(sort)? {
                Sort::Fact => domain.fact::<wile::Value>(name)?.to_bits(),
                Sort::Action => domain.action(name)?.to_bits(),
                Sort::Goal => domain.goal(name)?.to_bits(),
                Sort::Option => domain.option(name)?.to_bits(),
                Sort::Task => domain.task(name)?.to_bits(),
                Sort::Type => domain.agent_type(name)?.to_bits(),
                Sort::Kind => domain.kind(name)?.to_bits(),
                Sort::Sensor => domain.sensor(name)?.to_bits(),
                Sort::Event => domain.event(name)?.to_bits(),
                Sort::Symbol => domain.symbol(name)?.to_bits(),
                Sort::FurtherName => find_further_name(&domain, name)?,
                Sort::Job => domain.job(name)?.to_bits(),
                Sort::Role => domain.role(name)?.to_bits(),
                Sort::Derived => find_derived(&domain, name)?,
            })
        })
    })
}

/// The name that an id stands for. It is empty for 0, and for one that the domain does not have.
///
/// A kind's fact comes without its kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_id_name(
    domain: *const Domain,
    sort: u32,
    id: Id,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> Status {
    guard(|| {
        let domain = handle(domain, "domain")?.get();
        let name = match as_sort(sort)? {
            Sort::Fact => domain.fact_name(<Fact>::from_bits(id)),
            Sort::Action => domain.action_name(ActionId::from_bits(id)),
            Sort::Goal => domain.goal_name(GoalId::from_bits(id)),
            Sort::Option => domain.option_name(OptionId::from_bits(id)),
            Sort::Task => domain.task_name(TaskId::from_bits(id)),
            Sort::Type => domain.type_name(TypeId::from_bits(id)),
            Sort::Kind => domain.kind_name(KindId::from_bits(id)),
            Sort::Sensor => domain.sensor_name(SensorId::from_bits(id)),
            Sort::Event => domain.event_name(EventId::from_bits(id)),
            Sort::Symbol => domain.symbol_name(Symbol::from_bits(id)),
            Sort::FurtherName => domain.further_name(FurtherName::from_bits(id)),
            Sort::Job => domain.job_name(JobId::from_bits(id)),
            Sort::Role => domain.role_name(RoleId::from_bits(id)),
            Sort::Derived => derived_name(&domain, id).unwrap_or(""),
        };
        write_text(name, buffer, capacity, length)
    })
}

/// Lists the actions, the goals or the types; or, for `WILE_FACT`, each agent's facts and then the shared ones.
///
/// It also lists the kinds, the sensors, the events or the derived facts. Each list is in the order declared.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_ids(
    domain: *const Domain,
    sort: u32,
    out: *mut Id,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        let domain = handle(domain, "domain")?.get();
        let ids: Vec<_> = match as_sort(sort)? {
            Sort::Fact => domain.agent_facts().chain(domain.shared_facts()).map(Fact::to_bits).collect(),
            Sort::Action => domain.actions().map(ActionId::to_bits).collect(),
            Sort::Goal => domain.goals().map(GoalId::to_bits).collect(),
            Sort::Type => domain.agent_types().map(TypeId::to_bits).collect(),
            Sort::Kind => domain.kinds().map(KindId::to_bits).collect(),
            Sort::Sensor => domain.sensors().map(SensorId::to_bits).collect(),
            Sort::Event => domain.events().map(EventId::to_bits).collect(),
            Sort::Derived => domain.derived_facts().map(id_for).collect(),
            Sort::Job => domain.jobs().map(JobId::to_bits).collect(),
            Sort::Option | Sort::Task | Sort::Symbol | Sort::FurtherName | Sort::Role => {
                return Err(fail(
                    Status::BadArgument,
                    "options, tasks, symbols, further targets and roles cannot be listed",
                ));
            }
        };
        write_ids(ids.into_iter(), out, capacity, count)
    })
}

/// Lists the facts that each object of a kind has.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn wile_kind_facts(
    domain: *const Domain,
    kind: Id,
    out: *mut Id,
    capacity: usize,
    count: *mut usize,
) -> Status {
    guard(|| {
        let domain = handle(domain, "domain")?.get();
        write_ids(domain.kind_facts(KindId::from_bits(kind)).map(Fact::to_bits), out, capacity, count)
    })
}
