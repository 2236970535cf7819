//! Warnings, and the kinds of errors.

use crate::{
    color::Color,
    error::{Error, ErrorKind, Severity},
    facade::{Facade, FacadeMut},
    mesh::Mesh,
    motion::Track,
    scene::{Object, Scene, Value},
    text::{Label, MAX_CHARACTERS, cut_warning},
    texture::Texture,
    widget::{Button, Slider},
};

/// Blanks make no triangles, and `é` is two bytes long.
fn text_of(characters: usize) -> String {
    "é".to_owned() + &" ".repeat(characters - 1)
}

#[test]
fn text_that_is_cut_short_is_warned_of_once() {
    let ways: [fn(&mut Scene, String); 4] = [
        |scene, text| _ = scene.add(Label::new(text)).set_name("essay"),
        |scene, text| _ = scene.add(Object::group()).set_name("essay").set_label(&Label::new(text)),
        |scene, text| _ = scene.add(Mesh::text(&text, 1.0)).set_name("essay"),
        |scene, text| _ = scene.add_widget(Button::new(text).name("essay")),
    ];
    for add in ways {
        let mut scene = Scene::new();
        let mut warnings_after = |characters| {
            add(&mut scene, text_of(characters));
            scene.advance(0.0);
            scene.take_diagnostics()
        };
        assert_eq!(warnings_after(20_000), []);
        let [warning] = &warnings_after(20_001)[..] else { panic!("there should be one warning") };
        assert_eq!((warning.kind(), warning.severity()), (ErrorKind::TooLarge, Severity::Warning));
        assert_eq!(warning.message(), "the text of `essay` is cut short: only its first 20,000 characters are shown");
        assert_eq!(warnings_after(20_001), []);
    }
}

#[test]
fn a_character_that_no_font_has_is_warned_of_once() {
    let mut scene = Scene::new();
    scene.data_mut().viewer.notice = "\u{10fffe}".into();
    scene.add(Label::new("a\u{10ffff}\u{10ffff}")).set_name("sign");
    scene.add(Mesh::text("\u{10ffff}", 1.0));
    scene.advance(0.0);
    let expected = "the text of `sign`: no font has `\u{10ffff}` (U+10FFFF), so it shows as a box";
    assert_eq!([scene.take_warnings(), scene.take_warnings()], [vec![expected], vec![]]);
}

#[test]
fn a_warning_with_a_place_stands_in_for_the_scenes_own() {
    let (mut scene, text) = (Scene::new(), text_of(MAX_CHARACTERS + 1));
    scene.data_mut().session.warn_of_cut_text(cut_warning(&text).unwrap().on_line("a.toml", 7));
    scene.add(Label::new(text));
    assert_eq!(scene.take_diagnostics().iter().map(|warning| warning.line()).collect::<Vec<_>>(), [Some(7)]);
    assert_eq!(cut_warning(&text_of(MAX_CHARACTERS)), None);
}

#[test]
fn errors_have_kinds() {
    let mut scene = Scene::new();
    let root = scene.add_widget(Slider::new(0..=1).name("a")).id().object();
    scene.advance(0.0);
    let kind = |error: Option<Error>| error.unwrap().kind();
    assert_eq!(kind(scene.set_named_value("b", Value::Number(0.0)).err()), ErrorKind::NotFound);
    assert_eq!(kind(scene.data().aim().click("b").err()), ErrorKind::NotFound);
    for error in [
        scene.set_named_value("a", Value::Bool(true)).err(),
        scene.data().aim().drag("a", Value::Bool(true)).err(),
        scene.reparent(root, Some(root)).err(),
        "reddish".parse::<Color>().err(),
        Mesh::points([[f32::NAN; 3]]).err(),
        Texture::from_rgba(1, 1, &[]).err(),
        Track::<f32>::new([]).err(),
    ] {
        assert_eq!(kind(error), ErrorKind::Invalid);
    }
}
