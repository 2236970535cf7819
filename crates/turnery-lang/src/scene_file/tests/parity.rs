//! Whatever a file can say, Rust can say too: each key of the table of keys is set both ways.

use std::{collections::BTreeSet, fmt::Write, hash::BuildHasher};

use bytemuck::cast_slice as bytes;
use glam::UVec2;
use rustc_hash::FxBuildHasher;
use turnery_core::{color::Color, draw::Composer, math::Vector};

use super::*;
use crate::{
    document::{Item, Table},
    scene_file::{
        key::{Key, Kind},
        section::{Section, Variant},
        tables::{SECTIONS, TOP},
    },
};

/// What the table under test can name.
const SETTING: &str = "[object.post]\nposition = [1, 2, 3]\n[widget.knob]\nkind = 'dial'\n\
    [path.rail]\nkeys = [[0, 0, 0], [1, 2, 0]]\n[path.road]\nkeys = [[0, 0, 0], [1, 0, 3]]\n";

/// What shows the effect of a function.
const CALLER: &str = "[value]\nresult = 'it(1)'\n";

/// One value, as a program gives it and as a person types it.
struct Sample {
    item: Item,
    text: String,
}

fn sample(item: impl Into<Item>, text: impl Into<String>) -> Sample {
    Sample { item: item.into(), text: text.into() }
}

fn word(word: &str) -> Sample {
    sample(word, format!("'{word}'"))
}

/// A value that is not the key's default. For a key that is required, `is_other` gives a second.
fn sample_for(section: &Section, key: &Key, is_other: bool) -> Sample {
    let (x, whole): (f32, u32) = if is_other { (0.5, 2) } else { (0.35, 3) };
    match (key.name, key.kind) {
        ("model", _) => word("moving.gltf"),
        ("animation", _) => word("grow"),
        ("part", _) => sample(
            Table::new().set("*", Table::new().set("opacity", x).clone()).clone(),
            format!("{{ '*'.opacity = {x} }}"),
        ),
        ("scalars", _) => word("x * y"),
        ("environment", _) => word("sky.hdr"),
        ("font", _) => word("signs.ttf"),
        ("scene", _) => word("rod.toml"),
        ("set", _) if section.name == "slide" => {
            sample(Table::new().set("knob", x).clone(), format!("{{ knob = {x} }}"))
        }
        ("cut", _) => sample(Table::new().set("normal", [0, 1, 0]).clone(), "{ normal = [0, 1, 0] }"),
        ("camera", _) => sample(Table::new().set("from", [0, 1, 0]).clone(), "{ from = [0, 1, 0] }"),
        ("labels", _) => sample(["t"], "['t']"),
        ("field", _) => word(if is_other { "x + y" } else { "x - z" }),
        ("y", Kind::Numbers) => word(if is_other { "0.3" } else { "0.2 + time" }),
        ("holes", _) => sample(["0.1 * [cos(tau * u), sin(tau * u)]"], "['0.1 * [cos(tau * u), sin(tau * u)]']"),
        ("outline", _) => {
            word(if is_other { "[cos(tau * u), sin(tau * u)]" } else { "[2 * cos(tau * u), sin(tau * u)]" })
        }
        ("size", Kind::Scale) => sample([x, 2.0, 1.0], format!("[{x}, 2, 1]")),
        ("grid", Kind::Scale) => sample(whole, whole.to_string()),
        ("set", _) => sample(Table::new().set("length", x).clone(), format!("{{ length = {x} }}")),
        ("matrix", _) => sample([[1.0, x], [0.0, 1.0]], format!("[[1, {x}], [0, 1]]")),
        ("parent", _) => word("post"),
        ("follow" | "path", _) => word(if is_other { "road" } else { "rail" }),
        ("triangles", _) => sample([[0, 1, whole]], format!("[[0, 1, {whole}]]")),
        ("version", _) => sample(2, "2"),
        ("value", Kind::Whole) => sample(1usize, "1"),
        (_, Kind::Bool) => sample(key.default != "true", (key.default != "true").to_string()),
        (_, Kind::Number | Kind::Any) => sample(x, x.to_string()),
        (_, Kind::Whole) => sample(5u8, "5"),
        (_, Kind::Pair | Kind::FlatScale) => sample(0.2..=0.9, "[0.2, 0.9]"),
        (_, Kind::WholePair) => sample([5, 7], "[5, 7]"),
        (_, Kind::Vector) if let [first, ..] = key.parameters => {
            let last = key.parameters[key.parameters.len() - 1];
            sample((*first, x, last), format!("['{first}', {x}, '{last}']"))
        }
        (_, Kind::Vector | Kind::Scale) => sample(Vector::new(x, 2.0, 0.0), format!("[{x}, 2, 0]")),
        (_, Kind::Color | Kind::Either(_, Kind::Color)) => sample(Color::hex(0x20a060), "'#20a060'"),
        (_, Kind::Word(words) | Kind::Either(words, _)) => {
            word(words.iter().rfind(|&&word| word != key.default).unwrap())
        }
        (_, Kind::Variant) => word(section.variants[usize::from(!is_other)].name),
        (_, Kind::Text("a file")) => word("red.png"),
        (_, Kind::Text(_)) => word(if is_other { "Some words: {}" } else { "Other words: {}" }),
        (_, Kind::List(Kind::Number | Kind::Shown)) => sample(vec![x], format!("[{x}]")),
        (_, Kind::List(Kind::Text(_))) => sample(["a".to_owned(), x.to_string()], format!("['a', '{x}']")),
        (_, Kind::List(Kind::Color)) => {
            sample([Color::rgb(x, 0.0, 1.0); 4], format!("[{}]", format!("[{x}, 0, 1],").repeat(4)))
        }
        (_, Kind::List(Kind::Pair) | Kind::Points) => {
            sample([[1.0, 0.0], [x, 1.0], [1.0, 2.0], [2.0, 4.0]], format!("[[1, 0], [{x}, 1], [1, 2], [2, 4]]"))
        }
        (_, Kind::List(Kind::Vector)) => sample(
            &[[1.0, 0.0, 0.0], [x, 1.0, 0.0], [0.0, 0.0, 9.0], [1.0, 1.0, 1.0]][..],
            format!("[[1, 0, 0], [{x}, 1, 0], [0, 0, 9], [1, 1, 1]]"),
        ),
        (_, Kind::List(Kind::Keyframe)) => sample(
            [(0.0, [0, 0, 0]), (x, [50, 90, 9]), (1.0, [0, 10, 70])],
            format!("[[0, [0, 0, 0]], [{x}, [50, 90, 9]], [1, [0, 10, 70]]]"),
        ),
        ("keep", _) => sample([Table::new().set("widget", "knob").clone()], "[{ widget = 'knob' }]"),
        ("on", _) => sample(
            Table::new().on("time > 0.2", x).remove("on").unwrap(),
            format!("[{{ when = 'time > 0.2', set = {x} }}]"),
        ),
        _ => panic!("no Rust type is known to stand for `{}`", key.name),
    }
}

/// The keys without which one has no effect.
fn companions(section: &'static Section, variant: Option<&'static Variant>, key: &Key) -> Vec<(&'static str, Sample)> {
    let variant = variant
        .or(section.variants.first())
        .filter(|_| ![key.name, key.needs].iter().any(|it| ["model", "scene"].contains(it)));
    let keys = section.keys().chain(variant.iter().flat_map(|variant| variant.keys));
    let needed = keys.filter(|other| other.name != section.selector && (other.is_required || other.name == key.needs));
    let mut companions: Vec<_> =
        needed.map(|other| (other.name, sample_for(section, other, other.is_required))).collect();
    companions.extend(variant.map(|variant| (section.selector, word(variant.name))));
    match (section.name, key.name) {
        ("camera", "height") => companions.push(("projection", word("orthographic"))),
        ("object", "repeat") => companions.push(("texture", word("red.png"))),
        ("object", "snap") => companions.push(("draggable", sample(true, "true"))),
        ("object", "trail") => companions.push(("position", word("[time, 0, 0]"))),
        ("axes", _) => companions.push(("x", sample([-1, 1], "[-1, 1]"))),
        _ => {}
    }
    if (section.name, key.name) == ("axes", "grid") {
        companions.push(("y", sample([-1, 1], "[-1, 1]")));
    }
    companions
}

fn from_text(section: &Section, keys: &[(&str, Sample)]) -> String {
    let lines: String = keys.iter().map(|(key, sample)| format!("{key} = {}\n", sample.text)).collect();
    state(&match section.name {
        "" => format!("{lines}{SETTING}"),
        "function" => format!("{SETTING}{CALLER}[function.'it(x)']\n{lines}"),
        _ => format!("{SETTING}{}\n{lines}", section.header().replace("NAME", "it")),
    })
}

fn from_code(section: &Section, keys: &[(&str, Sample)]) -> String {
    let mut document = Document::parse("test.toml", SETTING).unwrap();
    let table = match section.name {
        "" => document.root_mut(),
        "camera" => document.camera(),
        "inspect" => document.inspect(),
        "light" => document.light("it"),
        "object" => document.object("it"),
        "widget" => document.widget("it"),
        "points" => document.points("it"),
        "note" => document.note("it"),
        "plot" => document.plot("it"),
        "axes" => document.axes(),
        "slide" => {
            let mut slide = Table::new();
            keys.iter().for_each(|(key, sample)| _ = slide.set(key, sample.item.clone()));
            return state(&document.add_slide(slide).to_toml());
        }
        "path" => document.path("it"),
        "track" => document.track("it"),
        "value" => document.value("it"),
        "function" => {
            document.value("result").set("formula", "it(1)");
            document.function("it(x)")
        }
        other => panic!("`Document` has no method for `[{other}]`"),
    };
    keys.iter().for_each(|(key, sample)| _ = table.set(key, sample.item.clone()));
    state(&document.to_toml())
}

/// All that a scene shows and does, half a second in.
fn state(text: &str) -> String {
    let mut scene = match try_load(text) {
        Ok(scene) => scene,
        Err(error) if error.kind() == ErrorKind::Unsupported => return error.diagnostics()[0].message().to_owned(),
        Err(error) => panic!("{error}"),
    };
    scene.advance(0.5);
    let warnings: Vec<_> = scene.take_diagnostics().iter().map(|warning| warning.message().to_owned()).collect();
    let (data, values) = (scene.data(), scene.named_values().collect::<Vec<_>>());
    let mut state = format!("{:?}", (warnings, &data.title, &data.description, &data.look, &data.camera, values));
    write!(state, "{}", *scene.font() == Font::default()).unwrap();
    let picture = Composer::default().compose(data, UVec2::new(1280, 720));
    for layer in &picture.layers {
        let arrays = layer.batches.iter().map(|batch| &batch.mesh.data().arrays);
        let shapes = arrays.map(|it| FxBuildHasher.hash_one::<[&[u8]; 2]>([bytes(&it.positions), bytes(&it.uvs)]));
        // The order of batches goes by the numbers of their textures.
        let instances = layer.instances.iter().map(|instance| format!("{instance:?}"));
        write!(state, "{:?}", (BTreeSet::from_iter(shapes), BTreeSet::from_iter(instances))).unwrap();
    }
    write!(state, "{:?}", scene.find("it").and_then(|object| scene.color_by(object))).unwrap();
    for widget in data.describe_widgets() {
        write!(state, "{:?}", (widget.label, widget.kind, widget.range, widget.step)).unwrap();
    }
    for light in data.graph.lights() {
        let parent = light.data().parent.map(|parent| scene[parent].name());
        let light = turnery_core::light::LightData { parent: None, ..light.data().clone() };
        write!(state, "{:?}", (light, parent)).unwrap();
    }
    for list in scene.point_lists().map(Facade::data) {
        write!(state, "{:?}", (&list.contents, list.plane, list.adding, list.limits, list.color)).unwrap();
    }
    for curve in data.curves.iter().filter_map(|named| named.curve.as_ref()) {
        write!(state, "{:?}", [0.2, 0.7, 1.2].map(|at| curve.sample(at))).unwrap();
    }
    for object in scene.objects() {
        let (id, own) = (object.id(), object.data());
        let flags = (own.visible, own.casts_shadow, own.receives_shadow, own.pickable, own.layer, own.aids);
        let handling = (scene.draggable(id), scene.gizmo(id), scene.panel(id), &own.pick_proxy);
        let arrays = own.mesh.as_ref().map(|mesh| &mesh.data().arrays).map(|arrays| {
            let vertices: [&[u8]; 4] =
                [bytes(&arrays.positions), bytes(&arrays.normals), bytes(&arrays.uvs), bytes(&arrays.colors)];
            FxBuildHasher.hash_one((vertices, &arrays.triangles, &arrays.lines, &arrays.points))
        });
        let look = (own.material.data().color, own.material.data().opacity, own.material.data().params());
        write!(state, "{:?}", (object.name(), data.graph.world_matrix(id), flags, handling, look, arrays)).unwrap();
    }
    state
}

#[test]
fn every_key_can_be_set_from_rust_to_the_effect_that_it_has_in_a_file() {
    let mut faults = Vec::new();
    for section in SECTIONS.into_iter().chain([&TOP]) {
        let own = section.variants.iter().flat_map(|variant| variant.keys.iter().map(move |key| (Some(variant), key)));
        for (variant, key) in section.keys().map(|key| (None, key)).chain(own) {
            let mut keys = companions(section, variant, key);
            let default = from_text(section, &keys);
            keys.retain(|&(name, _)| name != key.name);
            keys.push((key.name, sample_for(section, key, false)));
            let (expected, name) =
                (from_text(section, &keys), (section.name, variant.map(|variant| variant.name), key.name));
            if expected == default {
                faults.push(format!("{name:?} has no effect"));
            }
            if from_code(section, &keys) != expected {
                faults.push(format!("{name:?} has another effect from Rust"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_mistake_in_code_is_reported_at_its_line_of_the_printed_text() {
    let mut document = Document::new("test.toml");
    document.object("a").set("shape", "sphere").set("radius", -1).set("position", (0, "2 * tme", 0));
    let error = load(document.name(), &document.to_bytes(), &TestAssets).err().unwrap();
    let found: Vec<_> = error.diagnostics().iter().map(|found| (found.line(), found.column(), found.help())).collect();
    assert_eq!(found, [(Some(3), Some(10), None), (Some(4), Some(21), Some("did you mean `time`?"))]);
}
