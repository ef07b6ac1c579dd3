//! Which node each agent and object is. In play, its `user_data` is the node's instance id.

use std::collections::{BTreeMap, HashMap, HashSet};

use godot::prelude::*;
use wile::inspect::Shelf;
use wile::{AgentDef, AgentId, Domain, FurtherTargets, ObjectDef, ObjectId, Runtime, Target, Value};

use crate::values::{Space, as_number, is_text, record};
use crate::{Fallible, complain};

pub struct Roster {
    pub space: Space,
    pub shelf: Shelf,
    /// By the id's bits, so that positions are written in the same order in every run.
    members: BTreeMap<u64, Member>,
    /// By the instance id of a member's node, and of its body.
    ids: HashMap<u64, ObjectId>,
    /// Those of shelved members are kept for them.
    pub shelved_names: HashMap<u64, String>,
    /// What a load brought that no node has taken yet, by the key that it was saved with.
    pub untaken: HashMap<u64, ObjectId>,
    /// The nodes that events may still name.
    pub departed: HashSet<u64>,
}

struct Member {
    node: InstanceId,
    body: Body,
    at: [f64; 3],
}

pub enum Body {
    Flat(Gd<Node2D>),
    Deep(Gd<Node3D>),
    /// It stands at the origin.
    None,
}

impl Body {
    pub fn of(node: Option<Gd<Node>>) -> Body {
        let deep = |node: Gd<Node>| node.try_cast().map_or(Body::None, Body::Deep);
        node.map_or(Body::None, |node| node.try_cast().map_or_else(deep, Body::Flat))
    }

    pub fn position(&self, space: Space) -> Option<[f64; 3]> {
        match self {
            Body::Flat(it) if it.is_instance_valid() && it.is_inside_tree() => {
                Some(space.flat_point(it.get_global_position()))
            }
            Body::Deep(it) if it.is_instance_valid() && it.is_inside_tree() => {
                Some(space.point(it.get_global_position()))
            }
            _ => None,
        }
    }

    fn key(&self) -> Option<u64> {
        match self {
            Body::Flat(it) => Some(key(it.instance_id_unchecked())),
            Body::Deep(it) => Some(key(it.instance_id_unchecked())),
            Body::None => None,
        }
    }
}

pub fn key(node: InstanceId) -> u64 {
    node.to_i64() as u64
}

fn node(instance: Option<InstanceId>) -> Variant {
    instance.and_then(|it| Gd::<Node>::try_from_instance_id(it).ok()).to_variant()
}

/// An agent if there is an `agent_type`. An empty name of a type or a kind is none.
pub fn add(
    ai: &mut Runtime,
    agent_type: Option<&str>,
    kind: &str,
    name: Option<&str>,
    at: [f64; 3],
    facts: &[(String, Value)],
) -> Fallible<ObjectId> {
    // `AgentDef` and `ObjectDef` have the same setters.
    macro_rules! with_body {
        ($def:expr) => {
            facts.iter().fold(name.into_iter().fold($def.at(at), |def, name| def.name(name)), |def, (fact, value)| {
                def.fact(fact, *value)
            })
        };
    }
    Ok(match agent_type {
        None if kind.is_empty() => Err("an object needs a `kind`")?,
        None => ai.add_object(with_body!(ObjectDef::of(kind)))?,
        Some(agent_type) => {
            let def = if agent_type.is_empty() { AgentDef::new() } else { AgentDef::of(agent_type) };
            ai.spawn(with_body!(if kind.is_empty() { def } else { def.kind(kind) }))?.into()
        }
    })
}

impl Default for Roster {
    fn default() -> Roster {
        let (shelf, members, ids, shelved_names, untaken, departed) = Default::default();
        Roster { space: Space::PLAIN, shelf, members, ids, shelved_names, untaken, departed }
    }
}

impl Roster {
    pub fn tie(&mut self, ai: &mut Runtime, id: ObjectId, node: InstanceId, body: Body) -> Fallible {
        let at = body.position(self.space).unwrap_or(ai.position(id)?);
        ai.set_user_data(id, key(node))?;
        self.space.is_2d |= matches!(body, Body::Flat(_));
        self.ids.extend([key(node)].into_iter().chain(body.key()).map(|key| (key, id)));
        self.members.insert(id.to_bits(), Member { node, body, at });
        Ok(ai.set_position(id, at)?)
    }

    pub fn untie(&mut self, node: u64) -> Option<ObjectId> {
        let id = self.ids.remove(&node)?;
        let body = self.members.remove(&id.to_bits()).and_then(|member| member.body.key());
        // A body may have several members.
        if let Some(body) = body.filter(|body| self.ids.get(body) == Some(&id)) {
            self.ids.remove(&body);
        }
        self.departed.insert(node);
        Some(id)
    }

    pub fn follow(&mut self, ai: &mut Runtime) {
        for (bits, member) in &mut self.members {
            if let Some(at) = member.body.position(self.space).filter(|at| *at != member.at) {
                member.at = at;
                if let Err(error) = ai.set_position(ObjectId::from_bits(*bits), at) {
                    complain(format_args!("{} cannot move: {error}", label(&node(Some(member.node)))));
                }
            }
        }
    }

    pub fn id_by_key(&self, key: u64) -> Option<ObjectId> {
        self.ids.get(&key).copied()
    }

    /// Of a member, or of its body.
    pub fn id(&self, node: &Variant) -> Fallible<ObjectId> {
        let id = node.try_to::<Gd<Node>>().ok().and_then(|node| self.id_by_key(key(node.instance_id())));
        Ok(id.ok_or_else(|| format!("{} is no agent or object of this runtime, or is disabled", label(node)))?)
    }

    pub fn optional_id(&self, node: &Variant) -> Fallible<Option<ObjectId>> {
        (!is_null(node)).then(|| self.id(node)).transpose()
    }

    pub fn agent(&self, ai: &Runtime, node: &Variant) -> Fallible<AgentId> {
        Ok(ai.as_agent(self.id(node)?).ok_or_else(|| format!("{} is an object, not an agent", label(node)))?)
    }

    /// Null for one that is gone.
    pub fn node(&self, id: impl Into<ObjectId>) -> Variant {
        node(self.members.get(&id.into().to_bits()).map(|member| member.node))
    }

    /// Also of one that has just left.
    pub fn last_node(&self, id: ObjectId, user_data: u64) -> Variant {
        match self.members.get(&id.to_bits()) {
            Some(member) => node(Some(member.node)),
            None => node(InstanceId::try_from_i64(user_data as i64).filter(|_| self.departed.contains(&user_data))),
        }
    }

    /// A node, or a vector for a place.
    pub fn target(&self, target: Option<Target>) -> Variant {
        target.map_or(Variant::nil(), |it| {
            if it.is_place() { self.space.vector(it.at) } else { self.last_node(it.id, it.user_data) }
        })
    }

    pub fn further(&self, domain: &Domain, with: &FurtherTargets) -> VarDictionary {
        record(with.iter().map(|(name, id)| (domain.further_name(name), self.node(id))))
    }

    pub fn variant(&self, domain: &Domain, value: Value) -> Variant {
        match value {
            Value::Bool(flag) => flag.to_variant(),
            Value::Number(number) => number.to_variant(),
            Value::Symbol(symbol) => domain.symbol_name(symbol).to_variant(),
            Value::Object(Some(id)) => self.node(id),
            Value::Place(Some(at)) => self.space.vector(at),
            _ => Variant::nil(),
        }
    }

    /// For a fact or sensor whose values are `like` this one. A node stands for its position where a place is wanted.
    pub fn value(&self, domain: &Domain, given: &Variant, like: Value) -> Fallible<Value> {
        let wants_place = matches!(like, Value::Place(_));
        Ok(if is_null(given) {
            if wants_place { Value::Place(None) } else { Value::Object(None) }
        } else if let Ok(flag) = given.try_to::<bool>() {
            flag.into()
        } else if let Some(number) = as_number(given) {
            number.into()
        } else if is_text(given) {
            domain.symbol(&given.to_string())?.into()
        } else if let Some(at) = self.space.as_point(given) {
            at.into()
        } else if let Some(at) = Body::of(given.try_to().ok()).position(self.space).filter(|_| wants_place) {
            at.into()
        } else if wants_place {
            self.members[&self.id(given)?.to_bits()].at.into()
        } else {
            self.id(given)?.into()
        })
    }
}

fn label(node: &Variant) -> String {
    let placed = node.try_to::<Gd<Node>>().ok().filter(|node| node.is_inside_tree());
    placed.map_or_else(|| node.to_string(), |node| node.get_path().to_string())
}

/// A freed node counts, as what it stood for is gone.
pub fn is_null(value: &Variant) -> bool {
    value.is_nil() || value.get_type() == VariantType::OBJECT && !value.booleanize()
}
