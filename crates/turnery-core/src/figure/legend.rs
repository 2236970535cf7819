//! The legend of a colouring: its ramp with round numbers, and the number under the pointer.

use glam::{Affine3A, Vec2, Vec3};

use super::{
    Pen,
    caption::{Caption, Setting},
    mark::{CURVE_DEPTH, Drawing, Plate, RULE_DEPTH, flat},
    ticks::{Tick, round_step, ticks},
};
use crate::{
    color::{Color, Colormap},
    graph::Coloring,
    math::{Glam, Rect},
    mesh::{Mesh, MeshData},
    text::{Align, RichText},
};

pub(super) const SIZE: Vec2 = Vec2::new(280.0, 70.0);
const BAR_HEIGHT: f32 = 12.0;
const SIDE: f32 = 22.0;
const BAR_STEPS: u32 = 64;

#[derive(Default)]
pub(super) struct Legend {
    /// The number under the pointer.
    pub reading: Option<f64>,
    plate: Plate,
    title: Caption,
    readout: Caption,
    numbers: Vec<Caption>,
    /// One unit wide and high, about the origin, in the colours of this map.
    bar: Option<(Colormap, Mesh)>,
    tick: Option<Mesh>,
}

fn strip(steps: u32, color: impl Fn(f64) -> Color) -> Mesh {
    let mut arrays = MeshData::default();
    for step in 0..=steps {
        let share = step as f32 / steps as f32;
        arrays.positions.extend([-0.5, 0.5].map(|y| Vec3::new(share - 0.5, y, 0.0)));
        arrays.colors.extend([color(share.into()).glam().extend(1.0).to_array(); 2]);
    }
    arrays.triangles = (0..2 * steps).step_by(2).flat_map(|a| [[a, a + 2, a + 1], [a + 1, a + 2, a + 3]]).collect();
    arrays.into()
}

/// To a ten-thousandth of the range.
fn written(number: f64, span: f64) -> String {
    let decimals = 3.0 - span.abs().log10().floor();
    if (-4.0..8.0).contains(&decimals) {
        format!("{:.*}", decimals.max(0.0) as usize, number)
    } else {
        format!("{number:.3e}")
    }
}

impl Legend {
    pub fn draw(&mut self, coloring: &Coloring, rect: Rect, pen: &Pen, drawing: &mut Drawing) {
        let ([low, high], colormap, palette) = (coloring.range, coloring.by.get_colormap(), pen.palette());
        let (width, middle) = (rect.size().x - 2.0 * SIDE, rect.middle().with_y(rect.min.y + 31.0));
        let place =
            |number: f64| middle + Vec2::X * width * (((number - low) / (high - low)).clamp(0.0, 1.0) as f32 - 0.5);
        pen.plate(&mut self.plate, rect, 1.0, drawing);

        let (top, ink) = (rect.max.y - 16.0, (Color::hex(palette.text), 1.0));
        let reading = self.reading.map(|number| written(number, high - low)).unwrap_or_default();
        self.readout.replace(RichText::literal(&reading));
        let readout = self.readout.set(Setting::plated(10.5, Align::Right, f32::INFINITY), &pen.font);
        pen.write(readout, Vec2::new(rect.max.x - SIDE, top), 1.0, ink, drawing);
        self.title.replace(RichText::literal(coloring.by.get_legend().unwrap_or_default()));
        let title = self.title.set(Setting::plated(10.5, Align::Left, f32::INFINITY), &pen.font);
        pen.write(title, Vec2::new(rect.min.x + SIDE, top), (0.65 * width / title.size.x).min(1.0), ink, drawing);
        pen.report("legend", rect, format!("{} {reading}", title.words()).trim_end(), drawing);

        self.bar.take_if(|(known, _)| *known != colormap);
        let bar = &self.bar.get_or_insert_with(|| (colormap, strip(BAR_STEPS, |share| colormap.color(share)))).1;
        let tick = self.tick.get_or_insert_with(|| strip(1, |_| Color::WHITE));
        let mut block = |mesh: &Mesh, color: Color, at: Vec3, size: Vec2| {
            let mut mark = pen.mark(mesh, flat(color), at, 1.0);
            mark.world *= Affine3A::from_scale(size.extend(1.0));
            drawing.marks.push(mark);
        };
        block(bar, Color::WHITE, middle.extend(RULE_DEPTH), Vec2::new(width, BAR_HEIGHT));
        for (color, margin) in [(palette.card, 2.5), (palette.text, 0.0)].into_iter().filter(|_| self.reading.is_some())
        {
            let at = place(self.reading.unwrap_or(low)).extend(CURVE_DEPTH - margin);
            block(tick, Color::hex(color), at, Vec2::new(2.0 + margin, BAR_HEIGHT + 6.0));
        }
        let ends = [low.min(high), low.max(high)];
        let mut choices = [6.0, 4.0, 2.5].into_iter().map(|most| ticks(ends, round_step(ends[1] - ends[0], most)));
        let roughest = ticks(ends, round_step(ends[1] - ends[0], 2.0));
        let fits = |ticks: &Vec<Tick>| ticks.iter().map(|it| it.text.len() + 2).sum::<usize>() as f32 * 7.2 < width;
        let ticks = choices.find(fits).unwrap_or(roughest);
        for number in &ticks {
            let at = place(number.at) - Vec2::Y * (BAR_HEIGHT / 2.0 + 2.0);
            block(tick, Color::hex(palette.muted_text), at.extend(RULE_DEPTH), Vec2::new(1.0, 4.0));
        }
        self.numbers.resize_with(ticks.len(), Caption::default);
        for (number, caption) in ticks.iter().zip(&mut self.numbers) {
            caption.replace(RichText::literal(&number.text));
            let words = caption.set(Setting::plated(8.0, Align::Center, f32::INFINITY), &pen.font);
            let reach = (rect.size().x - words.size.x) / 2.0 - 5.0;
            let at = Vec2::new(place(number.at).x.min(middle.x + reach).max(middle.x - reach), rect.min.y + 13.0);
            pen.write(words, at, 1.0, (Color::hex(palette.muted_text), 1.0), drawing);
        }
    }
}
