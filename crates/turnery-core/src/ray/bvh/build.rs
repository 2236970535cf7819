//! Top-down building by the surface area heuristic, with bins (Wald, 2007).

use std::ops::Range;

use arrayvec::ArrayVec;
use glam::{Vec3A, Vec4};
use rayon::prelude::*;

use super::{Child, Extent, Node, fit};
use crate::ray::pages::roomy_vec;

/// Below this depth ranges are simply halved, which bounds the depth whatever the input.
const DEEPEST_BY_AREA: usize = 24;
/// No leaf is deeper than this.
pub(super) const DEEPEST: usize = DEEPEST_BY_AREA + u32::BITS as usize;
/// A range of at most this many items is one thread's job.
const JOB_SIZE: usize = 8192;
const BINS: usize = 16;
/// A split is chosen from about this many of a range's items.
const SAMPLES: usize = 512;

/// A box, with what it holds kept in the spare lanes of its corners.
#[derive(Clone, Copy)]
pub(super) struct Item([Vec4; 2]);

impl Item {
    #[inline]
    pub(super) fn new(extent: Extent, contents: Child) -> Self {
        Self([extent.min.extend(f32::from_bits(contents.first)), extent.max.extend(f32::from_bits(contents.count))])
    }

    #[inline]
    pub(super) fn contents(&self) -> Child {
        Child { first: self.0[0].w.to_bits(), count: self.0[1].w.to_bits() }
    }

    #[inline]
    fn extent(&self) -> Extent {
        // Small integers are denormal floats, on which some processors stall, so they must not reach arithmetic.
        let corner = |corner: Vec4| Vec3A::from_vec4(corner.with_w(0.0));
        Extent { min: corner(self.0[0]), max: corner(self.0[1]) }
    }
}

/// Reorders the items, and returns the nodes of a tree whose leaves are ranges of them.
pub(super) fn tree(items: &mut [Item], leaf_size: usize) -> Vec<Node> {
    let mut top = Builder {
        nodes: roomy_vec(items.len() / (3 * leaf_size)),
        leaf_size,
        jobs: (items.len() > JOB_SIZE).then(Vec::new),
    };
    top.add_node(items, 0, 0);
    let (mut nodes, jobs) = (top.nodes, top.jobs.unwrap_or_default());
    let top_count = nodes.len();

    // A few at a time, so that the subtrees never all exist twice.
    let mut jobs = jobs.into_iter().peekable();
    while jobs.peek().is_some() {
        let batch: Vec<_> = jobs.by_ref().take(8 * rayon::current_num_threads()).collect();
        let subtrees: Vec<_> = batch.into_par_iter().map(|job| job.run(leaf_size)).collect();
        for ((parent, lane), subtree) in subtrees {
            let offset = nodes.len() as u32;
            nodes[parent].children[lane] = Child { first: offset, count: 0 };
            nodes.extend(subtree.into_iter().map(|mut node| {
                let inner = node.children.iter_mut().filter(|child| child.count == 0 && child.first != 0);
                inner.for_each(|child| child.first += offset);
                node
            }));
        }
    }
    fit(&mut nodes, top_count, |node, lane| node.extent(lane));
    nodes.shrink_to_fit();
    nodes
}

struct Job<'a> {
    /// The node and lane that will point at it.
    slot: (usize, usize),
    items: &'a mut [Item],
    first: usize,
    depth: usize,
}

impl Job<'_> {
    fn run(self, leaf_size: usize) -> ((usize, usize), Vec<Node>) {
        let mut builder = Builder { nodes: Vec::new(), leaf_size, jobs: None };
        builder.add_node(self.items, self.first, self.depth);
        (self.slot, builder.nodes)
    }
}

struct Builder<'a> {
    nodes: Vec<Node>,
    leaf_size: usize,
    /// Where to put off small ranges, if they are to be shared among threads.
    jobs: Option<Vec<Job<'a>>>,
}

impl<'a> Builder<'a> {
    /// Adds a node over the items, which start at `first` in the whole order, and returns its box less any jobs'.
    fn add_node(&mut self, mut items: &'a mut [Item], first: usize, depth: usize) -> Extent {
        let index = self.nodes.len();
        self.nodes.push(Node::EMPTY);
        let mut whole = Extent::EMPTY;
        for (lane, range) in self.divide(items, depth).into_iter().enumerate() {
            let (part, first) = (items.split_off_mut(..range.len()).unwrap_or_default(), first + range.start);
            let (child, extent) = if part.len() <= self.leaf_size {
                (Child { first: first as u32, count: part.len() as u32 }, extent_of(part))
            } else if let Some(jobs) = self.jobs.as_mut().filter(|_| part.len() <= JOB_SIZE) {
                jobs.push(Job { slot: (index, lane), items: part, first, depth: depth + 1 });
                continue;
            } else {
                (Child { first: self.nodes.len() as u32, count: 0 }, self.add_node(part, first, depth + 1))
            };
            self.nodes[index].children[lane] = child;
            self.nodes[index].set_extent(lane, extent);
            whole = whole.union(extent);
        }
        whole
    }

    /// Splits the items into at most eight ranges, in order, by splitting the largest again and again.
    fn divide(&self, items: &mut [Item], depth: usize) -> ArrayVec<Range<usize>, 8> {
        if self.leaf_size == 1 && items.len() <= 8 {
            return (0..items.len()).map(|index| index..index + 1).collect();
        }
        let mut parts = ArrayVec::<_, 8>::from_iter([(0..items.len(), 0.0)]);
        while !parts.is_full() {
            // Splitting what would fill one node makes two that are half empty, unless all of it fits in this one.
            let free = parts.remaining_capacity();
            let worth_splitting =
                |count: usize| count > self.leaf_size && (self.leaf_size > 1 || count > 8 || count <= free + 1);
            let splittable = parts.iter().enumerate().filter(|(_, (range, _))| worth_splitting(range.len()));
            let Some((index, (range, _))) = splittable.max_by(|a, b| f32::total_cmp(&a.1.1, &b.1.1)) else { break };
            let (start, end) = (range.start, range.end);
            let part = &mut items[start..end];
            let split = (depth < DEEPEST_BY_AREA).then(|| split_by_area(part, self.leaf_size)).flatten();
            let (middle, areas) = split.unwrap_or_else(|| halve(part));
            parts[index] = (start..start + middle, areas[0]);
            parts.insert(index + 1, (start + middle..end, areas[1]));
        }
        parts.into_iter().map(|(range, _)| range).collect()
    }
}

fn extent_of(items: &[Item]) -> Extent {
    items.iter().fold(Extent::EMPTY, |all, item| all.union(item.extent()))
}

fn halve(items: &[Item]) -> (usize, [f32; 2]) {
    let (low, high) = items.split_at(items.len() / 2);
    (low.len(), [extent_of(low).area(), extent_of(high).area()])
}

/// Partitions the items at the cheapest plane, and returns where the second part starts, and both parts' areas.
fn split_by_area(items: &mut [Item], leaf_size: usize) -> Option<(usize, [f32; 2])> {
    let stride = items.len().div_ceil(SAMPLES) | 1;
    let samples = || items.iter().step_by(stride).map(Item::extent);
    let centers = samples().fold(Extent::EMPTY, |all, extent| all.including(extent.center()));
    let size = centers.max - centers.min;
    let bin_count = (items.len() / 2).clamp(4, BINS);
    let scale = (Vec3A::splat(bin_count as f32) / size).min(Vec3A::splat(f32::MAX));
    let position = |extent: Extent| (extent.center() - centers.min) * scale;

    // A short side seldom has the best plane.
    let mut best: Option<(f32, usize, usize, [f32; 2])> = None;
    for axis in (0..3).filter(|&axis| size[axis] > 0.5 * size.max_element()) {
        let mut bins = [(Extent::EMPTY, 0_u32); BINS];
        for extent in samples() {
            let bin = &mut bins[(position(extent)[axis] as u8 as usize).min(bin_count - 1)];
            *bin = (bin.0.union(extent), bin.1 + 1);
        }
        // A leaf costs the same however full it is.
        let cost = |area: f32, count: u32| area * (count as usize * stride).div_ceil(leaf_size) as f32;
        let mut above = [(0.0, 0); BINS];
        let (mut extent, mut count) = (Extent::EMPTY, 0);
        for bin in (1..bin_count).rev() {
            (extent, count) = (extent.union(bins[bin].0), count + bins[bin].1);
            above[bin] = (extent.area(), count);
        }
        (extent, count) = (Extent::EMPTY, 0);
        for plane in 1..bin_count {
            (extent, count) = (extent.union(bins[plane - 1].0), count + bins[plane - 1].1);
            let (area, (area_above, count_above)) = (extent.area(), above[plane]);
            let total = cost(area, count) + cost(area_above, count_above);
            if best.is_none_or(|best| total < best.0) {
                best = Some((total, axis, plane, [area, area_above]));
            }
        }
    }
    let (_, axis, plane, areas) = best?;

    // Swapping every time is faster than a branch that cannot be predicted.
    let mut middle = 0;
    for index in 0..items.len() {
        let below = position(items[index].extent()).cmplt(Vec3A::splat(plane as f32)).bitmask() >> axis & 1;
        items.swap(index, middle);
        middle += below as usize;
    }
    (0 < middle && middle < items.len()).then_some((middle, areas))
}
