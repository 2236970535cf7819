//! The `turnery-web` command.

mod cargo;
mod notices;
mod program;

use std::{
    error::Error,
    ffi::OsString,
    io::Write,
    path::{Path, PathBuf},
    process::ExitCode,
};

use turnery_web::Document;
use wasm_bindgen_cli_support::Bindgen;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "\
Builds a program that uses turnery::App into one offline web page.

Usage: turnery-web -o OUT.html [--quick] [CARGO OPTIONS]

  -o, --output OUT  The page to write
      --quick       Build sooner, and make a larger page

Other options go to Cargo: --example NAME, --bin NAME, --package NAME, --features LIST, --manifest-path PATH.";

#[derive(Default)]
struct Options {
    output: PathBuf,
    is_quick: bool,
    /// For this package's build script: write the program alone, with no page around it.
    as_player: bool,
    for_cargo: Vec<OsString>,
}

fn main() -> ExitCode {
    let (mut options, mut arguments) = (Options::default(), std::env::args_os().skip(1));
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("-h" | "--help") => {
                println!("{USAGE}");
                return ExitCode::SUCCESS;
            }
            Some("-o" | "--output") => options.output = arguments.next().unwrap_or_default().into(),
            Some("--quick") => options.is_quick = true,
            Some("--as-player") => options.as_player = true,
            _ => options.for_cargo.push(argument),
        }
    }
    if !options.output.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it.eq_ignore_ascii_case("htm")) {
        eprintln!("error: name the page to write, as in -o OUT.html\n\n{USAGE}");
        return ExitCode::from(2);
    }
    let outcome = run(&options).inspect_err(|error| eprintln!("error: {error}"));
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(options: &Options) -> Result<()> {
    let built = cargo::build(&options.for_cargo, options.is_quick)?;
    let mut bindgen = Bindgen::new();
    bindgen.input_path(&built.wasm).web(true)?.omit_default_module_path(true).demangle(false);
    let mut bound = bindgen.remove_name_section(true).remove_producers_section(true).generate_output()?;
    if !bound.js().contains("turneryHost") {
        return Err(format!("{} never runs a turnery::App, so a page has nothing to show", built.name).into());
    }
    if bound.js().lines().any(|line| line.starts_with("import ")) {
        return Err(format!("{} imports JavaScript modules, which one file cannot hold", built.name).into());
    }
    let wasm = bound.wasm_mut().emit_wasm();
    let program = program::to_html(&wasm, bound.js(), &notices::of(&built.packages))?;
    let html = if options.as_player {
        program
    } else {
        Document { title: &built.name, program: &program, ..Default::default() }.to_html()?
    };
    let output = &options.output;
    write_whole(output, &html).map_err(|cause| format!("{}: cannot write it: {cause}", output.display()).into())
}

fn write_whole(path: &Path, text: &str) -> Result<()> {
    // An output that is a link stays one, and one that is private stays so.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| std::fs::File::create_new(path))?;
    if let Ok(old) = path.metadata() {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(text.as_bytes())?;
    Ok(file.persist(&path).map(drop)?)
}
