//! `turnery demo`.

use turnery::{Demo, Result};

use super::view;
use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The demo to open; with none, they are listed
    name: Option<String>,
    #[command(flatten)]
    window: view::WindowOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.name {
        Some(name) => view::run(vec![format!("demo:{}", Demo::named(name)?.name()).into()], &arguments.window),
        None => Demo::all()
            .iter()
            .try_for_each(|demo| report::result(format_args!("{:<11} {}", demo.name(), demo.summary()))),
    }
}
