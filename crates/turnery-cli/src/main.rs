//! The `turnery` command.

fn main() -> std::process::ExitCode {
    turnery_cli::run(std::env::args_os())
}
