//! The keys of widgets, and those that let the pointer move an object.

use super::{Key, Kind::*, Section, Variant, key, object::PLACEMENT, variant};

pub const DRAGGING: &[Key] = &[
    key("draggable", Bool, "false", "Whether it can be dragged; in the plane of the view, unless a key below says how"),
    key("drag_plane", Vector, "", "The normal of the plane that it is dragged in").with("draggable"),
    key("drag_axis", Vector, "", "The direction that it is dragged along").with("draggable").without(&["drag_plane"]),
    key("drag_hinge", Vector, "", "The axis that a drag turns it about")
        .with("draggable")
        .without(&["drag_plane", "drag_axis"]),
    key("drag_limits", Pair, "", "The ends of each free coordinate, or of the hinge's angle").with("draggable"),
    key(
        "gizmo",
        Either(&["none", "translate", "rotate", "scale"], &Whole),
        "none",
        "Handles for each axis. A number counts these words from 0",
    )
    .within(0.0, 3.0),
    key("snap", Number, "0", "The step of a drag or a gizmo; 0 is smooth").not_negative(),
    key("pick_radius", Number, "", "The pointer meets a sphere of this radius in place of its mesh").not_negative(),
    key("pick_size", Scale, "", "The pointer meets a box of this size in place of its mesh")
        .not_negative()
        .without(&["pick_radius"]),
    key("pickable", Bool, "true", "If false, the pointer passes through it"),
];

pub const WIDGET: Section = Section {
    selector: "kind",
    variants: KINDS,
    ..Section::new("widget", "A control, whose value expressions read by its name", &[COMMON, PLACEMENT])
};

const COMMON: &[Key] = &[
    key("kind", Variant, "", "One of the kinds below").required(),
    key("label", Text("text"), "", "The words on it; its name if not given"),
    key("color", Color, "", "The tint of its moving parts and lamps"),
    key("style", Word(&["round", "square"]), "round", "The outline of its parts"),
    key(
        "anchor",
        Word(&["top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"]),
        "",
        "Pins it to the view, beside any others there",
    )
    .without(&["parent"]),
];

const RANGE: Key = key("range", Pair, "[0, 1]", "Its two ends");
const STEP: Key =
    key("step", Number, "0", "Values lie a whole number of these from the first end; 0 is smooth").not_negative();
const START: Key = key("value", Number, "", "What it starts at; the first end if not given");

const KINDS: &[Variant] = &[
    variant(
        "button",
        "True only while held",
        &[key("value", Bool, "false", "It always starts up, so only false has effect")],
    ),
    variant("toggle", "Flips on a press and a release over it", &[key("value", Bool, "false", "Whether it starts on")]),
    variant(
        "slider",
        "A number, on a rail along X",
        &[RANGE, STEP, START, key("length", Number, "1.5", "How far the knob's centre travels").not_negative()],
    ),
    variant(
        "dial",
        "A number, raised by turning clockwise",
        &[
            RANGE,
            STEP,
            START,
            key("radius", Number, "0.2", "Of its knob").not_negative(),
            key("sweep", Number, "270", "The degrees that it turns over its whole range").not_negative(),
        ],
    ),
    variant(
        "choice",
        "The index of the one key that is down",
        &[
            key("options", List(&Text("text")), "", "The words on its keys").required(),
            key("value", Whole, "0", "The index that it starts at, or that option's words").not_negative(),
        ],
    ),
    variant(
        "pad",
        "A vector of 2",
        &[
            key("range", Pair, "[0, 1]", "The two ends of both numbers"),
            STEP,
            key("value", Pair, "", "What it starts at; the middle if not given"),
            key("size", FlatScale, "0.8", "How far the puck's centre travels").not_negative(),
        ],
    ),
    variant(
        "grip",
        "A number, set by moving objects of your own: its children",
        &[
            RANGE,
            STEP,
            START,
            key("axis", Vector, "[1, 0, 0]", "The direction in which they slide"),
            key("hinge", Vector, "", "The axis about which they swing instead").without(&["axis"]),
            key("limits", Pair, "", "The distances or degrees at the two ends; the range itself if not given"),
        ],
    ),
    variant(
        "panel",
        "No value: a plate that lays out the widgets whose parent it is, in the file's order",
        &[key("layout", Word(&["column", "row"]), "column", "Their direction")],
    ),
];
