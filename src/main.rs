//! The `jobfit` command.

fn main() -> std::process::ExitCode {
    // SAFETY: no other thread exists yet to read the environment. ONNX Runtime reads this as it loads.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("ORT_DISABLE_TELEMETRY", "1");
    }
    jobfit::run_cli()
}
