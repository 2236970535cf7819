//! The `turnery` command.

mod commands;
mod options;
mod report;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Interactive 3D scenes with real controls: a window, a picture, or an offline web page.
///
/// FILE is a model (.obj .gltf .glb .stl .ply), a scene file (.toml) or demo:NAME.
#[derive(Parser)]
#[command(name = "turnery", version, args_conflicts_with_subcommands = true, arg_required_else_help = true)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Write a picture, with no window
    Render(commands::render::Arguments),
    /// Count and measure what a file holds
    Info(commands::info::Arguments),
}

fn main() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::Render(arguments) => commands::render::run(&arguments),
        Command::Info(arguments) => commands::info::run(&arguments),
    };
    outcome.map_or_else(|error| report::failure(&error), |()| ExitCode::SUCCESS)
}
