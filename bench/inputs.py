"""The meshes, rays and scene files that the benchmarks work on."""

import math
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]

LATHE = """
[widget.bulge]
kind = "slider"
[object.vase]
shape = "lathe"
radius = "0.55 + bulge * sin(4 * t)"
segments = [256, 256]
"""
IMPLICIT = """
[widget.bulge]
kind = "slider"
[object.solid]
shape = "implicit"
field = "{field}"
size = 4
segments = 64
"""


def bumpy_torus(triangle_count: int) -> tuple[Floats, Indices]:
    across = math.isqrt(triangle_count // 4)
    around = 2 * across
    i, j = np.divmod(np.arange(around * across), across)
    u, v = math.tau * i / around, math.tau * j / across
    radius = 0.4 + 0.04 * np.sin(12 * u) * np.sin(9 * v)
    ring = 1 + radius * np.cos(v)
    positions = np.stack([ring * np.cos(u), radius * np.sin(v), ring * np.sin(u)], 1)
    steps = [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)]
    corners = [(i + di) % around * across + (j + dj) % across for di, dj in steps]
    triangles = np.stack(corners, 1).reshape(-1, 3)
    return positions.astype(np.float32), triangles.astype(np.int32)


def incoherent_rays(positions: Floats, count: int) -> tuple[Floats, Floats]:
    """From a sphere around the mesh toward random points of its box."""
    random = np.random.default_rng(1)
    origins = random.normal(size=(count, 3))
    origins *= 4 / np.linalg.norm(origins, axis=1, keepdims=True)
    targets = random.uniform(positions.min(0), positions.max(0), (count, 3))
    return origins.astype(np.float32), (targets - origins).astype(np.float32)


def obj_file(folder: Path, count: int, *, points_only: bool = False) -> Path:
    """A torus of this many triangles, or a cloud of this many points. It is made once."""
    path = folder / f"{'cloud' if points_only else 'torus'}-{count}.obj"
    if path.exists():
        return path
    positions, triangles = bumpy_torus(2 * count if points_only else count)
    parts: list[tuple[str, Floats | Indices]] = [("v %.6f %.6f %.6f\n", positions)]
    parts += [] if points_only else [("f %d %d %d\n", triangles + 1)]
    partial = path.with_suffix(".partial")
    with partial.open("w") as file:
        for line, rows in parts:
            for start in range(0, len(rows), 100_000):
                block = rows[start : start + 100_000]
                file.write(line * len(block) % tuple(block.ravel().tolist()))
    return partial.rename(path)
