//! Formulas and live values in text.

use turnery::{Harness, Label, Note, RichText, Scene, Value};
use turnery_core::facade::Facade;

use crate::playing::{flat, play, refusal, scene, shown};

fn note(text: &str, rest: &str) -> Harness<'static> {
    flat(&format!(
        "note.n.text = {text}\nwidget.d = {{ kind = 'slider', range = [-2, 2], step = 0.01, value = 1, anchor = 'bottom' }}\n{rest}"
    ))
}

#[test]
fn a_shown_number_is_never_stale_even_through_formulas() {
    let rest = "value = { inverse = '1 / d', next = 'inverse + 1', gap = 'next - inverse' }\n\
        object.old = { shape = 'label', text = '{} {}', values = ['d', 'next'], decimals = 2 }";
    let mut harness = note("'{{d:.2}} {{next:.1}} {{-inverse}} ${{gap}}$'", rest);
    assert_eq!(shown(harness.scene(), "n").text, "1.00 2.0 −1 $1$");
    play(&mut harness, "drag d to 0");
    assert_eq!(shown(harness.scene(), "n").text, "0.00 ∞ −∞ $undefined$");
    assert!(harness.scene().data().words().contains(&"0.00 ∞".to_owned()));
}

#[test]
fn a_note_keeps_its_box_while_its_numbers_change() {
    let mut harness = note(r"'$M = {{[[d, 1], [0, -d]]:.2}}, \quad \frac{{{abs(d):.2}}}{2}$ at {{abs(d):.2}}'", "");
    let before = shown(harness.scene(), "n").bounds;
    for value in [0.11, -1.88, 0.0] {
        play(&mut harness, &format!("drag d to {value}"));
        assert_eq!(shown(harness.scene(), "n").bounds, before);
    }
    assert!(shown(harness.scene(), "n").text.starts_with("$M = [[0.00, 1.00], [0.00, 0.00]]"));
}

#[test]
fn a_value_in_a_formula_takes_the_room_that_its_digits_would() {
    for (with_holes, written) in
        [("$x = {{a:.2}} + y$", "$x = 12.50 + y$"), (r"$\frac{{{a:.2}}}{{{b}}}$", r"$\frac{12.50}{3}$")]
    {
        let filled = RichText::new(with_holes).values([12.5, 3.0].map(Value::Number));
        let [found, expected] = [filled, written.into()].map(|text| Label::rich(text).height(1.0).size());
        assert!((0..2).all(|side| (found[side] - expected[side]).abs() < 0.1), "{found:?} {expected:?}");
    }
}

#[test]
fn each_slip_in_rich_text_is_shown_at_its_place() {
    for (text, message, place) in [
        (r"'é {{1}} $a + \frak{b} \alfa$'", r"\alfa", r"\alfa$'"),
        (r"'$x^{{{tme}}}$'", "unknown name `tme`", "tme}}}$'"),
        ("'so {{1 + 1} far'", "has no `}}`", "{{1 + 1} far'"),
        (r"'then $\frac{1}$'", "in a formula", r"$\frac{1}$'"),
    ] {
        let found = refusal(&format!("[note.n]\ntext = {text}"));
        assert!(found.0.contains(message) && found.1 == place, "{found:?}");
    }
}

#[test]
fn old_text_keys_are_rich_only_from_version_2() {
    let text = "widget.w = { kind = 'toggle', label = '$a$ {{1 + 1}}', anchor = 'top' }\nobject.a = { shape = 'box', label = '{{2}}' }";
    for (version, label) in [(1, "$a$ {{1 + 1}} Off"), (2, "$a$ 2 Off")] {
        let scene = scene(&format!("version = {version}\n{text}"));
        assert_eq!([shown(&scene, "w").text, shown(&scene, "a").text], [label, "2"]);
    }
}

#[test]
fn a_program_is_warned_of_wrong_latex() {
    let mut scene = Scene::new();
    scene.add(Note::new(r"$\alfa$").anchor(turnery::Anchor::Top));
    scene.advance(0.0);
    assert!(matches!(&scene.take_warnings()[..], [warning] if warning.contains(r"\alfa")));
}
