//! A running jobfit HTTP server, and a client that sends exactly the headers that it is given.

use std::{
    io::{BufRead, BufReader, Read, Write},
    net::TcpStream,
    process::{Child, ChildStderr},
};

use serde_json::Value;

use super::Sandbox;

pub struct Running {
    child: Child,
    log: BufReader<ChildStderr>,
    pub site: Site,
}

impl Running {
    /// Runs `args` on a free loopback port.
    pub fn start(sandbox: &Sandbox, args: &[&str]) -> Self {
        let mut child = sandbox
            .command(&[args, &["--listen", "127.0.0.1:0"]].concat())
            .spawn()
            .unwrap();
        let (mut log, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        while !said.contains("http://") {
            assert!(
                log.read_line(&mut said).unwrap() > 0,
                "it never listened: {said}"
            );
        }
        let (_, url) = said.split_once("http://").unwrap();
        let address = url.split(['/', ' ', '\n']).next().unwrap().to_owned();
        Self {
            child,
            log,
            site: Site { address },
        }
    }

    /// Kills it, and gives what it wrote to stderr.
    pub fn stop(mut self) -> String {
        self.child.kill().unwrap();
        let mut log = String::new();
        self.log.read_to_string(&mut log).unwrap();
        log
    }
}

impl std::ops::Deref for Running {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

pub struct Site {
    pub address: String,
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    /// In lower case.
    pub headers: String,
    pub body: String,
}

impl Reply {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.body).unwrap_or_else(|_| panic!("{self:?}"))
    }
}

impl Site {
    pub fn get(&self, path: &str) -> Reply {
        self.send("GET", path, &[], "")
    }

    pub fn send(
        &self,
        method: &str,
        path: &str,
        headers: &[(&str, &str)],
        body: impl AsRef<[u8]>,
    ) -> Reply {
        let mut head = format!(
            "{method} {path} HTTP/1.0\r\nContent-Length: {}\r\n",
            body.as_ref().len()
        );
        let host = [("Host", self.address.as_str())]
            .into_iter()
            .filter(|_| headers.iter().all(|(name, _)| *name != "Host"));
        host.chain(headers.iter().copied())
            .for_each(|(name, value)| head += &format!("{name}: {value}\r\n"));
        let mut stream = TcpStream::connect(&self.address).unwrap();
        // A server may refuse and hang up before it has read everything.
        let _ = stream.write_all(&[head.as_bytes(), b"\r\n", body.as_ref()].concat());
        let mut reply = Vec::new();
        let _ = stream.read_to_end(&mut reply);
        let reply = String::from_utf8(reply).unwrap();
        let (headers, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply {
            status: headers[9..12].parse().unwrap(),
            headers: headers.to_lowercase(),
            body: body.to_owned(),
        }
    }
}
