//! Jobs, roles and teams.

use wile::*;

use crate::stage::{NOTHING, Stage};

const DOMAIN: &str = "facts = { fear = 0, has_rope = false, coins = { default = 3, shared = true, reserves = true } }
kinds = { hand = {}, log = { capacity = 1, facts.moved = false }, rope.capacity = 1 }
types.worker.kind = 'hand'
[actions]
walk = { moves = true, cost = 'distance' }
lift = { target = 'log', within = 1 }
take = { target = 'rope', within = 1, effects = 'has_rope = true' }
drag = { target = 'log', within = 1, requires = 'has_rope' }
pay = { requires = 'coins >= 2', effects = 'coins -= 2' }
fire = {}
talk = { target = 'hand', within = 2, announce = { on = 'start', text = 'Hello, {host}. About {job_target}.' } }
dodge = { effects = 'fear = 0' }
[goals]
flee = { priority = 9, when = 'fear > 0', does = 'dodge' }
bear = { priority = 1, target = 'log', does = 'lift' }
haul = { priority = 2, target = 'log', does = 'drag' }
buy = { priority = 1, does = 'pay' }
cover = { priority = 1, does = 'fire' }
chat = { priority = 1, target = 'hand', does = 'talk' }
stand_by = { priority = 1, target = 'log', within = 3 }
# So that no goal above is pursued on its own.
[jobs.never]
when = 'false'
roles = { a.goal = 'bear', b.goal = 'haul', c.goal = 'buy', d.goal = 'cover', host.goal = 'chat', f.goal = 'stand_by' }
[jobs.carry]
target = 'log'
when = 'not target.moved'
effects = 'target.moved = true'
";
const PAIR: &str = "together = true\nroles.bearer = { goal = 'bear', count = 2 }";

/// `npc` stands at the log, `bo` 7 m from it, and `cy` 20 m.
fn yard(job: &str) -> (Stage, [AgentId; 2], ObjectId) {
    let mut stage = Stage::new(&format!("{DOMAIN}{job}"));
    let (others, log) = ([stage.agent("bo", 7.0), stage.agent("cy", 20.0)], stage.object("oak", "log", 0.0));
    (stage, others, log)
}

fn started(job: &str) -> (Stage, [AgentId; 2], ObjectId) {
    let mut yard = yard(job);
    yard.0.tick(0.0);
    yard
}

fn members(stage: &Stage) -> Vec<&str> {
    stage.ai.teams().flat_map(|team| team.members).map(|member| stage.ai.name(member.agent).unwrap()).collect()
}

fn why_not(stage: &Stage, agent: AgentId, goal: &str) -> String {
    let rows = stage.ai.why_not(agent, None, &()).unwrap().rejected;
    rows.into_iter().find(|row| row.goal == goal && row.target.is_some()).expect("a row").to_string()
}

#[test]
fn last_steps_start_in_one_tick_and_the_effects_are_made_once_all_are_done() {
    let (mut stage, [bo, _], log) = yard(PAIR);
    let formed = [
        "joins carry as bearer",
        "bo: joins carry as bearer",
        "plan bear(oak)",
        "bo: plan bear(oak)",
        "bo: start walk(oak)",
    ];
    assert_eq!(stage.tick(0.0), formed);
    assert_eq!(stage.claimants(log).len(), 1, "the team takes one place");
    assert!(stage.ai.overlay(stage.npc).unwrap().contains("lift oak - waiting for bo, 7 m away"));
    assert_eq!(stage.tick(5.0), NOTHING);
    stage.place(bo, 1.0);
    assert_eq!(stage.tick(0.1), ["bo: walk completed_early: arrived", "start lift(oak)", "bo: start lift(oak)"]);
    stage.succeed();
    stage.assert("not oak.moved");
    assert!(stage.ai.team_of(stage.npc).unwrap().unwrap().members[0].is_done);
    stage.finish(bo);
    assert_eq!(stage.tick(0.1)[2..], ["team completed", "bo: team completed"]);
    stage.assert("oak.moved");
    assert_eq!(stage.claimants(log), NOTHING);
}

#[test]
fn nobody_is_disturbed_unless_all_roles_are_filled() {
    let (mut stage, [bo, cy], _) = yard("roles.bearer = { goal = 'bear', count = 3, when = 'not has_rope' }");
    stage.set("cy.has_rope = true");
    assert_eq!([stage.tick(0.0), stage.tick(1.0)], [NOTHING; 2]);
    let lack = "the role bearer needs 3, and only bo, npc can take it (for cy, has_rope is true)";
    assert_eq!(why_not(&stage, bo, "bear"), format!("bear oak: no_team: carry(oak) has no team: {lack}"));
    assert_eq!(why_not(&stage, cy, "bear"), "bear oak: when: has_rope is true");
    stage.set("cy.has_rope = false");
    (0..2).for_each(|_| _ = stage.tick(0.5));
    assert_eq!(members(&stage), ["npc", "bo", "cy"]);
}

#[test]
fn before_the_first_tick_nobody_is_said_to_be_busy() {
    let (stage, [bo, _], _) = yard(PAIR);
    assert!(why_not(&stage, bo, "bear").ends_with("has no team: it has yet to be offered, or not all bids are in"));
}

#[test]
fn the_loser_is_told_the_winning_bids() {
    let (stage, [_, cy], _) = started(PAIR);
    let went =
        "the role bearer in carry(oak) went to npc with a bid of 1, bo with a bid of 7, and its own would now be 20";
    assert_eq!(why_not(&stage, cy, "bear"), format!("bear oak: outbid: {went}"));
}

#[test]
fn a_member_that_is_outranked_or_removed_is_replaced() {
    let (mut stage, [bo, _], _) = started(PAIR);
    stage.set("bo.fear = 1");
    assert!(stage.tick(0.5).contains(&"plan aborted: partner_lost".into()));
    stage.tick(0.1);
    assert_eq!(members(&stage), ["npc", "cy"]);

    let (mut stage, ..) = started(PAIR);
    stage.ai.remove(bo).unwrap();
    assert_eq!(members(&stage), NOTHING);
    assert!(stage.tick(0.1).contains(&"plan aborted: partner_lost".into()));
    assert_eq!(members(&stage), ["npc", "cy"]);
}

#[test]
fn after_a_failure_the_job_waits_and_one_who_keeps_failing_gives_way() {
    let (mut stage, ..) = started("retry_after = 3\nroles.bearer.goal = 'bear'");
    assert_eq!(stage.report(Report::Failure)[2], "team failed: partner_lost");
    assert_eq!(stage.tick(2.9), NOTHING);
    assert!(why_not(&stage, stage.npc, "bear").contains("may be tried again in 0.1 s"));
    stage.tick(0.1);
    assert_eq!(members(&stage), ["npc"]);
    stage.report(Report::Failure);
    assert_eq!(stage.tick(5.9), NOTHING);
    stage.tick(0.1);
    assert_eq!(members(&stage), ["bo"]);
}

#[test]
fn a_supporter_goes_on_until_the_job_is_done() {
    let (mut stage, [bo, _], _) =
        yard("roles.mover = { goal = 'bear', after = 'gunner' }\nroles.gunner = { goal = 'cover', supports = true }");
    assert_eq!(stage.tick(0.0)[4..], ["bo: start fire", "start lift(oak)"]);
    stage.finish(bo);
    assert_eq!(stage.tick(0.1), ["bo: fire completed", "bo: plan completed", "bo: plan cover", "bo: start fire"]);
    assert_eq!(stage.succeed()[2..4], ["bo: fire completed_early: job_done", "bo: plan completed_early: job_done"]);
}

#[test]
fn members_do_not_count_on_the_same_claim_or_goods() {
    let (mut stage, ..) = yard("roles.hauler = { goal = 'haul', count = 2 }");
    stage.object("cord", "rope", 3.0);
    assert_eq!(stage.tick(0.0), NOTHING);
    let second = stage.object("line", "rope", 9.0);
    stage.tick(0.5);
    assert_eq!((members(&stage).len(), stage.claimants(second)), (2, vec!["bo"]));

    let (mut stage, ..) = started("roles.buyer = { goal = 'buy', count = 2 }");
    assert_eq!(members(&stage), NOTHING);
    stage.set("coins = 4");
    stage.tick(0.5);
    assert_eq!(members(&stage).len(), 2);
}

#[test]
fn a_role_can_head_for_a_partner_and_name_it() {
    let (mut stage, [bo, _], _) =
        started("roles.host.goal = 'stand_by'\nroles.guest = { goal = 'chat', target = 'host' }");
    assert_eq!(members(&stage), ["npc", "bo"], "one who is there already bids nothing");
    stage.place(bo, 1.0);
    assert_eq!(stage.tick(0.1)[1..], ["bo: start talk(npc)", "bo: say Hello, npc. About oak."]);
}

#[test]
fn jobs_that_want_one_agent_go_by_rank_and_then_by_total() {
    let mut stage = Stage::new(&format!("{DOMAIN}roles.bearer.goal = 'bear'"));
    [("far", 9.0), ("near", 4.0)].into_iter().for_each(|(name, x)| _ = stage.object(name, "log", x));
    assert_eq!(stage.tick(0.0)[1], "plan bear(near)");

    let urgent = "[jobs.rescue]\ntarget = 'log'\nwhen = 'distance(target, [9, 0]) < 1'\nroles.hauler.goal = 'haul'";
    let mut stage = Stage::new(&format!("{DOMAIN}roles.bearer.goal = 'bear'\n{urgent}"));
    [("far", 9.0), ("near", 4.0)].into_iter().for_each(|(name, x)| _ = stage.object(name, "log", x));
    stage.set("npc.has_rope = true");
    assert_eq!(stage.tick(0.0), ["joins rescue as hauler", "plan haul(far)", "start walk(far)"]);
}

#[test]
fn an_idle_agent_with_something_better_to_do_does_not_bid() {
    let (mut stage, ..) = yard("roles.bearer.goal = 'bear'");
    stage.set("npc.fear = 1");
    stage.tick(0.0);
    assert_eq!(members(&stage), ["bo"]);
}

#[test]
fn a_timeout_fails_the_team_but_not_while_all_are_paused() {
    let (mut stage, [bo, _], _) = started(&format!("timeout = 4\ncooldown = 9\n{PAIR}"));
    let both = [stage.npc, bo];
    both.into_iter().for_each(|agent| stage.ai.set_paused(agent, true).unwrap());
    assert_eq!(stage.tick(60.0), NOTHING);
    both.into_iter().for_each(|agent| stage.ai.set_paused(agent, false).unwrap());
    assert_eq!(stage.tick(3.9), NOTHING);
    assert!(stage.tick(0.1).contains(&"team failed: timeout".into()));
    assert_eq!(stage.tick(8.9), NOTHING);
    stage.tick(0.1);
    assert_eq!(members(&stage).len(), 2);
}

#[test]
fn nobody_waits_for_a_partner_who_is_paused() {
    let (mut stage, [bo, _], _) = started(PAIR);
    stage.ai.set_paused(bo, true).unwrap();
    assert!(stage.tick(0.1).contains(&"bo: walk aborted: partner_lost".into()));
    assert_eq!(members(&stage), ["npc", "cy"]);
}

#[test]
fn one_who_waits_stays_arrived_on_the_games_word_until_it_is_farther_off() {
    let (mut stage, [bo, _], _) = started(PAIR);
    stage.place(stage.npc, 5.0);
    stage.tick(0.1);
    stage.place(bo, 1.5);
    stage.finish(bo);
    assert_eq!([0.1, 0.1, 2.0].map(|dt| stage.tick(dt).len()), [1, 0, 0]);
    let bytes = stage.ai.save();
    stage.ai.load(&bytes).unwrap();
    let earlier = stage.ai.clone();
    stage.place(stage.npc, 1.0);
    assert_eq!(stage.tick(0.1)[1..], ["start lift(oak)", "bo: start lift(oak)"]);

    stage.ai = earlier;
    stage.place(bo, 1.6);
    assert_eq!(stage.tick(0.1)[0], "bo: plan aborted: out_of_range");
}

#[test]
fn the_game_starts_and_cancels_a_job() {
    let (mut stage, [bo, cy], log) = started(PAIR);
    let (job, role) = (stage.domain.job("carry").unwrap(), stage.domain.role("bearer").unwrap());
    let refusal = stage.ai.start_job(job, Some(log), &[(role, cy)]).unwrap_err();
    assert_eq!(refusal.to_string(), "the role `bearer` takes 2, and was given 1");
    assert!(stage.ai.start_job(job, Some(log), &[(role, cy), (role, cy)]).is_err());
    assert!(stage.ai.start_job(job, None, &[(role, cy), (role, bo)]).is_err());

    let team = stage.ai.start_job(job, Some(log), &[(role, cy), (role, bo)]).unwrap();
    stage.set("cy.fear = 1");
    [0.1, 1.0].into_iter().for_each(|dt| _ = stage.tick(dt));
    assert_eq!((members(&stage), stage.ai.team(team).map(|it| it.job)), (vec!["cy", "bo"], Some(job)));
    stage.ai.cancel_job(team).unwrap();
    assert!(stage.tick(0.1).contains(&"bo: plan cancelled: game".into()));
    assert_eq!(members(&stage), NOTHING);
    assert_eq!(stage.ai.cancel_job(team), Err(Error::Gone));
}

#[test]
fn an_order_that_one_member_has_no_plan_for_disturbs_nobody() {
    let (mut stage, [bo, _], log) = started("roles.hauler.goal = 'haul'");
    let (job, role) = (stage.domain.job("carry").unwrap(), stage.domain.role("hauler").unwrap());
    stage.ai.start_job(job, Some(log), &[(role, bo)]).unwrap();
    assert_eq!(stage.tick(0.1), ["bo: team failed: unmet"]);
}

#[test]
fn a_team_outlasts_a_save_and_a_reload_unless_its_roles_change() {
    let (mut stage, [bo, _], _) = started(PAIR);
    let with = |job: &str| Domain::parse(&format!("{DOMAIN}{job}")).unwrap();
    let bytes = stage.ai.save();
    stage.ai = Runtime::new(with(&format!("timeout = 99\n{PAIR}")));
    assert_eq!(stage.ai.load(&bytes).unwrap().dropped, NOTHING);
    stage.place(bo, 1.0);
    assert_eq!(stage.tick(0.1)[1..], ["start lift(oak)", "bo: start lift(oak)"]);
    let dropped = stage.ai.reload(with(&PAIR.replace('2', "3"))).dropped;
    assert_eq!(dropped, ["the teams for `carry` are ended: it is gone, or has other roles"]);
    assert!(stage.tick(0.1).contains(&"lift aborted: reloaded".into()));
    assert_eq!(members(&stage).len(), 3);
}

#[test]
fn in_turns_each_member_starts_in_its_own() {
    let (mut stage, [bo, _], _) = yard(PAIR);
    assert_eq!(stage.ai.turn_for(stage.npc, &()).unwrap(), None);
    assert!(stage.ai.turn_for(bo, &()).unwrap().unwrap().approach.is_some());
    stage.place(bo, 1.0);
    let lift = stage.action("lift");
    assert_eq!(stage.ai.turn_for(bo, &()).unwrap().unwrap().action, lift);
    assert_eq!(stage.ai.current_run(stage.npc).unwrap(), None);
    assert_eq!(stage.ai.turn_for(stage.npc, &()).unwrap().unwrap().action, lift);
}

#[test]
fn a_job_that_cannot_be_filled_takes_no_work_until_something_changes() {
    let (mut stage, ..) = yard("roles.hauler.goal = 'haul'");
    (0..4).for_each(|_| _ = stage.tick(0.5));
    assert_eq!((0..20).map(|_| (stage.tick(0.5).len() as u64) + stage.ai.work_done()).sum::<u64>(), 0);
    stage.object("cord", "rope", 3.0);
    (0..2).for_each(|_| _ = stage.tick(0.5));
    assert_eq!(members(&stage), ["npc"]);
}

/// The work of the first tick, and the members of all teams after it.
fn work_to_form(roles: &str, agents: usize, ropes: usize) -> (u64, usize) {
    let mut stage = Stage::new(&format!("{DOMAIN}{roles}"));
    stage.object("oak", "log", 0.0);
    (1..agents).for_each(|index| _ = stage.agent(&format!("a{index}"), index as f64));
    (0..ropes).for_each(|index| _ = stage.object(&format!("r{index}"), "rope", -(index as f64)));
    stage.tick(0.0);
    (stage.ai.work_done(), members(&stage).len())
}

#[test]
fn the_largest_teams_take_little_work_for_each_bidder() {
    let two_roles = "roles = { a = { goal = 'bear', count = 32 }, b = { goal = 'cover', count = 32 } }";
    let haulers = "roles.hauler = { goal = 'haul', count = 64 }";
    for (roles, ropes, seats) in [(two_roles, 0, 64), (haulers, 200, 64), (haulers, 63, 0)] {
        let (work, found) = work_to_form(roles, 300, ropes);
        assert!(found == seats && work < 300 * 400, "{found} in {work} units for {roles}");
    }
}

#[test]
fn a_condition_on_a_partner_is_tested_once_for_each_pair() {
    let roles = "roles = { a.goal = 'cover', b = { goal = 'bear', when = 'distance(self, a) > 9000' } }";
    let [(few, _), (many, found)] = [100, 400].map(|agents| work_to_form(roles, agents, 0));
    assert!(found == 0 && many < 20 * few, "{many} against {few}");
}

#[test]
fn under_a_budget_a_long_search_does_not_hold_up_other_jobs() {
    let pairs = "[jobs.pair]\nroles = { a.goal = 'cover', b = { goal = 'buy', when = 'distance(self, a) > 297.5' } }";
    let mut stage = Stage::new(&format!("{DOMAIN}roles.bearer.goal = 'bear'\n{pairs}"));
    // Only those who are tried last are far enough apart.
    (1..300).for_each(|index| _ = stage.agent(&format!("a{index}"), f64::from(index / 2 * (index % 2 * 2 - 1))));
    stage.ai.set_budget(Some(200));
    let ticks_until =
        |stage: &mut Stage, count| (1..2000).find(|_| (stage.tick(0.01), members(stage).len()).1 == count);
    (0..20).for_each(|_| _ = stage.tick(0.01));
    stage.object("oak", "log", 0.0);
    assert!(ticks_until(&mut stage, 1).is_some_and(|ticks| ticks < 20));
    assert!(ticks_until(&mut stage, 3).is_some_and(|ticks| ticks > 100));
}
