//! `dawson app`, and the ways in which Windows starts it without a terminal.

use std::ffi::OsString;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use dawson::app::{LARGEST_FILE, Service};
use dawson::{Engine, Limits, Message};
use dawson_app::{File, Server};
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::arguments::App;
use crate::wildcards;

const ADVICE: &str = "dawson is running in your browser. If no page has opened, open the address above.\n\
    Keep this window open while you work. It closes when you quit dawson or close its page.";

/// Serves the app until the user is done. The error is a whole message.
pub fn run(flags: &App, limits: &Limits) -> Result<(), String> {
    let service = Service::new(Engine::new(limits));
    let solver = Box::new(move |request: &str, stop: Arc<AtomicBool>, listener| {
        service.answer(request, stop.into(), listener)
    });
    let paths = flags.files.iter().flat_map(|file| wildcards::expand(file));
    let served = Server::bind(solver, paths.map(|path| read(&path)).collect()).and_then(|server| {
        writeln!(io::stdout(), "{}", server.address())?;
        if flags.no_open {
            return server.run(None);
        }
        let _ = writeln!(io::stderr(), "{ADVICE}");
        server.run(Some(|error| {
            let warning = Message::Warning(format!("no browser could be started: {error}"));
            let _ = writeln!(io::stderr(), "{warning}");
        }))
    });
    served.map_err(|error| format!("the app cannot run: {error}"))
}

/// Reads a file, but no more of it than shows that it is too large.
fn read(path: &Path) -> File {
    let mut bytes = Vec::new();
    let read = match path.is_dir() {
        true => Err(io::Error::other("it is a folder; choose the files in it")),
        false => std::fs::File::open(path)
            .and_then(|file| file.take(LARGEST_FILE as u64 + 1).read_to_end(&mut bytes)),
    };
    let name = path.file_name().unwrap_or(path.as_os_str()).display().to_string();
    File { name, bytes: read.map(|_| bytes) }
}

/// Whether Windows started the program by a double click or a dropped file. `arguments` are those
/// after its name.
pub fn is_started_by_mouse(arguments: &[OsString]) -> bool {
    // Olive and other programs read the output through a pipe.
    cfg!(windows)
        && io::stdin().is_terminal()
        && io::stdout().is_terminal()
        && is_mouse_start(&parent_name().unwrap_or_default(), arguments)
}

/// A script may name files, so only the desktop's own files count. A bare start also comes from a
/// browser's list of downloads or from an archive, so there only a shell's does not count.
fn is_mouse_start(parent: &str, arguments: &[OsString]) -> bool {
    const DESKTOP: [&str; 2] = ["explorer", "openwith"];
    const SHELLS: [&str; 8] = ["cmd", "powershell", "pwsh", "bash", "sh", "zsh", "nu", "cargo"];
    let parent = parent.to_lowercase();
    let parent = parent.trim_end_matches(".exe");
    match arguments {
        [] => !SHELLS.contains(&parent),
        files => DESKTOP.contains(&parent) && files.iter().all(|file| Path::new(file).exists()),
    }
}

fn parent_name() -> Option<String> {
    let mut system = System::new();
    system.refresh_processes_specifics(
        ProcessesToUpdate::All,
        false,
        ProcessRefreshKind::nothing(),
    );
    let parent = system.process(sysinfo::get_current_pid().ok()?)?.parent()?;
    Some(system.process(parent)?.name().display().to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_double_click_or_a_dropped_file_starts_the_app() {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml");
        for (parent, arguments, expected) in [
            ("Explorer.EXE", &[][..], true),
            ("explorer.exe", &[file], true),
            ("msedge.exe", &[], true),
            ("explorer.exe", &["-regression", file], false),
            ("cmd.exe", &[], false),
            ("cmd.exe", &[file], false),
            ("python.exe", &[file], false),
        ] {
            let arguments: Vec<_> = arguments.iter().map(OsString::from).collect();
            assert_eq!(is_mouse_start(parent, &arguments), expected, "{parent} {arguments:?}");
        }
    }
}
