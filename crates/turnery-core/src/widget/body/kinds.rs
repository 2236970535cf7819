//! The hardware of each kind of widget. Each builder returns the room that it takes.

use glam::{Quat, Vec2, Vec3};

use super::{
    Rect,
    lettering::Lettering,
    moulding::{Outline, knurl, strokes},
    workshop::{COAT, Stuff, Workshop, fit, stroke},
};
use crate::{facade::FacadeMut, mesh::Mesh, scene::Object, text::Align};

/// How high a cap or a key stands when it is up.
const CAP: f32 = 0.07;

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

impl Workshop<'_> {
    /// How many intervals a scale has, and the share of the range in each: one a step if there are at most `most`.
    fn intervals(&self, most: f32, otherwise: u32) -> (u32, f32) {
        let [first, last] = self.spec.range();
        match self.spec.domain.step.map(|step| (last - first).abs() / step) {
            Some(steps) if (1.0..=f64::from(most.min(200.0))).contains(&steps) => {
                ((steps + 1e-6) as u32, 1.0 / steps as f32)
            }
            _ => (otherwise, 1.0 / otherwise as f32),
        }
    }

    /// A steel knob with a tinted top.
    fn puck(&mut self, outline: Outline) {
        let size = outline.half.min_element();
        self.carry(outline.solid(&[[0.0, 0.004, 0.0], [0.0, 0.056, 0.012], [0.018, 0.056, 0.0]]), Stuff::Steel);
        let dome = [[0.0, 0.05, 0.0], [0.0, 0.064, 0.007], [0.35 * size, 0.072, 0.2 * size], [0.6 * size, 0.072, 0.0]];
        self.carry(outline.grown(-0.016).solid(&dome), Stuff::Enamel);
    }

    pub(super) fn push_button(&mut self, latches: bool) -> Rect {
        let reach = if self.is_compact() { 0.105 } else { 0.195 };
        let (frame, outline) = (reach * 0.13, self.outline(reach));
        let opening = outline.grown(-frame);
        self.well(opening, frame, 0.022, Stuff::SLOT);
        self.lamp(self.fixed, opening.grown(-0.025 * reach).line(0.075 * reach, 2.0 * COAT));
        self.carry(cap(opening.grown(-0.13 * reach)), if latches { Stuff::Key } else { Stuff::Enamel });
        if latches {
            self.lamp(self.moving, self.outline(0.22 * reach).face(CAP + COAT));
        }
        self.caption(reach, latches && !self.is_compact())
    }

    pub(super) fn slider(&mut self, length: f32) -> Rect {
        let corner = if self.is_round() { 0.022 } else { 0.004 };
        self.well(Outline { half: Vec2::new(length / 2.0 + 0.035, 0.022), corner }, 0.009, 0.008, Stuff::SLOT);
        self.bar_lamp();
        let (intervals, spacing) = self.intervals(length / 0.03, if length < 0.8 { 10 } else { 20 });
        let ticks = (0..=intervals).map(|tick| {
            let major = tick == 0 || tick == intervals || (intervals % 10 == 0 && tick % 5 == 0);
            let half = Vec2::new(0.003, if major { 0.021 } else { 0.012 });
            stroke(Vec3::new((tick as f32 * spacing - 0.5) * length, -0.056 - half.y, COAT), half)
        });
        self.fix(strokes(ticks), Stuff::MARKING);
        if self.is_round() {
            self.puck(Outline::disc(0.074));
        } else {
            self.puck(Outline { half: Vec2::new(0.052, 0.076), corner: 0.026 });
            self.carry(strokes([stroke(Vec3::Z * 0.074, Vec2::new(0.005, 0.045))]), Stuff::Paint(0xffffff));
        }
        let half = self.header(length / 2.0 + 0.044, 0.135) + 0.06;
        Rect { min: Vec2::new(-half, -0.14), max: Vec2::new(half, 0.225) }
    }

    pub(super) fn dial(&mut self, radius: f32, sweep: f32) -> Rect {
        let radius = if self.is_compact() { radius * 0.55 } else { radius };
        let height = (0.36 * radius).min(0.09);
        let skirt = [[0.0, 0.0, 0.0], [0.0, 0.14 * height, 0.1 * height], [0.16 * radius, 0.2 * height, 0.0]];
        self.carry(Outline::disc(radius).solid(&skirt), Stuff::Rubber);
        self.carry(knurl(0.95 * radius, 0.78 * radius, 0.9 * height), Stuff::Steel);
        let crown = [[0.0, 0.0, 0.0], [0.0, 1.02 * height, 0.04 * radius], [0.09 * radius, 1.02 * height, 0.0]];
        self.carry(Outline::disc(0.79 * radius).solid(&crown), Stuff::Steel);
        let top =
            [[0.0, height, 0.0], [0.02 * radius, 1.1 * height, 0.02 * radius], [0.2 * radius, 1.12 * height, 0.0]];
        self.carry(Outline::disc(0.7 * radius).solid(&top), Stuff::Key);
        let corner = if self.is_round() { radius } else { 0.0 };
        let pointer = Outline { half: Vec2::new(0.06, 0.22) * radius, corner };
        let pointer = pointer.solid(&[[0.0, height, 0.0], [0.0, 1.2 * height, 0.0]]);
        self.carry(pointer, Stuff::Enamel).set_position([0.0, 0.42 * radius, 0.0]);

        let arc = sweep.min(360.0);
        let (intervals, spacing) = self.intervals(arc / 7.5, (arc / 13.5).round().max(2.0) as u32);
        for index in 0..=intervals - u32::from(arc == 360.0 && intervals > 1) {
            let turn = Quat::from_rotation_z((0.5 - index as f32 * spacing) * arc.to_radians());
            let tick = self.bar_lamp().set_scaling([0.006, 0.017, 1.0]);
            tick.set_position(turn * Vec3::new(0.0, radius + 0.034, COAT)).data_mut().rotation = turn;
        }
        // A scale that goes most of the way round leaves no gap for the readout.
        self.caption(radius + if arc > 290.0 && !self.is_compact() { 0.09 } else { 0.052 }, true)
    }

    pub(super) fn choice(&mut self, options: &[String]) -> Rect {
        let lettering = Lettering { height: 0.054, ..Lettering::label(Vec2::new(0.0, 0.012), Align::Center) };
        let widest = options.iter().map(|option| lettering.width(option)).fold(0.14, f32::max);
        let (pitch, corner) = (widest + 0.12, if self.is_round() { 0.04 } else { 0.01 });
        let half = Vec2::new(pitch * options.len().max(1) as f32 / 2.0 + 0.006, 0.102);
        self.well(Outline { half, corner: corner + 0.012 }, 0.009, 0.012, Stuff::SLOT);
        let outline = Outline { half: Vec2::new(pitch / 2.0 - 0.006, 0.09), corner };
        let mesh = outline.solid(&[[0.0, 0.001, 0.0], [0.0, CAP, 0.014], [0.02, CAP, 0.0]]);
        let light = Outline { half: Vec2::new(pitch * 0.28, 0.007), corner }.face(COAT);
        for (index, option) in options.iter().enumerate() {
            let x = (index as f32 + 0.5 - options.len() as f32 / 2.0) * pitch;
            let key = self.scene.add_child(self.moving, Object::group()).set_position([x, 0.0, 0.0]).id();
            fit(self.scene, key, mesh.clone(), Stuff::Key);
            self.lamp(key, light.clone()).set_position([0.0, -0.052, CAP]);
            let words = lettering.write(self.scene, key, option);
            self.scene[words].translate([0.0, 0.0, CAP]);
            self.body.keys.push(key);
        }
        let width = self.label(Vec2::new(-half.x - 0.009, 0.185), Align::Left, 2.0 * half.x);
        let top = if width > 0.0 { 0.275 } else { 0.17 };
        Rect { min: Vec2::new(-half.x - 0.069, -0.17), max: Vec2::new(half.x.max(width - half.x) + 0.069, top) }
    }

    pub(super) fn pad(&mut self, size: Vec2) -> Rect {
        let half = size / 2.0 + 0.075;
        self.well(Outline { half, corner: if self.is_round() { 0.07 } else { 0.02 } }, 0.009, 0.012, Stuff::Rubber);
        let (intervals, spacing) = self.intervals(size.min_element() / 0.04, 4);
        let lines = (0..=intervals).flat_map(|line| {
            let at = (line as f32 * spacing - 0.5) * size;
            [
                stroke(Vec3::new(0.0, at.y, 2.0 * COAT), Vec2::new(size.x / 2.0, 0.003)),
                stroke(Vec3::new(at.x, 0.0, 2.0 * COAT), Vec2::new(0.003, size.y / 2.0)),
            ]
        });
        self.fix(strokes(lines), Stuff::Paint(0x44484f));
        self.bar_lamp().set_scaling([0.004, half.y, 1.0]);
        self.bar_lamp().set_scaling([half.x, 0.004, 1.0]);
        self.puck(self.outline(0.068));
        let reach = self.header(half.x + 0.009, half.y + 0.085) + 0.06;
        Rect { min: Vec2::new(-reach, -half.y - 0.069), max: Vec2::new(reach, half.y + 0.175) }
    }
}
