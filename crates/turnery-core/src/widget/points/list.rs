//! A point list as a program sees it.

use std::ops::RangeInclusive;

use glam::{DVec3, Vec3};

use super::{Contents, KeptValue};
use crate::{
    color::Color,
    facade::newtype_facade,
    handle::ObjectId,
    math::{Glam, Vector, vec3},
    widget::handle::widen,
};

/// The most points in a list.
pub const MAX_POINTS: usize = 10_000;

/// Points that the user adds, selects, drags and deletes, each by a handle in front of the scene.
///
/// Adding it to a scene gives an object. The points are in that object's space, and their handles show while it does.
///
/// ```
/// # use turnery_core::{scene::Scene, widget::{Adding, PointList}};
/// let mut scene = Scene::new();
/// let outline = scene.add(PointList::new("outline", [[0.0, 0.0, 0.0], [1.0, 2.0, 0.0]]).adding(Adding::Draw)).id();
/// assert_eq!(scene.point_list(outline).unwrap().points().len(), 2);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct PointList(pub(super) PointListData);
newtype_facade!(PointList, PointListData);

/// How the user adds points to a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adding {
    /// A click adds one: between its neighbours if it is near the line through the points, and else at the end.
    #[default]
    Click,
    /// So does a click, and a drag on the background adds a run of them at the end.
    Draw,
    /// As `Draw`, but the run takes the place of the points that were there.
    Redraw,
    /// They cannot.
    None,
}

/// The inside of a point list.
#[derive(Clone, Debug)]
pub struct PointListData {
    /// Its name in expressions and in the state.
    pub name: String,
    /// The object in whose space the points are.
    pub root: ObjectId,
    /// What it holds now.
    pub contents: Contents,
    /// What it began with.
    pub start: Contents,
    /// The widget's value behind each of the columns of its contents.
    pub kept: Vec<KeptValue>,
    /// Objects with a child for each point, by which that point can be picked up.
    pub bodies: Vec<ObjectId>,
    /// The unit normal of the plane in which points move; `None` is the plane of the view.
    pub plane: Option<Vec3>,
    /// How points are added.
    pub adding: Adding,
    /// The fewest and the most points that the user may leave.
    pub limits: [usize; 2],
    /// Of its handles.
    pub color: Color,
    /// Whether the line through its points is a spline.
    pub is_smooth: bool,
    /// Whether that line is a loop.
    pub is_closed: bool,
}

impl PointListData {
    /// A list of finite points. It keeps to XY if they all have one z.
    pub fn new(name: &str, positions: &[DVec3]) -> Self {
        let contents = Contents { positions: positions.into(), ..Contents::default() };
        Self {
            name: name.to_owned(),
            root: ObjectId::default(),
            start: contents.clone(),
            contents,
            kept: Vec::new(),
            bodies: Vec::new(),
            plane: positions.iter().all(|point| point.z == positions[0].z).then_some(Vec3::Z),
            adding: Adding::default(),
            limits: [0, MAX_POINTS],
            color: Color::hex(0xf08c2e),
            is_smooth: false,
            is_closed: false,
        }
    }
}

/// Each number has the digits that it was written with, so that `0.1` stays `0.1`.
pub(crate) fn widened(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Vec<DVec3> {
    let finite = points.into_iter().map(vec3).filter(|point| point.is_finite());
    finite.take(MAX_POINTS).map(|point| point.to_array().map(widen).into()).collect()
}

impl PointList {
    /// A list that starts with these points: those that are finite, and at most 10,000.
    ///
    /// They move in XY if they all have one z, and otherwise in the plane of the view.
    pub fn new(name: &str, points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        Self(PointListData::new(name, &widened(points)))
    }

    /// Points move in planes with this normal. A new one is level with its neighbours, or else with the origin.
    pub fn plane(mut self, normal: impl Into<[f32; 3]>) -> Self {
        self.0.plane = Some(vec3(normal).normalize_or(Vec3::Z));
        self
    }

    /// Chooses how the user adds points.
    pub fn adding(mut self, adding: Adding) -> Self {
        self.0.adding = adding;
        self
    }

    /// The user can neither delete points below this range nor add them above it.
    pub fn limits(mut self, count: RangeInclusive<usize>) -> Self {
        self.0.limits = [*count.start(), MAX_POINTS.min(*count.end())];
        self
    }

    /// Tints its handles.
    pub fn color(mut self, color: impl Into<Color>) -> Self {
        self.0.color = color.into();
        self
    }

    /// Says that the points are shown as the keys of a spline, open or closed, so that a click near that inserts one.
    pub fn smooth(mut self, is_closed: bool) -> Self {
        (self.0.is_smooth, self.0.is_closed) = (true, is_closed);
        self
    }

    /// Its name in scripts and in the state.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Its object in the scene that holds it.
    pub fn object(&self) -> ObjectId {
        self.0.root
    }

    /// Its points, in order.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vector> {
        self.0.contents.positions.iter().map(|point| Vector::from_glam(point.as_vec3()))
    }

    /// The index of the selected point.
    pub fn selected(&self) -> Option<usize> {
        self.0.contents.selected
    }
}
