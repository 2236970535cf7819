//! A scene file as data: read from text or built by code, edited, and printed again.
//!
//! It knows TOML, and nothing of what a key means. The text that was read is kept, and printing changes only the parts
//! of it that were edited. Loading never prints, so a page's player links none of that.

mod encoding;
mod item;
mod parse;
mod print;
mod table;
#[cfg(test)]
mod tests;

use std::{fmt, sync::Arc};

use turnery_core::error::{Error, ErrorKind, Result};
pub use turnery_format::assets::MAX_SCENE_BYTES as MAX_BYTES;
use turnery_format::text::{Decoded, decode};

use self::encoding::{BYTE_ORDER_MARK, Encoding};
pub(crate) use self::{item::Data, table::Member};
pub use self::{item::Item, table::Table};
use crate::{
    diagnostic::{Problem, refusal_of_file},
    source::{Place, Source},
};

/// A scene file as data, to read, edit, print and load.
///
/// Its tables and keys are those of scene files. They are checked when it is loaded, and mistakes are reported at the
/// lines of [`to_toml`](Self::to_toml).
///
/// ```
/// # use turnery_lang::document::Document;
/// let mut document = Document::parse("ball.toml", "[object.ball]\nshape = 'sphere' # for now\n")?;
/// document.object("ball").set("shape", "box").set("position", (0, "sin(time)", 0));
/// let expected = "[object.ball]\nshape = \"box\" # for now\nposition = [0, \"sin(time)\", 0]\n";
/// assert_eq!(document.to_toml(), expected);
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone)]
pub struct Document {
    source: Arc<Source>,
    encoding: Encoding,
    /// What the source says.
    parsed: Arc<Table>,
    /// What it says now, once that may differ.
    edited: Option<Table>,
}

impl Document {
    /// An empty document. `name` is what messages call it, and its stem is the scene's title unless one is set.
    pub fn new(name: &str) -> Self {
        Self { source: Source::new(name, ""), encoding: Encoding::Utf8, parsed: Arc::default(), edited: None }
    }

    /// Reads the text of a scene file.
    ///
    /// # Errors
    /// If it is not TOML, or is over 16 MiB.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        check_size(name, text.len())?;
        Self::read(name, text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text), Encoding::of(text.as_bytes()), false)
    }

    /// Reads a scene file in UTF-8, or in UTF-16 with a byte order mark.
    ///
    /// # Errors
    /// As [`Self::parse`], or if it is not text.
    pub fn from_bytes(name: &str, bytes: &[u8]) -> Result<Self> {
        check_size(name, bytes.len())?;
        let Decoded { text, is_malformed } = decode(bytes);
        Self::read(name, &text, Encoding::of(bytes), is_malformed)
    }

    /// Reads a file that another names at `place`.
    pub(crate) fn parse_part(name: &str, text: &str, place: &Place) -> Result<Self, Vec<Problem>> {
        check_size(name, text.len()).map_err(|error| Vec::from_iter(Problem::caused_by(place, &error)))?;
        let source = Source::new(name, text);
        Ok(Self { parsed: Arc::new(parse::parse(&source)?), source, encoding: Encoding::Utf8, edited: None })
    }

    fn read(name: &str, text: &str, encoding: Encoding, is_malformed: bool) -> Result<Self> {
        let source = Source::new(name, text);
        if (is_malformed || source.text.contains('\0'))
            && let Some(offset) = source.text.find([char::REPLACEMENT_CHARACTER, '\0'])
        {
            let problem = Problem::new(Place::new(&source, offset..offset + 1), "this is not UTF-8 text");
            return Err(problem.help("save the file as UTF-8").error());
        }
        let parsed = Arc::new(parse::parse(&source).map_err(refusal_of_file)?);
        Ok(Self { source, encoding, parsed, edited: None })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    /// Its text. Whatever was read and not edited keeps every byte, with its comments and spacing.
    pub fn to_toml(&self) -> String {
        let text = match &self.edited {
            Some(edited) => print::revised(&self.source, &self.parsed, edited),
            None => self.source.text.clone(),
        };
        self.encoding.marked(text)
    }

    /// Its text, in the encoding that it was read in.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.encoding.encode(self.to_toml())
    }

    /// The table that holds all others, and the keys at the top of the file.
    pub fn root(&self) -> &Table {
        self.edited.as_ref().unwrap_or(&self.parsed)
    }

    /// The same, to change.
    pub fn root_mut(&mut self) -> &mut Table {
        self.edited.get_or_insert_with(|| Table::clone(&self.parsed))
    }

    /// Sets a key at the top of the file, such as `floor`.
    pub fn set(&mut self, key: &str, item: impl Into<Item>) -> &mut Self {
        self.root_mut().set(key, item);
        self
    }

    /// The table `[camera]`, which is added if it is not there.
    pub fn camera(&mut self) -> &mut Table {
        self.root_mut().table_mut("camera")
    }

    /// The table `[inspect]`, which is added if it is not there.
    pub fn inspect(&mut self) -> &mut Table {
        self.root_mut().table_mut("inspect")
    }

    /// The table `[light.NAME]`, which is added if it is not there.
    pub fn light(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("light").table_mut(name)
    }

    /// The table `[object.NAME]`, which is added if it is not there.
    pub fn object(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("object").table_mut(name)
    }

    /// The table `[widget.NAME]`, which is added if it is not there.
    pub fn widget(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("widget").table_mut(name)
    }

    /// The table `[points.NAME]`, which is added if it is not there.
    pub fn points(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("points").table_mut(name)
    }

    /// The table `[note.NAME]`, which is added if it is not there.
    pub fn note(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("note").table_mut(name)
    }

    /// The table `[plot.NAME]`, which is added if it is not there.
    pub fn plot(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("plot").table_mut(name)
    }

    /// The table `[axes]`, which is added if it is not there.
    pub fn axes(&mut self) -> &mut Table {
        self.root_mut().table_mut("axes")
    }

    /// Adds a table `[[slide]]` after any others.
    pub fn add_slide(&mut self, slide: Table) -> &mut Self {
        self.root_mut().push("slide", slide);
        self
    }

    /// The table `[path.NAME]`, which is added if it is not there.
    pub fn path(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("path").table_mut(name)
    }

    /// The table `[track.NAME]`, which is added if it is not there.
    pub fn track(&mut self, name: &str) -> &mut Table {
        self.root_mut().table_mut("track").table_mut(name)
    }

    /// The table `[value.NAME]`, which is added if it is not there. A short form is written out first.
    pub fn value(&mut self, name: &str) -> &mut Table {
        self.written_out("value", name, Item::short_value_key)
    }

    /// The table of a function such as `"f(x, y)"`, whose one key is `formula`. It is added if it is not there.
    pub fn function(&mut self, signature: &str) -> &mut Table {
        self.written_out("function", signature, |_| "formula")
    }

    fn written_out(&mut self, section: &str, name: &str, key_of: fn(&Item) -> &'static str) -> &mut Table {
        let section = self.root_mut().table_mut(section);
        let short = section.get(name).filter(|item| item.as_table().is_none()).cloned();
        let table = section.table_mut(name);
        match short {
            Some(item) => table.set(key_of(&item), item),
            None => table,
        }
    }

    /// The start of its text.
    pub(crate) fn start(&self) -> Place {
        Place::new(&self.source, 0..0)
    }
}

fn check_size(name: &str, bytes: usize) -> Result<()> {
    if bytes <= MAX_BYTES {
        return Ok(());
    }
    Err(Error::of(ErrorKind::TooLarge, format!("a scene file may be at most {} MiB", MAX_BYTES >> 20)).in_file(name))
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("name", &self.name()).field("root", self.root()).finish()
    }
}
