//! Text on plates, pinned to the view.

use glam::{Vec2, Vec3};

use super::{help::Row, toolbar::BUTTON};
use crate::{
    color::Color,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    material::Material,
    mesh::Mesh,
    text::{Align, Font, Label, MAX_CHARACTERS},
    theme::Theme,
};

/// In logical pixels: a capital's height, the room around the text, and the room around a card.
const TEXT_HEIGHT: f32 = 10.5;
const PADDING: f32 = 12.0;
const MARGIN: f32 = 12.0;
/// In front of any anchored widget.
pub(super) const DEPTH: f32 = 400.0;
/// In a narrower view, a card at the top goes below the toolbar.
const NARROW: f32 = 700.0;
/// A longer notice is cut short; standard error has all of it.
const MOST_NOTICE_LINES: usize = 28;

#[derive(PartialEq)]
pub(super) enum Card {
    /// What a key did or a click hit, at the top left.
    Report(String),
    /// A page of the help, in the middle.
    Help(Vec<Row>),
    /// The name of a tool, about a pixel.
    Tip(&'static str, Vec2),
    /// A message from outside, at the top.
    Notice(String),
}

/// Some cards, and the objects that show them.
#[derive(Default)]
pub(super) struct Cards {
    pub root: Option<ObjectId>,
    shown: Vec<Card>,
    view_size: Vec2,
    theme: Theme,
}

impl Card {
    /// Where its middle goes in the screen layer, given how far from the origin that may be.
    fn middle(&self, reach: Vec2, view_size: Vec2) -> Vec2 {
        let top = if view_size.x < NARROW { (reach.y - BUTTON + MARGIN / 2.0).max(0.0) } else { reach.y };
        match self {
            Self::Report(_) => Vec2::new(-reach.x, top),
            Self::Help(_) => Vec2::ZERO,
            Self::Tip(_, pixel) => ((*pixel - view_size / 2.0) * Vec2::new(1.0, -1.0)).min(reach).max(-reach),
            Self::Notice(_) => Vec2::Y * top,
        }
    }

    fn columns(&self, view_size: Vec2, theme: Theme) -> Vec<Label> {
        let text = |text: &str| {
            Label::new(text).height(TEXT_HEIGHT).color(Color::hex(theme.palette().text)).align(Align::Left)
        };
        match self {
            Self::Report(report) => vec![text(report)],
            Self::Tip(name, _) => vec![text(name).height(0.85 * TEXT_HEIGHT)],
            Self::Help(rows) => {
                let (keys, actions): (Vec<_>, Vec<_>) = rows.iter().copied().unzip();
                vec![text(&keys.join("\n")).color(Color::hex(theme.palette().accent)), text(&actions.join("\n"))]
            }
            Self::Notice(notice) => {
                let lines: Vec<_> = notice.trim_end().lines().take(MOST_NOTICE_LINES).collect();
                let words: String = lines.join("\n").chars().take(MAX_CHARACTERS).collect();
                let width = (view_size.x - 2.0 * (MARGIN + PADDING)).max(60.0 * TEXT_HEIGHT);
                // The carets of a compiler-style message must line up with the line above.
                vec![text(&words).fixed_pitch(lines.len() > 1).wrap(width)]
            }
        }
    }
}

impl Cards {
    /// Shows these cards, each in front of the last.
    pub fn show(&mut self, graph: &mut Graph, cards: Vec<Card>, font: &Font, view_size: Vec2, theme: Theme) {
        if (&self.shown, self.view_size, self.theme) == (&cards, view_size, theme) {
            return;
        }
        if let Some(root) = self.root.take() {
            graph.remove(root);
        }
        for (index, card) in cards.iter().enumerate() {
            let root = *self.root.get_or_insert_with(|| graph.add(Object::furniture(Layer::Screen)).id());
            add_card(graph, root, card, font, view_size, theme, DEPTH + 40.0 * index as f32);
        }
        (self.shown, self.view_size, self.theme) = (cards, view_size, theme);
    }
}

/// A card shrinks if the view is too small for it.
fn add_card(graph: &mut Graph, root: ObjectId, card: &Card, font: &Font, view_size: Vec2, theme: Theme, depth: f32) {
    let columns: Vec<_> = card.columns(view_size, theme).into_iter().map(|column| column.font(font)).collect();
    let sizes = columns.iter().map(|column| Vec2::from(column.size()) + 2.0 * Vec2::new(PADDING, 0.6 * PADDING));
    let size = sizes.fold(Vec2::ZERO, |total, column| Vec2::new(total.x + column.x, total.y.max(column.y)));
    let room = (view_size - 2.0 * MARGIN).max(Vec2::ONE);
    let scale = (room / size).min_element().min(1.0);
    let middle = card.middle((room - size * scale) / 2.0, view_size);
    let card =
        graph.add_child(root, Object::group()).set_position(middle.extend(depth)).set_scaling(Vec3::splat(scale)).id();

    let plate = Material::unlit(Color::hex(theme.palette().card)).two_sided(false);
    let plate =
        graph.add_child(card, Object::showing(Mesh::rounded_cuboid(size.extend(16.0), 7.0))).set_material(plate);
    plate.set_casts_shadow(false).set_pickable(false);
    let mut left = -size.x / 2.0;
    for column in columns {
        let width = column.size()[0] + 2.0 * PADDING;
        graph.add_child(card, column.to_object()).set_position([left + PADDING, 0.0, 12.0]);
        left += width;
    }
}
