"""What `Scene.render` and `Scene.cast` give."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import Error, encode_png


@dataclass(frozen=True, eq=False, repr=False)
class View:
    """What a camera saw. Arrays are in rows from the top, and only the passes that were asked for are there."""

    _passes: dict[str, NDArray[Any]]
    #: What `id` indexes. The first is empty, and stands for nothing.
    names: list[str]
    #: Takes `(x / z, y / z, 1)` in OpenCV's axes to a pixel. The first pixel's centre is at (0.5, 0.5).
    K: NDArray[np.float64]
    #: From the camera, with x right, y down and z forward, to the file's coordinates.
    pose: NDArray[np.float64]
    #: If so, `K` takes `(x, y, 1)` to a pixel.
    orthographic: bool

    def _pass(self, name: str) -> NDArray[Any]:
        if name not in self._passes:
            raise Error(f'this view has no `{name}`; render it with `passes=["{name}"]`')
        return self._passes[name]

    @property
    def color(self) -> NDArray[np.uint8]:
        """Height by width by 4: sRGB, with straight alpha."""
        return self._pass("color")

    @property
    def depth(self) -> NDArray[np.float32]:
        """Along the view's axis, in the file's units, and `inf` where there is nothing."""
        return self._pass("depth")

    @property
    def normal(self) -> NDArray[np.float32]:
        """Height by width by 3, in the file's coordinates, and zeros where there is nothing."""
        return self._pass("normal")

    @property
    def id(self) -> NDArray[np.int32]:
        """An index into `names`."""
        return self._pass("id")

    def __repr__(self) -> str:
        height, width = next(iter(self._passes.values())).shape[:2]
        return f"<turnery.View {width}x{height} with {', '.join(self._passes)}>"

    def _repr_png_(self) -> bytes | None:
        color = self._passes.get("color")
        return None if color is None else encode_png(color.tobytes(), color.shape[1], color.shape[0])


@dataclass(frozen=True, eq=False)
class Hits:
    """What rays met, in the file's coordinates. Each array is laid out as the rays were."""

    #: From the origin, in the file's units, and `inf` for a miss.
    distance: NDArray[np.float64]
    #: The triangle's number in its mesh, or -1.
    triangle: NDArray[np.int64]
    #: NaN for a miss.
    point: NDArray[np.float64]
    #: That of the triangle's front, or zeros.
    normal: NDArray[np.float64]
    #: An index into `names`, or 0.
    object: NDArray[np.int32]
    names: list[str]
