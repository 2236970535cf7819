//! From a table's keys to a [`Form`], with every problem placed in the file.

use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::ObjectId,
    text::RichText,
};

use super::{
    entry::Entry,
    form::{Form, Slot},
    key::{Key, Kind, index_of_word},
    loading::Loading,
};
use crate::{
    diagnostic::{MAX_PROBLEMS, Problem},
    document::{Data, Item},
    expr::{Builder, Input, Operand, Scope, Syntax, Type, expect_type, mismatch},
    source::{Place, Span},
};

/// What a form's expressions may read or must give, beyond what their keys say.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    /// The object that holds the copies, if the table has a `count`.
    pub copies: Option<ObjectId>,
    /// A path that the form's user reads.
    pub path: Option<usize>,
    /// The type for a key that takes any value.
    pub wanted: Option<Type>,
    /// Whether the keys that may take rich text do.
    pub is_rich: bool,
    /// Whether its keys have no place to read, though they could have.
    pub is_placeless: bool,
}

impl Loading<'_> {
    /// Compiles keys of a table, or their defaults. It gives `None` after reporting what is wrong with any of them.
    pub(super) fn form(&mut self, entry: &Entry, keys: &[&str], context: Context) -> Option<Form> {
        if self.problems.len() > MAX_PROBLEMS {
            return None;
        }
        let scope =
            Scope { prefix: &entry.home.prefix, copies: context.copies, ..Scope::global(&self.scene, &self.names) };
        let (builder, problems) = (Builder::default(), &mut self.problems);
        let mut compiler = Compiler {
            scope,
            builder,
            problems,
            context,
            any: context.wanted,
            slot: Default::default(),
            is_sound: true,
        };
        let slots = keys.iter().filter_map(|name| entry.key(name)).map(|key| compiler.slot(entry, key)).collect();
        let Compiler { mut builder, any, is_sound, .. } = compiler;
        // So that new copies are set up, and the form counts as changed when its path does.
        if let Some(holder) = context.copies {
            let count = builder.input(Input::Count(holder), Type::Number);
            builder.output(count);
        }
        context.path.map(|path| builder.watch_curve(path));
        let mut form = Form::new(builder.finish(), slots, any.unwrap_or(Type::Number), entry.name, &entry.place);
        form.is_of_copies = context.copies.is_some();
        self.note_inputs(&form);
        form.slots.iter().for_each(|slot| self.note_needs(slot));
        (self.attach_lists(entry, &mut form) & self.attach_arrays(entry, &mut form) && is_sound).then_some(form)
    }

    /// Notes what a page must carry to show a key's rich text.
    fn note_needs(&mut self, slot: &Slot) {
        let mut blanks = slot.shown.iter().map(|kind| kind.blank());
        for text in &slot.rich {
            let text = text.clone().values(blanks.by_ref().take(text.data().template.holes.len()));
            self.origin.rich.push(text);
        }
    }

    /// Tells the scene what it must listen for, and refuses what cannot be read.
    fn note_inputs(&mut self, form: &Form) {
        let data = self.scene.data_mut();
        for input in form.program.inputs() {
            match input {
                Input::Key(name) => data.viewer.scene_keys.push(name.clone()),
                Input::Clicked(id) => data.session.pointer_ties.clickable.push(*id),
                Input::View(_) | Input::Projection(_) => data.reads_frusta = true,
                Input::Position(id) | Input::Matrix(id) | Input::Angle(id) if self.holders.contains(id) => {
                    let problem =
                        Problem::new(form.slots[0].place.clone(), "an object with a `count` has no one position");
                    self.problems.push(problem.help("repeat its `position` expression, with a number in place of `i`"));
                }
                _ => {}
            }
        }
    }

    /// A form for keys that are read once, so that they may not depend on the scene.
    pub(super) fn constant_form(&mut self, entry: &Entry, keys: &[&str]) -> Option<Form> {
        let reported = self.problems.len();
        for field in keys.iter().filter_map(|key| entry.field(key)) {
            let before = self.problems.len();
            let form = self.form(entry, &[field.key.name], Context::default());
            let is_constant = form.is_some_and(|mut form| form.is_constant() && form.evaluate(&self.scene).is_some());
            if !is_constant && self.problems.len() == before {
                let problem =
                    Problem::new(field.item.place.clone(), format!("`{}` must be a finite constant", field.key.name));
                self.problems.push(problem.help("it is read once, so it cannot follow the clock or a value"));
            }
        }
        let mut form = (self.problems.len() == reported).then(|| self.form(entry, keys, Context::default()))??;
        form.program.refresh(&self.scene);
        Some(form)
    }
}

/// The problems of an item's expression, each at its place in the file.
pub(super) fn placed(problems: Vec<Problem<Span>>, item: &Item) -> impl Iterator<Item = Problem> {
    problems.into_iter().take(MAX_PROBLEMS).map(|problem| {
        let within = item.as_text().and_then(|text| place_in(item.place.text(), text, &problem.place));
        problem.moved(within.map_or(item.place.clone(), |within| item.place.part(within)))
    })
}

struct Compiler<'a> {
    scope: Scope<'a>,
    builder: Builder,
    problems: &'a mut Vec<Problem>,
    /// The type of keys that take any value, once it is known.
    any: Option<Type>,
    context: Context,
    slot: Gathered,
    is_sound: bool,
}

/// What the items of the key at hand add to its [`Slot`].
#[derive(Default)]
struct Gathered {
    rich: Vec<RichText>,
    rings: Vec<Option<usize>>,
    shown: Vec<Type>,
}

impl Compiler<'_> {
    fn slot(&mut self, entry: &Entry, key: &'static Key) -> Slot {
        let (first, item) = (self.builder.output_count(), entry.item(key.name));
        self.scope.parameters = if self.context.is_placeless { &[] } else { key.parameters };
        match item {
            Some(_) if let Some(index) = entry.index_named_by(key) => self.index(index),
            Some(item) if entry.names_a_list(key, &self.scope) || key.array_file(item).is_some() => {}
            Some(item) => self.item(key, key.kind, item),
            None if key.is_required => self.is_sound = false,
            None if key.default.is_empty() => {}
            None => {
                self.item(key, key.kind, &Item { data: Data::Text(key.default.into()), place: entry.place.clone() })
            }
        }
        let texts = match (key.kind, item) {
            (Kind::Text(_), Some(item)) => std::slice::from_ref(item),
            (Kind::List(Kind::Text(_)), _) => entry.list(key.name),
            _ => &[],
        };
        let Gathered { rich, rings, shown } = std::mem::take(&mut self.slot);
        Slot {
            key,
            range: first..self.builder.output_count(),
            texts: texts.iter().filter_map(Item::as_text).map(str::to_owned).collect(),
            rich,
            rings,
            shown,
            place: item.map_or(&entry.place, |item| &item.place).clone(),
        }
    }

    fn index(&mut self, index: usize) {
        let index = self.builder.literal(Type::Number, index as f64);
        self.builder.output(index);
    }

    fn item(&mut self, key: &Key, kind: Kind, item: &Item) {
        let word_index = |words| index_of_word(words, item.as_text()?);
        match (kind, &item.data) {
            (Kind::Text("rich text"), Data::Text(source)) if self.context.is_rich => self.rich(source, item),
            (Kind::Ring, _) => {
                // Two items are the parts of a vector, since two points make no ring.
                let points = item.as_list().filter(|items| items.len() > 2);
                self.slot.rings.push(points.map(<[_]>::len));
                points.unwrap_or(std::slice::from_ref(item)).iter().for_each(|item| self.item(key, Kind::Pair, item));
            }
            (Kind::Numbers, Data::List(items)) => items.iter().for_each(|item| self.item(key, kind, item)),
            (Kind::Text(_) | Kind::Variant | Kind::Table(_) | Kind::Tables(_) | Kind::Settings, _) => {}
            (Kind::Word(words) | Kind::Either(words, _), _) if let Some(index) = word_index(words) => self.index(index),
            (Kind::Either(words, &other), _) => {
                let reported = self.problems.len();
                self.item(key, other, item);
                if let (Some(problem), Some(word)) = (self.problems.get_mut(reported), item.as_text()) {
                    *problem = problem.clone().suggest(word, words.iter().copied());
                }
            }
            (Kind::List(&kind), Data::List(items)) => items.iter().for_each(|item| self.item(key, kind, item)),
            (Kind::Keyframe, Data::List(items)) => {
                self.item(key, Kind::Number, &items[0]);
                let is_first = self.any.is_none();
                self.item(key, Kind::Any, &items[1]);
                if is_first && self.any.is_some_and(|kind| kind == Type::Text || kind.width() > 3) {
                    self.is_sound = false;
                    self.refuse(&items[1], "a track holds numbers, or vectors of 2 or 3");
                }
            }
            _ => {
                let reported = self.problems.len();
                match self
                    .operand(item, matches!(kind, Kind::Shown | Kind::Numbers))
                    .map(|operand| self.conform(key, kind, operand, &item.place))
                {
                    Some(Ok(operand)) => return self.builder.output(operand),
                    Some(Err(problem)) => self.problems.push(problem),
                    None => {}
                }
                self.is_sound = false;
                if let (Kind::Color, Some(problem)) = (kind, self.problems.get_mut(reported)) {
                    problem.help.get_or_insert(
                        "write a colour as \"#rrggbb\", by its CSS name, or as [r, g, b] from 0 to 1".into(),
                    );
                }
            }
        }
    }

    /// Checks an operand's type and, if it is constant, its limits.
    fn conform(&mut self, key: &Key, kind: Kind, operand: Operand, place: &Place) -> Result<Operand, Problem> {
        let wanted = match kind {
            Kind::Bool => Type::Bool,
            Kind::Pair | Kind::WholePair | Kind::FlatScale => Type::Pair,
            Kind::Color if operand.kind != Type::Triple => return Err(mismatch("a colour", operand, place)),
            Kind::Vector | Kind::Scale | Kind::Color => Type::Triple,
            Kind::Matrix if matches!(operand.kind, Type::Matrix(_)) => operand.kind,
            Kind::Matrix => return Err(mismatch("a matrix", operand, place)),
            Kind::Any => *self.any.get_or_insert(operand.kind),
            Kind::Numbers if operand.kind.is_vector() => operand.kind,
            Kind::Shown => {
                self.slot.shown.push(if operand.kind == Type::Bool { Type::Number } else { operand.kind });
                return Ok(operand);
            }
            _ => Type::Number,
        };
        let spreads = matches!(kind, Kind::Scale | Kind::FlatScale) && operand.kind.is_scalar();
        let operand = expect_type(if spreads { operand.spread(wanted) } else { operand }, wanted, place)?;
        for number in self.builder.constants(operand).into_iter().flatten().filter(|number| !number.is_nan()) {
            if let Some(limits) = key.limits_described().filter(|_| number < key.limits[0] || number > key.limits[1]) {
                return Err(Problem::new(
                    place.clone(),
                    format!("`{}` is limited to {limits}, but this is {number}", key.name),
                ));
            }
            if kind.is_whole() && (number - number.round()).abs() > 1e-9 {
                return Err(Problem::new(
                    place.clone(),
                    format!("`{}` takes whole numbers, but this is {number}", key.name),
                ));
            }
        }
        Ok(operand)
    }

    /// Compiles the holes of rich text, and checks its formulas.
    fn rich(&mut self, source: &str, item: &Item) {
        let (text, reported) = (RichText::new(source), self.problems.len());
        let template = &text.data().template;
        for hole in &template.holes {
            match self.expression(source, hole.expression.clone(), item, true) {
                Some(operand) => {
                    self.slot.shown.push(operand.kind);
                    self.builder.output(operand);
                }
                None => self.is_sound = false,
            }
        }
        let unclosed = template.unclosed.clone().map(|span| {
            Problem::new(span, "this `{{` has no `}}`")
                .help("a value is shown with `{{EXPRESSION}}` or `{{EXPRESSION:.2}}`")
        });
        let wrong = text.data().fault(self.scope.scene.font()).map(|fault| {
            let problem = Problem::new(fault.span.unwrap_or_default(), format!("in a formula: {}", fault.message));
            let is_escaped = source.contains(['\t', '\u{8}', '\u{c}', '\r']);
            if is_escaped { problem.help("put LaTeX in 'single quotes', where a backslash is itself") } else { problem }
        });
        self.problems.extend(placed(unclosed.into_iter().chain(wrong).collect(), item));
        self.is_sound &= self.problems.len() == reported;
        self.slot.rich.push(text);
    }

    fn operand(&mut self, item: &Item, is_shown: bool) -> Option<Operand> {
        match item.data {
            Data::Text(ref text) => self.expression(text, 0..text.len(), item, is_shown),
            Data::Bool(truth) => Some(self.builder.literal(Type::Bool, f64::from(truth))),
            Data::Number(number) if (number as f32).is_finite() => Some(self.builder.literal(Type::Number, number)),
            Data::Number(_) => self.refuse(item, "a number must be finite, and less than 3e38"),
            Data::List(ref items) => {
                let parts: Vec<_> = items.iter().map(|item| self.operand(item, is_shown)).collect();
                let is_bracketed = items.len() > 1 && items.iter().all(|item| item.as_list().is_some());
                let listed = Operand::listed(&parts.into_iter().collect::<Option<Vec<_>>>()?, is_bracketed);
                listed.map_or_else(|message| self.refuse(item, message), Some)
            }
            Data::Date(_) | Data::Table(_) => self.refuse(item, "expected a number or an expression"),
        }
    }

    fn refuse(&mut self, item: &Item, message: &str) -> Option<Operand> {
        self.problems.push(Problem::new(item.place.clone(), message));
        None
    }

    /// The expression that is a part of an item's text.
    fn expression(&mut self, text: &str, part: Span, item: &Item, is_shown: bool) -> Option<Operand> {
        let syntax = Syntax::parse(&text[part.clone()]).map_err(|problem| vec![problem]);
        let compile = if is_shown { Syntax::compile_shown } else { Syntax::compile };
        let operand = syntax.and_then(|syntax| compile(&syntax, &self.scope, &mut self.builder));
        let in_text = |problem: Problem<Span>| {
            let place = part.start + problem.place.start..part.start + problem.place.end;
            problem.moved(place)
        };
        operand.map_err(|problems| self.problems.extend(placed(problems.into_iter().map(in_text).collect(), item))).ok()
    }
}

/// Where part of a string is in the TOML that spells it, which has quotes around it and may have escapes.
fn place_in(spelling: &str, string: &str, part: &Span) -> Option<Span> {
    let quotes = if spelling.starts_with("\"\"\"") || spelling.starts_with("'''") { 3 } else { 1 };
    let mut spelt = spelling.char_indices().skip(quotes);
    let mut place = quotes..quotes;
    for (offset, letter) in string.char_indices().take_while(|&(offset, _)| offset < part.end) {
        let (found, _) = spelt.find(|&(_, other)| other == letter)?;
        place.end = found + letter.len_utf8();
        if offset <= part.start {
            place.start = if offset == part.start { found } else { place.end };
        }
    }
    Some(place)
}
