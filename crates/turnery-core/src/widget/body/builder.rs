//! The parts that several kinds of widget share.

use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3};

use super::{
    Body, Mount, Readout, TOUCH_TARGET,
    lettering::{Lettering, Wording},
    moulding::{Outline, strokes},
    stock::{COAT, Stock},
};
use crate::{
    graph::{Graph, Object},
    handle::ObjectId,
    math::Rect,
    mesh::Mesh,
    text::Align,
    theme::{Palette, Theme},
    widget::{Style, settings::Settings},
};

/// How high a cap or a key stands when it is up.
pub const CAP: f32 = 0.07;

/// A cap with a soft shoulder and a slight dome.
fn cap(outline: Outline) -> Mesh {
    let size = outline.half.min_element();
    let shoulder = (0.22 * size).min(0.025);
    outline.solid(&[
        [0.0, 0.001, 0.0],
        [0.0, CAP - 0.016, shoulder],
        [0.55 * size, CAP, 0.24 * size],
        [0.8 * size, CAP, 0.0],
    ])
}

/// Places one of [`strokes`].
pub fn stroke(centre: Vec3, half: Vec2) -> Affine3A {
    Affine3A::from_translation(centre) * Affine3A::from_scale(half.extend(1.0))
}

/// The outline of a plate, about its own middle.
pub(super) fn plate_outline(rect: Rect, style: Style) -> Outline {
    Outline { half: rect.size() / 2.0, corner: if style == Style::Round { 0.07 } else { 0.02 } }
}

/// Adds a plate with a bright chamfer, which outlines it against a dark background.
pub(in crate::widget) fn add_plate(graph: &mut Graph, parent: ObjectId, rect: Rect, style: Style, theme: Theme) {
    let (outline, middle) = (plate_outline(rect, style), rect.middle().extend(0.0));
    let slab = outline.solid(&[[0.0, -0.045, 0.0], [0.0, -0.008, 0.0], [0.008, -0.008, 0.0], [0.008, 0.0, 0.0]]);
    Stock::Plate.add_part(graph, parent, slab, theme).set_position(middle);
    let chamfer = outline.rim(&[[0.0, -0.008, 0.0], [0.008, 0.0, 0.0]]);
    Stock::Trim.add_part(graph, parent, chamfer, theme).set_position(middle);
}

/// Builds one widget's body. Heights are from the face of its plate.
pub(in crate::widget) struct BodyBuilder<'a> {
    pub graph: &'a mut Graph,
    pub settings: &'a Settings,
    pub wording: &'a Wording,
    pub theme: Theme,
    /// What it has built so far.
    pub parts: Body,
    pub root: ObjectId,
    /// The group that stays still.
    pub fixed: ObjectId,
    /// The group that moves with the value.
    pub moving: ObjectId,
}

impl BodyBuilder<'_> {
    pub fn is_round(&self) -> bool {
        self.settings.style == Style::Round
    }

    /// Whether labels go beside a knob, to save room in the view.
    pub fn is_compact(&self) -> bool {
        self.parts.fitting.is_some_and(|fitting| fitting.mount == Mount::Pinned)
    }

    /// The least width and height of anything that a finger must hit.
    pub fn least_target(&self) -> f32 {
        let is_adaptive = self.parts.fitting.is_some_and(|fitting| fitting.is_adaptive);
        if is_adaptive && self.is_compact() { TOUCH_TARGET } else { 0.0 }
    }

    pub fn palette(&self) -> &'static Palette {
        self.theme.palette()
    }

    /// The floor of a recess.
    pub fn slot(&self) -> Stock {
        Stock::Paint(self.palette().slot)
    }

    /// A disc, or a square with soft corners.
    pub fn outline(&self, half: f32) -> Outline {
        if self.is_round() {
            Outline::disc(half)
        } else {
            Outline { half: Vec2::splat(half * 0.94), corner: half * 0.42 }
        }
    }

    pub fn fix(&mut self, mesh: Mesh, stock: Stock) -> &mut Object {
        stock.add_part(self.graph, self.fixed, mesh, self.theme)
    }

    /// Adds a moving part. Enamel takes the tint, and brightens under the pointer.
    pub fn carry(&mut self, mesh: Mesh, stock: Stock) -> &mut Object {
        let part = stock.add_part(self.graph, self.moving, mesh, self.theme);
        if matches!(stock, Stock::Enamel) {
            self.parts.tinted.push(part.id());
        }
        part
    }

    /// Adds paint that the pose lights up.
    pub fn lamp(&mut self, parent: ObjectId, mesh: Mesh) -> &mut Object {
        let lamp = Stock::Paint(self.palette().unlit_lamp).add_part(self.graph, parent, mesh, self.theme);
        self.parts.lamps.push(lamp.id());
        lamp
    }

    /// A lamp from -1 to 1 both ways, to be stretched.
    pub fn bar_lamp(&mut self) -> &mut Object {
        static SQUARE: LazyLock<Mesh> = LazyLock::new(|| strokes([Affine3A::IDENTITY]));
        self.lamp(self.fixed, SQUARE.clone())
    }

    /// A steel frame round a dark recess.
    pub fn well(&mut self, opening: Outline, width: f32, height: f32, floor: Stock) {
        let edge = width.min(height) * 0.45;
        let profile = [[0.0, 0.0, 0.0], [0.0, height, edge], [width, height, edge], [width, 0.0, 0.0]];
        self.fix(opening.grown(width).rim(&profile), if width < 0.015 { Stock::Trim } else { Stock::Steel });
        self.fix(opening.face(COAT), floor).set_casts_shadow(false);
    }

    /// How many intervals a scale has, and the share of the range in each: one a step if there are at most `most`.
    pub fn intervals(&self, most: f32, otherwise: u32) -> (u32, f32) {
        let [first, last] = self.settings.range();
        match self.settings.domain.step.map(|step| (last - first).abs() / step) {
            Some(steps) if (1.0..=f64::from(most.min(200.0))).contains(&steps) => {
                ((steps + 1e-6) as u32, 1.0 / steps as f32)
            }
            _ => (otherwise, 1.0 / otherwise as f32),
        }
    }

    /// A steel knob with a tinted top.
    pub fn puck(&mut self, outline: Outline) {
        let size = outline.half.min_element();
        self.carry(outline.solid(&[[0.0, 0.004, 0.0], [0.0, 0.056, 0.012], [0.018, 0.056, 0.0]]), Stock::Steel);
        let dome = [[0.0, 0.05, 0.0], [0.0, 0.064, 0.007], [0.35 * size, 0.072, 0.2 * size], [0.6 * size, 0.072, 0.0]];
        self.carry(outline.grown(-0.016).solid(&dome), Stock::Enamel);
    }

    /// A cap in a frame, with a lamp around it. Returns how far the frame reaches from the origin.
    pub fn framed_cap(&mut self, stock: Stock) -> f32 {
        let reach = if self.is_compact() { 0.105 } else { 0.195 };
        let (frame, outline) = (reach * 0.13, self.outline(reach));
        let opening = outline.grown(-frame);
        self.well(opening, frame, 0.022, self.slot());
        self.lamp(self.fixed, opening.grown(-0.025 * reach).line(0.075 * reach, 2.0 * COAT));
        self.carry(cap(opening.grown(-0.13 * reach)), stock);
        reach
    }

    /// Writes the label, shrunk a little if it is wider than `room`. Returns its width.
    pub fn label(&mut self, at: Vec2, align: Align, room: f32) -> f32 {
        let lettering =
            Lettering::label(at, align, self.theme).worded(self.wording).squeezed(self.settings.label(), room);
        lettering.write(self.graph, self.fixed, self.settings.label());
        lettering.width(self.settings.label())
    }

    /// The most room that the readout will take.
    fn readout_width(&self) -> f32 {
        let widths = [0.0, 1.0].map(|end| {
            let value = self.settings.value_at_end(end);
            Lettering::readout(Vec2::ZERO, Align::Left, self.theme).width(&super::readout::text(self.settings, value))
        });
        widths[0].max(widths[1])
    }

    /// The width of a strip in which the label need not shrink.
    pub fn header_width(&self) -> f32 {
        Lettering::label(Vec2::ZERO, Align::Left, self.theme).worded(self.wording).width(self.settings.label())
            + self.readout_width()
            + 0.06
    }

    /// Puts the label at the left and the readout at the right of a strip, and returns its half width: `half`, unless
    /// they need more.
    pub fn header(&mut self, half: f32, y: f32) -> f32 {
        let reserved = self.readout_width() + 0.06;
        let label = Lettering::label(Vec2::ZERO, Align::Left, self.theme).worded(self.wording);
        let label = label.squeezed(self.settings.label(), 2.0 * half - reserved);
        let half = half.max((label.width(self.settings.label()) + reserved) / 2.0);
        self.label(Vec2::new(-half, y), Align::Left, 2.0 * half - reserved);
        self.parts.readout = Some(Readout::new(Lettering::readout(Vec2::new(half, y), Align::Right, self.theme)));
        half
    }

    /// Letters a round or square control that reaches `reach` from the origin, and returns the room that it all takes.
    pub fn caption(&mut self, reach: f32, readout: bool) -> Rect {
        let readout_width = if readout { self.readout_width() } else { 0.0 };
        if self.is_compact() {
            let (x, y) = (reach + 0.06, if readout { 0.055 } else { 0.0 });
            let width = self.label(Vec2::new(x, y), Align::Left, f32::INFINITY).max(readout_width);
            self.parts.readout =
                readout.then(|| Readout::new(Lettering::readout(Vec2::new(x, -y), Align::Left, self.theme)));
            return Rect {
                min: -Vec2::new(reach + 0.06, reach + 0.04),
                max: Vec2::new(x + width + 0.07, reach + 0.04),
            };
        }
        // Buttons and dials of the default size come out alike, and fit side by side 0.6 apart.
        let reach = reach.max(0.255);
        let width = self.label(Vec2::new(0.0, reach + 0.075), Align::Center, 2.0 * reach - 0.02).max(readout_width);
        self.parts.readout =
            readout.then(|| Readout::new(Lettering::readout(Vec2::new(0.0, -reach - 0.02), Align::Center, self.theme)));
        let half = (reach + 0.03).max(width / 2.0 + 0.035);
        Rect { min: Vec2::new(-half, -reach - 0.105), max: Vec2::new(half, reach + 0.165) }
    }
}
