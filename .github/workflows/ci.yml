name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-latest
    env:
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
          targets: wasm32-unknown-unknown, x86_64-pc-windows-msvc, aarch64-apple-darwin
      - uses: Swatinem/rust-cache@v2
      - run: scripts/lint
      - run: scripts/check-platforms
      # These include the public API, the shaders as MSL and HLSL, and windows under X11 and Wayland.
      - run: scripts/test

  # These runners have no X server, Mesa or assimp, so they run the tests that need none of them, and try the archive.
  elsewhere:
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          targets: wasm32-unknown-unknown
      - uses: Swatinem/rust-cache@v2
      - run: cargo test --locked --workspace --lib --exclude turnery-gpu --exclude turnery-python
      - run: cargo test --locked --package turnery-gpu --lib pipelines
      - run: cargo test --locked --package turnery-trace --package turnery-compat
      - run: scripts/release
