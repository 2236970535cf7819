use turnery_core::stage::Moment;

use super::*;

fn steps(text: &str) -> Vec<Step> {
    Script::parse("a.script", text).unwrap().0.steps.into_iter().map(|(_, step)| step).collect()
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
        ("clik red", "did you mean `click`?"),
        ("move 1", "`move X Y`"),
        ("move 1 nan", "`nan` is not a number"),
        ("press 1 2 top", "`left`, `right` or `middle`"),
        ("wait -1", "seconds from 0"),
        ("key ArowLeft", "did you mean `ArrowLeft`?"),
        ("drag red 0.5", "`drag WIDGET to VALUE`"),
        ("snapshot a.jpg", "`snapshot OUT.png`"),
        ("size 0 10", "1 to 16384"),
        ("expect (1", ""),
    ];
    let error = Script::parse("a.script", &faults.map(|(line, _)| line).join("\n")).unwrap_err().to_string();
    assert_eq!(error.lines().count(), faults.len());
    for ((number, line), (_, cause)) in (1..).zip(error.lines()).zip(faults) {
        assert!(line.starts_with(&format!("a.script:{number}: ")) && line.contains(cause), "{line}");
    }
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
