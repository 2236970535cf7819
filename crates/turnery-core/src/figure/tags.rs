//! Puts labels and callouts beside their objects: in view, and clear of one another and of panels.
//!
//! Each has a few seats around its object. It keeps the one that it has for as long as that is free, so that it stays
//! steady while the view turns. One that finds no seat is left out.

use glam::Vec2;

use super::{
    Figures, Pen,
    caption::Setting,
    mark::Drawing,
    note::{NoteData, Role},
    outline::{DIRECTIONS, Outline, crosses, strokes},
    vacancy::Vacancy,
};
use crate::{
    camera::View,
    color::Color,
    graph::{Layer, Viewport},
    handle::ObjectId,
    math::Rect,
    pick::Picker,
    text::Align,
};

const LABEL_HEIGHT: f32 = 12.0;
const CALLOUT_HEIGHT: f32 = 10.5;
const CALLOUT_PADDING: Vec2 = Vec2::new(9.0, 4.0);
/// Pixels between a seat and its object, in each ring. The last, for a crowded view, is from the object's middle.
const RINGS: [f32; 4] = [2.0, 24.0, 52.0, 14.0];
/// How many rings a callout passes over, to leave room for its line.
const CALLOUT_RING: usize = 1;
/// A seat is given up for one that is better by this many pixels.
const LOYALTY: f32 = 45.0;
/// A seat ahead of an arrow counts as this much better: enough to outweigh loyalty before the arrow turns into its label.
const AHEAD: f32 = 55.0;
/// A seat across a line counts as this much worse. With more tags, or more objects, lines are not looked for.
const CROSSING: f32 = 20.0;
const FEW_TAGS: usize = 32;
const FEW_OBJECTS: usize = 2000;
/// A callout stands as far from a point as from an object with this radius.
const CALLOUT_REACH: f32 = 50.0;
/// Other labels keep off an object with a smaller radius.
const POINT: f32 = 24.0;
pub(super) const DIMMED: f32 = 0.38;

/// All that the tags depend on, besides their texts.
#[derive(PartialEq)]
pub(super) struct TagsFor(u64, Viewport, Pen, Vec<Rect>);

/// A note that wants a seat.
struct Tag {
    note: usize,
    target: ObjectId,
    outline: Outline,
    size: Vec2,
    is_callout: bool,
    rect: Option<Rect>,
}

fn setting(is_callout: bool, pen: &Pen) -> Setting {
    let wrap = (0.6 * pen.view_size.x).min(280.0);
    if is_callout { Setting::plated(CALLOUT_HEIGHT, Align::Left, wrap) } else { Setting::bare(LABEL_HEIGHT) }
}

impl Tag {
    fn seats(&self) -> std::ops::Range<usize> {
        DIRECTIONS.len() * if self.is_callout { CALLOUT_RING } else { 0 }..DIRECTIONS.len() * RINGS.len()
    }

    /// How far a seat's nearest side is from the object's middle.
    fn distance(&self, seat: usize) -> f32 {
        let (ring, way) = (seat / DIRECTIONS.len(), seat % DIRECTIONS.len());
        let reach = self.outline.reach[way].max(if self.is_callout { CALLOUT_REACH } else { 0.0 });
        RINGS[ring] + if ring + 1 < RINGS.len() { reach } else { reach.min(POINT) }
    }

    /// Less is better. `outward` leads away from the other labels' objects.
    fn cost(&self, seat: usize, outward: Vec2) -> f32 {
        let (ring, way) = (seat / DIRECTIONS.len(), seat % DIRECTIONS.len());
        let is_last_resort = ring + 1 == RINGS.len();
        // A wide plate covers least of the scene if it goes to one side.
        let (bias, outward) = if self.is_callout {
            (0.6 * self.outline.reach[way], Vec2::new(outward.x.signum(), 0.5))
        } else {
            self.outline.heading.map_or((0.0, outward), |heading| (AHEAD, heading))
        };
        self.distance(seat) - (9.0 + bias) * DIRECTIONS[way].dot(outward)
            + 0.2 * way as f32
            + 1e4 * f32::from(is_last_resort)
    }

    fn rect_if_free(&self, seat: usize, vacancy: &Vacancy) -> Option<Rect> {
        let way = DIRECTIONS[seat % DIRECTIONS.len()];
        // At a slant it is a corner that comes nearest, and there is little ink in the corner of a label.
        let offset = (way * 1.2).clamp(Vec2::NEG_ONE, Vec2::ONE) * self.size / 2.0;
        let middle = self.outline.middle + way * self.distance(seat) + offset;
        let rect = vacancy.inside(middle, self.size);
        let is_near_enough = rect.middle().distance(middle) <= self.size.max_element() / 2.0;
        let covers_own = rect.grown(Vec2::splat(-2.0)).holds(Rect::around([self.outline.middle]));
        (is_near_enough && !covers_own && vacancy.is_free(rect.grown(Vec2::splat(0.5)))).then_some(rect)
    }
}

impl Figures {
    /// `obstacles` are in the screen layer.
    pub(crate) fn lay_out_tags(&mut self, picker: &Picker, pen: &Pen, obstacles: &[Rect]) {
        if self.notes.is_empty() && self.axes.is_empty() {
            self.tags = Drawing::default();
            return;
        }
        let wanted = Some(TagsFor(picker.graph.revision(), picker.viewport, pen.clone(), obstacles.to_vec()));
        if std::mem::replace(&mut self.tags_for, wanted) == self.tags_for {
            return;
        }
        let view = View { size: pen.view_size, ..picker.viewport.view(Layer::World) };
        let mut vacancy = Vacancy::new(Rect::centred(pen.view_size / 2.0 - 3.0));
        obstacles.iter().for_each(|&obstacle| vacancy.take(pen.own(obstacle)));
        let mut tags = self.wanted_tags(picker, pen, &view, &vacancy);
        let is_simple = tags.len() <= FEW_TAGS && picker.graph.object_count() <= FEW_OBJECTS;
        self.seat(&mut tags, &mut vacancy, &if is_simple { strokes(picker.graph, &view) } else { Vec::new() });

        let mut drawing = Drawing::default();
        for tag in &tags {
            draw(tag, &mut self.notes[tag.note], picker, pen, &mut drawing);
        }
        for axes in self.axes.iter_mut().filter(|axes| picker.graph.is_shown(axes.root)) {
            axes.letter(picker, pen, &view, &mut vacancy, &mut drawing);
        }
        self.tags = drawing;
    }

    /// Those whose objects are in view, and not behind a panel.
    fn wanted_tags(&mut self, picker: &Picker, pen: &Pen, view: &View, vacancy: &Vacancy) -> Vec<Tag> {
        let graph = picker.graph;
        let tag = |(index, note): (usize, &mut NoteData)| {
            let (target, is_callout) = match note.role {
                Role::Label => (note.object, false),
                Role::Callout(target) => (target, true),
                Role::Pinned(_) => return None,
            };
            let is_shown = graph.is_shown(note.object) && (target == note.object || graph.is_shown(target));
            let outline = is_shown.then(|| Outline::of(graph, view, target))??;
            let spot = Rect::centred(Vec2::splat(0.5)).moved(outline.middle);
            if !(Rect::centred(view.size / 2.0).holds(spot) && vacancy.is_free(spot)) {
                return None;
            }
            let setting = setting(is_callout, pen);
            let size = Some(note.caption.set(setting, &pen.font).size).filter(|size| size.x > 0.0)?;
            let size = NoteData::room_for(&mut note.largest, size, setting.wrap);
            let size = size + if is_callout { 2.0 * CALLOUT_PADDING } else { Vec2::X * 4.0 };
            Some(Tag { note: index, target, outline, size, is_callout, rect: None })
        };
        self.notes.iter_mut().enumerate().filter_map(tag).collect()
    }

    fn seat(&mut self, tags: &mut [Tag], vacancy: &mut Vacancy, strokes: &[[Vec2; 2]]) {
        for Outline { middle, reach, .. } in tags.iter().map(|tag| &tag.outline).filter(|it| it.reach[1] < POINT) {
            vacancy.take(Rect::centred(Vec2::splat(0.5 * reach[1].min(reach[2]))).moved(*middle));
        }
        let hub = tags.iter().map(|tag| tag.outline.middle).sum::<Vec2>() / tags.len() as f32;
        // Those that can stay where they are go first.
        for is_staying in [true, false] {
            for tag in tags.iter_mut().filter(|tag| tag.rect.is_none()) {
                let outward =
                    ((tag.outline.middle - hub).normalize_or_zero() + Vec2::new(0.1, 0.5)).normalize_or_zero();
                let (seat, mut best) = (&mut self.notes[tag.note].seat, None);
                let mut limit = f32::INFINITY;
                if is_staying {
                    let Some((old, rect)) = seat.and_then(|old| Some((old, tag.rect_if_free(old, vacancy)?))) else {
                        continue;
                    };
                    (best, limit) = (Some((old, rect)), tag.cost(old, outward) - LOYALTY);
                }
                for other in tag.seats() {
                    let cost = tag.cost(other, outward);
                    if cost < limit
                        && let Some(rect) = tag.rect_if_free(other, vacancy)
                    {
                        let cost = cost + CROSSING * f32::from(strokes.iter().any(|&stroke| crosses(stroke, rect)));
                        if cost < limit {
                            (best, limit) = (Some((other, rect)), cost);
                        }
                    }
                }
                (*seat, tag.rect) = best.unzip();
                tag.rect.into_iter().for_each(|rect| vacancy.take(rect));
            }
        }
    }
}

fn draw(tag: &Tag, note: &mut NoteData, picker: &Picker, pen: &Pen, drawing: &mut Drawing) {
    let (Some(rect), Some(seat), spot) = (tag.rect, note.seat, tag.outline.middle) else { return };
    let opacity = if tag.outline.is_hidden(picker, tag.target) { DIMMED } else { 1.0 };
    if seat >= DIRECTIONS.len() {
        pen.leader(spot.clamp(rect.min, rect.max), spot, opacity, drawing);
    }
    let words = note.caption.set(setting(tag.is_callout, pen), &pen.font);
    if tag.is_callout {
        let color = note.color.unwrap_or(Color::hex(pen.palette().text));
        // A plate that faded as far would leave its words illegible.
        let opacity = opacity.max(0.8);
        pen.plate(&mut note.plate, rect, opacity, drawing);
        let start = Vec2::new(rect.min.x + CALLOUT_PADDING.x, rect.middle().y);
        pen.write(words, start, 1.0, (color, opacity), drawing);
        pen.report(&note.name, rect, words.words(), drawing);
    } else {
        pen.write(words, rect.middle(), 1.0, (note.color.unwrap_or(pen.ink()), opacity), drawing);
        pen.report(picker.graph[note.object].name(), rect, words.words(), drawing);
    }
}
