"""Turning Python's values into what a document holds, and arrays and meshes into files in memory."""

import io
import numbers
import os
import sys
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Error, encode_png

#: Deeper than any key goes.
_DEEPEST = 8


@dataclass(frozen=True)
class Attachment:
    """A file that a key names, and that exists only in memory."""

    extension: str
    content: bytes

    def as_list(self) -> object:
        """The numbers of an array, with no more digits than they have."""
        return plain("", np.load(io.BytesIO(self.content)))


def plain(key: str, value: object, depth: int = 0) -> object:
    """Only booleans, numbers, text, lists and dictionaries."""
    if depth > _DEEPEST:
        raise Error(f"`{key}` is nested too deeply")
    if value is None and depth == 0:
        return None
    if isinstance(value, bool | str):
        return value
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if isinstance(value, Mapping):
        return {str(name): plain(key, each, depth + 1) for name, each in value.items()}
    if hasattr(value, "__array__"):
        array = np.asarray(value)
        if array.dtype.kind not in "biuf":
            return plain(key, array.tolist(), depth + 1)
        # By way of text, a single-precision 0.1 stays 0.1.
        return (array.astype(str).astype(float) if array.dtype.kind == "f" else array).tolist()
    if isinstance(value, numbers.Real):
        return float(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return [plain(key, each, depth + 1) for each in value]
    raise Error(f"`{key}` takes numbers, text or lists of them, not {type(value).__name__}")


def numeric(key: str, value: object) -> NDArray[Any]:
    try:
        array = np.asarray(value)
    except (TypeError, ValueError, RuntimeError) as cause:
        raise Error(f"`{key}` is no array: {cause}") from None
    if array.dtype.kind not in "biuf":
        raise Error(f"`{key}` takes an array of real numbers, not of {array.dtype}")
    return array


def finite(key: str, value: object, shape: tuple[int, ...]) -> NDArray[np.float64]:
    """`shape` is that of the last axes."""
    array = numeric(key, value).astype(np.float64, copy=False)
    if array.shape[-len(shape) :] != shape:
        raise Error(f"`{key}` must have shape (..., {', '.join(map(str, shape))}), but has shape {array.shape}")
    if not np.isfinite(array).all():
        place = np.argwhere(~np.isfinite(array))[0].tolist()
        raise Error(f"`{key}` holds {array[tuple(place)]} at {place}, but must be finite")
    return array


def array_file(key: str, value: object) -> Attachment | None:
    """An array as a `.npy` file. Lists that hold expressions or the names of colours are left as they are."""
    if not hasattr(value, "__array__"):
        try:
            value = numeric(key, value)
        except Error:
            return None
    if getattr(getattr(value, "dtype", None), "kind", "") == "U" or (array := numeric(key, value)).ndim == 0:
        return None
    if key == "colors" and array.ndim == 2:
        array = _as_fractions(array[:, :3] if array.shape[1] == 4 else array)
    if array.dtype.kind == "f" and array.itemsize not in (4, 8):
        array = array.astype(np.float64)
    file = io.BytesIO()
    np.save(file, array, allow_pickle=False)
    return Attachment("npy", file.getvalue())


def _as_fractions(colors: NDArray[Any]) -> NDArray[Any]:
    is_bytes = colors.dtype == np.uint8 or (colors.dtype.kind in "iu" and colors.max(initial=0) > 1)
    return colors / np.float32(255) if is_bytes else colors


def image_file(key: str, value: object) -> Attachment:
    """Rows of grey, RGB or RGBA pixels from the top, as a PNG file."""
    # The array of a Pillow image with a palette would hold indices.
    pixels = np.atleast_3d(numeric(key, value.convert("RGBA") if hasattr(value, "convert") else value))
    if pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4) or pixels.size == 0:
        raise Error(f"`{key}` takes an image of shape (height, width) or (height, width, 3 or 4), not {pixels.shape}")
    if not ((pixels := _as_fractions(pixels)).min() >= 0 and pixels.max() <= 1):
        raise Error(f"`{key}` takes integers from 0 to 255, or floats from 0 to 1")
    height, width, channels = pixels.shape
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., : max(channels, 3)] = np.rint(pixels * 255.0)
    return Attachment("png", encode_png(rgba.tobytes(), width, height))


def is_trimesh(value: object) -> bool:
    return any(kind.__module__.startswith("trimesh.") for kind in type(value).__mro__)


def _with_vertex_colors(part: Any) -> Any:  # noqa: ANN401
    """Gives coloured faces corners of their own, since trimesh would blend their colours, and needs SciPy for that."""
    if getattr(getattr(part, "visual", None), "kind", "") != "face":
        return part
    corners, colors = part.vertices[part.faces].reshape(-1, 3), np.repeat(part.visual.face_colors, 3, axis=0)
    faces = np.arange(len(corners)).reshape(-1, 3)
    return sys.modules["trimesh"].Trimesh(corners, faces, vertex_colors=colors, process=False)


def model_file(model: Any) -> Attachment:  # noqa: ANN401
    """Anything of trimesh's, with its materials and its parts."""
    try:
        whole = model.copy() if hasattr(model, "geometry") else model.scene()
        for name, part in list(whole.geometry.items()):
            if hasattr(part, "vertices"):
                finite("vertices", part.vertices, (3,))
            whole.geometry[name] = _with_vertex_colors(part)
        return Attachment("glb", whole.export(file_type="glb"))
    except (AttributeError, IndexError, ValueError) as cause:
        raise Error(f"this {type(model).__name__} cannot be shown: {cause}") from None


def mesh_keys(model: Any, is_painted: bool) -> dict[str, object]:  # noqa: ANN401
    """The keys that show one of trimesh's objects: arrays where those say it all, so that it can be printed."""
    model = model if is_painted else _with_vertex_colors(model)
    kind = getattr(getattr(model, "visual", None), "kind", "")
    keys: dict[str, object] = dict.fromkeys(["model", "shape", "points", "triangles", "colors"])
    if kind not in (None, "vertex", "face") or not hasattr(model, "vertices"):
        return keys | {"model": model_file(model)}
    if kind and not is_painted and len(model.visual.vertex_colors):
        keys["colors"] = model.visual.vertex_colors
    faces = getattr(model, "faces", None)
    return keys | {"shape": "points" if faces is None else "mesh", "points": model.vertices, "triangles": faces}
