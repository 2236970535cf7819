//! Writing and checking lessons. Their pages are tested in a browser.

use serde_json::Value;

use crate::folder::Folder;

const BALL: &str = "```turnery ball
object.ball = { shape = \"sphere\", radius = \"size\" }
widget.size = { kind = \"slider\", value = 0.5, anchor = \"bottom\" }
```
";

/// The line, the column and the message of each problem.
fn problems(lesson: impl AsRef<[u8]>) -> Vec<(u64, u64, String)> {
    let folder = Folder::with(&[]);
    folder.write("l.md", lesson);
    let list: Vec<Value> = serde_json::from_str(&folder.run("check l.md --json").stdout).unwrap();
    let problem = |it: &Value| {
        assert_eq!(it["file"], "l.md", "{it}");
        (it["line"].as_u64().unwrap(), it["column"].as_u64().unwrap(), it["message"].as_str().unwrap().to_owned())
    };
    list.iter().map(problem).collect()
}

#[test]
fn the_starter_is_sound_and_never_replaces_a_file() {
    let folder = Folder::with(&[]);
    folder.ok("new lesson.md");
    assert_eq!(folder.ok("check lesson.md --json").stdout.trim(), "[]");
    assert_eq!(folder.run("new lesson.md").status, Some(1));
}

#[test]
fn each_problem_is_at_the_lessons_own_line_and_column() {
    for (text, column, cause) in [
        ("It is {{ball.sise}}.", 14, "sise"),
        ("It is {{bowl.size}}.", 9, "bowl"),
        ("So $x + \\nonsense$.", 9, "formula"),
        ("So ${{ball.size}} + \\nonsense$.", 21, "formula"),
        ("Go [here](javascript:alert(1)).", 4, "javascript"),
        ("Go [here](<Java\tScript:alert(1)>).", 4, "javascript"),
        ("Go [here](set:ball.sise=1).", 4, "sise"),
        ("Go [here](set:ball.size=[1,2]).", 4, "size"),
        ("A ![photo](https://example.com/a.png)", 3, "offline"),
        ("- [ ] Do it. {{ball.size > 0}}", 14, "before the reader"),
    ] {
        let found = problems(format!("# Title\n\n{BALL}\n{text}\n"));
        assert!(
            matches!(&found[..], [(8, at, message)] if *at == column && message.contains(cause)),
            "{text}: {found:?}"
        );
    }
}

#[test]
fn an_error_in_a_block_is_placed_however_the_file_was_saved_or_the_block_is_nested() {
    let broken = format!("# Title\n\n{}", BALL.replace("\"size\" }", "\"sise\" }"));
    let quoted: String = broken.lines().map(|line| format!("> {line}\n")).collect();
    let utf16: Vec<u8> = format!("\u{feff}{broken}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", broken.replace('\n', "\r\n"));
    for (lesson, column) in
        [(broken.into_bytes(), 45), (windows.into_bytes(), 45), (utf16, 45), (quoted.into_bytes(), 47)]
    {
        let found = problems(lesson);
        assert!(matches!(&found[..], [(4, at, message)] if *at == column && message.contains("sise")), "{found:?}");
    }
}

#[test]
fn code_is_not_live_and_two_figures_cannot_share_a_name() {
    assert_eq!(problems("Write `{{a.b}}` or\n\n```text\n{{c.d}} $\\nonsense$\n```\n"), []);
    assert!(matches!(&problems(format!("{BALL}\n{BALL}"))[..], [(6, 1, message)] if message.contains("ball")));
}

#[test]
fn front_matter_is_checked_and_moves_no_line() {
    let others = "tags: [a, {lang: 1}]\nauthor:\n  lang: not one\nnote: \"é {{x}} $\\\\nonsense$\"";
    assert_eq!(problems(format!("---\n{others}\nlang: pt-BR # Brazil\n---\nWords.\n")), []);
    assert_eq!(problems("---\nWords between rules\n---\n"), []);
    for (lesson, place, cause) in [
        (format!("---\n{others}\nlang: German\n---\n"), (6, 7), "language tag"),
        ("---\ntitle: [a]\n---\n".to_owned(), (2, 8), "text"),
        ("---\ntitle: Rays: a start\n---\n".to_owned(), (2, 12), "front matter"),
        (format!("---\n{others}\n---\nIt is {{{{bowl.size}}}}.\n"), (7, 9), "bowl"),
    ] {
        let found = problems(&lesson);
        assert!(
            matches!(&found[..], [(line, column, message)] if (*line, *column) == place && message.contains(cause)),
            "{lesson}: {found:?}"
        );
    }
}
