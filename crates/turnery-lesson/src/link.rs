//! Links: those that lead somewhere, and those that set a figure.

use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};
use serde_json::{Value as Json, json};
use turnery_core::{
    facade::Facade,
    scene::{Setting, Value},
    text::rows,
};
use turnery_lang::expr::{parse_list, parse_value};
use turnery_web::escaped;

use crate::Figure;

const SCHEMES: [&str; 4] = ["http", "https", "mailto", "tel"];

/// The attributes of a link to this address, or else why there can be none.
pub(crate) fn attributes(address: &str, figures: &[Figure]) -> Result<String, String> {
    // A browser takes the spaces and the control characters out of a scheme before it reads it.
    let scheme = address.split_once(':').map(|(before, _)| before).filter(|before| !before.contains(['/', '?', '#']));
    let href = match scheme.map(|scheme| scheme.replace(|letter| letter <= ' ', "").to_lowercase()).as_deref() {
        Some("set") => return setting(address.split_once(':').map_or("", |(_, rest)| rest), figures),
        Some(scheme) if SCHEMES.contains(&scheme) => address.to_owned(),
        Some(scheme) => {
            return Err(format!("a `{scheme}:` link is refused; use `https:`, `mailto:`, `set:` or a path"));
        }
        None => {
            let (path, rest) = address.split_at(address.find(['?', '#']).unwrap_or(address.len()));
            let page = path.strip_suffix(".md").filter(|_| !path.starts_with("//")).map(|stem| format!("{stem}.html"));
            page.unwrap_or(path.to_owned()) + rest
        }
    };
    Ok(format!("href=\"{}\"", escaped(&utf8_percent_encode(&href, CONTROLS).to_string())))
}

fn to_json(value: Value) -> Json {
    match (value, &rows(value)[..]) {
        (Value::Bool(truth), _) => json!(truth),
        (Value::Number(number), _) => json!(number),
        (Value::Text(words), _) => json!(words),
        (_, [only]) => json!(only),
        (_, rows) => json!(rows),
    }
}

/// `FIGURE.NAME=VALUE`, as the page's script takes it. `None` if that figure is broken.
fn assignment(text: &str, figures: &[Figure]) -> Result<Option<Json>, String> {
    let text = percent_decode_str(text).decode_utf8_lossy();
    let form = || "write a link that sets a figure as `set:FIGURE.NAME=VALUE`, with `&` before any more".to_owned();
    let (full_name, text) = text.split_once('=').ok_or_else(form)?;
    let (figure, name) = full_name.split_once('.').ok_or_else(form)?;
    let found =
        figures.iter().find(|known| known.name == figure).ok_or(format!("there is no figure named `{figure}`"))?;
    let Some(scene) = found.scene.as_ref().map(Facade::data) else { return Ok(None) };
    let value = match scene.state(name).ok_or_else(|| scene.unknown_state(name).to_string())? {
        Setting::List(_) => json!(parse_list(text).map_err(|error| error.to_string())?),
        Setting::Value(old) => {
            let mut value = parse_value(text).map_err(|error| error.to_string())?;
            if scene.values.find(name).is_some() {
                (_, value) = scene.values.settable(name, value).map_err(|error| error.to_string())?;
            } else if std::mem::discriminant(&old) != std::mem::discriminant(&value) {
                return Err(format!("`{name}` takes a value such as {}", to_json(old)));
            }
            to_json(value)
        }
    };
    Ok(Some(json!([full_name, value])))
}

fn setting(assignments: &str, figures: &[Figure]) -> Result<String, String> {
    let settings = assignments.split('&').map(|text| assignment(text, figures)).collect::<Result<Vec<_>, _>>()?;
    let figure = assignments.split('.').next().unwrap_or_default();
    // With no script, it leads to the figure.
    Ok(format!("href=\"#figure-{}\" data-set=\"{}\"", escaped(figure), escaped(&json!(settings).to_string())))
}
