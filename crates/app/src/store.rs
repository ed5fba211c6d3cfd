//! The page's collections, each as one numbered file in a folder that only the user can read.
//!
//! No file is ever overwritten: a page saves under a new number, and names the one that this
//! replaces. So two pages that change one collection leave two versions, and neither loses its own.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;

use tempfile::NamedTempFile;

pub struct Store {
    folder: PathBuf,
}

impl Store {
    /// Opens the folder that `DAWSON_DATA` names, or else the usual one.
    pub fn open() -> io::Result<Self> {
        let chosen = std::env::var_os("DAWSON_DATA").filter(|it| !it.is_empty()).map(PathBuf::from);
        let data = chosen.or_else(|| Some(dirs::data_local_dir()?.join("dawson")));
        let unknown = || io::Error::other("no data folder is known; name one in DAWSON_DATA");
        let folder = data.ok_or_else(unknown)?.join("collections");
        let mut builder = fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(&folder).map_err(|error| {
            io::Error::other(format!("the folder {} cannot be made: {error}", folder.display()))
        })?;
        Ok(Self { folder })
    }

    fn path(&self, key: u64) -> PathBuf {
        self.folder.join(format!("{key}.json"))
    }

    pub fn keys(&self) -> io::Result<Vec<u64>> {
        let mut keys = Vec::new();
        for entry in fs::read_dir(&self.folder)? {
            let name = entry?.file_name();
            keys.extend(name.to_str().and_then(|it| it.strip_suffix(".json")?.parse::<u64>().ok()));
        }
        Ok(keys)
    }

    /// A collection's text, unless another page has replaced it.
    pub fn load(&self, key: u64) -> io::Result<Option<String>> {
        unless_gone(fs::read_to_string(self.path(key)))
    }

    /// The old version goes only when the new one is whole on the disk.
    pub fn save(&self, key: u64, text: &str, replaces: Option<u64>) -> io::Result<()> {
        let mut file = NamedTempFile::new_in(&self.folder)?;
        file.write_all(text.as_bytes())?;
        file.as_file().sync_all()?;
        file.persist(self.path(key))?;
        replaces.map_or(Ok(()), |old| self.delete(old))
    }

    pub fn delete(&self, key: u64) -> io::Result<()> {
        unless_gone(fs::remove_file(self.path(key))).map(drop)
    }
}

fn unless_gone<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
