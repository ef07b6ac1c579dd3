//! Writes a random domain that draws on every field of the runtime.
//!
//! Each also has *counters*, shared facts that its hooks and effects add to and the audit reads,
//! and a way home that nothing random can block.

use crate::dice::Dice;

pub const KINDS: [&str; 3] = ["seat", "bench", "foe"];
pub const CAPACITIES: [(&str, usize); 3] = [("seat", 1), ("bench", 2), ("door", 1)];
pub const TYPES: [&str; 2] = ["ranked", "graphed"];

const ACTIONS: usize = 6;
const GOALS: usize = 4;

const FIXED: &str = r#"
[facts]
a = false
b = false
c = false
stock = { default = 0, min = 0, max = 4 }
skill = { default = 0, min = 0, max = 6 }
mood = { default = 0, min = 0, max = 10, per_second = 0.5 }
alarm = { default = false, shared = true }
my_seat = { kind = "seat", claims = true }
wear = 0
home = false
curfew = { default = false, shared = true }
steps_started = { default = 0, shared = true }
steps_ended = { default = 0, shared = true }
steps_failed = { default = 0, shared = true }
moves_paid = { default = 0, shared = true }
reports_paid = { default = 0, shared = true }
task_runs_paid = { default = 0, shared = true }
goals_open = { default = 0, shared = true }
goals_completed = { default = 0, shared = true }
goals_failed = { default = 0, shared = true }

[kinds]
seat = { capacity = 1, facts = { marked = false, seen = { default = true, personal = true } } }
bench = { capacity = 2, facts = { marked = false, seen = { default = true, personal = true } } }
foe = { facts = { marked = false, seen = { default = true, personal = true } } }
door = { capacity = 1 }

[sensors]
hunch = { default = true }
rumour = { default = false, every = 1 }

[events]
shout = { effects = ["mood += 2", "alarm = not alarm"] }
bell = {}

[actions.walk]
moves = true
cost = "distance"
effects = "moves_paid += 1"
on_start = "steps_started += 1"
on_failure = "steps_failed += 1"
on_end = "steps_ended += 1"

[actions.enter]
target = "door"
within = 0
effects = ["home = true", "reports_paid += 1"]
on_start = "steps_started += 1"
on_failure = "steps_failed += 1"
on_end = "steps_ended += 1"

[goals.go_home]
priority = 100
when = "curfew"
wants = "home"
on_start = "goals_open += 1"
on_success = "goals_completed += 1"
on_failure = "goals_failed += 1"
on_end = "goals_open -= 1"
"#;

const WANTS: &[&str] = &["a", "b", "c", "not a", "alarm", "stock >= 2", "skill >= 3", "mood <= 2", "my_seat != none"];
const OMENS: &[&str] =
    &["a", "not b", "c", "alarm", "mood > 6", "stock < 3", "hunch()", "rumour()", "since(shout) < 1"];
const TARGET_OMENS: &[&str] = &["target.marked", "target.seen", "not target.seen", "distance > 6"];
const CHANGES: &[&str] =
    &["a = true", "b = true", "c = true", "a = false", "alarm = true", "stock += 1", "stock -= 1", "my_seat = none"];
/// What each action gives, and the condition that this meets. Actions need earlier rungs, so plans have depth.
const LADDER: [(&str, &str); ACTIONS] = [
    ("a = true", "a"),
    ("stock += 1", "stock >= 2"),
    ("b = true", "b"),
    ("skill increases", "skill >= 3"),
    ("c = true", "c"),
    ("mood decreases", "mood <= 2"),
];
const SIZELESS: &[&str] = &["skill increases", "mood decreases"];

pub fn generate(dice: &mut Dice) -> String {
    let mut writer = Writer { dice, text: FIXED.into(), target: None };
    writer.movement();
    (0..ACTIONS).for_each(|index| writer.action(index));
    (0..GOALS).for_each(|index| writer.goal(index));
    writer.graph_and_types();
    writer.text
}

struct Writer<'a> {
    dice: &'a mut Dice,
    text: String,
    /// Of the table being written.
    target: Option<&'static str>,
}

impl Writer<'_> {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    fn list(&mut self, field: &str, items: &[&str]) {
        self.line(&format!("{field} = {items:?}"));
    }

    fn maybe(&mut self, one_in: usize, field: &str, values: &[&str]) {
        if self.dice.one_in(one_in) {
            let value = self.dice.pick(values);
            self.line(&format!("{field} = {value}"));
        }
    }

    fn omen(&mut self) -> &'static str {
        let from = if self.target.is_some() && self.dice.one_in(2) { TARGET_OMENS } else { OMENS };
        self.dice.pick(from)
    }

    fn maybe_omen(&mut self, one_in: usize, field: &str) {
        if self.dice.one_in(one_in) {
            let omen = self.omen();
            self.list(field, &[omen]);
        }
    }

    fn change(&mut self) -> &'static str {
        match self.target {
            Some("seat") if self.dice.one_in(3) => "my_seat = target",
            Some(_) if self.dice.one_in(3) => "target.marked = true",
            _ => self.dice.pick(CHANGES),
        }
    }

    fn hook(&mut self, field: &str, counter: Option<&str>) {
        let change = self.dice.one_in(6).then(|| self.change());
        self.list(field, &counter.into_iter().chain(change).collect::<Vec<_>>());
    }

    fn aim(&mut self) {
        self.target = self.dice.pick(&[None, None, Some("seat"), Some("bench"), Some("foe"), Some("my_seat")]);
        let Some(target) = self.target else { return };
        self.list("target", &[target]);
        self.maybe(5, "nearest", &["1", "2"]);
        if !self.dice.one_in(3) {
            self.maybe(1, "within", &["0", "1", "3", "'stock'"]);
            self.maybe(4, "arrived_when", &["['target.seen', 'distance < 6']"]);
        }
    }

    fn fields_of_actions_and_goals(&mut self) {
        self.maybe_omen(4, "when");
        self.maybe_omen(6, "abort_when");
        self.maybe(5, "cooldown", &["0.2", "3"]);
        self.maybe(20, "enabled", &["false"]);
        if self.dice.one_in(3) {
            let on = self.dice.pick(&["planned", "approach", "start", "success", "failure"]);
            let raise = self.dice.pick(&["", ", raise = 'shout'", ", raise = 'shout', radius = 4"]);
            self.line(&format!("announce = [{{ on = '{on}', text = '{on} {{mood}}'{raise} }}]"));
        }
    }

    fn fields_of_steps(&mut self) {
        self.fields_of_actions_and_goals();
        self.hook("on_start", Some("steps_started += 1"));
        self.hook("on_success", None);
        self.hook("on_failure", Some("steps_failed += 1"));
        self.hook("on_end", Some("steps_ended += 1"));
        self.maybe_omen(8, "fail_when");
        self.maybe(8, "keeps", &["'not alarm'", "'mood < 8'", "'not c'"]);
        self.maybe(4, "while_running", &["'mood -= 2'", "'skill += 1'"]);
        self.maybe(5, "timeout", &["0.5", "5"]);
        self.maybe(4, "interruptible", &["false"]);
        self.maybe(2, "retry_after", &["0", "0.1", "10"]);
    }

    fn movement(&mut self) {
        // Dearer than walking, so that the way home never rests on it.
        self.line("[actions.dash]\nmoves = true\ncost = 'distance + 0.5'");
        let change = self.change();
        self.list("effects", &["moves_paid += 1", change, "wear += distance"]);
        self.maybe(2, "requires", &["'wear + distance < 25'"]);
        self.maybe(3, "advertises", &["'b = true'"]);
        self.fields_of_steps();
    }

    fn action(&mut self, index: usize) {
        self.line(&format!("[actions.act{index}]"));
        self.aim();
        self.fields_of_steps();
        self.maybe(2, "cost", &["2", "'1 / success_rate'", "'if a then 1 else 6'", "'1 + mood'"]);
        if index > 0 && !self.dice.one_in(4) {
            let need = if self.dice.one_in(4) { self.dice.pick(WANTS) } else { self.dice.pick(&LADDER[..index]).1 };
            self.list("requires", &[need]);
        }
        let has_tasks = self.dice.one_in(4);
        let mut effects = vec![if has_tasks { "task_runs_paid += 1" } else { "reports_paid += 1" }, LADDER[index].0];
        effects.extend(self.dice.one_in(2).then(|| self.change()));
        effects.extend(self.dice.one_in(6).then(|| self.dice.pick(SIZELESS)));
        self.list("effects", &effects);
        if self.dice.one_in(3) {
            let promise = self.change();
            self.list("advertises", &[promise]);
        }
        if has_tasks {
            let tasks = ["first", "second"].map(|name| {
                let (when, change) = (self.omen(), self.change());
                format!("{{ name = '{name}', when = '{when}', effects = ['reports_paid += 1', '{change}'] }}")
            });
            self.line(&format!("tasks = [{}]", tasks.join(", ")));
        }
        self.maybe_omen(4, "repeat_while");
        self.maybe(6, "max_runs", &["1", "3"]);
        if self.target.is_some() {
            self.maybe(3, "outlives_target", &["true"]);
        }
        self.maybe(8, "options", &["[{ name = 'quick', requires = 'c' }, { name = 'slow', cost = 2 }]"]);
    }

    fn goal(&mut self, index: usize) {
        self.line(&format!("[goals.goal{index}]"));
        self.aim();
        self.fields_of_actions_and_goals();
        self.maybe(1, "priority", &["1", "1", "2", "'mood'"]);
        self.maybe(4, "commitment", &["0", "1.5"]);
        let does = self.dice.one_in(3);
        if does {
            let action = self.dice.below(ACTIONS);
            self.line(&format!("does = 'act{action}'"));
        }
        if !does || self.dice.one_in(3) {
            let on_target = self.target.is_some() && self.dice.one_in(2);
            let mut wants = vec![if on_target { "target.marked" } else { self.dice.pick(WANTS) }];
            wants.extend(self.dice.one_in(3).then(|| self.dice.pick(WANTS)));
            self.list("wants", &wants);
        }
        self.hook("on_start", Some("goals_open += 1"));
        self.hook("on_success", Some("goals_completed += 1"));
        self.hook("on_failure", Some("goals_failed += 1"));
        self.hook("on_end", Some("goals_open -= 1"));
    }

    fn graph_and_types(&mut self) {
        self.target = None;
        self.line("[graph.root]\nfirst = ['go_home', 'urgent', 'calm']");
        self.line("[graph.urgent]\nfirst = ['goal0', 'goal1']");
        self.maybe_omen(1, "while");
        self.line("[graph.calm]\ncheapest = ['goal1', 'goal2', 'goal3']");
        self.maybe_omen(3, "while");
        for name in TYPES {
            self.line(&format!("[types.{name}]"));
            if name == "graphed" {
                self.line("graph = 'root'");
            }
            // With the longest gap, an agent gets home only if it is woken when the door is free.
            self.maybe(1, "rethink_every", &["0", "0.1", "0.5", "1000"]);
            self.maybe(2, "switch_margin", &["0", "0.5"]);
            self.maybe(3, "forget_every", &["2"]);
        }
    }
}
