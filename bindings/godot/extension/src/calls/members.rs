//! Nodes join and leave.

use godot::prelude::*;
use wile::Value;

use super::{State, WileCore};
use crate::Fallible;
use crate::roster::{Body, add, key};

/// What went wrong, for the script to report along with the node.
fn problem(result: Fallible) -> Fallible<String> {
    Ok(result.err().map(|error| error.to_string()).unwrap_or_default())
}

impl State {
    fn add(&mut self, node: &Gd<Node>, body: Body, def: &VarDictionary) -> Fallible {
        let State { ai, roster, .. } = self;
        let field = |name: &str| def.get(&name.to_variant());
        let text = |name| field(name).map(|it| it.to_string()).filter(|it| !it.is_empty());
        let wished = text("name_if_free").filter(|name| !roster.shelved_names.values().any(|it| it == name));
        let facts =
            field("facts").and_then(|facts| facts.try_to::<AnyDictionary>().ok()).ok_or("there are no `facts`")?;
        let plain = |(name, value): (Variant, Variant)| {
            Ok((name.to_string(), roster.value(ai.domain(), &value, Value::Bool(false))?))
        };
        let facts = facts.iter_shared().map(plain).collect::<Fallible<Vec<_>>>()?;
        let (agent_type, kind) = (field("type").map(|it| it.to_string()), text("kind").unwrap_or_default());
        let at = body.position(roster.space).unwrap_or_default();
        let mut add_as = |name: Option<String>| add(ai, agent_type.as_deref(), &kind, name.as_deref(), at, &facts);
        let id = match text("name") {
            // Trying is quicker than `find`, which looks for a near name when there is none.
            None => add_as(wished).or_else(|_| add_as(None)),
            name => add_as(name),
        }?;
        roster.tie(ai, id, node.instance_id(), body)
    }
}

#[godot_api(secondary)]
impl WileCore {
    /// `def` has `kind`, `name`, `name_if_free`, `facts` that name no node and, for an agent, `type`.
    #[func]
    fn add(&self, node: Gd<Node>, body: Option<Gd<Node>>, def: VarDictionary) -> String {
        self.ask(|state| problem(state.add(&node, Body::of(body), &def)))
    }

    /// It takes an instance id, as the node may have been freed.
    #[func]
    fn remove(&self, node: i64) -> bool {
        self.tell(|State { ai, roster, .. }| {
            roster.shelf.forget(node as u64);
            roster.shelved_names.remove(&(node as u64));
            Ok(roster.untie(node as u64).map_or(Ok(()), |id| ai.remove(id))?)
        })
    }

    #[func]
    fn shelve(&self, nodes: PackedInt64Array) -> bool {
        self.tell(|State { ai, roster, .. }| {
            let mut leaving = Vec::new();
            for node in nodes.as_slice().iter().map(|node| *node as u64) {
                let Some(id) = roster.untie(node) else { continue };
                roster.shelved_names.extend(ai.name(id).map(|name| (node, name.into())));
                leaving.push(id);
            }
            roster.shelf.put(ai, &leaving);
            Ok(())
        })
    }

    #[func]
    fn unshelve(&self, node: Gd<Node>, body: Option<Gd<Node>>) -> String {
        self.ask(|State { ai, roster, .. }| {
            let (mut shelf, node) = (std::mem::take(&mut roster.shelf), node.instance_id());
            let id = shelf.take(ai, &[key(node)], |key| roster.id_by_key(key)).remove(0);
            roster.shelf = shelf;
            problem(id.map_err(Into::into).and_then(|id| {
                roster.shelved_names.remove(&key(node));
                roster.tie(ai, id, node, Body::of(body))
            }))
        })
    }

    #[func]
    fn find(&self, name: String) -> Variant {
        self.ask(|State { ai, roster, .. }| Ok(ai.find(&name).map(|id| roster.node(id)).unwrap_or_default()))
    }

    #[func]
    fn claimants(&self, object: Variant) -> VarArray {
        self.ask(|State { ai, roster, .. }| Ok(ai.claimants(roster.id(&object)?)?.map(|it| roster.node(it)).collect()))
    }

    /// A full object is an answer, and no mistake.
    #[func]
    fn claim(&self, agent: Variant, object: Variant) -> bool {
        self.ask(|state| match state.ai.claim(state.agent(&agent)?, state.roster.id(&object)?) {
            Err(wile::Error::Full) => Ok(false),
            result => Ok(result.map(|()| true)?),
        })
    }

    #[func]
    fn release(&self, agent: Variant, object: Variant) -> bool {
        self.tell(|state| Ok(state.ai.release(state.agent(&agent)?, state.roster.id(&object)?)?))
    }
}
