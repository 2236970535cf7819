//! Runs of `v x y z` and `f a b c` lines, with single blanks: most of any large scan.
//!
//! Each line is read within a window of fixed size, which spares a bounds check on every byte. Anything unusual ends
//! the run and is left to the general parser, so these report no errors.

use glam::{DVec3, Vec3};

use crate::read::text::{decimal, leading_digits};

/// Longer than three numbers of the longest form read here, with eight bytes to spare.
type Window = [u8; 72];

#[inline(always)]
fn digits(line: &Window, at: &mut usize) -> (u64, usize) {
    let (value, count) = leading_digits(line[*at..].first_chunk().copied().unwrap_or_default());
    *at += count;
    (value, count)
}

#[inline(always)]
fn blank(line: &Window, at: &mut usize) -> Option<()> {
    *at += 1;
    (line[*at - 1] == b' ').then_some(())
}

#[inline(always)]
fn index(line: &Window, at: &mut usize, limit: u32) -> Option<u32> {
    blank(line, at)?;
    Some((digits(line, at).0 as u32).wrapping_sub(1)).filter(|&index| index < limit)
}

#[inline(always)]
fn number(line: &Window, at: &mut usize) -> Option<f64> {
    blank(line, at)?;
    let is_negative = line[*at] == b'-';
    *at += usize::from(is_negative);
    let whole = match [line[*at], line[*at + 1]] {
        [digit @ b'0'..=b'9', b'.'] => {
            *at += 1;
            u64::from(digit - b'0')
        }
        _ => Some(digits(line, at)).filter(|&(_, count)| matches!(count, 1..8) && line[*at] == b'.')?.0,
    };
    *at += 1;
    Some(decimal(is_negative, whole, digits(line, at)))
}

/// Reads lines that start with `keyword` while `read` accepts them, and returns where the first other one starts.
#[inline(always)]
fn run<T>(
    text: &[u8],
    mut start: usize,
    keyword: u8,
    read: impl Fn(&Window, &mut usize) -> Option<T>,
    mut keep: impl FnMut(T),
) -> usize {
    while let Some(line) = text[start..].first_chunk().filter(|line| line[0] == keyword) {
        let mut at = 1;
        let Some(item) = read(line, &mut at) else { break };
        start += match [line[at], line[at + 1]] {
            [b'\n', _] => at + 1,
            [b'\r', b'\n'] => at + 2,
            _ => break,
        };
        keep(item);
    }
    start
}

#[inline(never)]
pub(super) fn triangles(text: &[u8], start: usize, limit: u32, corners: &mut Vec<u32>) -> usize {
    let read = |line: &Window, at: &mut usize| {
        Some([index(line, at, limit)?, index(line, at, limit)?, index(line, at, limit)?])
    };
    run(text, start, b'f', read, |triangle| corners.extend_from_slice(&triangle))
}

#[inline(never)]
pub(super) fn vertices(text: &[u8], start: usize, origin: DVec3, positions: &mut Vec<Vec3>) -> usize {
    let read =
        |line: &Window, at: &mut usize| Some(DVec3::new(number(line, at)?, number(line, at)?, number(line, at)?));
    run(text, start, b'v', read, |position| positions.push((position - origin).as_vec3()))
}
