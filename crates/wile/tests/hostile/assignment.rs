//! The team that forms has the lowest total that trying every one finds. The totals here are worked out by plain geometry.

use wile::*;

use crate::dice::Dice;
use crate::{replayable, seeds};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    /// Goes to the job's target.
    Bear,
    /// Goes to the nearest spot that no earlier member has taken.
    Hide,
    /// Goes to the first member.
    Escort,
    /// Stays, and must load first unless it is skilled.
    Cover,
}

#[derive(Clone, Copy)]
struct Hand {
    at: [f64; 2],
    pace: f64,
    is_skilled: bool,
}

struct Case {
    /// By seat, with whether it takes skill.
    seats: Vec<(Part, bool)>,
    hands: Vec<Hand>,
    spots: Vec<[f64; 2]>,
    radius: f64,
}

fn distance(a: [f64; 2], b: [f64; 2]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

impl Case {
    fn least_total(&self, team: &mut Vec<usize>, spots: &[[f64; 2]]) -> Option<f64> {
        let Some(&(part, takes_skill)) = self.seats.get(team.len()) else { return Some(0.0) };
        let mut totals = Vec::new();
        for (index, hand) in self.hands.iter().enumerate() {
            if team.contains(&index) || takes_skill && !hand.is_skilled || distance(hand.at, [0.0; 2]) > self.radius {
                continue;
            }
            let (walk, mut left) =
                (|to, within: f64| (distance(hand.at, to) - within).max(0.0) * hand.pace, spots.to_vec());
            left.sort_by(|a, b| distance(hand.at, *b).total_cmp(&distance(hand.at, *a)));
            let bid = match part {
                Part::Bear => Some(walk([0.0; 2], 1.0) + 1.0),
                Part::Hide => left.pop().map(|spot| walk(spot, 0.0) + 1.0),
                Part::Escort => Some(walk(self.hands[team[0]].at, 2.0) + 1.0),
                Part::Cover => Some(if hand.is_skilled { 1.0 } else { 8.0 }),
            };
            team.push(index);
            totals.extend(bid.and_then(|bid| Some(bid + self.least_total(team, &left)?)));
            team.pop();
        }
        totals.into_iter().reduce(f64::min)
    }
}

fn generate(dice: &mut Dice, is_crowded: bool) -> (String, Case) {
    let point = |dice: &mut Dice| [0, 1].map(|_| dice.below(40_000) as f64 / 1000.0 - 20.0);
    let (radius, mut seats) = (dice.pick(&[15.0, 100.0]), Vec::new());
    let mut text = format!(
        "facts = {{ pace = 1, skilled = false }}
         kinds = {{ hand = {{}}, load.capacity = 1, spot.capacity = 1 }}
         types.worker.kind = 'hand'
         [actions]
         walk = {{ moves = true, cost = 'distance * pace' }}
         lift = {{ target = 'load', within = 1 }}
         duck = {{ target = 'spot', within = 0 }}
         guard = {{ target = 'hand', within = 2 }}
         load = {{ effects = 'skilled = true', cost = 7 }}
         fire = {{ requires = 'skilled' }}
         [goals]
         Bear = {{ target = 'load', does = 'lift' }}
         Hide = {{ target = 'spot', does = 'duck' }}
         Escort = {{ target = 'hand', does = 'guard' }}
         Cover = {{ does = 'fire' }}
         # So that no goal is pursued on its own.
         [jobs.never]
         when = 'false'
         roles = {{ a.goal = 'Bear', b.goal = 'Hide', c.goal = 'Escort', d.goal = 'Cover' }}
         [jobs.work]
         target = 'load'
         search_radius = {radius}\n"
    );
    let most_seats = if is_crowded { 3 } else { 4 };
    for role in 0..1 + dice.below(3) {
        let parts = if is_crowded {
            &[Part::Bear, Part::Cover][..]
        } else {
            &[Part::Bear, Part::Cover, Part::Hide, Part::Escort]
        };
        let part = Some(dice.pick(parts)).filter(|part| *part != Part::Escort || role > 0).unwrap_or(Part::Bear);
        let (count, takes_skill) = (if role == 0 { 1 } else { 1 + dice.below(2) }, dice.one_in(3));
        if seats.len() + count <= most_seats {
            seats.extend(std::iter::repeat_n((part, takes_skill), count));
            let target = if part == Part::Escort { ", target = 'r0'" } else { "" };
            text += &format!(
                "roles.r{role} = {{ goal = '{part:?}', count = {count}, when = 'skilled or {}'{target} }}\n",
                !takes_skill
            );
        }
    }
    let hands = (0..if is_crowded { 45 } else { 1 + dice.below(6) })
        .map(|_| Hand { at: point(dice), pace: dice.pick(&[0.5, 1.0, 1.0, 3.0]), is_skilled: dice.one_in(2) })
        .collect();
    (text, Case { seats, hands, spots: (0..1 + dice.below(3)).map(|_| point(dice)).collect(), radius })
}

#[test]
fn the_team_has_the_lowest_total() {
    let mut formed = 0;
    for seed in seeds() {
        let (text, case) = generate(&mut Dice::new(seed), seed % 10 == 0);
        replayable(seed, &text, || {
            let mut ai = Runtime::new(Domain::parse(&text).unwrap());
            ai.set_budget((seed % 3 == 0).then_some(30));
            ai.add_object(ObjectDef::of("load")).unwrap();
            case.spots.iter().for_each(|at| _ = ai.add_object(ObjectDef::of("spot").at(*at)));
            for hand in &case.hands {
                ai.spawn(AgentDef::new().at(hand.at).fact("pace", hand.pace).fact("skilled", hand.is_skilled)).unwrap();
            }
            (0..400).take_while(|_| ai.tick(0.0, &()).is_ok() && ai.teams().next().is_none()).count();
            let total = ai.teams().next().map(|team| team.members.iter().map(|member| member.bid).sum::<f64>());
            let least = case.least_total(&mut Vec::new(), &case.spots);
            assert!(
                total.zip(least).map_or(total == least, |(a, b)| (a - b).abs() < 0.01),
                "{total:?} against {least:?}"
            );
            assert!(total.is_some() || ai.next_event().is_none(), "someone was disturbed");
            formed += usize::from(total.is_some());
        });
    }
    assert!(formed >= seeds().count() / 3);
}
