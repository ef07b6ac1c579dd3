//! Further targets as records have them.

use crate::ids::{Binding, NONE};
use crate::model::Aim;
use crate::world::World;

/// The further targets of a step or goal in a record: each one's name and its object's, in the order declared.
///
/// In JSON it is an object.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct FurtherLabels(Vec<(String, String)>);

impl FurtherLabels {
    /// Those that the binding has chosen.
    pub(crate) fn of(world: &World, aim: &Aim, binding: Binding) -> FurtherLabels {
        let chosen = aim.further.iter().zip(world.further(binding)).filter(|(_, object)| *object != NONE);
        let name = |index| world.model.names.further.name(index).into();
        chosen
            .map(|(it, object)| (name(it.name.index()), world.label(object).unwrap_or_else(|| "(gone)".into())))
            .collect()
    }

    /// The object with this name.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.iter().find(|(own, _)| *own == name).map(|(_, object)| object)
    }

    /// Each name, with its object.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, object)| (&**name, &**object))
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The target and then these, as in `anvil, sword`. `None` if there is neither.
    pub fn after(&self, target: Option<&str>) -> Option<String> {
        let all: Vec<_> = target.into_iter().chain(self.iter().map(|(_, object)| object)).collect();
        (!all.is_empty()).then(|| all.join(", "))
    }

    /// An action or goal with its option and targets: `shoot:aimed raider`, or with further targets `craft(anvil, sword)`.
    pub fn title(&self, name: &str, option: Option<&str>, target: Option<&str>) -> String {
        let name = option.map_or(name.into(), |option| format!("{name}:{option}"));
        match self.after(target) {
            None => name,
            Some(target) if self.is_empty() => format!("{name} {target}"),
            Some(targets) => format!("{name}({targets})"),
        }
    }
}

impl FromIterator<(String, String)> for FurtherLabels {
    fn from_iter<I: IntoIterator<Item = (String, String)>>(all: I) -> Self {
        FurtherLabels(all.into_iter().collect())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for FurtherLabels {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// A map would lose their order.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for FurtherLabels {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct InOrder;

        impl<'de> serde::de::Visitor<'de> for InOrder {
            type Value = FurtherLabels;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str("an object of names")
            }

            fn visit_map<M: serde::de::MapAccess<'de>>(self, mut map: M) -> Result<FurtherLabels, M::Error> {
                std::iter::from_fn(|| map.next_entry().transpose()).collect()
            }
        }

        deserializer.deserialize_map(InOrder)
    }
}
