//! The texts that values hold. Each is kept once and for good, so that a value can be copied, and an expression can
//! work with a text's number. Expressions only choose among texts, so no running scene adds to them.

use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

/// How many bytes of different texts one process keeps.
pub const MAX_TEXT_BYTES: usize = 64 << 20;
/// What keeping a text costs besides its own bytes.
const OVERHEAD: usize = 64;

#[derive(Default)]
struct Pool {
    texts: Vec<&'static str>,
    numbers: FxHashMap<&'static str, usize>,
    bytes: usize,
}

impl Pool {
    fn number_of(&mut self, text: &'static str) -> usize {
        *self.numbers.entry(text).or_insert_with(|| {
            self.texts.push(text);
            self.texts.len()
        })
    }
}

fn pool() -> MutexGuard<'static, Pool> {
    static POOL: LazyLock<Mutex<Pool>> = LazyLock::new(Mutex::default);
    POOL.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A lasting copy of a text, unless it is new and [`MAX_TEXT_BYTES`] are used up.
pub fn intern(text: &str) -> Option<&'static str> {
    let mut pool = pool();
    if let Some((&known, _)) = pool.numbers.get_key_value(text) {
        return Some(known);
    }
    pool.bytes = Some(pool.bytes + text.len() + OVERHEAD).filter(|&bytes| bytes <= MAX_TEXT_BYTES)?;
    let kept = &*text.to_owned().leak();
    pool.number_of(kept);
    Some(kept)
}

/// A number that equal texts share, and no others. The empty text has 0.
pub fn number_of(text: &'static str) -> f64 {
    if text.is_empty() { 0.0 } else { pool().number_of(text) as f64 }
}

/// The text that has this number; empty if none has.
pub fn with_number(number: f64) -> &'static str {
    (number as usize).checked_sub(1).and_then(|index| pool().texts.get(index).copied()).unwrap_or_default()
}
