//! Text on dark plates, pinned to the view.

use glam::{Vec2, Vec3};

use super::keys::HELP;
use crate::{
    color::Color,
    facade::{Facade, FacadeMut},
    material::Material,
    mesh::Mesh,
    scene::{Layer, Object, ObjectId, Scene},
    text::{Align, Label},
};

/// In logical pixels: a capital's height, the room around the text, and the room around a card.
const TEXT_HEIGHT: f32 = 10.5;
const PADDING: f32 = 12.0;
const MARGIN: f32 = 12.0;
/// In front of any anchored widget.
const DEPTH: f32 = 400.0;
/// A longer notice is cut short; standard error has all of it.
const MOST_NOTICE_LINES: usize = 28;

#[derive(Default)]
pub(super) struct Cards {
    root: Option<ObjectId>,
    /// What the cards were made from.
    shown: (String, String, bool, Vec2),
}

fn text(text: impl Into<String>) -> Label {
    Label::new(text).height(TEXT_HEIGHT).color(Color::hex(0xf2f4f8)).align(Align::Left)
}

impl Cards {
    /// The notice goes at the top, the report at the top left, and the help in the middle.
    pub fn show(&mut self, scene: &mut Scene, notice: &str, report: &str, help: bool) {
        let view_size = scene.data().session.view_size;
        if (self.shown.0.as_str(), self.shown.1.as_str(), self.shown.2, self.shown.3)
            == (notice, report, help, view_size)
        {
            return;
        }
        self.shown = (notice.to_owned(), report.to_owned(), help, view_size);
        self.root.take().into_iter().for_each(|root| scene.remove(root));

        let mut cards = Vec::new();
        if !report.is_empty() {
            cards.push((vec![text(report)], Vec2::new(-1.0, 1.0)));
        }
        if help {
            let (keys, actions): (Vec<_>, Vec<_>) = HELP.into_iter().unzip();
            cards.push((vec![text(keys.join("\n")).color(Color::hex(0xffc46b)), text(actions.join("\n"))], Vec2::ZERO));
        }
        if !notice.is_empty() {
            let lines: Vec<_> = notice.trim_end().lines().take(MOST_NOTICE_LINES).collect();
            let width = (view_size.x - 2.0 * (MARGIN + PADDING)).max(60.0 * TEXT_HEIGHT);
            // The carets of a compiler-style message must line up with the line above.
            cards.push((vec![text(lines.join("\n")).fixed_pitch(lines.len() > 1).wrap(width)], Vec2::Y));
        }
        if !cards.is_empty() {
            let root = scene.add(Object::group());
            (root.data_mut().layer, root.data_mut().furniture) = (Layer::Screen, true);
            let root = root.id();
            (0u8..).zip(cards).for_each(|(index, (columns, side))| {
                add_card(scene, root, columns, side, DEPTH + 40.0 * f32::from(index))
            });
            self.root = Some(root);
        }
    }
}

/// `side` says where in the view it goes, from -1 to 1 on each axis. It shrinks if the view is too small for it.
fn add_card(scene: &mut Scene, root: ObjectId, columns: Vec<Label>, side: Vec2, depth: f32) {
    let sizes = columns.iter().map(|column| Vec2::from(column.size()) + 2.0 * Vec2::new(PADDING, 0.6 * PADDING));
    let size = sizes.fold(Vec2::ZERO, |total, column| Vec2::new(total.x + column.x, total.y.max(column.y)));
    let room = (scene.data().session.view_size - 2.0 * MARGIN).max(Vec2::ONE);
    let scale = (room / size).min_element().min(1.0);
    let middle = side * (room - size * scale) / 2.0;
    let card =
        scene.add_child(root, Object::group()).set_position(middle.extend(depth)).set_scaling(Vec3::splat(scale)).id();

    let plate = Material::unlit(Color::hex(0x1c2029)).two_sided(false);
    let plate = scene.add_child(card, Mesh::rounded_cuboid(size.extend(16.0), 7.0)).set_material(plate);
    plate.set_casts_shadow(false).set_pickable(false);
    let mut left = -size.x / 2.0;
    for column in columns {
        let width = column.size()[0] + 2.0 * PADDING;
        scene.add_child(card, column).set_position([left + PADDING, 0.0, 12.0]);
        left += width;
    }
}
