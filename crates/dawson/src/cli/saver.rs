//! Opens a run's checkpoint, and saves it at intervals.

use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use dawson_search::Shard;
use dawson_storage::{Checkpoint, Digest};

pub struct Saver {
    pub checkpoint: Arc<Checkpoint>,
    name: String,
    pub interval: Duration,
    /// When it was last saved, and whether that failed.
    last: Mutex<(Instant, bool)>,
}

impl Saver {
    /// `digest` names the input. The error is a whole message.
    pub fn open(
        path: &Path,
        interval: Duration,
        digest: &Digest,
        shard: Option<Shard>,
    ) -> Result<Self, String> {
        let name = format!("checkpoint {}", path.display());
        let part = shard
            .map_or("whole".to_owned(), |shard| format!("{}/{}", shard.index + 1, shard.count));
        let checkpoint = Checkpoint::open(path, &format!("{} {part}", digest.finish()))
            .map_err(|why| format!("{name} {why}"))?;
        if let lines @ 1.. = checkpoint.damaged_lines() {
            let _ = writeln!(
                io::stderr(),
                "warning: {name}: the work of {lines} damaged lines is done again"
            );
        }
        Ok(Self {
            checkpoint: Arc::new(checkpoint),
            name,
            interval,
            last: Mutex::new((Instant::now(), false)),
        })
    }

    /// Saves if that is due, or this is the `last` time.
    pub fn save(&self, last: bool) {
        let (when, had_failed) = &mut *self.last.lock().expect("no holder panics");
        if last || when.elapsed() >= self.interval {
            let saved = self.checkpoint.save();
            if let (Err(error), false) = (&saved, *had_failed) {
                let _ = writeln!(
                    io::stderr(),
                    "warning: {} cannot be written, and the search goes on: {error}",
                    self.name
                );
            }
            (*when, *had_failed) = (Instant::now(), saved.is_err());
        }
    }
}
