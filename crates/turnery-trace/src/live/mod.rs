//! The picture of a window or a page: a draft while things move, and tile by tile the finished one when they rest.

mod change;
mod enlarge;
mod overlay;

use std::sync::Arc;

use glam::UVec2;
use turnery_core::draw::DrawList;

use self::{change::same_but_for_controls, enlarge::enlarge, overlay::Overlay};
use crate::{
    layer::{Layer, Part},
    tiling::Tiling,
};

/// To repaint more than one tile in this many would take longer than a draft.
const TOUCH_UP_SHARE: usize = 8;

type Layers<'a> = Vec<Layer<'a>>;

self_cell::self_cell!(
    /// A list with its layers made ready, which can take longer than a step of refinement does.
    struct Prepared {
        owner: Arc<DrawList>,
        #[covariant]
        dependent: Layers,
    }
);

/// A picture that is kept from frame to frame. Once it is refined, it has the bytes that [`render`](crate::render)
/// gives.
#[derive(Default)]
pub struct LivePicture {
    pixels: Vec<[u8; 4]>,
    list: Option<Arc<DrawList>>,
    prepared: Option<Prepared>,
    /// For each tile, whether it is yet to be refined.
    unfinished: Vec<bool>,
    /// The tile that was refined last. To go on from there reaches them all, however often the picture is touched up.
    last_refined: Option<usize>,
    /// For each layer.
    overlays: Vec<Overlay>,
}

impl LivePicture {
    /// Rows of sRGB bytes with straight alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        &self.pixels
    }

    /// Whether no tile is left to refine.
    pub fn is_finished(&self) -> bool {
        !self.unfinished.contains(&true)
    }

    /// Turns to a list, of which nothing is drawn yet.
    pub fn begin(&mut self, list: &Arc<DrawList>) {
        self.pixels.resize(list.size.x as usize * list.size.y as usize, [0; 4]);
        self.unfinished = vec![true; Tiling::new(list.size).count()];
        self.overlays.resize_with(list.layers.len(), Overlay::default);
        for (index, overlay) in self.overlays.iter_mut().enumerate() {
            if !self.list.as_ref().is_some_and(|old| same_but_for_controls(old, list, index)) {
                overlay.forget();
            }
        }
        (self.list, self.prepared, self.last_refined) = (Some(list.clone()), None, None);
    }

    /// Turns to a list by repainting a few tiles, if it differs only in a few controls, and tells whether it did.
    ///
    /// So a control that lights up under the pointer does not blur the scene.
    pub fn touch_up(&mut self, list: &Arc<DrawList>) -> bool {
        let Some(old) = self.list.clone().filter(|old| old.layers.len() == list.layers.len()) else { return false };
        if !(0..list.layers.len()).all(|index| same_but_for_controls(&old, list, index)) {
            return false;
        }
        let tiling = Tiling::new(list.size);
        let (mut damaged, mut unfinished) = (vec![false; tiling.count()], self.unfinished.clone());
        for index in (0..list.layers.len()).filter(|&index| old.layers[index] != list.layers[index]) {
            let [before, after] = [&old, list].map(|list| change::signatures(&Layer::controls(list, index), tiling));
            for (tile, (before, after)) in before.into_iter().zip(after).enumerate() {
                damaged[tile] |= before != after;
                // A control's shadow may fall on anything in its layer.
                unfinished[tile] |= index == 0 || before != 0 || after != 0;
            }
        }
        let damaged: Vec<_> = (0..tiling.count()).filter(|&tile| damaged[tile]).collect();
        if damaged.len() > tiling.count() / TOUCH_UP_SHARE {
            return false;
        }
        let last_refined = self.last_refined;
        self.begin(list);
        (self.unfinished, self.last_refined) = (unfinished, last_refined);
        self.finish_tiles(damaged.into_iter());
        true
    }

    /// Draws all but text and controls, with rough shadows, and with pixels this many times as wide as they should be.
    pub fn draft_scenery(&mut self, coarseness: f32) {
        let Some(list) = &self.list else { return };
        let size = (list.size.as_vec2() / coarseness).round().as_uvec2().clamp(UVec2::ONE, list.size);
        let (tiling, layers) = (Tiling::new(size), [Layer::new(list, 0, Part::Scenery, size)]);
        if size == list.size {
            return tiling.paint(&mut self.pixels, &layers, list.backdrop, 0..tiling.count());
        }
        let mut small = vec![[0; 4]; size.element_product() as usize];
        tiling.paint(&mut small, &layers, list.backdrop, 0..tiling.count());
        enlarge(&small, size, &mut self.pixels, list.size);
    }

    /// Draws text and controls over the scenery, at full resolution.
    pub fn draft_controls(&mut self) {
        let Some(list) = &self.list else { return };
        for (index, overlay) in self.overlays.iter_mut().enumerate() {
            if list.layers[index].batches.iter().any(|batch| Part::of(batch, index) == Part::Controls) {
                overlay.draw(Layer::controls(list, index), list.size, &mut self.pixels);
            }
        }
    }

    /// Finishes one tile, and more for as long as `has_time` says so.
    pub fn refine(&mut self, has_time: impl Fn() -> bool + Sync) {
        let (start, mut last) = (self.last_refined.map_or(0, |tile| tile + 1), None);
        let order = (start..self.unfinished.len()).chain(0..start);
        let tiles: Vec<_> = order.filter(|&tile| self.unfinished[tile]).collect();
        let first = tiles.first().copied();
        let in_time = tiles.into_iter().take_while(|&tile| Some(tile) == first || has_time());
        self.finish_tiles(in_time.inspect(|&tile| last = Some(tile)));
        self.last_refined = last;
    }

    fn finish_tiles(&mut self, tiles: impl Iterator<Item = usize> + Send) {
        let Some(list) = &self.list else { return };
        let prepared = self.prepared.get_or_insert_with(|| Prepared::new(list.clone(), |list| Layer::all_of(list)));
        let tiles = tiles.inspect(|&tile| self.unfinished[tile] = false);
        Tiling::new(list.size).paint(&mut self.pixels, prepared.borrow_dependent(), list.backdrop, tiles);
        if self.is_finished() {
            self.prepared = None;
        }
    }
}
