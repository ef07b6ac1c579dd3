use std::fs;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

pub const GUARD: &str = include_str!("guard.toml");

/// A folder to run in. It starts with `guard.toml`.
pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub errors: String,
}

impl Folder {
    pub fn new() -> Folder {
        Folder(TempDir::new().unwrap()).with("guard.toml", GUARD)
    }

    pub fn with(self, name: &str, contents: impl AsRef<[u8]>) -> Folder {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Option<String> {
        fs::read_to_string(self.0.path().join(name)).ok()
    }

    pub fn path(&self) -> &std::path::Path {
        self.0.path()
    }

    pub fn has(&self, name: &str) -> bool {
        self.0.path().join(name).exists()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_wile"));
        command.args(args).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, args: &[&str]) -> Ran {
        let output = self.command(args).output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { status: output.status.code().unwrap(), out, errors }
    }

    pub fn wile(&self, line: &str) -> Ran {
        self.run(&line.split(' ').collect::<Vec<_>>())
    }
}

/// Every TOML file below a folder of the repository.
pub fn project_files(folder: &str) -> Vec<String> {
    let entries = walkdir::WalkDir::new(format!("{}/../../{folder}", env!("CARGO_MANIFEST_DIR"))).into_iter();
    let paths = entries.map(|entry| entry.unwrap().path().to_str().unwrap().to_string());
    let is_a_tools = |path: &str| path.ends_with("Cargo.toml") || path.ends_with("cbindgen.toml");
    let files: Vec<_> = paths.filter(|path| path.ends_with(".toml") && !is_a_tools(path)).collect();
    assert!(!files.is_empty(), "{folder}");
    files
}

pub fn wile(line: &str) -> Ran {
    Folder::new().wile(line)
}

impl Ran {
    pub fn json_lines(&self) -> Vec<Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    #[track_caller]
    pub fn assert_bad_input(&self, words: &[&str]) {
        assert!(self.status == 2 && self.out.is_empty(), "{self:?}");
        assert!(words.iter().all(|word| self.errors.contains(word)), "{}", self.errors);
    }
}
