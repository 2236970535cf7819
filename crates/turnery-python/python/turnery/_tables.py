"""A method for each table of a scene file. `_tables.pyi` spells out their keys."""

from collections.abc import Callable
from typing import Any

from ._schema import SECTIONS, TOP, Section


class Tables:
    def _edit(self, section: Section, name: str | None, keys: dict[str, Any]) -> None:
        raise NotImplementedError


def _method(section: Section) -> Callable[..., None]:
    def named(self: Tables, name: str, /, **keys: object) -> None:
        # Python reserves `from`, so it is spelt `from_`.
        self._edit(section, name, {key.removesuffix("_"): value for key, value in keys.items()})

    def single(self: Tables, /, **keys: object) -> None:
        self._edit(section, None, {key.removesuffix("_"): value for key, value in keys.items()})

    method: Callable[..., None] = named if section.is_named else single
    method.__name__ = method.__qualname__ = section.name or "set"
    method.__doc__ = f"{section.doc}\n\nIts keys are {', '.join(section.keys)}."
    return method


for _each in map(_method, (TOP, *SECTIONS.values())):
    setattr(Tables, _each.__name__, _each)
