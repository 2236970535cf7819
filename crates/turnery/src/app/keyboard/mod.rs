//! Names keys alike on every layout, for windows and pages. It works from the DOM's `key` and `code`.

mod layout;
#[cfg(test)]
mod tests;

use turnery_core::input::Input;

/// What the system says is held, or latched, during a keystroke.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Modifiers {
    pub shift: bool,
    pub control: bool,
    pub alt: bool,
    pub meta: bool,
}

/// A key going down or up.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keystroke<'a> {
    /// What the layout makes of it, such as `ц` or `Enter`.
    pub key: &'a str,
    /// Its place, named for the US layout, such as `KeyW`. Keyboards on screens leave it empty.
    pub code: &'a str,
    pub is_repeat: bool,
    pub modifiers: Modifiers,
}

struct HeldKey {
    /// Empty if its place is not known.
    code: String,
    name: String,
}

/// Remembers the keys that are down, so that each comes up under the name by which it went down.
#[derive(Default)]
pub(super) struct Keyboard {
    held: Vec<HeldKey>,
    layout: layout::Layout,
}

fn is_modifier(name: &str) -> bool {
    matches!(name, "Shift" | "Control" | "Alt" | "AltGraph" | "Meta")
}

impl HeldKey {
    fn is(&self, stroke: &Keystroke) -> bool {
        if self.code.is_empty() {
            self.name.to_lowercase() == layout::plain_name(stroke.key).to_lowercase()
        } else {
            self.code == stroke.code
        }
    }
}

impl Keyboard {
    /// The inputs for a key that went down or repeated. `scene_keys` are those that the scene reads, in lower case.
    pub fn press(&mut self, stroke: &Keystroke, scene_keys: &[String]) -> Vec<Input> {
        let mut modifiers = stroke.modifiers;
        // Windows reports AltGr as Control with Alt, and lets those two stand in for it.
        let is_alt_graph =
            self.holds("AltGraph") || modifiers.control && modifiers.alt && layout::is_symbol(stroke.key);
        if is_alt_graph && modifiers.control {
            (modifiers.control, modifiers.alt) = (false, false);
        }
        let Some(name) = self.layout.name(&Keystroke { modifiers, ..*stroke }, is_alt_graph) else { return Vec::new() };
        // A scene that asks for `ц` or `é` by that name gets it, and not the letter or the digit of its place.
        let is_wanted = !(modifiers.control || modifiers.meta) && scene_keys.contains(&stroke.key.to_lowercase());
        let name = if is_wanted { stroke.key.to_owned() } else { name };

        // macOS sends no release while Command is held, and a modifier can change a key's name as it repeats.
        let goes_on = |held: &HeldKey| stroke.is_repeat && held.name.to_lowercase() == name.to_lowercase();
        let mut inputs = self.let_go(|held| held.is(stroke) && !goes_on(held));
        if name == "AltGraph" {
            inputs.extend(self.let_go(|held| held.name == "Control"));
        } else if name == "Control" && self.holds("AltGraph") {
            return inputs;
        } else if !is_modifier(&name) {
            inputs.extend(self.catch_up(modifiers));
        }
        if !self.held.iter().any(|held| held.is(stroke)) {
            self.held.push(HeldKey { code: stroke.code.to_owned(), name: name.clone() });
        }
        inputs.push(Input::KeyDown(name));
        inputs
    }

    /// The inputs for a key that came up.
    pub fn release(&mut self, stroke: &Keystroke) -> Vec<Input> {
        // The keys that went down with Command get no release of their own on macOS.
        let ends_command = stroke.key == "Meta";
        self.let_go(|held| held.is(stroke) || ends_command && !is_modifier(&held.name))
    }

    /// The input for the loss of the focus, which lets go of every key.
    pub fn blur(&mut self) -> Input {
        self.held.clear();
        Input::Blur
    }

    /// Whether a key of this name is down.
    pub fn holds(&self, name: &str) -> bool {
        self.held.iter().any(|held| held.name == name)
    }

    /// Makes up for the modifiers' own events where those went unseen, as when one was down before the focus came.
    fn catch_up(&mut self, Modifiers { shift, control, alt, meta }: Modifiers) -> Vec<Input> {
        let mut inputs = Vec::new();
        for (name, is_down) in [("Control", control), ("Meta", meta), ("Alt", alt), ("Shift", shift)] {
            if !is_down {
                inputs.extend(self.let_go(|held| held.name == name));
            } else if !self.holds(name) {
                self.held.push(HeldKey { code: String::new(), name: name.to_owned() });
                inputs.push(Input::KeyDown(name.to_owned()));
            }
        }
        inputs
    }

    /// Two keys can have one name, as the Shift keys do, and it comes up with the last of them.
    fn let_go(&mut self, which: impl Fn(&HeldKey) -> bool) -> Vec<Input> {
        let mut inputs = Vec::new();
        while let Some(index) = self.held.iter().position(&which) {
            let name = self.held.remove(index).name;
            if !self.holds(&name) {
                inputs.push(Input::KeyUp(name));
            }
        }
        inputs
    }
}
