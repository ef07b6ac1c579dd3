//! `include/wile.h` must be what the source gives. `WILE_WRITE=1 cargo test -p wile-c` writes it.

use std::fs;

#[test]
fn the_header_is_up_to_date() {
    let mut config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let version = env!("CARGO_PKG_VERSION");
    config.after_includes = Some(format!("\n// For `wile_check_version`.\n#define WILE_VERSION \"{version}\""));
    let mut made = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap().write(&mut made);
    let made = with_prefixed_constants(&String::from_utf8(made).unwrap());

    if std::env::var_os("WILE_WRITE").is_some() {
        fs::write("include/wile.h", &made).unwrap();
    }
    let committed = fs::read_to_string("include/wile.h").unwrap();
    assert!(committed.lines().eq(made.lines()), "the header is stale; run this test with WILE_WRITE=1");
}

/// What follows `WILE_` in each enum's constants. C99 would let one enum's pass for another's.
const PREFIXES: [(&str, &str); 12] = [
    ("LogLevel", "LOG_"),
    ("Status", ""),
    ("Sort", ""),
    ("EventKind", "EVENT_"),
    ("Outcome", "OUTCOME_"),
    ("Reason", "REASON_"),
    ("Report", "REPORT_"),
    ("PlanStatus", "PLAN_"),
    ("StepStatus", "STEP_"),
    ("ValueType", "VALUE_"),
    ("FactOwner", "OWNER_"),
    ("PathAnswerKind", "PATH_"),
];

/// cbindgen can prefix an enum's constants only with the enum's whole name.
fn with_prefixed_constants(header: &str) -> String {
    let mut prefix = "";
    let lines = header.lines().map(|line| {
        if let Some(name) = line.strip_prefix("enum Wile") {
            prefix = PREFIXES.iter().find(|(known, _)| *known == name).expect("each enum has a prefix").1;
        }
        match line.strip_prefix("    ").and_then(|it| it.strip_suffix(',')) {
            Some(constant) if constant.chars().all(|c| c.is_ascii_uppercase() || c == '_') => {
                format!("    WILE_{prefix}{constant},\n")
            }
            _ => format!("{line}\n"),
        }
    });
    lines.collect()
}
