//! `turnery new`.

use std::{
    fs::{self, File},
    io::{ErrorKind, Write},
    path::PathBuf,
};

use turnery::{Demo, Error, Result};

use crate::report;

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write, which must not exist; .toml is added if it lacks that
    #[arg(value_name = "NAME.toml")]
    file: PathBuf,
    /// Start from a copy of this demo
    #[arg(long, value_name = "DEMO", default_value = "starter")]
    from: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (demo, mut path) = (Demo::named(&arguments.from)?, arguments.file.clone());
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        path.add_extension("toml");
    }
    let written = File::create_new(&path)
        .and_then(|mut file| file.write_all(demo.source().as_bytes()).inspect_err(|_| _ = fs::remove_file(&path)));
    written.map_err(|cause| match cause.kind() {
        ErrorKind::AlreadyExists => Error::new("it already exists, and was left as it is").in_file(&path),
        _ => Error::new(format_args!("cannot write it: {cause}")).in_file(&path),
    })?;
    report::result(format_args!("Wrote {0}. Open it with: turnery {0}", path.display()))
}
