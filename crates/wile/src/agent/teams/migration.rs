//! Carries teams over to another version of the domain. One goes on if its job has the same target and roles.

use super::ending::TeamEnd;
use super::reviewing::Timing;
use crate::agent::Runtime;
use crate::model::{JobRole, Model};
use crate::world::{Migration, Teams};
use crate::{Outcome, ReasonKind};

/// The new index of a job's way, and of each of its roles.
fn translate(Migration { old, new, .. }: &Migration, way: usize) -> Option<(usize, Vec<usize>)> {
    let before = &old.job_ways[way];
    let text = |model: &Model, targets| model.target_expr(targets).map(|given| given.text.clone());
    let way = new.job_ways.iter().position(|it| {
        it.job == before.job
            && text(old, before.targets) == text(new, it.targets)
            && (it.targets == before.targets || text(new, it.targets).is_some())
    })?;
    let after = &new.job_ways[way];
    let find = |role: &JobRole| {
        after.roles.iter().position(|it| {
            (it.name, it.goal, it.count, it.supports) == (role.name, role.goal, role.count, role.supports)
        })
    };
    (after.roles.len() == before.roles.len()).then_some((way, before.roles.iter().map(find).collect::<Option<_>>()?))
}

impl Runtime {
    /// Under the old domain.
    pub(in crate::agent) fn end_teams_that_cannot_migrate(&mut self, migration: &mut Migration) {
        let (teams, ids) = (&self.world.teams, |teams: &Teams| Vec::from_iter(teams.iter().map(|(id, _)| id)));
        let all = teams.iter().map(|(id, team)| (id, team.way)).chain(teams.orders.iter().map(|it| (it.id, it.way)));
        for (id, way) in Vec::from_iter(all.filter(|(_, way)| translate(migration, *way).is_none())) {
            let name = migration.old.names.jobs.name_of(migration.old.job_ways[way].job);
            migration.dropped.insert(format!("the teams for `{name}` are ended: it is gone, or has other roles"));
            self.end_order(id, Outcome::Aborted, ReasonKind::Reloaded);
            self.end_team(id, TeamEnd::of(Outcome::Aborted, ReasonKind::Reloaded), &(), Timing::BetweenTicks);
        }
        ids(&self.world.teams).into_iter().for_each(|id| self.review_team(id, &(), Timing::BetweenTicks));
    }

    /// Before the world is migrated.
    pub(in crate::agent) fn migrate_teams(&mut self, migration: &Migration) {
        let (mut old, new) = (std::mem::take(&mut self.world.teams), &mut self.world.teams);
        for (id, team) in old.iter() {
            let (Some((way, roles)), mut team) = (translate(migration, team.way), team.clone()) else { continue };
            let (before, after) = (&migration.old.job_ways[team.way], &migration.new.job_ways[way]);
            let stages = std::mem::take(&mut team.open_stages);
            for member in &mut team.members {
                let (was_open, role) =
                    (stages >> before.roles[member.role].stage & 1, &after.roles[roles[member.role]]);
                (member.role, member.may_start) = (roles[member.role], member.may_start || role.after == 0);
                team.open_stages |= (was_open | u64::from(member.has_begun_last)) << role.stage;
            }
            team.members.sort_by_key(|member| member.role);
            team.way = way;
            new.insert(id, team);
        }
        for mut order in std::mem::take(&mut old.orders) {
            let Some((way, roles)) = translate(migration, order.way) else { continue };
            let seats = migration.old.job_ways[order.way].seats.iter().map(|seat| roles[seat.role]);
            let mut seated: Vec<_> = seats.zip(order.members).collect();
            seated.sort_by_key(|(role, _)| *role);
            (order.way, order.members) = (way, seated.into_iter().map(|(_, agent)| agent).collect());
            new.orders.push(order);
        }
        let retries = old.retries.into_iter();
        new.retries =
            retries.filter_map(|((way, target), it)| Some(((translate(migration, way)?.0, target), it))).collect();
        let job = |index| migration.new.names.jobs.find(migration.old.names.jobs.name(index));
        new.cooldowns = old.cooldowns.into_iter().filter_map(|(index, until)| Some((job(index)?, until))).collect();
        (new.begun, self.auction, self.world.board) = (old.begun, None, Default::default());
    }
}
