//! The program inside an exported page.

#[cfg(target_arch = "wasm32")]
fn main() {
    turnery::play();
}

#[cfg(not(target_arch = "wasm32"))]
fn main() -> turnery::Result<()> {
    Err(turnery::Error::new("the player runs only inside a page; `turnery export FILE -o OUT.html` makes one"))
}
