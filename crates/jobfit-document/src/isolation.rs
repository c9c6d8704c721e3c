//! Keeps a parser's panic, hang, stack overflow, memory use or print away from the caller.

use std::{
    io::{self, Read, Write},
    path::PathBuf,
    process::{Command, ExitCode, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

use jobfit_base::{
    error::{Error, ErrorKind, Result},
    text::printable,
};
use tracing::Level;

use super::{
    Document, Format,
    limits::{MAX_BYTES, MAX_MEMORY_BYTES, MAX_TIME, MAX_UNPACKED_BYTES, MEGABYTE, exceeded},
    read, sniff,
};

/// The hidden command that must run [`serve_child`].
const CHILD_COMMAND: &str = "read-document";
/// Starts the line of the child's output that holds its answer. Whatever else it prints is ignored.
const ANSWER_MARK: &str = "jobfit-document:";
/// Starts a line of the child's output that holds a log event: its level, a space and its text.
const EVENT_MARK: &str = "jobfit-event:";
const STACK_BYTES: usize = 64 * MEGABYTE;
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(20);
const SAVE_AGAIN: &str = "Save a new copy from the program that made it, or use its text.";

/// Where files are parsed.
#[derive(Clone, Debug)]
pub enum Isolation {
    /// On a thread with a deadline. This survives a panic and a hang, but not a stack overflow or
    /// memory running out, and a hung thread is left behind.
    Thread,
    /// PDF, DOCX, ODT and RTF in a child process of this executable; other formats on a thread.
    Process(PathBuf),
}

impl Isolation {
    /// Reads a file of any supported format. Blocks for at most [`MAX_TIME`].
    pub fn read(&self, bytes: &[u8]) -> Result<Document> {
        if let Self::Process(executable) = self
            && let Format::Pdf | Format::Docx | Format::Odt | Format::Rtf = sniff(bytes)?
        {
            let mut command = Command::new(executable);
            command.arg(CHILD_COMMAND);
            command.args(tracing::enabled!(Level::DEBUG).then_some("-v"));
            command.args(tracing::enabled!(Level::TRACE).then_some("-v"));
            return in_child(&mut command, bytes, MAX_TIME);
        }
        let bytes = bytes.to_vec();
        on_thread(move || read(&bytes))
    }
}

/// Runs a parser as [`Isolation::Thread`] does.
pub fn on_thread<T: Send + 'static>(
    parse: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    wait(&spawn(parse)?, MAX_TIME)?
}

fn spawn<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    // A panic unwinds the thread and drops the sender, which the receiver sees.
    thread::Builder::new()
        .name("document".into())
        .stack_size(STACK_BYTES)
        .spawn(move || drop(sender.send(work())))
        .map_err(Error::internal)?;
    Ok(receiver)
}

fn wait<T>(result: &Receiver<T>, limit: Duration) -> Result<T> {
    let seconds = limit.as_secs();
    result.recv_timeout(limit).map_err(|cause| match cause {
        RecvTimeoutError::Timeout => Error::unreadable(
            format!("reading the file took more than {seconds} seconds"),
            SAVE_AGAIN,
        ),
        RecvTimeoutError::Disconnected => crashed(),
    })
}

fn crashed() -> Error {
    let message = "the file is damaged or unusual in a way that stopped its reader";
    Error::unreadable(message, SAVE_AGAIN)
}

fn in_child(command: &mut Command, bytes: &[u8], limit: Duration) -> Result<Document> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::null()).spawn().map_err(|cause| {
        let message = format!("cannot start the document reader: {cause}");
        Error::new(ErrorKind::Internal, message)
            .with_hint("If jobfit was moved or upgraded while it was running, restart it.")
    })?;
    let (stdin, stdout, bytes) = (child.stdin.take(), child.stdout.take(), bytes.to_vec());
    let collect = move || stdout.map(|stdout| read_at_most(stdout, 2 * MAX_UNPACKED_BYTES));
    let output = spawn(move || stdin.map(|mut stdin| stdin.write_all(&bytes)))
        .and_then(|_| spawn(collect))
        .and_then(|output| wait(&output, limit));
    // Either fails only if the child has already gone.
    let _ = child.kill();
    let _ = child.wait();
    let output = output?.and_then(io::Result::ok).unwrap_or_default();
    relay_events(&String::from_utf8_lossy(&output));
    parse_answer(&output)
}

/// In the child: sends a log event to the parent, which logs it as its own.
pub fn log_to_parent(level: Level, text: &str) {
    let _ = writeln!(io::stdout(), "\n{EVENT_MARK}{level} {}", printable(text));
}

fn relay_events(output: &str) {
    for line in output.lines() {
        let event = line.strip_prefix(EVENT_MARK);
        match event.and_then(|event| event.split_once(' ')) {
            Some(("WARN" | "ERROR", text)) => tracing::warn!("{text}"),
            Some(("TRACE", text)) => tracing::trace!("{text}"),
            Some((_, text)) => tracing::debug!("{text}"),
            None => {}
        }
    }
}

fn read_at_most(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn parse_answer(output: &[u8]) -> Result<Document> {
    output
        .rsplit(|&byte| byte == b'\n')
        .find_map(|line| line.strip_prefix(ANSWER_MARK.as_bytes()))
        .and_then(|json| serde_json::from_slice(json).ok())
        .unwrap_or_else(|| Err(crashed()))
}

fn write_answer(mut output: impl Write, answer: &Result<Document>) -> io::Result<()> {
    writeln!(output, "\n{ANSWER_MARK}{}", serde_json::to_string(answer)?)?;
    output.flush()
}

/// The child's side of [`Isolation::Process`]: reads a file from stdin and answers on stdout.
///
/// The process must exit when this returns, since that is what stops a parser that has run away.
pub fn serve_child() -> ExitCode {
    write_answer(io::stdout(), &read_stdin()).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn read_stdin() -> Result<Document> {
    let bytes = read_at_most(io::stdin(), MAX_BYTES + 1).map_err(Error::internal)?;
    tracing::trace!("reading {} bytes in a child process", bytes.len());
    let result = spawn(move || read(&bytes))?;
    // The child keeps the deadline too, in case its parent is killed first.
    for _ in 0..MAX_TIME.as_millis() / MEMORY_CHECK_INTERVAL.as_millis() {
        match result.recv_timeout(MEMORY_CHECK_INTERVAL) {
            Ok(answer) => return answer,
            Err(RecvTimeoutError::Disconnected) => break,
            Err(RecvTimeoutError::Timeout) => {}
        }
        if resident_bytes().is_some_and(|used| used > MAX_MEMORY_BYTES) {
            let limit = MAX_MEMORY_BYTES / MEGABYTE;
            return Err(exceeded(format_args!("needs more than {limit} MB to read")));
        }
    }
    Err(crashed())
}

/// The memory that this process holds, on systems that tell it as Linux does.
fn resident_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let size = status.lines().find_map(|row| row.strip_prefix("VmRSS:"))?;
    let kilobytes = size.split_whitespace().next()?;
    kilobytes.parse::<usize>().ok()?.checked_mul(1024)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::builders::assert_refused;

    #[test]
    fn a_panic_or_a_hang_on_the_thread_is_an_error() {
        let panicked = wait::<()>(&spawn(|| panic!("a parser's fault")).unwrap(), MAX_TIME);
        assert_refused(panicked, "stopped its reader");

        let (_held, never) = mpsc::channel::<()>();
        let hung = wait(&spawn(move || never.recv()).unwrap(), Duration::ZERO);
        assert_refused(hung, "took more than");
    }

    #[test]
    fn stray_prints_around_the_answer_are_ignored() {
        let document = Document::from_text("Ida\njobfit-document:{}");
        let mut output = b"noise without a line end \xff".to_vec();
        write_answer(&mut output, &Ok(document.clone())).unwrap();
        output.extend(b"more noise\n");
        assert_eq!(parse_answer(&output).unwrap(), document);
    }

    #[test]
    fn text_needs_no_child_and_a_missing_executable_is_named() {
        let isolation = Isolation::Process("no-such-executable".into());
        assert_eq!(isolation.read(b"Ida").unwrap().text(), "Ida");
        assert_refused(isolation.read(b"%PDF-1.7"), "cannot start");
    }

    #[cfg(unix)]
    #[test]
    fn a_child_that_dies_or_hangs_is_an_error() {
        let bytes = vec![0; MEGABYTE];
        let run = |script, limit| in_child(Command::new("sh").args(["-c", script]), &bytes, limit);
        assert_refused(run("echo noise; exit 3", MAX_TIME), "stopped its reader");
        assert_refused(run("exec sleep 600", Duration::ZERO), "took more than");
    }
}
