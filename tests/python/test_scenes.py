"""Tables, state, and the ways out of Python."""

import json
import os
from pathlib import Path

import numpy as np
import pytest
import trimesh
from PIL import Image
from shapes import SIZE, SQUARE, differs, pose_at, square, write_box

import turnery


def fading():
    scene = square(scalars=SQUARE[:, 0] / 10, opacity="fade")
    scene.widget("fade", kind="slider", value=1, anchor="bottom")
    return scene


def drawn_by(command, file, size=(320, 180)):
    command(f"render {file} -o drawn.png --size {size[0]}x{size[1]}")
    with Image.open("drawn.png") as picture:
        return np.asarray(picture.convert("RGBA"))


def test_every_table_of_the_schema_has_its_method(command):
    for name, table in json.loads(command("schema"))["properties"].items():
        assert callable(getattr(turnery.Scene, name, None)) == (table.get("type") in ("object", "array"))


def test_tables_merge_and_none_removes_a_key():
    scene = turnery.Scene(title="Two")
    scene.function("twice(x)", formula="2 * x")
    scene.value("side", formula="twice(1.5)")
    scene.object("block", shape="box", size="side", position=np.float32([0.1, 0, 0]))
    assert "position = [0.1, 0, 0]" in scene.to_toml()
    scene.object("block", position=None)
    scene.camera(from_=(0, 0, 1))
    assert scene["side"] == 3 and scene.info()["bounds"]["max"] == [1.5] * 3
    np.testing.assert_allclose(scene.render(SIZE).pose[:3, 2], [0, 0, -1], atol=1e-6)


def test_a_name_may_come_later_and_a_mistake_can_be_mended():
    scene = square(opacity="fade")
    with pytest.raises(turnery.Error, match="fade"):
        scene.render(SIZE)
    scene.value("fade", start=0.5)
    assert scene.render(SIZE).color.shape == (72, 96, 4)


def test_the_state_outlives_an_edit():
    scene = fading()
    scene.points("pins", start=[[0, 0, 0]])
    scene["pins"] = np.eye(3)
    state = scene.play("drag fade to 0.25\nwait 2")
    assert state["values"]["fade"] == pytest.approx(0.25, abs=0.01)
    scene.value("now", formula="time")
    assert (scene["fade"], scene["now"]) == (state["values"]["fade"], pytest.approx(2))
    assert scene["pins"] == np.eye(3).tolist()


@pytest.mark.parametrize("camera", [{}, {"position": [1, 2, 5], "fov": 40}, {"pose": pose_at((3, 1, 4), up=(1, 3, 0))}])
def test_a_scene_file_shows_what_python_did(command, camera):
    scene = fading()
    scene["fade"] = 0.5
    scene.camera(**camera)
    Path("text.toml").write_text(scene.to_toml())
    os.mkdir("out")
    scene.export("out/files.toml")
    assert sorted(os.listdir("out")) == [f"files.card.{key}.npy" for key in ("points", "scalars", "triangles")] + [
        "files.toml"
    ]
    shown = scene.render((320, 180)).color
    assert differs(shown, fading().render((320, 180)).color) > 0.02
    for file in ("text.toml", "out/files.toml"):
        assert differs(drawn_by(command, file), shown) < 0.002


def test_a_loaded_file_keeps_its_comments_and_is_not_replaced_unasked():
    text = "# Mine\n[object.ball]\nshape = 'sphere' # round\n"
    Path("ball.toml").write_text(text)
    scene = turnery.load(Path("ball.toml"))
    scene.object("ball", radius=2)
    assert scene.to_toml() == text + "radius = 2\n"
    with pytest.raises(turnery.Error, match=r"ball\.toml"):
        scene.export("ball.toml")
    assert Path("ball.toml").read_text() == text
    scene.export("ball.toml", force=True)
    assert turnery.load("ball.toml").info()["bounds"]["max"][1] == 2


def test_a_model_takes_tables_in_its_own_coordinates_wherever_the_program_has_gone(command):
    write_box("box.obj", (2, 3, 5), (1, 2, 3))
    scene = turnery.load("box.obj", up="z", color="red")
    assert scene.info() == json.loads(command("info box.obj --up z --color red --json"))
    os.mkdir("elsewhere")
    os.chdir("elsewhere")
    scene.object("ball", shape="sphere", position=[1, 2, 9])
    hits = scene.cast([1, 2.01, 7], [[0, 0, -1], [0, 0, 1]])
    assert [hits.names[it] for it in hits.object] == ["model", "ball"] and hits.distance[0] == 1.5
    assert 'model = "box.obj"' in scene.to_toml()


def test_pictures_and_models_are_exported_by_their_names():
    scene = fading()
    scene.export("card.png", size=SIZE)
    with Image.open("card.png") as picture:
        assert np.array_equal(picture.convert("RGBA"), scene.render(SIZE).color)
    square().export("card.stl")
    assert trimesh.load("card.stl").area == 4


def test_a_lesser_fault_is_a_warning_at_the_callers_line():
    Path("wedge.obj").write_text("mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl a\nf 1 2 3\n")
    with pytest.warns(UserWarning, match=r"gone\.mtl") as heard:
        scene = turnery.load("wedge.obj")
    assert heard[0].filename == __file__ and "gone.mtl" in scene.info()["warnings"][0]


def test_the_command_has_its_player_and_its_statuses(command):
    command("export demo:starter -o starter.html")
    assert Path("starter.html").stat().st_size > 1e6
    assert "gone.obj" in command("info gone.obj", status=1)
    assert command("--version").split() == ["turnery", turnery.__version__]
    command("render", status=2)
