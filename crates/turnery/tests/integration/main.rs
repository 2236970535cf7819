//! The library, through its public API.

mod aids;
mod backends;
mod coloring;
mod course;
mod cuts;
mod finishes;
mod inspector;
mod keyboard;
mod labels;
mod layout;
mod lighting;
mod materials;
mod model_keys;
mod occlusion;
mod paint;
mod pictures;
mod playing;
mod pointer;
mod presenting;
mod rich_text;
mod shapes;
mod slides;
mod state;
mod trails;
mod up;
