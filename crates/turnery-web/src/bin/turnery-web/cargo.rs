//! Having Cargo build for the web, and learning what went in.

use std::{
    env,
    ffi::OsString,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;

use crate::Result;

const TARGET: &str = "wasm32-unknown-unknown";

/// Small code, but for the scene graph, picking and the CPU back end, which run every frame.
const PROFILE: [&str; 9] = [
    "inherits='release'",
    "opt-level='z'",
    "package.turnery-core.opt-level='s'",
    "package.turnery-trace.opt-level=3",
    "panic='abort'",
    "codegen-units=1",
    "lto=false",
    "debug=false",
    "strip='debuginfo'",
];

/// A finished build.
pub struct Built {
    pub name: String,
    pub wasm: PathBuf,
    /// What `cargo metadata` says of each package that was linked.
    pub packages: Vec<Value>,
}

/// The tool chain that `scripts/setup-web` installs where rustup has no wasm target to give.
fn spare_toolchain() -> Option<PathBuf> {
    let cache = env::var_os("XDG_CACHE_HOME").filter(|cache| !cache.is_empty()).map(PathBuf::from);
    let toolchain = cache.or_else(|| Some(env::home_dir()?.join(".cache")))?.join("turnery/wasm-toolchain");
    toolchain.join("lib/rustlib").join(TARGET).is_dir().then_some(toolchain)
}

fn has_target() -> bool {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    let folder = rustc.args(["--print", "target-libdir", "--target", TARGET]).output();
    folder.is_ok_and(|folder| Path::new(String::from_utf8_lossy(&folder.stdout).trim()).is_dir())
}

fn cargo() -> Result<Command> {
    if has_target() {
        return Ok(Command::new(env::var_os("CARGO").unwrap_or("cargo".into())));
    }
    let tools = spare_toolchain().ok_or(format!("Rust's web target is missing; run `rustup target add {TARGET}`"))?;
    let (tools, path) = (tools.join("bin"), env::var_os("PATH").unwrap_or_default());
    let mut cargo = Command::new(tools.join("cargo"));
    cargo.env("PATH", env::join_paths([tools].into_iter().chain(env::split_paths(&path)))?);
    cargo.env_remove("RUSTC").env_remove("CARGO");
    Ok(cargo)
}

fn json_from(cargo: &mut Command) -> Result<Vec<Value>> {
    let output = cargo.stderr(Stdio::inherit()).output().map_err(|cause| format!("cannot run Cargo: {cause}"))?;
    if !output.status.success() {
        return Err("Cargo failed".into());
    }
    Ok(output.stdout.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
}

/// Libraries keep their bitcode, so that quick and full builds share them and differ only in the last step.
/// Every browser that has `DecompressionStream` has SIMD.
/// Panic messages name source files, which should not give away the builder's home folder.
fn compiler_flags() -> String {
    let own = env::var("CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS").unwrap_or_default();
    let mut flags = vec!["-Cembed-bitcode=yes".to_owned(), "-Ctarget-feature=+simd128".to_owned()];
    flags.extend(env::home_dir().map(|home| format!("--remap-path-prefix={}=~", home.display())));
    flags.extend(own.split_whitespace().map(str::to_owned));
    flags.join("\x1f")
}

pub fn build(options: &[OsString], is_quick: bool) -> Result<Built> {
    let mut build = cargo()?;
    build.args(["rustc", "--target", TARGET, "--profile", "web", "--message-format", "json-render-diagnostics"]);
    build.args(PROFILE.iter().map(|setting| format!("--config=profile.web.{setting}"))).args(options);
    build.args(if is_quick { &[][..] } else { &["--", "-Clto=fat"] }).env("CARGO_ENCODED_RUSTFLAGS", compiler_flags());
    let mut artifacts = json_from(&mut build)?;
    artifacts.retain(|artifact| artifact["filenames"][0].as_str().is_some_and(|file| file.contains(TARGET)));
    let program = artifacts.iter().rfind(|artifact| artifact["executable"].is_string());
    let program = program.ok_or("Cargo built no program; choose one with --bin or --example")?;
    let text = |value: &Value| value.as_str().unwrap_or_default().to_owned();

    let mut metadata = cargo()?;
    metadata.args(["metadata", "--format-version", "1", "--all-features", "--filter-platform", TARGET]);
    let metadata = json_from(metadata.arg("--manifest-path").arg(text(&program["manifest_path"])))?;
    let packages = metadata.iter().filter_map(|metadata| metadata["packages"].as_array()).flatten();
    let is_linked = |package: &&Value| artifacts.iter().any(|artifact| artifact["package_id"] == package["id"]);
    Ok(Built {
        name: text(&program["target"]["name"]),
        wasm: text(&program["executable"]).into(),
        packages: packages.filter(is_linked).cloned().collect(),
    })
}
