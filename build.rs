//! Turns on the tests that need something from outside, so that without it they show as ignored.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for (cfg, variable) in [
        ("has_onnx_runtime", "ORT_DYLIB_PATH"),
        ("has_browser", "CHROMEDRIVER"),
        ("has_qdrant", "QDRANT_URL"),
        ("has_notion", "NOTION_TEST_API_KEY"),
    ] {
        println!("cargo::rustc-check-cfg=cfg({cfg})");
        println!("cargo::rerun-if-env-changed={variable}");
        if std::env::var_os(variable).is_some_and(|value| !value.is_empty()) {
            println!("cargo::rustc-cfg={cfg}");
        }
    }
}
