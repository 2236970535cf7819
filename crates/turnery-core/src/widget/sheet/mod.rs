//! The sheet: where room is short, all pinned widgets stand on one plate below or beside the scene, in pages if need be.
//!
//! The widgets stay in their docks and panels, which lose their plates and take the sheet's place and scale.

mod flow;

use glam::{Quat, Vec2, Vec3};

use self::flow::{Cell, Flow, PAGER, Place};
use super::{
    Controls, Style,
    body::{self, COAT, Lettering, Stock, TOUCH_SCALE, Wording, stroke, strokes},
    panel::{PADDING, TITLE_STRIP, pin_at, put},
};
use crate::{
    facade::Facade,
    graph::{Graph, Layer, Object},
    handle::ObjectId,
    math::{Bounds, Rect},
    text::Align,
    theme::Theme,
};

/// Pixels between the sheet and the edge of the view.
const MARGIN: f32 = 8.0;
/// The most of a view's height that it takes below the scene, and of its width beside it.
const SHARE: f32 = 0.47;
/// It goes beside the scene in a view that is this much wider than high.
const WIDE: f32 = 1.25;
/// Its widths there, in pixels: for one slider in a row, and for two.
const SIDE_WIDTHS: [f32; 2] = [250.0, 372.0];
/// Pages lie this many pixels below one another, so that all but one are out of view.
const PAGE_PITCH: f32 = 40_000.0;

#[derive(Default)]
pub(super) struct Sheet {
    /// What its plate was built for, and the plate's root. `None` while there are docks.
    plate: Option<(Plate, ObjectId)>,
    /// The docks and panels whose contents it shows.
    opened: Vec<ObjectId>,
    page: usize,
    pub pager: ObjectId,
    /// The widget to whose page it should turn.
    pub wanted: Option<ObjectId>,
}

#[derive(PartialEq)]
struct Plate {
    size: Vec2,
    theme: Theme,
    titles: Vec<(String, Wording, Rect)>,
    page: usize,
    pages: usize,
}

impl Sheet {
    pub fn is_open(&self) -> bool {
        self.plate.is_some()
    }

    pub fn has_opened(&self, panel: ObjectId) -> bool {
        self.opened.contains(&panel)
    }

    /// Has its plate built again, as if for another size.
    pub fn invalidate(&mut self) {
        if let Some((plate, _)) = &mut self.plate {
            plate.size = Vec2::NEG_ONE;
        }
    }

    pub fn turn_page(&mut self) {
        self.page += 1;
    }

    /// Gives the root of a plate like this one, built anew only if need be.
    fn show(&mut self, graph: &mut Graph, plate: Plate) -> ObjectId {
        if let Some((old, root)) = &self.plate {
            if *old == plate && graph.contains(*root) {
                return *root;
            }
            graph.remove(*root);
        }
        let root = graph.add(Object::furniture(Layer::Screen)).id();
        let (face, theme) = (body::add_face(graph, root), plate.theme);
        let whole = Rect { min: Vec2::new(0.0, -plate.size.y), max: Vec2::new(plate.size.x, 0.0) };
        body::add_plate(graph, face, whole, Style::Round, theme);
        for (title, wording, rect) in &plate.titles {
            body::add_title(graph, face, *rect, title, wording, theme);
        }
        if plate.pages > 1 {
            let strip = Rect { max: whole.max.with_y(whole.min.y + PADDING + PAGER), ..whole };
            self.pager = add_pager(graph, face, strip, &format!("More  {}/{}  →", plate.page + 1, plate.pages), theme);
        }
        self.plate = Some((plate, root));
        root
    }
}

fn add_pager(graph: &mut Graph, face: ObjectId, strip: Rect, words: &str, theme: Theme) -> ObjectId {
    let target = Bounds::new(strip.min.extend(-COAT), strip.max.extend(COAT / 2.0));
    let pager = graph.add_child(face, Object::group()).set_pick_proxy(target).id();
    Lettering::label(strip.middle(), Align::Center, theme).write(graph, pager, words);
    let top = Vec3::new(strip.middle().x, strip.max.y - 0.02, COAT);
    let rule = strokes([stroke(top, Vec2::new(strip.size().x / 2.0 - PADDING - 0.06, 0.003))]);
    Stock::Paint(theme.palette().faint).add_part(graph, pager, rule, theme).set_pickable(false);
    pager
}

/// How cells flow in a view: at how many pixels to a unit, and where in the screen layer.
fn fit(cells: &[Cell], view_size: Vec2) -> (Flow, f32, Rect) {
    let whole = (view_size - 2.0 * MARGIN).max(view_size / 2.0);
    let is_beside = view_size.x > WIDE * view_size.y;
    let largest = cells.iter().map(|cell| cell.footprint.size()).fold(Vec2::ZERO, Vec2::max) + 2.0 * PADDING;
    let flow_in = |room: Vec2| {
        let scale = TOUCH_SCALE.min(room.x / largest.x);
        let flow = Flow::new(cells, room / scale);
        // A row that is too high may take more than the sheet's share, but must leave the scene something.
        let most_height = if is_beside { whole.y } else { 0.65 * whole.y };
        let scale = scale.min(most_height / flow.size.y);
        (flow, scale)
    };
    let (flow, scale) = if is_beside {
        let [narrow, wide] = SIDE_WIDTHS.map(|width| flow_in(whole.with_x(width.min(SHARE * view_size.x))));
        if narrow.0.pages <= wide.0.pages && narrow.1 >= wide.1 { narrow } else { wide }
    } else {
        flow_in(whole.with_y(SHARE * view_size.y))
    };
    let half = flow.size * scale / 2.0;
    let side = if is_beside { Vec2::X } else { Vec2::NEG_Y };
    (flow, scale, Rect::centred(half).moved(side * (whole / 2.0 - half)))
}

impl Controls {
    /// Whether pinned widgets stand on the sheet, and not at their anchors.
    pub(crate) fn has_sheet(&self) -> bool {
        self.sheet.is_open()
    }

    /// Turns to the page that has the widget with this name, if it is on the sheet.
    pub fn reveal(&mut self, name: &str) {
        self.sheet.wanted = self.widgets.iter().rfind(|widget| widget.settings.name == name).map(|widget| widget.root);
    }

    /// What is pinned, in the reading order of the anchors; and the docks and panels that were opened to find it.
    fn cells(&self, graph: &Graph) -> (Vec<Cell>, Vec<ObjectId>) {
        let mut docks: Vec<_> = self.panels.iter().filter_map(|it| Some((it.dock?.direction(), it.root))).collect();
        docks.sort_by_key(|(side, _)| (side.y as i8, -side.x as i8));
        let (mut pending, mut cells, mut opened) = (Vec::from_iter(docks.iter().map(|dock| dock.1)), vec![], vec![]);
        while let Some(object) = pending.pop() {
            let data = graph[object].data();
            let is_plain = (data.scale, data.rotation) == (Vec3::ONE, Quat::IDENTITY);
            if let Some(panel) = self.panel(object).filter(|it| data.visible && (is_plain || it.dock.is_some())) {
                let title = Vec2::new(body::title_width(panel.panel.get_label(), &self.wording(object)), TITLE_STRIP);
                let footprint = Rect::centred(title / 2.0);
                cells.extend((title.x > 0.0).then_some(Cell { object, is_title: true, footprint, stretches: true }));
                opened.push(object);
                pending.extend(graph[object].children().iter().rev());
            } else if let Some(mut footprint) = self.footprint(graph, object) {
                let least_width = self.widget(object).and_then(|widget| widget.body.least_width).filter(|_| is_plain);
                if let Some(width) = least_width {
                    footprint = footprint.grown(Vec2::X * (width - footprint.size().x) / 2.0);
                }
                cells.push(Cell { object, is_title: false, footprint, stretches: least_width.is_some() });
            }
        }
        (cells, opened)
    }

    /// Puts all that is pinned on the sheet, and returns the room that it takes in the screen layer.
    pub(super) fn lay_out_sheet(&mut self, graph: &mut Graph, view_size: Vec2) -> Rect {
        let (cells, opened) = self.cells(graph);
        let (flow, scale, rect) = fit(&cells, view_size);
        let placed = || cells.iter().zip(flow.places.iter().copied());
        let wanted = self.sheet.wanted.take();
        let holder = placed().find(|(it, _)| !it.is_title && wanted.is_some_and(|id| graph.is_within(id, it.object)));
        let page = holder.map_or(self.sheet.page % flow.pages, |(_, place)| place.page);

        let titles = placed().filter(|(cell, place)| cell.is_title && place.page == page);
        let titles = titles.filter_map(|(cell, it)| {
            Some((self.panel_at(cell.object)?.get_label().to_owned(), self.wording(cell.object), it.rect))
        });
        let plate = Plate { size: flow.size, theme: self.theme, titles: titles.collect(), page, pages: flow.pages };
        let (root, corner) = (self.sheet.show(graph, plate), rect.min.with_y(rect.max.y));
        pin_at(graph, root, corner, scale);
        for panel in self.panels.iter_mut().filter(|panel| opened.contains(&panel.root)) {
            panel.remove_plate(graph);
            match panel.dock {
                Some(_) => pin_at(graph, panel.root, corner, scale),
                None => put(graph, panel.root, Vec2::ZERO),
            }
        }
        for (cell, Place { page: own_page, rect }) in placed().filter(|(cell, _)| !cell.is_title) {
            let rise = (page as f32 - own_page as f32) * PAGE_PITCH / scale;
            put(graph, cell.object, rect.middle() - cell.footprint.middle() + Vec2::Y * rise);
        }
        for widget in &mut self.widgets {
            let stretched = placed().find(|(cell, _)| cell.object == widget.root && cell.stretches);
            widget.width = stretched.map(|(_, place)| place.rect.size().x);
        }
        (self.sheet.page, self.sheet.opened) = (page, opened);
        rect
    }

    pub(super) fn close_sheet(&mut self, graph: &mut Graph) {
        if let Some((_, root)) = std::mem::take(&mut self.sheet).plate {
            graph.remove(root);
            for widget in &mut self.widgets {
                widget.width = None;
            }
        }
    }
}
