//! Materials, and the parts that several kinds of widget share.

use std::sync::LazyLock;

use glam::{Affine3A, Vec2, Vec3};

use super::{
    Body, Mount, Rect,
    lettering::Lettering,
    moulding::{Outline, strokes},
};
use crate::{
    color::Color,
    facade::FacadeMut,
    material::Material,
    mesh::Mesh,
    scene::{Object, ObjectId, Scene},
    text::Align,
    widget::{Spec, Style},
};

/// How far in front of a widget's origin its plate's face is, so that it can lie on a surface.
pub(super) const FACE: f32 = 0.012;
/// The gap between flat layers of paint.
pub(super) const COAT: f32 = 0.002;
/// A lamp that is off.
pub(super) const DARK_LAMP: u32 = 0x1b1d21;
/// Rules, and ticks that are not lit.
pub(super) const FAINT: u32 = 0x5c616a;

/// What a part is made of.
#[derive(Clone, Copy)]
pub(super) enum Stuff {
    /// Anodised graphite, for plates.
    Plate,
    /// The darker surface of a pad, and the skirts of knobs.
    Rubber,
    /// Satin steel.
    Steel,
    /// Blasted steel, for edges so thin that a highlight on them would sparkle.
    Trim,
    /// Glossy plastic in the widget's tint.
    Enamel,
    /// Matt plastic, for keys.
    Key,
    /// Unlit, so that it reads under any light.
    Paint(u32),
}

impl Stuff {
    /// The black of a slot.
    pub const SLOT: Self = Self::Paint(0x0b0c0f);
    /// Ticks.
    pub const MARKING: Self = Self::Paint(0x8a909a);

    fn material(self) -> Material {
        // Clones share their finish.
        static STOCK: LazyLock<[Material; 7]> = LazyLock::new(|| {
            let pbr = |hex, roughness| Material::pbr(Color::hex(hex)).roughness(roughness);
            [
                pbr(0x35373c, 0.8),
                pbr(0x222327, 0.85),
                pbr(0xd8dbe0, 0.34).metallic(0.85),
                pbr(0xffffff, 0.22),
                pbr(0x55585f, 0.45),
                Material::unlit(Color::WHITE),
                pbr(0x8b9099, 0.8),
            ]
        });
        match self {
            Self::Plate => STOCK[0].clone(),
            Self::Rubber => STOCK[1].clone(),
            Self::Steel => STOCK[2].clone(),
            Self::Enamel => STOCK[3].clone(),
            Self::Key => STOCK[4].clone(),
            Self::Trim => STOCK[6].clone(),
            Self::Paint(hex) => {
                let mut paint = STOCK[5].clone();
                paint.data_mut().color = Color::hex(hex);
                paint
            }
        }
    }
}

/// Adds a mesh to a group.
pub(super) fn fit(scene: &mut Scene, parent: ObjectId, mesh: Mesh, stuff: Stuff) -> &mut Object {
    let lit = !matches!(stuff, Stuff::Paint(_));
    scene.add_child(parent, mesh).set_material(stuff.material()).set_casts_shadow(lit)
}

/// Places one of [`strokes`].
pub(super) fn stroke(centre: Vec3, half: Vec2) -> Affine3A {
    Affine3A::from_translation(centre) * Affine3A::from_scale(half.extend(1.0))
}

/// The outline of a plate, about its own middle.
pub(super) fn plate_outline(rect: Rect, style: Style) -> Outline {
    Outline { half: rect.size() / 2.0, corner: if style == Style::Round { 0.07 } else { 0.02 } }
}

/// Adds a plate with a bright chamfer, which outlines it against a dark background.
pub(super) fn add_plate(scene: &mut Scene, parent: ObjectId, rect: Rect, style: Style) {
    let (outline, middle) = (plate_outline(rect, style), rect.middle().extend(0.0));
    let slab = outline.solid(&[[0.0, -0.045, 0.0], [0.0, -0.008, 0.0], [0.008, -0.008, 0.0], [0.008, 0.0, 0.0]]);
    fit(scene, parent, slab, Stuff::Plate).set_position(middle);
    let chamfer = outline.rim(&[[0.0, -0.008, 0.0], [0.008, 0.0, 0.0]]);
    fit(scene, parent, chamfer, Stuff::Trim).set_position(middle);
}

/// Builds one widget's body. Heights are from the face of its plate.
pub(super) struct Workshop<'a> {
    pub scene: &'a mut Scene,
    pub spec: &'a Spec,
    pub body: Body,
    /// The group that stays still.
    pub fixed: ObjectId,
    /// The group that moves with the value.
    pub moving: ObjectId,
}

impl Workshop<'_> {
    pub fn is_round(&self) -> bool {
        self.spec.style == Style::Round
    }

    /// Whether labels go beside a knob, to save room in the view.
    pub fn is_compact(&self) -> bool {
        self.body.mount == Some(Mount::Pinned)
    }

    /// A disc, or a square with soft corners.
    pub fn outline(&self, half: f32) -> Outline {
        if self.is_round() {
            Outline::disc(half)
        } else {
            Outline { half: Vec2::splat(half * 0.94), corner: half * 0.42 }
        }
    }

    pub fn fix(&mut self, mesh: Mesh, stuff: Stuff) -> &mut Object {
        fit(self.scene, self.fixed, mesh, stuff)
    }

    /// Adds a moving part. Enamel takes the tint, and brightens under the pointer.
    pub fn carry(&mut self, mesh: Mesh, stuff: Stuff) -> &mut Object {
        let part = fit(self.scene, self.moving, mesh, stuff);
        if matches!(stuff, Stuff::Enamel) {
            self.body.tinted.push(part.id());
        }
        part
    }

    /// Adds paint that the pose lights up.
    pub fn lamp(&mut self, parent: ObjectId, mesh: Mesh) -> &mut Object {
        let lamp = fit(self.scene, parent, mesh, Stuff::Paint(DARK_LAMP));
        self.body.lamps.push(lamp.id());
        lamp
    }

    /// A lamp from -1 to 1 both ways, to be stretched.
    pub fn bar_lamp(&mut self) -> &mut Object {
        static SQUARE: LazyLock<Mesh> = LazyLock::new(|| strokes([Affine3A::IDENTITY]));
        self.lamp(self.fixed, SQUARE.clone())
    }

    /// A steel frame round a dark recess.
    pub fn well(&mut self, opening: Outline, width: f32, height: f32, floor: Stuff) {
        let edge = width.min(height) * 0.45;
        let profile = [[0.0, 0.0, 0.0], [0.0, height, edge], [width, height, edge], [width, 0.0, 0.0]];
        self.fix(opening.grown(width).rim(&profile), if width < 0.015 { Stuff::Trim } else { Stuff::Steel });
        self.fix(opening.face(COAT), floor).set_casts_shadow(false);
    }

    /// Writes the label, shrunk a little if it is wider than `room`. Returns its width.
    pub fn label(&mut self, at: Vec2, align: Align, room: f32) -> f32 {
        let lettering = Lettering::label(at, align).squeezed(self.spec.label(), room);
        lettering.write(self.scene, self.fixed, self.spec.label());
        lettering.width(self.spec.label())
    }

    /// The most room that the readout will take.
    fn readout_width(&self) -> f32 {
        let widths = [0.0, 1.0].map(|end| {
            let value = if self.spec.domain.range.is_some() { self.spec.value_at([end; 2]) } else { self.spec.value };
            Lettering::readout(Vec2::ZERO, Align::Left).width(&super::readout::text(self.spec, value))
        });
        widths[0].max(widths[1])
    }

    /// Puts the label at the left and the readout at the right of a strip, and returns its half width: `half`, unless
    /// they need more.
    pub fn header(&mut self, half: f32, y: f32) -> f32 {
        let reserved = self.readout_width() + 0.06;
        let label = Lettering::label(Vec2::ZERO, Align::Left).squeezed(self.spec.label(), 2.0 * half - reserved);
        let half = half.max((label.width(self.spec.label()) + reserved) / 2.0);
        self.label(Vec2::new(-half, y), Align::Left, 2.0 * half - reserved);
        self.body.readout = Some(Lettering::readout(Vec2::new(half, y), Align::Right));
        half
    }

    /// Letters a round or square control that reaches `reach` from the origin, and returns the room that it all takes.
    pub fn caption(&mut self, reach: f32, readout: bool) -> Rect {
        let readout_width = if readout { self.readout_width() } else { 0.0 };
        if self.is_compact() {
            let (x, y) = (reach + 0.06, if readout { 0.055 } else { 0.0 });
            let width = self.label(Vec2::new(x, y), Align::Left, f32::INFINITY).max(readout_width);
            self.body.readout = readout.then(|| Lettering::readout(Vec2::new(x, -y), Align::Left));
            return Rect {
                min: -Vec2::new(reach + 0.06, reach + 0.04),
                max: Vec2::new(x + width + 0.07, reach + 0.04),
            };
        }
        // Buttons and dials of the default size come out alike, and fit side by side 0.6 apart.
        let reach = reach.max(0.255);
        let width = self.label(Vec2::new(0.0, reach + 0.075), Align::Center, 2.0 * reach - 0.02).max(readout_width);
        self.body.readout = readout.then(|| Lettering::readout(Vec2::new(0.0, -reach - 0.02), Align::Center));
        let half = (reach + 0.03).max(width / 2.0 + 0.035);
        Rect { min: Vec2::new(-half, -reach - 0.105), max: Vec2::new(half, reach + 0.165) }
    }
}
