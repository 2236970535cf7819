//! Flat shapes in the screen layer, and the pen that draws them.

use std::{f32::consts::FRAC_PI_2, sync::LazyLock};

use glam::{Affine3A, Vec2, Vec3};

use crate::{
    color::Color,
    facade::FacadeMut,
    look::{Background, Look},
    material::Material,
    math::{Glam, Rect},
    mesh::{Mesh, MeshData},
    text::{Font, Inscription},
    theme::{Palette, Theme},
};

/// In a view larger than this both ways, as a poster is, marks grow in proportion.
const LARGE_VIEW: Vec2 = Vec2::new(1920.0, 1080.0);
const CORNER: f32 = 8.0;
/// Each kind of mark has its depth. All lie behind the widgets.
const LEADER_DEPTH: f32 = -90.0;
const PLATE_DEPTH: f32 = -70.0;
pub(super) const RULE_DEPTH: f32 = -55.0;
pub(super) const CURVE_DEPTH: f32 = -40.0;
const TEXT_DEPTH: f32 = -25.0;

#[derive(Clone)]
pub(crate) struct Mark {
    pub mesh: Mesh,
    pub material: Material,
    pub world: Affine3A,
}

/// Where a label, a note, a plot or a pinned widget shows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ScreenBox {
    /// Its own name, or for a label its object's.
    pub name: String,
    /// Its left, its top, its width and its height, in logical pixels.
    pub bounds: [f32; 4],
    /// Its words, with their values written in.
    pub text: String,
}

#[derive(Default)]
pub(super) struct Drawing {
    pub marks: Vec<Mark>,
    pub boxes: Vec<ScreenBox>,
}

/// All that marks depend on, besides their own settings. Its places are from the middle of the view with y up, in
/// pixels of a view that is no larger than a desktop's.
#[derive(Clone, PartialEq)]
pub(crate) struct Pen {
    pub(super) font: Font,
    pub(super) view_size: Vec2,
    /// Logical pixels to one of its own.
    pub(super) zoom: f32,
    theme: Theme,
    /// What labels are seen against.
    backdrop: Color,
}

impl ScreenBox {
    pub(crate) fn new(name: String, pixels: Rect, text: String) -> Self {
        Self { name, bounds: [pixels.min.x, pixels.min.y, pixels.size().x, pixels.size().y], text }
    }
}

pub(super) fn flat(color: Color) -> Material {
    static WHITE: LazyLock<Material> = LazyLock::new(|| Material::unlit(Color::WHITE));
    tinted(&WHITE, color, 1.0)
}

fn tinted(material: &Material, color: Color, opacity: f32) -> Material {
    let mut material = material.clone();
    (material.data_mut().color, material.data_mut().opacity) = (color, opacity);
    material
}

/// About the origin.
fn rounded(half: Vec2, radius: f32) -> Mesh {
    let radius = radius.min(half.min_element());
    let corners = Rect::centred(half - radius).corners().into_iter().zip([2.0, 3.0, 0.0, 1.0]);
    let arc = |(center, quarter): (Vec2, f32)| {
        (0..=6u8).map(move |step| {
            (center + Vec2::from_angle((quarter + f32::from(step) / 6.0) * FRAC_PI_2) * radius).extend(0.0)
        })
    };
    let positions: Vec<_> = corners.flat_map(arc).collect();
    let triangles = (2..positions.len() as u32).map(|corner| [0, corner - 1, corner]).collect();
    MeshData { positions, triangles, ..MeshData::default() }.into()
}

/// A plate and its border, which are kept while its size stays.
#[derive(Default)]
pub(super) struct Plate(Option<(Vec2, [Mesh; 2])>);

impl Pen {
    pub fn new(look: &Look, font: &Font, view_size: Vec2) -> Self {
        let zoom = (view_size / LARGE_VIEW).min_element().max(1.0);
        let backdrop = if let Background::Color(color) = look.background { color } else { Color::hex(0xf1f2f5) };
        Self { font: font.clone(), view_size: view_size / zoom, zoom, theme: look.theme, backdrop }
    }

    pub(super) fn palette(&self) -> &'static Palette {
        self.theme.palette()
    }

    /// For words that have no plate.
    pub(super) fn ink(&self) -> Color {
        Color::hex(if self.backdrop.glam().dot(Vec3::new(0.21, 0.72, 0.07)) > 0.18 { 0x14181f } else { 0xf4f6fa })
    }

    pub(super) fn mark(&self, mesh: &Mesh, material: Material, at: Vec3, scale: f32) -> Mark {
        let size = Affine3A::from_scale(Vec2::splat(scale * self.zoom).extend(1.0));
        Mark { mesh: mesh.clone(), material, world: Affine3A::from_translation(at * self.zoom) * size }
    }

    pub(super) fn plate(&self, plate: &mut Plate, rect: Rect, opacity: f32, drawing: &mut Drawing) {
        // Moving a rectangle rounds its size anew.
        let half = (rect.size() * 8.0).round() / 16.0;
        plate.0.take_if(|(known, _)| *known != half);
        let (_, meshes) =
            plate.0.get_or_insert_with(|| (half, [rounded(half, CORNER), rounded(half - 1.0, CORNER - 1.0)]));
        let colors = [self.palette().faint, self.palette().card].map(Color::hex);
        for (layer, (mesh, color)) in (0u8..).zip(meshes.iter().zip(colors)) {
            let at = rect.middle().extend(PLATE_DEPTH + 4.0 * f32::from(layer));
            drawing.marks.push(self.mark(mesh, tinted(&flat(color), color, opacity), at, 1.0));
        }
    }

    /// `at` is where the inscription's origin goes.
    pub(super) fn write(
        &self,
        words: &Inscription,
        at: Vec2,
        scale: f32,
        (color, opacity): (Color, f32),
        drawing: &mut Drawing,
    ) {
        if let Some((mesh, material)) = &words.halo {
            let halo = tinted(material, self.backdrop, 0.9 * opacity);
            drawing.marks.push(self.mark(mesh, halo, at.extend(TEXT_DEPTH - 4.0), scale));
        }
        drawing.marks.push(self.mark(&words.ink.0, tinted(&words.ink.1, color, opacity), at.extend(TEXT_DEPTH), scale));
    }

    /// A line to a point of the scene, with a dot there.
    pub(super) fn leader(&self, from: Vec2, to: Vec2, opacity: f32, drawing: &mut Drawing) {
        static SHAPES: LazyLock<[Mesh; 2]> =
            LazyLock::new(|| [rounded(Vec2::splat(0.5), 0.0), rounded(Vec2::splat(0.5), 0.5)]);
        let [bar, dot] = &*SHAPES;
        for (color, margin, depth) in [(self.backdrop, 2.0, LEADER_DEPTH - 4.0), (self.ink(), 0.0, LEADER_DEPTH)] {
            let material = tinted(&flat(color), color, opacity);
            let mut line = self.mark(bar, material.clone(), from.midpoint(to).extend(depth), 1.0);
            line.world *= Affine3A::from_rotation_z((to - from).to_angle())
                * Affine3A::from_scale(Vec3::new(from.distance(to), 1.2 + margin, 1.0));
            drawing.marks.extend([line, self.mark(dot, material, to.extend(depth + 1.0), 5.5 + margin)]);
        }
    }

    pub(super) fn report(&self, name: &str, rect: Rect, text: &str, drawing: &mut Drawing) {
        let pixels =
            [rect.min, rect.max].map(|corner| (corner * Vec2::new(1.0, -1.0) + self.view_size / 2.0) * self.zoom);
        drawing.boxes.push(ScreenBox::new(name.to_owned(), Rect::around(pixels), text.to_owned()));
    }

    /// From the screen layer to its own places.
    pub(super) fn own(&self, rect: Rect) -> Rect {
        Rect { min: rect.min / self.zoom, max: rect.max / self.zoom }
    }
}
