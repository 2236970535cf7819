//! Splits text into characters that are built in and words for a shaper, and finds which way each runs.

use turnery_font::{Ink, Word, is_invisible};
use unicode_bidi::{Level, ParagraphBidiInfo};
use unicode_linebreak::{BreakClass, break_property, linebreaks};

use super::built_in::is_built_in;

/// Characters beyond this many are left out.
pub const MAX_CHARACTERS: usize = 20_000;

#[derive(Debug, PartialEq)]
pub(super) enum Content {
    Character(char),
    Word(Word),
}

pub(super) struct Item {
    pub content: Content,
    /// Of Unicode's bidirectional algorithm.
    pub level: Level,
    /// Whether a line may begin with it though no space is before it, as in Chinese.
    pub may_start_line: bool,
}

pub(super) fn shown_part(text: &str) -> &str {
    text.char_indices().nth(MAX_CHARACTERS).map_or(text, |(end, _)| &text[..end])
}

/// What a shaper is asked when this text is laid out. Numbers that are written into the text later add nothing.
pub fn words(text: &str, ink: Ink) -> Vec<Word> {
    if text.is_ascii() {
        return Vec::new();
    }
    let items = shown_part(text).lines().flat_map(|paragraph| items(paragraph, ink));
    let word = |item: Item| match item.content {
        Content::Word(word) => Some(word),
        Content::Character(_) => None,
    };
    items.filter_map(word).collect()
}

/// The items of one paragraph, in the order of reading.
pub(super) fn items(paragraph: &str, ink: Ink) -> Vec<Item> {
    // A separator would end the paragraph for the bidirectional algorithm.
    let mut text = paragraph.replace('\t', "    ").replace(['\u{2028}', '\u{2029}'], "\u{a0}");
    text.retain(|character| !character.is_control());
    if text.chars().all(|character| is_built_in(character) || is_invisible(character)) {
        let item = |it| Item { content: Content::Character(it), level: Level::ltr(), may_start_line: false };
        return text.chars().filter(|&character| !is_invisible(character)).map(item).collect();
    }
    let levels = ParagraphBidiInfo::new(&text, None).reordered_levels(0..text.len());
    let mut breaks = linebreaks(&text).map(|(offset, _)| offset).peekable();
    let characters: Vec<_> = text.char_indices().filter(|&(_, character)| !steers_only_layout(character)).collect();

    let mut items: Vec<Item> = Vec::new();
    for marked in characters.chunk_by(|_, &(_, next)| is_mark(next)) {
        let ((offset, base), marks) = (marked[0], &marked[1..]);
        let (level, spelling) = (levels[offset], marked.iter().map(|&(_, character)| character));
        let may_break = std::iter::from_fn(|| breaks.next_if(|&at| at <= offset)).count() > 0;
        let last_word = items.last_mut().and_then(|item| match &mut item.content {
            Content::Word(word) => Some((word, item.level)),
            Content::Character(_) => None,
        });
        if is_built_in(base) && marks.iter().all(|&(_, mark)| is_invisible(mark)) {
            let may_start_line = may_break && last_word.is_some();
            items.push(Item { content: Content::Character(base), level, may_start_line });
        } else if let Some((word, _)) = last_word.filter(|&(_, its_level)| its_level == level && !may_break) {
            word.text.extend(spelling);
        } else {
            let word = Word { text: spelling.collect(), is_rtl: level.is_rtl(), ink };
            items.push(Item { content: Content::Word(word), level, may_start_line: may_break });
        }
    }
    items
}

/// Whether it belongs to the character before it.
fn is_mark(character: char) -> bool {
    is_invisible(character) || break_property(character.into()) == BreakClass::CombiningMark
}

/// Whether it bears on direction or on breaks, and on no glyph.
fn steers_only_layout(character: char) -> bool {
    matches!(
        character,
        '\u{ad}' | '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}' | '\u{feff}'
    )
}
