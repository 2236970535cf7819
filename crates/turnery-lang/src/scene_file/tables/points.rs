//! `[points.NAME]`.

use glam::{DVec3, Vec3};
use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{SceneData, Value},
    widget::{Adding, MAX_POINTS, PointList, PointListData},
};

use crate::{
    diagnostic::Problem,
    document::{Data, Item},
    expr::parse_value,
    scene_file::{
        budget::object_price,
        compile::Context,
        entry::Entry,
        key::{Key, Kind::*, Words, color, key, truth, vector, words},
        loading::Loading,
        node::Node,
        origin::TableName,
        section::Section,
        tree::parent_of,
    },
};

pub(in crate::scene_file) static POINTS: Section = Section::new(
    "points",
    "Each table is a list of points that the user edits. Its name stands wherever a list of vectors does.",
    &[KEYS],
);

const ADDING: Words<Adding> =
    words!["click" => Adding::Click, "draw" => Adding::Draw, "redraw" => Adding::Redraw, "none" => Adding::None];

const KEYS: &[Key] = &[
    key("start", Points, "", "The list starts with these points, or else empty. Vectors of 2 lie in XY."),
    key(
        "plane",
        Vector,
        "",
        "Points move in planes with this normal. If it is not given, they move in XY if they all start at one z, and \
         otherwise in the plane of the view.",
    ),
    key(
        "add",
        Either(ADDING.names, &Whole),
        "click",
        "A click adds a point. With `draw`, a drag also adds a run of them, and with `redraw` that run replaces the \
         list. A choice can set it: 0 is `click`, 1 `draw`, and so on.",
    )
    .within(0.0, ADDING.names.len() as f64 - 1.0),
    key("least", Whole, "0", "The user cannot delete a point if fewer than this would be left.")
        .within(0.0, MAX_POINTS as f64),
    key("most", Whole, "10000", "The user cannot add a point to a list that has this many.")
        .within(0.0, MAX_POINTS as f64),
    key("parent", Text("an object's name"), "", "The points are in this object's space, and are hidden while it is."),
    key("color", Color, "#f08c2e", "The points' handles have this colour."),
    key("visible", Bool, "true", "If this is false, the handles are hidden, and the user cannot edit the list."),
    key(
        "keep",
        List(&Table(KEPT)),
        "",
        "Each point keeps its own value of these widgets, which then show and set that of the selected point.",
    ),
];

const KEPT: &[Key] = &[
    key(
        "widget",
        Text("a widget's name"),
        "",
        "Each point keeps a value of this slider, dial, grip, choice or toggle.",
    )
    .required(),
    key("start", List(&Number), "", "The first points start with these values, and the rest with the widget's own."),
];

/// The numbers of a constant.
fn constant(item: &Item) -> Option<Vec<f64>> {
    match &item.data {
        Data::Number(number) => Some(vec![*number]),
        Data::List(items) => Some(items.iter().map(constant).collect::<Option<Vec<_>>>()?.concat()),
        Data::Text(text) => match parse_value(text).ok()? {
            Value::Number(number) => Some(vec![number]),
            Value::Pair(pair) => Some(pair.into()),
            Value::Triple(triple) => Some(triple.into()),
            _ => None,
        },
        _ => None,
    }
}

fn point(item: &Item) -> Result<DVec3, Problem> {
    let point = match constant(item).as_deref() {
        Some(&[x, y]) => Some(DVec3::new(x, y, 0.0)),
        Some(&[x, y, z]) => Some(DVec3::new(x, y, z)),
        _ => None,
    };
    point.filter(|point| point.as_vec3().is_finite()).ok_or_else(|| {
        let problem = Problem::new(item.place.clone(), "a point is two or three finite constants");
        problem.help("write it as `[x, y]` or `[x, y, z]`; the user moves it, so it cannot follow a value")
    })
}

/// Whether any expression of an item has this text in it, spaces aside.
fn mentions(item: &Item, wanted: &str) -> bool {
    let is_in = |text: &str| text.replace(' ', "").contains(wanted);
    item.as_text().is_some_and(is_in)
        || item.as_list().is_some_and(|items| items.iter().any(|item| mentions(item, wanted)))
}

impl Loading<'_> {
    /// Gives a list its name and its start, which depend on no other value.
    pub(in crate::scene_file) fn declare_points(&mut self, entry: &Entry) {
        let items = entry.list("start");
        if let Some(extra) = items.get(MAX_POINTS) {
            self.problems
                .push(Problem::too_large(extra.place.clone(), format!("a list may have at most {MAX_POINTS} points")));
        }
        let points = items.iter().take(MAX_POINTS).map(point);
        let points: Vec<_> =
            points.filter_map(|point| point.map_err(|problem| self.problems.push(problem)).ok()).collect();
        let mut list = PointListData::new(entry.name, &points);
        for table in entry.fields.iter().flat_map(|field| &field.tables) {
            self.keep_widget(&mut list, table);
        }
        let find = |name: &str| self.names.objects.get(name).map(|&id| (id, self.holders.contains(&id)));
        let parent = parent_of(entry, find, self.names.objects.keys().map(String::as_str), &mut self.problems);
        let parent = parent.or_else(|| self.names.objects.get(entry.home.part()?).copied());
        let root = self.scene.add(PointList::from_data(list)).id();
        self.scene.reparent(root, parent).expect("a new object is nobody's ancestor");
        // Each point has an object for its handle.
        self.charge(entry, object_price("") * (1 + MAX_POINTS as u64));
        self.origin.point_lists.extend(TableName::of(entry));
        let SceneData { controls, values, .. } = self.scene.data_mut();
        controls.points.publish(values);
        self.names.broken.remove(entry.name);
    }

    fn keep_widget(&mut self, list: &mut PointListData, table: &Entry) {
        let Some((name, place)) = table.text("widget") else { return };
        let start = self.constant_form(table, &["start"]).and_then(|mut form| Some(form.run(0)?.all.to_vec()));
        let values = &self.scene.data().values;
        let found = values.find(&table.home.full_name(name));
        let message = match found.map(|id| (id, values.get(id))) {
            Some(_) if list.column_named(name).is_some() => format!("`{name}` is kept twice"),
            Some(_) if table.list("start").len() > list.start.positions.len() => {
                format!("`{name}` has more values than the list has points")
            }
            Some((id, Value::Number(_) | Value::Bool(_))) => {
                return list.keep(name, id, values, &start.unwrap_or_default());
            }
            Some(_) => format!("`{name}` holds more than one number, so a point cannot keep it"),
            None => format!("there is no widget named `{name}`"),
        };
        let others = values.named().map(|(other, _)| other).filter(|_| found.is_none());
        self.problems.push(Problem::new(place.clone(), message).suggest(name, table.home.own(others)));
    }

    /// Binds the keys that may read the scene.
    pub(in crate::scene_file) fn bind_points(&mut self, entry: &Entry) {
        let Some(index) = self.list_named(entry.name) else { return };
        let form = self.form(entry, &["plane", "add", "least", "most", "color", "visible"], Context::default());
        self.bind(form, &[], move |scene, form| {
            let Some(numbers) = form.run(0) else { return };
            let list = &mut scene.data_mut().controls.points[index];
            list.plane = numbers.given("plane").map(|normal| vector(normal).normalize_or(Vec3::Z)).or(list.plane);
            list.limits = ["least", "most"].map(|key| numbers.of(key)[0] as usize);
            (list.adding, list.color) = (ADDING.chosen(numbers.of("add")), color(numbers.of("color")));
            let root = list.root;
            if let Some(root) = scene.get_mut(root) {
                root.set_visible(truth(numbers.of("visible")));
            }
        });
    }

    /// Copies that stand one on each point of a list are handles for those points too.
    pub(super) fn note_bodies(&mut self, entry: &Entry, node: Node) {
        let (Some((count, _)), Some(position)) = (entry.text("count"), entry.item("position")) else { return };
        let count = count.replace(' ', "");
        let Some(name) = count.strip_prefix("len(").and_then(|rest| rest.strip_suffix(')')) else { return };
        if let Some(index) =
            self.list_named(&entry.home.full_name(name)).filter(|_| mentions(position, &format!("{name}[i]")))
        {
            self.scene.data_mut().controls.points[index].bodies.push(node.id);
        }
    }

    pub(in crate::scene_file) fn list_named(&self, name: &str) -> Option<usize> {
        self.scene.data().controls.points.find(name)
    }
}
