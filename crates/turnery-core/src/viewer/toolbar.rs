//! The toolbar. A window draws it from here, and a page makes real buttons of the same tools.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::cards::{Card, DEPTH};
use crate::{
    color::Color,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    input::Input,
    material::Material,
    math::Rect,
    mesh::{Mesh, MeshData},
    theme::Theme,
};

/// The side of a button, in logical pixels.
pub const BUTTON: f32 = 44.0;
/// A smaller window has only the keys, since the buttons would cover too much of it.
pub(super) const LEAST_WINDOW: Vec2 = Vec2::new(420.0, 300.0);
/// Where it may go, best first, from the middle of the view with y up.
const PLACES: [[f32; 2]; 6] = [[1.0, 1.0], [-1.0, 1.0], [1.0, -1.0], [-1.0, -1.0], [0.0, 1.0], [0.0, -1.0]];

/// One of its buttons.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Takes back the last change.
    Undo,
    /// Opens or closes the inspector's panel.
    Inspect,
    /// Starts or ends measuring.
    Measure,
    /// Puts the whole state back.
    Reset,
    /// Copies the page's address.
    Link,
    /// Saves a picture.
    Picture,
    /// Fills the screen.
    FullScreen,
    /// Tells how to work the scene.
    Help,
}

fn arc(center: [f32; 2], radius: f32, [from, to]: [f32; 2]) -> Vec<Vec2> {
    let point = |step: u8| Vec2::from_angle((from + (to - from) * f32::from(step) / 24.0) * TAU) * radius;
    (0..=24).map(|step| Vec2::from(center) + point(step)).collect()
}

fn path(points: &[[f32; 2]]) -> Vec<Vec2> {
    points.iter().copied().map(Vec2::from).collect()
}

impl Tool {
    /// What it is called.
    pub fn label(self) -> &'static str {
        match self {
            Self::Undo => "Undo",
            Self::Inspect => "Inspect",
            Self::Measure => "Measure",
            Self::Reset => "Reset",
            Self::Link => "Copy link",
            Self::Picture => "Save picture",
            Self::FullScreen => "Full screen",
            Self::Help => "Help",
        }
    }

    /// The inputs that do its work in the scene, and so can be recorded. The others are the window's or the page's.
    pub fn inputs(self) -> Vec<Input> {
        let [down, up] = [Input::KeyDown, Input::KeyUp];
        match self {
            Self::Undo => vec![down("Control".into()), down("z".into()), up("z".into()), up("Control".into())],
            Self::Inspect => vec![down("e".into()), up("e".into())],
            Self::Measure => vec![down("m".into()), up("m".into())],
            Self::Reset => vec![Input::Reset],
            _ => Vec::new(),
        }
    }

    /// Its icon, as lines through points: pixels from the button's middle, with y up.
    pub fn icon(self) -> Vec<Vec<Vec2>> {
        match self {
            Self::Undo => vec![
                [path(&[[-3.0, -7.0]]), arc([2.5, -2.0], 5.0, [-0.25, 0.25]), path(&[[-7.0, 3.0]])].concat(),
                path(&[[-3.0, 7.0], [-7.0, 3.0], [-3.0, -1.0]]),
            ],
            Self::Inspect => vec![
                path(&[[0.0, 8.5], [7.5, 4.3], [7.5, -4.3], [0.0, -8.5], [-7.5, -4.3], [-7.5, 4.3], [0.0, 8.5]]),
                path(&[[-7.5, 4.3], [0.0, 0.0], [7.5, 4.3]]),
                path(&[[0.0, 0.0], [0.0, -8.5]]),
            ],
            Self::Measure => {
                let ticks = [-4.5, 0.0, 4.5].map(|x| path(&[[x, 4.0], [x, 0.0]]));
                [&[path(&[[-9.0, -4.0], [9.0, -4.0], [9.0, 4.0], [-9.0, 4.0], [-9.0, -4.0]])], &ticks[..]].concat()
            }
            Self::Reset => vec![arc([0.0; 2], 7.5, [-0.46, 0.44]), path(&[[-7.5, 7.5], [-7.5, 2.5], [-2.5, 2.5]])],
            Self::Link => {
                let half = [path(&[[2.0, -4.5]]), arc([4.5, 0.0], 4.5, [-0.25, 0.25]), path(&[[2.0, 4.5]])].concat();
                vec![half.iter().map(|point| -*point).collect(), half, path(&[[-4.0, 0.0], [4.0, 0.0]])]
            }
            Self::Picture => {
                let side = [[3.0, 7.0], [4.5, 4.5], [8.5, 4.5], [8.5, -6.5]];
                let outline = [side, side.map(|[x, y]| [-x, y])].map(|side| path(&side));
                let body = outline[0].iter().chain(outline[1].iter().rev()).chain(&outline[0][..1]);
                vec![body.copied().collect(), arc([0.0, -0.7], 3.0, [0.0, 1.0])]
            }
            Self::FullScreen => {
                let corner = |[x, y]: [f32; 2]| path(&[[2.5 * x, 7.0 * y], [7.0 * x, 7.0 * y], [7.0 * x, 2.5 * y]]);
                PLACES[..4].iter().copied().map(corner).collect()
            }
            Self::Help => vec![
                [arc([0.0, 3.7], 4.0, [0.48, -0.15]), path(&[[0.0, -1.5], [0.0, -3.3]])].concat(),
                arc([0.0, -7.2], 0.5, [0.0, 1.0]),
            ],
        }
    }
}

/// The top left corner, in pixels, of a row of so many buttons that is clear of the docks if it can be.
pub fn place(count: usize, view_size: Vec2, docks: &[Rect]) -> Vec2 {
    let half = Vec2::new(count as f32, 1.0) * BUTTON / 2.0;
    let rects = PLACES.map(|side| Rect::centred(half).moved(Vec2::from(side) * (view_size / 2.0 - half - 2.0)));
    let covered = |rect: &Rect| -> f32 {
        docks.iter().filter_map(|dock| dock.intersection(*rect)).map(|part| part.size().element_product()).sum()
    };
    let best = rects.into_iter().min_by(|a, b| covered(a).total_cmp(&covered(b))).unwrap_or(rects[0]);
    (Vec2::new(best.min.x, -best.max.y) + view_size / 2.0).round()
}

/// What a window's toolbar shows.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Buttons {
    /// Each with whether it is on.
    pub tools: Vec<(Tool, bool)>,
    pub hovered: Option<Tool>,
    /// In pixels.
    pub corner: Vec2,
    pub view_size: Vec2,
    pub theme: Theme,
}

/// A window's toolbar, and the objects that show it.
#[derive(Default)]
pub(super) struct Toolbar {
    pub root: Option<ObjectId>,
    shown: Buttons,
}

impl Toolbar {
    pub fn tool_at(&self, pixel: Vec2) -> Option<Tool> {
        let cell = ((pixel - self.shown.corner) / BUTTON).floor();
        self.shown.tools.get(cell.x as usize).filter(|_| cell.x >= 0.0 && cell.y == 0.0).map(|&(tool, _)| tool)
    }

    /// The name of the tool under the pointer, on the side of it that has room.
    pub fn tip(&self) -> Option<Card> {
        let Buttons { tools, hovered, corner, view_size, .. } = &self.shown;
        let index = tools.iter().position(|(tool, _)| Some(*tool) == *hovered)?;
        let drop = if corner.y < view_size.y / 2.0 { 1.4 } else { -0.4 };
        Some(Card::Tip(tools[index].0.label(), *corner + Vec2::new(index as f32 + 0.5, drop) * BUTTON))
    }

    pub fn show(&mut self, graph: &mut Graph, buttons: Buttons) {
        if buttons == self.shown {
            return;
        }
        if let Some(root) = self.root.take() {
            graph.remove(root);
        }
        self.root = (!buttons.tools.is_empty()).then(|| buttons.build(graph));
        self.shown = buttons;
    }
}

impl Buttons {
    fn build(&self, graph: &mut Graph) -> ObjectId {
        let (palette, width) = (self.theme.palette(), self.tools.len() as f32 * BUTTON);
        let left = (self.corner + Vec2::Y * BUTTON / 2.0 - self.view_size / 2.0) * Vec2::new(1.0, -1.0);
        let root = graph.add(Object::furniture(Layer::Screen)).set_pickable(false);
        let root = root.set_position(left.extend(DEPTH - 100.0)).id();
        let mut add = |mesh: Mesh, material: Material, x: f32, z: f32| {
            let part = graph.add_child(root, Object::showing(mesh)).set_material(material);
            part.set_casts_shadow(false).set_position([x, 0.0, z]);
        };
        let opacity = if self.hovered.is_some() { 0.95 } else { 0.8 };
        let plate = Material::unlit(Color::hex(palette.card)).opacity(opacity).two_sided(false);
        add(Mesh::rounded_cuboid([width - 8.0, BUTTON - 10.0, 24.0], 10.0), plate, width / 2.0, 0.0);
        for (index, &(tool, is_on)) in self.tools.iter().enumerate() {
            let color = if is_on || self.hovered == Some(tool) { palette.accent } else { palette.text };
            let pen = Material::unlit(Color::hex(color)).line_width(1.7);
            add(lines_through(&tool.icon()), pen, (index as f32 + 0.5) * BUTTON, 20.0);
        }
        root
    }
}

fn lines_through(paths: &[Vec<Vec2>]) -> Mesh {
    let positions: Vec<Vec3> =
        paths.iter().flat_map(|path| path.windows(2).flatten()).map(|at| at.extend(0.0)).collect();
    let lines = (0..positions.len() as u32 / 2).map(|line| [2 * line, 2 * line + 1]).collect();
    MeshData { positions, lines, ..MeshData::default() }.into()
}
