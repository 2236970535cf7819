//! With the feature `player`, builds the players for the web by way of this crate's own command.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

/// The crates that the player is made of.
const SOURCES: [&str; 8] = [
    "turnery-player",
    "turnery",
    "turnery-core",
    "turnery-format",
    "turnery-lang",
    "turnery-gpu",
    "turnery-trace",
    "turnery-web/src/bin",
];

const PLAYERS: [&str; 2] = ["turnery-player", "turnery-model-player"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if !cfg!(feature = "player") {
        return;
    }
    if !Path::new("../turnery-player").is_dir() {
        println!("cargo::error=the feature `player` needs Turnery's whole workspace: use it by git URL or by path");
        return;
    }
    SOURCES.iter().for_each(|folder| println!("cargo::rerun-if-changed=../{folder}"));
    println!("cargo::rerun-if-changed=../../Cargo.lock");
    println!("cargo::rerun-if-env-changed=TURNERY_WEB_TARGET_DIR");

    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    // The build that runs this script holds the lock on its own target folder.
    let target = env::var_os("TURNERY_WEB_TARGET_DIR").map_or(out.join("target"), PathBuf::from);
    if !PLAYERS.iter().all(|player| build(player, &target, &out)) {
        println!("cargo::error=the web player did not build; it needs `rustup target add wasm32-unknown-unknown`");
    }
}

/// Tells whether it could.
fn build(player: &str, target: &Path, out: &Path) -> bool {
    let mut cargo = Command::new(env::var_os("CARGO").expect("Cargo sets CARGO"));
    cargo.args(["run", "--locked", "--features", "command", "--config", "profile.dev.opt-level=0"]);
    cargo.args(["--config", "profile.dev.package.lzma-rust2.opt-level=2"]);
    cargo.args(["--", "--locked", "--package", "turnery-player", "--bin", player, "--as-player", "--output"]);
    cargo.arg(out.join(player).with_extension("html")).env("CARGO_TARGET_DIR", target);
    // These belong to the outer build, which may be for another machine or be Clippy's.
    for name in ["CARGO_ENCODED_RUSTFLAGS", "CARGO_BUILD_TARGET", "CARGO_BUILD_BUILD_DIR", "RUSTC_WORKSPACE_WRAPPER"] {
        cargo.env_remove(name);
    }
    cargo.status().is_ok_and(|status| status.success())
}
