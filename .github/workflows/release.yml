name: Release

on:
  push:
    tags: ["v[0-9]*"]
  # Builds and tries the archives without publishing them.
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Linux runners, since a binary needs a C library no older than the one it was built with.
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: windows-2022, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      PACKAGE: jobfit-${{ matrix.target }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - name: Build
        run: cargo install --locked --no-track --path . --root "$PACKAGE"
      - name: Check that the tag is the crate's version
        if: github.ref_type == 'tag'
        run: test "$("$PACKAGE/bin/jobfit" --version)" = "jobfit ${GITHUB_REF_NAME#v}"
      - name: Run the main job
        run: bash .ci/main-job "$PACKAGE/bin/jobfit"
      - name: Pack
        run: |
          cp LICENSE README.md "$PACKAGE"
          mkdir "$PACKAGE/completions" dist
          "$PACKAGE/bin/jobfit" completions bash > "$PACKAGE/completions/jobfit.bash"
          "$PACKAGE/bin/jobfit" completions zsh > "$PACKAGE/completions/_jobfit"
          "$PACKAGE/bin/jobfit" completions fish > "$PACKAGE/completions/jobfit.fish"
          "$PACKAGE/bin/jobfit" completions powershell > "$PACKAGE/completions/_jobfit.ps1"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$PACKAGE.zip" "$PACKAGE"
          else
            tar -czf "dist/$PACKAGE.tar.gz" "$PACKAGE"
          fi
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ env.PACKAGE }}
          path: dist
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum jobfit-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes jobfit-* SHA256SUMS
