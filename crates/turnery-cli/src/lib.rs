//! Internal to `turnery`: the command, and those of its parts that the Python module shares.

mod animation;
mod commands;
mod input;
mod live;
mod model_options;
mod options;
mod report;
mod save;
mod signals;
mod unused_options;

use std::{ffi::OsString, process::ExitCode};

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use turnery::Model;

pub use self::{
    commands::{info::to_json as info_json, play::state_json},
    options::loader_for,
};

const ABOUT: &str = "Interactive 3D scenes with real controls: a window, a picture, or an offline web page";

const EXAMPLES: &str = "\
Examples:
  turnery demo desk                             Try the controls in a window
  turnery new vase.toml                         Start a scene, or with .md a lesson
  turnery export vase.toml -o vase.html         Make a page to mail
  turnery info part.3mf --full                  Check a part before printing it
  turnery render models --out-dir pictures      Draw a folder of models";

/// What a FILE can be.
fn file_kinds() -> String {
    let models = Model::readable_extensions().collect::<Vec<_>>().join(" .");
    format!(
        "FILE is a model (.{models}), a scene file (.toml) or demo:NAME. \
         check, export and serve also take a lesson (.md)."
    )
}

#[derive(Parser)]
#[command(
    name = "turnery",
    version,
    about = ABOUT,
    after_help = format!("{}\n\n{EXAMPLES}", file_kinds()),
    max_term_width = 110,
    args_conflicts_with_subcommands = true,
    subcommand_negates_reqs = true,
    arg_required_else_help = true
)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    view: commands::view::Arguments,
}

#[derive(Subcommand)]
enum Command {
    /// Open a window that reloads on change; `turnery FILE` does the same
    View(commands::view::Arguments),
    /// Write a picture, an animation or a data set, with no window
    Render(commands::render::Arguments),
    /// Run an input script with no window and no GPU, and print the final state
    Play(commands::play::Arguments),
    /// Count and measure what a file holds
    Info(commands::info::Arguments),
    /// Print what is under a point of the picture, or what rays hit
    Pick(commands::pick::Arguments),
    /// Serve the web page on 127.0.0.1, and reload it on change
    Serve(commands::serve::Arguments),
    /// Report every problem in a file, with its line and column
    Check(commands::check::Arguments),
    /// Write an offline web page, or the geometry as a model file
    Export(commands::export::Arguments),
    /// Write a commented starter scene, or a lesson
    New(commands::new::Arguments),
    /// List the built-in scenes, or open one
    Demo(commands::demo::Arguments),
    /// Print the JSON Schema of scene files, for an editor
    Schema,
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, in roff
    Man,
}

/// Runs a command line, whose first word is the program's name. Bad usage ends the process.
pub fn run(words: impl IntoIterator<Item = OsString>) -> ExitCode {
    let matches = Cli::command().get_matches_from(words);
    let Cli { command, view } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    unused_options::warn(&matches);
    let mut status = ExitCode::SUCCESS;
    let outcome = match command.unwrap_or(Command::View(view)) {
        Command::View(arguments) => commands::view::run(arguments.files, &arguments.window),
        Command::Render(arguments) => commands::render::run(&arguments),
        Command::Play(arguments) => commands::play::run(&arguments),
        Command::Info(arguments) => commands::info::run(&arguments),
        Command::Pick(arguments) => commands::pick::run(&arguments),
        Command::Serve(arguments) => commands::serve::run(arguments),
        Command::Check(arguments) => commands::check::run(&arguments).map(|found| status = found),
        Command::Export(arguments) => commands::export::run(&arguments),
        Command::New(arguments) => commands::new::run(&arguments),
        Command::Demo(arguments) => commands::demo::run(&arguments),
        Command::Completions { shell } => commands::help::completions(Cli::command(), shell),
        Command::Man => commands::help::man_page(Cli::command().long_about(format!("{ABOUT}.\n\n{}", file_kinds()))),
        Command::Schema => report::result(turnery::scene_schema().trim_end()),
    };
    signals::yield_to_signal();
    outcome.map_or_else(|error| report::failure(&error), |()| status)
}
