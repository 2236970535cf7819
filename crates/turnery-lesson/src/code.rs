//! Highlighted code: comments, strings, numbers and common keywords.

use regex_lite::Regex;
use turnery_web::escaped;

const KEYWORDS: &str = "as|async|await|break|case|class|const|continue|def|elif|else|enum|export|fn|for|from|function|if|\
                        impl|import|in|let|loop|match|mut|new|out|pub|return|struct|uniform|use|var|void|while";
/// The style of each group of the pattern, in turn.
const CLASSES: [&str; 5] = ["comment", "string", "digit", "keyword", "table"];

/// `None` for a language that is not known.
fn pattern(language: &str) -> Option<Regex> {
    let (hashes, slashes) = (r"\B#.*", r"//.*|/\*(?s:.*?)\*/");
    let (double, either) = (r#""(?:\\.|[^"\\\n])*""#, r#""""(?s:.*?)"""|"(?:\\.|[^"\\\n])*"|'[^'\n]*'"#);
    let (comment, string, keywords) = match language {
        "toml" => return tokens(hashes, either, "inf|nan", r"|(?m:^(\[\[?[\w.-]+\]\]?)$)"),
        "python" | "py" | "sh" | "bash" | "shell" => (hashes, either, KEYWORDS),
        "javascript" | "js" | "typescript" | "ts" | "json" => (slashes, either, KEYWORDS),
        "rust" | "rs" | "c" | "cpp" | "c++" | "java" | "glsl" | "hlsl" | "wgsl" => (slashes, double, KEYWORDS),
        _ => return None,
    };
    tokens(comment, string, keywords, "")
}

fn tokens(comment: &str, string: &str, keywords: &str, more: &str) -> Option<Regex> {
    Regex::new(&format!(r"({comment})|({string})|\b(\d[\w.]*|[Tt]rue\b|[Ff]alse\b)|\b({keywords})\b{more}")).ok()
}

/// A block of code in the language with this name. One that is not known stays plain.
pub(crate) fn block(code: &str, language: &str) -> String {
    let (mut html, mut from) = (String::new(), 0);
    for found in pattern(language).iter().flat_map(|pattern| pattern.captures_iter(code)) {
        for (class, token) in CLASSES.iter().zip(found.iter().skip(1)).filter_map(|(class, it)| Some((class, it?))) {
            html += &format!(
                "{}<span class=\"{class}\">{}</span>",
                escaped(&code[from..token.start()]),
                escaped(token.as_str())
            );
            from = token.end();
        }
    }
    format!("<pre><code>{html}{}</code></pre>\n", escaped(&code[from..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_token_has_its_style_and_a_hash_in_a_string_is_no_comment() {
        let html = block("[object.a]\nc = '#f00' # <b>\nr2 = 0.5", "toml");
        let spans: Vec<_> = html.split("<span class=\"").skip(1).filter_map(|rest| rest.split('"').next()).collect();
        assert_eq!(spans, ["table", "string", "comment", "digit"]);
        assert!(html.contains("# &lt;b") && block("let a", "rust").contains("<span class=\"keyword\">let</span> a"));
        assert_eq!(block("let 1", "text"), "<pre><code>let 1</code></pre>\n");
    }
}
