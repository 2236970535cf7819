"""Putting a table's keys into a recipe."""

from dataclasses import replace
from typing import Any

from ._native import Error, Stage
from ._recipe import Matrix, Place, Recipe, new_document
from ._schema import Section
from ._values import Attachment, array_file, finite, image_file, is_trimesh, mesh_keys, plain

_PLACING_KEYS = ("position", "from", "look_at", "up", "follow", "along")


def with_table(recipe: Recipe, section: Section, name: str | None, keys: dict[str, Any]) -> Recipe:
    if section.is_named and not isinstance(name, str):
        raise Error(f"the name of `{section.name}` is text, not {type(name).__name__}")
    table: Place = tuple(part for part in (section.name or None, name) if part is not None)
    if section.name == "object" and is_trimesh(keys.get("model")):
        is_painted = any(key in keys for key in ("color", "scalars", "tint", "texture", "paint"))
        keys = mesh_keys(keys["model"], is_painted) | {key: it for key, it in keys.items() if key != "model"}
    section.check(keys)
    shape = keys.get("shape") or recipe.document.get([*table, "shape"])
    keys = {key: _held(key, value, section.takes_array(key, shape)) for key, value in keys.items()}
    if section.name == "slide":
        document = recipe.document.copy()
        document.add_slide(keys)
        return replace(recipe, document=document)
    # A widget that is declared anew starts anew.
    settings = {known: text for known, text in recipe.settings.items() if known != name}
    recipe = replace(recipe.edited(table, keys), settings=settings)
    if any(isinstance(value, Attachment) and value.extension == "npy" for value in keys.values()):
        _check_arrays(recipe, table, shape)
    return recipe


def _held(key: str, value: object, takes_array: bool) -> object:
    if value is None or isinstance(value, Attachment):
        return value
    if (key == "texture" or key.endswith("_map")) and (hasattr(value, "__array__") or hasattr(value, "convert")):
        return image_file(key, value)
    return (array_file(key, value) if takes_array else None) or plain(key, value)


def _check_arrays(recipe: Recipe, table: Place, shape: object) -> None:
    """Builds a shape from its arrays alone, so that a bad one is refused by the call that gave it."""
    arrays = {
        place[-1]: it for place, it in recipe.attachments.items() if place[:-1] == table and it.extension == "npy"
    }
    if "points" in arrays and (shape != "mesh" or "triangles" in arrays):
        Recipe(new_document()).edited(table, {"shape": shape, **arrays}).source().load()


def with_camera(recipe: Recipe, section: Section, keys: dict[str, Any]) -> Recipe:
    """The latest word on the camera's place, or on its lens, replaces the earlier ones."""
    pose, intrinsics = _matrix("pose", keys.pop("pose", None), 4), _matrix("K", keys.pop("K", None), 3)
    section.check(keys)
    places, lenses = (
        [key for key in keys if key in _PLACING_KEYS],
        [key for key in keys if key in ("fov", "height", "projection")],
    )
    for name, matrix, rivals in (("pose", pose, places), ("K", intrinsics, lenses)):
        if matrix and rivals:
            raise Error(f"give `{name}` or `{rivals[0]}`, not both")
    ways = ["position", "from", "follow"]
    dropped = _PLACING_KEYS if pose else ways if any(key in keys for key in ways) else ()
    if keys or recipe.document.get(["camera"]):
        recipe = recipe.edited(("camera",), dict.fromkeys(dropped) | {key: plain(key, it) for key, it in keys.items()})
    return replace(
        recipe,
        pose=pose or (None if places else recipe.pose),
        intrinsics=intrinsics or (None if lenses else recipe.intrinsics),
        options={name: it for name, it in recipe.options.items() if name != "view" or not (pose or places)},
        settings={name: text for name, text in recipe.settings.items() if not name.startswith("camera.")},
    )


def _matrix(name: str, value: object, side: int) -> Matrix | None:
    if value is None:
        return None
    if (matrix := finite(name, value, (side, side))).ndim != 2:
        raise Error(f"`{name}` must have shape ({side}, {side}), but has shape {matrix.shape}")
    rows: Matrix = matrix.tolist()
    return rows


def has_still_camera(recipe: Recipe) -> bool:
    """Whether the camera's table holds no expression and follows no path."""
    keys = recipe.document.get(["camera"]) or {}
    values = [value for key, value in keys.items() if key not in ("projection", "control")]
    return not any(isinstance(it, str) for value in values for it in (value if isinstance(value, list) else [value]))


def has_placed_camera(recipe: Recipe) -> bool:
    """Whether the camera can be moved in a scene that is built already, since it owes nothing to the rest."""
    keys = recipe.document.get(["camera"]) or {}
    return has_still_camera(recipe) and bool(recipe.pose or "position" in keys or (recipe.intrinsics and not keys))


def camera_alone(recipe: Recipe, up: str) -> Stage:
    """An empty scene with the camera of this one, where the axis `up` is such as `y` or `-z`."""
    upward = [(-1.0 if up.startswith("-") else 1.0) * (axis == up[-1]) for axis in "xyz"]
    return Recipe(new_document()).edited(("camera",), {"up": upward} | recipe.document.get(["camera"])).source().load()
