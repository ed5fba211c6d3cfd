//! Output in the order of the input, although problems are solved side by side.
//!
//! The first unfinished problem writes straight through. Those after it are spooled, to disk if
//! they are large, until their turn comes.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, Stdout, Write};
use std::sync::{Condvar, Mutex, MutexGuard};

use tempfile::SpooledTempFile;

use super::protocol;

/// The most problems that may be waiting to be printed.
const MOST_WAITING: usize = 256;
/// The bytes of one waiting problem that are kept in memory.
const SPOOL_BYTES: usize = 64 << 10;
/// The bytes that a page collects before it takes the lock.
const PAGE_BYTES: usize = 16 << 10;

/// Prints the pages of a run. `T` is what each problem hands to `in_turn` when it is due.
pub struct Printer<'a, T> {
    queue: Mutex<Queue<'a, T>>,
    room: Condvar,
}

/// Takes each problem's result in order, and may write more.
pub type InTurn<'a, T> = &'a mut (dyn FnMut(T, &mut dyn Write) -> io::Result<()> + Send);

struct Queue<'a, T> {
    outlet: Outlet,
    /// The index of the first of `waiting`.
    first: usize,
    waiting: VecDeque<Waiting<T>>,
    in_turn: InTurn<'a, T>,
    /// The first failure to write.
    failure: Option<io::Error>,
}

struct Waiting<T> {
    spool: SpooledTempFile,
    protocol: Option<String>,
    result: Option<T>,
}

/// Standard output, and the `Protocol` file that gets a copy.
struct Outlet {
    stdout: BufWriter<Stdout>,
    protocol: Option<BufWriter<File>>,
}

impl Write for Outlet {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write_all(bytes)?;
        self.protocol.as_mut().map_or(Ok(()), |file| file.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush()?;
        self.protocol.as_mut().map_or(Ok(()), Write::flush)
    }
}

impl<'a, T> Printer<'a, T> {
    pub fn new(in_turn: InTurn<'a, T>) -> Self {
        let outlet =
            Outlet { stdout: BufWriter::with_capacity(64 << 10, io::stdout()), protocol: None };
        Self {
            queue: Mutex::new(Queue {
                outlet,
                first: 0,
                waiting: VecDeque::new(),
                in_turn,
                failure: None,
            }),
            room: Condvar::new(),
        }
    }

    fn queue(&self) -> MutexGuard<'_, Queue<'a, T>> {
        self.queue.lock().expect("no printing thread panics")
    }

    /// Opens the next problem's page, first waiting for room if the printer is far behind.
    pub fn open<Guard>(
        &self,
        protocol: Option<String>,
        while_waiting: impl Fn() -> Guard,
    ) -> Page<'_, 'a, T> {
        let mut queue = self.queue();
        while queue.waiting.len() >= MOST_WAITING && queue.failure.is_none() {
            let _guard = while_waiting();
            queue = self.room.wait(queue).expect("no printing thread panics");
        }
        queue.waiting.push_back(Waiting {
            spool: SpooledTempFile::new(SPOOL_BYTES),
            protocol,
            result: None,
        });
        if queue.waiting.len() == 1 {
            let _ = queue.attempt(Queue::start_first);
        }
        Page { printer: self, index: queue.first + queue.waiting.len() - 1, bytes: Vec::new() }
    }

    /// Shows what has been written so far. False once the output has failed.
    pub fn flush(&self) -> bool {
        self.queue().attempt(|queue| queue.outlet.flush()).is_ok()
    }

    /// Ends the output.
    pub fn close(self) -> io::Result<()> {
        self.flush();
        self.queue().failure.take().map_or(Ok(()), Err)
    }
}

impl<T> Queue<'_, T> {
    /// Does nothing after a failure, and keeps the first.
    fn attempt(&mut self, action: impl FnOnce(&mut Self) -> io::Result<()>) -> io::Result<()> {
        if self.failure.is_none() {
            self.failure = action(self).err();
        }
        self.failure.as_ref().map_or(Ok(()), |failure| Err(failure.kind().into()))
    }

    /// Lets the first waiting problem write straight through.
    fn start_first(&mut self) -> io::Result<()> {
        self.outlet.protocol.take().map_or(Ok(()), |mut file| file.flush())?;
        let Some(first) = self.waiting.front_mut() else { return Ok(()) };
        if let Some(path) = &first.protocol {
            let file = protocol::append_to(path.as_ref());
            self.outlet.protocol = Some(BufWriter::new(
                file.map_err(|error| io::Error::other(format!("Protocol {path}: {error}")))?,
            ));
        }
        first.spool.rewind()?;
        io::copy(&mut Read::by_ref(&mut first.spool), &mut self.outlet).map(|_| ())
    }
}

/// One problem's output.
pub struct Page<'p, 'a, T> {
    printer: &'p Printer<'a, T>,
    index: usize,
    bytes: Vec<u8>,
}

impl<T> Page<'_, '_, T> {
    /// Ends the page, and prints every finished one that is now due.
    pub fn finish(mut self, result: T) {
        let _ = self.flush();
        let _ = self.printer.queue().attempt(|queue| {
            queue.waiting[self.index - queue.first].result = Some(result);
            while let Some(result) = queue.waiting.front_mut().and_then(|first| first.result.take())
            {
                (queue.in_turn)(result, &mut queue.outlet)?;
                queue.waiting.pop_front();
                queue.first += 1;
                queue.start_first()?;
            }
            Ok(())
        });
        self.printer.room.notify_all();
    }
}

/// `flush` hands the bytes to the printer, which shows them within a moment if their turn has come.
impl<T> Write for Page<'_, '_, T> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.bytes.len() >= PAGE_BYTES {
            self.flush()?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.printer.queue().attempt(|queue| match self.index - queue.first {
            0 => queue.outlet.write_all(&self.bytes),
            place => queue.waiting[place].spool.write_all(&self.bytes),
        });
        self.bytes.clear();
        written
    }
}
