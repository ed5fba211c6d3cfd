//! Which files of a folder hold problems.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

/// What a file in a folder is called if it holds problems.
const SUFFIXES: [&str; 9] = ["inp", "in", "pop", "popeye", "txt", "olv", "pgn", "epd", "fen"];
/// What the notes in a folder are called, whatever their suffix.
const NOTES: [&str; 5] = ["readme", "license", "licence", "copying", "notes"];

/// Replaces each folder by the problem files in and below it, sorted by name.
/// A folder without any stays, and reading it says so.
pub fn expand(paths: &[PathBuf]) -> Vec<PathBuf> {
    let or_itself = |path: &PathBuf| match problem_files(path) {
        files if files.is_empty() => vec![path.clone()],
        files => files,
    };
    paths.iter().flat_map(or_itself).collect()
}

fn problem_files(folder: &Path) -> Vec<PathBuf> {
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name();
    let visible = walk.into_iter().filter_entry(|entry| !is_hidden(entry.path()));
    let files = visible.filter_map(|entry| match entry {
        Ok(entry) => {
            (entry.file_type().is_file() && holds_problems(entry.path())).then(|| entry.into_path())
        }
        Err(error) if error.loop_ancestor().is_some() => None,
        // Reading it reports what is wrong with it.
        Err(error) => error.path().map(Path::to_owned),
    });
    files.collect()
}

fn lower_case(name: Option<&std::ffi::OsStr>) -> String {
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn suffix(path: &Path) -> String {
    lower_case(path.extension())
}

fn is_hidden(path: &Path) -> bool {
    lower_case(path.file_name()).starts_with(['.', '~'])
}

fn holds_problems(path: &Path) -> bool {
    SUFFIXES.contains(&suffix(path).as_str())
        && !NOTES.contains(&lower_case(path.file_stem()).as_str())
}
