//! Goes through a file a record at a time, and holds only a window of it.

use super::{
    source::Progress,
    text::{Cursor, Fault, Parsed},
};
use crate::files::Input;

/// Small enough to stay in the cache between being read and being parsed.
const WINDOW_BYTES: usize = 256 << 10;
/// How far past where it stops a parser may have looked.
const LOOKAHEAD: usize = 4 << 10;

pub(super) struct Stream<'a> {
    input: &'a Input<'a>,
    progress: Progress<'a>,
    window: Vec<u8>,
    /// Where the window starts in the file.
    start: usize,
    /// The place in the window.
    at: usize,
    /// A record that ends at or after this place may have been cut by the window's end.
    trusted: usize,
}

impl<'a> Stream<'a> {
    pub fn new(input: &'a Input<'a>, progress: Progress<'a>) -> Self {
        Self { input, progress, window: Vec::new(), start: 0, at: 0, trusted: 0 }
    }

    /// The place in the file.
    pub fn offset(&self) -> usize {
        self.start + self.at
    }

    /// Reads one record, of any length. `parse` is run again if the window ended too soon, so it must keep nothing.
    #[inline(always)]
    pub fn next<T>(&mut self, mut parse: impl FnMut(&mut Cursor) -> Parsed<T>) -> Parsed<T> {
        loop {
            let mut cursor = Cursor { text: &self.window, at: self.at };
            match parse(&mut cursor) {
                Ok(record) if cursor.at < self.trusted => {
                    self.at = cursor.at;
                    return Ok(record);
                }
                Err(fault) if fault.offset().max(cursor.at) < self.trusted => return Err(fault.moved_by(self.start)),
                _ => self.move_window()?,
            }
        }
    }

    /// What is kept at least doubles, so that a long record is read in linear time.
    #[cold]
    fn move_window(&mut self) -> Parsed {
        self.window.drain(..self.at);
        (self.start, self.at) = (self.offset(), 0);
        let held = self.start + self.window.len();
        let end = held + self.window.len().max(WINDOW_BYTES);
        self.input.append(held..end, &mut self.window).map_err(|error| Fault::new(held, error))?;
        self.trusted = if end >= self.input.size() { usize::MAX } else { self.window.len() - LOOKAHEAD };
        (self.progress)(self.start as f32 / self.input.size().max(1) as f32);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn records_are_whole_wherever_windows_end_and_faults_have_their_place_in_the_file() {
        let short: String = (0..200_000).map(|number| format!("{number}.25\n")).collect();
        let text = format!("{short}{}\noops", "1 ".repeat(WINDOW_BYTES * 2));
        let input = Input::in_memory(text.as_bytes());
        let mut stream = Stream::new(&input, &|_| {});
        let mut sum_of_line = || {
            stream.next(|cursor| {
                let mut sum = 0.0;
                while cursor.has_more() {
                    sum += cursor.number()?;
                }
                cursor.next_line();
                Ok(sum)
            })
        };
        assert!((0..200_000).all(|number| sum_of_line().unwrap() == f64::from(number) + 0.25));
        assert_eq!(sum_of_line().unwrap(), (WINDOW_BYTES * 2) as f64);
        assert_eq!(sum_of_line().unwrap_err().offset(), text.len());
    }
}
