//! `turnery new`.

use std::path::PathBuf;

use turnery::{Demo, Error, ErrorKind, Lesson, Outputs, Result};

use crate::{
    options::{has_extension, is_lesson},
    report, signals,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// The file to write, which must not exist; .toml is added if it lacks that, unless it is a lesson
    #[arg(value_name = "NAME.toml|NAME.md")]
    file: PathBuf,
    /// Start from a copy of this demo
    #[arg(long, value_name = "DEMO", default_value = "starter")]
    from: String,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (demo, mut path) = (Demo::named(&arguments.from)?, arguments.file.clone());
    let (text, command) =
        if is_lesson(&path) { (Lesson::starter(), "turnery serve") } else { (demo.source(), "turnery") };
    if is_lesson(&path) && demo.name() != "starter" {
        report::bad_usage(format_args!(
            "--from is for scene files; a lesson shows a demo with ![Caption](demo:{})",
            demo.name()
        ));
    }
    if !has_extension(&path, "toml") && !is_lesson(&path) {
        path.add_extension("toml");
    }
    if path.symlink_metadata().is_ok() {
        return Err(Error::of(ErrorKind::WouldOverwrite, "it already exists, and was left as it is").in_file(&path));
    }
    let outputs = Outputs::new();
    signals::clean_up_on_exit(outputs.clone())?;
    outputs.write(&path, |file| file.write_all(text.as_bytes()))?;
    report::result(format_args!("Wrote {0}. Open it with: {command} {0}", report::name(&path)))
}
