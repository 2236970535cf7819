//! Shaped words and formulas, with each of their glyphs once.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_with::{As, DeserializeAs, Same, SerializeAs};
use turnery_font::{Cluster, Formula, Glyph, Ink, Picture, PlacedGlyph, Repertoire, Sign, Symbol, Word};

use super::{Packed, mirrors::mirrored, sharing};

mirrored! {
    Repertoire => RepertoireMirror, Word => WordMirror, Cluster => ClusterMirror, PlacedGlyph => PlacedGlyphMirror,
    Picture => PictureMirror, Formula => FormulaMirror, Symbol => SymbolMirror, Sign => SignMirror,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Repertoire")]
struct RepertoireMirror {
    #[serde(with = "As::<Vec<(Packed, Vec<Packed>)>>")]
    words: Vec<(Word, Vec<Cluster>)>,
    #[serde(with = "As::<Vec<(Same, Packed)>>")]
    formulas: Vec<(String, Formula)>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Formula")]
struct FormulaMirror {
    #[serde(with = "As::<Vec<Packed>>")]
    symbols: Vec<Symbol>,
    advance: f32,
    reach: [f32; 2],
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Symbol")]
struct SymbolMirror {
    #[serde(with = "As::<Packed>")]
    sign: Sign,
    offset: Vec2,
    scale: f32,
    color: Option<[u8; 3]>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Sign")]
enum SignMirror {
    Glyph(#[serde(with = "As::<Packed>")] Arc<Glyph>),
    Room(char),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Word")]
struct WordMirror {
    text: String,
    is_rtl: bool,
    #[serde(with = "InkMirror")]
    ink: Ink,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ink")]
enum InkMirror {
    Color,
    Outline,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Cluster")]
enum ClusterMirror {
    Shaped {
        #[serde(with = "As::<Vec<Packed>>")]
        glyphs: Vec<PlacedGlyph>,
        advance: f32,
    },
    Unshaped(char),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "PlacedGlyph")]
struct PlacedGlyphMirror {
    #[serde(with = "As::<Packed>")]
    glyph: Arc<Glyph>,
    offset: Vec2,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Picture")]
struct PictureMirror {
    resolution: f32,
    origin: IVec2,
    width: u32,
    pixels: Vec<[u8; 3]>,
}

/// A glyph whose corners are each given from the one before, which mostly takes a byte for a coordinate.
#[derive(Serialize, Deserialize)]
struct Steps {
    contours: Vec<Vec<IVec2>>,
    #[serde(with = "As::<Option<Packed>>")]
    picture: Option<Picture>,
}

impl SerializeAs<Arc<Glyph>> for Packed {
    fn serialize_as<S: Serializer>(glyph: &Arc<Glyph>, to: S) -> Result<S::Ok, S::Error> {
        let steps = || {
            let Glyph { mut contours, picture } = Glyph::clone(glyph);
            let mut last = IVec2::ZERO;
            for corner in contours.iter_mut().flatten() {
                *corner -= std::mem::replace(&mut last, *corner);
            }
            Steps { contours, picture }
        };
        sharing::serialize(&**glyph, steps, to)
    }
}

impl<'de> DeserializeAs<'de, Arc<Glyph>> for Packed {
    fn deserialize_as<D: Deserializer<'de>>(from: D) -> Result<Arc<Glyph>, D::Error> {
        sharing::deserialize(from, |Steps { mut contours, picture }| {
            let mut last = IVec2::ZERO;
            for corner in contours.iter_mut().flatten() {
                last = last.wrapping_add(*corner);
                *corner = last;
            }
            Some(Arc::new(Glyph { contours, picture }))
        })
    }
}
