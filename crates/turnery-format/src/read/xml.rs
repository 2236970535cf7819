//! XML as a tree of elements. Namespaces are ignored, since tools often use a prefix that they never declare.

use std::{borrow::Cow, fmt::Display, path::Path};

use glam::DVec3;
use quick_xml::{
    Reader,
    escape::unescape,
    events::{Event, attributes::Attributes},
};
use turnery_core::error::{Result, printable_name};

use super::text::{Cursor, Fault, Parsed, quoted};
use crate::{files::Input, text::decode};

const DEEPEST: usize = 512;

#[derive(Default)]
pub(super) struct Element<'a> {
    pub prefix: &'a str,
    pub name: &'a str,
    /// Where it starts in the text.
    pub offset: usize,
    attributes: Vec<(&'a str, Cow<'a, str>)>,
    /// What is between its tags and in no child, as it was written.
    pub text: Cow<'a, str>,
    pub children: Vec<Element<'a>>,
}

fn without_prefix(name: &str) -> (&str, &str) {
    name.split_once(':').unwrap_or(("", name))
}

/// Text with its entities spelt out. A bare `&`, as in a careless file name, stays.
fn unescaped(raw: Cow<str>) -> Cow<str> {
    match unescape(&raw) {
        Ok(Cow::Owned(plain)) => plain.into(),
        _ => raw,
    }
}

/// Decodes a file, and gives any fault in it its line.
pub(super) fn with_text<T>(path: &Path, bytes: &[u8], read: impl FnOnce(&str) -> Parsed<T>) -> Result<T> {
    let text = decode(bytes).text;
    read(&text).map_err(|fault| fault.in_file(path, &Input::in_memory(text.as_bytes())))
}

/// The root element, which must have this name.
pub(super) fn parse<'a>(text: &'a str, root: &str) -> Parsed<Element<'a>> {
    parse_sparing(text, root, |_, _| Ok(false))
}

/// As [`parse`], but `take` sees each element as it ends, with those around it. What it takes is not kept.
pub(super) fn parse_sparing<'a>(
    text: &'a str,
    root: &str,
    mut take: impl FnMut(&[Element<'a>], &Element<'a>) -> Parsed<bool>,
) -> Parsed<Element<'a>> {
    let (mut reader, mut open) = (Reader::from_str(text), Vec::<Element>::new());
    reader.config_mut().allow_dangling_amp = true;
    loop {
        let start = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(|cause| Fault::new(start, format_args!("broken XML: {cause}")))?;
        let written = text.get(start..reader.buffer_position() as usize).unwrap_or_default();
        let ends = matches!(event, Event::Empty(_) | Event::End(_));
        match event {
            Event::Start(_) | Event::Empty(_) if open.len() == DEEPEST => {
                return Err(Fault::new(start, format_args!("elements are nested more than {DEEPEST} deep")));
            }
            Event::Start(tag) | Event::Empty(tag) => {
                let content = written.trim_start_matches('<').get(..tag.len()).unwrap_or_default();
                let element = Element::from_tag(content, start)?;
                if open.is_empty() && element.name != root {
                    return Err(element.fault(format_args!("this format's files start with <{root}>")));
                }
                open.push(element);
            }
            Event::Text(_) | Event::GeneralRef(_) => open.last_mut().into_iter().for_each(|it| it.add_text(written)),
            Event::CData(data) => {
                let content = written.get("<![CDATA[".len()..).and_then(|rest| rest.get(..data.len()));
                open.last_mut().into_iter().for_each(|it| it.add_text(content.unwrap_or_default()));
            }
            Event::Eof => {
                let cause = match open.last() {
                    Some(element) => format!("the file ends inside <{}>; it was cut short", element.name),
                    None => format!("there is no <{root}>, so this is not XML of this format"),
                };
                return Err(Fault::new(start, cause));
            }
            _ => {}
        }
        let Some(element) = open.pop_if(|_| ends) else { continue };
        if open.is_empty() {
            return Ok(element);
        }
        if !take(&open, &element)?
            && let Some(parent) = open.last_mut()
        {
            parent.children.push(element);
        }
    }
}

impl<'a> Element<'a> {
    /// From what is between a tag's brackets.
    fn from_tag(content: &'a str, offset: usize) -> Parsed<Self> {
        let name_end = content.find(|sign: char| sign.is_ascii_whitespace()).unwrap_or(content.len());
        let (prefix, name) = without_prefix(&content[..name_end]);
        let mut element = Self { prefix, name, offset, ..Self::default() };
        for attribute in Attributes::new(content, name_end).with_checks(false) {
            let attribute = attribute.map_err(|cause| element.fault(format_args!("broken XML: {cause}")))?;
            element.attributes.push((without_prefix(attribute.key.into_inner()).1, unescaped(attribute.value)));
        }
        Ok(element)
    }

    fn add_text(&mut self, text: &'a str) {
        if !self.text.is_empty() {
            self.text.to_mut().push_str(text);
        } else if !text.trim_ascii().is_empty() {
            self.text = text.into();
        }
    }

    pub fn fault(&self, cause: impl Display) -> Fault {
        Fault::new(self.offset, format_args!("<{}>: {cause}", printable_name(self.name)))
    }

    pub fn get(&self, attribute: &str) -> Option<&str> {
        self.attributes.iter().find(|(name, _)| *name == attribute).map(|(_, value)| &**value)
    }

    pub fn need(&self, attribute: &str) -> Parsed<&str> {
        self.get(attribute).ok_or_else(|| self.fault(format_args!("it has no `{attribute}`")))
    }

    pub fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn need_child(&self, name: &str) -> Parsed<&Self> {
        self.child(name).ok_or_else(|| self.fault(format_args!("it has no <{name}>")))
    }

    /// The first element down a path such as `asset/unit`.
    pub fn at(&self, path: &str) -> Option<&Self> {
        path.split('/').try_fold(self, Self::child)
    }

    /// It and all within it, in the file's order.
    pub fn family(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|next| pending.extend(next.children.iter().rev())))
    }

    /// Its text, as a name.
    pub fn words(&self) -> Cow<'_, str> {
        unescaped(self.text.trim().into())
    }

    /// The numbers in its text or in one of its attributes. They may be infinite or NaN.
    pub fn numbers_in(&self, text: &str) -> Parsed<Vec<f64>> {
        text.split_ascii_whitespace().map(|word| self.number_in(word)).collect()
    }

    fn number_in(&self, word: &str) -> Parsed<f64> {
        // Where a decimal comma is the custom, some exporters write that.
        fast_float2::parse(word).or_else(|_| fast_float2::parse(word.replacen(',', ".", 1))).or_else(|_| {
            let mut cursor = Cursor::new(word.as_bytes());
            cursor.number().map_err(|fault| self.fault(fault.cause()))
        })
    }

    /// Exactly so many finite numbers.
    pub fn array_in<const N: usize>(&self, text: &str) -> Parsed<[f64; N]> {
        let numbers = <[f64; N]>::try_from(self.numbers_in(text)?).ok();
        let wanted =
            || self.fault(format_args!("found {} where {N} finite numbers should be", quoted(text.as_bytes())));
        numbers.filter(|numbers| numbers.iter().all(|number| number.is_finite())).ok_or_else(wanted)
    }

    /// An attribute that is one finite number, if it is there.
    pub fn number(&self, attribute: &str) -> Parsed<Option<f64>> {
        let number = self.get(attribute).map(|text| self.number_in(text.trim())).transpose()?;
        match number {
            Some(number) if !number.is_finite() => Err(self.fault(format_args!("`{attribute}` is NaN or infinite"))),
            number => Ok(number),
        }
    }

    pub fn need_number(&self, attribute: &str) -> Parsed<f64> {
        self.number(attribute)?.ok_or_else(|| self.fault(format_args!("it has no `{attribute}`")))
    }

    pub fn vector(&self, attribute: &str) -> Parsed<Option<DVec3>> {
        self.get(attribute).map(|text| self.array_in(text).map(DVec3::from)).transpose()
    }

    pub fn index_in(&self, word: &str) -> Parsed<u32> {
        let wanted =
            |_| self.fault(format_args!("found {} where a count or an index should be", quoted(word.as_bytes())));
        word.trim().parse().map_err(wanted)
    }

    /// An attribute that is a whole number from 0, if it is there.
    pub fn index(&self, attribute: &str) -> Parsed<Option<u32>> {
        self.get(attribute).map(|text| self.index_in(text)).transpose()
    }

    pub fn need_index(&self, attribute: &str) -> Parsed<u32> {
        self.index_in(self.need(attribute)?)
    }
}
