//! Decides whether a problem's output may be copied to the file that its `Protocol` names.

use std::collections::HashSet;
use std::fs::{File, OpenOptions};
use std::io;
use std::path::{self, Path, PathBuf};

use dawson_model::{InputError, Problem};
use same_file::Handle;

/// The files that a run reads or saves. Output appended to one would damage it.
pub struct InUse(HashSet<PathBuf>);

impl InUse {
    pub fn new<'a>(paths: impl Iterator<Item = &'a Path>) -> Self {
        Self(paths.map(identity).collect())
    }

    /// The problem's protocol. One that cannot be used refuses the problem that names it, and later
    /// problems go without.
    pub fn protocol(&self, problem: &Problem) -> Result<Option<String>, InputError> {
        let Some((line, path)) = &problem.protocol else { return Ok(None) };
        match self.admit(Path::new(path)) {
            Ok(()) => Ok(Some(path.clone())),
            Err(_) if *line < problem.source.line => Ok(None),
            Err(cause) => {
                Err(problem
                    .error(*line, format!("the protocol `{path}` cannot be written: {cause}")))
            }
        }
    }

    fn admit(&self, path: &Path) -> io::Result<()> {
        let is_stdin = || Ok::<_, io::Error>(Handle::from_path(path)? == Handle::stdin()?);
        if self.0.contains(&identity(path)) || path.is_file() && is_stdin().unwrap_or(false) {
            return Err(io::Error::other("this run uses that file as its input or checkpoint"));
        }
        append_to(path).map(drop)
    }
}

pub fn append_to(path: &Path) -> io::Result<File> {
    OpenOptions::new().append(true).create(true).open(path)
}

/// One name for a file, however it is spelt or linked to. The file need not exist.
fn identity(path: &Path) -> PathBuf {
    path.canonicalize().or_else(|_| path::absolute(path)).unwrap_or_else(|_| path.to_owned())
}
