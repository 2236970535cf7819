"""Shapes and cameras whose right answers are known."""

import numpy as np
import trimesh

import turnery

SQUARE = np.array([[-1, -1, 0], [1, -1, 0], [1, 1, 0], [-1, 1, 0]])
FACES = np.array([[0, 1, 2], [0, 2, 3]])
SIZE = (96, 72)
OFF_CENTRE = np.array([[90, 0, 40], [0, 75, 42], [0, 0, 1]])


def square(**keys):
    scene = turnery.Scene()
    scene.object("card", **{"shape": "mesh", "points": SQUARE, "triangles": FACES} | keys)
    return scene


def write_box(name, extents, center):
    box = trimesh.creation.box(extents).apply_translation(center)
    with open(name, "w") as file:
        np.savetxt(file, box.vertices, "v %.4f %.4f %.4f")
        np.savetxt(file, box.faces + 1, "f %d %d %d")


def pose_at(eye, target=(0, 0, 0), up=(0, 1, 0)):
    forward = np.subtract(target, eye) / np.linalg.norm(np.subtract(target, eye))
    right = np.cross(forward, up) / np.linalg.norm(np.cross(forward, up))
    return np.vstack([np.column_stack([right, np.cross(forward, right), forward, eye]), [0, 0, 0, 1]])


def rays_of(intrinsics, pose, shape, orthographic=False):
    """Each pixel's origin, and its direction at unit depth."""
    rows, columns = np.indices(shape) + 0.5
    seen = np.stack([columns, rows, np.ones(shape)], -1) @ np.linalg.inv(intrinsics).T
    turn, eye = np.array(pose)[:3, :3], np.array(pose)[:3, 3]
    if orthographic:
        return (seen * [1, 1, 0]) @ turn.T + eye, np.broadcast_to(turn[:, 2], seen.shape)
    return np.broadcast_to(eye, seen.shape), seen @ turn.T


def box_depth(origins, directions, extents, center):
    """By the slab method."""
    with np.errstate(divide="ignore"):
        ends = [(np.add(center, np.multiply(extents, side)) - origins) / directions for side in (-0.5, 0.5)]
    near, far = np.minimum(*ends).max(-1), np.maximum(*ends).min(-1)
    return np.where(near <= far, near, np.inf)


def differs(first, second):
    """The share of pixels that plainly differ."""
    return (np.abs(first.astype(int) - second).max(-1) > 8).mean()
