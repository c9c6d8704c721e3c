//! Headless Chromium, driven through the ChromeDriver that `CHROMEDRIVER` names.

use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use reqwest::Method;
use serde_json::{Value, json};

/// Only so that a broken page fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(180);
pub const ENTER: &str = "\u{e007}";

pub struct Browser {
    driver: Child,
    runtime: tokio::runtime::Runtime,
    client: reqwest::Client,
    /// The driver's address, and then the window's.
    base: String,
}

impl Browser {
    pub fn start() -> Self {
        let program = std::env::var_os("CHROMEDRIVER").expect("CHROMEDRIVER names a chromedriver");
        let mut driver = Command::new(program)
            .arg("--port=0")
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(driver.stdout.as_mut().unwrap())
            .lines()
            .map(Result::unwrap);
        let port = lines.find_map(|line| {
            let (_, port) = line.split_once("successfully on port ")?;
            Some(port.trim_end_matches('.').to_owned())
        });
        #[allow(
            deprecated,
            reason = "reqwest wants a TLS provider even for plain HTTP"
        )]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let mut browser = Self {
            base: format!("http://127.0.0.1:{}/session", port.unwrap()),
            client: reqwest::Client::builder().no_proxy().build().unwrap(),
            runtime: tokio::runtime::Runtime::new().unwrap(),
            driver,
        };
        let flags = "--headless --disable-gpu --disable-quic --no-first-run \
                     --disable-background-networking --disable-component-update --disable-sync \
                     --disable-dev-shm-usage --window-size=1280,1400";
        let flags: Vec<_> = flags
            .split(' ')
            .chain(is_root().then_some("--no-sandbox"))
            .collect();
        let wanted =
            json!({"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL"}});
        let opened = browser.post("", json!({"capabilities": {"alwaysMatch": wanted}}));
        browser.base += &format!("/{}", opened["sessionId"].as_str().unwrap());
        browser
    }

    fn send(&self, method: Method, path: &str, body: Value) -> reqwest::Result<Value> {
        let request = self
            .client
            .request(method, format!("{}{path}", self.base))
            .json(&body);
        Ok(self
            .runtime
            .block_on(async { request.send().await?.json::<Value>().await })?["value"]
            .take())
    }

    #[track_caller]
    fn post(&self, path: &str, body: Value) -> Value {
        let value = self.send(Method::POST, path, body.clone()).unwrap();
        assert!(
            value.get("error").is_none(),
            "{path} {body}: {}",
            value["message"]
        );
        value
    }

    pub fn open(&self, url: &str) {
        self.post("/url", json!({ "url": url }));
    }

    /// The text of each element that `selector` finds now.
    pub fn texts(&self, selector: &str) -> Vec<String> {
        let script = "return [...document.querySelectorAll(arguments[0])].map(found => \
                      found.textContent.trim())";
        serde_json::from_value(self.post(
            "/execute/sync",
            json!({"script": script, "args": [selector]}),
        ))
        .unwrap()
    }

    /// Waits until `selector` finds an element that holds `text`.
    #[track_caller]
    pub fn wait_for(&self, selector: &str, text: &str) {
        let began = Instant::now();
        while !self
            .texts(selector)
            .iter()
            .any(|found| found.contains(text))
        {
            assert!(
                began.elapsed() < PATIENCE,
                "no {selector} holds `{text}`: {:?}",
                self.texts("main")
            );
            std::thread::sleep(Duration::from_millis(50));
        }
    }

    #[track_caller]
    fn act(&self, selector: &str, action: &str, body: Value) {
        self.wait_for(selector, "");
        let params = json!({"using": "css selector", "value": selector});
        let element = self.post("/element", params);
        let id = element.as_object().unwrap().values().next().unwrap();
        let id = id.as_str().unwrap();
        self.post(&format!("/element/{id}/{action}"), body);
    }

    #[track_caller]
    pub fn click(&self, selector: &str) {
        self.act(selector, "click", json!({}));
    }

    /// For a file field, `keys` is a path.
    #[track_caller]
    pub fn press(&self, selector: &str, keys: &str) {
        self.act(selector, "value", json!({ "text": keys }));
    }

    /// Script errors and policy violations since the last call.
    pub fn complaints(&self) -> Vec<Value> {
        let log = self.post("/se/log", json!({"type": "browser"}));
        log.as_array()
            .unwrap()
            .iter()
            .filter(|entry| entry["source"] != "network")
            .cloned()
            .collect()
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        let _ = self.send(Method::DELETE, "", json!({}));
        let _ = self.driver.kill();
        let _ = self.driver.wait();
    }
}

/// Chromium does not start as root with its sandbox on.
fn is_root() -> bool {
    Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|id| id.stdout == b"0\n")
}
