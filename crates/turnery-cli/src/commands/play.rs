//! `turnery play`, and the `--play` option of `render`.

use std::path::{Path, PathBuf};

use serde_json::{Map, json};
use turnery::{Harness, Outputs, Result, Scene, ScreenBox, Script, Value, Vector};

use crate::{
    options::{ForceOption, SceneOptions, Size, SizeOption},
    report, save,
};

#[derive(clap::Args)]
pub struct Arguments {
    /// A model, a scene file or demo:NAME
    file: PathBuf,
    /// Steps such as `drag red to 0.25` and `expect red < 0.3`, one a line
    script: PathBuf,
    /// Print one JSON object, with the places of objects, labels, notes and widgets too
    #[arg(long)]
    json: bool,
    /// Write the values, dragged objects and camera that the script leaves into the scene file
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    force: ForceOption,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    if arguments.save {
        save::check(&arguments.file)?;
    }
    let outputs = arguments.force.outputs()?;
    let loader = arguments.scene.loader_protecting(&outputs)?.inspector(true);
    let scene = arguments.scene.scene(&loader, std::slice::from_ref(&arguments.file))?;
    let mut scene = play(scene, &arguments.script, arguments.size.size, &outputs)?;
    if arguments.save {
        report::aside(save::summary(&save::save(&mut scene, &arguments.file, &outputs)?, &arguments.file));
    }
    if arguments.json {
        return report::result(state_json(&scene));
    }
    let camera = camera_of(&scene).map(|(name, vector)| (format!("camera.{name}"), vector));
    let mut rows = [("time".to_owned(), number_json(scene.time()))].into_iter().chain(values_of(&scene)).chain(camera);
    rows.try_for_each(|(name, value)| report::result(format_args!("{} = {value}", report::escaped(&name))))
}

/// The inspector's many values are of no interest while it is closed.
fn is_listed(scene: &Scene, name: &str) -> bool {
    !name.starts_with("inspector.") || scene.named_value("inspector.open") != Some(Value::Bool(false))
}

fn values_of(scene: &Scene) -> impl Iterator<Item = (String, serde_json::Value)> {
    let values = scene.named_values().filter(|(name, _)| is_listed(scene, name));
    let lists = scene.point_lists().map(|list| (list.name().to_owned(), list.points().map(vector_json).collect()));
    values.map(|(name, value)| (name.to_owned(), value_json(value))).chain(lists)
}

fn camera_of(scene: &Scene) -> [(String, serde_json::Value); 3] {
    let camera = scene.camera();
    let camera = [("position", camera.position()), ("look_at", camera.target()), ("up", camera.up())];
    camera.map(|(name, vector)| (name.to_owned(), vector_json(vector)))
}

/// What `play --json` prints.
pub fn state_json(scene: &Scene) -> serde_json::Value {
    let mut objects = Map::new();
    for object in scene.objects().filter(|object| !object.name().is_empty() && is_listed(scene, object.name())) {
        objects.entry(object.name()).or_insert_with(|| {
            let matrix = scene.world_matrix(object.id());
            json!({ "position": vector_json(matrix.point(Vector::ZERO)), "matrix": matrix.columns().map(single_json) })
        });
    }
    let (values, camera) = (Map::from_iter(values_of(scene)), Map::from_iter(camera_of(scene)));
    let mut layout = Map::new();
    for ScreenBox { name, bounds, text, .. } in scene.screen_boxes() {
        let bounds = bounds.map(|pixels| number_json((f64::from(pixels) * 100.0).round() / 100.0));
        layout.entry(name).or_insert_with(|| json!({ "box": bounds, "text": text }));
    }
    json!({ "time": scene.time(), "values": values, "objects": objects, "camera": camera, "layout": layout })
}

/// Runs a script on a scene in a view of this size, and prints the warnings.
pub fn play(mut scene: Scene, script: &Path, size: Size, outputs: &Outputs) -> Result<Scene> {
    outputs.protect(script);
    let script = Script::load(script)?;
    scene.set_view_size(size.width as f32, size.height as f32);
    let mut harness = Harness::new(scene);
    let outcome = harness.set_outputs(outputs.clone()).play(&script).map(drop);
    report::warnings(harness.scene_mut());
    outcome.map(|()| harness.into_scene())
}

/// A whole number has no decimal point, so that a choice's value can index a list.
fn number_json(number: f64) -> serde_json::Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { json!(number as i64) } else { json!(number) }
}

/// Only the digits that single precision has.
fn single_json(number: f32) -> serde_json::Value {
    number_json(number.to_string().parse().unwrap_or(f64::NAN))
}

fn vector_json(vector: Vector) -> serde_json::Value {
    json!(<[f32; 3]>::from(vector).map(single_json))
}

fn value_json(value: Value) -> serde_json::Value {
    match value {
        Value::Bool(truth) => json!(truth),
        Value::Number(number) => number_json(number),
        Value::Pair(pair) => json!(pair.map(number_json)),
        Value::Triple(triple) => json!(triple.map(number_json)),
        Value::Quad(quad) => json!(quad.map(number_json)),
        Value::Matrix2(rows) => json!(rows.map(|row| row.map(number_json))),
        Value::Matrix3(rows) => json!(rows.map(|row| row.map(number_json))),
        Value::Matrix4(rows) => json!(rows.map(|row| row.map(number_json))),
        Value::Text(words) => json!(words),
        _ => serde_json::Value::Null,
    }
}
