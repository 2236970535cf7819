//! From text to postfix order, which later stages walk with a stack, so that a long chain needs no recursion.

use super::token::{self, Token};
use crate::{diagnostic::Problem, source::Span};

/// How deep brackets, calls and signs may nest.
const MAX_NESTING: usize = 200;
/// The longest expression, in bytes.
const MAX_LENGTH: usize = 100_000;

const COMPARISON: u8 = 3;
const PREFIX: u8 = 6;

/// The most words that dots may join.
const MAX_WORDS: usize = 32;

/// A name, and where it is.
pub(super) type Word<'a> = (&'a str, Span);

/// One step of an expression; its operands come before it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term<'a> {
    Number(f64),
    Color([f64; 3]),
    Text(&'a str),
    /// Names joined by dots: only a scope can tell `ball.position` from `pad.x`.
    Path(Vec<Word<'a>>),
    Field(&'a str),
    Index,
    /// Its name may have dots.
    Call(String, usize),
    /// A call of `sum` or `diff`, which bind a name, and so must decide when each argument is checked.
    Binder(&'a str, Vec<Syntax<'a>>),
    /// In square brackets.
    List {
        count: usize,
        /// Whether each item is such a list too.
        is_bracketed: bool,
    },
    Prefix(&'static str),
    Infix(&'static str),
}

impl Term<'_> {
    /// How many of the values before it it takes.
    pub fn operand_count(&self) -> usize {
        match *self {
            Self::Number(_) | Self::Color(_) | Self::Text(_) | Self::Path(_) | Self::Binder(..) => 0,
            Self::Field(_) | Self::Prefix(_) => 1,
            Self::Index | Self::Infix(_) => 2,
            Self::Call(_, count) | Self::List { count, .. } => count,
        }
    }
}

/// An expression that is well formed, though its names and types are not yet checked.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Syntax<'a> {
    /// Each term, with the span of all that it covers.
    pub(super) terms: Vec<(Term<'a>, Span)>,
}

impl<'a> Syntax<'a> {
    pub fn parse(text: &'a str) -> Result<Self, Problem<Span>> {
        if text.len() > MAX_LENGTH {
            return Err(Problem::too_large(0..1, format!("an expression may be at most {MAX_LENGTH} bytes long")));
        }
        let mut parser = Parser { tokens: token::split(text)?, next: 0, terms: Vec::new(), depth: 0 };
        parser.expression(0)?;
        match parser.take() {
            (Token::End, _) => Ok(Self { terms: parser.terms }),
            (Token::Sign(sign @ (")" | "]")), span) => Err(Problem::new(span, format!("this `{sign}` closes nothing"))),
            (Token::Sign(","), span) => {
                Err(Problem::new(span, "unexpected `,`").help("write a vector as `[1, 2, 3]`, and a fraction as `0.5`"))
            }
            (token, span) => Err(missing_operator(token, span)),
        }
    }

    pub(super) fn span(&self) -> Span {
        self.terms.last().map_or(0..0, |(_, span)| span.clone())
    }

    /// Its words, if it is nothing but names and dots.
    pub(super) fn as_path(&self) -> Option<&[Word<'a>]> {
        if let [(Term::Path(words), _)] = &self.terms[..] { Some(words) } else { None }
    }
}

fn missing_operator(token: Token, span: Span) -> Problem<Span> {
    Problem::new(span, "expected an operator here").help(match token {
        Token::Name("and") => "write `&&`",
        Token::Name("or") => "write `||`",
        _ => "a product needs its sign, as in `2 * x`",
    })
}

fn precedence(sign: &str) -> Option<u8> {
    Some(match sign {
        "||" => 1,
        "&&" => 2,
        "<" | "<=" | ">" | ">=" | "==" | "!=" => COMPARISON,
        "+" | "-" => 4,
        "*" | "/" | "%" => 5,
        "^" => PREFIX + 1,
        _ => return None,
    })
}

struct Parser<'a> {
    tokens: Vec<(Token<'a>, Span)>,
    next: usize,
    terms: Vec<(Term<'a>, Span)>,
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> (Token<'a>, Span) {
        self.tokens[self.next.min(self.tokens.len() - 1)].clone()
    }

    fn take(&mut self) -> (Token<'a>, Span) {
        let token = self.peek();
        self.next += 1;
        token
    }

    fn accept(&mut self, sign: &'static str) -> bool {
        let found = self.peek().0 == Token::Sign(sign);
        self.next += usize::from(found);
        found
    }

    fn emit(&mut self, term: Term<'a>, start: usize) {
        self.terms.push((term, start..self.tokens[self.next - 1].1.end));
    }

    /// Reads operators that bind more tightly than `floor` (Pratt, 1973).
    fn expression(&mut self, floor: u8) -> Result<(), Problem<Span>> {
        let first = self.peek().1;
        self.depth += 1;
        if self.depth > MAX_NESTING {
            return Err(Problem::too_large(first, format!("an expression may nest at most {MAX_NESTING} deep")));
        }
        self.operand()?;
        let mut compared = false;
        while let (Token::Sign(sign), span) = self.peek()
            && let Some(level) = precedence(sign).filter(|&level| level > floor)
        {
            if level == COMPARISON && std::mem::replace(&mut compared, true) {
                return Err(Problem::new(span, "comparisons cannot be chained").help("write `a < b && b < c`"));
            }
            self.next += 1;
            self.expression(if sign == "^" { PREFIX } else { level })?;
            self.emit(Term::Infix(sign), first.start);
        }
        self.depth -= 1;
        Ok(())
    }

    fn operand(&mut self) -> Result<(), Problem<Span>> {
        let (token, span) = self.take();
        let start = span.start;
        match token {
            Token::Number(number) => self.emit(Term::Number(number), start),
            Token::Color(color) => self.emit(Term::Color(color), start),
            Token::Text(text) => self.emit(Term::Text(text), start),
            Token::Name(name) => self.named((name, span))?,
            Token::Sign(sign @ ("-" | "+" | "!")) => {
                self.expression(PREFIX)?;
                self.emit(Term::Prefix(sign), start);
            }
            Token::Sign("(") => {
                if self.list(")")?.len() != 1 {
                    return Err(Problem::new(span, "brackets hold one value").help("write a vector as `[1, 2, 3]`"));
                }
            }
            Token::Sign("[") => {
                let ends = self.list("]")?;
                let is_list = |&end: &usize| matches!(self.terms[end - 1].0, Term::List { .. });
                let is_bracketed = ends.len() > 1 && ends.iter().all(is_list);
                self.emit(Term::List { count: ends.len(), is_bracketed }, start);
            }
            Token::Sign("*") => {
                return Err(Problem::new(span, "expected a value, found `*`").help("a power is `x ^ 2`"));
            }
            Token::Sign(sign) => return Err(Problem::new(span, format!("expected a value, found `{sign}`"))),
            Token::End => return Err(Problem::new(span, "the expression ends where a value should be")),
        }
        self.suffixes(start)
    }

    /// Reads a path, or a call of one.
    fn named(&mut self, first: Word<'a>) -> Result<(), Problem<Span>> {
        let (start, mut words) = (first.1.start, vec![first]);
        while words.len() < MAX_WORDS
            && let Some(field) = self.field()?
        {
            words.push(field);
        }
        if !self.accept("(") {
            self.emit(Term::Path(words), start);
            return Ok(());
        }
        let before = self.terms.len();
        let ends = self.list(")")?;
        let term = if let [(name @ ("sum" | "diff"), _)] = words[..] {
            let mut terms = self.terms.drain(before..);
            let lengths = std::iter::once(&before).chain(&ends).zip(&ends).map(|(start, end)| end - start);
            Term::Binder(name, lengths.map(|length| Syntax { terms: terms.by_ref().take(length).collect() }).collect())
        } else {
            Term::Call(words.iter().map(|word| word.0).collect::<Vec<_>>().join("."), ends.len())
        };
        self.emit(term, start);
        Ok(())
    }

    /// Reads the fields and indices after a value.
    fn suffixes(&mut self, start: usize) -> Result<(), Problem<Span>> {
        loop {
            let open = self.peek().1;
            if let Some((field, _)) = self.field()? {
                self.emit(Term::Field(field), start);
            } else if !self.accept("[") {
                return Ok(());
            } else if self.list("]")?.len() == 1 {
                self.emit(Term::Index, start);
            } else {
                let problem = Problem::new(open, "an index is one number");
                return Err(problem.help("write an entry as `M[0][1]`, and a product with its sign, as `M * [1, 2]`"));
            }
        }
    }

    fn field(&mut self) -> Result<Option<Word<'a>>, Problem<Span>> {
        if !self.accept(".") {
            return Ok(None);
        }
        match self.take() {
            (Token::Name(field), span) => Ok(Some((field, span))),
            (_, span) => Err(Problem::new(span, "expected a name after `.`")),
        }
    }

    /// Reads values up to the closing bracket, and tells where the terms of each end.
    fn list(&mut self, close: &'static str) -> Result<Vec<usize>, Problem<Span>> {
        let open = self.tokens[self.next - 1].1.clone();
        let mut ends = Vec::new();
        while !self.accept(close) {
            self.expression(0)?;
            ends.push(self.terms.len());
            match self.peek() {
                (Token::Sign(","), _) => self.next += 1,
                (Token::Sign(sign), _) if sign == close => {}
                (Token::End | Token::Sign(")" | "]"), _) => {
                    return Err(Problem::new(open, "this bracket is never closed").help(format!("add `{close}`")));
                }
                (token, span) => return Err(missing_operator(token, span)),
            }
        }
        Ok(ends)
    }
}
