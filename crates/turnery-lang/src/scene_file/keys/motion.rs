//! The keys of paths, tracks and values.

use super::{Kind::*, Section, key};

pub const PATH: Section = Section::new(
    "path",
    "A Catmull-Rom spline, which expressions call as NAME(u)",
    &[&[
        key("keys", List(&Vector), "", "The points that it passes through").required(),
        key("closed", Bool, "false", "Whether it is a loop, around which `u` wraps"),
        key("knots", Word(&["centripetal", "uniform", "chordal"]), "centripetal", "How it bends between uneven keys"),
        key("constant_speed", Bool, "false", "Whether `u` is a share of the length, rather than of the keys"),
        key("show", Bool, "false", "Draws its keys and its curve"),
    ]],
);

pub const TRACK: Section = Section::new(
    "track",
    "Keyframes, which expressions read as NAME or NAME(seconds)",
    &[&[
        key("keys", List(&Keyframe), "", "Numbers or vectors, all of one size").required(),
        key("interpolation", Word(&["linear", "smooth", "step"]), "linear", "How it moves from one key to the next"),
        key("playback", Word(&["once", "loop", "ping-pong"]), "once", "What it does after its last key"),
        key(
            "blend",
            Word(&["numbers", "color", "rotation"]),
            "numbers",
            "Colours blend in linear light, and rotations by quaternion",
        ),
    ]],
);

pub const VALUE: Section = Section::new(
    "value",
    "A named value, which expressions read",
    &[&[
        key("formula", Any, "", "What it always equals").without(&["start", "rate", "range", "on"]),
        key("start", Any, "0", "What it is at first. With no `rate` it stays so, until `--set` or `on` changes it"),
        key("rate", Any, "", "Its change each second, which may read the value itself"),
        key("range", Pair, "", "The least and the most that it can be"),
        key(
            "on",
            List(&Table(&[
                key("when", Bool, "", "A condition").required(),
                key("set", Any, "", "What the value becomes").required(),
            ])),
            "",
            "It jumps to `set` at each moment that `when` turns true",
        ),
    ]],
);
