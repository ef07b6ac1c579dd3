use crate::support::{assert_silent, assert_warns, warnings};

const CARRY: &str = "kinds.log.facts.moved = false
actions.lift.target = 'log'
goals.bear = { target = 'log', does = 'lift' }
[jobs.carry]
target = 'log'
when = 'not target.moved'
effects = 'target.moved = true'
roles.§bearer.goal = 'bear'
";

#[test]
fn a_role_whose_goal_no_graph_leads_to() {
    let graph = "[graph.root]\nfirst = 'rest'\n[goals.rest]\ndoes = 'lift'\n[types.hand]\ngraph = 'root'";
    assert_warns("unfillable_role", &format!("{CARRY}{graph}"), "no type pursues `bear`");
    assert_silent(
        "unfillable_role",
        &format!("{CARRY}{}", graph.replace("first = 'rest'", "first = ['bear', 'rest']")),
    );
    assert!(warnings(&CARRY.replace('§', "")).is_empty());
}

#[test]
fn a_role_whose_goal_heads_for_a_later_one() {
    let escort =
        "goals.follow = { target = 'leader', within = 2 }\ngoals.lead = { target = '[9, 9]', within = 0 }\n[jobs.go]\n";
    let (guard, leader) = ("roles.§guard.goal = 'follow'\n", "roles.leader.goal = 'lead'\n");
    assert_warns("unfillable_role", &[escort, guard, leader].concat(), "only the earlier roles");
    assert_silent("unfillable_role", &[escort, leader, guard].concat());
}

#[test]
fn a_job_that_marks_its_target_and_never_reads_the_mark() {
    let endless = CARRY.replace('§', "").replace("when = 'not target.moved'\n", "").replace("jobs.", "jobs.§");
    assert_warns("endless_job", &endless, "`target.moved = true` makes false");
    assert_silent("endless_job", &format!("{endless}cooldown = 5"));
    assert_silent("endless_job", &endless.replace("does = 'lift'", "does = 'lift', when = 'not target.moved'"));
}

#[test]
fn a_supporter_may_repeat_for_ever() {
    let text = "facts.ammo = 9
actions = { fire = { repeat_while = 'true' }, run = { effects = 'ammo -= 1' } }
goals = { cover = { when = '§ammo > 0', does = 'fire' }, dash.does = 'run' }
jobs.advance.roles = { gunner = { goal = 'cover', supports = true }, mover.goal = 'dash' }";
    assert_silent("endless_repeat", text);
    assert_warns("endless_repeat", &text.replace("supports = true", "count = 1"), "");
}
