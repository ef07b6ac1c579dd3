//! Takes agents and objects out of the world while their entities are disabled, and puts them back with their facts.

use rustc_hash::FxHashMap;

use crate::{AgentId, Fact, FactOwner, ObjectDef, ObjectId, Owner, Runtime, Value, ValueRange};

/// What has been taken out, by `user_data`. For the engines' plugins. Not stable.
#[derive(Clone, Debug, Default)]
pub struct Shelf(FxHashMap<u64, Shelved>);

#[derive(Clone, Debug)]
struct Shelved {
    form: ShelvedForm,
    values: Vec<ShelvedValue>,
}

#[derive(Clone, Debug)]
enum ShelvedForm {
    Agent { bytes: Vec<u8>, is_watched: bool },
    Object(ObjectDef),
}

/// A stored value that goes when one of those that it concerns is removed.
#[derive(Clone, Debug)]
struct ShelvedValue {
    fact: Fact,
    value: Value,
    /// Its owner, the agent whose view it is, its item, and the object that it holds. Each has its `user_data`.
    parties: [Option<(ObjectId, u64)>; 4],
}

impl Shelf {
    /// Whether it holds the one with this `user_data`.
    pub fn contains(&self, user_data: u64) -> bool {
        self.0.contains_key(&user_data)
    }

    /// For one that will not come back.
    pub fn forget(&mut self, user_data: u64) {
        self.0.remove(&user_data);
    }

    /// Removes these from the runtime, which ends their plans and frees their claims. Ids that are gone are passed over.
    pub fn put(&mut self, runtime: &mut Runtime, leaving: &[ObjectId]) {
        let leaving: Vec<_> = leaving.iter().filter_map(|id| Some((*id, runtime.user_data(*id).ok()?))).collect();
        if leaving.is_empty() {
            return;
        }
        // What their `on_end` changes is kept too.
        for (id, _) in &leaving {
            runtime.as_agent(*id).into_iter().for_each(|agent| runtime.dismiss(agent));
        }
        let mut values = values_concerning(runtime, &leaving);
        for (id, user_data) in leaving {
            let values = values.remove(&id).unwrap_or_default();
            self.0.extend(take_out(runtime, id).map(|form| (user_data, Shelved { form, values })));
        }
    }

    /// Adds each again, with a new id. `id_of` finds by `user_data` those that came back before.
    ///
    /// One that the domain no longer allows stays here, and has the cause in place of an id.
    pub fn take(
        &mut self,
        runtime: &mut Runtime,
        returning: &[u64],
        id_of: impl Fn(u64) -> Option<ObjectId>,
    ) -> Vec<Result<ObjectId, String>> {
        let (mut back, mut values) = (FxHashMap::default(), Vec::new());
        let mut bring = |user_data: &u64| {
            let id = self.0.get(user_data).ok_or("it was not taken out")?.form.add_to(runtime)?;
            values.extend(self.0.remove(user_data).into_iter().flat_map(|shelved| shelved.values));
            back.insert(*user_data, id);
            Ok(id)
        };
        let ids = returning.iter().map(&mut bring).collect();
        for value in values {
            let find = |(id, user_data): (ObjectId, u64)| match runtime.user_data(id) {
                Ok(found) if found == user_data => Some(id),
                _ => back.get(&user_data).copied().or_else(|| id_of(user_data)),
            };
            match value.parties.into_iter().flatten().find(|party| find(*party).is_none()) {
                Some((_, absent)) => self.0.get_mut(&absent).into_iter().next().map_or((), |it| it.values.push(value)),
                None => {
                    let parties = value.parties.map(|party| party.and_then(find));
                    // A reload may have dropped the fact, and what it claimed may be full by now.
                    _ = value.write(runtime, parties);
                }
            }
        }
        ids
    }
}

fn take_out(runtime: &mut Runtime, id: ObjectId) -> Option<ShelvedForm> {
    if let Some(agent) = runtime.as_agent(id) {
        return Some(ShelvedForm::Agent {
            is_watched: runtime.is_watched(agent).ok()?,
            bytes: runtime.take_agent(agent).ok()?,
        });
    }
    let kind = runtime.kind_of(id).ok()?.map_or("", |kind| runtime.domain().kind_name(kind));
    let def = ObjectDef::of(kind).at(runtime.position(id).ok()?).user_data(runtime.user_data(id).ok()?);
    let def = runtime.name(id).into_iter().fold(def, ObjectDef::name);
    runtime.remove(id).ok().map(|()| ShelvedForm::Object(def))
}

impl ShelvedForm {
    fn add_to(&self, runtime: &mut Runtime) -> Result<ObjectId, String> {
        match self {
            ShelvedForm::Object(def) => runtime.add_object(def.clone()).map_err(|error| error.to_string()),
            ShelvedForm::Agent { bytes, is_watched } => {
                let (agent, _) = runtime.put_agent(bytes).map_err(|error| error.to_string())?;
                runtime.watch(agent, *is_watched).map(|()| agent.into()).map_err(|error| error.to_string())
            }
        }
    }
}

impl ShelvedValue {
    fn write(&self, runtime: &mut Runtime, parties: [Option<ObjectId>; 4]) -> Result<(), crate::Error> {
        let ([owner, viewer, item, held], fact) = (parties, self.fact);
        let value = held.map_or(self.value, Value::from);
        // A fact that has been pointed at another meanwhile stays so.
        let is_open = |now: Value| held.is_none() || now == Value::Object(None);
        match (owner, viewer, item) {
            (_, _, Some(item)) => runtime.set_entry(owner.map_or(Owner::SHARED, Owner::from), fact, item, value),
            (Some(owner), Some(viewer), _) => runtime.set_personal(AgentId(viewer.0), owner, fact, value),
            (Some(owner), ..) if is_open(runtime.get(owner, fact)?) => runtime.set(owner, fact, value),
            (None, ..) if is_open(runtime.get_shared(fact)?) => runtime.set_shared(fact, value),
            _ => Ok(()),
        }
    }
}

/// Each is filed under one of those that leave.
fn values_concerning(runtime: &Runtime, leaving: &[(ObjectId, u64)]) -> FxHashMap<ObjectId, Vec<ShelvedValue>> {
    let mut found: FxHashMap<_, Vec<_>> = leaving.iter().map(|(id, _)| (*id, Vec::new())).collect();
    let mut keep = |fact, value: Value, [owner, viewer, item]: [Option<ObjectId>; 3]| {
        let ids = [owner, viewer, item, value.get::<Option<ObjectId>>().flatten()];
        if let Some(id) = ids.into_iter().flatten().find(|id| found.contains_key(id)) {
            let parties = ids.map(|id| id.and_then(|id| Some((id, runtime.user_data(id).ok()?))));
            found.entry(id).or_default().push(ShelvedValue { fact, value, parties });
        }
    };
    let (domain, leavers) = (runtime.domain(), || leaving.iter().map(|(id, _)| *id));
    let of_kind = |kind| runtime.world.objects_of(kind).iter().map(|(id, _)| *id);
    let declared = domain.all_facts().filter_map(|fact| Some((fact, domain.fact_declaration(fact).ok()?)));
    for (fact, declared) in declared.filter(|(_, declared)| declared.per.is_none()) {
        let holds_object = matches!(declared.range, ValueRange::Object(_));
        let owners: Vec<_> = match declared.owner {
            FactOwner::Shared => {
                runtime.get_shared(fact).into_iter().for_each(|value| keep(fact, value, [None; 3]));
                continue;
            }
            FactOwner::Agent if holds_object => runtime.agents().map(ObjectId::from).collect(),
            // `take_agent` keeps these.
            FactOwner::Agent => continue,
            FactOwner::Object(kind) if !holds_object => {
                leavers().filter(|id| runtime.kind_of(*id) == Ok(Some(kind))).collect()
            }
            FactOwner::Object(kind) | FactOwner::Personal(kind) => of_kind(kind).collect(),
        };
        let leaving_agents: Vec<_> = leavers().filter_map(|id| runtime.as_agent(id)).collect();
        for owner in owners {
            let Ok(value) = runtime.get(owner, fact) else { continue };
            keep(fact, value, [Some(owner), None, None]);
            if matches!(declared.owner, FactOwner::Personal(_)) {
                let is_leaving = leavers().any(|id| id == owner);
                for viewer in if is_leaving { runtime.agents().collect() } else { leaving_agents.clone() } {
                    let view = runtime.get_personal(viewer, owner, fact).into_iter().find(|view| *view != value);
                    view.into_iter().for_each(|view| keep(fact, view, [Some(owner), Some(viewer.into()), None]));
                }
            }
        }
    }
    for (fact, owner, item, amount) in runtime.world.all_entries() {
        let (fact, amount) = (domain.model.words.handle(fact), crate::number::to_f64(amount));
        keep(fact, amount.into(), [ObjectId::from_raw(owner), None, ObjectId::from_raw(item)]);
    }
    found
}
