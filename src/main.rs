//! The `jobfit` command.

use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: no other thread exists yet to read the environment. ONNX Runtime reads this as it
    // loads.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("ORT_DISABLE_TELEMETRY", "1");
    }
    leave(jobfit::run_cli())
}

/// Skips the libraries' exit handlers. ONNX Runtime's would crash a thread that is still loading
/// the model.
#[cfg(unix)]
fn leave(code: ExitCode) -> ExitCode {
    let _ = std::io::Write::flush(&mut std::io::stdout());
    // SAFETY: this takes no pointer and does not return.
    #[allow(unsafe_code)]
    unsafe {
        libc::_exit(i32::from(code != ExitCode::SUCCESS))
    }
}

#[cfg(not(unix))]
fn leave(code: ExitCode) -> ExitCode {
    code
}
