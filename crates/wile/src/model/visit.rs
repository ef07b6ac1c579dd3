//! Goes through all the conditions, effects and expressions of a model, whichever field holds them.

use super::{Aim, Hooks, Model, Way};
use crate::expr::{Clause, Expr, FactEffect};

impl Hooks {
    pub fn effects(&self) -> impl Iterator<Item = &FactEffect> {
        [&self.on_start, &self.on_success, &self.on_failure, &self.on_end].into_iter().flatten()
    }
}

impl Aim {
    /// All of `when`.
    pub fn gates(&self) -> impl Iterator<Item = &Clause> {
        self.when.iter().chain(&self.when_target)
    }
}

impl Way {
    /// Those that the planner sees, and those that it does not.
    pub fn all_effects(&self) -> impl Iterator<Item = &FactEffect> {
        let tasks = self.running.tasks.iter().flat_map(|task| &task.effects);
        self.planned_effects().chain(self.hooks.effects()).chain(&self.running.while_running).chain(tasks)
    }
}

impl Model {
    pub fn aims(&self) -> impl Iterator<Item = &Aim> {
        self.ways.iter().map(|way| &way.aim).chain(self.goal_ways.iter().map(|way| &way.aim))
    }

    pub fn hooks(&self) -> impl Iterator<Item = &Hooks> {
        let of_goals = self.goal_ways.iter().map(|way| &way.hooks);
        self.ways.iter().map(|way| &way.hooks).chain(of_goals).chain(self.job_ways.iter().map(|way| &way.hooks))
    }

    pub fn all_effects(&self) -> impl Iterator<Item = &FactEffect> {
        let of_jobs = self.job_ways.iter().flat_map(|way| &way.effects);
        let of_goals = self.goal_ways.iter().flat_map(|way| way.hooks.effects()).chain(of_jobs);
        self.ways.iter().flat_map(Way::all_effects).chain(of_goals).chain(self.event_effects.iter().flatten())
    }

    /// The conditions that are tested on the present, which no plan works to meet.
    pub fn present_conditions(&self) -> impl Iterator<Item = &Clause> {
        let of_aims = self.aims().flat_map(|aim| aim.gates().chain(&aim.abort_when).chain(&aim.arrived_when));
        let of_runs = self.ways.iter().map(|way| &way.running).flat_map(|running| {
            let of_tasks = running.tasks.iter().flat_map(|task| &task.when);
            running.fail_when.iter().chain(&running.repeat_while).chain(of_tasks)
        });
        let of_jobs = self.job_ways.iter().flat_map(|job| {
            let of_roles = job.roles.iter().flat_map(|role| role.when.iter().chain(&role.when_in_team));
            job.when.iter().chain(&job.abort_when).chain(of_roles)
        });
        of_aims.chain(of_runs).chain(of_jobs).chain(self.graph.iter().flat_map(|node| &node.holds_while))
    }

    /// Every `requires` and `wants`.
    pub fn needs(&self) -> impl Iterator<Item = &Clause> {
        self.ways.iter().flat_map(|way| &way.requires).chain(self.goal_ways.iter().flat_map(|way| &way.wants))
    }

    /// Costs, priorities, distances, targets and the values in announcements.
    pub fn measures(&self) -> impl Iterator<Item = &Expr> {
        let of_aims = self.aims().flat_map(|aim| [&aim.within, &aim.beyond, &aim.search_radius]).flatten();
        let of_goals = self.goal_ways.iter().flat_map(|way| [&way.priority, &way.cost, &way.score_multiplier]);
        let of_announcements = self.hooks().flat_map(|hooks| &hooks.announce).flat_map(|announcement| {
            let terms = announcement.text.iter().flat_map(|text| &text.0).flat_map(|(_, term)| term);
            terms.map(|term| &term.expr).chain(&announcement.at)
        });
        let of_targets = self.target_exprs.iter().map(|target| &target.expr);
        let of_further = self.aims().flat_map(|aim| &aim.further).flat_map(|further| &further.search_radius);
        let of_times =
            self.hooks().flat_map(|it| &it.cooldown).chain(self.ways.iter().flat_map(|it| &it.running.timeout));
        let of_jobs = self.job_ways.iter().flat_map(|job| {
            job.search_radius.iter().chain(&job.timeout).chain(job.roles.iter().flat_map(|role| &role.target))
        });
        of_aims
            .chain(of_jobs)
            .chain(of_further)
            .chain(of_times)
            .chain(of_goals)
            .chain(of_announcements)
            .chain(of_targets)
            .chain(self.ways.iter().map(|way| &way.cost))
    }
}
