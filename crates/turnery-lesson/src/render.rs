//! From a lesson's events to its HTML.

use std::{collections::BTreeSet, ops::Range};

use pulldown_cmark::{CodeBlockKind, Event, HeadingLevel, LinkType, Tag, html::push_html};
use turnery_core::{error::Result, scene::Value};
use turnery_lang::report::Report;
use turnery_web::escaped;

use crate::{
    Article, Figure,
    article::{Piece, Placed, file_named, is_picture},
    code,
    front_matter::FrontMatter,
    link,
    live::Live,
    math::{Part, Typesetter},
};

/// A lesson with at least this many sections gets a list of them.
const FEWEST_LISTED: usize = 4;
/// The page's script goes by these, so no heading may.
const TAKEN_IDS: [&str; 2] = ["news", "failure"];
/// How deep blocks and styles may nest.
const DEEPEST: usize = 100;

/// A lesson as HTML, with a [marker](crate::still_marker) for each still picture.
pub struct Rendered {
    /// That of its front matter, or else its first heading, as plain text.
    pub title: String,
    /// A BCP 47 tag.
    pub language: String,
    /// What goes in its `main` element.
    pub body: String,
    /// The condition of each task that ticks itself, as it was written.
    pub tasks: Vec<String>,
}

/// An element of Markdown, and where it is.
enum Node<'a> {
    Leaf(Placed<'a>),
    Branch(Tag<'a>, Range<usize>, Vec<Node<'a>>),
}

/// Takes events up to the end of the element at hand. What nests too deep is flattened.
fn nodes<'a>(events: &mut impl Iterator<Item = Placed<'a>>, depth: usize) -> Vec<Node<'a>> {
    let (mut found, mut flattened) = (Vec::new(), 0);
    while let Some((event, span)) = events.next() {
        match event {
            Event::Start(_) if depth == DEEPEST => flattened += 1,
            Event::Start(tag) => found.push(Node::Branch(tag, span, nodes(events, depth + 1))),
            Event::End(_) if flattened > 0 => flattened -= 1,
            Event::End(_) => break,
            leaf => found.push(Node::Leaf((leaf, span))),
        }
    }
    found
}

/// What an item says itself, without the lists and the blocks under it.
fn own_words<'n, 'a>(item: &'n [Node<'a>]) -> &'n [Node<'a>] {
    let is_block =
        |node: &Node| matches!(node, Node::Branch(Tag::List(_) | Tag::CodeBlock(_) | Tag::BlockQuote(_), ..));
    match item {
        [Node::Branch(Tag::Paragraph, _, first), ..] => first,
        _ => &item[..item.iter().position(is_block).unwrap_or(item.len())],
    }
}

struct Writer<'a> {
    article: &'a Article,
    figures: &'a [Figure],
    picture: &'a dyn Fn(&str) -> Result<String>,
    report: &'a mut Report,
    /// For each hole. It is taken away if that is a task's condition.
    lives: Vec<Option<Live>>,
    typesetter: Typesetter,
    events: Vec<Event<'a>>,
    ids: BTreeSet<String>,
    title: Option<String>,
    /// Each section's id and words, and how many events come before it.
    sections: Vec<(String, String, usize)>,
    tasks: Vec<String>,
    /// The attributes of the box of the task at hand.
    task: String,
}

impl Article {
    /// `figures` answers its requests, in turn. `picture` gives an address that holds the picture in a file.
    pub fn render(
        &self,
        figures: &[Figure],
        picture: &dyn Fn(&str) -> Result<String>,
        report: &mut Report,
    ) -> Rendered {
        let lives = self.holes.iter().map(|hole| Live::new(&self.text, hole, figures, report)).collect();
        let ids = TAKEN_IDS.map(str::to_owned).into();
        let (typesetter, events, title, sections, tasks, task) = Default::default();
        let mut writer = Writer {
            article: self,
            figures,
            picture,
            report,
            lives,
            typesetter,
            events,
            ids,
            title,
            sections,
            tasks,
            task,
        };
        writer.write_all(nodes(&mut self.events(), 0));
        let Writer { mut events, sections, title, tasks, .. } = writer;
        if sections.len() >= FEWEST_LISTED {
            let items = sections
                .iter()
                .map(|(id, words, _)| format!("<li><a href=\"#{}\">{}</a></li>", escaped(id), escaped(words)));
            let contents = format!("<nav aria-label=\"Contents\"><ol>{}</ol></nav>\n", items.collect::<String>());
            events.insert(sections[0].2, Event::Html(contents.into()));
        }
        let FrontMatter { title: given_title, language, .. } = &self.front_matter;
        let is_titled = matches!(events.first(), Some(Event::Start(Tag::Heading { level: HeadingLevel::H1, .. })));
        let heading = given_title.as_deref().filter(|_| !is_titled);
        let mut body = heading.map(|title| format!("<h1>{}</h1>\n", escaped(title))).unwrap_or_default();
        push_html(&mut body, events.into_iter());
        Rendered {
            title: given_title.clone().or(title).unwrap_or_default(),
            language: language.as_deref().unwrap_or("en").to_owned(),
            body: body.replace("<p></p>\n", ""),
            tasks,
        }
    }
}

impl<'a> Writer<'a> {
    fn html(&mut self, html: impl Into<String>) {
        self.events.push(Event::InlineHtml(html.into().into()));
    }

    fn write_all(&mut self, nodes: Vec<Node<'a>>) {
        for node in nodes {
            match node {
                Node::Leaf((event, span)) => self.write_leaf(event, span),
                Node::Branch(tag, span, children) => self.write_branch(tag, span, children),
            }
        }
    }

    fn wrap(&mut self, tag: Tag<'a>, children: Vec<Node<'a>>) {
        let end = tag.to_end();
        self.events.push(Event::Start(tag));
        self.write_all(children);
        self.events.push(Event::End(end));
    }

    /// Some nodes as plain text, with their values as they start.
    fn words(&self, nodes: &[Node]) -> String {
        let piece = |piece: Piece| match piece {
            Piece::Text(text) => text.to_owned(),
            Piece::Hole(index) => self.lives[index].as_ref().map(Live::to_text).unwrap_or_default(),
        };
        let words = |node: &Node| match node {
            Node::Branch(_, _, children) => self.words(children),
            Node::Leaf((
                Event::Text(text) | Event::Code(text) | Event::InlineMath(text) | Event::InlineHtml(text),
                _,
            )) => self.article.pieces(text).into_iter().map(piece).collect(),
            Node::Leaf(_) => " ".to_owned(),
        };
        nodes.iter().map(words).collect()
    }

    fn write_leaf(&mut self, event: Event<'a>, span: Range<usize>) {
        match event {
            // Raw HTML stays text.
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => self.write_text(&text, span),
            Event::InlineMath(latex) => self.write_math(&latex, span, false),
            Event::DisplayMath(latex) => self.write_math(&latex, span, true),
            Event::TaskListMarker(_) => self.html(format!("<input type=\"checkbox\"{}>", self.task)),
            Event::FootnoteReference(name) => self.events.push(Event::FootnoteReference(format!("note-{name}").into())),
            other => self.events.push(other),
        }
    }

    fn write_text(&mut self, text: &str, span: Range<usize>) {
        for piece in self.article.pieces(text) {
            match piece {
                Piece::Text(text) => {
                    if text.contains("{{")
                        && !self.article.text
                            [self.article.text.floor_char_boundary(span.start.saturating_sub(1))..span.end]
                            .contains("\\{{")
                    {
                        self.report.warn(span.clone(), "this `{{` has no `}}`, and so is shown as it is", "");
                    }
                    self.events.push(Event::Text(text.to_owned().into()));
                }
                Piece::Hole(index) => self.html(self.lives[index].as_ref().map(Live::to_html).unwrap_or_default()),
            }
        }
    }

    fn write_math(&mut self, latex: &str, span: Range<usize>, is_display: bool) {
        let part = |piece| match piece {
            Piece::Text(latex) => Part::Latex(latex),
            Piece::Hole(index) => Part::Live(
                self.lives[index].as_ref().map(Live::to_math).unwrap_or_default(),
                self.article.holes[index].whole.len(),
            ),
        };
        let parts: Vec<_> = self.article.pieces(latex).into_iter().map(part).collect();
        match self.typesetter.convert(&parts, is_display) {
            Ok(mathml) if is_display => self.html(format!("<span class=\"wide\">{mathml}</span>")),
            Ok(mathml) => self.html(mathml),
            Err((within, message)) => {
                let start = span.start + 1 + usize::from(is_display);
                self.report.refuse(start + within.start..start + within.end, &format!("in a formula: {message}"), "");
            }
        }
    }

    fn write_branch(&mut self, tag: Tag<'a>, span: Range<usize>, children: Vec<Node<'a>>) {
        match tag {
            Tag::Paragraph | Tag::HtmlBlock => self.write_paragraph(children),
            Tag::Heading { level, .. } => self.write_heading(level, children),
            Tag::Item => self.write_item(children),
            Tag::CodeBlock(kind) => self.write_block(&kind, span, &children),
            Tag::Image { dest_url, .. } => self.write_image(&dest_url, span, children),
            Tag::FootnoteDefinition(name) => {
                self.wrap(Tag::FootnoteDefinition(format!("note-{name}").into()), children)
            }
            Tag::Table(_) => {
                self.html("<div class=\"wide\">");
                self.wrap(tag, children);
                self.html("</div>");
            }
            Tag::Link { link_type, dest_url, title, .. } => {
                let scheme = if link_type == LinkType::Email { "mailto:" } else { "" };
                let attributes =
                    link::attributes(&format!("{scheme}{}", self.article.unmasked(&dest_url)), self.figures);
                let attributes = attributes.map_err(|cause| self.report.refuse(span, &cause, "")).unwrap_or_default();
                let title = if title.is_empty() {
                    String::new()
                } else {
                    format!(" title=\"{}\"", escaped(&self.article.unmasked(&title)))
                };
                self.html(format!("<a {attributes}{title}>"));
                self.write_all(children);
                self.html("</a>");
            }
            other => self.wrap(other, children),
        }
    }

    fn figure_at(&self, span: &Range<usize>) -> Option<usize> {
        self.article.requests.iter().position(|request| request.span.start == span.start)
    }

    /// A figure cannot be within a paragraph, so it ends one.
    fn write_paragraph(&mut self, children: Vec<Node<'a>>) {
        let mut words = Vec::new();
        for child in children {
            if matches!(&child, Node::Branch(Tag::Image { .. }, span, _) if self.figure_at(span).is_some()) {
                self.wrap(Tag::Paragraph, std::mem::take(&mut words));
                self.write_all(vec![child]);
            } else if !(words.is_empty() && matches!(child, Node::Leaf((Event::SoftBreak, _)))) {
                words.push(child);
            }
        }
        self.wrap(Tag::Paragraph, words);
    }

    fn write_heading(&mut self, level: HeadingLevel, children: Vec<Node<'a>>) {
        let words = self.words(&children).trim().to_owned();
        let letters = words
            .to_lowercase()
            .replace(' ', "-")
            .replace(|it: char| !it.is_alphanumeric() && it != '-' && it != '_', "");
        let first = if letters.is_empty() { "section".to_owned() } else { letters };
        let mut ids = [first.clone()].into_iter().chain((1..).map(|number| format!("{first}-{number}")));
        let id = ids.find(|id| self.ids.insert(id.clone())).unwrap_or_default();
        if level == HeadingLevel::H2 {
            self.sections.push((id.clone(), words.clone(), self.events.len()));
        }
        self.title.get_or_insert(words);
        self.wrap(Tag::Heading { level, id: Some(id.into()), classes: Vec::new(), attrs: Vec::new() }, children);
    }

    fn write_item(&mut self, children: Vec<Node<'a>>) {
        let marker = |nodes: &[Node]| match nodes.first() {
            Some(&Node::Leaf((Event::TaskListMarker(is_done), _))) => Some(is_done),
            _ => None,
        };
        let (Some(is_done), own) = (marker(&children).or(marker(own_words(&children))), own_words(&children)) else {
            return self.wrap(Tag::Item, children);
        };
        let texts =
            own.iter().filter_map(|node| if let Node::Leaf((Event::Text(text), _)) = node { Some(text) } else { None });
        let mut holes = texts
            .flat_map(|text| self.article.pieces(text))
            .filter_map(|it| if let Piece::Hole(index) = it { Some(index) } else { None });
        let is_condition =
            |&index: &usize| self.lives[index].as_ref().is_some_and(|live| matches!(live.value, Value::Bool(_)));
        self.task = if is_done { " checked" } else { "" }.to_owned();
        if let Some(index) = holes.rfind(is_condition)
            && let Some(live) = self.lives[index].take()
        {
            let hole = &self.article.holes[index];
            if live.value == Value::Bool(true) {
                self.report.warn(hole.whole.clone(), "this task is done before the reader has begun", "");
            }
            self.tasks.push(self.article.text[hole.expression.clone()].trim().to_owned());
            self.task += &format!(" disabled{}", live.attributes);
        }
        self.task += &format!(" aria-label=\"{}\"", escaped(self.words(own).trim()));
        self.html("<li class=\"task\">");
        self.write_all(children);
        self.html("</li>\n");
    }

    fn write_block(&mut self, kind: &CodeBlockKind, span: Range<usize>, children: &[Node]) {
        if let Some(index) = self.figure_at(&span) {
            return self.write_figure(index, nodes(&mut self.article.caption_events(&span).into_iter(), 0));
        }
        let info = if let CodeBlockKind::Fenced(info) = kind { info.as_ref() } else { "" };
        self.html(code::block(&self.words(children), info.split([' ', ',']).next().unwrap_or_default()));
    }

    fn write_figure(&mut self, index: usize, caption: Vec<Node<'a>>) {
        let (words, start, mut html) = (self.words(&caption), self.events.len(), String::new());
        self.write_all(caption);
        push_html(&mut html, self.events.drain(start..));
        self.html(self.figures[index].to_html(index, &html, &words));
    }

    fn write_image(&mut self, address: &str, span: Range<usize>, children: Vec<Node<'a>>) {
        let words = self.words(&children);
        if let Some(index) = self.figure_at(&span) {
            self.write_figure(index, children);
        } else if address.contains("://") || address.starts_with("//") {
            self.report.refuse(
                span,
                "a lesson works offline, so it cannot show what is on the web",
                "save the file beside it",
            );
        } else if is_picture(address) {
            match (self.picture)(&file_named(address)) {
                Ok(source) => self.html(format!("<img alt=\"{}\" src=\"{source}\">", escaped(&words))),
                Err(error) => self.report.refuse_for(span, &error),
            }
        }
    }
}
