"""Each name of the module, as it was first released."""

from pathlib import Path

import numpy as np

import turnery

points = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
scene = turnery.Scene(floor=True)
scene.set(title="A card")
scene.object(
    "card", shape="mesh", points=points, triangles=[[0, 1, 2], [0, 2, 3]], scalars=points[:, 0], opacity="fade"
)
scene.widget("fade", kind="slider", value=1, anchor="bottom")
scene.camera(from_=[0, 0, 1])
scene.camera(position=[0, 0, 5], look_at=[0, 0, 0], fov=40)
scene["fade"] = 0.5
assert scene["fade"] == 0.5

view = scene.render(size=(640, 480), passes=["color", "depth", "normal", "id"], backend="cpu")
assert (view.color.shape, view.color.itemsize, view.depth.itemsize, view.id.itemsize) == ((480, 640, 4), 1, 4, 4)
assert (view.depth[240, 320], view.depth[0, 0], view.names[view.id[240, 320]]) == (5, np.inf, "card")
assert view.normal[240, 320].tolist() == [0, 0, 1] and not view.orthographic
scene.camera(K=view.K, pose=view.pose)

hits = scene.cast(origins=np.array([[0.5, 0, 2], [3, 0, 2]]), directions=[0, 0, -1])
assert (hits.distance.tolist(), hits.triangle.tolist(), hits.object.tolist()) == ([2, np.inf], [0, -1], [1, 0])
assert (hits.point[0].tolist(), hits.normal[0].tolist(), hits.names) == ([0.5, 0, 0], [0, 0, 1], ["", "card"])

assert scene.play("drag fade to 1", size=(640, 480))["values"]["fade"] == 1
for name in ("card.html", "card.png", "card.toml"):
    scene.export(name, size=(64, 48), force=True)
Path("text.toml").write_text(scene.to_toml())
assert turnery.load("text.toml").info()["area"] == turnery.load("card.toml").info(full=True)["area"] == 4

arm = turnery.load("arm.urdf", up="z", view=(30, 20), hide=["*upper"], floor=False, set={"shoulder": 90})
assert arm["shoulder"] == 90 and callable(arm.show)
assert issubclass(turnery.Error, Exception) and isinstance(view, turnery.View) and isinstance(hits, turnery.Hits)
assert turnery.__version__
