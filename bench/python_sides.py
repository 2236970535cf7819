"""One side of a benchmark in Python: `python_sides.py NAME MODEL [RAYS]`. It prints its own time as JSON.

Each imports its library for itself, since the import is part of what is timed, and the peers' would clash.
"""

import json
import os
import sys
import time

import numpy as np
from numpy.typing import NDArray

SIDE, VIEWS, FOCAL = 512, 100, 700.0
#: From OpenCV's camera axes to OpenGL's.
FLIP = np.diag([1.0, -1.0, -1.0, 1.0])


def poses(bounds: NDArray[np.float64]) -> list[NDArray[np.float64]]:
    """A ring of cameras that look at the middle of a box."""
    middle, reach, ring = bounds.mean(0), 1.4 * np.linalg.norm(bounds[1] - bounds[0]), []
    for angle in np.linspace(0, 2 * np.pi, VIEWS, endpoint=False):
        forward = -np.array([np.sin(angle) * np.cos(0.3), np.sin(0.3), np.cos(angle) * np.cos(0.3)])
        right = np.array([np.cos(angle), 0, -np.sin(angle)])
        axes = np.column_stack([right, np.cross(forward, right), forward, middle - reach * forward])
        ring.append(np.vstack([axes, [0, 0, 0, 1]]))
    return ring


def our_views(model: str) -> dict[str, float]:
    import turnery

    scene = turnery.Scene(occlusion=False, background="white")
    scene.object("model", model=model)
    scene.light("sun", kind="directional", position=[1, 2, 3], shadows=False)
    bounds, covered = scene.info()["bounds"], 0
    scene.camera(K=[[FOCAL, 0, SIDE / 2], [0, FOCAL, SIDE / 2], [0, 0, 1]])
    start = time.perf_counter()
    for pose in poses(np.array([bounds["min"], bounds["max"]])):
        scene.camera(pose=pose)
        covered += int(np.count_nonzero(scene.render((SIDE, SIDE), ["color", "depth"]).depth < np.inf))
    return {"seconds": time.perf_counter() - start, "found": covered}


def pyrender_views(model: str) -> dict[str, float]:
    os.environ.update(PYOPENGL_PLATFORM="egl", EGL_PLATFORM="surfaceless")
    import pyrender
    import trimesh

    mesh, scene, covered = trimesh.load(model, force="mesh"), pyrender.Scene(ambient_light=[0.2] * 3), 0
    scene.add(pyrender.Mesh.from_trimesh(mesh))
    scene.add(pyrender.DirectionalLight(intensity=3))
    lens = pyrender.IntrinsicsCamera(FOCAL, FOCAL, SIDE / 2, SIDE / 2, mesh.scale / 10, mesh.scale * 10)
    camera, renderer = scene.add(lens), pyrender.OffscreenRenderer(SIDE, SIDE)
    start = time.perf_counter()
    for pose in poses(mesh.bounds):
        scene.set_pose(camera, pose @ FLIP)
        covered += int(np.count_nonzero(renderer.render(scene)[1]))
    return {"seconds": time.perf_counter() - start, "found": covered}


def our_picture(model: str) -> dict[str, float]:
    start = time.perf_counter()
    import turnery

    picture = turnery.load(model).render((SIDE, SIDE)).color
    return {"seconds": time.perf_counter() - start, "found": len(picture)}


def pyvista_picture(model: str) -> dict[str, float]:
    os.environ.update(VTK_DEFAULT_OPENGL_WINDOW="vtkEGLRenderWindow", EGL_PLATFORM="surfaceless")
    start = time.perf_counter()
    import pyvista

    plotter = pyvista.Plotter(off_screen=True, window_size=[SIDE, SIDE])
    plotter.add_mesh(pyvista.read(model))
    picture = plotter.screenshot()
    return {"seconds": time.perf_counter() - start, "found": len(picture)}


def our_rays(model: str, rays: str) -> dict[str, float]:
    import turnery

    scene, (origins, directions) = turnery.load(model), np.load(rays)
    scene.cast(origins[:1], directions[:1])
    start = time.perf_counter()
    hits = scene.cast(origins, directions)
    return {"seconds": time.perf_counter() - start, "found": int(np.count_nonzero(hits.object))}


def trimesh_rays(model: str, rays: str) -> dict[str, float]:
    import trimesh
    from trimesh.ray.ray_pyembree import RayMeshIntersector

    caster, (origins, directions) = RayMeshIntersector(trimesh.load(model, force="mesh")), np.load(rays)
    caster.intersects_location(origins[:1], directions[:1], multiple_hits=False)
    start = time.perf_counter()
    points, _, _ = caster.intersects_location(origins, directions, multiple_hits=False)
    return {"seconds": time.perf_counter() - start, "found": len(points)}


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
