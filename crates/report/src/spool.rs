//! Text that waits for its place in a report.

use std::io::{self, BufWriter, Seek, Write};

use tempfile::SpooledTempFile;

/// WebAssembly has no temporary files.
const BYTES_IN_MEMORY: usize = if cfg!(target_family = "wasm") { usize::MAX } else { 64 << 10 };

/// Bytes kept in memory while they are few, and then in a temporary file.
pub struct Spool {
    file: BufWriter<SpooledTempFile>,
    /// The first failure to write. With it the text is incomplete, and must not be shown.
    failure: Option<io::Error>,
}

impl Default for Spool {
    fn default() -> Self {
        Self { file: BufWriter::new(SpooledTempFile::new(BYTES_IN_MEMORY)), failure: None }
    }
}

impl Spool {
    /// Writes out all that was written, or fails if some of it was lost.
    pub(crate) fn pour(self, out: &mut dyn Write) -> io::Result<()> {
        self.failure.map_or(Ok(()), Err)?;
        let mut file = self.file.into_inner()?;
        file.rewind()?;
        io::copy(&mut file, out).map(drop)
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write_all(bytes).map(|()| bytes.len()).map_err(|error| {
            let told = io::Error::new(error.kind(), format!("temporary file: {error}"));
            self.failure.get_or_insert_with(|| io::Error::new(told.kind(), told.to_string()));
            told
        })
    }

    /// Nobody reads a spool before it is poured.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
