use super::*;

/// Plays strokes such as `+Control/ControlLeft +й/KeyQ/c -й/KeyQ/c`, and spells the inputs likewise.
///
/// `+` is a press, `*` a repeat and `-` a release. The last part has the initials of the modifiers, and `_` is a slash.
fn play(strokes: &str) -> String {
    play_for(&[], strokes)
}

fn play_for(scene_keys: &[String], strokes: &str) -> String {
    let (mut keyboard, mut inputs) = (Keyboard::default(), Vec::new());
    for word in strokes.split(' ') {
        let (action, rest) = word.split_at(1);
        let parts: Vec<_> = rest.split('/').collect();
        let has = |initial| parts.get(2).is_some_and(|initials| initials.contains(initial));
        let modifiers = Modifiers { shift: has('s'), control: has('c'), alt: has('a'), meta: has('m') };
        let key = parts[0].replace('_', "/").replace("Space", " ");
        let stroke = Keystroke { key: &key, code: parts[1], is_repeat: action == "*", modifiers };
        inputs.extend(if action == "-" { keyboard.release(&stroke) } else { keyboard.press(&stroke, scene_keys) });
    }
    let spell = |input| match input {
        Input::KeyDown(name) => format!("+{name}"),
        Input::KeyUp(name) => format!("-{name}"),
        other => panic!("{other:?}"),
    };
    inputs.into_iter().map(spell).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_latin_layout_keeps_its_own_letters_and_punctuation() {
    assert_eq!(play("+a/KeyQ +z/KeyW +,/KeyM +ı/KeyI +ö/Semicolon"), "+a +z +, +ı +ö");
    assert_eq!(play("+'/KeyQ/c +,/KeyW/c"), "+Control +' +,", "Dvorak");
    assert_eq!(play("+Space/Space -Space/Space +Enter/Enter +Escape/KeyA"), "+Space -Space +Enter +Escape");
    assert_eq!(play("+Dead/BracketLeft -Dead/BracketLeft"), "");
}

#[test]
fn other_alphabets_give_the_letter_of_the_place() {
    assert_eq!(play("+ц/KeyW -ц/KeyW +Ц/KeyW +х/BracketLeft"), "+w -w +W +х", "Russian");
    assert_eq!(play("+ς/KeyW +;/KeyQ"), "+w +q", "Greek");
    assert_eq!(play("+'/KeyW +_/KeyQ +ר/KeyR"), "+w +q +r", "Hebrew");
    assert_eq!(play("+لا/KeyB +\u{e49}/KeyH +Process/KeyN"), "+b +h +n", "Arabic, Thai, an input method");
    assert_eq!(play("+ц/KeyW +a/KeyA +;/KeyQ"), "+w +a +;", "back in a Latin layout");
    assert_eq!(play("+ц/KeyW +?/Digit7/s"), "+w +Shift +?");
}

#[test]
fn a_scene_gets_the_keys_that_it_reads_by_their_own_names() {
    let wanted = ["ц", "é"].map(str::to_owned);
    assert_eq!(play_for(&wanted, "+Ц/KeyW -ц/KeyW +é/Digit2 +ф/KeyA +ц/KeyW/c"), "+Ц -Ц +é +a +Control +w");
}

#[test]
fn the_digit_row_gives_digits_unless_it_is_shifted() {
    assert_eq!(play("+&/Digit1 +é/Digit2 +É/Digit7 -&/Digit1"), "+1 +2 +7 -1");
    assert_eq!(play("+1/Digit1/s +@/Digit2/s"), "+Shift +1 +@");
    assert_eq!(play("+AltGraph/AltRight +#/Digit3"), "+AltGraph +#");
    assert_eq!(play("+#/Digit3/a"), "+Alt +#", "Option on macOS");
}

#[test]
fn shortcuts_are_the_same_on_any_layout_and_with_caps_lock() {
    for s in ["s", "S", "ы", "Ы"] {
        assert_eq!(play(&format!("+Control/ControlLeft/c +{s}/KeyS/c -{s}/KeyS/c")), "+Control +s -s");
    }
    for z in ["Z", "z", "Я", "я"] {
        assert_eq!(play(&format!("+Control/ControlLeft/c +Shift/ShiftLeft/cs +{z}/KeyZ/cs")), "+Control +Shift +Z");
    }
    assert_eq!(play("+z/KeyY/c"), "+Control +z", "German");
}

#[test]
fn a_key_comes_up_under_the_name_by_which_it_went_down() {
    assert_eq!(play("+AltGraph/AltRight +@/KeyQ -AltGraph/AltRight -q/KeyQ"), "+AltGraph +@ -AltGraph -@");
    assert_eq!(
        play("+AltGraph/AltRight +@/KeyQ -AltGraph/AltRight *q/KeyQ -q/KeyQ"),
        "+AltGraph +@ -AltGraph -@ +q -q"
    );
    assert_eq!(play("+Shift/ShiftLeft/s -GroupNext/ShiftLeft"), "+Shift -Shift");
    assert_eq!(play("+a/KeyA *a/KeyA -ф/KeyA"), "+a +a -a");
    assert_eq!(play("+a/ +b/ -A/ -b/"), "+a +b -a -b", "a keyboard on a screen");
}

#[test]
fn alt_graph_is_not_control_with_alt() {
    let on_windows = "+Control/ControlLeft/c +AltGraph/AltRight/ca *Control/ControlLeft/ca +@/KeyQ/ca -@/KeyQ/ca";
    assert_eq!(play(on_windows), "+Control -Control +AltGraph +@ -@");
    assert_eq!(play("+Control/ControlLeft/c +Alt/AltLeft/ca +@/Digit0/ca"), "+Control +Alt -Control -Alt +@");
    assert_eq!(play("+Control/ControlLeft/c +Alt/AltLeft/ca +й/KeyQ/ca"), "+Control +Alt +q");
}

#[test]
fn modifiers_follow_the_system_when_their_own_events_are_missed() {
    assert_eq!(play("+s/KeyS/c -s/KeyS/c -Control/ControlLeft"), "+Control +s -s -Control");
    assert_eq!(play("+Control/ControlLeft/c +w/KeyW"), "+Control -Control +w");
    assert_eq!(play("+Shift/ShiftLeft/s +Shift/ShiftRight/s -Shift/ShiftLeft/s"), "+Shift +Shift");
}

#[test]
fn command_on_macos_leaves_no_key_down() {
    assert_eq!(play("+Meta/MetaLeft/m +z/KeyZ/m +z/KeyZ/m -Meta/MetaLeft"), "+Meta +z -z +z -Meta -z");
}
