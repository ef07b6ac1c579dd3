//! Reads jobs and their roles. Like a goal, a job has one way for each kind of target.

use wile_source::{Data, Entry, Meaning, Node, Span};

use super::layers::Reader;
use super::unfolding::Stack;
use super::{Compiler, DEFAULT_RETRY_AFTER, GoalWay, Hooks, Model, Targets, Way, find_name};
use crate::expr::{Clause, Expr, FactEffect, Op, Scope, TargetName, is_name};
use crate::ids::{GoalId, JobId, RoleId, TypeId};
use crate::vocabulary::Type;

const JOB_FIELDS: &[&str] = &[
    "target",
    "when",
    "abort_when",
    "nearest",
    "search_radius",
    "together",
    "effects",
    "timeout",
    "retry_after",
    "cooldown",
    "announce",
    "roles",
];
const ROLE_FIELDS: &[&str] = &["goal", "count", "when", "target", "after", "supports"];

/// Sets of roles and of seats are bits of a `u64`.
const MAX_MEMBERS: usize = 64;
/// Every rethink goes through them.
const MAX_ROLES_IN_ALL: usize = 2000;

const NO_TARGET: &str = "give the job a `target`";

#[derive(Debug)]
pub(crate) struct JobWay {
    pub job: JobId,
    pub targets: Targets,
    pub when: Vec<Clause>,
    pub abort_when: Vec<Clause>,
    pub nearest: Option<u32>,
    pub search_radius: Option<Expr>,
    pub together: bool,
    pub effects: Vec<FactEffect>,
    pub timeout: Option<Expr>,
    pub retry_after: i64,
    /// Only `announce` and `cooldown`.
    pub hooks: Hooks,
    pub roles: Vec<JobRole>,
    /// One for each member, in the order of the roles.
    pub seats: Vec<Seat>,
}

#[derive(Debug)]
pub(crate) struct JobRole {
    pub name: RoleId,
    pub goal: GoalId,
    pub count: usize,
    /// The parts of `when` that read the bidder alone, and those that read the target or partners.
    pub when: Vec<Clause>,
    pub when_in_team: Vec<Clause>,
    pub target: Option<Expr>,
    /// A bit for each role that it waits for.
    pub after: u64,
    /// How long a chain of `after` leads to it. `together` holds among the members of one stage.
    pub stage: u8,
    pub supports: bool,
    /// Its goal's plans read a partner or `job_target`.
    pub plans_read_team: bool,
    pub place: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub role: usize,
    /// A bit for each earlier seat on whose member a bid depends.
    pub reads: u64,
}

impl JobWay {
    /// Whether it matters how far a bidder is from the target or, with none, from the first member.
    pub fn limits_bidders(&self) -> bool {
        self.nearest.is_some() || self.search_radius.is_some()
    }

    /// A job whose roles all support lasts until it is stopped.
    pub fn can_complete(&self) -> bool {
        self.roles.iter().any(|role| !role.supports)
    }
}

impl Compiler<'_> {
    pub(super) fn jobs(&self) -> Vec<JobWay> {
        let (mut all, mut roles) = (Vec::new(), 0);
        for (entry, job) in self.document.section("jobs").iter().zip(self.names.jobs.ids()) {
            self.report.check_fields(&entry.node, JOB_FIELDS);
            if !matches!(entry.node.data, Data::Table(_)) {
                continue;
            }
            for targets in self.targets(&Stack { layers: vec![&entry.node], options: Vec::new() }, false) {
                roles += 1.max(entry.node.get("roles").map_or(0, |roles| roles.entries().len()));
                if roles > MAX_ROLES_IN_ALL {
                    let message = format!("roles, times their jobs' kinds, come to more than {MAX_ROLES_IN_ALL}");
                    self.report.error(entry.span, message);
                    return Vec::new();
                }
                all.extend(self.job_way(job, entry, targets));
            }
        }
        all
    }

    fn job_way(&self, job: JobId, Entry { span, node, .. }: &Entry, targets: Targets) -> Option<JobWay> {
        let declared = self.report.table_at(node, "roles");
        if declared.is_empty() && (node.get("roles").is_some() || !self.report.attempts(node, "roles")) {
            self.report.error_with_help(*span, "a job needs a role", "add one, as in `roles.worker.goal = \"dig\"`");
        }
        if let Some(extra) = declared.get(MAX_MEMBERS) {
            self.report.error(extra.span, format!("a team has at most {MAX_MEMBERS} members"));
            return None;
        }
        let names: Vec<_> = declared.iter().filter_map(|role| self.words.role_names.id_of(&role.key)).collect();
        let target = match self.type_of(targets) {
            None if !self.report.attempts(node, "target") => TargetName::Absent(NO_TARGET),
            Some(Type::Place) => TargetName::Place,
            _ => TargetName::Target(self.kind_of(targets)),
        };
        let no_distance = Some("no agent has the job yet; a role's `when` can read it");
        let (layers, scope) = ([node], Scope { target, no_distance, roles: Some(&[]), ..Scope::untargeted("") });
        let reader = Reader::new(self, &layers, scope);
        let of_team = reader.with_scope(Scope { roles: Some(&names), ..scope });
        let same_for_all = Scope { roles: Some(&[]), ..Scope::untargeted("it is the same for every target") };

        let roles = declared.iter().enumerate().map(|(index, role)| {
            let is_single = |role: &&Entry| role.node.get("count").is_none_or(|it| self.report.number(it) == Some(1.0));
            let earlier = declared[..index].iter().filter(is_single);
            let earlier: Vec<_> = earlier.filter_map(|role| self.words.role_names.id_of(&role.key)).collect();
            let no_distance = (targets == Targets::None).then_some(NO_TARGET);
            self.role(role, declared, Scope { no_distance, roles: Some(&earlier), ..scope })
        });
        let roles: Vec<_> = roles.collect();
        let mut way = JobWay {
            job,
            targets,
            when: reader.all_of("when"),
            abort_when: reader.any_of("abort_when"),
            nearest: reader.count("nearest"),
            search_radius: (reader.with_scope(same_for_all)).number_from(
                "search_radius",
                0,
                "a distance cannot be negative",
            ),
            together: reader.flag("together", false),
            effects: of_team.with_random().sized_effects("effects"),
            timeout: of_team.duration("timeout"),
            retry_after: reader.amount("retry_after").unwrap_or(DEFAULT_RETRY_AFTER),
            hooks: of_team.hooks(),
            roles: roles.into_iter().collect::<Option<_>>()?,
            seats: Vec::new(),
        };
        self.check_needs_no_agent(&way, node);
        if way.roles.iter().map(|role| role.count).sum::<usize>() > MAX_MEMBERS {
            self.report.error(*span, format!("a team has at most {MAX_MEMBERS} members"));
            return None;
        }
        let seats = |(role, def): (usize, &JobRole)| std::iter::repeat_n(Seat { role, reads: 0 }, def.count);
        way.seats = way.roles.iter().enumerate().flat_map(seats).collect();
        self.order_roles(&mut way.roles, declared)?;
        Some(way)
    }

    /// A job is there before any agent has it.
    fn check_needs_no_agent(&self, way: &JobWay, node: &Node) {
        let of_field = |field: &str, expr: Option<&Expr>| Some((node.get(field)?.span, expr?.needs_agent(self.words)));
        let given = match way.targets {
            Targets::Given(index) => Some(self.target_exprs.borrow().all[index as usize].expr.clone()),
            _ => None,
        };
        let of_clauses = way.when.iter().chain(&way.abort_when).map(|it| (it.place, &it.expr));
        let of_effects =
            way.effects.iter().flat_map(|it| it.operand().into_iter().chain([&it.place]).map(|e| (it.span, e)));
        let places = (of_clauses.chain(of_effects).map(|(place, expr)| (place, expr.needs_agent(self.words))))
            .chain(of_field("search_radius", way.search_radius.as_ref()))
            .chain(of_field("timeout", way.timeout.as_ref()))
            .chain(of_field("cooldown", way.hooks.cooldown.as_ref()))
            .chain(of_field("target", given.as_ref()));
        for (place, _) in places.filter(|(_, needs_agent)| *needs_agent) {
            let help = "an agent's own facts, sensors and events belong in a role's `when`, or in its goal";
            self.report.error_with_help(place, "a job reads only its target and shared facts", help);
        }
    }

    fn role(&self, Entry { key, span, node }: &Entry, all: &[Entry], scope: Scope<'_>) -> Option<JobRole> {
        let (report, layers) = (self.report, [node]);
        report.check_fields(node, ROLE_FIELDS);

        if !is_name(key) || ["it", "distance", "success_rate", "job_target"].contains(&&**key) {
            report.error(*span, format!("an expression could not name `{key}`"));
        }
        let reader = Reader::new(self, &layers, scope);
        let (when_in_team, when) =
            reader.all_of("when").into_iter().partition(|it| it.expr.reads_target() || it.expr.reads_team());
        let target =
            node.get("target").and_then(|it| reader.compile(it, |checker, text| checker.object_or_place(text)));
        let awaited = node.list("after").iter().filter_map(|name| {
            let wanted = report.text(name)?;
            let found = all.iter().position(|it| wile_source::composed(&it.key) == wile_source::composed(wanted));
            match found {
                Some(_) => report.mention(name, Meaning::Role),
                None => report.unknown(name.span, "role", wanted, all.iter().map(|role| role.key.as_str())),
            }
            found
        });
        let after = awaited.fold(0, |bits, role| bits | 1 << role);
        let count = node.get("count").and_then(|it| report.count(it, 1, MAX_MEMBERS as u32)).unwrap_or(1) as usize;
        let supports = reader.flag("supports", false);
        let is_table = matches!(node.data, Data::Table(_));
        let goal = is_table.then(|| report.required(node, "goal")).flatten()?;
        let goal = self.names.goals.id(find_name(report, goal, Meaning::Goal, &self.names.goals)?);
        if let Some(((expr, ty), node)) = target.as_ref().zip(node.get("target")) {
            self.check_goal_takes(goal, expr, ty, node.span);
        }
        Some(JobRole {
            name: self.words.role_names.id_of(key)?,
            goal,
            count,
            when,
            when_in_team,
            target: target.map(|(expr, _)| expr),
            after,
            stage: 0,
            supports,
            plans_read_team: false,
            place: *span,
        })
    }

    fn check_goal_takes(&self, goal: GoalId, expr: &Expr, ty: &Type, place: Span) {
        let takes = |way: &GoalWay| match way.aim.targets {
            Targets::None => false,
            Targets::Kind(kind) => [Type::Object(None), Type::Object(Some(kind))].contains(ty),
            Targets::Given(index) => self.target_exprs.borrow().all[index as usize].expr == *expr,
        };
        let mut ways = self.goal_ways.iter().filter(|way| way.goal == goal).peekable();
        if ways.peek().is_some() && !ways.any(takes) {
            let (name, what) = (self.names.goals.name(goal.index()), self.words.describe(ty));
            let help =
                "give the goal that kind as its `target`, or else an expression that names a role or `job_target`";
            self.report.error_with_help(place, format!("the goal `{name}` cannot be given {what} as its target"), help);
        }
    }

    /// Gives each role its stage. `None`, once reported, if they wait for each other.
    fn order_roles(&self, roles: &mut [JobRole], declared: &[Entry]) -> Option<()> {
        let mut placed = 0_u64;
        for stage in 0..roles.len() as u8 {
            let earlier = placed;
            for (index, role) in roles.iter_mut().enumerate() {
                if earlier >> index & 1 == 0 && role.after & !earlier == 0 {
                    (role.stage, placed) = (stage, placed | 1 << index);
                }
            }
        }
        let Some(first) = (0..roles.len()).find(|index| placed >> index & 1 == 0) else { return Some(()) };
        let awaited = |index: &usize| Some((roles[*index].after & !placed).trailing_zeros() as usize);
        let start = std::iter::successors(Some(first), awaited).nth(roles.len())?;
        let rest = std::iter::successors(awaited(&start), awaited).take_while(|index| *index != start);
        let cycle: Vec<_> =
            [start].into_iter().chain(rest).chain([start]).map(|it| declared[it].key.as_str()).collect();
        let message = format!("roles wait for each other in a cycle: {}", cycle.join(" -> "));
        self.report.refuse(declared[start].node.get("after")?, message)
    }
}

impl Model {
    #[inline]
    pub fn has_jobs(&self) -> bool {
        !self.job_ways.is_empty()
    }

    /// Whether a role names it, so that it is pursued only through a job.
    #[inline]
    pub fn is_for_jobs(&self, goal: GoalId) -> bool {
        self.role_goals.get(goal.index()) == Some(&true)
    }

    /// Whether the role's goal is told its target, where it would otherwise pick one.
    pub fn gives_target(&self, job: &JobWay, role: &JobRole, ty: TypeId) -> bool {
        let kind = match self.target_expr(job.targets).map(|given| &given.ty) {
            Some(Type::Object(Some(kind))) => Targets::Kind(*kind),
            _ => job.targets,
        };
        let takes = |way: &GoalWay| matches!(kind, Targets::Kind(_)) && way.aim.targets == kind;
        role.target.is_some() || self.goal_ways[self.goal_ways_of(ty, role.goal)].iter().any(takes)
    }

    /// Finds on which partners each bid depends. `ways_for` gives the ways of the actions that can serve a goal.
    pub fn link_roles(&mut self, ways_for: impl Fn(&Model, GoalId) -> Vec<usize>) {
        let (mut jobs, mut by_goal) = (std::mem::take(&mut self.job_ways), rustc_hash::FxHashMap::default());
        for job in &mut jobs {
            let measures_from_first = job.targets == Targets::None && job.limits_bidders();
            for index in 0..job.roles.len() {
                let role = &job.roles[index];
                let of_plans: &Vec<Op> = by_goal.entry(role.goal).or_insert_with(|| {
                    let ways = ways_for(self, role.goal).into_iter().flat_map(|it| self.read_by_plans(&self.ways[it]));
                    let goals = self.goal_ways.iter().filter(|way| way.goal == role.goal);
                    team_reads(ways.chain(goals.flat_map(|way| self.read_of_goal(way))))
                });
                let own = team_reads(role.when_in_team.iter().map(|it| &it.expr).chain(&role.target));
                let is_read = |seat: &Seat| {
                    let other = &job.roles[seat.role];
                    other.count == 1 && of_plans.iter().chain(&own).any(|op| *op == Op::Partner(other.name))
                };
                let earlier = job.seats.iter().take_while(|seat| seat.role < index);
                let reads = earlier.enumerate().fold(0, |bits, (at, seat)| bits | u64::from(is_read(seat)) << at);
                for (at, seat) in job.seats.iter_mut().enumerate().filter(|(_, seat)| seat.role == index) {
                    seat.reads = reads | u64::from(measures_from_first && at > 0);
                }
                job.roles[index].plans_read_team = !of_plans.is_empty();
            }
        }
        self.job_ways = jobs;
    }

    fn read_by_plans<'m>(&'m self, way: &'m Way) -> impl Iterator<Item = &'m Expr> {
        let effects = way.planned_effects().flat_map(|it| it.operand().into_iter().chain([&it.place]));
        self.read_of_aim(&way.aim).chain(way.requires.iter().map(|it| &it.expr)).chain(effects).chain([&way.cost])
    }

    fn read_of_goal<'m>(&'m self, way: &'m GoalWay) -> impl Iterator<Item = &'m Expr> {
        self.read_of_aim(&way.aim).chain(way.wants.iter().map(|it| &it.expr)).chain([&way.cost, &way.score_multiplier])
    }

    fn read_of_aim<'m>(&'m self, aim: &'m super::Aim) -> impl Iterator<Item = &'m Expr> {
        (aim.gates().chain(&aim.abort_when).chain(&aim.arrived_when).map(|it| &it.expr))
            .chain([&aim.within, &aim.beyond, &aim.search_radius].into_iter().flatten())
            .chain(self.target_expr(aim.targets).map(|given| &given.expr))
    }
}

fn team_reads<'e>(exprs: impl Iterator<Item = &'e Expr>) -> Vec<Op> {
    let mut found = Vec::new();
    for expr in exprs {
        expr.walk(&mut |part| {
            if part.op.reads_team() && !found.contains(&part.op) {
                found.push(part.op);
            }
        });
    }
    found
}
