//! Domains as resources.

use std::cell::OnceCell;
use std::io;
use std::path::Path;

use godot::classes::FileAccess;
use godot::prelude::*;
use wile::{Domain, LoadError};

use crate::values::{record, texts, to_toml};
use crate::{complain, declarations};

/// Facts, actions and goals. Each `.toml` file in the project is imported as one.
///
/// Give it to a `WileRuntime`. It emits `changed` when it has been read again and differs.
#[derive(GodotClass)]
#[class(base = Resource, tool, init)]
pub struct WileDomain {
    /// The file's text.
    #[var(set = set_text, usage_flags = [STORAGE])]
    text: GString,
    /// The file's path, from which its includes are found. It is empty for a domain that was made in code.
    #[var(set = set_source_path, usage_flags = [STORAGE])]
    source_path: GString,
    compiled: OnceCell<Compiled>,
    base: Base<Resource>,
}

struct Compiled {
    domain: Result<Domain, LoadError>,
    /// Each file that was asked for, with its bytes if it was there.
    files: Vec<(String, Option<PackedByteArray>)>,
}

fn read(path: &str) -> Option<PackedByteArray> {
    FileAccess::file_exists(path).then(|| FileAccess::get_file_as_bytes(path))
}

fn decode(bytes: Option<&PackedByteArray>) -> io::Result<String> {
    String::from_utf8(bytes.ok_or_else(|| io::Error::new(io::ErrorKind::NotFound, "there is no such file"))?.to_vec())
        .map_err(io::Error::other)
}

/// `Path` folds the slashes of `res://`, lets a `..` take the scheme away, and on Windows joins with backslashes.
fn godot_path(scheme: &str, path: &Path) -> String {
    let parts: Vec<_> = path.iter().map(|part| part.to_string_lossy()).collect();
    let whole = match parts.iter().rposition(|part| matches!(&**part, "res:" | "user:")) {
        Some(start) => format!("{}//{}", parts[start], parts[start + 1..].join("/")),
        None if scheme.is_empty() || path.has_root() => path.to_string_lossy().into_owned(),
        None => format!("{scheme}../{}", parts.join("/")),
    };
    GString::from(&whole).simplify_path().to_string()
}

impl WileDomain {
    fn compiled(&self) -> &Compiled {
        self.compiled.get_or_init(|| {
            let (root, text, mut files) = (self.source_path.to_string(), self.text.to_string(), Vec::new());
            if root.is_empty() {
                return Compiled { domain: Domain::parse(&text), files };
            }
            // An export has the root only as this resource.
            let mut imported = Some(PackedByteArray::from(text.as_bytes()));
            let domain = Domain::load_with(&root, |path| {
                let path = self.shown(path);
                let bytes = read(&path).or(imported.take().filter(|bytes| !bytes.is_empty()));
                let text = decode(bytes.as_ref());
                files.push((path, bytes));
                text
            });
            Compiled { domain, files }
        })
    }

    fn shown(&self, path: &Path) -> String {
        let root = self.source_path.to_string();
        godot_path(root.find("://").map_or("", |end| &root[..end + 3]), path)
    }

    pub fn domain(&self) -> Result<&Domain, &LoadError> {
        self.compiled().domain.as_ref()
    }

    fn made_of(text: GString, source_path: GString) -> Gd<WileDomain> {
        Gd::from_init_fn(|base| WileDomain { text, source_path, compiled: OnceCell::new(), base })
    }
}

#[godot_api]
impl WileDomain {
    /// A domain from TOML text that has no `include`.
    #[func]
    fn parse(toml: GString) -> Gd<WileDomain> {
        WileDomain::made_of(toml, GString::new())
    }

    /// A domain from a file that need not be imported, such as a mod's under `user://`.
    #[func]
    fn open(path: GString) -> Gd<WileDomain> {
        let text = decode(read(&path.to_string()).as_ref()).unwrap_or_default();
        WileDomain::made_of(GString::from(&text), path)
    }

    /// A domain from dictionaries with the fields of a file, such as `{facts = {warm = false}}`.
    /// It is null if they hold what no file could.
    #[func]
    fn build(declarations: Variant) -> Option<Gd<WileDomain>> {
        let text = to_toml(&declarations, 32).and_then(|table| Ok(toml::to_string(&table)?));
        text.map(|text| WileDomain::parse(GString::from(&text))).map_err(complain).ok()
    }

    /// Whether it has no mistakes.
    #[func]
    fn is_valid(&self) -> bool {
        self.domain().is_ok()
    }

    /// Its mistakes, each with `file`, `line`, `column`, `message` and `help`.
    #[func]
    fn get_problems(&self) -> Array<VarDictionary> {
        let problem = |problem: &wile::Problem| {
            record([
                ("file", self.shown(&problem.file).to_variant()),
                ("line", (problem.line as i64).to_variant()),
                ("column", (problem.column as i64).to_variant()),
                ("message", problem.message.to_variant()),
                ("help", problem.help.as_deref().unwrap_or_default().to_variant()),
            ])
        };
        self.domain().err().into_iter().flat_map(LoadError::problems).map(problem).collect()
    }

    /// Its mistakes as text, each with its line and the cause underlined.
    #[func]
    fn get_report(&self) -> String {
        self.domain().err().map(ToString::to_string).unwrap_or_default()
    }

    /// Its file, and then those that it includes.
    #[func]
    fn get_files(&self) -> PackedStringArray {
        texts(self.compiled().files.iter().map(|(path, _)| path))
    }

    /// Reads its files again, and says whether one has changed.
    #[func(gd_self)]
    fn refresh(mut this: Gd<Self>) -> bool {
        let differs = |(index, (path, bytes)): (usize, &(String, _))| {
            let now = read(path);
            now != *bytes && (index > 0 || now.is_some())
        };
        let has_changed = this.bind().compiled().files.iter().enumerate().any(differs);
        if has_changed {
            this.bind_mut().compiled.take();
            this.emit_changed();
        }
        has_changed
    }

    /// The names in one section: `facts`, `derived`, `kinds`, `sensors`, `events`, `actions`, `goals`, `jobs` or `types`.
    /// A kind's fact is named `kind.fact`.
    #[func]
    fn get_names(&self, section: String) -> PackedStringArray {
        self.ask(|domain| declarations::names(domain, &section))
    }

    /// A fact's `owner`, `type`, `default`, `per`, `reserves` and `wraps`, and its `min`, `max`, `values` or `kind`.
    #[func]
    fn get_fact_declaration(&self, fact: String) -> VarDictionary {
        self.ask(|domain| declarations::fact(domain, domain.fact(&fact)?))
    }

    /// A sensor's `args`, and the fields of a fact that tell its type.
    #[func]
    fn get_sensor_declaration(&self, sensor: String) -> VarDictionary {
        self.ask(|domain| declarations::sensor(domain, &sensor))
    }

    /// A job's roles, each with `role`, `goal` and `count`.
    #[func]
    fn get_roles(&self, job: String) -> Array<VarDictionary> {
        self.ask(|domain| declarations::roles(domain, &job))
    }

    /// The declaration of each fact that such an agent or object has, by name, with what it starts as for `default`.
    /// It is empty if the domain has no such one.
    #[func]
    fn get_facts_of(&self, is_agent: bool, agent_type: String, kind: String) -> VarDictionary {
        self.ask(
            |domain| Ok(declarations::facts_of(domain, is_agent.then_some(&agent_type), &kind).unwrap_or_default()),
        )
    }

    #[func]
    fn set_text(&mut self, text: GString) {
        self.text = text;
        self.compiled.take();
    }

    #[func]
    fn set_source_path(&mut self, source_path: GString) {
        self.source_path = source_path;
        self.compiled.take();
    }
}

impl WileDomain {
    /// One with mistakes declares nothing.
    fn ask<T: Default>(&self, call: impl FnOnce(&Domain) -> crate::Fallible<T>) -> T {
        self.domain().ok().and_then(|domain| call(domain).map_err(complain).ok()).unwrap_or_default()
    }
}
