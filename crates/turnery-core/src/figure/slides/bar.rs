//! The plate that shows a slide's caption, between a Back key and a Next key.

use glam::{Vec2, Vec3};

use super::SlideShow;
use crate::{
    color::Color,
    facade::Facade,
    figure::{
        Pen,
        caption::{Caption, Setting},
        insets::{PADDING, Room},
        mark::{Drawing, Plate},
    },
    graph::{Graph, Layer, Object},
    session::Session,
    text::{Align, RichText},
    values::{Value, Values},
    widget::{Anchor, Controls, Icon, IconKey, WidgetId},
};

const CAPTION_HEIGHT: f32 = 12.0;
const COUNTER_HEIGHT: f32 = 7.5;
/// The room for a key at each end, and for the counter under the caption.
const KEY_ROOM: f32 = 54.0;
const COUNTER_ROOM: f32 = 14.0;
const WIDEST: f32 = 780.0;

pub(super) struct Bar {
    keys: [WidgetId<bool>; 2],
    were_down: [bool; 2],
    plate: Plate,
    counter: Caption,
}

impl Bar {
    pub fn new(controls: &mut Controls, graph: &mut Graph, values: &mut Values, session: &mut Session) -> Self {
        let holder = graph.add(Object::furniture(Layer::Screen)).id();
        let keys =
            [("slide.back", "Back", Icon::Back), ("slide.next", "Next", Icon::Next)].map(|(name, label, icon)| {
                let key = controls.add_widget(graph, values, session, IconKey::new(icon).name(name).label(label));
                graph.reparent(key.object(), Some(holder)).expect("a new widget is nobody's ancestor");
                key
            });
        Self { keys, were_down: [false; 2], plate: Plate::default(), counter: Caption::default() }
    }

    /// How many slides on its keys have asked to go since the last time.
    pub fn steps(&mut self, values: &Values) -> f64 {
        let are_down = self.keys.map(|key| values.get(key.value) == Value::Bool(true));
        let were_down = std::mem::replace(&mut self.were_down, are_down);
        let [back, next] = [0, 1].map(|key| f64::from(are_down[key] && !were_down[key]));
        next - back
    }
}

impl SlideShow {
    /// The plate has room for the largest caption, so that the keys and the scene stay where they are.
    pub(in crate::figure) fn draw(&mut self, graph: &mut Graph, pen: &Pen, room: &mut Room, drawing: &mut Drawing) {
        let (index, count, palette) = (self.shown.unwrap_or(0), self.slides.len(), pen.palette());
        let wrap = (room.widest().min(WIDEST) - 2.0 * KEY_ROOM).max(40.0);
        let setting = Setting::plated(CAPTION_HEIGHT - f32::from(wrap < 400.0), Align::Center, wrap);
        let sizes = self.slides.iter_mut().map(|slide| slide.caption.set(setting, &pen.font).size);
        // Rounding up keeps the plate still while a caption's numbers change.
        let largest = sizes.fold(Vec2::new(40.0, 20.0), Vec2::max);
        let largest = largest.with_x(((largest.x / 40.0).ceil() * 40.0).min(wrap).max(largest.x));
        let scale = (Vec2::new(wrap, 0.35 * pen.view_size.y) / largest).min_element().min(1.0);
        let rect =
            room.take(largest * scale + Vec2::new(2.0 * KEY_ROOM, 2.0 * PADDING.y + COUNTER_ROOM), Anchor::Bottom);

        let (Bar { keys, plate, counter, .. }, Some(slide)) = (&mut self.bar, self.slides.get_mut(index)) else {
            return;
        };
        pen.plate(plate, rect, 1.0, drawing);
        let words = slide.caption.set(setting, &pen.font);
        pen.write(words, rect.middle() + Vec2::Y * COUNTER_ROOM / 2.0, scale, (Color::hex(palette.text), 1.0), drawing);
        pen.report("slide", rect, words.words(), drawing);
        counter.replace(RichText::literal(&format!("{} / {count}", index + 1)));
        let counter = counter.set(Setting::plated(COUNTER_HEIGHT, Align::Center, f32::INFINITY), &pen.font);
        pen.write(
            counter,
            rect.middle().with_y(rect.min.y + 12.0),
            1.0,
            (Color::hex(palette.muted_text), 1.0),
            drawing,
        );

        for (key, x) in keys.iter().zip([rect.min.x + KEY_ROOM / 2.0, rect.max.x - KEY_ROOM / 2.0]) {
            let wanted = (Vec3::new(x, rect.middle().y, 0.0) * pen.zoom, Vec3::splat(IconKey::SCALE * pen.zoom));
            if graph.get(key.object()).is_some_and(|key| (key.data().position, key.data().scale) != wanted) {
                graph[key.object()].set_position(wanted.0).set_scaling(wanted.1);
            }
        }
    }
}
