"""What goes in: arrays, images and the objects of trimesh; and what is refused."""

import numpy as np
import pytest
import trimesh
from PIL import Image
from shapes import FACES, OFF_CENTRE, SIZE, SQUARE, square

import turnery

RED, BLUE = [255, 0, 0], [0, 0, 255]


def seen_from_front(scene):
    scene.camera(position=[0, 0, 6])
    return scene.render(SIZE).color


def strongest(pixel):
    return "rgb"[np.argmax(pixel[:3])]


@pytest.mark.parametrize(
    "arrange",
    [
        *(lambda it, dtype=dtype: it.astype(dtype) for dtype in ["f2", "f4", ">f8", "g", "i1", ">i4", "i8"]),
        np.asfortranarray,
        lambda it: np.repeat(it, 2, axis=1)[:, ::2],
        lambda it: it[::-1].copy()[::-1],
        lambda it: it.tolist(),
        lambda it: [tuple(row) for row in it],
    ],
)
def test_any_dtype_and_layout_gives_the_same_picture(arrange):
    arranged = square(points=arrange(SQUARE), triangles=arrange(FACES))
    assert np.array_equal(arranged.render(SIZE).color, square().render(SIZE).color)
    assert arranged.info()["area"] == 4


def test_an_array_is_copied_when_it_is_given():
    points = SQUARE.astype(float)
    scene = square(points=points)
    points *= 2
    assert scene.info()["area"] == 4


@pytest.mark.parametrize(
    "colors",
    [np.uint8([RED, BLUE, BLUE, RED]), np.array([RED, BLUE, BLUE, RED]) / 255, ["red", "blue", "blue", "red"]],
)
def test_colours_are_bytes_fractions_or_names(colors):
    picture = seen_from_front(square(colors=colors))
    assert [strongest(picture[36, x]) for x in (38, 58)] == ["r", "b"]


@pytest.mark.parametrize(
    "form", [np.uint8, lambda it: np.array(it) / 255, lambda it: Image.fromarray(np.uint8(it)).quantize()]
)
def test_an_image_is_a_texture_with_its_first_row_on_top(form):
    picture = seen_from_front(square(uvs=SQUARE[:, :2] / 2 + 0.5, texture=form([[RED]] * 4 + [[BLUE]] * 4)))
    assert [strongest(picture[y, 48]) for y in (29, 43)] == ["r", "b"]


def test_scalars_go_through_the_colour_map():
    picture = seen_from_front(square(scalars=SQUARE[:, 0] * 1e-3, legend=""))
    # Viridis goes from purple to yellow.
    assert strongest(picture[36, 37]) == "b" and picture[36, 59, 2] < picture[36, 59, 1] / 2


def test_trimesh_objects_keep_their_measures_and_colours():
    ring = trimesh.creation.torus(2, 0.5)
    scene = turnery.Scene()
    scene.object("ring", model=ring)
    for facts in (scene.info(full=True), turnery.load(ring, up="z").info(full=True)):
        assert (facts["triangles"], facts["volume"]) == (len(ring.faces), pytest.approx(ring.volume, rel=1e-5))
    for paint in ({"face_colors": [BLUE] * 2}, {"vertex_colors": [BLUE] * 4}):
        scene = turnery.Scene()
        card = trimesh.Trimesh(SQUARE, FACES, **paint)
        scene.object("card", model=card)
        for shown in (scene, turnery.load(card)):
            red, _, blue, _ = seen_from_front(shown)[36, 48]
            assert blue > 2 * int(red)
    for model, kind, count in [
        (trimesh.PointCloud(ring.vertices), "points", len(ring.vertices)),
        (trimesh.Scene([ring, trimesh.creation.box()]), "triangles", len(ring.faces) + 12),
    ]:
        scene = turnery.Scene()
        scene.object("it", model=model)
        assert scene.info()[kind] == turnery.load(model).info()[kind] == count


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"points": np.zeros((4, 2))}, r"`points` takes an array of shape \(n, 3\).*\(4, 2\)"),
        ({"points": np.zeros((2, 2, 3))}, "one or two axes"),
        ({"points": np.zeros((0, 3))}, "`points` is empty"),
        ({"points": SQUARE * [[1], [1], [np.nan], [1]]}, "row 2 holds NaN"),
        ({"points": SQUARE * 1e300}, "less than 3e38"),
        ({"points": SQUARE * 1j}, "real numbers"),
        ({"triangles": FACES + 1}, "4"),
        ({"triangles": FACES - 1}, "row 0 holds -1"),
        ({"triangles": FACES + 0.5}, "whole"),
        ({"triangles": FACES * 2**32}, "triangle 0 uses vertex"),
        ({"scalars": np.ones(3)}, "3.*4|4.*3"),
        ({"colors": np.ones((5, 3))}, "5.*4|4.*5"),
        ({"texture": np.ones((2, 2, 2))}, "image of shape"),
        ({"texture": np.full((2, 2), np.nan)}, "from 0 to 1"),
        ({"position": object()}, "not object"),
        ({"colour": "red"}, "did you mean `color`"),
    ],
)
def test_a_bad_key_is_refused_by_the_call_that_gives_it(keys, cause):
    scene = square()
    with pytest.raises(turnery.Error, match=cause):
        scene.object("card", **keys)
    assert scene.info()["area"] == 4


@pytest.mark.parametrize(
    ("act", "cause"),
    [
        (lambda it: it.render((0, 10)), "`size`"),
        (lambda it: it.render((10.5, 10)), "`size`"),
        (lambda it: it.render(SIZE, ["rgb"]), "`passes`"),
        (lambda it: it.render(SIZE, backend="egl"), "`backend`"),
        (lambda it: it.render(SIZE).depth, "no `depth`"),
        (lambda it: it.cast([[0, 0]], [[0, 0, 1]]), "`origins` must have shape"),
        (lambda it: it.cast([[0, 0, 1]], [[0, np.nan, 1]]), r"`directions` holds nan at \[0, 1\]"),
        (lambda it: it.cast(np.ones((2, 3)), np.ones((3, 3))), "has shape"),
        (lambda it: it.cast([0, 0, 1], [0, 0, 0]), "zeros"),
        (lambda it: it.camera(pose=np.eye(4) * [2, 1, 1, 1]), "rotation"),
        (lambda it: it.camera(pose=np.eye(3)), "shape"),
        (lambda it: it.camera(K=OFF_CENTRE.T), "`K` must be"),
        (lambda it: it.camera(K=OFF_CENTRE, fov=30), "not both"),
        (lambda it: it.camera(position=[0, np.nan, 1]), "position"),
        (lambda it: it["gone"], "no widget or value"),
        (lambda it: it.__setitem__("gone", 1), "no widget or value"),
        (lambda it: it.play("expect 1 > 2"), "script:1"),
        (lambda it: it.export("card.doc"), "card.doc"),
        (lambda it: it.export("no/folder/card.png"), "no/folder"),
        (lambda _: turnery.load("gone.obj"), "gone.obj"),
        (lambda _: turnery.load("gone.toml"), "gone.toml"),
        (lambda _: turnery.load("demo:teapot", up="w"), "auto, x, y, z"),
        (lambda _: turnery.load("demo:teapot", zoom=2), "zoom"),
        (lambda _: turnery.load(3), "not int"),
    ],
)
def test_a_bad_call_is_refused_and_leaves_the_scene_as_it_was(act, cause):
    scene = square()
    before = scene.render(SIZE).color
    with pytest.raises(turnery.Error, match=cause):
        act(scene)
    assert np.array_equal(scene.render(SIZE).color, before)
