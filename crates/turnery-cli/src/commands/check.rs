//! `turnery check`.

use std::{path::PathBuf, process::ExitCode};

use serde_json::json;
use turnery::{Diagnostic, Result};

use crate::{
    options::{SceneOptions, is_lesson},
    report,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// Scene files, lessons, models or demo:NAME
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print one JSON list of every error and warning
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<ExitCode> {
    let (mut problems, mut status) = (Vec::new(), ExitCode::SUCCESS);
    let loader = arguments.scene.loader();
    for file in &arguments.files {
        let warnings = loader.clone().and_then(|loader| match is_lesson(file) {
            true => loader.lesson(file).map(|lesson| lesson.warnings().to_vec()),
            false => loader.load([file]).map(|mut scene| scene.take_diagnostics()),
        });
        let outcome = warnings.map_err(|error| error.in_file(file));
        if outcome.is_err() {
            status = ExitCode::FAILURE;
        }
        match outcome {
            Ok(warnings) if arguments.json => problems.extend(warnings.iter().map(|warning| to_json(warning, file))),
            Err(error) if arguments.json => {
                problems.extend(error.diagnostics().iter().map(|error| to_json(error, file)))
            }
            Ok(warnings) => {
                warnings.iter().for_each(report::warning);
                let count = match warnings.len() {
                    0 => String::new(),
                    1 => ", with 1 warning".to_owned(),
                    count => format!(", with {count} warnings"),
                };
                report::result(format_args!("{}: ok{count}", report::name(file)))?;
            }
            Err(error) => _ = report::failure(&error),
        }
    }
    if arguments.json {
        report::result(json!(problems))?;
    }
    Ok(status)
}

fn to_json(problem: &Diagnostic, checked: &std::path::Path) -> serde_json::Value {
    json!({
        "file": problem.file().unwrap_or(&checked.to_string_lossy()),
        "line": problem.line(),
        "column": problem.column(),
        "severity": problem.severity().to_string(),
        "kind": problem.kind().to_string(),
        "message": problem.message(),
        "help": problem.help(),
    })
}
