//! A domain lists what it declares.

use wile::{Domain, Error, FactOwner, Value, ValueRange};

const FARM: &str = r#"
    [facts]
    water = { default = 2, min = 0, max = 7.5 }
    raining = { default = true, shared = true }
    debt = { max = 0 }
    tool = { values = ["hoe", "hands"], default = "hands" }
    plot = { kind = "bed" }

    [kinds]
    well = {}
    bed.facts = { water = 0.25, noticed = { default = false, personal = true } }

    [sensors]
    wind = { default = 3, min = 1 }
    grip = { args = ["bed", "well"], values = ["hands", "rope"] }

    [events]
    storm = { effects = "raining = true" }
    drought = { effects = "raining = false" }
"#;

#[test]
fn lists_are_in_the_order_declared() {
    let farm = Domain::parse(FARM).unwrap();
    assert!(farm.kinds().map(|kind| farm.kind_name(kind)).eq(["well", "bed"]));
    assert!(farm.sensors().map(|sensor| farm.sensor_name(sensor)).eq(["wind", "grip"]));
    assert!(farm.events().map(|event| farm.event_name(event)).eq(["storm", "drought"]));
    let facts = ["water", "raining", "debt", "tool", "plot", "bed.water", "bed.noticed"];
    assert!(farm.all_facts().eq(facts.map(|name| farm.fact(name).unwrap())));
}

#[test]
fn a_fact_has_its_owner_range_and_default() {
    let farm = Domain::parse(FARM).unwrap();
    let bed = farm.kind("bed").unwrap();
    let [hoe, hands] = ["hoe", "hands"].map(|name| farm.symbol(name).unwrap());
    let number = |min, max| ValueRange::Number { min, max };
    let expected: [(_, _, Value); 7] = [
        (FactOwner::Agent, number(Some(0.0), Some(7.5)), 2.into()),
        (FactOwner::Shared, ValueRange::Bool, true.into()),
        (FactOwner::Agent, number(None, Some(0.0)), 0.into()),
        (FactOwner::Agent, ValueRange::Enum(vec![hoe, hands]), hands.into()),
        (FactOwner::Agent, ValueRange::Object(bed), Value::Object(None)),
        (FactOwner::Object(bed), number(None, None), 0.25.into()),
        (FactOwner::Personal(bed), ValueRange::Bool, false.into()),
    ];
    let found = farm.all_facts().map(|fact| farm.fact_declaration(fact).unwrap());
    assert_eq!(found.map(|it| (it.owner, it.range, it.default)).collect::<Vec<_>>(), expected);
}

#[test]
fn a_sensor_has_its_arguments_range_and_default() {
    let farm = Domain::parse(FARM).unwrap();
    let kinds = ["bed", "well"].map(|name| farm.kind(name).unwrap());
    let [hands, rope] = ["hands", "rope"].map(|name| farm.symbol(name).unwrap());
    let expected: [(_, _, Value); 2] = [
        (vec![], ValueRange::Number { min: Some(1.0), max: None }, 3.into()),
        (kinds.into(), ValueRange::Enum(vec![hands, rope]), hands.into()),
    ];
    let found = farm.sensors().map(|sensor| farm.sensor_declaration(sensor).unwrap());
    assert_eq!(found.map(|it| (it.args, it.range, it.default)).collect::<Vec<_>>(), expected);
}

#[test]
fn a_handle_from_another_domain_goes_by_its_name() {
    let farm = Domain::parse(FARM).unwrap();
    let other = Domain::parse("facts.debt = true\nsensors.grip.default = 9").unwrap();
    let (fact, sensor) = (|name| farm.fact::<Value>(name).unwrap(), |name| farm.sensor(name).unwrap());
    assert_eq!(other.fact_declaration(fact("debt")).unwrap().default, true.into());
    assert_eq!(other.sensor_declaration(sensor("grip")).unwrap().default, 9.into());
    assert_eq!(other.fact_declaration(fact("water")), Err(Error::Undeclared("fact")));
    assert_eq!(other.sensor_declaration(sensor("wind")), Err(Error::Undeclared("sensor")));
}
