//! Opens the page in the user's browser.

use std::io::{self, Write};

use tempfile::NamedTempFile;

/// Opens an `address`. Any file that is returned must be kept until the browser has read it.
///
/// Outside Windows every user can read a program's arguments. So there the browser is given a
/// private file that leads on to the address, whose secret then stands on no command line.
pub fn open(address: &str) -> io::Result<Option<NamedTempFile>> {
    if cfg!(windows) {
        return open::that_detached(address).map(|()| None);
    }
    let mut door = tempfile::Builder::new().prefix("dawson-").suffix(".html").tempfile()?;
    writeln!(
        door,
        "<!DOCTYPE html><meta http-equiv=\"refresh\" content=\"0;url={address}\">\
         <a href=\"{address}\">Open dawson</a>"
    )?;
    open::that_detached(door.path())?;
    Ok(Some(door))
}
