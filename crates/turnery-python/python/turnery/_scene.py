"""A scene: its tables, its state, and all that can be made of it."""

from __future__ import annotations

import json
import os
import sys
import threading
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from . import _editing, _showing
from ._native import Document, Error, Source, Stage
from ._recipe import Recipe, file_name, new_document, setting
from ._results import Hits, View
from ._schema import Section
from ._tables import Tables
from ._values import Attachment, finite, is_trimesh, model_file, numeric, plain

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._tables import TopKeys

_SIZE = (1280, 720)
_LONGEST_SIDE = 16_384
#: Each with the axes that it has beyond height and width.
_PASSES = {"color": (4,), "depth": (), "normal": (3,), "id": ()}


class Scene(Tables):
    """It has a method for each table of a scene file, with the table's keys as keywords.

    Calling one again changes those keys, and `None` removes a key. The keywords here are those at the top of a file.
    """

    def __init__(self, **keys: Unpack[TopKeys]) -> None:
        self.__setstate__(Recipe(new_document()))
        self.set(**keys)

    def __getstate__(self) -> Recipe:
        return self._recipe

    def __setstate__(self, recipe: Recipe) -> None:
        self._recipe = recipe
        self._stage: Stage | None = None
        self._up: str | None = None
        self._warnings: list[str] = []
        self._lock = threading.RLock()

    @classmethod
    def _of(cls, recipe: Recipe) -> Scene:
        scene = cls.__new__(cls)
        scene.__setstate__(recipe)
        return scene

    @contextmanager
    def _staged(self) -> Iterator[Stage]:
        """The scene, built if it has changed, for this thread alone."""
        with self._lock:
            if self._stage is None or self._stage.is_lost():
                self._stage = None
                stage = self._recipe.source().load()
                if self._recipe.models and self._up is None:
                    self._up = json.loads(stage.info(False, []))["up"]
                self._aim(stage, self._recipe, takes_table=bool(self._recipe.models))
                self._stage = stage
            yield self._stage
            self._warn(self._stage.take_warnings())

    def _aim(self, stage: Stage, recipe: Recipe, takes_table: bool) -> None:
        if takes_table and recipe.document.get(["camera"]):
            stage.take_camera(_editing.camera_alone(recipe, self._up or recipe.document.get(["up"]) or "y"))
        if recipe.pose:
            stage.set_pose(recipe.pose)
        if recipe.intrinsics:
            stage.set_intrinsics(recipe.intrinsics)

    def _warn(self, texts: Iterable[str]) -> None:
        for text in texts:
            if text not in self._warnings:
                self._warnings.append(text)
                warnings.warn(text, stacklevel=_depth_of_caller())

    def _as_document(self, recipe: Recipe) -> Recipe:
        return recipe.as_document(self._up or self.info()["up"]) if recipe.models else recipe

    def _edit(self, section: Section, name: str | None, keys: dict[str, Any]) -> None:
        with self._lock:
            if section.name == "camera":
                self._move_camera(_editing.with_camera(self._recipe, section, keys))
            else:
                self._recipe = _editing.with_table(self._as_document(self._recipe), section, name, keys)
                self._stage = None

    def _move_camera(self, recipe: Recipe) -> None:
        """Spares the scene a rebuild where it can, since a data set moves the camera for each picture."""
        is_placed = _editing.has_placed_camera(recipe)
        stage, self._stage = self._stage, None
        if stage and not stage.is_lost() and is_placed and _editing.has_still_camera(self._recipe):
            self._aim(stage, recipe, takes_table=True)
            self._stage = stage
        elif is_placed:
            self._aim(Recipe(new_document()).source().load(), recipe, takes_table=True)
        else:
            recipe = self._as_document(recipe)
        self._recipe = recipe

    def _portable(self) -> Recipe:
        """With the camera among the settings, as a page, a window and a file need it."""
        with self._lock:
            recipe = self._recipe
            if not recipe.has_own_camera():
                return recipe
            with self._staged() as stage:
                recipe = replace(recipe, pose=None, intrinsics=None).with_settings(dict(stage.camera()))
            return replace(recipe, document=new_document(recipe.document.name())) if recipe.models else recipe

    def _keep(self, settings: dict[str, str]) -> None:
        moves_camera = any(name.startswith("camera.") for name in settings)
        self._recipe = (self._portable() if moves_camera else self._recipe).with_settings(settings)

    def __getitem__(self, name: str) -> Any:  # noqa: ANN401
        """What a widget, a value or a point list holds."""
        with self._staged() as stage:
            values = json.loads(stage.state())["values"]
        if name not in values:
            raise Error(f"there is no widget or value named `{name}`; the scene has {', '.join(values) or 'none'}")
        return values[name]

    def __setitem__(self, name: str, value: object) -> None:
        """Sets a part of the state, as `--set` does."""
        text = setting(name, value)
        with self._staged() as stage:
            stage.set(name, text)
            self._keep({name: text})

    #: Without this, Python would take `__getitem__` for a list's.
    __iter__ = None

    def render(
        self,
        size: tuple[int, int] = _SIZE,
        passes: Iterable[Literal["color", "depth", "normal", "id"]] = ("color",),
        backend: Literal["auto", "gpu", "cpu"] = "auto",
    ) -> View:
        """Draws the scene, `size` being its width and height. `backend` draws only the colour."""
        wanted = [passes] if isinstance(passes, str) else list(passes)
        if not wanted or any(name not in _PASSES for name in wanted):
            raise Error(f"`passes` takes one or more of {', '.join(_PASSES)}, not {wanted}")
        width, height = _checked(size)
        with self._staged() as stage:
            seen = stage.render((width, height), wanted, str(backend))
        if "id" in wanted:
            seen["id"] = seen["id"].view(np.int32)
        arrays = {name: seen[name].reshape(height, width, *axes) for name, axes in _PASSES.items() if name in wanted}
        return View(arrays, seen["names"], np.array(seen["K"]), np.array(seen["pose"]), seen["orthographic"])

    def cast(self, origins: ArrayLike, directions: ArrayLike) -> Hits:
        """Finds the nearest hit of each ray. The arrays are of shape (..., 3), and are broadcast together."""
        origins, directions = finite("origins", origins, (3,)), finite("directions", directions, (3,))
        try:
            arrays = np.broadcast_arrays(origins, directions)
        except ValueError:
            raise Error(f"`origins` has shape {origins.shape}, but `directions` has shape {directions.shape}") from None
        with self._staged() as stage:
            hits = stage.cast(*(np.require(array, requirements=["C", "A"]).reshape(-1, 3) for array in arrays))
        shape = arrays[0].shape[:-1]
        return Hits(
            distance=hits["distance"].reshape(shape),
            triangle=hits["triangle"].reshape(shape),
            point=hits["point"].reshape(*shape, 3),
            normal=hits["normal"].reshape(*shape, 3),
            object=hits["object"].view(np.int32).reshape(shape),
            names=hits["names"],
        )

    def info(self, full: bool = False) -> dict[str, Any]:
        """What `turnery info --json` prints. `full` adds whether it is watertight, and its volume."""
        with self._staged() as stage:
            self._warn(stage.take_warnings())
            facts: dict[str, Any] = json.loads(stage.info(bool(full), self._warnings))
        return facts

    def play(self, script: str, size: tuple[int, int] = _SIZE) -> dict[str, Any]:
        """Runs a script's text, and gives what `turnery play --json` prints. The scene keeps the state."""
        with self._staged() as stage:
            try:
                self._keep(dict(stage.play(script, *_checked(size))))
            except Error:
                # The steps before the one that failed are undone.
                self._stage = None
                raise
            state: dict[str, Any] = json.loads(stage.state())
            self._recipe = replace(self._recipe, options=self._recipe.options | {"time": state["time"]})
        return state

    def export(self, path: str | os.PathLike[str], *, size: tuple[int, int] = _SIZE, force: bool = False) -> None:
        """Writes a page (.html), a picture (.png, .jpg, .webp), a scene file (.toml) or a model, by its name.

        `size` is a picture's. Only with `force` does it replace a file that the scene was made from.
        """
        path = os.fsdecode(path)
        with self._staged() as stage:
            match PurePath(path).suffix.lower():
                case ".html" | ".htm":
                    stage.save_files([(path, self._page().encode())], force)
                case ".png" | ".jpg" | ".jpeg" | ".webp":
                    stage.save_picture(path, _checked(size), force)
                case ".toml":
                    stage.save_files(self._scene_files(path), force)
                case _:
                    self._warn(stage.save_model(path, force))

    def _page(self) -> str:
        page, faults = self._source().page()
        self._warn(faults)
        return page

    def _source(self) -> Source:
        return self._portable().source()

    def _written(self) -> Recipe:
        """With the state and the camera in the document."""
        with self._lock:
            recipe = Scene._of(self._as_document(self._recipe))._portable()
        return replace(recipe, document=recipe.source().load().document()) if recipe.settings else recipe

    def _scene_files(self, path: str) -> list[tuple[str, bytes]]:
        recipe, (folder, stem) = self._written(), (os.path.dirname(path), PurePath(path).stem)
        document, files = recipe.document.copy(), []
        for place, attachment in recipe.attachments.items():
            name = f"{stem}.{file_name(place, attachment)}"
            document.edit(place[:-1], {place[-1]: name})
            files.append((os.path.join(folder, name), attachment.content))
        return [*files, (path, document.to_toml().encode())]

    def to_toml(self) -> str:
        """The text of a scene file, with the arrays written out. `export` puts those in files beside it instead."""
        recipe, advice = self._written(), 'write it with `export("scene.toml")`'
        document = recipe.document.copy()
        for place, attachment in recipe.attachments.items():
            if attachment.extension != "npy":
                raise Error(f"`{'.'.join(place)}` cannot be written as text; {advice}")
            document.edit(place[:-1], {place[-1]: attachment.as_list()})
        text = document.to_toml()
        try:
            Document(document.name(), text.encode())
        except Error as cause:
            raise Error(f"{cause}; {advice}") from None
        return text

    def show(self, size: tuple[int, int] = _SIZE) -> None:
        """Opens a window, and returns when it is closed. What is changed there does not change this scene."""
        _showing.show_window(self._source(), _checked(size))

    def _repr_mimebundle_(self, **_: object) -> dict[str, str | bytes]:
        picture = self.render(_showing.FIGURE_SIZE)._repr_png_() or b""
        return {"text/html": _showing.figure(self._page(), picture), "image/png": picture}

    def __repr__(self) -> str:
        return f"<turnery.Scene {', '.join(self._recipe.models) or self._recipe.document.name()}>"


def load(*files: object, **options: object) -> Scene:
    """Opens a scene file, `demo:NAME`, or models: files, or objects of trimesh.

    The keywords are the command's options, as in `up="z"`, `view=(30, 20)`, `hide=["lid"]` or `set={"hue": 90}`.
    """
    attachments: dict[tuple[str, ...], Attachment] = {}
    names = []
    for number, file in enumerate(files, 1):
        if is_trimesh(file):
            names.append(f"mesh{number}.glb")
            attachments[(names[-1],)] = model_file(file)
        elif isinstance(file, str | os.PathLike):
            names.append(os.fsdecode(file))
        else:
            raise Error(f"`load` takes the name of a file or an object of trimesh, not {type(file).__name__}")
    if not names:
        raise Error("`load` takes the name of a file")
    given = {name: plain(name, value) for name, value in options.items() if value is not None}
    if not isinstance(state := given.pop("set", {}), dict):
        raise Error("`set` takes a dictionary")
    settings = {name: setting(name, value) for name, value in state.items()}
    if len(names) == 1 and (names[0].startswith("demo:") or names[0].lower().endswith(".toml")):
        recipe = Recipe(Document.read(names[0]), is_read=True, options=given, settings=settings)
        recipe = recipe.edited((), {"floor": given["floor"]}) if "floor" in given else recipe
    else:
        document = new_document(PurePath(names[0]).stem + ".toml")
        recipe = Recipe(document, tuple(names), options=given, attachments=attachments, settings=settings)
    scene = Scene._of(recipe)
    with scene._staged():
        return scene


def _checked(size: object) -> tuple[int, int]:
    sides = numeric("size", size)
    if sides.shape != (2,) or not ((sides >= 1) & (sides <= _LONGEST_SIDE)).all() or (sides % 1).any():
        raise Error(f"`size` is a width and a height, each a whole number from 1 to {_LONGEST_SIDE}, not {size}")
    return int(sides[0]), int(sides[1])


def _depth_of_caller() -> int:
    """How many frames lead to the user's own line."""
    depth = 1
    while sys._getframe(depth).f_globals.get("__name__", "").split(".")[0] in (__package__, "contextlib"):
        depth += 1
    return depth
