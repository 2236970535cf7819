//! The keys of objects, their materials and their shapes.

use turnery_core::{
    facade::FacadeMut,
    material::{Alpha, MapSlot, Mapping, Shading},
    math::{Glam, Rotation, Vector as Direction},
    shape::MAX_SEGMENTS,
};

use super::{
    DRAGGING, Effect, Key, Kind::*, Section, Variant, chosen, color, key, number, pair, stage::ALONG, truth, variant,
    vector,
};

/// The most objects that the copies in one file may come to.
pub const MAX_COPIES: usize = 1_000_000;

pub const OBJECT: Section = Section {
    selector: "shape",
    variants: SHAPES,
    ..Section::new("object", "A shape, a model, or with neither a group", &[CONTENT, PLACEMENT, SURFACE, DRAGGING])
};

const CONTENT: &[Key] = &[
    key("shape", Variant, "", "One of the shapes below"),
    key("model", Text("a file"), "", "An `.obj`, `.gltf`, `.glb`, `.stl` or `.ply` file").without(&["shape"]),
    key("normalize", Bool, "false", "Centres the model, and makes its longest side 1").with("model"),
    key("animation", Text("text"), "", "The name or the number of the one glTF animation to play").with("model"),
    key("count", Whole, "", "Makes this many copies. Their other keys can read the index `i`, and `count`")
        .within(0.0, MAX_COPIES as f64),
    key("follow", Text("a path's name"), "", "It rides this path, upright and with its +Z forward")
        .without(&["position", "rotation", "facing"]),
    ALONG,
    key("facing", Vector, "", "Turns its +Z to this direction, and keeps it upright")
        .without(&["rotation"])
        .sets(Effect::Object(|object, x| object.rotation = Rotation::facing(vector(x), Direction::Y).glam())),
];

/// Where an object or a widget is.
pub(super) const PLACEMENT: &[Key] = &[
    key("parent", Text("a name"), "", "The object or widget that it moves with"),
    key("position", Vector, "[0, 0, 0]", "In its parent's space")
        .sets(Effect::Object(|object, x| object.position = vector(x))),
    key("rotation", Vector, "[0, 0, 0]", "Degrees about X, then Y, then Z, on its parent's axes")
        .sets(Effect::Object(|object, x| object.rotation = Rotation::from(vector(x).to_array()).glam())),
    key("scale", Scale, "1", "Along its own axes").sets(Effect::Object(|object, x| object.scale = vector(x))),
    key("visible", Bool, "true", "Hiding it hides its children too")
        .sets(Effect::Object(|object, x| object.visible = truth(x))),
];

/// The key that names the image for each map.
pub const MAPS: [(&str, MapSlot); 5] = [
    ("texture", MapSlot::Color),
    ("normal_map", MapSlot::Normal),
    ("metal_rough_map", MapSlot::MetalRough),
    ("occlusion_map", MapSlot::Occlusion),
    ("emissive_map", MapSlot::Emissive),
];

/// How a shape, or every part of a model, looks.
pub const SURFACE: &[Key] = &[
    key(
        "material",
        Word(&["phong", "pbr", "unlit"]),
        "phong",
        "The lighting model; `pbr` if `metallic` or `roughness` is given",
    )
    .sets(Effect::Finish(|finish, x| finish.shading = chosen(x, &[Shading::Phong, Shading::Pbr, Shading::Unlit]))),
    key("color", Color, "#3f86c0", "Multiplies a `texture`, `tint` or `colors`, and is then white if not given")
        .sets(Effect::Surface(|object, x| object.material.data_mut().color = color(x))),
    key("opacity", Number, "1", "0 is clear")
        .within(0.0, 1.0)
        .sets(Effect::Surface(|object, x| object.material.data_mut().opacity = number(x))),
    key("specular", Number, "0.9", "The strength of Phong's white highlight, a linear factor")
        .not_negative()
        .sets(Effect::Finish(|finish, x| finish.specular = number(x))),
    key("shininess", Number, "70", "Phong's exponent")
        .not_negative()
        .sets(Effect::Finish(|finish, x| finish.shininess = number(x))),
    key("metallic", Number, "0", "For PBR, from plastic to metal")
        .within(0.0, 1.0)
        .sets(Effect::Finish(|finish, x| finish.metallic = number(x))),
    key("roughness", Number, "0.4", "For PBR, from a mirror to chalk")
        .within(0.0, 1.0)
        .sets(Effect::Finish(|finish, x| finish.roughness = number(x))),
    key("emissive", Color, "#000000", "Light that it gives off, which lights nothing else")
        .within(0.0, 100.0)
        .sets(Effect::Finish(|finish, x| finish.emissive = color(x))),
    key("texture", Text("a file"), "", "An image, or the built-in `brick`, `checker` or `grid`"),
    key("normal_map", Text("a file"), "", "Tangent-space normals, green up"),
    key("metal_rough_map", Text("a file"), "", "Green multiplies `roughness`, and blue `metallic`"),
    key("occlusion_map", Text("a file"), "", "Red dims the ambient light"),
    key("emissive_map", Text("a file"), "", "Multiplies `emissive`"),
    key("repeat", Pair, "[1, 1]", "How many times the images repeat across the surface")
        .sets(Effect::Finish(|finish, x| finish.set_repeat(pair(x).into()))),
    key(
        "mapping",
        Word(&["uv", "planar", "view", "triplanar", "cylindrical", "spherical"]),
        "uv",
        "How the images are laid on",
    )
    .sets(Effect::Finish(|finish, x| {
        use Mapping::*;
        finish.mapping = chosen(x, &[Uv, Planar, View, Triplanar, Cylindrical, Spherical]);
    })),
    key("alpha_cutoff", Number, "", "Cuts holes where the opacity is below this, in place of blending")
        .within(0.0, 1.0)
        .sets(Effect::Finish(|finish, x| finish.alpha = Alpha::Mask(number(x)))),
    key("two_sided", Bool, "true", "Whether back faces show")
        .sets(Effect::Finish(|finish, x| finish.two_sided = truth(x))),
    key("line_width", Number, "2", "In pixels")
        .within(0.0, 1000.0)
        .sets(Effect::Finish(|finish, x| finish.line_width = number(x))),
    key("point_size", Number, "4", "In pixels")
        .within(0.0, 1000.0)
        .sets(Effect::Finish(|finish, x| finish.point_size = number(x))),
    key("casts_shadow", Bool, "true", "Whether it casts shadows")
        .sets(Effect::Surface(|object, x| object.casts_shadow = truth(x))),
    key("receives_shadow", Bool, "true", "Whether shadows fall on it")
        .sets(Effect::Surface(|object, x| object.receives_shadow = truth(x))),
];

const fn length(name: &'static str, default: &'static str, doc: &'static str) -> Key {
    key(name, Number, default, doc).not_negative()
}

const fn segments(default: &'static str, doc: &'static str) -> Key {
    key("segments", WholePair, default, doc).within(1.0, MAX_SEGMENTS as f64)
}

const HEIGHT: Key = length("height", "1", "Along Y");
const TINT: Key = key("tint", Color, "", "At each `x`, `y` and `z` of its own space").of(&["x", "y", "z"]);
const POINTS: Key = key("points", List(&Vector), "", "Its vertices").required();
const COLORS: Key = key("colors", List(&Color), "", "One for each point");
const TEXT: Key = key("text", Text("text"), "", "Its words; a newline starts another line").required();
const VALUES: Key = key("values", List(&Number), "", "Numbers that take the place of each `{}` in `text`");
const DECIMALS: Key = key("decimals", Whole, "0", "The digits after their point").within(0.0, 12.0).with("values");

const SHAPES: &[Variant] = &[
    variant("sphere", "A ball", &[length("radius", "0.5", "Half its width")]),
    variant(
        "box",
        "A box",
        &[
            key("size", Scale, "1", "Its three sides").not_negative(),
            length("rounding", "0", "The radius of its edges"),
        ],
    ),
    variant("plane", "A rectangle in XZ, facing +Y", &[key("size", FlatScale, "1", "Along X and Z").not_negative()]),
    variant("cylinder", "A closed cylinder", &[length("radius", "0.5", "Half its width"), HEIGHT]),
    variant("cone", "A cone that points up", &[length("radius", "0.5", "At its base"), HEIGHT]),
    variant(
        "torus",
        "A ring about Y",
        &[length("radius", "0.5", "To the middle of its tube"), length("thickness", "0.3", "The diameter of its tube")],
    ),
    variant(
        "arrow",
        "An arrow from the origin",
        &[key("tip", Vector, "[0, 1, 0]", "Where it ends"), length("radius", "0.03", "Of its shaft")],
    ),
    variant(
        "lathe",
        "A surface of revolution about Y",
        &[
            key("radius", Number, "0.5", "At each height `t` from -1 to 1").of(&["t"]),
            key("profile", List(&Pair), "", "`[radius, height]` points to turn instead").without(&["radius"]),
            key("smooth", Bool, "false", "Joins the points by a spline; one given twice stays a corner")
                .with("profile"),
            segments("[96, 96]", "Along and around"),
            key("caps", Bool, "false", "Closes it into a solid"),
            key("sweep", Number, "360", "The degrees that it turns, from +X toward +Z").within(0.0, 360.0),
            TINT,
        ],
    ),
    variant(
        "surface",
        "A parametric surface",
        &[
            key("point", Vector, "", "At each `u` and `v` from 0 to 1").of(&["u", "v"]).required(),
            segments("[96, 96]", "Along `u` and `v`"),
            TINT,
        ],
    ),
    variant(
        "tube",
        "A round tube, with no twist",
        &[
            key("path", Text("a path's name"), "", "Its middle").required(),
            key("radius", Number, "0.05", "At each `u` of the path").of(&["u"]).not_negative(),
            segments("", "Along and around; 32 between keys and 24 if not given"),
            key("caps", Bool, "true", "Closes its ends"),
            TINT,
        ],
    ),
    variant("text", "Solid letters, facing +Z", &[TEXT, length("height", "0.5", "Of a capital"), VALUES, DECIMALS]),
    variant(
        "label",
        "Flat, crisp letters, facing +Z",
        &[
            TEXT,
            length("height", "0.1", "Of a capital"),
            VALUES,
            DECIMALS,
            key("align", Word(&["left", "center", "right"]), "center", "Which part of each line is at x = 0"),
            length("wrap", "", "Breaks lines that would be wider than this"),
            key("fixed_pitch", Bool, "false", "Gives every character the same width"),
        ],
    ),
    variant(
        "curve",
        "A line along a function",
        &[
            key("point", Vector, "", "At each `u` from 0 to 1").of(&["u"]).required(),
            key("segments", Whole, "256", "Along `u`").within(1.0, MAX_SEGMENTS as f64),
            TINT,
        ],
    ),
    variant("polyline", "A line through points", &[POINTS, COLORS]),
    variant("lines", "A line for each two points", &[POINTS, COLORS]),
    variant("points", "A dot at each point", &[POINTS, COLORS]),
    variant(
        "mesh",
        "Triangles of your own",
        &[
            POINTS,
            key("triangles", List(&Vector), "", "Indices into `points`, from 0, anticlockwise")
                .not_negative()
                .required(),
            key("normals", List(&Vector), "", "One for each point"),
            key("uvs", List(&Pair), "", "One for each point"),
            COLORS,
        ],
    ),
];
