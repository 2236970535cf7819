//! Interactive 3D scenes with real controls in them: a window, a picture, or an offline web page.
//!
//! ```no_run
#![doc = include_str!("../examples/vase.rs")]
//! ```
//!
//! | To | Start at |
//! | --- | --- |
//! | build a scene | [`Scene`], [`Mesh`], [`Material`], [`Light`], [`Camera`] |
//! | open a model or a scene file | [`load`], [`Loader`], [`Model`] |
//! | add controls | [`Slider`], [`Button`], [`Toggle`], [`Dial`], [`Choice`], [`Pad`], [`Panel`], [`PointList`] |
//! | explain things | [`Scene::set_label`], [`Note`], [`RichText`], [`Axes`], [`Plot`], [`Cut`], [`Slide`] |
//! | move things | [`Track`], [`Spline`], [`Frame`] |
//! | show it | [`App`] for a window, [`Renderer`] for a picture |
//! | measure it | [`Scene::passes`], [`Scene::cast_all`] |
//! | test it with no window | [`Harness`] |
//!
//! Space is right-handed with Y up, angles are degrees, and the colours that you type are sRGB.

mod app;
mod failover;
mod harness;
mod inspector;
mod load;
mod outputs;
#[cfg(not(target_arch = "wasm32"))]
mod page;
mod picture;
mod renderer;
mod state;

#[cfg(target_arch = "wasm32")]
#[doc(hidden)]
pub use app::web::{play, play_models};
pub use app::{App, Remote};
pub use harness::Harness;
#[cfg(all(feature = "lessons", not(target_arch = "wasm32")))]
pub use load::Lesson;
pub use load::{Loader, Up, load};
pub use outputs::{Outputs, save_model};
#[cfg(not(target_arch = "wasm32"))]
pub use page::Page;
pub use picture::Picture;
pub use renderer::{Backend, Renderer};
// For the Python module.
#[doc(hidden)]
pub use turnery_core::interruption::interrupt_on;
pub use turnery_core::{
    camera::{Camera, Control},
    color::{Color, Colormap},
    curve::{Knots, Spline},
    environment::Environment,
    error::{Diagnostic, Error, ErrorKind, Result, Severity},
    figure::{Axes, Note, Plot, ScreenBox, Slide},
    graph::{ColorBy, Cut},
    input::{Modifiers, PointerButton},
    light::{Light, LightId, LightKind},
    material::{MapSlot, Mapping, Material, MaterialKind},
    math::{Bounds, Matrix, Rotation, Vector},
    mesh::Mesh,
    motion::{Interpolation, Keyframe, Playback, Track},
    pick::{FileHit, Hit, RayQuery},
    ray::Ray,
    scene::{
        Animation, Background, Inspection, Joint, JointKind, Object, ObjectId, Part, PickProxy, Scene, Term, ToneMap,
        Value, WidgetMut,
    },
    sensing::{Calibration, Hits, Passes},
    shape::{Lathe, Surface, Tube},
    stage::{Event, Frame, Pointer},
    text::{Align, Font, Label, RichText},
    texture::Texture,
    theme::Theme,
    widget::{
        Adding, Anchor, Button, Choice, Constraint, Dial, Gizmo, GizmoKind, Grip, Pad, Panel, PointList, Slider, Style,
        Toggle, Widget, WidgetId, WidgetInfo, WidgetKind, WidgetValue,
    },
};
pub use turnery_format::{
    info::Info,
    model::Model,
    read::{load_environment, load_font, load_texture},
    solidity::Solidity,
};
pub use turnery_lang::{
    demo::Demo,
    document::{Document, Item, Table},
    scene_file::{WriteBack, schema as scene_schema},
    script::Script,
};
