//! Progress on stderr: a bar on a terminal, and a line now and then in a log.

use std::{io::IsTerminal, sync::Mutex};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::{PROGRESS_BARS, note};
use crate::{
    frontend::lock,
    system::progress::{Event, Progress, Task},
};

/// A download up to this size is too quick to announce.
const QUIET_DOWNLOAD_BYTES: u64 = 5 << 20;

pub(super) fn on_stderr() -> Progress {
    let current: Mutex<Option<(Task, ProgressBar)>> = Mutex::default();
    Progress::new(move |event| {
        let mut current = lock(&current);
        match event {
            Event::Warning(warning) => note("warning", warning),
            Event::Step { task, done, total } => {
                let ended = current.take_if(|(shown, _)| *shown != task || done >= total);
                if let Some((_, bar)) = ended {
                    bar.finish_and_clear();
                }
                if done < total {
                    let (_, bar) = current.get_or_insert_with(|| (task, start(task, total)));
                    bar.set_position(done);
                }
            }
        }
    })
}

fn start(task: Task, total: u64) -> ProgressBar {
    let downloading = task == Task::Downloading;
    if downloading && total > QUIET_DOWNLOAD_BYTES && !std::io::stderr().is_terminal() {
        let megabytes = total / 1_000_000;
        let text = format!("downloading the model ({megabytes} MB); this happens once");
        note("note", &text);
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
