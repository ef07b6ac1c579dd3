use serde_json::json;

use crate::support::Folder;

fn bakery() -> Folder {
    let scene = include_str!("../../../wile-sandbox/tests/cases/run/recipes_as_data.toml");
    Folder::new().with(
        "s.toml",
        scene.replace("[objects]", "[objects]\nkiln = { kind = 'bench', at = [0, 80], facts.sort = 'oven' }"),
    )
}

#[test]
fn a_plan_and_its_rejections_name_further_targets() {
    let (text, plan) = (bakery().wile("plan s.toml").out, bakery().wile("plan s.toml --json").json());
    assert!(
        text.contains("7. craft(hearth, bake)") && text.contains("fill_order > craft(kiln, bake)  dearer"),
        "{text}"
    );
    assert_eq!(
        (&plan["steps"][6]["with"], &plan["rejected"][0]["with"]),
        (&json!({"r": "bake"}), &json!({"r": "bake"}))
    );
    assert!(plan.get("with").is_none() && plan["steps"][0].get("with").is_none());
}

#[test]
fn set_takes_an_entry() {
    for (set, cost) in [("bag[flour]=1", 31), ("baker.bag[grain]=2", 32), ("bake.needs[flour]=0", 31)] {
        assert_eq!(bakery().wile(&format!("plan s.toml --json --set {set}")).json()["cost"], cost, "{set}");
    }
    assert_eq!(bakery().wile("plan s.toml --json --set bag[wanted]=1").json()["status"], "satisfied");
    for (set, words) in [
        ("bag=1", "as in `bag[NAME]`"),
        ("bag[flor]=1", "did you mean `flour`?"),
        ("bag[sack]=1", "kind `item`"),
        ("wanted[flour]=1", "no `per`"),
    ] {
        bakery().wile(&format!("plan s.toml --set {set}")).assert_bad_input(&[set, words]);
    }
}

#[test]
fn a_run_and_its_recording_name_further_targets_and_the_end_has_entries() {
    let folder = bakery();
    assert!(folder.wile("run s.toml --seconds 12 --record r.wile").out.contains("baker    craft(quern, grind)\n"));
    assert!(folder.wile("why r.wile --agent baker --at 6.5").out.contains("craft(quern, grind) - running"));
    let then = folder.wile("why r.wile --agent baker --at 6.5 --json").json();
    assert_eq!(then["now"]["steps"][4]["with"], json!({"r": "grind"}));
    let end = folder.wile("run s.toml --seconds 12 --json --quiet").json();
    assert_eq!(end["agents"]["baker"]["facts"]["bag"], json!({"bread": 1}));
    assert_eq!(end["objects"]["grind"]["facts"]["needs"], json!({"grain": 2}));
}
