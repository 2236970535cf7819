//! The JSON Schema with which editors complete and check scene files.

use serde_json::{Map, Value, json};

use super::{
    key::{Key, Kind},
    section::Section,
    tables::{SECTIONS, TOP},
};

/// The JSON Schema (draft 7) of scene files.
pub fn schema() -> String {
    let mut root = table(&TOP);
    for section in SECTIONS {
        root["properties"][section.name] = match section.is_named {
            true if section.short.is_some() => {
                let forms = json!({ "anyOf": [table(section), kind(Kind::Any)] });
                json!({ "type": "object", "description": section.doc, "additionalProperties": forms })
            }
            true => json!({ "type": "object", "description": section.doc, "additionalProperties": table(section) }),
            false if section.is_listed => {
                json!({ "type": "array", "description": section.doc, "items": table(section) })
            }
            false => table(section),
        };
    }
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("Turnery scene");
    let number = json!({ "$ref": "#/definitions/number" });
    let vector = |least: u8, most: u8| json!({ "type": ["array", "string"], "items": number, "minItems": least, "maxItems": most });
    // A string is an expression. One item of a vector may be an expression that gives two of its numbers.
    root["definitions"] = json!({
        "number": { "type": ["number", "boolean", "string"] },
        "pair": vector(1, 2),
        "vector": vector(1, 3),
        "matrix": { "type": ["array", "string"], "items": vector(1, 4), "minItems": 2, "maxItems": 4 },
        "value": { "anyOf": [number, vector(1, 4), { "$ref": "#/definitions/matrix" }] },
    });
    format!("{root:#}\n")
}

fn table(section: &Section) -> Value {
    let mut table = properties(section.keys());
    table["description"] = json!(section.doc);
    if section.variants.is_empty() {
        return table;
    }
    let selector = section.selector;
    let choices = section.variants.iter().map(|variant| json!({ "const": variant.name, "description": variant.doc }));
    table["properties"][selector]["oneOf"] = choices.collect();
    let mut cases = Vec::new();
    for variant in section.variants {
        let mut own = properties(variant.keys);
        own.as_object_mut().map(|own| own.remove("additionalProperties"));
        variant.keys.iter().for_each(|key| table["properties"][key.name] = json!({}));
        cases.push(json!({ "if": { "properties": { selector: { "const": variant.name } }, "required": [selector] }, "then": own }));
    }
    table["allOf"] = cases.into();
    table
}

fn properties(keys: impl IntoIterator<Item = &'static Key>) -> Value {
    let (mut properties, mut required) = (Map::new(), Vec::new());
    for key in keys {
        let mut property = kind(key.kind);
        if key.takes_array {
            property = json!({ "anyOf": [property, { "type": "string", "pattern": "\\.npy$" }] });
        }
        let default = if key.default.is_empty() { String::new() } else { format!(" Default: `{}`.", key.default) };
        property["description"] = json!(format!("{}{default}", key.doc));
        if matches!(key.kind, Kind::Number | Kind::Whole) {
            let limits = ["minimum", "maximum"].into_iter().zip(key.limits);
            limits.filter(|(_, limit)| limit.is_finite()).for_each(|(name, limit)| property[name] = json!(limit));
        }
        properties.insert(key.name.to_owned(), property);
        required.extend(key.is_required.then_some(key.name));
    }
    let mut table = json!({ "type": "object", "properties": properties, "additionalProperties": false });
    if !required.is_empty() {
        table["required"] = required.into();
    }
    table
}

fn kind(of: Kind) -> Value {
    // Draft 7 ignores what stands beside a reference.
    let defined = |name: &str| json!({ "allOf": [{ "$ref": format!("#/definitions/{name}") }] });
    match of {
        Kind::Bool => json!({ "type": ["boolean", "string"] }),
        Kind::Number => defined("number"),
        Kind::Whole => json!({ "type": ["integer", "string"] }),
        Kind::Pair | Kind::WholePair => defined("pair"),
        Kind::Vector | Kind::Color => defined("vector"),
        Kind::Scale | Kind::FlatScale | Kind::Any | Kind::Shown => defined("value"),
        Kind::Matrix => defined("matrix"),
        Kind::Settings => json!({ "type": "object", "additionalProperties": defined("value") }),
        Kind::Keyframe => json!({ "type": "array", "items": defined("value"), "minItems": 2, "maxItems": 2 }),
        Kind::Word(words) => json!({ "enum": words }),
        Kind::Variant | Kind::Text(_) => json!({ "type": "string" }),
        Kind::Either(words, &other) => json!({ "anyOf": [{ "enum": words }, kind(other)] }),
        Kind::Ring | Kind::Numbers => json!({ "type": ["number", "array", "string"] }),
        Kind::Points => json!({ "type": "array", "items": defined("vector") }),
        Kind::List(&item) if of.listed_width().is_some() => {
            json!({ "type": ["array", "string"], "items": kind(item), "minItems": 1 })
        }
        Kind::List(&item) => json!({ "type": "array", "items": kind(item), "minItems": 1 }),
        Kind::Table(keys) => properties(keys),
        Kind::Tables(keys) => json!({ "type": "object", "additionalProperties": properties(keys) }),
    }
}
