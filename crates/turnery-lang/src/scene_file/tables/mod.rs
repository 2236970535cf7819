//! The table of keys. Checking, suggestions, building, the JSON Schema and the reference page all come from it.
//!
//! Each module holds some keys and the code that acts on them, so a new key, shape or kind of widget is one file.

mod axes;
mod camera;
mod choosing;
mod dragging;
mod effects;
mod explaining;
mod fields;
mod font;
mod function;
mod geometry;
mod inspect;
mod light;
mod material;
mod matrix;
mod model;
mod note;
mod object;
mod paint;
mod path;
mod placement;
mod plot;
mod points;
mod scalars;
mod shapes;
mod slide;
mod text;
mod top;
mod track;
mod value;
mod widget;

pub(super) use self::{
    axes::AXES, camera::CAMERA, function::FUNCTION, inspect::INSPECT, light::LIGHT, note::NOTE, object::OBJECT,
    path::PATH, plot::PLOT, points::POINTS, slide::SLIDE, top::TOP, track::TRACK, value::VALUE, widget::WIDGET,
};
use super::section::Section;

/// Every table that a file may hold below its top.
pub(super) static SECTIONS: [&Section; 14] = [
    &CAMERA, &LIGHT, &OBJECT, &WIDGET, &POINTS, &NOTE, &AXES, &PLOT, &SLIDE, &PATH, &TRACK, &VALUE, &FUNCTION, &INSPECT,
];
