"""Embree's side: builds a tree for the arrays in a folder, casts its rays, and prints the times."""

import json
import sys
import time
from pathlib import Path

import numpy as np
from embreex import mesh_construction, rtcore_scene


def main() -> None:
    folder = Path(sys.argv[1])
    positions = np.fromfile(folder / "positions.f32", np.float32).reshape(-1, 3)
    triangles = np.fromfile(folder / "triangles.u32", np.int32).reshape(-1, 3)
    rays = np.fromfile(folder / "rays.f32", np.float32).reshape(-1, 6)
    origins, directions = rays[:, :3].copy(), rays[:, 3:].copy()
    builds, casts = [], []
    for _ in range(3):
        start = time.perf_counter()
        scene = rtcore_scene.EmbreeScene()
        mesh_construction.TriangleMesh(scene, positions, triangles)
        scene.run(origins[:1], directions[:1])  # The first ray builds the tree.
        built = time.perf_counter()
        hits = int((scene.run(origins, directions) >= 0).sum())
        builds.append(built - start)
        casts.append(time.perf_counter() - built)
        del scene
    print(json.dumps({"build_s": min(builds), "hits": hits, "rays_per_s": len(rays) / min(casts)}))


if __name__ == "__main__":
    main()
