name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    services:
      qdrant:
        image: qdrant/qdrant:v1.18.3
        ports:
          - 127.0.0.1:6334:6334
        env:
          QDRANT__TELEMETRY_DISABLED: "true"
          QDRANT__SERVICE__API_KEY: only-for-these-tests
        # The image has no curl.
        options: >-
          --health-cmd "bash -c ': </dev/tcp/127.0.0.1/6334'"
          --health-interval 2s
          --health-retries 30
    env:
      QDRANT_URL: http://127.0.0.1:6334
      QDRANT_API_KEY: only-for-these-tests
    steps:
      - uses: actions/checkout@v4
        with:
          # `cargo install --git` cannot fetch from a shallow clone.
          fetch-depth: 0
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: rustfmt, clippy
      - uses: Swatinem/rust-cache@v2
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: mamba-org/setup-micromamba@v2
      - uses: actions/cache@v4
        with:
          path: ~/.cache/jobfit
          key: model-${{ hashFiles('src/services/models/minilm.rs') }}
      - name: rustfmt, clippy and the tests on both engines
        run: bash .ci/run
