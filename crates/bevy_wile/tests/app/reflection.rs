use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;
use bevy_ecs::relationship::RelationshipHookMode;
use bevy_reflect::Reflect;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_wile::Restored;
use bevy_wile::prelude::*;
use bevy_wile::wile::ObjectId;
use serde::de::DeserializeSeed;

use crate::support::*;

/// As a scene is saved and spawned.
fn spawn_through_text(world: &mut World, component: &dyn Reflect, mapping: &mut EntityHashMap<Entity>) -> Entity {
    let registry = world.resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let text = ron::to_string(&ReflectSerializer::new(component.as_partial_reflect(), &registry)).unwrap();
    let read =
        ReflectDeserializer::new(&registry).deserialize(&mut ron::Deserializer::from_str(&text).unwrap()).unwrap();
    let inserter = registry.get_type_data::<ReflectComponent>(component.reflect_type_info().type_id()).unwrap();
    let mut entity = world.spawn_empty();
    inserter.apply_or_insert_mapped(&mut entity, &*read, &registry, mapping, RelationshipHookMode::Run);
    entity.id()
}

#[test]
fn components_go_through_a_scene_with_their_entities_mapped() {
    let (mut app, in_scene) = (camp(), Entity::from_raw_u32(900).unwrap());
    let mut mapping = EntityHashMap::new();
    let tree = spawn_through_text(app.world_mut(), &Object::of("tree").fact("height", 9), &mut mapping);
    mapping.insert(in_scene, tree);
    let agent = Agent::new().name("ada").fact("tool", "axe").fact("home", in_scene);
    let ada = spawn_through_text(app.world_mut(), &agent, &mut mapping);
    app.frames(1);
    let id = app.wile().id(tree).unwrap();
    assert_eq!(app.wile().fact::<Option<ObjectId>>(ada, "home"), Ok(Some(id)));
    assert_eq!(app.wile().fact(tree, "height"), Ok(9.0));

    let restored = spawn_through_text(app.world_mut(), &Restored(id), &mut mapping);
    assert_eq!(app.world().get::<Restored>(restored).map(|it| it.0), Some(id));
}
