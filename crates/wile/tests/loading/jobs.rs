//! Mistakes in jobs and roles.

use wile::Domain;

use crate::support::assert_mistake;

const NAMES: &str = "facts = { ammo = 1, alarm = { default = false, shared = true } }
kinds = { log.facts.moved = false, hand = {} }
sensors.sees.default = true
actions = { lift.target = 'log', fire = {} }
goals = { bear = { target = 'log', does = 'lift' }, cover.does = 'fire' }
";

#[test]
fn each_mistake_is_named_once_at_its_place() {
    let cases = [
        ("[jobs.§j]", "a job needs a role"),
        ("[jobs.j]\nroles.a = §{}", "`goal`"),
        ("[jobs.j]\nroles.a = §'bear'", "table"),
        ("[jobs.j]\nroles.a.goal = §'baer'", "did you mean `bear`"),
        ("[jobs.j]\n§togther = true\nroles.a.goal = 'bear'", "did you mean `together`"),
        ("[jobs.j]\nroles.a = { goal = 'bear', count = §0 }", "1"),
        ("[jobs.§j]\nroles.a = { goal = 'bear', count = 64 }\nroles.b.goal = 'bear'", "at most 64 members"),
        ("[jobs.j]\nroles.§target.goal = 'bear'", "could not name `target`"),
        ("[jobs.j]\nwhen = '§ammo > 0'\nroles.a.goal = 'bear'", "only its target and shared facts"),
        ("[jobs.j]\nabort_when = '§sees()'\nroles.a.goal = 'bear'", "only its target and shared facts"),
        ("[jobs.j]\neffects = §'ammo -= 1'\nroles.a.goal = 'bear'", "only its target and shared facts"),
        ("[jobs.j]\nwhen = '§target.moved'\nroles.a.goal = 'bear'", "give the job a `target`"),
        ("[jobs.j]\ntarget = 'log'\nwhen = '§distance < 3'\nroles.a.goal = 'bear'", "a role's `when` can read it"),
        ("[jobs.j]\nroles.a = { goal = 'bear', when = '§b != none' }\nroles.b.goal = 'bear'", "only earlier roles"),
        (
            "[jobs.j]\nroles.a = { goal = 'bear', count = 2 }\nroles.b = { goal = 'bear', target = '§a' }",
            "of one agent",
        ),
        ("[jobs.j]\nroles.a.goal = 'bear'\nroles.b = { goal = 'cover', target = §'a' }", "cannot be given an object"),
        ("[jobs.j]\nroles.a = { goal = 'bear', after = §'z' }", "unknown role `z`"),
        (
            "[jobs.j]\nroles.a = { goal = 'bear', after = §'b' }\nroles.b = { goal = 'bear', after = 'a' }",
            "a -> b -> a",
        ),
        ("[jobs.j]\nroles.a = { goal = 'bear', after = §'a' }", "a -> a"),
    ];
    cases.into_iter().for_each(|(text, words)| assert_mistake(&format!("{NAMES}{text}"), words));
}

#[test]
fn a_role_may_have_the_name_of_a_fact_and_is_listed() {
    let domain =
        Domain::parse(&format!("{NAMES}jobs.j.roles.ammo = {{ goal = 'cover', count = 2, when = 'ammo > 0' }}"))
            .unwrap();
    let roles: Vec<_> = domain.jobs().flat_map(|job| domain.job_roles(job)).collect();
    assert_eq!(
        (domain.role_name(roles[0].role), domain.goal_name(roles[0].goal), roles[0].count),
        ("ammo", "cover", 2)
    );
}
