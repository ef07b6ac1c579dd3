//! What names mean: facts, dotted facts, built-ins and sensors. A user's name hides a built-in.

use wile_source::{Meaning, composed};

use super::check::{Typed, union};
use super::parse::{Form, Syntax};
use super::{Aggregate, Checker, Expr, Iterated, Mistake, Op};
use crate::ids::{AgentId, EventId, FactId, KindId, NONE, ObjectId, RoleId, Subject};
use crate::vocabulary::{Home, SensorDef, Type};

const MAX_KINDS_FOR_A_DOT: usize = 200;
const BUILT_IN_VALUES: &[&str] = &["true", "false", "none", "self", "target", "distance", "success_rate"];
const BUILT_IN_CALLS: &[&str] = &[
    "min", "max", "abs", "floor", "random", "all", "any", "count", "sum", "distance", "position", "happened", "since",
];
/// Each level multiplies the time that an expression takes by the number of objects.
const MAX_NESTED_AGGREGATES: u8 = 2;

/// What an expression may read besides facts.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub target: TargetName,
    /// Why `distance` cannot be read here, if it cannot.
    pub no_distance: Option<&'static str>,
    pub subject: Option<Subject>,
    /// False where no agent is acting, so that only shared facts stand alone.
    pub has_agent: bool,
    /// Finds the agents and objects that a script names.
    pub named: Option<FindNamed<'a>>,
    /// `in_sight` can be read.
    pub has_walls: bool,
    /// The sensor whose stand-in this is.
    pub answers: Option<&'a SensorDef>,
    /// The names and kinds of the further targets that can be read.
    pub further: &'a [(&'a str, Option<KindId>)],
    /// In a job: the only roles that can be named. There they hide facts; elsewhere facts hide them.
    pub roles: Option<&'a [RoleId]>,
    /// What `it` goes through.
    pub it: Option<KindId>,
    /// A number that has `reserves` is read less what others have booked.
    pub minds_bookings: bool,
    pub has_random: bool,
}

type FindNamed<'a> = &'a dyn Fn(&str) -> Option<Named>;

#[derive(Clone, Copy)]
pub(crate) enum TargetName {
    /// There is none, and this is the advice.
    Absent(&'static str),
    /// `target`, of this kind if it is known.
    Target(Option<KindId>),
    /// `target`, which is a place.
    Place,
    /// An event's `source`.
    Source,
}

#[derive(Clone, Copy)]
pub(crate) struct Named {
    pub object: ObjectId,
    pub kind: Option<KindId>,
    pub agent: Option<AgentId>,
}

fn nesting(expr: &Expr) -> u8 {
    expr.args.iter().map(nesting).max().unwrap_or(0) + u8::from(matches!(expr.op, Op::Over(..)))
}

impl Scope<'_> {
    /// A scope with an agent and no target.
    pub fn untargeted(advice: &'static str) -> Self {
        let target = TargetName::Absent(advice);
        Scope {
            target,
            no_distance: Some(advice),
            subject: None,
            has_agent: true,
            named: None,
            has_walls: false,
            answers: None,
            further: &[],
            roles: None,
            it: None,
            minds_bookings: false,
            has_random: false,
        }
    }
}

impl Checker<'_> {
    fn find_named(&self, name: &str) -> Option<Named> {
        self.scope.named.and_then(|find| find(name)).inspect(|_| self.mention(name, Meaning::Member))
    }

    fn mention(&self, name: &str, meaning: Meaning) {
        self.on_name.inspect(|on_name| on_name(name, meaning));
    }

    fn read(&self, name: &str, op: Op, fact: FactId, args: Vec<Expr>) -> (Expr, Type) {
        let def = self.words.fact(fact);
        self.mention(name, def.declared_home().meaning());
        (if def.per.is_some() { Expr::new(op, args) } else { self.read_of(op, args) }, def.shape.ty.clone())
    }

    /// A read of a fact, as this scope means it.
    pub(super) fn read_of(&self, op: Op, args: Vec<Expr>) -> Expr {
        match op {
            Op::Fact(fact) | Op::Field(fact) if self.words.fact(fact).reserves && !self.scope.minds_bookings => {
                Expr::new(Op::Whole(fact), args)
            }
            _ => Expr::new(op, args),
        }
    }

    /// The fact that a name with no dot means here.
    pub(super) fn plain_read(&self, name: &str) -> Option<(Expr, Type)> {
        let is_here = |fact: &FactId| self.scope.has_agent || self.words.fact(*fact).declared_home() == Home::Shared;
        self.words.plain_fact(name).filter(is_here).map(|fact| self.read(name, Op::Fact(fact), fact, vec![]))
    }

    /// `it`, a further target, or a role of the job that is being read.
    fn parameter(&self, name: &str) -> Option<(Expr, Type)> {
        if let Some(kind) = self.scope.it.filter(|_| name == "it") {
            return Some((Expr::leaf(Op::Bound(Iterated::It)), Type::Object(Some(kind))));
        }
        if let Some(role) =
            self.words.role_names.id_of(name).filter(|it| self.scope.roles.is_some_and(|all| all.contains(it)))
        {
            return Some(self.partner(name, role));
        }
        let index = self.scope.further.iter().position(|(other, _)| composed(other) == composed(name))?;
        Some((Expr::leaf(Op::With(index as u8)), Type::Object(self.scope.further[index].1)))
    }

    fn partner(&self, name: &str, role: RoleId) -> (Expr, Type) {
        self.mention(name, Meaning::Role);
        (Expr::leaf(Op::Partner(role)), Type::Object(None))
    }

    fn without_entries(&self, reads: Vec<(Expr, Type)>, syntax: &Syntax<'_>) -> Result<Vec<(Expr, Type)>, Mistake> {
        let per = |(read, _): &(Expr, Type)| read.fact().filter(|fact| self.words.fact(*fact).per.is_some());
        match reads.first().and_then(per).filter(|_| reads.iter().all(|read| per(read).is_some())) {
            Some(fact) => Err(self.needs_index(fact, syntax)),
            None => Ok(reads.into_iter().filter(|read| per(read).is_none()).collect()),
        }
    }

    pub(super) fn name(&self, name: &str, syntax: &Syntax<'_>, hint: Option<&Type>) -> Typed {
        let refuse =
            |advice: &str| Err(Mistake::new(&syntax.range, format!("`{name}` cannot be read here")).help(advice));
        if matches!(hint, Some(Type::Enum(values)) if self.words.symbol_among(values, name).is_some()) {
            return self.enum_value(name, syntax, hint);
        }
        if let Some((sensor, at)) =
            self.scope.answers.zip(["arg1", "arg2", "arg3", "arg4"].iter().position(|it| *it == name))
        {
            return match sensor.args.get(at) {
                Some(kind) => {
                    Ok((Expr::leaf(Op::Arg(at as u8)), if kind.is_some() { Type::Object(*kind) } else { Type::Place }))
                }
                None => refuse(&format!("the sensor has {} in its `args`", sensor.args.len())),
            };
        }
        if let Some(found) = self.parameter(name) {
            return Ok(found);
        }
        if let Some(read) = self.plain_read(name) {
            return Ok(self.without_entries(vec![read], syntax)?.remove(0));
        }
        if let Some(index) = self.words.derived_names.find(name) {
            self.mention(name, Meaning::Derived);
            return self.read_derived(index, None, syntax);
        }
        if let Some(named) = self.find_named(name) {
            return Ok((Expr::new(Op::Living, [Expr::constant(named.object.to_raw())]), Type::Object(named.kind)));
        }
        if self.words.plain_fact(name).is_some() {
            return refuse(&format!("each agent has its own: say whose, as in `guard.{name}`"));
        }
        if self.words.sensor_names.find(name).is_some() {
            return self.call(name, syntax);
        }
        let is_of_a_member = self.scope.has_agent && self.scope.roles.is_none();
        match self.words.role_names.id_of(name) {
            Some(role) if is_of_a_member => return Ok(self.partner(name, role)),
            Some(_) if self.scope.roles.is_some() && self.words.symbols.find(name).is_none() => {
                return refuse("a role can name only earlier roles of one agent, and a job's conditions none");
            }
            None if name == "job_target" && is_of_a_member && !self.words.role_names.is_empty() => {
                return Ok((Expr::leaf(Op::JobTarget), Type::Object(None)));
            }
            _ => {}
        }
        match (name, self.scope.target) {
            ("none", _) => Ok((Expr::constant(NONE), Type::Object(None))),
            ("self", _) if self.scope.has_agent => Ok((Expr::leaf(Op::Me), Type::Object(None))),
            ("target", TargetName::Target(kind)) => Ok((Expr::leaf(Op::Target), Type::Object(kind))),
            ("target", TargetName::Place) => Ok((Expr::leaf(Op::Target), Type::Place)),
            ("target", TargetName::Absent(advice)) => refuse(advice),
            ("target", TargetName::Source) => refuse("an event has a `source`"),
            ("source", TargetName::Source) => Ok((Expr::leaf(Op::Target), Type::Object(None))),
            ("place", TargetName::Source) if self.words.symbols.find(name).is_none() || hint == Some(&Type::Place) => {
                Ok((Expr::leaf(Op::EventPlace), Type::Place))
            }
            ("distance", _) => self.scope.no_distance.map_or(Ok((Expr::leaf(Op::Distance), Type::Number)), refuse),
            ("success_rate", _) => match self.scope.subject {
                Some(subject) => Ok((Expr::leaf(Op::SuccessRate(subject)), Type::Number)),
                None => refuse("only an action or a goal has one"),
            },
            _ => self.enum_value(name, syntax, hint),
        }
    }

    pub(super) fn unknown_name(&self, name: &str, syntax: &Syntax<'_>) -> Mistake {
        let words = self.words;
        let mistake = Mistake::new(&syntax.range, format!("unknown name `{name}`"));
        if let Some(kind) = words.kind_named_for(name) {
            let forms = match self.scope.target {
                TargetName::Absent(_) => format!("`self.{name}`"),
                _ => format!("`target.{name}` or `self.{name}`"),
            };
            return mistake.help(format!("it is a fact of the kind `{kind}`: say whose, as in {forms}"));
        }
        if words.kind_names.find(name).is_some() && self.scope.named.is_none() {
            return mistake.help("it is a kind; to tell kinds apart, give them a fact, or a `use` table each");
        }
        if name == "it" {
            return mistake.help("it stands for each object inside `all`, `any`, `count` or `sum`");
        }
        let known = words.fact_names.iter().chain(words.symbols.iter()).chain(words.sensor_names.iter());
        let known = known.chain(words.derived_names.iter()).chain(self.scope.further.iter().map(|(name, _)| *name));
        let known = known.chain(words.role_names.iter());
        let advice =
            if self.scope.named.is_some() { "no fact, agent or object has it" } else { "declare it under `[facts]`" };
        mistake.help(advice).suggest(name, known.chain(BUILT_IN_VALUES.iter().copied()))
    }

    /// Takes so many more copies of `syntax` out of what is left.
    pub(super) fn count_copies(&self, copies: usize, syntax: &Syntax<'_>) -> Result<(), Mistake> {
        let left = self.copies_left.get().checked_sub(copies.saturating_mul(syntax.operations()));
        self.copies_left.set(left.unwrap_or(0));
        left.map(drop).ok_or_else(|| {
            Mistake::new(&syntax.range, "dots that could mean several kinds are used too often")
                .help("each is compiled once for every kind that has the fact; read it through a fact with a `kind`")
        })
    }

    /// The facts that `owner.name` may mean: one, or one for each kind if the owner's is not known.
    pub(super) fn dotted_places(&self, name: &str, syntax: &Syntax<'_>) -> Result<Vec<(Expr, Type)>, Mistake> {
        self.without_entries(self.dotted_reads(name, syntax)?, syntax)
    }

    /// The same, with those that have `per`.
    pub(super) fn dotted_reads(&self, name: &str, syntax: &Syntax<'_>) -> Result<Vec<(Expr, Type)>, Mistake> {
        let owner_syntax = &syntax.args[0];
        let named = match owner_syntax.form {
            Form::Name(owner) if self.parameter(owner).is_some() => None,
            Form::Name(owner) if !self.scope.has_agent || self.words.plain_fact(owner).is_none() => {
                self.find_named(owner)
            }
            _ => None,
        };
        let (owner, owner_type) = match named {
            Some(named) => (Expr::constant(named.object.to_raw()), Type::Object(named.kind)),
            None => self.infer(owner_syntax, None)?,
        };
        let Type::Object(kind) = owner_type else {
            let message = format!("only an object has facts, and this is {}", self.words.describe(&owner_type));
            return Err(Mistake::new(&owner_syntax.range, message));
        };
        let facts: Vec<FactId> = match kind {
            Some(kind) => self.words.kind_fact(kind, name).into_iter().collect(),
            None if named.is_some() => Vec::new(),
            None => self.words.kind_facts_named(name).to_vec(),
        };
        if !facts.is_empty() {
            self.count_copies(facts.len() - 1, syntax)?;
            let read = |fact| self.read(name, Op::Field(fact), fact, vec![owner.clone()]);
            return Ok(facts.into_iter().map(read).collect());
        }
        let agent = named.and_then(|named| named.agent);
        if let Some(index) = self.words.derived_names.find(name).filter(|_| agent.is_some() || owner.op == Op::Me) {
            self.mention(name, Meaning::Derived);
            return Ok(vec![self.read_derived(index, agent, syntax)?]);
        }
        match (self.words.plain_fact(name), agent) {
            (Some(fact), Some(agent)) => return Ok(vec![self.read(name, Op::FactOf(agent, fact), fact, vec![])]),
            (Some(fact), None) if owner.op == Op::Me => return Ok(vec![self.read(name, Op::Fact(fact), fact, vec![])]),
            _ => {}
        }
        let could_be = |fact: &FactId| match self.words.fact(*fact).declared_home().kind() {
            Some(home) => kind.is_none_or(|kind| kind == home),
            None => agent.is_some(),
        };
        let known = self.words.fact_ids().filter(could_be).map(|fact| self.words.short_name(fact));
        let message = match kind {
            _ if agent.is_some() => format!("this agent has no fact `{name}`"),
            Some(kind) => format!("the kind `{}` has no fact `{name}`", self.words.kind_names.name(kind.index())),
            None => format!("no kind has a fact `{name}`"),
        };
        let mistake = Mistake::new(&syntax.range, message);
        Err(match (kind, self.words.plain_fact(name).map(|fact| self.words.fact(fact).declared_home())) {
            (Some(kind), Some(Home::Agent)) => mistake.help(format!(
                "a fact in `[facts]` is private to each agent; to show it to others, move it to `[kinds.{}.facts]`, where its owner reads `self.{name}`",
                self.words.kind_names.name(kind.index())
            )),
            _ => mistake.suggest(name, known),
        })
    }

    pub(super) fn dotted(&self, name: &str, syntax: &Syntax<'_>) -> Typed {
        let mut places = self.dotted_places(name, syntax)?;
        // Each kind nests the expression one deeper.
        if places.len() > MAX_KINDS_FOR_A_DOT {
            let message = format!("more than {MAX_KINDS_FOR_A_DOT} kinds have `{name}`, and this may be any of them");
            return Err(Mistake::new(&syntax.range, message));
        }
        let (mut expr, mut ty) = places.remove(0);
        for (other, other_type) in places {
            let differs = || Mistake::new(&syntax.range, format!("`{name}` has different types in different kinds"));
            ty = union(&ty, &other_type).ok_or_else(differs)?;
            // Each such dot copies its owner for every kind, so a chain of them would explode.
            if other.args[0].any(&|inner| matches!(inner.op, Op::Has(_))) {
                return Err(Mistake::new(&syntax.range, "too many kinds have these facts to tell which is meant"));
            }
            let has = Expr::new(Op::Has(other.fact().unwrap_or_default()), other.args.clone());
            expr = Expr::new(Op::If, [has, other, expr]);
        }
        Ok((expr, ty))
    }

    pub(super) fn call(&self, name: &str, syntax: &Syntax<'_>) -> Typed {
        let takes = |count: usize, what: &str| match syntax.args.len() == count {
            true => Ok(()),
            false => Err(Mistake::new(&syntax.range, format!("`{name}` takes {what}"))),
        };
        if let Some(index) = self.words.sensor_names.find(name) {
            self.mention(name, Meaning::Sensor);
            if self.scope.answers.is_some() {
                let mistake = Mistake::new(&syntax.range, "an answer cannot call a sensor");
                return Err(mistake.help("write out what that sensor's answer is"));
            }
            let sensor = &self.words.sensors[index];
            let name_of = |kind: KindId| self.words.kind_names.name(kind.index());
            let kinds: Vec<_> = sensor.args.iter().map(|kind| kind.map_or("place", name_of)).collect();
            takes(kinds.len(), &format!("{} object(s): `{name}({})`", kinds.len(), kinds.join(", ")))?;
            let args = syntax.args.iter().zip(&sensor.args);
            let wanted = |kind: Option<KindId>| if kind.is_some() { Type::Object(kind) } else { Type::Place };
            let args: Result<Vec<_>, _> = args.map(|(arg, kind)| self.expect(arg, &wanted(*kind))).collect();
            return Ok((Expr::new(Op::Sensor(self.words.sensor_names.id(index)), args?), sensor.shape.ty.clone()));
        }
        match name {
            "min" | "max" => {
                takes(syntax.args.len().max(1), "one or more numbers")?;
                self.uniform(if name == "min" { Op::Min } else { Op::Max }, syntax, Type::Number, Type::Number)
            }
            "abs" => takes(1, "one number").and_then(|()| self.uniform(Op::Abs, syntax, Type::Number, Type::Number)),
            "floor" => takes(1, "one number").and_then(|()| self.uniform(Op::Floor, syntax, Type::Number, Type::Number)),
            "random" if self.scope.has_random => {
                takes(2, "two numbers, the least and the most")?;
                self.uniform(Op::Random, syntax, Type::Number, Type::Number)
            }
            "random" => Err(Mistake::new(&syntax.range, "`random` cannot be read here, as no plan could count on it")
                .help("it is for hooks, events' effects, `cooldown`, `timeout` and stand-ins; set a fact there, and read that")),
            "all" | "any" => {
                takes(2, &format!("a kind and a condition, as in `{name}(hut, it.is_warm)`"))?;
                self.aggregate(if name == "all" { Aggregate::All } else { Aggregate::Any }, syntax)
            }
            "count" => takes(2, "a kind and a condition, as in `count(hut, it.is_warm)`")
                .and_then(|()| self.aggregate(Aggregate::Count, syntax)),
            "sum" => takes(2, "a kind and a number, as in `sum(hut, it.logs)`")
                .and_then(|()| self.aggregate(Aggregate::Sum, syntax)),
            "distance" => {
                takes(2, "two objects or places; alone, it measures from the agent to the target")?;
                let (from, to) = (self.located(&syntax.args[0])?.0, self.located(&syntax.args[1])?.0);
                Ok((Expr::new(Op::DistanceBetween, [from, to]), Type::Number))
            }
            "in_sight" if self.scope.has_walls => {
                takes(2, "two objects or places")?;
                let (from, to) = (self.located(&syntax.args[0])?.0, self.located(&syntax.args[1])?.0);
                Ok((Expr::new(Op::InSight, [from, to]), Type::Bool))
            }
            "in_sight" => {
                Err(Mistake::new(&syntax.range, "`in_sight` is only for a scene's `answers` and expectations")
                    .help("call a sensor here, and give it `answers.NAME = \"in_sight(self, arg1)\"` in the scene"))
            }
            "position" => {
                takes(1, "one object")?;
                Ok((Expr::new(Op::Position, [self.located(&syntax.args[0])?.0]), Type::Place))
            }
            "happened" | "since" => {
                takes(1, "the name of an event")?;
                let event = self.event(&syntax.args[0])?;
                Ok(match name {
                    "happened" => (Expr::leaf(Op::Happened(event)), Type::Bool),
                    _ => (Expr::leaf(Op::Since(event)), Type::Number),
                })
            }
            _ => Err(Mistake::new(&syntax.range, format!("unknown function or sensor `{name}`"))
                .help(format!("declare it as `[sensors.{name}]`"))
                .suggest(name, self.words.sensor_names.iter().chain(BUILT_IN_CALLS.iter().copied()))),
        }
    }

    fn aggregate(&self, aggregate: Aggregate, syntax: &Syntax<'_>) -> Typed {
        let (kinds, first) = (&self.words.kind_names, &syntax.args[0]);
        let (Form::Name(name) | Form::Quoted(name)) = first.form else {
            return Err(Mistake::new(&first.range, "expected the name of a kind"));
        };
        self.mention(name, Meaning::Kind);
        let unknown = || Mistake::new(&first.range, format!("unknown kind `{name}`")).suggest(name, kinds.iter());
        let kind = kinds.id_of(name).ok_or_else(unknown)?;
        let inner = Checker { scope: Scope { it: Some(kind), ..self.scope }, ..*self };
        let operand =
            inner.expect(&syntax.args[1], if aggregate == Aggregate::Sum { &Type::Number } else { &Type::Bool });
        let expr = Expr::new(Op::Over(aggregate, kind), [operand?]);
        if nesting(&expr) > MAX_NESTED_AGGREGATES {
            let message = format!("`all`, `any`, `count` and `sum` nest at most {MAX_NESTED_AGGREGATES} deep");
            return Err(Mistake::new(&syntax.range, message));
        }
        Ok((expr, if matches!(aggregate, Aggregate::All | Aggregate::Any) { Type::Bool } else { Type::Number }))
    }

    fn event(&self, syntax: &Syntax<'_>) -> Result<EventId, Mistake> {
        let (Form::Name(name) | Form::Quoted(name)) = syntax.form else {
            return Err(Mistake::new(&syntax.range, "expected the name of an event"));
        };
        self.mention(name, Meaning::Event);
        self.words.event_names.id_of(name).ok_or_else(|| {
            Mistake::new(&syntax.range, format!("unknown event `{name}`"))
                .help(format!("declare it as `[events.{name}]`"))
                .suggest(name, self.words.event_names.iter())
        })
    }
}
