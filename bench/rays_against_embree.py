"""Times Turnery's rays and Embree's on the same meshes and the same rays.

Needs `pip install embreex numpy`. The arguments are triangle counts.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from embreex import mesh_construction, rtcore_scene  # type: ignore[import-untyped]
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]

# So few rays that most batches are not interrupted.
BATCH = 1000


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


def time_embree(
    positions: Floats, triangles: Indices, origins: Floats, directions: Floats
) -> dict[str, float]:
    builds, rates, hits = [], [], 0
    for _ in range(3):
        scene = rtcore_scene.EmbreeScene()
        start = time.perf_counter()
        mesh_construction.TriangleMesh(scene, positions, triangles)
        scene.run(origins[:1], directions[:1])  # The first ray builds the tree.
        builds.append(time.perf_counter() - start)
    for first in range(0, len(origins), BATCH):
        batch = slice(first, first + BATCH)
        start = time.perf_counter()
        found = scene.run(origins[batch], directions[batch])
        rates.append(BATCH / (time.perf_counter() - start))
        hits += int((found >= 0).sum())
    return {"build_s": min(builds), "hits": hits, "rays_per_s": float(np.median(rates))}


def time_turnery(
    positions: Floats, triangles: Indices, origins: Floats, directions: Floats
) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        positions.tofile(Path(folder, "positions.f32"))
        triangles.tofile(Path(folder, "triangles.u32"))
        np.hstack([origins, directions]).tofile(Path(folder, "rays.f32"))
        example = Path(__file__).parents[1] / "target/release/examples/ray_speed"
        result: dict[str, float] = json.loads(
            subprocess.check_output([example, folder])
        )
    return result


def main() -> None:
    for triangle_count in map(int, sys.argv[1:] or ["70000", "2000000"]):
        positions, triangles = bumpy_torus(triangle_count)
        rays = incoherent_rays(positions, 1_000_000)
        ours = time_turnery(positions, triangles, *rays)
        embree = time_embree(positions, triangles, *rays)
        ratios = {key: round(ours[key] / embree[key], 3) for key in embree}
        print(json.dumps({"turnery": ours, "embree": embree, "ratio": ratios}))


if __name__ == "__main__":
    main()
