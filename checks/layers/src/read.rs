//! Parses a crate into its modules, and the names that each defines, imports and mentions.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{Spacing, TokenStream, TokenTree};
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Ident, Item, ItemMod, UseTree, Visibility};

/// The modules of one crate, by their path from its root.
pub struct Crate {
    pub(crate) modules: BTreeMap<Vec<String>, Module>,
}

#[derive(Default)]
pub(crate) struct Module {
    pub file: String,
    pub test_only: bool,
    /// The child modules as declared, in groups that blank lines or comments divide.
    pub groups: Vec<Vec<String>>,
    pub items: BTreeSet<String>,
    /// The name and line of each struct, enum, trait and alias.
    pub types: Vec<(String, usize)>,
    /// Those in function bodies too, as if they stood at the top.
    pub imports: Vec<Import>,
    /// Every path outside a `use`.
    pub mentions: Vec<Mention>,
    /// The type of each inherent `impl`.
    pub impls: Vec<Mention>,
}

pub(crate) struct Import {
    /// `None` for a glob.
    pub name: Option<String>,
    pub source: Mention,
    pub private: bool,
}

pub(crate) struct Mention {
    pub path: Vec<String>,
    pub line: usize,
}

type Files<'a> = &'a dyn Fn(&str) -> Option<String>;

impl Crate {
    /// Starts at `lib.rs`. `files` gives the text at a path under `src`. Panics if a module is missing or does not parse.
    pub fn read(files: Files<'_>) -> Crate {
        let mut found = Crate { modules: BTreeMap::new() };
        found.add_file(files, Vec::new(), &["lib.rs".into()], false);
        found
    }

    fn add_file(&mut self, files: Files<'_>, path: Vec<String>, places: &[String], test_only: bool) {
        let found = places.iter().find_map(|file| Some((file.clone(), files(file)?)));
        let (file, text) = found.unwrap_or_else(|| panic!("none of {places:?} exists"));
        let parsed = syn::parse_file(&text).unwrap_or_else(|error| panic!("{file}: {error}"));
        self.add(files, path, Module { file, test_only, ..Module::default() }, &parsed.items);
    }

    fn add(&mut self, files: Files<'_>, path: Vec<String>, mut module: Module, items: &[Item]) {
        let mut last_line = 0;
        for item in items {
            let Item::Mod(child) = item else {
                module.visit_item(item);
                continue;
            };
            match module.groups.last_mut() {
                Some(group) if child.span().start().line <= last_line + 1 => group.push(child.ident.to_string()),
                _ => module.groups.push(vec![child.ident.to_string()]),
            }
            last_line = child.span().end().line;

            let path = [&path[..], &[child.ident.to_string()]].concat();
            let test_only = module.test_only || is_test_only(child);
            if let Some((_, items)) = &child.content {
                self.add(files, path, Module { file: module.file.clone(), test_only, ..Module::default() }, items);
            } else {
                let stem = path.join("/");
                self.add_file(files, path, &[format!("{stem}.rs"), format!("{stem}/mod.rs")], test_only);
            }
        }
        self.modules.insert(path, module);
    }
}

fn is_test_only(module: &ItemMod) -> bool {
    let mut conditions = module.attrs.iter().filter(|attribute| attribute.path().is_ident("cfg"));
    conditions.any(|condition| condition.parse_args::<Ident>().is_ok_and(|name| name == "test"))
}

impl Mention {
    fn of(path: &syn::Path) -> Mention {
        Mention { path: path.segments.iter().map(|part| part.ident.to_string()).collect(), line: line(path) }
    }
}

fn line(syntax: &impl Spanned) -> usize {
    syntax.span().start().line
}

impl Module {
    fn import(&mut self, prefix: &[String], tree: &UseTree, private: bool) {
        let with = |last: &Ident| match last == "self" && !prefix.is_empty() {
            true => prefix.to_vec(),
            false => [prefix, &[last.to_string()]].concat(),
        };
        let (name, path) = match tree {
            UseTree::Path(next) => return self.import(&with(&next.ident), &next.tree, private),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(prefix, tree, private)),
            UseTree::Name(last) => (with(&last.ident).pop(), with(&last.ident)),
            UseTree::Rename(last) => (Some(last.rename.to_string()), with(&last.ident)),
            UseTree::Glob(_) => (None, prefix.to_vec()),
        };
        self.imports.push(Import { name, source: Mention { path, line: line(tree) }, private });
    }

    /// A macro's input has no grammar, so any names joined by `::` are taken for a path.
    fn scan(&mut self, tokens: TokenStream) {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            match (token, &tokens[..at], self.mentions.last_mut()) {
                (TokenTree::Group(group), ..) => self.scan(group.stream()),
                (
                    TokenTree::Ident(name),
                    [.., TokenTree::Ident(_), TokenTree::Punct(first), TokenTree::Punct(second)],
                    Some(open),
                ) if (first.as_char(), first.spacing(), second.as_char()) == (':', Spacing::Joint, ':') => {
                    open.path.push(name.to_string());
                }
                (TokenTree::Ident(name), ..) => {
                    self.mentions.push(Mention { path: vec![name.to_string()], line: line(name) });
                }
                _ => {}
            }
        }
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Struct(syn::ItemStruct { ident, .. })
            | Item::Enum(syn::ItemEnum { ident, .. })
            | Item::Trait(syn::ItemTrait { ident, .. })
            | Item::Type(syn::ItemType { ident, .. }) => {
                self.types.push((ident.to_string(), line(ident)));
                self.items.insert(ident.to_string());
            }
            Item::Const(syn::ItemConst { ident, .. })
            | Item::Static(syn::ItemStatic { ident, .. })
            | Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. }) => {
                self.items.insert(ident.to_string());
            }
            Item::Use(import) => self.import(&[], &import.tree, matches!(import.vis, Visibility::Inherited)),
            Item::Impl(block) => {
                if let (None, syn::Type::Path(subject)) = (&block.trait_, &*block.self_ty) {
                    self.impls.push(Mention::of(&subject.path));
                }
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.push(Mention::of(path));
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.scan(call.tokens.clone());
    }

    // `pub(in crate::plan)` uses nothing.
    fn visit_visibility(&mut self, _: &Visibility) {}
}
