# scripts/python-stubs writes this file.
import os
from collections.abc import Mapping, Sequence
from typing import Any, Literal, TypeAlias, TypedDict

import numpy as np
from numpy.typing import ArrayLike
from typing_extensions import Unpack

from ._schema import Section

# Text is an expression wherever a number is taken.
_Number: TypeAlias = float | str | np.number[Any]
_Numbers: TypeAlias = ArrayLike | Sequence[Any]
_Text: TypeAlias = str | os.PathLike[str]

class TopKeys(TypedDict, total=False):
    ambient: _Number | None
    """An even, white light of this linear intensity takes the place of the soft sky."""
    background: Literal["studio", "transparent"] | _Numbers | None
    """This shows wherever there is no object. Default: `studio`."""
    description: _Text | None
    """A screen reader is told in these words what the scene shows."""
    environment: _Text | None
    """This `.hdr` or `.exr` panorama lights the scene, and PBR surfaces mirror it."""
    floor: bool | _Text | None
    """A clear floor lies under everything, and catches shadows. Default: `false`."""
    font: _Text | None
    """Characters that are not built in come from this `.ttf`, `.otf` or `.ttc` file."""
    grid: bool | _Text | None
    """A grid lies under everything. Default: `false`."""
    occlusion: _Numbers | None
    """Things that are near block the ambient light. It is `true`, `false`, or the distance within which they do; for
    `true`, that is a fifth of the diagonal of the scene's box."""
    theme: Literal["dark", "light"] | None
    """Panels and messages have the colours of this theme. Default: `dark`."""
    title: _Text | None
    """The window or the page has this title, or else the file's name."""
    tone_map: Literal["neutral", "none"] | None
    """Light brighter than the screen is rolled off, or with `none` clipped. Default: `neutral`."""
    up: Literal["y", "z"] | None
    """This axis points up. The camera, the floor, the grid, the lights and `facing` follow it. Default: `y`."""
    version: _Number | _Text | None
    """The file is written in this version of the format, 1 or 2. In version 2 the layout adapts to the view, and
    `occlusion` is on. Default: `1`."""

class AxesKeys(TypedDict, total=False):
    grid: bool | _Text | None
    """A grid lies in the plane of two axes, or level among three. Default: `true`."""
    labels: _Numbers | None
    """The axes that are given have these names, in turn, or else their own letters."""
    visible: bool | _Text | None
    """If this is false, the axes are hidden. Default: `true`."""
    x: _Numbers | None
    """An axis runs along X between these ends."""
    y: _Numbers | None
    """An axis runs along Y between these ends."""
    z: _Numbers | None
    """An axis runs along Z between these ends."""

class CameraKeys(TypedDict, total=False):
    along: _Number | None
    """It is this far along the path that it follows, from 0 to 1. Default: `time / 10`."""
    control: Literal["arcball", "orbit", "none"] | None
    """A drag on the background rolls a ball, orbits about `up`, or does nothing. Default: `arcball`."""
    far: _Number | None
    """Nothing farther than this is drawn. If it is not given, it is fitted to the scene."""
    fit: _Number | None
    """The arcball's radius is the view's shorter side divided by this. Default: `2`."""
    follow: _Text | None
    """The eye rides this path, and looks ahead unless `look_at` is given."""
    fov: _Number | None
    """A perspective view spans this many degrees from bottom to top. Default: `35`."""
    from_: _Numbers | None
    """The camera frames the whole scene from this direction."""
    gain: _Number | None
    """This multiplies the angle through which a drag turns the view. Default: `1`."""
    height: _Number | None
    """An orthographic view spans this length from bottom to top."""
    look_at: _Numbers | None
    """This point is in the middle of the view. With a `position`, it is the origin unless given."""
    near: _Number | None
    """Nothing nearer than this is drawn. If it is not given, it is fitted to the scene."""
    position: _Numbers | None
    """The eye is here. If this is not given, the camera frames the whole scene."""
    projection: Literal["perspective", "orthographic"] | None
    """Far things look smaller, unless the view is orthographic. Default: `perspective`."""
    up: _Numbers | None
    """This direction shows upward in the picture. If it is not given, it is the scene's `up`."""
    K: ArrayLike
    """This 3x3 matrix takes the camera's axes to pixels, as in OpenCV."""
    pose: ArrayLike
    """This 4x4 matrix takes OpenCV's camera axes to the file's coordinates."""

class FunctionKeys(TypedDict, total=False):
    formula: _Numbers | None
    """The function gives this, which can read its parameters and the scene."""

class InspectKeys(TypedDict, total=False):
    arcball: bool | _Text | None
    """The arcball's sphere is drawn. Default: `false`."""
    bounds: bool | _Text | None
    """Each mesh's bounding box is drawn. Default: `false`."""
    depth_maps: bool | _Text | None
    """Every light's shadow map is drawn. Default: `false`."""
    light_axes: bool | _Text | None
    """Every light's coordinate frame is drawn. Default: `false`."""
    light_frusta: bool | _Text | None
    """Every light's shadow frustum is drawn. Default: `false`."""
    normals: bool | _Text | None
    """Each vertex's normal is drawn. Default: `false`."""
    pick_ray: bool | _Text | None
    """The ray of the last click is drawn, with its hit. Default: `false`."""
    term: Literal["all", "ambient", "diffuse", "specular", "normal", "uv"] | _Number | _Text | None
    """Lit surfaces show only this term of the lighting. A choice can set it: 0 is `all`, 1 `ambient`, and so on.
    Default: `all`."""
    wireframe: bool | _Text | None
    """The edges of triangles are drawn. Default: `false`."""

class LightKeys(TypedDict, total=False):
    angle: _Number | None
    """A spot light's whole cone is this many degrees wide. Default: `60`."""
    bias: _Number | None
    """This share of the shadow map's depth range replaces the automatic bias; 0 shows acne."""
    color: _Numbers | None
    """The light has this colour. Default: `#ffffff`."""
    falloff: bool | _Text | None
    """The light dims with the square of the distance. Default: `false`."""
    far: _Number | None
    """The shadow map's far plane is at this distance, instead of being fitted to the scene."""
    fov: _Number | None
    """A spot light's shadow map spans this many degrees, instead of being fitted to the scene."""
    intensity: _Number | None
    """This is a linear factor: at 1, a white surface that faces the light shows white. Default: `1`."""
    kind: Literal["directional", "point", "spot"] | None
    """The light gives parallel rays, shines every way, or shines in a cone. Default: `directional`."""
    look_at: _Numbers | None
    """The light shines at this point. Default: `[0, 0, 0]`."""
    look_through: bool | _Text | None
    """The scene is shown as this light sees it. Default: `false`."""
    near: _Number | None
    """The shadow map's near plane is at this distance, instead of being fitted to the scene."""
    parent: _Text | None
    """The light moves with this object, and goes dark while it is hidden."""
    position: _Numbers | None
    """The light is here, in its parent's space. With Z up, it is at [3, -4, 5] unless given. Default: `[3, 5, 4]`."""
    resolution: _Number | _Text | None
    """The shadow map has this many texels along each side."""
    shadows: bool | _Text | None
    """The light casts shadows. Default: `true`."""
    show_axes: bool | _Text | None
    """The light's coordinate frame is drawn. Default: `false`."""
    show_depth: bool | _Text | None
    """The light's depth map is drawn on the near plane of its frustum. Default: `false`."""
    show_frustum: bool | _Text | None
    """The light's shadow frustum is drawn as a wire box. Default: `false`."""
    softness: _Number | None
    """Shadows are hard at 0, and as soft as a large lamp's at about 1. Default: `0.4`."""

class NoteKeys(TypedDict, total=False):
    anchor: Literal["top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"] | None
    """The note is pinned to this part of the view. Default: `top-left`."""
    at: _Numbers | None
    """The note is a callout, with a line to this point, or to the object with this name."""
    color: _Numbers | None
    """The note's words have this colour, or else the theme's."""
    text: _Text | None
    """The note says this."""
    visible: bool | _Text | None
    """If this is false, the note is hidden. Default: `true`."""

class ObjectKeys(TypedDict, total=False):
    align: Literal["left", "center", "right"] | None
    """label: This part of each line is at x = 0. Default: `center`."""
    along: _Number | None
    """It is this far along the path that it follows, from 0 to 1. Default: `time / 10`."""
    alpha_cutoff: _Number | None
    """Instead of being blended, it has holes where its opacity is below this."""
    animation: _Number | _Text | None
    """Only the animation with this name, or this number from 0, plays. A choice can set it: by its options, if they are
    such names, or else by number."""
    caps: bool | _Text | None
    """lathe: Its openings are closed, to make a solid. Default: `false`. tube: Its ends are closed. Default: `true`."""
    casts_shadow: bool | _Text | None
    """It casts shadows. Default: `true`."""
    clearcoat: _Number | None
    """A PBR surface has a clear, smooth varnish of this strength. Default: `0`."""
    color: _Numbers | None
    """It has this colour. With a `texture`, `tint` or `colors`, this multiplies them, and is white unless given.
    Default: `#3f86c0`."""
    colormap: Literal["viridis", "plasma", "inferno", "magma", "cividis", "turbo", "coolwarm", "gray"] | None
    """The colours are this map's. Default: `viridis`."""
    colors: _Numbers | _Text | None
    """polyline, lines, points, mesh: Each of `points` has one of these colours."""
    count: _Number | _Text | None
    """There are this many copies. Their other keys can read the index `i`, and `count`."""
    cut: Mapping[str, Any] | None
    """It and its children lose what lies beyond a plane, and closed solids get a cap there."""
    dash: _Number | None
    """Its lines are broken into dashes of this many pixels, or at 0 are whole. Default: `0`."""
    decimals: _Number | _Text | None
    """text, label: Each number of `values` has this many digits after its point. Default: `0`."""
    depth: _Number | None
    """extrude: It is this thick along Z, about its origin. Default: `1`."""
    drag_axis: _Numbers | None
    """It is dragged along this direction."""
    drag_hinge: _Numbers | None
    """A drag turns it about this axis."""
    drag_limits: _Numbers | None
    """A drag keeps each free coordinate, or the hinge's angle, between these ends."""
    drag_plane: _Numbers | None
    """It is dragged in the plane that has this normal."""
    draggable: bool | _Text | None
    """It can be dragged, in the plane of the view unless another key says how. Default: `false`."""
    duration: _Number | None
    """streamline: The point is carried for this long; backward, if it is negative. Default: `1`."""
    emissive: _Numbers | None
    """It glows with this colour, which lights nothing else. Default: `#000000`."""
    emissive_map: Any
    """This image multiplies `emissive`."""
    facing: _Numbers | None
    """The object turns its +Z to this direction, and stays upright."""
    field: _Number | None
    """implicit: Its surface is where this function of `x`, `y` and `z` is 0."""
    fixed_pitch: bool | _Text | None
    """label: Every character has the same width. Default: `false`."""
    follow: _Text | None
    """The object rides this path, upright and with its +Z forward."""
    from_: _Numbers | None
    """streamline: The point starts here. Default: `[0, 0, 0]`."""
    gizmo: Literal["none", "translate", "rotate", "scale"] | _Number | _Text | None
    """It has a handle of this kind on each axis. A choice can set it: 0 is `none`, 1 `translate`, and so on. Default:
    `none`."""
    grid: _Numbers | None
    """field: The box has this many cells along X, Y and Z. Default: `6`."""
    height: _Number | None
    """cylinder, cone: It is this tall, along Y. Default: `1`. text: A capital letter is this tall. Default: `0.5`.
    label: A capital letter is this tall. Default: `0.1`."""
    holes: _Numbers | None
    """extrude: Each of these is the edge of a hole through it."""
    label: _Text | None
    """This stands beside it, facing the viewer, at a fixed size on screen."""
    label_color: _Numbers | None
    """Its label has this colour, or else one that shows on the background."""
    legend: _Text | None
    """The legend has this title, or else the object's name."""
    line_width: _Number | None
    """Its lines are this many pixels wide. Default: `2`."""
    mapping: Literal["uv", "planar", "view", "triplanar", "cylindrical", "spherical"] | _Number | _Text | None
    """The images are laid on by the mesh's own coordinates, or by this projection. A choice can set it: by its options,
    if they are these words, or else by number, with `uv` as 0. Default: `uv`."""
    material: Literal["phong", "pbr", "unlit"] | None
    """It is lit by this model, which is `pbr` if a key of that model is given. Default: `phong`."""
    matrix: _Numbers | None
    """A 3x3 matrix, or a 2x2 one in XY, acts on it after its `scale` and `rotation`. A 4x4 one takes the place of both,
    and of `position`."""
    metal_rough_map: Any
    """This image's green multiplies `roughness`, and its blue `metallic`."""
    metallic: _Number | None
    """A PBR surface is plastic at 0, and metal at 1. Default: `0`."""
    model: Any
    """The object shows this model file."""
    normal_map: Any
    """This image holds normals in tangent space, with green up."""
    normalize: bool | _Text | None
    """The model is centred, and scaled so that its longest side is 1. Default: `false`."""
    normals: _Numbers | _Text | None
    """mesh: Each of `points` has one of these normals."""
    occlusion_map: Any
    """This image's red multiplies the ambient light."""
    opacity: _Number | None
    """It is clear at 0, and solid at 1. Default: `1`."""
    outline: _Number | _Numbers | _Text | None
    """extrude: This is its edge, as `u` runs from 0 to 1. A point list's name will do."""
    paint: _Numbers | None
    """Each pixel of its triangles has this colour, which can read `x`, `y`, `z`, `u`, `v`, `normal`, `eye`, `light` and
    `lit` there."""
    parent: _Text | None
    """It moves with the object or the widget that has this name."""
    part: Mapping[str, Any] | None
    """Each table changes the parts of the model whose names fit its own, in which `*` is any text."""
    path: _Text | None
    """tube: The tube's middle runs along this path."""
    pick_radius: _Number | None
    """The pointer meets a sphere of this radius in place of its mesh."""
    pick_size: _Numbers | None
    """The pointer meets a box of this size in place of its mesh."""
    pickable: bool | _Text | None
    """If this is false, the pointer passes through it. Default: `true`."""
    point: _Numbers | None
    """surface: This is its point at each `u` and `v` from 0 to 1. curve: This is its point at each `u` from 0 to 1."""
    point_size: _Number | None
    """Its points are this many pixels wide. Default: `4`."""
    points: _Numbers | _Text | None
    """polyline, lines, points, mesh: These are its vertices."""
    position: _Numbers | None
    """Its origin is here, in its parent's space. Default: `[0, 0, 0]`."""
    profile: _Numbers | _Text | None
    """lathe: These `[radius, height]` points are turned, in place of a `radius`."""
    radius: _Number | None
    """sphere: The ball has this radius. Default: `0.5`. cylinder: The cylinder has this radius. Default: `0.5`. cone:
    The cone's base has this radius. Default: `0.5`. torus: The middle of the ring's tube is this far from its centre.
    Default: `0.5`. arrow: The arrow's shaft has this radius. Default: `0.03`. lathe: This is its radius at each height
    `t` from -1 to 1. Default: `0.5`. tube: This is its radius at each `u` of the path, from 0 to 1. Default: `0.05`."""
    range: _Numbers | None
    """These numbers are at the map's ends. The default is the least and the greatest."""
    receives_shadow: bool | _Text | None
    """Shadows fall on it. Default: `true`."""
    repeat: _Numbers | None
    """The images repeat this many times across the surface, each way. Default: `[1, 1]`."""
    rotation: _Numbers | None
    """It is turned by these degrees about its parent's X, then Y, then Z. Default: `[0, 0, 0]`."""
    roughness: _Number | None
    """A PBR surface is a mirror at 0, and chalk at 1. Default: `0.4`."""
    rounding: _Number | None
    """box: Its edges are rounded to this radius. Default: `0`."""
    scalars: _Number | _Numbers | _Text | None
    """Colours show these: a number for each vertex, an expression of its `x`, `y` and `z`, or the name of a property of
    the model."""
    scale: _Numbers | None
    """It is stretched by these factors along its own axes. Default: `1`."""
    scene: _Text | None
    """The object is a part: it shows the objects of this other scene file."""
    segments: _Numbers | _Number | _Text | None
    """lathe: It has this many segments along its outline, and around the axis. Default: `[96, 96]`. surface: It has
    this many segments along `u`, and along `v`. Default: `[96, 96]`. tube: It has this many segments along and around;
    unless given, 32 between keys, and 24. extrude: An edge that reads `u` is made of this many straight pieces.
    Default: `1024`. implicit: The longest side of the box has this many cells. Default: `64`. streamline: The line is
    made of this many straight pieces. Default: `2048`. curve: It is made of this many straight pieces. Default:
    `256`."""
    set: Mapping[str, Any] | None
    """The part's values and widgets with these names follow these expressions."""
    shape: Literal["sphere", "box", "plane", "cylinder", "cone", "torus", "arrow", "lathe", "surface", "tube", "extrude", "implicit", "field", "streamline", "text", "label", "curve", "polyline", "lines", "points", "mesh"] | None
    """The object is this shape, and takes that shape's keys."""
    shininess: _Number | None
    """This is Phong's exponent: the higher it is, the smaller the highlight. Default: `70`."""
    show_normals: bool | _Text | None
    """The normal of each of its vertices is drawn as a short line. Default: `false`."""
    size: _Numbers | None
    """box: Its sides are this long, along X, Y and Z. Default: `1`. plane: Its sides are this long, along X and Z.
    Default: `1`. implicit, field: It fills a box of this size, about its origin. Default: `4`."""
    smooth: bool | _Text | None
    """lathe: A spline joins the profile's points. One that is given twice stays a corner. Default: `false`."""
    snap: _Number | None
    """A drag or a gizmo moves it in steps of this size, or smoothly at 0. Default: `0`."""
    specular: _Number | None
    """This linear factor is the strength of Phong's white highlight. Default: `0.9`."""
    sweep: _Number | None
    """lathe: It is turned through this many degrees, from +X toward +Z. Default: `360`."""
    text: _Text | None
    """text, label: It shows these words. A newline starts another line."""
    texture: Any
    """This image covers it; `brick`, `checker` and `grid` are built in."""
    thickness: _Number | None
    """torus: The ring's tube has this diameter. Default: `0.3`."""
    time: _Number | None
    """The model's animation is at this many seconds, whatever the scene's clock says."""
    tint: _Numbers | None
    """lathe, surface, tube, extrude, implicit, field, streamline, curve: Each vertex has this colour, which can read
    its own `x`, `y` and `z`."""
    tip: _Numbers | None
    """arrow: The arrow ends here. Default: `[0, 1, 0]`."""
    trail: _Number | None
    """A line shows where it has been in this many seconds. Default: `0`."""
    transmission: _Number | None
    """A PBR surface is opaque at 0, and at 1 is glass that tints what lies behind it. Default: `0`."""
    triangles: _Numbers | _Text | None
    """mesh: Each triangle is three indices into `points`, from 0, anticlockwise."""
    two_sided: bool | _Text | None
    """The backs of its faces are drawn too. Default: `true`."""
    up: Literal["auto", "x", "y", "z", "-x", "-y", "-z"] | None
    """This axis of the model is turned to the scene's up; `auto` goes by its file."""
    uvs: _Numbers | _Text | None
    """mesh: Each of `points` has one of these texture coordinates."""
    values: _Numbers | None
    """text, label: These numbers, vectors, matrices or texts take the place of each `{}` in `text`, which is then
    plain."""
    vector: _Numbers | None
    """field: The arrow at each `x`, `y` and `z` shows this. streamline: The point has this velocity at each `x`, `y`
    and `z`."""
    visible: bool | _Text | None
    """If this is false, it is hidden, and so are its children. Default: `true`."""
    wireframe: bool | _Text | None
    """The edges of its faces are drawn over it. Default: `false`."""
    wrap: _Number | None
    """label: A line that would be wider than this is broken."""

class PathKeys(TypedDict, total=False):
    closed: bool | _Text | None
    """The path is a loop, around which `u` wraps. Default: `false`."""
    constant_speed: bool | _Text | None
    """The parameter `u` is a share of the path's length, rather than of its keys. Default: `false`."""
    keys: _Numbers | _Text | None
    """The path passes through these points."""
    knots: Literal["centripetal", "uniform", "chordal"] | None
    """This spacing of knots decides how the path bends between uneven keys. Default: `centripetal`."""
    show: bool | _Text | None
    """The path's keys and its curve are drawn. Default: `false`."""

class PlotKeys(TypedDict, total=False):
    anchor: Literal["top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"] | None
    """The plot is pinned to this part of the view. Default: `top-right`."""
    history: _Number | None
    """The curves show what `y` has been over this many seconds."""
    label: _Text | None
    """The plot has this heading."""
    range: _Numbers | None
    """The plot spans these two values of `y`, or else grows to hold all that it has shown."""
    visible: bool | _Text | None
    """If this is false, the plot is hidden. Default: `true`."""
    x: _Numbers | None
    """The curves run between these two values of `x`. Default: `[0, 1]`."""
    y: _Number | _Numbers | _Text | None
    """Each of these is drawn as a curve. It can read `x`, unless the plot is a history."""

class PointsKeys(TypedDict, total=False):
    add: Literal["click", "draw", "redraw", "none"] | _Number | _Text | None
    """A click adds a point. With `draw`, a drag also adds a run of them, and with `redraw` that run replaces the list.
    A choice can set it: 0 is `click`, 1 `draw`, and so on. Default: `click`."""
    color: _Numbers | None
    """The points' handles have this colour. Default: `#f08c2e`."""
    keep: _Numbers | None
    """Each point keeps its own value of these widgets, which then show and set that of the selected point."""
    least: _Number | _Text | None
    """The user cannot delete a point if fewer than this would be left. Default: `0`."""
    most: _Number | _Text | None
    """The user cannot add a point to a list that has this many. Default: `10000`."""
    parent: _Text | None
    """The points are in this object's space, and are hidden while it is."""
    plane: _Numbers | None
    """Points move in planes with this normal. If it is not given, they move in XY if they all start at one z, and
    otherwise in the plane of the view."""
    start: _Numbers | None
    """The list starts with these points, or else empty. Vectors of 2 lie in XY."""
    visible: bool | _Text | None
    """If this is false, the handles are hidden, and the user cannot edit the list. Default: `true`."""

class SlideKeys(TypedDict, total=False):
    camera: Mapping[str, Any] | None
    """The camera eases to this view, from which the reader can still turn it."""
    set: Mapping[str, Any] | None
    """The values and widgets with these names ease to these constants."""
    text: _Text | None
    """The slide has this caption."""

class TrackKeys(TypedDict, total=False):
    blend: Literal["numbers", "color", "rotation"] | None
    """Values blend part by part, as colours in linear light, or as rotations by quaternion. Default: `numbers`."""
    interpolation: Literal["linear", "smooth", "step"] | None
    """The track moves in this way from one key to the next. Default: `linear`."""
    keys: _Numbers | None
    """The track has these values at these times. All are numbers, or vectors of one size."""
    playback: Literal["once", "loop", "ping-pong"] | None
    """After its last key the track stops, starts again, or runs back. Default: `once`."""

class ValueKeys(TypedDict, total=False):
    formula: _Numbers | None
    """The value always equals this."""
    on: _Numbers | None
    """The value jumps to `set` at each moment that `when` turns true."""
    range: _Numbers | None
    """The value is kept between these two ends."""
    rate: _Numbers | None
    """The value changes by this much each second. The rate may read the value itself."""
    start: _Numbers | None
    """The value starts as this. With no `rate` it stays so, until `--set` or `on` changes it. Default: `0`."""

class WidgetKeys(TypedDict, total=False):
    anchor: Literal["top-left", "top", "top-right", "left", "right", "bottom-left", "bottom", "bottom-right"] | None
    """The widget is pinned to this part of the view, beside any others there."""
    axis: _Numbers | None
    """grip: The grip's children slide in this direction. Default: `[1, 0, 0]`."""
    color: _Numbers | None
    """The widget's moving parts and lamps have this colour."""
    hinge: _Numbers | None
    """grip: The grip's children swing about this axis, instead of sliding."""
    kind: Literal["button", "toggle", "slider", "dial", "choice", "pad", "grip", "panel"] | None
    """The widget is of this kind, and takes that kind's keys."""
    label: _Text | None
    """The widget shows these words, or else its name."""
    layout: Literal["column", "row"] | None
    """panel: The panel's widgets stand above one another, or side by side. Default: `column`."""
    length: _Number | None
    """slider: The centre of the knob travels this far. Default: `1.5`."""
    limits: _Numbers | None
    """grip: The ends of the range are at these distances or degrees, or else at their own values."""
    options: _Numbers | None
    """choice: It has a key for each of these, with those words on it."""
    parent: _Text | None
    """It moves with the object or the widget that has this name."""
    play: _Number | None
    """slider, dial: It runs over its range in this many seconds, again and again, until it is touched. Default: `0`."""
    position: _Numbers | None
    """Its origin is here, in its parent's space. Default: `[0, 0, 0]`."""
    radius: _Number | None
    """dial: The dial's knob has this radius. Default: `0.2`."""
    range: _Numbers | None
    """slider, dial, grip: Its value runs from the first of these ends to the second. Default: `[0, 1]`. pad: Both of
    its numbers run from the first of these ends to the second. Default: `[0, 1]`."""
    rotation: _Numbers | None
    """It is turned by these degrees about its parent's X, then Y, then Z. Default: `[0, 0, 0]`."""
    scale: _Numbers | None
    """It is stretched by these factors along its own axes. Default: `1`."""
    size: _Numbers | None
    """pad: The centre of the puck travels this far, across and up. Default: `0.8`."""
    step: _Number | None
    """slider, dial, pad, grip: Its value lies a whole number of these steps from the first end; at 0 it is smooth.
    Default: `0`."""
    style: Literal["round", "square"] | None
    """The widget's parts have this outline. Default: `round`."""
    sweep: _Number | None
    """dial: The knob turns this many degrees over the whole range. Default: `270`."""
    value: bool | _Text | _Number | _Numbers | None
    """button: A button always starts up, so this can only be false. Default: `false`. toggle: The toggle starts on.
    Default: `false`. slider, dial, grip: It starts at this value, or else at the first end. choice: It starts at the
    option with this index, from 0, or with these words. Default: `0`. pad: It starts at this value, or else in the
    middle."""
    visible: bool | _Text | None
    """If this is false, it is hidden, and so are its children. Default: `true`."""

class Tables:
    def _edit(self, section: Section, name: str | None, keys: dict[str, Any]) -> None: ...
    def set(self, /, **keys: Unpack[TopKeys]) -> None:
        """A Turnery scene."""
    def axes(self, /, **keys: Unpack[AxesKeys]) -> None:
        """The scene has axes, with round ticks and upright numbers."""
    def camera(self, /, **keys: Unpack[CameraKeys]) -> None:
        """The camera says where the scene is seen from."""
    def function(self, name: str, /, **keys: Unpack[FunctionKeys]) -> None:
        """Each key, such as \"f(x, y)\", is a function that expressions can call, and holds its formula."""
    def inspect(self, /, **keys: Unpack[InspectKeys]) -> None:
        """These aids show how the picture is made."""
    def light(self, name: str, /, **keys: Unpack[LightKeys]) -> None:
        """Each table is a light. The first one replaces the studio lights."""
    def note(self, name: str, /, **keys: Unpack[NoteKeys]) -> None:
        """Each table is some text on a plate, of a fixed size on screen."""
    def object(self, name: str, /, **keys: Unpack[ObjectKeys]) -> None:
        """Each table is a shape, a model, a part, or with none of those a group."""
    def path(self, name: str, /, **keys: Unpack[PathKeys]) -> None:
        """Each table is a Catmull-Rom spline, which expressions call as NAME(u)."""
    def plot(self, name: str, /, **keys: Unpack[PlotKeys]) -> None:
        """Each table is a graph on a plate, which is pinned to the view."""
    def points(self, name: str, /, **keys: Unpack[PointsKeys]) -> None:
        """Each table is a list of points that the user edits. Its name stands wherever a list of vectors does."""
    def slide(self, /, **keys: Unpack[SlideKeys]) -> None:
        """Each table is a step of an explanation. It keeps what the slides before it set."""
    def track(self, name: str, /, **keys: Unpack[TrackKeys]) -> None:
        """Each table holds keyframes, which expressions read as NAME or NAME(seconds)."""
    def value(self, name: str, /, **keys: Unpack[ValueKeys]) -> None:
        """Each table is a value, which expressions read by its name. `NAME = ...` is short for its `formula`, or with
        no expression for its `start`."""
    def widget(self, name: str, /, **keys: Unpack[WidgetKeys]) -> None:
        """Each table is a control, whose value expressions read by its name."""
