//! Write-back, after real gestures.

use glam::Vec2;
use proptest::{prelude::*, test_runner::RngSeed};
use turnery_core::{
    input::{Input, PointerButton},
    scene::Layer,
    stage::Stage,
};

use super::*;

/// Works a scene as a person would.
struct User(Stage);

impl User {
    fn new(source: impl AsRef<[u8]>) -> Self {
        let mut scene = load("test.toml", source.as_ref(), &TestAssets).unwrap();
        scene.set_viewer_tools(true);
        let mut user = Self(Stage::new(scene));
        user.0.step(&[], 0.0, &mut |_, _| {});
        user
    }

    fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> &mut Self {
        inputs.into_iter().for_each(|input| self.0.step(&[input], 0.0, &mut |_, _| {}));
        self
    }

    fn stroke(&mut self, button: PointerButton, pixels: &[Vec2]) -> &mut Self {
        self.send([Input::Move(pixels[0]), Input::Press(button)]);
        self.send(pixels[1..].iter().copied().map(Input::Move)).send([Input::Release(button)])
    }

    fn drag(&mut self, name: &str, position: [f64; 3]) -> &mut Self {
        let pixels = self.0.scene().data().aim().drag(name, Value::Triple(position)).unwrap();
        self.stroke(PointerButton::Left, &pixels)
    }

    /// Drags from one point of the world to another.
    fn pull(&mut self, from: [f32; 3], to: [f32; 3]) -> &mut Self {
        let view = self.0.scene().data().view(Layer::World);
        self.stroke(PointerButton::Left, &[from, to].map(|point| view.project(point.into()).unwrap()))
    }

    fn orbit(&mut self, pixels: f32) -> &mut Self {
        self.stroke(PointerButton::Left, &[Vec2::new(640.0, 20.0), Vec2::new(640.0 + pixels, 20.0 + pixels.abs())])
    }

    fn keys(&mut self, keys: &[&str]) -> &mut Self {
        let names = || keys.iter().map(|&key| key.to_owned());
        self.send(names().map(Input::KeyDown)).send(names().rev().map(Input::KeyUp))
    }

    fn set(&mut self, name: &str, value: Value) -> &mut Self {
        self.0.scene_mut().set_named_value(name, value).unwrap();
        self.0.scene_mut().advance(0.0);
        self
    }

    fn save(&mut self) -> WriteBack {
        let saved = WriteBack::of(self.0.scene()).unwrap();
        saved.clone().commit(self.0.scene_mut());
        saved
    }

    fn saved_text(&mut self) -> String {
        let saved = self.save();
        assert_eq!(saved.warnings(), []);
        saved.document().to_toml()
    }

    /// The one warning of a save that writes nothing, and its line.
    fn refusal(&mut self) -> (String, Option<usize>) {
        let saved = self.save();
        assert!(saved.written().is_empty() && saved.document().to_bytes() == saved.original().to_bytes());
        let [warning] = saved.warnings() else { panic!("{:?}", saved.warnings()) };
        (warning.message().to_owned(), warning.line())
    }
}

const FRONT: &str = "camera.position = [0, 0, 10]\n";

fn ball(keys: &str) -> String {
    format!("{FRONT}[object.ball]\nshape = 'sphere'\n{keys}\n")
}

#[test]
fn what_nobody_changed_is_not_written_even_if_it_moves() {
    for demo in crate::demo::Demo::all() {
        let mut user = User::new(demo.source());
        user.0.step(&[], 1.5, &mut |_, _| {});
        assert_eq!(user.saved_text(), demo.source());
    }
    assert_eq!(WriteBack::of(&Scene::new()).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn values_are_written_as_the_file_wrote_them() {
    let text = |[a, c, d, e, f]: [&str; 5]| {
        format!(
            "[widget]\na = {{ kind = 'slider', value = {a} }} # why\nb.kind = 'button'\n\
             c = {{ kind = 'choice', options = ['x', 'y'], value = {c} }}\nd = {{ kind = 'toggle'{d} }}\n\
             e = {{ kind = 'pad', value = {e} }}\n[value.f]\n{f}[[value.g.on]]\nwhen = 'd'\nset = 1\n"
        )
    };
    let mut user = User::new(text(["0.50", "'x'", "", "[0.10, 0.20]", ""]));
    user.set("a", Value::Number(0.125)).set("b", Value::Bool(true)).set("c", Value::Number(1.0));
    user.set("d", Value::Bool(true)).set("e", Value::Pair([0.1, 0.7])).set("f", Value::Number(-3.0));
    assert_eq!(user.saved_text(), text(["0.125", "\"y\"", ", value = true", "[0.10, 0.7]", "start = -3\n"]));
    assert_eq!(user.set("a", Value::Number(0.5)).save().written(), ["widget.a.value"]);
}

#[test]
fn a_drag_is_written_briefly_and_so_is_its_undoing() {
    let text =
        |position| ball(&format!("position = {position}  # here\ndraggable = true\ndrag_axis = [1, 0, 0]\nsnap = 0.1"));
    let mut user = User::new(text("[0, 1.50, 0]"));
    assert_eq!(user.drag("ball", [0.7, 1.5, 0.0]).saved_text(), text("[0.7, 1.50, 0]"));
    assert_eq!(user.keys(&["Control", "z"]).saved_text(), text("[0, 1.50, 0]"));
}

#[test]
fn a_hinge_is_written_as_degrees_about_its_axis() {
    let text = format!(
        "{FRONT}[object.door]\nshape = 'box'\nsize = [4, 1, 0.01]\ndraggable = true\ndrag_hinge = [0, 0, 1]\nsnap = 15\n"
    );
    let mut user = User::new(&text);
    assert_eq!(user.pull([1.5, 0.0, 0.0], [-1.0, 1.0, 0.0]).saved_text(), text + "rotation = [0, 0, 135]\n");
}

#[test]
fn a_gizmos_work_is_written() {
    for kind in ["translate", "rotate", "scale"] {
        let mut user = User::new(ball(&format!("gizmo = '{kind}'\nscale = 0.2\nrotation = [10, 20, 30]")));
        // Strokes from ever further out, until one takes a handle. The others would turn the view.
        user.0.scene_mut().camera_mut().set_control(turnery_core::camera::Control::None);
        let saved = (2..200).find_map(|step| {
            let start = Vec2::new(640.0, 360.0) + Vec2::from_angle(step as f32) * step as f32;
            let saved = user.stroke(PointerButton::Left, &[start, start + Vec2::new(31.0, -17.0)]).save();
            (!saved.written().is_empty()).then_some(saved)
        });
        let saved = saved.expect(kind);
        assert_eq!(
            saved.written(),
            [format!("object.ball.{}", kind.replace("translate", "position").replace("rotate", "rotation"))]
        );
        let reloaded = User::new(saved.document().to_bytes());
        let [was, is] = [&user, &reloaded].map(|user| object(user.0.scene(), "ball").local_matrix());
        assert!(was.abs_diff_eq(is, 1e-4), "{was} {is}");
    }
}

#[test]
fn what_a_file_cannot_say_is_left_alone_with_a_message() {
    let path = "[path.p]\nkeys = [[0, 0, 0], [1, 0, 0]]";
    for (keys, name, expected) in [
        ("position = [0, '1 / 2', 0]", "ball", "`object.ball.position` was not saved, as it holds an expression"),
        ("count = 1", "ball[0]", "the copies of `object.ball` were not saved, as they share one table"),
        ("follow = 'p'", "ball", "`object.ball.position` was not saved, as `follow` decides it"),
    ] {
        let mut user = User::new(ball(&format!("{keys}\ndraggable = true\n{path}")));
        assert_eq!(user.drag(name, [1.0, 1.0, 0.0]).refusal(), (expected.into(), Some(4)));
    }
    let mut user = User::new("widget.a = { kind = 'dial', value = 'pi / 4' }");
    assert!(user.set("a", Value::Number(0.0)).refusal().0.contains("`widget.a.value`"));
    for key in ["position = '[0, 0, 9]'", "from = [0, 0, 'pi']", "follow = 'p'"] {
        let mut user =
            User::new(format!("object.a = {{ shape = 'box', position = [2, 0, 0] }}\n[camera]\n{key}\n{path}"));
        let (message, line) = user.orbit(50.0).refusal();
        assert!(message.starts_with("the camera was not saved") && line == Some(3), "{message}");
    }
}

#[test]
fn a_camera_that_looks_at_an_expression_is_saved_if_it_still_does() {
    let mut user = User::new(
        ball("[camera]\nposition = [0, 0, 9]\nlook_at = 'ball.position'\ncontrol = 'orbit'").replace(FRONT, ""),
    );
    assert_eq!(user.orbit(40.0).save().written(), ["camera.position"]);
}

#[test]
fn a_view_that_is_reset_is_not_saved_unless_another_was() {
    let text = "object.a.shape = 'box'\n";
    let mut user = User::new(text);
    assert_eq!(user.orbit(40.0).keys(&["r"]).saved_text(), text);
    assert!(user.keys(&["1"]).saved_text().starts_with("object.a.shape = 'box'\n\n[camera]\nposition = [0, 0, "));
    let reloaded = User::new(user.keys(&["r"]).saved_text());
    assert_same_view(user.0.scene(), reloaded.0.scene());
}

#[test]
fn a_commit_is_only_for_the_scene_that_it_came_from() {
    let text = "widget.a.kind = 'dial'";
    let (mut user, mut other) = (User::new(text), User::new(text));
    WriteBack::of(user.set("a", Value::Number(0.5)).0.scene()).unwrap().commit(other.0.scene_mut());
    assert_eq!(Document::of(other.0.scene()).unwrap().to_toml(), text);
    assert_eq!(user.save().original().to_toml(), text);
    assert_eq!(Document::of(user.0.scene()).unwrap().to_toml(), "widget.a.kind = 'dial'\nwidget.a.value = 0.5");
}

/// Each corner of each object falls within a tenth of a pixel of where it did.
#[track_caller]
fn assert_same_view(was: &Scene, is: &Scene) {
    let pixels = |scene: &Scene| {
        let (view, mut pixels) = (scene.data().view(Layer::World), Vec::new());
        scene.data().graph.for_each_mesh(|placement, mesh| {
            let corners = mesh.data().bounds.corners().into_iter().filter(|_| placement.layer == Layer::World);
            pixels.extend(corners.map(|corner| view.project(placement.world.transform_point3(corner)).unwrap()));
        });
        pixels
    };
    let (was, is) = (pixels(was), pixels(is));
    assert!(!was.is_empty() && was.len() == is.len());
    was.iter().zip(is).for_each(|(was, is)| assert!(was.distance(is) < 0.1, "{was} {is}"));
}

/// Tables, each with a key that it may lack.
const TABLES: [(&str, &[&str], &str); 6] = [
    ("widget.level", &["kind = 'slider'", "range = [-5, 5]", "anchor = 'bottom'"], "value = 1.50"),
    ("widget.'is lit'", &["kind = 'toggle'", "anchor = 'bottom'"], "value = false"),
    ("object.arm", &["rotation = [10, 20, 30]", "scale = 2"], "position = [0.1, 0, 0]"),
    (
        "object.\"größe\"",
        &["shape = 'sphere'", "radius = 0.2", "parent = 'arm'", "draggable = true"],
        "position = [\n0,\t0.10, # y\n0]",
    ),
    ("object.base", &["shape = 'box'", "size = [4, 0.1, 4]", "position = [0, -2, 0]"], "pickable = false"),
    ("camera", &["fov = 40"], "from = [0, 1, 3]"),
];

/// A scene file with each table spelt in one of four ways, and with or without its last key.
fn spelt(styles: &[(u8, bool)]) -> String {
    let (mut top, mut below) =
        ("# A scene\n".to_owned(), "\n[[value.n.on]] # last\nwhen = 'level > 9'\nset = 1\n".to_owned());
    for (&(name, keys, optional), &(style, has_optional)) in TABLES.iter().zip(styles) {
        let keys: Vec<_> = keys.iter().copied().chain(has_optional.then_some(optional)).collect();
        match style {
            0 => below.insert_str(0, &format!("\n[ {name} ] # header\n{}\n", keys.join("   # note\n  "))),
            1 => top += &format!("{name}={{{}}} # inline\n", keys.join(" ,")),
            2 => top += &format!("{name} = {{\n  {}, # spread\n}}\n", keys.join(",\n  ")),
            _ => keys.iter().for_each(|key| top += &format!("{name} . {key}\n")),
        }
    }
    top + &below
}

/// The place of each value in a text, by its path, as another reader finds them.
fn leaves(text: &str) -> Vec<(String, std::ops::Range<usize>)> {
    let (mut leaves, mut pending) =
        (Vec::new(), vec![(String::new(), toml::de::DeTable::parse(text).unwrap().into_inner())]);
    while let Some((path, table)) = pending.pop() {
        for (key, value) in table {
            let (path, span) = (format!("{path}{}", key.get_ref()), value.span());
            match value.into_inner() {
                toml::de::DeValue::Table(table) => pending.push((path + ".", table)),
                _ => leaves.push((path, span)),
            }
        }
    }
    leaves.sort_by_key(|(_, span)| span.start);
    leaves
}

/// All of the old text but the written values is in the new, in order, and the new has no other values than those.
fn assert_untouched(old: &str, new: &str, written: &[String]) {
    let others = |text: &str| {
        let others = leaves(text).into_iter().filter(|(path, _)| !written.contains(path) && path != "camera.from");
        others.map(|(path, span)| (path, text[span].to_owned())).collect::<Vec<_>>()
    };
    assert_eq!(others(old), others(new));
    let mut kept = old.to_owned();
    for (path, span) in leaves(old).into_iter().rev() {
        if written.contains(&path) {
            kept.replace_range(span, "");
        } else if path == "camera.from" && written.iter().any(|key| key == "camera.position") {
            let start = old[..span.start].trim_end_matches(|letter| letter != ',' && letter != '\n').len() - 1;
            kept.replace_range(
                start - usize::from(old[..start].ends_with('\r'))
                    ..span.end + usize::from(old[span.end..].starts_with(',')),
                "",
            );
        }
    }
    let mut rest = new.chars();
    assert!(kept.chars().all(|letter| rest.any(|other| other == letter)), "{old}\n{new}");
    assert_eq!(old.matches('#').count(), new.matches('#').count());
    assert_eq!(
        (old.contains('\r'), old.ends_with('\n')),
        (!new.replace("\r\n", "").contains('\n'), new.ends_with('\n'))
    );
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(14), ..ProptestConfig::default() })]

    #[test]
    fn a_saved_file_loads_as_the_scene_stood_and_is_otherwise_untouched(
        styles in prop::collection::vec((0..4u8, any::<bool>()), TABLES.len()),
        (is_crlf, has_last_newline, encoding) in (any::<bool>(), any::<bool>(), 0..3),
        rounds in prop::collection::vec(prop::collection::vec((0..7, -1.0..1.0f32, -1.0..1.0f64), 1..4), 1..3),
    ) {
        let text = spelt(&styles).replace('\n', if is_crlf { "\r\n" } else { "\n" });
        let mark = if encoding > 0 { "\u{feff}" } else { "" };
        let text = [mark, if has_last_newline { &text } else { text.trim_end() }].concat();
        let encoded = |text: &str| match encoding {
            2 => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => text.as_bytes().to_vec(),
        };
        let (mut user, mut file) = (User::new(encoded(&text)), text);
        for actions in rounds {
            // The first drag places the camera, which would else frame the moved scene anew.
            user.orbit(9.0);
            for (action, x, y) in actions {
                match action {
                    0 => user.set("level", Value::Number(5.0 * y)),
                    1 => user.set("is lit", Value::Bool(x > 0.0)),
                    2 | 3 => user.drag("größe", [x.into(), y, 0.0]),
                    4 => user.send([Input::Move(Vec2::splat(300.0)), Input::Wheel(x)]),
                    5 => user.keys(&["p"]),
                    _ => user.orbit(60.0 * x),
                };
            }
            let saved = user.save();
            prop_assert_eq!(saved.warnings(), []);
            prop_assert_eq!(saved.original().to_bytes(), encoded(&file));
            let text = saved.document().to_toml();
            prop_assert_eq!(saved.document().to_bytes(), encoded(&text));
            assert_untouched(&file, &text, saved.written());
            let mut reloaded = User::new(encoded(&text));
            assert_same_view(user.0.scene(), reloaded.0.scene());
            let values = |user: &User| ["level", "is lit"].map(|name| user.0.scene().named_value(name));
            prop_assert_eq!(values(&user), values(&reloaded));
            prop_assert_eq!((&user.saved_text(), &reloaded.saved_text()), (&text, &text));
            file = text;
        }
    }
}
