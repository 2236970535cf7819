//! A bounding volume hierarchy with eight children a node, over anything that has a box.

mod build;
mod clusters;
mod walk;

use std::ops::Range;

use glam::{Vec3, Vec3A, Vec4};
use rayon::prelude::*;

pub use walk::Probe;
pub(super) use walk::splat;

use crate::math::Aabb;

/// A tree of boxes. Each leaf is a range of the order that [`Bvh::build`] returns.
#[derive(Clone, Debug, PartialEq)]
pub struct Bvh {
    /// The root is first, and children come after their parents.
    nodes: Vec<Node>,
    bounds: Aabb,
}

/// Eight boxes, laid out to be tested at once.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Node {
    /// The low and then the high side, for each axis in turn. Unused lanes are inside out.
    pub sides: [[f32; 8]; 6],
    /// What is in each box. Unused lanes come last, and hold [`Child::ROOT`].
    pub children: [Child; 8],
}

/// A leaf of `count` items from `first` on or, if `count` is 0, the node with the index `first`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, align(8))]
pub struct Child {
    first: u32,
    count: u32,
}

impl Child {
    /// The root, which is nobody's child, and so also marks an unused lane.
    pub const ROOT: Self = Self { first: 0, count: 0 };

    /// A leaf's places in the order.
    #[inline(always)]
    pub fn items(self) -> Range<usize> {
        self.first as usize..self.first as usize + self.count as usize
    }
}

/// A box in vector registers.
#[derive(Clone, Copy)]
struct Extent {
    min: Vec3A,
    max: Vec3A,
}

impl Extent {
    const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    #[inline]
    fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    #[inline]
    fn including(self, point: Vec3A) -> Self {
        self.union(Self { min: point, max: point })
    }

    #[inline]
    fn center(self) -> Vec3A {
        self.min * 0.5 + self.max * 0.5
    }

    /// In proportion to the chance that a random ray meets it.
    #[inline]
    fn area(self) -> f32 {
        let size = (self.max - self.min).max(Vec3A::ZERO);
        size.dot(Vec3A::new(size.y, size.z, size.x))
    }
}

impl From<Aabb> for Extent {
    #[inline]
    fn from(bounds: Aabb) -> Self {
        Self { min: bounds.min.into(), max: bounds.max.into() }
    }
}

impl Node {
    const EMPTY: Self = {
        let (low, high) = ([f32::INFINITY; 8], [f32::NEG_INFINITY; 8]);
        Self { sides: [low, high, low, high, low, high], children: [Child::ROOT; 8] }
    };

    #[inline]
    fn set_extent(&mut self, lane: usize, extent: Extent) {
        for axis in 0..3 {
            (self.sides[2 * axis][lane], self.sides[2 * axis + 1][lane]) = (extent.min[axis], extent.max[axis]);
        }
    }

    #[inline]
    fn extent(&self, lane: usize) -> Extent {
        let corner =
            |side: usize| Vec3A::new(self.sides[side][lane], self.sides[2 + side][lane], self.sides[4 + side][lane]);
        Extent { min: corner(0), max: corner(1) }
    }

    #[inline]
    fn whole_extent(&self) -> Extent {
        let halves = |side: usize| (Vec4::from_slice(&self.sides[side][..4]), Vec4::from_slice(&self.sides[side][4..]));
        let least = |side| {
            let (low, high) = halves(side);
            low.min(high).min_element()
        };
        let greatest = |side| {
            let (low, high) = halves(side);
            low.max(high).max_element()
        };
        Extent { min: Vec3A::new(least(0), least(2), least(4)), max: Vec3A::new(greatest(1), greatest(3), greatest(5)) }
    }
}

impl Default for Bvh {
    fn default() -> Self {
        Self { nodes: Vec::new(), bounds: Aabb::EMPTY }
    }
}

impl Bvh {
    /// With more items than this, neighbours along a Morton curve form the leaves, which is several times faster.
    const MOST_SORTED_SINGLY: usize = 100_000;

    /// A tree over `count` finite boxes, with at most `leaf_size` in a leaf, and the order of the boxes in it.
    ///
    /// It is built on all cores, and is the same for any number of them.
    pub fn build(count: usize, leaf_size: usize, bounds_of: impl Fn(usize) -> Aabb + Sync) -> (Self, Vec<u32>) {
        if count == 0 {
            return Default::default();
        }
        let extent_of = |index: u32| Extent::from(bounds_of(index as usize));
        let (nodes, order) = if count <= Self::MOST_SORTED_SINGLY || leaf_size == 1 {
            let item = |index| build::Item::new(extent_of(index), Child { first: index, count: 1 });
            let mut items: Vec<_> = (0..count as u32).into_par_iter().with_min_len(1 << 14).map(item).collect();
            (build::tree(&mut items, leaf_size), items.iter().map(|item| item.contents().first).collect())
        } else {
            let (mut items, order) = clusters::gather(count, leaf_size, &extent_of);
            let mut nodes = build::tree(&mut items, 1);
            let leaves = nodes.par_iter_mut().flat_map_iter(|node| &mut node.children).filter(|child| child.count > 0);
            leaves.for_each(|leaf| *leaf = items[leaf.first as usize].contents());
            (nodes, order)
        };
        (Self::from_nodes(nodes), order)
    }

    fn from_nodes(nodes: Vec<Node>) -> Self {
        let Extent { min, max } = nodes.first().map_or(Extent::EMPTY, Node::whole_extent);
        Self { nodes, bounds: Aabb { min: Vec3::from(min), max: Vec3::from(max) } }
    }

    /// The box around everything.
    #[inline]
    pub fn bounds(&self) -> &Aabb {
        &self.bounds
    }

    /// The node that a child stands for; `None` for a leaf.
    #[inline(always)]
    pub fn node(&self, child: Child) -> Option<&Node> {
        self.nodes.get(child.first as usize).filter(|_| child.count == 0)
    }

    /// Every leaf, in no useful order.
    pub(super) fn leaves(&self) -> impl Iterator<Item = Child> {
        self.nodes.iter().flat_map(|node| node.children).filter(|child| child.count > 0)
    }

    /// Fits the tree to boxes that have moved; `bounds_at` takes a place in the order.
    pub fn refit(&mut self, bounds_at: impl Fn(usize) -> Aabb) {
        let mut nodes = std::mem::take(&mut self.nodes);
        let count = nodes.len();
        fit(&mut nodes, count, |node, lane| {
            node.children[lane].items().fold(Extent::EMPTY, |all, place| all.union(bounds_at(place).into()))
        });
        *self = Self::from_nodes(nodes);
    }

    /// How many nodes a random ray through the whole is expected to meet, which rises as refitting wears the tree.
    pub fn cost(&self) -> f32 {
        self.nodes.iter().map(|node| node.whole_extent().area()).sum::<f32>() / Extent::from(self.bounds).area()
    }
}

/// Sets the boxes of the first `count` nodes from their children's.
fn fit(nodes: &mut [Node], count: usize, leaf_extent: impl Fn(&Node, usize) -> Extent) {
    for index in (0..count).rev() {
        for lane in 0..8 {
            let extent = match nodes[index].children[lane] {
                Child::ROOT => break,
                Child { first, count: 0 } => nodes[first as usize].whole_extent(),
                _ => leaf_extent(&nodes[index], lane),
            };
            nodes[index].set_extent(lane, extent);
        }
    }
}
