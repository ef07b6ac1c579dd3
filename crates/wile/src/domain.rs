//! A loaded domain, and the look-up of names in it.

use std::path::Path;
use std::sync::Arc;
use std::{fmt, io};

use wile_source::{Document, File};

use crate::ids::FactId;
use crate::model::Model;
use crate::plan::Tasks;
use crate::vocabulary::Home;
use crate::{
    ActionId, Error, EventId, Fact, FactType, GoalId, JobId, KindId, LoadError, OptionId, RoleId, SensorId, Subject,
    Symbol, TaskId, TypeId, Value,
};

/// Facts, actions and goals, checked and compiled. It never changes, and is cheap to clone.
#[derive(Clone)]
pub struct Domain {
    pub(crate) model: Arc<Model>,
    pub(crate) tasks: Arc<Tasks>,
}

macro_rules! names {
    ($($id:ident, $what:literal, $find:ident, $name:ident, $($list:ident).+;)*) => {$(
        #[doc = concat!("The ", $what, " with this name.")]
        pub fn $find(&self, name: &str) -> Result<$id, Error> {
            self.model.$($list).+.look_up($what, name).map(|index| self.model.$($list).+.id(index))
        }

        #[doc = concat!("The name of this ", $what, ". It is empty for one that this domain does not have.")]
        pub fn $name(&self, id: $id) -> &str {
            self.model.$($list).+.name_of(id)
        }
    )*};
}

impl Domain {
    /// Reads a TOML file and those that it includes. A scene's tables are passed over.
    #[cfg(feature = "fs")]
    pub fn load(path: impl AsRef<Path>) -> Result<Domain, LoadError> {
        Domain::from_document(&Document::load(path.as_ref(), &mut wile_source::read_from_disk)?)
    }

    /// Like [`Domain::load`], for a game that keeps its files somewhere other than on disk.
    ///
    /// `read` is given `path` as written, and then each include's, from the folder of the file that names it and with no `..`.
    pub fn load_with(
        path: impl AsRef<Path>,
        mut read: impl FnMut(&Path) -> io::Result<String>,
    ) -> Result<Domain, LoadError> {
        let mut is_root = true;
        let read = &mut |path: &Path| {
            let file = File::in_memory(path, String::new());
            Ok(File { text: read(if std::mem::take(&mut is_root) { path } else { &file.identity })?, ..file })
        };
        Domain::from_document(&Document::load(path.as_ref(), read)?)
    }

    /// Reads TOML text that has no `include`.
    pub fn parse(text: &str) -> Result<Domain, LoadError> {
        Domain::from_document(&Document::parse("<text>", text)?)
    }

    /// For `wile-debug`, which loads its drafts. Not stable.
    #[doc(hidden)]
    pub fn from_document(document: &Document) -> Result<Domain, LoadError> {
        let report = document.report();
        let domain = Domain::compile(document, &report);
        report.finish(document).map(|()| domain)
    }

    /// For `wile-sandbox`, which checks a scene against the names of even a broken domain. Not stable.
    #[doc(hidden)]
    pub fn compile(document: &Document, report: &wile_source::Report) -> Domain {
        let mut model = Model::compile(document, report);
        let tasks = loop {
            match Tasks::new(&model) {
                Ok(tasks) => break tasks,
                Err(excess) => {
                    let help = "give each type only the `goals` and `actions` that it needs";
                    report.error_with_help(document.section("goals")[excess.0.index()].span, excess.to_string(), help);
                    model.strip();
                }
            }
        };
        model.link_roles(|model, goal| tasks.ways_for(model, goal));
        Domain { tasks: Arc::new(tasks), model: Arc::new(model) }
    }

    /// The fact with this name, to be read and written as `T`. A kind's fact is named `kind.fact`.
    pub fn fact<T: FactType>(&self, name: &str) -> Result<Fact<T>, Error> {
        let words = &self.model.words;
        let id =
            FactId::new(words.fact_names.look_up("fact", name).map_err(|error| match words.kind_named_for(name) {
                Some(kind) => {
                    Error::UnknownName { what: "fact", name: name.into(), suggestion: Some(format!("{kind}.{name}")) }
                }
                None => error,
            })?);
        let shape = &words.fact(id).shape;
        match T::from_value(Value::from_raw(shape.default, &shape.ty)) {
            Some(_) => Ok(words.handle(id)),
            None => Err(Error::Mismatch(format!(
                "`{name}` is {}, not `{}`",
                words.describe(&shape.ty),
                std::any::type_name::<T>()
            ))),
        }
    }

    /// The name of a fact, without its kind's.
    pub fn fact_name<T>(&self, fact: Fact<T>) -> &str {
        self.model.words.fact_for(fact).map_or("", |fact| self.model.words.short_name(fact))
    }

    /// The facts that each agent has.
    pub fn agent_facts(&self) -> impl Iterator<Item = Fact> {
        self.model.words.facts_of(Home::Agent).map(|fact| self.model.words.handle(fact))
    }

    /// The facts that have one value for all.
    pub fn shared_facts(&self) -> impl Iterator<Item = Fact> {
        self.model.words.facts_of(Home::Shared).map(|fact| self.model.words.handle(fact))
    }

    /// The facts that each object of a kind has.
    pub fn kind_facts(&self, kind: KindId) -> impl Iterator<Item = Fact> {
        let words = &self.model.words;
        words
            .kind_names
            .resolve(kind)
            .into_iter()
            .flat_map(|kind| &words.kinds[kind.index()].facts)
            .map(|fact| words.handle(*fact))
    }

    /// The actions, in the order declared.
    pub fn actions(&self) -> impl ExactSizeIterator<Item = ActionId> + use<> {
        let model = self.model.clone();
        (0..model.names.actions.len()).map(move |index| model.names.actions.id(index))
    }

    /// The goals, in the order declared.
    pub fn goals(&self) -> impl ExactSizeIterator<Item = GoalId> + use<> {
        let model = self.model.clone();
        (0..model.names.goals.len()).map(move |index| model.names.goals.id(index))
    }

    /// The agent types, in the order declared. A domain that declares none has one, named `default`.
    pub fn agent_types(&self) -> impl ExactSizeIterator<Item = TypeId> + use<> {
        let model = self.model.clone();
        (0..model.names.types.len()).map(move |index| model.names.types.id(index))
    }

    names! {
        ActionId, "action", action, action_name, names.actions;
        GoalId, "goal", goal, goal_name, names.goals;
        JobId, "job", job, job_name, names.jobs;
        RoleId, "role", role, role_name, words.role_names;
        OptionId, "option", option, option_name, names.options;
        TaskId, "task", task, task_name, names.tasks;
        TypeId, "type", agent_type, type_name, names.types;
        KindId, "kind", kind, kind_name, words.kind_names;
        SensorId, "sensor", sensor, sensor_name, words.sensor_names;
        EventId, "event", event, event_name, words.event_names;
        Symbol, "enum value", symbol, symbol_name, words.symbols;
    }

    /// Every handle from the game goes through one of these, as it may be from before a reload.
    pub(crate) fn check_subject(&self, subject: Subject) -> Result<Subject, Error> {
        self.model.names.resolve(subject)
    }

    pub(crate) fn check_goal(&self, goal: GoalId) -> Result<GoalId, Error> {
        self.model.names.goals.check("goal", goal)
    }

    pub(crate) fn check_type(&self, ty: TypeId) -> Result<TypeId, Error> {
        self.model.names.types.check("type", ty)
    }
}

impl fmt::Debug for Domain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Domain")
            .field("actions", &self.actions().len())
            .field("goals", &self.goals().len())
            .finish_non_exhaustive()
    }
}
