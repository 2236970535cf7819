//! Puts what is pinned to the view in its place: the slides' caption, notes, plots and legends.

use glam::Vec2;

use super::{
    Figures, Pen,
    caption::Setting,
    legend,
    mark::Drawing,
    note::{NoteData, Role},
    vacancy::nearest_within,
};
use crate::{color::Color, graph::Graph, math::Rect, text::Align, widget::Anchor};

const NOTE_HEIGHT: f32 = 11.5;
pub(super) const PADDING: Vec2 = Vec2::new(13.0, 8.0);
/// Pixels between an inset and the edge of the view, and between it and anything else.
const MARGIN: f32 = 10.0;
const GAP: f32 = 6.0;
const WIDEST_NOTE: f32 = 640.0;
const PLOT_SIZE: Vec2 = Vec2::new(300.0, 180.0);
/// More would leave no room for the scene, and are left out.
const MOST_INSETS: usize = 24;

/// The parts of the view that are still free.
pub(super) struct Room {
    whole: Rect,
    free: Vec<Rect>,
    pub placed: Vec<Rect>,
}

impl Room {
    /// The width of the widest free part that has room for a line or two.
    pub fn widest(&self) -> f32 {
        let widths = self.free.iter().filter(|part| part.size().y >= 60.0).map(|part| part.size().x);
        widths.reduce(f32::max).unwrap_or(self.whole.size().x)
    }

    fn block(&mut self, rect: Rect) {
        let obstacle = [rect.grown(Vec2::splat(GAP))];
        let parts: Vec<_> = self.free.iter().flat_map(|part| part.clear_of(&obstacle)).collect();
        let is_largest = |part: &&Rect| !parts.iter().any(|other| other != *part && other.holds(**part));
        self.free = parts.iter().filter(is_largest).copied().collect();
    }

    /// Takes the free place that is nearest to an anchor; above or below what is there, sooner than beside it.
    pub fn take(&mut self, size: Vec2, anchor: Anchor) -> Rect {
        let wanted = nearest_within(self.whole, anchor.direction() * self.whole.max, size);
        let fitting = self.free.iter().filter(|part| size.cmple(part.size() + 0.01).all());
        let places = fitting.map(|&part| nearest_within(part, wanted.middle(), size));
        let detour = |place: &Rect| (place.middle() - wanted.middle()).abs().dot(Vec2::new(3.0, 1.0));
        let rect = places.min_by(|a, b| detour(a).total_cmp(&detour(b))).unwrap_or(wanted);
        self.block(rect);
        self.placed.push(rect);
        rect
    }
}

impl Figures {
    /// Gives the room that each takes. That and `obstacles` are in the screen layer.
    pub(crate) fn lay_out_insets(&mut self, graph: &mut Graph, pen: &Pen, obstacles: &[Rect]) -> Vec<Rect> {
        let whole = Rect::centred((pen.view_size / 2.0 - MARGIN).max(pen.view_size / 4.0));
        let (mut room, mut drawing) = (Room { whole, free: vec![whole], placed: Vec::new() }, Drawing::default());
        obstacles.iter().for_each(|&obstacle| room.block(pen.own(obstacle)));
        if let Some(slides) = &mut self.slides {
            slides.draw(graph, pen, &mut room, &mut drawing);
        }
        for note in &mut self.notes {
            if let Role::Pinned(anchor) = note.role
                && graph.is_shown(note.object)
                && room.placed.len() < MOST_INSETS
            {
                draw_note(note, anchor, pen, &mut room, &mut drawing);
            }
        }
        for plot in self.plots.iter_mut().filter(|plot| graph.is_shown(plot.root)).take(MOST_INSETS) {
            // In a narrow view nothing could stand beside it, so it takes the whole width.
            let width = if pen.view_size.x < 1.7 * PLOT_SIZE.x {
                room.widest()
            } else {
                room.widest().min(0.33 * pen.view_size.x).min(PLOT_SIZE.x)
            };
            let height = (0.19 * pen.view_size.max_element()).min(0.42 * pen.view_size.y).clamp(90.0, PLOT_SIZE.y);
            let rect = room.take(Vec2::new(width.max(140.0), height), plot.anchor());
            plot.draw(rect, pen, &mut drawing);
        }
        self.legends.resize_with(graph.colorings().len(), Default::default);
        for (legend, coloring) in self.legends.iter_mut().zip(graph.colorings()) {
            let is_wanted = coloring.by.get_legend().is_some() && !coloring.is_empty();
            if is_wanted && graph.is_shown(coloring.roots[0].0) && room.placed.len() < MOST_INSETS {
                let rect =
                    room.take(legend::SIZE.with_x(room.widest().clamp(140.0, legend::SIZE.x)), Anchor::BottomRight);
                legend.draw(coloring, rect, pen, &mut drawing);
            }
        }
        self.insets = drawing;
        room.placed.into_iter().map(|rect| Rect { min: rect.min * pen.zoom, max: rect.max * pen.zoom }).collect()
    }
}

fn draw_note(note: &mut NoteData, anchor: Anchor, pen: &Pen, room: &mut Room, drawing: &mut Drawing) {
    let wrap = (room.widest().min(WIDEST_NOTE) - 2.0 * PADDING.x).max(40.0);
    let words = note.caption.set(Setting::plated(NOTE_HEIGHT, Align::Left, wrap), &pen.font);
    if words.size.x == 0.0 {
        return;
    }
    let size = NoteData::room_for(&mut note.largest, words.size, wrap);
    // A formula cannot be broken, and a long text must leave the scene some of the view.
    let scale = (Vec2::new(wrap, 0.45 * pen.view_size.y) / size).min_element().min(1.0);
    let rect = room.take(size * scale + 2.0 * PADDING, anchor);
    pen.plate(&mut note.plate, rect, 1.0, drawing);
    let color = note.color.unwrap_or(Color::hex(pen.palette().text));
    pen.write(words, Vec2::new(rect.min.x + PADDING.x, rect.middle().y), scale, (color, 1.0), drawing);
    pen.report(&note.name, rect, words.words(), drawing);
}
