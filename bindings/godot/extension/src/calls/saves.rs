//! Saves. Instance ids do not outlast the process, so in a save each `user_data` is a key that the script gives.

use godot::prelude::*;
use wile::{ObjectId, Runtime, inspect};

use super::{State, WileCore};
use crate::roster::{Body, Roster, key};
use crate::values::texts;

fn everyone(ai: &Runtime) -> Vec<ObjectId> {
    ai.agents().map(ObjectId::from).chain(ai.objects()).collect()
}

#[godot_api(secondary)]
impl WileCore {
    /// `keys` has one for each instance id. Disabled members are saved too, so it works on a copy.
    #[func]
    fn save(&self, keys: AnyDictionary) -> PackedByteArray {
        self.ask(|State { ai, roster, .. }| {
            let keys =
                keys.iter_shared().map(|(node, key)| Ok((node.try_to::<i64>()? as u64, key.try_to::<i64>()? as u64)));
            let keys = keys.collect::<crate::Fallible<std::collections::BTreeMap<_, _>>>()?;
            let mut copy = Runtime::new(ai.domain().clone());
            copy.load(&ai.save())?;
            let shelved: Vec<_> = keys.keys().copied().filter(|node| roster.shelf.contains(*node)).collect();
            for id in roster.shelf.clone().take(&mut copy, &shelved, |node| roster.id_by_key(node)) {
                id.map_err(|why| format!("a disabled node cannot be saved: {why}"))?;
            }
            for id in everyone(&copy) {
                let user_data = copy.user_data(id)?;
                copy.set_user_data(id, keys.get(&user_data).copied().unwrap_or(user_data))?;
            }
            Ok(copy.save().into())
        })
    }

    /// What was dropped, or null if the save was refused.
    #[func]
    fn load(&self, bytes: PackedByteArray) -> Variant {
        self.ask(|State { ai, roster, .. }| {
            let (dropped, space) = (ai.load(bytes.as_slice())?.dropped, roster.space);
            *roster = Roster::default();
            roster.space = space;
            roster.untaken = everyone(ai).into_iter().filter_map(|id| Some((ai.user_data(id).ok()?, id))).collect();
            Ok(texts(dropped).to_variant())
        })
    }

    /// Ties a node to what the latest load brought under this key, if anything.
    #[func]
    fn restore(&self, node: Gd<Node>, body: Option<Gd<Node>>, key: i64, is_agent: bool) -> bool {
        self.ask(|State { ai, roster, .. }| {
            let found = roster.untaken.get(&(key as u64)).filter(|id| ai.as_agent(**id).is_some() == is_agent).copied();
            let Some(id) = found else { return Ok(false) };
            roster.untaken.remove(&(key as u64));
            roster.tie(ai, id, node.instance_id(), Body::of(body)).map(|()| true)
        })
    }

    #[func]
    fn remove_untaken(&self) -> PackedStringArray {
        self.ask(|State { ai, roster, .. }| {
            roster.untaken.clear();
            let untaken: Vec<_> = everyone(ai).into_iter().filter(|id| roster.node(*id).is_nil()).collect();
            let names = texts(untaken.iter().filter_map(|id| inspect::label(ai, *id)));
            untaken.into_iter().try_for_each(|id| ai.remove(id))?;
            Ok(names)
        })
    }

    #[func]
    fn state_hash(&self) -> i64 {
        self.ask(|state| Ok(state.ai.state_hash() as i64))
    }

    #[func]
    fn take_agent(&self, node: Gd<Node>) -> PackedByteArray {
        self.ask(|state| {
            let bytes = state.ai.take_agent(state.agent(&node.to_variant())?)?;
            state.roster.untie(key(node.instance_id()));
            Ok(bytes.into())
        })
    }

    /// What was dropped, or null if the bytes were refused.
    #[func]
    fn put_agent(&self, node: Gd<Node>, body: Option<Gd<Node>>, bytes: PackedByteArray) -> Variant {
        self.ask(|State { ai, roster, .. }| {
            let (agent, report) = ai.put_agent(bytes.as_slice())?;
            roster.tie(ai, agent.into(), node.instance_id(), Body::of(body))?;
            Ok(texts(report.dropped).to_variant())
        })
    }
}
