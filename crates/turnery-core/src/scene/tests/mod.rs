//! Tests of a scene as a whole.

mod handles;
mod reading;
mod transforms;
mod tree;
mod warnings;
