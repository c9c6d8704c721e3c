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

# Accept a deliberate change to the MCP tools' schemas
snapshots:
    UPDATE_SNAPSHOTS=1 cargo test --test cli snapshot

# Time list, search, due and funnel on a large tracker
bench-tracker SIZE="10000":
    cargo bench --bench tracker -- {{SIZE}}

# Time and memory of a pool of applicants, and what its shortlist keeps
bench-pool *ARGS:
    cargo bench --bench pool -- {{ARGS}}

# The public server's first reply, its throughput and its memory
bench-publish:
    cargo bench --bench publish
