//! Progress on stderr: a bar on a terminal, and a line now and then in a log.

use std::{
    io::IsTerminal,
    sync::{Mutex, PoisonError},
};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::{PROGRESS_BARS, note};
use crate::system::progress::{Event, Progress, Task};

/// A download up to this size is too quick to announce.
const QUIET_DOWNLOAD_BYTES: u64 = 5 << 20;

pub(super) fn on_stderr() -> Progress {
    let current: Mutex<Option<(Task, ProgressBar)>> = Mutex::default();
    Progress::new(move |event| {
        let mut current = current.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::Warning(warning) => note("warning", warning),
            Event::Step { task, done, total } => {
                if let Some((_, bar)) =
                    current.take_if(|(shown, _)| *shown != task || done >= total)
                {
                    bar.finish_and_clear();
                }
                if done < total {
                    current
                        .get_or_insert_with(|| (task, start(task, total)))
                        .1
                        .set_position(done);
                }
            }
        }
    })
}

fn start(task: Task, total: u64) -> ProgressBar {
    let downloading = task == Task::Downloading;
    if downloading && total > QUIET_DOWNLOAD_BYTES && !std::io::stderr().is_terminal() {
        note(
            "note",
            &format!(
                "downloading the model ({} MB); this happens once",
                total / 1_000_000
            ),
        );
    }
    let template = if downloading {
        "{msg} {bar:30} {decimal_bytes}/{decimal_total_bytes} {eta}"
    } else {
        "{msg} {bar:30} {pos}/{len}"
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    PROGRESS_BARS
        .add(ProgressBar::new(total))
        .with_style(style)
        .with_message(task.label())
        .with_finish(indicatif::ProgressFinish::AndClear)
}
