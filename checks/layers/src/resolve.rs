//! Follows a path to the module that defines what it names.

use crate::read::Crate;

/// A module, or an item in it.
pub(crate) struct Definition {
    pub module: Vec<String>,
    pub item: Option<String>,
}

/// The look-ups under way, as imports may lead back to themselves.
type Trail = Vec<(Vec<String>, String)>;

impl Crate {
    /// What `path` means in the module `from`. `None` for a local name, or one of another crate.
    pub(crate) fn resolve(&self, from: &[String], path: &[String]) -> Option<Definition> {
        self.follow(from, path, &mut Trail::new())
    }

    fn follow(&self, from: &[String], path: &[String], trail: &mut Trail) -> Option<Definition> {
        let mut module = from.to_vec();
        for (at, name) in path.iter().enumerate() {
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ => match self.look_up(&module, name, from, trail) {
                    Some(Definition { module: inner, item: None }) => module = inner,
                    Some(item) => return Some(item),
                    None if at == 0 || self.imports(&module, name) => return None,
                    // It compiles, so a macro declares it there.
                    None => return Some(Definition { module, item: Some(name.clone()) }),
                },
            }
        }
        Some(Definition { module, item: None })
    }

    fn imports(&self, module: &[String], name: &str) -> bool {
        self.modules[module].imports.iter().any(|import| import.name.as_deref() == Some(name))
    }

    fn look_up(&self, module: &[String], name: &str, viewer: &[String], trail: &mut Trail) -> Option<Definition> {
        let child = [module, &[name.to_owned()]].concat();
        if self.modules.contains_key(&child) {
            return Some(Definition { module: child, item: None });
        }
        if self.modules[module].items.contains(name) {
            return Some(Definition { module: module.to_vec(), item: Some(name.to_owned()) });
        }
        let step = (module.to_vec(), name.to_owned());
        if trail.contains(&step) {
            return None;
        }
        trail.push(step);
        let visible =
            self.modules[module].imports.iter().filter(|import| !import.private || viewer.starts_with(module));
        let found = match visible.clone().find(|import| import.name.as_deref() == Some(name)) {
            Some(import) => self.follow(module, &import.source.path, trail),
            None => visible.filter(|import| import.name.is_none()).find_map(|glob| {
                let source = self.follow(module, &glob.source.path, trail).filter(|source| source.item.is_none())?;
                self.look_up(&source.module, name, module, trail)
            }),
        };
        trail.pop();
        found
    }
}
