//! Warns of options that a command accepts but that change nothing, given the rest of its line.

use std::path::PathBuf;

use clap::{ArgMatches, parser::ValueSource};
use turnery::Background;

use crate::{
    options::{is_page, is_scene_file},
    report,
};

pub fn warn(matches: &ArgMatches) {
    let (command, line) = matches.subcommand().unwrap_or(("view", matches));
    let is_given =
        |id: &str| line.try_contains_id(id).is_ok() && line.value_source(id) == Some(ValueSource::CommandLine);
    let paths = |id| line.try_get_many::<PathBuf>(id).into_iter().flatten().flatten();

    let opens_scene_file = command == "demo" || paths("files").chain(paths("file")).any(|file| is_scene_file(file));
    let lists_demos = command == "demo" && !is_given("name");
    let writes_page = command == "export" && paths("output").any(|output| is_page(output));
    let opens_window = matches!(command, "view" | "demo");
    let is_opaque = opens_window || writes_page || command == "serve";
    let is_transparent = matches!(line.try_get_one("background"), Ok(Some(Background::Transparent)));
    let draws_nothing = !is_opaque && !matches!(command, "render" | "play");

    let rules: [(&[&str], bool, &str); 9] = [
        (&["set", "time", "record", "size", "backend"], lists_demos, "on the list of demos"),
        (
            &["up", "texture", "mapping", "camera", "section", "animation", "color", "color_by"],
            opens_scene_file,
            "on a scene file, which has keys for that",
        ),
        (&["side_by_side"], paths("files").count() < 2 || is_given("out_dir"), "without several models in one view"),
        (&["color_by", "edges", "no_floor"], draws_nothing && command != "export", "where nothing is drawn"),
        (&["object"], writes_page, "on a web page, which holds the whole scene"),
        (&["background"], draws_nothing, "where nothing is drawn"),
        (&["background"], is_opaque && is_transparent, "when it is transparent, since a window or a page is opaque"),
        (&["verbose"], !opens_window && command != "render", "where no back end is chosen"),
        (&["size"], is_given("rays"), "with --rays"),
    ];
    for (options, _, reason) in rules.into_iter().filter(|&(_, applies, _)| applies) {
        for option in options.iter().filter(|option| is_given(option)) {
            report::warning(format_args!("--{} has no effect {reason}", option.replace('_', "-")));
        }
    }
}
