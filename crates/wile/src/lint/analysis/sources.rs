//! Where facts get their values, and which facts the game seems to write.

use super::values::{FactWrites, WrittenValues};
use super::{AgentRole, SceneUses, Test};
use crate::expr::{Comparison, Expr, Interval, Op, declared_bounds};
use crate::ids::FactId;
use crate::model::{Model, Way};
use crate::vocabulary::{Home, Type};

/// By fact.
pub struct Sources {
    /// What it can be whatever an agent does, apart from its type's starting value.
    outside: Vec<WrittenValues>,
    /// An effect, a hook, an event or drift changes it.
    pub is_written: Vec<bool>,
}

/// What to assume of a fact that nothing writes, and of which there is no sign that the game does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trust {
    GameSetsIt,
    StaysAsItStarts,
}

/// The values that one type's facts can come to have.
pub struct Outlook<'a> {
    model: &'a Model,
    sources: &'a Sources,
    starts: Option<&'a [i64]>,
    own: FactWrites,
}

impl Sources {
    pub fn new(model: &Model, scene: &SceneUses) -> Sources {
        let words = &model.words;
        let mut is_written: Vec<bool> = words.facts.iter().map(|fact| fact.per_second != 0).collect();
        model.all_effects().for_each(|effect| is_written[effect.fact.index()] = true);
        let start = |fact: FactId| {
            let (def, is_unwritten) = (words.fact(fact), !is_written[fact.index()]);
            // The world around an agent is the game's, until the files show that they have all of it.
            let is_games = scene.written.contains(&fact)
                || match def.home {
                    Home::Agent => is_unwritten && matches!(def.shape.ty, Type::Object(_) | Type::Place),
                    Home::Shared => is_unwritten,
                    Home::Object(kind) => is_unwritten || !scene.kinds.contains(&kind),
                    Home::Personal(_) | Home::Entries => true,
                };
            let goes_round = def.shape.wraps && def.per_second != 0;
            WrittenValues {
                points: (def.home != Home::Agent).then_some(def.shape.default).into_iter().collect(),
                rises: is_games || goes_round || def.per_second > 0,
                falls: is_games || goes_round || def.per_second < 0,
            }
        };
        let mut outside: Vec<WrittenValues> = words.fact_ids().map(start).collect();
        scene.starting_values.iter().for_each(|(fact, value)| _ = outside[fact.index()].points.insert(*value));
        let by_others = model.all_effects().filter(|effect| words.fact(effect.fact).home != Home::Agent);
        for effect in by_others.chain(model.event_effects.iter().flatten()) {
            outside[effect.fact.index()].add(words, effect);
        }
        let mut sources = Sources { outside, is_written };
        sources.watched_for_the_game(model).into_iter().for_each(|fact| sources.outside[fact.index()].open_up());
        sources
    }

    /// Facts that the domain reacts to in a way that makes sense only if the game changes them.
    fn watched_for_the_game(&self, model: &Model) -> Vec<FactId> {
        let own = FactWrites::new(&model.words, model.all_effects());
        let anyone = Outlook { model, sources: self, starts: None, own };
        let mut facts = Vec::new();
        for clause in model.present_conditions() {
            let waits_for_game = !anyone.may_hold(&clause.expr, Trust::GameSetsIt);
            let is_games = |fact: &FactId| waits_for_game || !self.is_written[fact.index()];
            clause.expr.walk(&mut |read| facts.extend(read.fact().filter(is_games)));
        }
        for measure in model.measures() {
            measure.walk(&mut |read| facts.extend(read.fact().filter(|fact| !self.is_written[fact.index()])));
        }
        facts
    }

    /// With all that the type's goals and actions do.
    pub fn outlook<'a>(&'a self, model: &'a Model, role: &AgentRole<'a>) -> Outlook<'a> {
        self.outlook_with(model, role, role.ways())
    }

    /// With what the type's goals do, and just these ways.
    pub fn outlook_with<'a>(
        &'a self,
        model: &'a Model,
        role: &AgentRole<'a>,
        ways: impl Iterator<Item = &'a Way>,
    ) -> Outlook<'a> {
        let effects = ways.flat_map(Way::all_effects).chain(role.goal_ways().flat_map(|goal| goal.hooks.effects()));
        Outlook { model, sources: self, starts: Some(&role.def.facts), own: FactWrites::new(&model.words, effects) }
    }
}

impl Outlook<'_> {
    pub fn may_hold(&self, condition: &Expr, trust: Trust) -> bool {
        let test = Test::of(condition);
        match (condition.op, test.subject.fact()) {
            (Op::And, _) => condition.args.iter().all(|part| self.may_hold(part, trust)),
            (Op::Or, _) => condition.args.iter().any(|part| self.may_hold(part, trust)),
            (_, Some(fact)) if test.comparison == Comparison::Equal && !self.moves(fact, trust).contains(&true) => {
                self.start(fact) == Some(test.value) || self.values(fact).any(|values| values.has_point_for(test))
            }
            _ => {
                let declared = |read: &Expr| declared_bounds(&self.model.words, read);
                let leaf = |read: &Expr| read.fact().map_or_else(|| declared(read), |fact| self.hull(fact, trust));
                condition.bounds(&leaf).may_hold()
            }
        }
    }

    fn start(&self, fact: FactId) -> Option<i64> {
        let def = self.model.words.fact(fact);
        (def.home == Home::Agent).then(|| self.starts.map_or(def.shape.default, |starts| starts[def.slot]))
    }

    fn values(&self, fact: FactId) -> impl Iterator<Item = &WrittenValues> {
        self.own.of(fact).into_iter().chain([&self.sources.outside[fact.index()]])
    }

    /// Whether it may fall, and whether it may rise, without bound.
    fn moves(&self, fact: FactId, trust: Trust) -> [bool; 2] {
        let is_games = trust == Trust::GameSetsIt && !self.sources.is_written[fact.index()];
        self.values(fact).fold([is_games; 2], |[falls, rises], values| [falls || values.falls, rises || values.rises])
    }

    fn hull(&self, fact: FactId, trust: Trust) -> Interval {
        let (shape, [falls, rises]) = (&self.model.words.fact(fact).shape, self.moves(fact, trust));
        let ends = self.values(fact).flat_map(|values| [values.points.first(), values.points.last()]).flatten();
        let points = ends.copied().chain(self.start(fact)).map(Interval::point).fold(Interval::EMPTY, Interval::join);
        Interval::between(if falls { shape.min } else { points.low }, if rises { shape.max } else { points.high })
    }
}
