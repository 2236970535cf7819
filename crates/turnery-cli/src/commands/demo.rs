//! `turnery demo`.

use turnery::{Demo, Result};

use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The demo to open; with none, they are listed
    name: Option<String>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    match &arguments.name {
        Some(name) => report::result(Demo::named(name)?.source()),
        None => Demo::all()
            .iter()
            .try_for_each(|demo| report::result(format_args!("{:<11} {}", demo.name(), demo.summary()))),
    }
}
