use turnery_core::stage::Moment;

use super::*;

fn steps(text: &str) -> Vec<Step> {
    Script::parse("a.script", text).unwrap().0.steps.into_iter().map(|line| line.step).collect()
}

#[test]
fn steps_are_read_as_people_type_them() {
    let text = "# note\r\n\r\n  PRESS 1.5,\t2 Right  # why\r\nkey shift+tab\rkey #\ndrag \"my knob\" to Top to toe\n\
                expect c == #ff0000 # red\nsnapshot my shot.PNG\nrelease";
    let key = |name: &str| [Input::KeyDown(name.into()), Input::KeyUp(name.into())];
    let ([shift_down, shift_up], [tab_down, tab_up]) = (key("Shift"), key("Tab"));
    let expected = [
        Step::Inputs(vec![Input::Move(Vec2::new(1.5, 2.0)), Input::Press(PointerButton::Right)]),
        Step::Inputs(vec![shift_down, tab_down, tab_up, shift_up]),
        Step::Inputs(key("#").into()),
        Step::Drag("my knob".into(), "Top to toe".into()),
        Step::Expect("c == #ff0000".into()),
        Step::Snapshot("my shot.PNG".into()),
        Step::Release,
    ];
    assert_eq!(steps(text), expected);
}

#[test]
fn every_bad_line_is_reported_with_its_number_and_cause() {
    let faults = [
        ("  clik red", 3, "did you mean `click`?"),
        ("move 1", 1, "`move X Y`"),
        ("move 1 nan", 8, "`nan` is not a number"),
        ("press 1 2 top", 11, "`left`, `right` or `middle`"),
        ("wait -1", 6, "seconds from 0"),
        ("key é+ArowLeft", 7, "did you mean `ArrowLeft`?"),
        ("drag red 0.5", 1, "`drag WIDGET to VALUE`"),
        ("snapshot a.jpg", 1, "`snapshot OUT.png`"),
        ("size 0 10", 6, "1 to 16384"),
        ("expect 2 * (1", 12, "never closed; add `)`"),
    ];
    let error = Script::parse("a.script", &faults.map(|(line, ..)| line).join("\n")).unwrap_err();
    assert_eq!(error.diagnostics().len(), faults.len());
    for ((number, found), (_, column, cause)) in (1..).zip(error.diagnostics()).zip(faults) {
        let shown = found.to_string();
        assert!(shown.starts_with(&format!("a.script:{number}: ")) && shown.contains(cause), "{shown}");
        assert_eq!((found.file(), found.line(), found.column()), (Some("a.script"), Some(number), Some(column)));
        assert_eq!(found.kind(), ErrorKind::Invalid);
    }
    let first = &error.diagnostics()[0];
    assert_eq!((first.message(), first.help()), ("`clik` is not a step", Some("did you mean `click`?")));
}

#[test]
fn a_steps_failure_is_placed_at_the_word_at_fault_and_keeps_its_kind() {
    let script = Script::parse("a.script", "\nexpect tme > 1 && größe").unwrap().0;
    let failure = crate::expr::evaluate("tme > 1 && größe", &Default::default()).unwrap_err();
    let error = script.blame(&script.steps[0], failure);
    let places: Vec<_> = error.diagnostics().iter().map(|found| (found.line(), found.column(), found.help())).collect();
    assert_eq!(places, [(Some(2), Some(8), Some("did you mean `time`?")), (Some(2), Some(19), None)]);

    let error = script.blame(&script.steps[0], Error::of(ErrorKind::Io, "the disk is full").in_file("a.png"));
    assert_eq!((error.kind(), error.to_string().as_str()), (ErrorKind::Io, "a.script:2: a.png: the disk is full"));
    assert_eq!(Script::load("no such.script").unwrap_err().kind(), ErrorKind::NotFound);
}

#[test]
fn a_shortcut_is_a_chord() {
    let [down, up] = [Input::KeyDown, Input::KeyUp].map(|input| move |name: &str| input(name.into()));
    let redo = vec![down("Control"), down("Shift"), down("Z"), up("Z"), up("Shift"), up("Control")];
    let undo = vec![down("Meta"), down("z"), up("z"), up("Meta")];
    assert_eq!(steps("key Ctrl+Shift+Z\nkey cmd+z"), [Step::Inputs(redo), Step::Inputs(undo)]);
}

#[test]
fn a_written_recording_reads_back_exactly() {
    let pixel = Vec2::new(0.1 + 0.2, -1e-7);
    let inputs = [
        Input::Move(pixel),
        Input::Release(PointerButton::Middle),
        Input::Wheel(-1.0 / 3.0),
        Input::KeyDown("#".into()),
        Input::KeyUp("é".into()),
        Input::Touch(7, TouchPhase::Cancel, pixel),
        Input::Leave,
        Input::Blur,
    ];
    let mut recording = inputs.clone().map(Moment::Input).to_vec();
    recording.extend([Moment::Wait(1.0 / 3.0), Moment::Input(Input::KeyDown("x\nblur".into()))]);
    let mut expected = inputs.map(|input| Step::Inputs(vec![input])).to_vec();
    expected.push(Step::Wait(1.0 / 3.0));
    assert_eq!(steps(&write(&recording)), expected);
}
