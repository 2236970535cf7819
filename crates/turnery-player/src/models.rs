//! The program inside the page of a model. It is smaller, since it has no scene language.

#[cfg(target_arch = "wasm32")]
fn main() {
    turnery::play_models();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> turnery::Result<()> {
    Err(turnery::Error::new("this player runs only inside a page; `turnery export MODEL -o OUT.html` makes one"))
}
