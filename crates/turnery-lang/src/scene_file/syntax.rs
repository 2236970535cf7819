//! Parses a file's TOML, with help for the slips that people make in it.

use toml::de::DeTable;

use crate::diagnostic::Problem;

pub(super) fn parse(text: &str) -> Result<DeTable<'_>, Vec<Problem>> {
    let (root, errors) = DeTable::parse_recoverable(text);
    let mut problems: Vec<_> = errors.iter().map(|error| syntax_problem(text, error)).collect();
    // One slip confuses the parser for the rest of its line.
    problems.sort_by_key(|problem| problem.span.start);
    problems.dedup_by(|next, first| {
        !text.get(first.span.start..next.span.start).is_some_and(|between| between.contains('\n'))
    });
    if problems.is_empty() { Ok(root.into_inner()) } else { Err(problems) }
}

fn syntax_problem(text: &str, error: &toml::de::Error) -> Problem {
    let problem = Problem::new(error.span().unwrap_or(0..0), error.message());
    let line = text
        .get(..problem.span.start)
        .and_then(|before| text[before.rfind('\n').map_or(0, |end| end + 1)..].lines().next());
    let line = line.unwrap_or_default();
    if line.contains(|c: char| c.is_whitespace() && !c.is_ascii()) {
        problem.help("this line has a no-break space or the like; type an ordinary space in its place")
    } else if line.contains(['“', '”', '‘', '’']) {
        problem.help("type straight quotes in place of the curly ones")
    } else if line.contains('\\') {
        problem.help("write a path with `/`, or between single quotes")
    } else if error.message().contains("must be quoted") {
        problem.help("words, colours and expressions go in quotes, and the items of a list have commas between them")
    } else {
        problem
    }
}
