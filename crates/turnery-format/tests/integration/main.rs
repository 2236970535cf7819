//! Tests of this crate through its public items.

mod models;
