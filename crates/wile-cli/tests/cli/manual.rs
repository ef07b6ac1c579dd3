//! The manual's files, transcripts and links. Its Rust, C and C# are compiled with their own crates.

use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Folder;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn read(page: &Path) -> String {
    fs::read_to_string(root().join(page)).unwrap().replace("\r\n", "\n")
}

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([root().join("README.md")]).collect()
}

/// Each fenced block's language and text.
fn blocks(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// A line of `...` in place of the output stands for any.
#[track_caller]
fn assert_transcript(folder: &Folder, transcript: &str) {
    for command in transcript.split("$ wile ").skip(1) {
        let (line, shown) = command.split_once('\n').unwrap();
        let ran = folder.wile(line);
        assert!(ran.status < 2 && (shown == "...\n" || ran.out == shown), "`wile {line}` printed\n{}", ran.out);
    }
}

#[test]
fn every_file_loads_and_meets_its_expectations() {
    let mut checked = 0;
    for page in pages().iter().filter(|page| !page.ends_with("first-npc.md")) {
        let text = read(page);
        for (_, file) in
            blocks(&text).filter(|(language, file)| *language == "toml" && !file.contains("[dependencies]"))
        {
            let command = if file.contains("[[expect]]") { "test" } else { "check" };
            let ran = Folder::new().with("page.toml", file).run(&[command, "page.toml"]);
            assert_eq!(ran.status, 0, "{}:\n{file}\n{}{}", page.display(), ran.out, ran.errors);
            checked += 1;
        }
    }
    assert!(checked >= 10, "{checked}");
}

#[test]
fn the_first_npc_goes_as_the_pages_show() {
    let (mut folder, mut file) = (Folder::new(), String::new());
    for (language, block) in blocks(&read("docs/first-npc.md".as_ref())) {
        match language {
            "toml" if !block.contains("[dependencies]") => {
                file += block;
                folder = folder.with("gardener.toml", &file);
            }
            "text" => assert_transcript(&folder, block),
            _ => {}
        }
    }
    let debugging = read("docs/debugging.md".as_ref());
    assert_transcript(&folder, blocks(&debugging).find(|(language, _)| *language == "text").unwrap().1);
}

#[test]
fn every_link_leads_somewhere() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|sign: char| !sign.is_alphanumeric() && !"-_".contains(sign), "")
    };
    for page in pages() {
        let text = read(&page);
        let links = text.split("```").step_by(2).flat_map(|prose| prose.split("](").skip(1));
        for link in links.map(|rest| rest.split_once(')').unwrap().0).filter(|link| !link.starts_with("https:")) {
            let (path, heading) = link.split_once('#').unwrap_or((link, ""));
            let to = if path.is_empty() { page.clone() } else { page.with_file_name(path) };
            let has_heading = || read(&to).lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            assert!(to.exists() && (heading.is_empty() || has_heading()), "{}: {link}", page.display());
        }
    }
}
