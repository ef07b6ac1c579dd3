//! The rules. A folder is given by its path under `src`, and `""` is the crate's root.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::read::{Crate, Module};

/// For each user and each part it uses, the places where it does.
type Edges = BTreeMap<(String, String), BTreeSet<String>>;

impl Crate {
    /// The shortest circle through each import between the children of `folder`. What the folder's own file defines
    /// counts as one more child, and what it only re-exports does not.
    pub fn circles(&self, folder: &str) -> Vec<String> {
        let edges = self.edges(folder);
        let mut circles = BTreeSet::new();
        for (user, used) in edges.keys() {
            if let Some(mut circle) = shortest_way(&edges, used, user) {
                let first = (0..circle.len()).min_by_key(|&at| circle[at]).unwrap_or(0);
                circle.rotate_left(first);
                circle.push(circle[0]);
                circles.insert((circle.len(), circle));
            }
        }
        let describe = |(_, circle): (usize, Vec<&str>)| {
            let steps = circle.windows(2).map(|pair| format!("\n  {}", describe_edge(&edges, pair[0], pair[1])));
            circle.join(" -> ") + &steps.collect::<String>()
        };
        circles.into_iter().map(describe).collect()
    }

    /// Uses of a module that `lib.rs` declares later. Modules declared on adjoining lines rank the same.
    pub fn uses_against_the_order(&self) -> Vec<String> {
        let groups = &self.modules[&Vec::new()].groups;
        let rank = |name: &String| groups.iter().position(|group| group.contains(name));
        let edges = self.edges("");
        let wrong = edges.keys().filter(|(user, used)| rank(user).is_some() && rank(user) < rank(used));
        wrong.map(|(user, used)| describe_edge(&edges, user, used)).collect()
    }

    /// Each `use crate::*`, however it is spelled.
    pub fn globs_of_the_root(&self) -> Vec<String> {
        let mut faults = Vec::new();
        for (path, module) in &self.modules {
            for glob in module.imports.iter().filter(|import| import.name.is_none()) {
                let source = self.resolve(path, &glob.source.path);
                if source.is_some_and(|source| source.module.is_empty() && source.item.is_none()) {
                    faults.push(format!("{}:{} imports all of the crate's root", module.file, glob.source.line));
                }
            }
        }
        faults
    }

    /// Each inherent `impl` of the type `name` outside `folder`.
    pub fn impls_outside(&self, name: &str, folder: &str) -> Vec<String> {
        let defines = |module: &Module| module.types.iter().any(|(defined, _)| defined == name);
        assert!(self.modules.values().any(defines), "there is no type `{name}`");
        let folder = self.folder(folder);
        let mut faults = Vec::new();
        for (path, module) in self.modules.iter().filter(|(path, _)| !path.starts_with(&folder)) {
            for block in &module.impls {
                if self.resolve(path, &block.path).is_some_and(|subject| subject.item.as_deref() == Some(name)) {
                    faults.push(format!("{}:{} adds methods to {name}", module.file, block.line));
                }
            }
        }
        faults
    }

    /// Each name that several structs, enums, traits or aliases have.
    pub fn shared_type_names(&self) -> Vec<String> {
        let mut places = BTreeMap::<&str, Vec<String>>::new();
        for (_, module) in self.shipped() {
            for (name, line) in &module.types {
                places.entry(name).or_default().push(format!("{}:{line}", module.file));
            }
        }
        let shared = places.into_iter().filter(|(_, places)| places.len() > 1);
        shared.map(|(name, places)| format!("{name} is defined at {}", places.join(", "))).collect()
    }

    fn shipped(&self) -> impl Iterator<Item = (&Vec<String>, &Module)> {
        self.modules.iter().filter(|(_, module)| !module.test_only)
    }

    fn folder(&self, folder: &str) -> Vec<String> {
        let path: Vec<String> = folder.split_terminator('/').map(str::to_owned).collect();
        assert!(self.modules.contains_key(&path), "there is no module `{folder}`");
        path
    }

    fn edges(&self, folder: &str) -> Edges {
        let folder = self.folder(folder);
        let own_file = &self.modules[&folder].file;
        let child = |path: &[String]| Some(path.strip_prefix(&folder[..])?.first().unwrap_or(own_file).clone());
        let mut edges = Edges::new();
        for (path, module) in self.shipped() {
            let Some(user) = child(path) else { continue };
            // The folder's own imports count only where its code mentions them.
            let imports = module.imports.iter().filter(|_| *path != folder).map(|import| (&import.source, true));
            for (mention, imported) in imports.chain(module.mentions.iter().map(|mention| (mention, false))) {
                let Some(definition) = self.resolve(path, &mention.path) else { continue };
                // A module's name alone is a variable. The folder's name leads on to any of its children.
                if definition.item.is_none() && (!imported || definition.module == folder) {
                    continue;
                }
                if let Some(used) = child(&definition.module).filter(|used| *used != user) {
                    let name = definition.item.as_ref().unwrap_or(&used);
                    let places = edges.entry((user.clone(), used.clone())).or_default();
                    if !places.iter().any(|place| place.starts_with(&format!("{}:", module.file))) {
                        places.insert(format!("{}:{} ({name})", module.file, mention.line));
                    }
                }
            }
        }
        edges
    }
}

fn describe_edge(edges: &Edges, user: &str, used: &str) -> String {
    let places: Vec<&str> = edges[&(user.to_owned(), used.to_owned())].iter().map(String::as_str).collect();
    format!("{user} uses {used} at {}", places.join(", "))
}

/// Breadth-first search. The way includes both ends.
fn shortest_way<'e>(edges: &'e Edges, from: &'e str, to: &str) -> Option<Vec<&'e str>> {
    let mut seen = BTreeSet::from([from]);
    let mut ways = VecDeque::from([vec![from]]);
    while let Some(way) = ways.pop_front() {
        let end = *way.last()?;
        if end == to {
            return Some(way);
        }
        for (user, used) in edges.keys() {
            if user == end && seen.insert(used) {
                ways.push_back([&way[..], &[used.as_str()]].concat());
            }
        }
    }
    None
}
