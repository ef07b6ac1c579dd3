//! PDDL names for variables, values and actions, and what each is called in Wile.
//!
//! A PDDL name is ASCII and has no case. One made from a user's words starts with a prefix, so
//! that it is no keyword, and ends with a number if it would otherwise be taken.

use std::collections::BTreeMap;

use super::case::Statics;
use super::scale::decimal;
use super::span::Span;
use super::task::{Deed, OptionAndTargets, PddlTask};
use super::variables::{Heading, OwnedFact, Variable};
use crate::ids::NONE;
use crate::number::{self, LIMIT};
use crate::vocabulary::Type;

const MAX_LENGTH: usize = 80;

/// A PDDL name, and its meaning in the user's words.
#[derive(Clone)]
pub(super) struct Name {
    pub pddl: String,
    pub meaning: String,
}

pub(super) struct PddlNames {
    pub variables: BTreeMap<Variable, Name>,
    /// By meaning. Variables share them.
    pub constants: BTreeMap<String, String>,
    /// A flag has none: its predicate takes no argument.
    pub values: BTreeMap<(Variable, Span), String>,
    pub actions: Vec<Name>,
}

impl PddlNames {
    pub fn new(statics: Statics<'_>, task: &PddlTask) -> PddlNames {
        let mut register = Register::default();
        let changing = task.start.keys().copied().chain([Variable::GoalReached]);
        let mut variables = BTreeMap::new();
        for variable in changing {
            variables.entry(variable).or_insert_with(|| statics.name_variable(variable, &mut register));
        }
        let (mut constants, mut values) = (BTreeMap::new(), BTreeMap::new());
        for (&variable, spans) in &task.variables.listed {
            for &span in spans {
                let Some(meaning) = statics.describe_value(variable, span) else { continue };
                let constant = constants.entry(meaning).or_insert_with_key(|meaning| register.name("v", meaning));
                values.insert((variable, span), constant.clone());
            }
        }
        let actions = task.actions.iter().map(|action| statics.name_deed(action.deed, &mut register)).collect();
        PddlNames { variables, constants, values, actions }
    }
}

/// For each name in use, how many have been made from it.
#[derive(Default)]
struct Register(BTreeMap<String, usize>);

impl Register {
    fn name(&mut self, prefix: &str, words: &str) -> String {
        let words = words.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
        let mut stem = [prefix].into_iter().chain(words).filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
        stem.truncate(MAX_LENGTH);
        stem.make_ascii_lowercase();
        loop {
            let count = self.0.entry(stem.clone()).or_default();
            *count += 1;
            let name = match *count {
                1 => return stem,
                count => format!("{stem}-{count}"),
            };
            if !self.0.contains_key(&name) {
                self.0.insert(name.clone(), 1);
                return name;
            }
        }
    }
}

impl Statics<'_> {
    fn name_variable(&self, variable: Variable, register: &mut Register) -> Name {
        let own = |pddl: &str, meaning: &str| Name { pddl: pddl.into(), meaning: meaning.into() };
        match variable {
            Variable::Fact(slot) => {
                let meaning = self.describe_slot(slot);
                Name { pddl: register.name("fact", &meaning), meaning }
            }
            Variable::Unread(slot) => {
                let fact = self.describe_slot(slot);
                Name { pddl: register.name("unread", &fact), meaning: format!("a change to {fact} must still be read") }
            }
            Variable::Position => own("agent-position", "where the agent stands"),
            Variable::Heading => own("agent-heading", "what the last move was for, until that step is taken"),
            Variable::Multiplier => own("score-multiplier", "that of the goal's candidate, or 0 until it is chosen"),
            Variable::GoalReached => own("goal-reached", "the plan is complete"),
        }
    }

    fn name_deed(&self, deed: Deed, register: &mut Register) -> Name {
        let names = &self.present.model.names;
        let describe = |name: &str, (option, target, further): OptionAndTargets| {
            let option = option.map(|option| format!(":{}", names.options.name(option.index())));
            let targets = [target].into_iter().chain(further).filter_map(|target| self.describe_target(target));
            let words = [format!("{name}{}", option.unwrap_or_default())].into_iter().chain(targets);
            Vec::from_iter(words).join(" ")
        };
        let step = deed.step.map(|(action, choice)| describe(names.actions.name(action.index()), choice));
        let goal = deed.goal.map(|choice| describe(names.goals.name(self.offers.goal.index()), choice));
        let (prefix, words, meaning) = match (step, goal) {
            (Some(step), Some(goal)) => ("end-with", step.clone(), format!("{step}, which ends the goal {goal}")),
            (Some(step), None) => ("do", step.clone(), step),
            (None, Some(goal)) => ("reach", goal.clone(), format!("the goal {goal} holds")),
            (None, None) => ("choose-multiplier", String::new(), "which candidates the plan is for".into()),
        };
        Name { pddl: register.name(prefix, &words), meaning }
    }

    fn describe_slot(&self, (fact, owner): OwnedFact) -> String {
        let (world, words) = (self.present.world, &self.present.model.words);
        let (def, name) = (words.fact(fact), words.short_name(fact));
        let [owner, item] = if def.per.is_some() { world.parts_of(owner) } else { [owner, NONE] };
        let owner = def.declared_home().kind().and_then(|_| world.label(owner)).map(|owner| format!("{owner}."));
        let item = world.label(item).map(|item| format!("[{item}]"));
        format!("{}{name}{}", owner.unwrap_or_default(), item.unwrap_or_default())
    }

    /// A place's usual label is rounded, so two could share it.
    fn describe_target(&self, target: i64) -> Option<String> {
        match self.present.world.places.get(target) {
            Some([x, y, 0.0]) => Some(format!("[{x}, {y}]").replace('-', "minus ")),
            Some([x, y, z]) => Some(format!("[{x}, {y}, {z}]").replace('-', "minus ")),
            None => self.present.world.label(target),
        }
    }

    /// Different values of a variable have different descriptions. A flag's have none.
    fn describe_value(&self, variable: Variable, span: Span) -> Option<String> {
        let words = &self.present.model.words;
        Some(match variable {
            Variable::Fact((fact, _)) => match words.fact(fact).shape.ty {
                Type::Bool => return None,
                Type::Number => describe_span(span),
                Type::Enum(_) => words.symbols.name(span.low as usize).into(),
                Type::Object(_) | Type::Place => {
                    self.describe_target(span.low).map_or_else(|| "none".into(), |name| format!("the {name}"))
                }
            },
            Variable::Multiplier => describe_span(span),
            Variable::Position => format!("place {}", span.low),
            Variable::Heading => match Heading::of(span) {
                Heading::Unmoved => "unmoved".into(),
                Heading::Free => "free".into(),
                Heading::Toward { destination, was_unmoved } => {
                    let to = self.offers.destinations[destination];
                    let first = if was_unmoved { "first " } else { "" };
                    let within = if to.within.is_finite() { format!(" within {}", to.within) } else { String::new() };
                    let beyond = if to.beyond > 0.0 { format!(" beyond {}", to.beyond) } else { String::new() };
                    let by_path = if to.by_path { " by path" } else { "" };
                    format!(
                        "{first}to {}{within}{beyond}{by_path}",
                        self.describe_target(to.target).unwrap_or_default()
                    )
                }
            },
            Variable::Unread(_) | Variable::GoalReached => return None,
        })
    }
}

fn describe_span(span: Span) -> String {
    let number = |value: i64| match value {
        LIMIT => "any".into(),
        _ if value == -LIMIT => "minus any".into(),
        _ => decimal(value.into(), number::ONE.into()).replace('-', "minus "),
    };
    let low = if span.low_is_open { format!("above {}", number(span.low - 1)) } else { number(span.low) };
    let high = if span.high_is_open { format!("below {}", number(span.high + 1)) } else { number(span.high) };
    if low == high { low } else { format!("{low} to {high}") }
}
