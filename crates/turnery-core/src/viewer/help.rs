//! What to tell of a scene's controls: only what works in it, with the hands that the reader has.

/// What decides the help's rows, and the toolbar's buttons.
#[derive(Clone, Copy, Default)]
pub struct Facts {
    /// Whether the reader works it by touch.
    pub uses_finger: bool,
    /// Whether it is in a window, and not in a page.
    pub is_window: bool,
    pub(crate) has_viewer_keys: bool,
    pub(crate) is_adaptive: bool,
    pub(crate) is_model: bool,
    /// Whether its inspector is open, if it has one.
    pub(crate) inspector: Option<bool>,
    pub(crate) can_turn: bool,
    pub(crate) can_undo: bool,
    pub(crate) has_widgets: bool,
    pub(crate) has_movables: bool,
    pub(crate) has_points: bool,
    pub(crate) has_slides: bool,
    /// Whether a click adds a point to a list, and whether a drag draws some in place of turning the view.
    pub(crate) adds_points: bool,
    pub(crate) draws_points: bool,
}

/// What to do, and what comes of it.
pub type Row = (&'static str, &'static str);

const AIDS: [Row; 15] = [
    ("R", "reset the view alone"),
    ("1 2 3 4 5 6", "front, back, left, right, top, bottom"),
    ("P", "perspective or orthographic"),
    ("O", "arcball or turntable"),
    ("I", "a click tells what it hit"),
    ("M", "measure between two clicks"),
    ("W", "wireframe"),
    ("N", "normals"),
    ("B", "bounding boxes"),
    ("G", "ground grid"),
    ("T", "one lighting term, normals or UVs"),
    ("A", "the arcball's sphere"),
    ("Y", "the ray of the last click"),
    ("X, F, D", "lights' axes, frusta, depth maps"),
    ("L", "look from a light"),
];

impl Facts {
    /// What anyone needs.
    pub fn basics(self) -> Vec<Row> {
        let Self { has_viewer_keys, is_adaptive, is_model, is_window, can_turn, has_widgets, has_movables, .. } = self;
        let Self { has_points, adds_points, draws_points, .. } = self;
        let by_finger = [
            (draws_points, ("One finger", "draw")),
            (adds_points, ("Tap", "add a point")),
            (has_points, ("Drag a point", "move it")),
            (has_points, ("Tap a point, then its cross", "delete it")),
            (can_turn && !draws_points, ("One finger", "turn the view")),
            (can_turn, ("Two fingers", "zoom and pan")),
            (can_turn && has_viewer_keys, ("Double tap", "turn about that point")),
            (has_widgets, ("Slide or tap a control", "change the scene")),
            (has_movables, ("Drag what has arrows", "move it")),
            (self.inspector.is_some(), ("Inspect", "size, parts, cuts and more")),
            (is_model, ("Measure, then two taps", "measure a distance")),
        ];
        let by_mouse = [
            (self.has_slides, ("Left and right arrows", "turn the slides")),
            (draws_points, ("Drag", "draw")),
            (adds_points, ("Click", "add a point")),
            (has_points, ("Drag a point", "move it")),
            (has_points, ("Click a point, then Delete", "delete it")),
            (has_points, ("Tab, then Space, arrows, Enter", "choose, move, add a point")),
            (can_turn && !draws_points, ("Drag", "turn the view")),
            (can_turn, ("Wheel", "zoom")),
            (can_turn, ("Right or Shift drag", "pan")),
            (can_turn && has_viewer_keys, ("Double click", "turn about that point")),
            (has_movables, ("Drag what has arrows", "move it")),
            (self.inspector.is_some(), ("Inspect, or E", "size, parts, cuts and more")),
            (is_model, ("Measure, then two clicks", "measure a distance")),
            (can_turn && has_viewer_keys && is_adaptive, ("Arrows, + and -", "turn and zoom")),
            (has_widgets || has_movables && is_adaptive, ("Tab, then arrows or Space", "work a control")),
            (has_widgets && is_adaptive, ("Type a number", "set the slider or dial")),
            (has_widgets || has_movables || has_points, ("Ctrl+Z, Ctrl+Shift+Z", "undo, redo")),
            (is_window && !is_model, ("Ctrl+S", "save (in the turnery command)")),
            (is_window, ("F5, F11, F12", "reset, full screen, save picture")),
        ];
        let rows = if self.uses_finger { &by_finger[..] } else { &by_mouse };
        rows.iter().filter(|(applies, _)| *applies).map(|&(_, row)| row).collect()
    }

    /// The keys that show how the picture is made.
    pub fn aids(self) -> &'static [Row] {
        if self.has_viewer_keys && !self.uses_finger { &AIDS } else { &[] }
    }
}
