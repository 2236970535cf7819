//! The assets of a scene file: noted as it loads from disk, and handed out again in the page.

use std::cell::RefCell;

use serde::{Deserialize, Serialize};
use serde_with::Same;
use turnery_core::{environment::Environment, error::Result, text::Font, texture::Texture};

use crate::{
    assets::Assets,
    model::Model,
    pack::{As, Packed, damaged},
    read::Array,
};

type Named<T> = Vec<(String, T)>;

/// Every asset that a scene file asked for.
#[derive(Default, Serialize, Deserialize)]
pub struct PackedAssets {
    #[serde(with = "As::<Vec<(Same, Packed)>>")]
    models: Named<Model>,
    #[serde(with = "As::<Vec<(Same, Packed)>>")]
    textures: Named<Texture>,
    #[serde(with = "As::<Vec<(Same, Packed)>>")]
    environments: Named<Environment>,
    arrays: Named<Array>,
    parts: Named<String>,
    /// What stands in for the font. A page carries no font file, but only the words that were shaped with it.
    #[serde(skip)]
    pub font: Font,
}

fn find<T: Clone>(assets: &Named<T>, wanted: &str) -> Result<T> {
    assets.iter().find(|(name, _)| name == wanted).map(|(_, asset)| asset.clone()).ok_or_else(damaged)
}

impl Assets for PackedAssets {
    fn model(&self, name: &str) -> Result<Model> {
        find(&self.models, name)
    }

    fn texture(&self, name: &str) -> Result<Texture> {
        find(&self.textures, name)
    }

    fn environment(&self, name: &str) -> Result<Environment> {
        find(&self.environments, name)
    }

    fn font(&self, _name: &str) -> Result<Font> {
        Ok(self.font.clone())
    }

    fn array(&self, name: &str) -> Result<Array> {
        find(&self.arrays, name)
    }

    fn part(&self, name: &str) -> Result<String> {
        find(&self.parts, name)
    }
}

/// Passes on the assets of another source, and keeps them.
pub struct Recorder<'a> {
    source: &'a dyn Assets,
    kept: RefCell<PackedAssets>,
}

impl<'a> Recorder<'a> {
    /// With nothing kept yet.
    pub fn new(source: &'a dyn Assets) -> Self {
        Self { source, kept: RefCell::default() }
    }

    /// What was asked for and found.
    pub fn into_assets(self) -> PackedAssets {
        self.kept.into_inner()
    }
}

fn keep<T: Clone>(assets: &mut Named<T>, name: &str, asset: Result<T>) -> Result<T> {
    asset.inspect(|asset| assets.push((name.to_owned(), asset.clone())))
}

impl Assets for Recorder<'_> {
    fn model(&self, name: &str) -> Result<Model> {
        keep(&mut self.kept.borrow_mut().models, name, self.source.model(name))
    }

    fn texture(&self, name: &str) -> Result<Texture> {
        keep(&mut self.kept.borrow_mut().textures, name, self.source.texture(name))
    }

    fn environment(&self, name: &str) -> Result<Environment> {
        keep(&mut self.kept.borrow_mut().environments, name, self.source.environment(name))
    }

    fn font(&self, name: &str) -> Result<Font> {
        self.source.font(name)
    }

    fn array(&self, name: &str) -> Result<Array> {
        keep(&mut self.kept.borrow_mut().arrays, name, self.source.array(name))
    }

    fn part(&self, name: &str) -> Result<String> {
        keep(&mut self.kept.borrow_mut().parts, name, self.source.part(name))
    }
}
