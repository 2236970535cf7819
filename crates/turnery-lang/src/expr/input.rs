//! What an expression can read from a scene.

use glam::{Mat4, Vec3};
use turnery_core::{
    draw::Frustum,
    facade::Facade,
    math::Glam,
    scene::{ObjectId, Scene, Value, ValueId},
};

use super::list;

/// One thing that an expression reads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    Time,
    Value(ValueId),
    /// Whether the key with this name, in any letter case, is held.
    Key(String),
    /// Where the camera is.
    Eye,
    /// What the camera looks at.
    Target,
    /// The camera's.
    Up,
    /// Of the light with this name, or else of the camera.
    View(Option<String>),
    Projection(Option<String>),
    PointerPosition,
    PointerPressed,
    /// The last point of a surface under the pointer.
    PointerPoint,
    /// Of the ray through the pointer.
    RayOrigin,
    RayDirection,
    /// In the world.
    Position(ObjectId),
    /// To the world.
    Matrix(ObjectId),
    Angle(ObjectId),
    Clicked(ObjectId),
    Hovered(ObjectId),
    Pressed(ObjectId),
    /// Which child of the object is under the pointer, or -1.
    HoveredIndex(ObjectId),
    /// How many children the object has.
    Count(ObjectId),
    /// How many items the list with this index has.
    Length(usize),
    /// Which of them is selected, or -1.
    Selected(usize),
}

fn triple(vector: Vec3) -> Value {
    Value::Triple(vector.as_dvec3().to_array())
}

fn rows(matrix: Mat4) -> Value {
    Value::Matrix4(matrix.transpose().as_dmat4().to_cols_array_2d())
}

/// A matrix of a light's frustum or the camera's. For a light that is dark, it is the identity.
fn of_frustum(scene: &Scene, light: Option<&str>, matrix: fn(&Frustum) -> Mat4) -> Value {
    let frustum =
        light.map_or_else(|| Some(Frustum::of_camera(scene.data())), |it| Frustum::of_light(scene.data(), it));
    rows(frustum.as_ref().map_or(Mat4::IDENTITY, matrix))
}

impl Input {
    #[inline]
    pub fn read(&self, scene: &Scene) -> Value {
        let data = scene.data();
        let lineage = |id: Option<ObjectId>| id.into_iter().flat_map(|id| data.graph.lineage(id));
        match self {
            Self::Time => Value::Number(data.session.time),
            Self::Value(id) => data.values.get(*id),
            Self::Key(name) => Value::Bool(data.session.keys_down.iter().any(|key| key.eq_ignore_ascii_case(name))),
            Self::Eye => triple(data.camera.data().position),
            Self::Target => triple(data.camera.data().look_at),
            Self::Up => triple(data.camera.data().up),
            Self::View(light) => of_frustum(scene, light.as_deref(), |frustum| frustum.view.view_from_world().into()),
            Self::Projection(light) => of_frustum(scene, light.as_deref(), Frustum::projection),
            Self::PointerPosition => Value::Pair(data.session.pointer.position.as_dvec2().to_array()),
            Self::PointerPressed => Value::Bool(data.session.pointer.is_pressed),
            Self::PointerPoint => triple(data.session.pointer.point),
            Self::RayOrigin => triple(data.pointer_ray().origin().glam()),
            Self::RayDirection => triple(data.pointer_ray().direction().glam()),
            Self::Position(id) => triple(data.graph.world_matrix(*id).translation.into()),
            Self::Matrix(id) => rows(data.graph.world_matrix(*id).into()),
            Self::Angle(id) => Value::Number(scene.angle(*id).unwrap_or(0.0).into()),
            Self::Clicked(id) => Value::Bool(lineage(data.session.pointer.clicked).any(|object| object.id() == *id)),
            Self::Hovered(id) => Value::Bool(lineage(data.session.hovered).any(|object| object.id() == *id)),
            Self::Pressed(id) => Value::Bool(lineage(data.session.pressed).any(|object| object.id() == *id)),
            Self::HoveredIndex(id) => {
                let child = lineage(data.session.hovered).find(|object| object.parent() == Some(*id));
                let index = child.and_then(|child| scene[*id].children().iter().position(|&other| other == child.id()));
                Value::Number(index.map_or(-1.0, |index| index as f64))
            }
            Self::Count(id) => Value::Number(scene.get(*id).map_or(0, |object| object.children().len()) as f64),
            Self::Length(index) => Value::Number(list::of(scene, *index).items.len() as f64),
            Self::Selected(index) => Value::Number(list::of(scene, *index).selected.map_or(-1.0, |item| item as f64)),
        }
    }
}
