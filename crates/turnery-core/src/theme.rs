//! The colours of panels and of the viewer's messages.

/// The colours of widgets' plates, of panels and of messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Light words on graphite.
    #[default]
    Dark,
    /// Dark words on pale grey.
    Light,
}

/// One theme's colours, in sRGB.
pub(crate) struct Palette {
    pub plate: u32,
    /// The surface of a pad, and the skirts of knobs.
    pub rubber: u32,
    pub key: u32,
    pub slot: u32,
    /// Ticks.
    pub marking: u32,
    /// Rules, and ticks that are not lit.
    pub faint: u32,
    /// The lines on a pad.
    pub grid: u32,
    /// A lamp that is off.
    pub unlit_lamp: u32,
    pub text: u32,
    /// Readouts.
    pub muted_text: u32,
    /// Behind messages and tags.
    pub card: u32,
    /// Keys in the help, and a tool that is on.
    pub accent: u32,
}

impl Theme {
    pub(crate) fn palette(self) -> &'static Palette {
        match self {
            Self::Dark => &Palette {
                plate: 0x35373c,
                rubber: 0x222327,
                key: 0x55585f,
                slot: 0x0b0c0f,
                marking: 0x8a909a,
                faint: 0x5c616a,
                grid: 0x44484f,
                unlit_lamp: 0x1b1d21,
                text: 0xeef1f5,
                muted_text: 0xc3cad4,
                card: 0x1c2029,
                accent: 0xffc46b,
            },
            Self::Light => &Palette {
                plate: 0xf4f5f8,
                rubber: 0xdcdfe5,
                key: 0xffffff,
                slot: 0x9aa1ac,
                marking: 0x6a717c,
                faint: 0xaeb4be,
                grid: 0xaeb4be,
                unlit_lamp: 0xb9bec7,
                text: 0x161a22,
                muted_text: 0x3c4450,
                card: 0xffffff,
                accent: 0x9a4a00,
            },
        }
    }
}
