//! `page/generated.d.ts` must be what the Rust types give. `WILE_WRITE=1 cargo test -p wile-debug --lib` writes it.

use std::any::type_name;
use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};
use wile::{Explanation, inspect};

use super::Mode;
use super::goods::Holdings;
use super::what_if::Supposition;
use super::work::WorkPlot;
use super::world::World;
use crate::control::{Command, Pacing};
use crate::edit::{DraftStatus, Posted, Review};
use crate::format::Identity;

const FILE: &str = "page/generated.d.ts";
const OPENING: &str = "// This file is generated from the Rust types; see src/web/page_types.rs.\n";

/// The types that it has visited, and all that those mention.
struct TypeScript {
    config: Config,
    /// By the page's name: the Rust name, and the declaration.
    types: BTreeMap<String, (&'static str, String)>,
}

impl TypeVisitor for TypeScript {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        // Numbers, lists and the like need no declaration.
        if T::output_path().is_none() {
            return;
        }
        let (name, declaration) = (T::ident(&self.config), T::decl(&self.config));
        let text = format!("\n{}export {declaration}\n", T::docs().unwrap_or_default());
        match self.types.insert(name.clone(), (type_name::<T>(), text)) {
            Some((other, _)) => assert_eq!(other, type_name::<T>(), "two types are `{name}` to the page"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_types_of_the_page_are_up_to_date() {
    // `JSON.parse` gives no `bigint`.
    let mut script = TypeScript { config: Config::new().with_large_int("number"), types: BTreeMap::new() };
    script.visit::<Command>();
    script.visit::<DraftStatus>();
    script.visit::<Explanation>();
    script.visit::<Holdings>();
    script.visit::<Identity>();
    script.visit::<Mode>();
    script.visit::<Pacing>();
    script.visit::<Posted>();
    script.visit::<Review>();
    script.visit::<Supposition>();
    script.visit::<WorkPlot>();
    script.visit::<World>();
    script.visit::<inspect::Datum>();
    script.visit::<inspect::DerivedInfo>();
    script.visit::<inspect::FactInfo>();
    script.visit::<inspect::Line>();
    script.visit::<inspect::Parts<'_>>();
    script.visit::<inspect::Sort>();
    let lines = OPENING.lines().chain(script.types.values().flat_map(|(_, text)| text.lines()));
    let made: String = lines.flat_map(|line| [line.trim_end(), "\n"]).collect();

    if std::env::var_os("WILE_WRITE").is_some() {
        fs::write(FILE, &made).unwrap();
    }
    let committed = fs::read_to_string(FILE).unwrap();
    assert!(committed.lines().eq(made.lines()), "{FILE} is stale; run this test with WILE_WRITE=1");
}
