//! The `turnery` command.

fn main() {}
