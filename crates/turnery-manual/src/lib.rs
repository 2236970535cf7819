//! Runs the Rust blocks of the manual as doctests.
#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
mod readme {}

#[doc = include_str!("../../../docs/controls.md")]
mod controls {}

#[doc = include_str!("../../../docs/documents.md")]
mod documents {}

#[doc = include_str!("../../../docs/figures.md")]
mod figures {}

#[doc = include_str!("../../../docs/formats.md")]
mod formats {}

#[doc = include_str!("../../../docs/geometry.md")]
mod geometry {}

#[doc = include_str!("../../../docs/inspecting.md")]
mod inspecting {}

#[doc = include_str!("../../../docs/lighting.md")]
mod lighting {}

#[doc = include_str!("../../../docs/lessons.md")]
mod lessons {}

#[doc = include_str!("../../../docs/picking.md")]
mod picking {}

#[doc = include_str!("../../../docs/scripts.md")]
mod scripts {}

#[doc = include_str!("../../../docs/text.md")]
mod text {}

#[doc = include_str!("../../../docs/web.md")]
mod web {}
