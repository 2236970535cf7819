//! The table of keys. Checking, suggestions, building, the JSON Schema and the reference page all come from it.
//!
//! Each module holds some keys and the code that acts on them, so a new key, shape or kind of widget is one file.

mod camera;
mod choosing;
mod dragging;
mod effects;
mod font;
mod function;
mod geometry;
mod inspect;
mod light;
mod material;
mod matrix;
mod object;
mod paint;
mod path;
mod placement;
mod points;
mod shapes;
mod text;
mod top;
mod track;
mod value;
mod widget;

pub(super) use self::{
    camera::CAMERA, function::FUNCTION, inspect::INSPECT, light::LIGHT, object::OBJECT, path::PATH, points::POINTS,
    top::TOP, track::TRACK, value::VALUE, widget::WIDGET,
};
use super::section::Section;

/// Every table that a file may hold below its top.
pub(super) static SECTIONS: [&Section; 10] =
    [&CAMERA, &LIGHT, &OBJECT, &WIDGET, &POINTS, &PATH, &TRACK, &VALUE, &FUNCTION, &INSPECT];
