//! Rich text that is set when it is first seen, and again only when it changes.

use crate::text::{Align, Font, Inscription, Label, RichText};

/// How a caption is set.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setting {
    /// Of a capital, in pixels.
    pub height: f32,
    pub align: Align,
    pub wrap: f32,
    pub has_halo: bool,
}

impl Setting {
    /// For words on a plate.
    pub fn plated(height: f32, align: Align, wrap: f32) -> Self {
        Self { height, align, wrap, has_halo: false }
    }

    /// For words over the scene.
    pub fn bare(height: f32) -> Self {
        Self { height, align: Align::Center, wrap: 240.0, has_halo: true }
    }
}

#[derive(Default)]
pub(super) struct Caption {
    text: RichText,
    set: Option<(Setting, Font, Inscription)>,
}

impl Caption {
    pub fn new(text: RichText) -> Self {
        Self { text, set: None }
    }

    pub fn text(&self) -> &RichText {
        &self.text
    }

    /// Tells whether that changed it.
    pub fn replace(&mut self, text: RichText) -> bool {
        // A value may change in digits that are not shown, and one that is undefined differs even from itself.
        let has_changed = self.text.source() != text.source() || self.text.to_string() != text.to_string();
        self.set.take_if(|_| has_changed);
        self.text = text;
        has_changed
    }

    pub fn set(&mut self, setting: Setting, font: &Font) -> &Inscription {
        self.set.take_if(|(known, known_font, _)| *known != setting || known_font != font);
        let inscribe = || {
            let label = Label::rich(self.text.clone()).font(font).height(setting.height).align(setting.align);
            (setting, font.clone(), label.wrap(setting.wrap).inscribe(setting.has_halo))
        };
        &self.set.get_or_insert_with(inscribe).2
    }
}
