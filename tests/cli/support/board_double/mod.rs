//! One server that answers as the APIs of all six job boards do, with their quirks, and refuses
//! what they refuse.
//!
//! ```ignore
//! let boards = BoardDouble::start();
//! let sandbox = boards.sandbox();
//! let fernway = boards.board(Service::Lever, "fernway");
//! let url = fernway.open(Job::new("1", "Backend Engineer", &["Experience with Python"]));
//! sandbox.json(&["scan", &fernway.url()]);
//! fernway.close("1");
//! ```

mod replies;

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
};

use super::{
    Sandbox,
    test_server::{Request, Response, TestServer},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Service {
    Greenhouse,
    Lever,
    Ashby,
    SmartRecruiters,
    Workable,
    Workday,
}

impl Service {
    pub const ALL: [Self; 6] = [
        Self::Greenhouse,
        Self::Lever,
        Self::Ashby,
        Self::SmartRecruiters,
        Self::Workable,
        Self::Workday,
    ];
}

/// An opening in Leeds. Each service tells as much of it as its API can.
#[derive(Clone, Debug)]
pub struct Job {
    /// Digits suit every service.
    pub id: String,
    pub title: String,
    pub requirements: Vec<String>,
    pub remote: bool,
    /// In dollars a year.
    pub pay: Option<(u32, u32)>,
}

impl Job {
    pub fn new(id: &str, title: &str, requirements: &[&str]) -> Self {
        let requirements = requirements.iter().map(|&text| text.to_owned()).collect();
        Self {
            id: id.to_owned(),
            title: title.to_owned(),
            requirements,
            remote: false,
            pay: None,
        }
    }
}

/// What a board does with one request.
#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// It answers as usual, so that a later request can be the one to fail.
    None,
    /// 429, with `Retry-After` in seconds.
    Busy(u32),
    /// 500.
    Broken,
    /// 200, with a web page that checks for bots.
    Challenge,
}

pub struct BoardDouble {
    server: TestServer,
    boards: Arc<Mutex<Vec<Board>>>,
}

/// One employer's board, which can be changed between calls.
#[derive(Clone)]
pub struct Board {
    service: Service,
    name: String,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    jobs: Vec<Job>,
    faults: VecDeque<Fault>,
    requests: usize,
}

impl BoardDouble {
    pub fn start() -> Self {
        let boards = Arc::<Mutex<Vec<Board>>>::default();
        let known = boards.clone();
        let server = TestServer::start(move |request| {
            let answer = known
                .lock()
                .unwrap()
                .iter()
                .find_map(|board| board.answer(request));
            answer.unwrap_or_else(replies::not_found)
        });
        Self { server, boards }
    }

    /// The value for `JOBFIT_BOARDS_BASE_URL`.
    pub fn url(&self) -> &str {
        self.server.url()
    }

    /// A sandbox in which every board's address leads here.
    pub fn sandbox(&self) -> Sandbox {
        Sandbox::new().with("JOBFIT_BOARDS_BASE_URL", self.url())
    }

    /// Adds an empty board. `name` is one word in lower case; with a capital, it is the employer.
    pub fn board(&self, service: Service, name: &str) -> Board {
        let board = Board {
            service,
            name: name.to_owned(),
            state: Arc::default(),
        };
        self.boards.lock().unwrap().push(board.clone());
        board
    }
}

impl Board {
    /// The address that a person would paste.
    pub fn url(&self) -> String {
        let name = &self.name;
        match self.service {
            Service::Greenhouse => format!("https://job-boards.greenhouse.io/{name}"),
            Service::Lever => format!("https://jobs.lever.co/{name}"),
            Service::Ashby => format!("https://jobs.ashbyhq.com/{name}"),
            Service::SmartRecruiters => format!("https://careers.smartrecruiters.com/{name}"),
            Service::Workable => format!("https://apply.workable.com/{name}"),
            Service::Workday => format!("https://{name}.wd5.myworkdayjobs.com/Careers"),
        }
    }

    /// Lists `job`, in place of one with its id, and gives the address of its page.
    pub fn open(&self, job: Job) -> String {
        let url = self.url_of(&job);
        self.close(&job.id);
        self.state.lock().unwrap().jobs.push(job);
        url
    }

    pub fn close(&self, id: &str) {
        self.state.lock().unwrap().jobs.retain(|job| job.id != id);
    }

    /// What the next requests get, one each, in place of any faults that are left. jobfit tries
    /// three times.
    pub fn fail(&self, faults: &[Fault]) {
        self.state.lock().unwrap().faults = faults.iter().copied().collect();
    }

    /// How many requests came since this was last asked.
    pub fn take_requests(&self) -> usize {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }

    fn url_of(&self, job: &Job) -> String {
        let (board, id) = (self.url(), &job.id);
        match self.service {
            Service::Greenhouse => format!("{board}/jobs/{id}"),
            Service::Lever | Service::Ashby => format!("{board}/{id}"),
            Service::SmartRecruiters => {
                format!("https://jobs.smartrecruiters.com/{}/{id}", self.name)
            }
            Service::Workable => format!("{board}/j/{id}"),
            Service::Workday => format!("{board}{}", replies::workday_path(job)),
        }
    }

    /// `None` if the request is not for this board.
    fn answer(&self, request: &Request) -> Option<Response> {
        let mut state = self.state.lock().unwrap();
        let usual = replies::answer(self, &state.jobs, request)?;
        state.requests += 1;
        Some(match state.faults.pop_front().unwrap_or(Fault::None) {
            Fault::None => usual,
            Fault::Busy(seconds) => {
                Response::new(429, "").with_header("retry-after", &seconds.to_string())
            }
            Fault::Broken => Response::new(500, "internal error"),
            Fault::Challenge => replies::challenge(),
        })
    }
}
