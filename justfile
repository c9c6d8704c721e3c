# List the recipes
default:
    @just --list

# Run the tests
test *ARGS:
    cargo test {{ARGS}}

# Format the code, then lint it
lint:
    cargo fmt --all
    cargo clippy --all-targets -- -D warnings

# Everything that CI runs
ci:
    bash .ci/run

# Judge the example postings against the example resume
demo:
    cargo run --release -- evaluate examples/postings --resume examples/resume.pdf

# Accept a deliberate change to the commands, tools, prompts or resources; then read the diff
snapshots:
    INSTA_UPDATE=always cargo test --test cli interface::

# At a release, pin its Rust API in tests/released_api.rs. RUSTC_BOOTSTRAP forces a rebuild, so it has its own folder
released-api:
    RUSTC_BOOTSTRAP=1 RUSTDOCFLAGS="-Z unstable-options --output-format json" \
        cargo doc --locked --workspace --lib --no-deps --target-dir target/api
    python3 scripts/released_api.py target/api/doc/jobfit.json target/api/doc/jobfit*.json

# Fuzz one parser; `cargo fuzz list --fuzz-dir .fuzz` names them. Needs cargo-fuzz and a nightly toolchain
fuzz TARGET="document" SECONDS="60":
    mkdir -p .fuzz/corpus/{{TARGET}}
    cargo +nightly fuzz run --fuzz-dir .fuzz {{TARGET}} .fuzz/corpus/{{TARGET}} \
        crates/jobfit-document/fixtures examples -- -max_total_time={{SECONDS}}

# Train every model again; training/README.md says what it needs
train DATA="../shared" *ARGS:
    python3 -m training.train {{quote(DATA)}} {{ARGS}}

# Time verdicts, start-up and memory beside the Python baseline; docs/speed.md says what it needs
bench EVAL_FOLDER="../shared/eval" *ARGS:
    cargo build --locked --release
    python3 -m scripts.bench {{quote(EVAL_FOLDER)}} {{ARGS}}

# Time list, search, due and funnel on a large tracker
bench-tracker SIZE="10000":
    cargo bench --bench tracker -- {{SIZE}}

# Time and memory of a pool of applicants, and what its shortlist keeps
bench-pool *ARGS:
    cargo bench --bench pool -- {{ARGS}}

# The public server's first reply, its throughput and its memory
bench-publish:
    cargo bench --bench publish
