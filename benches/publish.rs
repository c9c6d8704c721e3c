//! Times the public server's first reply, then loads it with `get_profile` over loopback and
//! watches its memory.
//!
//! `cargo bench --bench publish`. The client runs on the same machine, so it takes some of the
//! processor.

use std::{
    error::Error,
    io::{BufRead, BufReader, Read, Write, stdout},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
    thread,
    time::{Duration, Instant},
};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

const STARTS: usize = 21;
const CONNECTIONS: usize = 8;
const ROUNDS: usize = 5;
const CALL: &str =
    r#"{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "get_profile"}}"#;

struct Server {
    child: Child,
    address: String,
}

impl Server {
    fn start(home: &Path) -> Result<Self> {
        let mut child = Command::new(env!("CARGO_BIN_EXE_jobfit"))
            .args([
                "publish",
                concat!(env!("CARGO_MANIFEST_DIR"), "/examples/profile.yaml"),
            ])
            .args(["--listen", "127.0.0.1:0", "--rate-limit", "0"])
            .env("JOBFIT_HOME", home)
            .current_dir(home)
            .stderr(Stdio::piped())
            .spawn()?;
        let mut said = String::new();
        BufReader::new(child.stderr.as_mut().ok_or("no stderr")?).read_line(&mut said)?;
        let address = said.split('/').nth(2).ok_or(said.clone())?.to_owned();
        Ok(Self { child, address })
    }

    /// Calls until `deadline`, at least once, and says how often.
    fn call_until(&self, deadline: Instant) -> Result<usize> {
        let request = format!(
            "POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: \
             application/json\r\nContent-Length: {}\r\n\r\n{CALL}",
            CALL.len()
        );
        let (mut stream, mut calls) = (BufReader::new(TcpStream::connect(&self.address)?), 0);
        while calls == 0 || Instant::now() < deadline {
            stream.get_mut().write_all(request.as_bytes())?;
            let mut head = String::new();
            while !head.ends_with("\r\n\r\n") && stream.read_line(&mut head)? > 0 {}
            let length = head
                .lines()
                .find_map(|line| line.strip_prefix("content-length: "))
                .ok_or("no length")?;
            let mut body = String::new();
            stream
                .by_ref()
                .take(length.parse()?)
                .read_to_string(&mut body)?;
            if !body.contains("Maya Example") {
                return Err(body.into());
            }
            calls += 1;
        }
        Ok(calls)
    }

    /// Known on Linux only.
    fn memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id()))
            .unwrap_or_default();
        status
            .lines()
            .find_map(|line| line.strip_prefix("VmRSS:"))
            .unwrap_or("unknown")
            .trim()
            .to_owned()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn main() -> Result<()> {
    // `cargo test --benches` only checks that it runs.
    let round = if std::env::args().any(|word| word == "--bench") {
        Duration::from_secs(5)
    } else {
        Duration::ZERO
    };
    let home = tempfile::tempdir()?;
    let mut starts = Vec::new();
    for _ in 0..STARTS {
        let began = Instant::now();
        let server = Server::start(home.path())?;
        server.call_until(began)?;
        starts.push(began.elapsed());
    }
    starts.sort();
    writeln!(
        stdout(),
        "first reply: median {:.1?}, slowest {:.1?}",
        starts[STARTS / 2],
        starts[STARTS - 1]
    )?;

    let server = Server::start(home.path())?;
    for _ in 0..ROUNDS {
        let began = Instant::now();
        let calls = thread::scope(|scope| {
            let clients: Vec<_> = (0..CONNECTIONS)
                .map(|_| scope.spawn(|| server.call_until(began + round)))
                .collect();
            clients
                .into_iter()
                .map(|client| client.join().map_err(|_| "a client panicked")?)
                .sum::<Result<usize>>()
        })?;
        let rate = calls as f64 / began.elapsed().as_secs_f64();
        writeln!(
            stdout(),
            "get_profile: {rate:.0} a second; memory {}",
            server.memory()
        )?;
    }
    Ok(())
}
