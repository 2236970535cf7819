//! Real keyboard layouts, under Xvfb.

use crate::{
    folder::Folder,
    screen::{RED, Screen},
};

/// X's numbers for the keys in these places on a US keyboard. Given a name, xdotool would find it in the layout.
const PLACES: [(&str, u8); 13] = [
    ("1", 10),
    ("2", 11),
    ("3", 12),
    ("Q", 24),
    ("W", 25),
    ("A", 38),
    ("S", 39),
    ("Z", 52),
    ("Y", 29),
    ("Ctrl", 37),
    ("Shift", 50),
    ("Caps", 66),
    ("AltGr", 108),
];

/// Works the keys in the places named, which must end the window, and gives those that the stage got.
///
/// `+` holds a key and `-` lets it go. Alone, it is tapped.
fn keys_seen(layout: &str, strokes: &str) -> String {
    let (folder, screen) = (Folder::with_cube(), Screen::new(160, 120));
    screen.set_layout(layout);
    let window = screen.start_quietly(&mut folder.command("cube.obj --size 160x120 --backend cpu --record a.script"));
    screen.wait_for("the cube's red front", |picture| picture.count_of(RED) > 1200);
    screen.focus();
    let action = |stroke: &str| {
        let verb = [('+', "keydown"), ('-', "keyup")].iter().find(|(sign, _)| stroke.starts_with(*sign));
        let (_, number) = PLACES.iter().find(|(place, _)| *place == stroke.trim_start_matches(['+', '-'])).unwrap();
        format!("{} {number} ", verb.map_or("key", |(_, verb)| verb))
    };
    screen.xdotool(&strokes.split(' ').map(action).collect::<String>());
    assert_eq!(window.finish().status, Some(0));
    let script = std::fs::read_to_string(folder.path("a.script")).unwrap();
    let keys = script.lines().filter(|line| line.starts_with("key-"));
    let mut keys: Vec<_> = keys.map(|line| line.replace("key-down ", "+").replace("key-up ", "-")).collect();
    // A busy machine holds a key for long enough to repeat.
    keys.dedup();
    keys.join(" ")
}

#[test]
fn a_russian_layout_has_the_letters_and_the_shortcuts() {
    assert_eq!(keys_seen("ru", "W +Ctrl S Z +Shift Z -Shift Q"), "+w -w +Control +s -s +z -z +Shift +Z -Z -Shift");
}

#[test]
fn azerty_has_digits_and_its_own_letters() {
    assert_eq!(
        keys_seen("fr", "1 2 Q +Shift 3 -Shift +Ctrl W A"),
        "+1 -1 +2 -2 +a -a +Shift +3 -3 -Shift +Control +z -z"
    );
}

#[test]
fn caps_lock_changes_letters_but_not_shortcuts() {
    assert_eq!(keys_seen("us", "Caps W +Ctrl S Q"), "+CapsLock -CapsLock +W -W +Control +s -s");
}

#[test]
fn a_character_typed_with_altgr_does_not_stick() {
    assert_eq!(keys_seen("de", "+AltGr +Q -AltGr -Q +Ctrl Y Q"), "+AltGraph +@ -AltGraph -@ +Control +z -z");
}
