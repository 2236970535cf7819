//! From text to postfix order, which later stages walk with a stack and no recursion.

use super::token::{self, Token};
use crate::{diagnostic::Problem, source::Span};

/// How deep brackets, calls and signs may nest.
const MAX_NESTING: usize = 200;
/// The longest expression, in bytes.
const MAX_LENGTH: usize = 100_000;

const COMPARISON: u8 = 3;
const PREFIX: u8 = 6;

/// One step of an expression; its operands come before it.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Term<'a> {
    Number(f64),
    Color([f64; 3]),
    Text(&'a str),
    /// A name, with the field after it if there is one: only a scope can tell `ball.position` from `pad.x`.
    Name(&'a str, Option<(&'a str, Span)>),
    Field(&'a str),
    Call(&'a str, usize),
    Vector(usize),
    Prefix(&'static str),
    Infix(&'static str),
}

/// An expression that is well formed, though its names and types are not yet checked.
#[derive(Clone, Debug)]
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

    /// The names that it may read as values or call, each with whether it is called.
    pub fn names(&self) -> impl Iterator<Item = (&'a str, bool)> {
        self.terms.iter().filter_map(|(term, _)| match term {
            Term::Name(name, field) if field.as_ref().is_none_or(|(field, _)| field.len() <= 3) => Some((*name, false)),
            Term::Call(name, _) => Some((*name, true)),
            _ => None,
        })
    }
}

fn missing_operator(token: Token, span: Span) -> Problem<Span> {
    Problem::new(span, "expected an operator here").help(match token {
        Token::Name("and") => "write `&&`",
        Token::Name("or") => "write `||`",
        Token::Sign("[") => "take a part of a vector with `.x`, `.y` or `.z`",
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
            Token::Name(name) if self.accept("(") => {
                let count = self.list(")")?;
                self.emit(Term::Call(name, count), start);
            }
            Token::Name(name) => {
                let field = self.field()?;
                self.emit(Term::Name(name, field), start);
            }
            Token::Sign(sign @ ("-" | "+" | "!")) => {
                self.expression(PREFIX)?;
                self.emit(Term::Prefix(sign), start);
            }
            Token::Sign("(") => {
                if self.list(")")? != 1 {
                    return Err(Problem::new(span, "brackets hold one value").help("write a vector as `[1, 2, 3]`"));
                }
            }
            Token::Sign("[") => {
                let count = self.list("]")?;
                self.emit(Term::Vector(count), start);
            }
            Token::Sign("*") => {
                return Err(Problem::new(span, "expected a value, found `*`").help("a power is `x ^ 2`"));
            }
            Token::Sign(sign) => return Err(Problem::new(span, format!("expected a value, found `{sign}`"))),
            Token::End => return Err(Problem::new(span, "the expression ends where a value should be")),
        }
        while let Some((field, _)) = self.field()? {
            self.emit(Term::Field(field), start);
        }
        Ok(())
    }

    fn field(&mut self) -> Result<Option<(&'a str, Span)>, Problem<Span>> {
        if !self.accept(".") {
            return Ok(None);
        }
        match self.take() {
            (Token::Name(field), span) => Ok(Some((field, span))),
            (_, span) => Err(Problem::new(span, "expected a name after `.`")),
        }
    }

    /// Reads values up to the closing bracket, and counts them.
    fn list(&mut self, close: &'static str) -> Result<usize, Problem<Span>> {
        let open = self.tokens[self.next - 1].1.clone();
        let mut count = 0;
        while !self.accept(close) {
            self.expression(0)?;
            count += 1;
            match self.peek() {
                (Token::Sign(","), _) => self.next += 1,
                (Token::Sign(sign), _) if sign == close => {}
                (Token::End | Token::Sign(")" | "]"), _) => {
                    return Err(Problem::new(open, "this bracket is never closed").help(format!("add `{close}`")));
                }
                (token, span) => return Err(missing_operator(token, span)),
            }
        }
        Ok(count)
    }
}
