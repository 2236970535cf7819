"""Depth, normals and objects, held to closed forms."""

import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from shapes import OFF_CENTRE, SIZE, box_depth, differs, pose_at, rays_of, square, write_box

import turnery

DATA = ["depth", "normal", "id"]
EXTENTS = (2.0, 3.0, 5.0)


def rays(view):
    return rays_of(view.K, view.pose, view.depth.shape, view.orthographic)


@pytest.mark.parametrize("center", [(1, 2, 3), (500_000, 4_000_000, 300)])
@pytest.mark.parametrize("options", [{}, {"up": "z", "view": (30, 20)}, {"up": "-x", "ortho": True}])
def test_a_box_has_its_true_depth_and_normals_in_the_files_coordinates(center, options):
    write_box("box.obj", EXTENTS, center)
    view = turnery.load("box.obj", **options).render(SIZE, DATA)
    origins, directions = rays(view)
    np.testing.assert_allclose(view.depth, box_depth(origins, directions, EXTENTS, center), rtol=1e-5)
    seen = view.id > 0
    assert 0.05 < seen.mean() < 0.9 and np.array_equal(seen, np.isfinite(view.depth))
    shares = (origins[seen] + directions[seen] * view.depth[seen, None] - center) / EXTENTS * 2
    np.testing.assert_allclose((view.normal[seen] * shares).sum(-1), 1, atol=1e-4)
    assert not view.normal[~seen].any()


def test_depth_projects_back_onto_a_sphere_and_leaves_out_the_floor_and_widgets():
    scene = turnery.Scene(floor=True)
    scene.object("ball", shape="sphere", radius="r", position=[1, 2, 3])
    scene.object("block", shape="box", position=[4, 2, 3])
    scene.widget("r", kind="slider", range=[0, 2], value=1, anchor="bottom")
    scene.widget("knob", kind="dial", position=[1, 2, 5])
    scene["r"] = 1.5
    view = scene.render((320, 240), DATA)
    assert view.names == ["", "ball", "block"] and set(np.unique(view.id)) == {0, 1, 2}
    origins, directions = rays(view)
    on = view.id == 1
    offsets = origins[on] + directions[on] * view.depth[on, None] - [1, 2, 3]
    # Its flat facets lie a little inside the true sphere.
    radii = np.linalg.norm(offsets, axis=1)
    assert radii.min() > 1.495 and radii.max() < 1.50001
    np.testing.assert_allclose(view.normal[on], offsets / radii[:, None], atol=2e-3)


@pytest.mark.parametrize("backend", ["cpu", "gpu"])
@pytest.mark.parametrize("eye", [(7, 5, 9), (-3, -11, 2)])
def test_colour_and_depth_line_up_under_an_off_centre_camera(backend, eye):
    write_box("box.obj", EXTENTS, (0, 0, 0))
    scene, pose = turnery.load("box.obj", up="z", floor=False, background="transparent"), pose_at(eye, up=(1, 1, 1))
    scene.camera(K=OFF_CENTRE, pose=pose)
    view = scene.render(SIZE, ["color", "depth"], backend)
    np.testing.assert_allclose(view.K, OFF_CENTRE)
    np.testing.assert_allclose(view.pose, pose, atol=1e-5)
    expected = box_depth(*rays_of(OFF_CENTRE, pose, SIZE[::-1]), EXTENTS, (0, 0, 0))
    np.testing.assert_allclose(view.depth, expected, rtol=1e-5)
    alpha = view.color[..., 3]
    assert np.isfinite(expected[alpha == 255]).all() and np.isinf(expected[alpha == 0]).all()
    assert alpha.sum() / 255 == pytest.approx(np.isfinite(expected).sum(), rel=0.03)


def test_a_views_own_matrices_give_the_same_view():
    write_box("box.obj", EXTENTS, (1, 2, 3))
    scene = turnery.load("box.obj", up="z", view=(50, 25))
    first = scene.render(SIZE, ["color", "depth"])
    scene.camera(position=[9, 9, 9])
    scene.camera(K=first.K, pose=first.pose)
    second = scene.render(SIZE, ["color", "depth"])
    np.testing.assert_allclose(second.depth, first.depth, rtol=1e-5)
    assert differs(first.color, second.color) < 0.01


def test_a_models_camera_is_placed_in_its_files_coordinates():
    write_box("box.obj", EXTENTS, (1, 2, 3))
    scene = turnery.load("box.obj", up="z")
    scene.camera(position=[9, 7, 5], look_at=[1, 2, 3], fov=40)
    view = scene.render((160, 90), "depth")
    np.testing.assert_allclose(view.pose, pose_at((9, 7, 5), (1, 2, 3), (0, 0, 1)), atol=1e-5)
    assert view.K[1, 1] == pytest.approx(45 / np.tan(np.radians(20)), rel=1e-5)


def test_a_camera_that_is_moved_sees_what_one_that_began_there_does():
    moved, fresh = square(), square()
    moved.render(SIZE)
    for scene in (moved, fresh):
        scene.camera(position=[2, 1, 4], look_at=[0, 0.2, 0], fov=50)
    first, second = moved.render(SIZE), fresh.render(SIZE)
    np.testing.assert_allclose(first.K, second.K, rtol=1e-5)
    assert differs(first.color, second.color) == 0


def test_rays_find_what_the_slab_method_does():
    write_box("box.obj", EXTENTS, (1, 2, 3))
    eye, directions = np.array([9.0, 8, 7]), np.random.default_rng(1).normal([-8, -6, -4], 2, (50, 40, 3))
    hits = turnery.load("box.obj", up="z").cast(eye, directions)
    steps = box_depth(eye, directions, EXTENTS, (1, 2, 3))
    np.testing.assert_allclose(hits.distance, steps * np.linalg.norm(directions, axis=-1), rtol=1e-6)
    hit = np.isfinite(steps)
    assert 0.2 < hit.mean() < 0.8
    np.testing.assert_allclose(hits.point[hit], eye + directions[hit] * steps[hit, None], atol=1e-5)
    np.testing.assert_allclose((hits.normal * (hits.point - (1, 2, 3)) / EXTENTS)[hit].sum(-1), 0.5, atol=1e-5)
    assert (hits.triangle[~hit] == -1).all() and np.array_equal(hits.object > 0, hit)


def test_rays_name_the_triangle_and_the_object_and_may_be_one_or_none():
    hits = square().cast([[0.5, -0.5, 2], [-0.5, 0.5, 2]], [0, 0, -1])
    assert hits.triangle.tolist() == [0, 1] and hits.names[hits.object[0]] == "card"
    assert square().cast([0.1, 0, 2], [0, 0, -3]).distance == 2
    assert square().cast(np.zeros((0, 3)), [0, 0, 1]).point.shape == (0, 3)


def test_the_command_writes_views_that_numpy_reads(command):
    write_box("box.obj", EXTENTS, (1, 2, 3))
    command("render box.obj --up z --out-dir set --views 5 --passes color,depth,normal,id --size 96x72")
    record = json.loads(Path("set/cameras.json").read_text())
    for view in record["views"]:
        depth, normal, ids = (np.load(f"set/{view[name]}") for name in DATA)
        expected = box_depth(*rays_of(view["K"], view["pose"], (72, 96)), EXTENTS, (1, 2, 3))
        np.testing.assert_allclose(depth, expected, rtol=1e-5)
        assert normal.shape == (72, 96, 3) and np.array_equal(ids > 0, np.isfinite(depth))
        assert np.isinf(depth[[0, -1]]).all() and np.isinf(depth[:, [0, -1]]).all()
        with Image.open(f"set/{view['color']}") as picture:
            assert picture.size == (96, 72)
    eyes = np.array([view["pose"] for view in record["views"]])[:, :3, 3]
    np.testing.assert_allclose(eyes[:, 2], eyes[0, 2], rtol=1e-5)
    turns = np.diff(np.unwrap(np.arctan2(*(eyes - eyes.mean(0))[:, :2].T)))
    np.testing.assert_allclose(np.abs(turns), np.radians([72] * 4), rtol=1e-4)
