use toml::Table;
use wile::builder::*;
use wile::{AgentDef, Domain, ObjectDef};

use crate::support::plan;

pub const EVERY_FIELD: &str = include_str!("every_field.toml");

fn shoot() -> ActionDef {
    ActionDef::new()
        .target("enemy")
        .when("sees(target)")
        .search_radius(50)
        .nearest(2)
        .within(5)
        .arrived_when("target.seen")
        .requires("ammo >= 1")
        .keeps("not target.dead")
        .effects("ammo -= 1")
        .advertises("target.dead = true")
        .cost("if tired then 20 else 3")
        .on_start("alarm = true")
        .on_success("ammo += 1")
        .on_failure("ammo = 0")
        .on_end("tired = true")
        .while_running("ammo -= 0.1")
        .abort_when("weapon == bow")
        .fail_when("distance > 99")
        .timeout(9.0)
        .repeat_while("ammo > 5")
        .max_runs(3)
        .task(TaskDef::new("aim").when("tired").effects("ammo -= 1"))
        .interruptible(false)
        .outlives_target(true)
        .cooldown(1.0)
        .retry_after(3.0)
        .announce(AnnounceDef::on("start").text("{ammo} left").raise("shot").radius(8.0))
        .announce(AnnounceDef::on("success").raise("shot").to("target"))
}

fn siege() -> JobDef {
    let job = JobDef::new().target("enemy").when("alarm").abort_when("target.dead").effects("target.dead = true");
    (job.nearest(3).search_radius(30).together(true).timeout(60).retry_after(4.0).cooldown(5))
        .announce(AnnounceDef::on("start").text("Go, {second}!"))
        .role("first", RoleDef::pursuing("guard").count(2).supports(true))
        .role("second", RoleDef::pursuing("storm").when("ammo > 0").target("target").after("first"))
}

fn every_field() -> DomainBuilder {
    let enemy = KindDef::new().fact("dead", FactDef::bool(false)).fact("seen", FactDef::bool(false).personal(true));
    let load = ActionDef::new()
        .effects("ammo = 30")
        .option("fast", ActionDef::new().cost(2).when("not tired"))
        .option("slow", ActionDef::new().cost(9));
    let hide = ActionDef::new().target("hideout(heard_at)").within(2).beyond(1).by_path(true);
    let guard = TypeDef::new()
        .goals(&["attack", "rest"])
        .actions(&["go", "nap", "load", "shoot"])
        .graph("root")
        .rethink_every(1.0)
        .switch_margin(0.1)
        .forget_every(60.0);
    let sniper = TypeDef::new()
        .extends("guard")
        .bool_fact("tired", false)
        .number_fact("ammo", 2.0)
        .enum_fact("weapon", "gun")
        .tune_action("shoot", ActionDef::new().within(15))
        .tune_goal("attack", GoalDef::new().priority(3));
    let recruit = TypeDef::new()
        .extends("guard")
        .kind("enemy")
        .add_goals("rest")
        .remove_goals("attack")
        .add_actions("nap")
        .remove_actions("shoot");
    Domain::builder()
        .fact("ammo", FactDef::number(0.0).min(0.0).max(30.0).per_second(0.5))
        .fact("alarm", FactDef::bool(false).shared(true))
        .fact("tired", FactDef::bool(true))
        .fact("weapon", FactDef::values(&["bow", "gun"]).default("gun"))
        .fact("seat", FactDef::object("bed").claims(true))
        .fact("heard_at", FactDef::place())
        .kind("enemy", enemy)
        .kind("bed", KindDef::new().capacity(1).on_use(ActionDef::new().effects("tired = false")))
        .sensor("sees", SensorDef::new(FactDef::bool(true)).args("enemy").every(1.0))
        .sensor("hideout", SensorDef::new(FactDef::place()).args("place"))
        .event("shot", EventDef::new().effects("alarm = true").effects("heard_at = place"))
        .action("go", ActionDef::new().moves(true).cost("distance"))
        .action("nap", ActionDef::new().uses(true).within(0).enabled(true))
        .action("hide", hide.announce(AnnounceDef::on("start").raise("shot").at("target")))
        .action("load", load)
        .action("shoot", shoot())
        .goal(
            "attack",
            GoalDef::new().target("enemy").wants("target.dead").priority(9).commitment(2.0).cost(1).score_multiplier(2),
        )
        .goal("rest", GoalDef::new().does("nap").option("now", GoalDef::new().when("tired")))
        .goal("storm", GoalDef::new().target("enemy").wants("target.dead"))
        .goal("guard", GoalDef::new().does("nap"))
        .job("siege", siege())
        .node("root", NodeDef::first(&["idle", "attack"]))
        .node("idle", NodeDef::cheapest(&["rest"]).only_while("alarm"))
        .agent_type("guard", guard)
        .agent_type("sniper", sniper)
        .agent_type("recruit", recruit)
}

#[test]
fn it_can_express_every_field() {
    assert_eq!(every_field().to_toml().parse::<Table>().unwrap(), EVERY_FIELD.parse::<Table>().unwrap());
}

#[test]
fn it_gives_the_same_plans_as_the_file() {
    let objects = [ObjectDef::of("enemy").at([20.0, 0.0]), ObjectDef::of("bed").at([2.0, 0.0])];
    let (built, read) = (every_field().build().unwrap(), Domain::parse(EVERY_FIELD).unwrap());
    for (ty, cost) in [("guard", 29.0), ("sniper", 8.0)] {
        let found = plan(&built, AgentDef::of(ty), &objects);
        assert_eq!(found, plan(&read, AgentDef::of(ty), &objects));
        assert_eq!(found.unwrap().1, cost);
    }
}

#[test]
fn a_name_needs_no_escaping() {
    let name = "say \"hi\".\n金";
    let domain = Domain::builder().action(name, ActionDef::new()).goal("g", GoalDef::new().does(name)).build().unwrap();
    assert_eq!(plan(&domain, AgentDef::new(), &[]).unwrap().0, name);
}

#[test]
fn a_mistake_is_an_error_on_its_line() {
    let builder = Domain::builder().action("a", ActionDef::new().cost(f64::NAN));
    let line = builder.build().unwrap_err().problems()[0].line;
    assert_eq!(builder.to_toml().lines().nth(line - 1), Some("cost = nan"));
    assert!(Domain::builder().action("a", ActionDef::new()).action("a", ActionDef::new()).build().is_err());
}

#[test]
fn it_writes_the_fields_of_goods() {
    let recipe = FurtherDef::of("item").when("z != none").nearest(2).search_radius("hour");
    let craft = ActionDef::new().with("z", recipe).with("a", FurtherDef::of("item").when("a != z"));
    let builder = Domain::builder()
        .derived("night", "hour > 20")
        .fact("hour", FactDef::number(8.0).min(0.0).max(24.0).wraps(true))
        .fact("store", FactDef::per("item").shared(true).reserves(true))
        .kind("item", KindDef::new())
        .action("craft", craft.cooldown("random(1, 2)").timeout("hour"))
        .derived("früh", "not\nnight");
    let expected = "derived = { night = 'hour > 20', 'früh' = \"not\\nnight\" }
        facts.hour = { default = 8.0, min = 0.0, max = 24.0, wraps = true }
        facts.store = { per = 'item', shared = true, reserves = true }
        kinds.item = {}
        [actions.craft]
        with.z = { target = 'item', when = ['z != none'], nearest = 2, search_radius = 'hour' }
        with.a = { target = 'item', when = ['a != z'] }
        cooldown = 'random(1, 2)'
        timeout = 'hour'";
    assert_eq!(builder.to_toml().parse::<Table>().unwrap(), expected.parse::<Table>().unwrap());
    // `a` can read `z` only if their order is kept.
    assert_eq!(builder.build().unwrap().further_names().collect::<Vec<_>>(), ["z", "a"]);
}
