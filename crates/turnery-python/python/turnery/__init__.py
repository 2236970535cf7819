"""Interactive 3D scenes with real controls: pictures, depth, rays, windows and offline web pages.

>>> import turnery
>>> scene = turnery.Scene(floor=True)
>>> scene.object("ball", shape="sphere", radius="size")
>>> scene.widget("size", kind="slider", value=0.5, anchor="bottom")
>>> scene.render(size=(64, 48)).color.shape
(48, 64, 4)
"""

from . import _native
from ._native import Error
from ._results import Hits, View
from ._scene import Scene, load

__all__ = ["Error", "Hits", "Scene", "View", "load"]
__version__ = _native.VERSION
