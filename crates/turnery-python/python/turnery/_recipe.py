"""All that a scene is built from. It is plain data, so a scene can be pickled, and built again after Ctrl+C."""

from __future__ import annotations

import json
import os
from dataclasses import dataclass, field, replace
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from ._native import Document, Error, Source
from ._values import Attachment, plain

Matrix = list[list[float]]
#: The keys that lead to a table, or to a key of it.
Place = tuple[str, ...]

#: The options that a model's table can say too, with their keys there.
_MODEL_KEYS = {"color_by": "scalars"} | {
    name: name for name in ("color", "texture", "mapping", "colormap", "range", "animation")
}
_ONLY_FOR_MODELS = ("section", "camera", "side_by_side")


def new_document(name: str = "scene.toml") -> Document:
    return Document(name, b"version = 2\n")


@dataclass(frozen=True)
class Recipe:
    #: Beside models, it holds only their camera.
    document: Document
    models: tuple[str, ...] = ()
    #: Whether the document was read from the file of its name.
    is_read: bool = False
    #: Those of the command, by their Python names.
    options: dict[str, Any] = field(default_factory=dict)
    attachments: dict[Place, Attachment] = field(default_factory=dict)
    #: The state, as `--set` takes it.
    settings: dict[str, str] = field(default_factory=dict)
    pose: Matrix | None = None
    intrinsics: Matrix | None = None
    #: Where relative names start, even if the program moves on.
    folder: str = field(default_factory=os.getcwd)

    def edited(self, table: Place, keys: dict[str, Any]) -> Recipe:
        """`keys` hold plain values and attachments."""
        document, attachments = self.document.copy(), dict(self.attachments)
        for key, value in keys.items():
            attachments.pop((*table, key), None)
            if isinstance(value, Attachment):
                attachments[(*table, key)] = value
                value = file_name((*table, key), value)
            document.edit(table, {key: value})
        return replace(self, document=document, attachments=attachments)

    def with_settings(self, settings: dict[str, str]) -> Recipe:
        """They come last, since one may undo another, as a slide does."""
        kept = {name: text for name, text in self.settings.items() if name not in settings}
        return replace(self, settings=kept | settings)

    def has_own_camera(self) -> bool:
        """Whether the camera is placed after the scene is built."""
        return bool(self.pose or self.intrinsics or (self.models and self.document.get(["camera"])))

    def as_document(self, up: str) -> Recipe:
        """The same models as objects of a scene file, in the same coordinates."""
        lacking = [name for name in _ONLY_FOR_MODELS if self.options.get(name) not in (None, False)]
        if lacking or up not in ("y", "z"):
            option = lacking[0] if lacking else f"up={up}"
            raise Error(
                f"a model that is loaded with `{option}` has no scene file; "
                "start from `turnery.Scene()`, and add it with `object(NAME, model=FILE)`"
            )
        options = {name: value for name, value in self.options.items() if name not in (*_MODEL_KEYS, "up", "floor")}
        keys = {key: self.options[name] for name, key in _MODEL_KEYS.items() if name in self.options}
        recipe = replace(self, models=(), options=options, attachments={})
        recipe = recipe.edited((), {"up": up, "floor": self.options.get("floor", True)})
        for number, model in enumerate(self.models, 1):
            name = "model" if len(self.models) == 1 else f"model{number}"
            recipe = recipe.edited(("object", name), {"model": self.attachments.get((model,), model), **keys})
        return recipe

    def source(self) -> Source:
        start = "" if os.getcwd() == self.folder else self.folder
        name, document = os.path.join(start, self.document.name()), self.document
        if start and not document.name().startswith("demo:"):
            document = Document(name, document.to_toml().encode())
        beside = os.path.dirname(document.name())
        files = {os.path.join(beside, file_name(place, it)): it.content for place, it in self.attachments.items()}
        options: dict[str, Any] = self.options | {"set": [f"{name}={text}" for name, text in self.settings.items()]}
        if isinstance(options.get("texture"), str):
            options["texture"] = os.path.join(start, options["texture"])
        words = [word for name, value in options.items() for word in _words(name, value)]
        models = [os.path.join(start, model) for model in self.models]
        return Source(models or document, words, files, [name] if self.is_read else [])


def file_name(place: Place, attachment: Attachment) -> str:
    """Such as `shell.points.npy`. A model that stands alone has its own name as its place."""
    if len(place) == 1 and PurePath(place[0]).suffix:
        return place[0]
    return ".".join([*(quote(part, safe="") for part in place[-2:]), attachment.extension])


def setting(name: str, value: object) -> str:
    """A value as `--set` takes it."""
    value = plain(name, value, 1)
    return value if isinstance(value, str) else json.dumps(value)


def _words(name: str, value: object) -> list[str]:
    """An option as it is typed."""
    flag = "--" + name.replace("_", "-")
    if name == "floor":
        return [] if value else ["--no-floor"]
    if isinstance(value, bool):
        return [flag] if value else []
    if not isinstance(value, list):
        return [f"{flag}={int(value) if isinstance(value, float) and value.is_integer() else value}"]
    if name in ("color", "background"):
        return [f"{flag}={value}"]
    if name in ("hide", "only", "set"):
        return [f"{flag}={each}" for each in value]
    return [f"{flag}={('=' if name == 'section' else ',').join(map(str, value))}"]
