//! From LaTeX to MathML.

use std::ops::Range;

use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};

/// What stands for a live value in LaTeX is this number and its own, which no author writes.
const MARKER: &str = "90817263540";

pub(crate) enum Part<'a> {
    Latex(&'a str),
    /// Its element, and the length of its hole.
    Live(String, usize),
}

pub(crate) struct Typesetter(LatexToMathML);

impl Default for Typesetter {
    fn default() -> Self {
        // That allows `\widetilde`, as figures do, though some browsers do not stretch it.
        let options = MathCoreConfig { allow_unreliable_rendering: true, ..MathCoreConfig::default() };
        Self(LatexToMathML::new(options).expect("only a macro can be refused"))
    }
}

impl Typesetter {
    /// An error has its place in the formula as it was written.
    pub fn convert(&mut self, parts: &[Part], is_display: bool) -> Result<String, (Range<usize>, String)> {
        let display = if is_display { MathDisplay::Block } else { MathDisplay::Inline };
        let spelt = |live: &dyn Fn(usize, usize) -> String| -> String {
            let spell = |(index, part): (usize, &Part)| match *part {
                Part::Latex(latex) => latex.to_owned(),
                Part::Live(_, length) => live(index, length),
            };
            parts.iter().enumerate().map(spell).collect()
        };
        // With a group of the same length in each hole, a fault is found at its own place.
        let same_length = spelt(&|_, length| format!("{{0{}}}", " ".repeat(length - 3)));
        self.0
            .convert_with_local_state(&same_length, display)
            .map_err(|error| (error.0.clone(), error.error_message()))?;
        let converted = self.0.convert_with_global_state(&spelt(&|index, _| format!("{{{MARKER}{index}}}")), display);
        let mut mathml = converted.map_err(|error| (0..same_length.len(), error.error_message()))?.mathml;
        for (index, part) in parts.iter().enumerate() {
            let (Part::Live(element, _), marker) = (part, format!("<mn>{MARKER}{index}</mn>")) else { continue };
            if !mathml.contains(&marker) {
                let cause = r"a live value cannot stand within `\text`, or in another style of letters";
                return Err((0..same_length.len(), cause.to_owned()));
            }
            mathml = mathml.replace(&marker, element);
        }
        Ok(mathml)
    }
}
