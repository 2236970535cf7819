//! `turnery completions` and `turnery man`, both made from the definition of the arguments.

use clap::Command;
use clap_mangen::Man;
use turnery::{Error, Result};

use crate::report;

pub fn completions(mut command: Command, shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "turnery", &mut script);
    report::result(String::from_utf8_lossy(&script))
}

/// One page, with a section for each command.
pub fn man_page(command: Command) -> Result<()> {
    let (mut command, mut page) = (command.disable_help_subcommand(true), Vec::new());
    command.build();
    let man = Man::new(command.clone());
    for render in [Man::render_title, Man::render_name_section, Man::render_description_section] {
        render(&man, &mut page).map_err(Error::new)?;
    }
    let mut page = String::from_utf8_lossy(&page).into_owned();
    for subcommand in command.get_subcommands() {
        let (man, mut section) = (Man::new(subcommand.clone()), Vec::new());
        for render in [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section] {
            render(&man, &mut section).map_err(Error::new)?;
        }
        page += &format!(".SH \"TURNERY {}\"\n", subcommand.get_name().to_uppercase());
        page += &String::from_utf8_lossy(&section).replace("\n.SH ", "\n.SS ");
    }
    report::result(page)
}
