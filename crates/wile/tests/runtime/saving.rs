//! Saves: what they keep, how they meet a patch, and what is refused.

use wile::*;

use crate::stage::{NOTHING, Stage};

const CAMP: &str = r#"
    facts = { logs = 0, warm = false, mood = { values = ["calm", "grim"] } }
    kinds.tree = { capacity = 1 }
    actions.chop = { target = "tree", effects = "logs += 1" }
    actions.light = { requires = "logs >= 2", effects = "warm = true" }
    goals.warm_up = { wants = "warm" }
"#;

/// `npc` has chopped once and is chopping again, and `other` waits for the tree.
fn camp() -> Stage {
    let mut stage = Stage::new(CAMP);
    stage.object("oak", "tree", 0.0);
    stage.agent("other", 0.0);
    stage.set("npc.mood = grim");
    stage.tick(0.0);
    stage.succeed();
    stage
}

/// The stage after a save, loaded by a new runtime under this domain, and what was dropped.
fn resumed(stage: &Stage, text: &str) -> (Stage, Vec<String>) {
    let mut next = Stage { npc: AgentId::from_bits(stage.npc.to_bits()), ..Stage::new(text) };
    let dropped = next.ai.load(&stage.ai.save()).unwrap().dropped;
    (next, dropped)
}

fn refusal(bytes: &[u8]) -> String {
    let mut stage = camp();
    let before = stage.ai.save();
    let error = stage.ai.load(bytes).unwrap_err().to_string();
    assert_eq!(stage.ai.save(), before);
    error
}

#[test]
fn a_run_from_before_the_save_can_be_reported_after_the_load() {
    let before = camp();
    let (mut stage, _) = resumed(&before, CAMP);
    stage.ai.finish(RunId::from_bits(before.run().id.to_bits()), Report::Success).unwrap();
    let events = stage.tick(0.0);
    assert!(events.contains(&"start light".into()) && events.contains(&"other: start chop(oak)".into()), "{events:?}");
}

#[test]
fn ids_go_on_as_they_would_have_and_stale_ones_stay_stale() {
    let mut stage = camp();
    let trees = ["a", "b", "c"].map(|name| stage.object(name, "tree", 9.0));
    [1, 0, 2].into_iter().for_each(|tree| stage.ai.remove(trees[tree]).unwrap());
    let (mut loaded, _) = resumed(&stage, CAMP);
    for name in ["d", "e", "f", "g"] {
        assert_eq!(loaded.object(name, "tree", 0.0), stage.object(name, "tree", 0.0));
    }
    assert_eq!(trees.map(|tree| loaded.ai.position(tree)), [const { Err(Error::Gone) }; 3]);
}

#[test]
fn events_that_were_not_taken_are_kept() {
    let mut stage = camp();
    stage.finish(stage.npc);
    stage.ai.tick(0.0, &()).unwrap();
    let events: Vec<_> = resumed(&stage, CAMP).0.ai.drain_events().collect();
    assert!(events.len() > 2 && stage.ai.drain_events().eq(events));
}

#[test]
fn a_patch_that_adds_and_reorders_keeps_facts_and_plans() {
    let patch = r#"
        facts = { mood = { values = ["merry", "grim", "calm"] }, tired = true, warm = false, logs = 0 }
        kinds = { rock = {}, tree = { capacity = 1 } }
        actions.whistle = {}
        actions.light = { requires = "logs >= 2", effects = "warm = true" }
        actions.chop = { target = "tree", effects = "logs += 1" }
        goals.warm_up = { wants = "warm" }
    "#;
    let before = camp();
    let (mut stage, dropped) = resumed(&before, patch);
    assert_eq!(dropped, NOTHING);
    assert_eq!(stage.tick(1.0), NOTHING);
    stage.assert("npc.logs == 1 and npc.mood == grim and npc.tired");
    assert_eq!(stage.run(), before.run());
}

#[test]
fn a_patch_that_removes_says_what_was_dropped_and_replans() {
    let patch = CAMP.replace(r#", mood = { values = ["calm", "grim"] }"#, "").replace("light", "kindle");
    let (mut stage, dropped) = resumed(&camp(), &patch);
    assert!(
        matches!(&dropped[..], [fact, plans] if fact.contains("`mood`") && plans.contains("`light`")),
        "{dropped:?}"
    );
    assert!(stage.tick(0.0).contains(&"plan aborted: reloaded".into()));
    assert_eq!(stage.ai.claimants(stage.ai.find("oak").unwrap()).unwrap().count(), 1);
}

#[test]
fn every_changed_byte_and_every_cut_is_refused() {
    let (bytes, mut ai) = (camp().ai.save(), camp().ai);
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(ai.load(&changed).is_err() && ai.load(&bytes[..at]).is_err(), "at {at}");
    }
    assert_eq!(ai.save(), bytes);
}

#[test]
fn a_refusal_gives_its_cause() {
    let bytes = camp().ai.save();
    let changed = |at: usize, byte: u8| [&bytes[..at], &[byte], &bytes[at + 1..]].concat();
    assert_eq!(refusal(CAMP.as_bytes()), "this is not a Wile save");
    assert_eq!(refusal(&bytes[..bytes.len() - 7]), "the save is damaged: it is cut short by 7 bytes");
    assert!(refusal(&changed(50, b'~')).contains("checksum"));
    assert!(refusal(&changed(8, 3)).contains("format version 3"));
    let mut stage = camp();
    assert!(refusal(&stage.ai.take_agent(stage.npc).unwrap()).contains("of one agent"));
}

#[test]
fn a_file_is_replaced_whole_and_nothing_else_is_left() {
    let (folder, stage) = (tempfile::tempdir().unwrap(), camp());
    let path = folder.path().join("slot 1.save");
    std::fs::write(&path, vec![7; 100_000]).unwrap();
    stage.ai.save_to(&path).unwrap();
    assert!(stage.ai.save_to(folder.path()).is_err() && stage.ai.save_to(folder.path().join("no/such")).is_err());
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    let mut ai = Runtime::new(stage.domain.clone());
    ai.load_from(&path).unwrap();
    assert_eq!(ai.state_hash(), stage.ai.state_hash());
}

#[test]
#[cfg(unix)]
fn a_file_keeps_its_permissions_and_a_link_stays_a_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let (folder, stage) = (tempfile::tempdir().unwrap(), camp());
    let [path, link] = ["slot", "latest"].map(|name| folder.path().join(name));
    std::fs::write(&path, "").and_then(|()| symlink(&path, &link)).unwrap();
    for mode in [0o600, 0o666] {
        std::fs::set_permissions(&path, PermissionsExt::from_mode(mode)).unwrap();
        stage.ai.save_to(&link).unwrap();
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, mode);
    }
    assert!(link.is_symlink() && std::fs::read(path).unwrap() == stage.ai.save());
}

#[test]
fn the_state_hash_follows_the_world_but_not_user_data_or_watching() {
    let (mut one, mut other) = (camp(), camp());
    other.ai.set_user_data(other.npc, 99).unwrap();
    other.ai.watch(other.npc, true).unwrap();
    for _ in 0..9 {
        assert_eq!((one.tick(0.3), one.ai.state_hash()), (other.tick(0.3), other.ai.state_hash()));
    }
    other.set("other.logs += 0.000001");
    assert_ne!(one.ai.state_hash(), other.ai.state_hash());
}
