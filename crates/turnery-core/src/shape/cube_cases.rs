//! The triangles of marching cubes for each way that a surface can part a cube's corners, worked out on first use.
//!
//! Bit `n` of a corner says that it is at the far end of axis `n`. Where a face has two inside corners across from each
//! other, they are always kept apart. Both cubes at a face then agree, and so the surface is closed.

use std::sync::LazyLock;

/// An edge of a cube: its nearer corner, and its axis.
pub(super) type Edge = (usize, usize);

/// The edges that one piece of surface crosses, anticlockwise as seen from outside the solid.
pub(super) struct Ring {
    pub edges: Vec<Edge>,
    /// Whether it is filled from its middle, since a fan from any of its corners would lay a side in a face.
    pub has_hub: bool,
}

/// By the corners that are inside, one bit for each.
pub(super) static CASES: LazyLock<Vec<Vec<Ring>>> = LazyLock::new(|| (0..256).map(rings).collect());

fn edge(from: usize, to: usize) -> Edge {
    (from & to, (from ^ to).trailing_zeros() as usize)
}

fn share_a_face((first, first_axis): Edge, (second, second_axis): Edge) -> bool {
    (0..3).any(|axis| axis != first_axis && axis != second_axis && (first ^ second) >> axis & 1 == 0)
}

fn rings(inside: usize) -> Vec<Ring> {
    let is_inside = |corner: usize| inside >> corner & 1 == 1;
    let mut links = Vec::new();
    for (axis, is_far) in (0..3).flat_map(|axis| [(axis, false), (axis, true)]) {
        let [u, v] = if is_far { [1, 2] } else { [2, 1] }.map(|turn| 1 << ((axis + turn) % 3));
        // Anticlockwise, as seen from outside the cube.
        let corner = |index: usize| usize::from(is_far) << axis | [0, u, u | v, v][index % 4];
        for before in (0..4).filter(|&index| !is_inside(corner(index)) && is_inside(corner(index + 1))) {
            let after = (before + 2..).find(|&index| !is_inside(corner(index))).expect("one corner is outside");
            links.push([edge(corner(before), corner(before + 1)), edge(corner(after - 1), corner(after))]);
        }
    }
    let mut rings = Vec::new();
    while let Some([first, mut next]) = links.pop() {
        let mut edges = vec![first];
        while let Some(index) = links.iter().position(|link| link[0] == next) {
            edges.push(std::mem::replace(&mut next, links.swap_remove(index)[1]));
        }
        let count = edges.len();
        let is_apex =
            |&apex: &usize| (2..count - 1).all(|step| !share_a_face(edges[apex], edges[(apex + step) % count]));
        let apex = (0..count).find(is_apex);
        edges.rotate_left(apex.unwrap_or(0));
        rings.push(Ring { edges, has_hub: apex.is_none() });
    }
    rings
}
