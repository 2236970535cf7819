//! Rays against a whole scene.

use glam::{DAffine3, DMat3, DVec3, Vec2};

use super::{
    Hit, Picker, Picking,
    index::{Index, Target, Targets},
};
use crate::{
    facade::Facade,
    graph::{Graph, Layer, Object, ProxyShape},
    math::Aabb,
    mesh::{Mesh, MeshData},
    ray::{Crossing, PreciseRay},
};

/// A ray on its way through a scene, from [`Scene::cast`](crate::scene::Scene::cast). Narrow it, and then ask what it hits.
#[must_use]
pub struct RayQuery<'a> {
    graph: &'a Graph,
    picking: &'a Picking,
    ray: PreciseRay,
    near: f64,
    far: f64,
    layer: Layer,
    /// Whether it is the pointer's, and so meets the viewer's furniture too.
    is_pointer: bool,
    meets_controls: bool,
    filters: Vec<Filter<'a>>,
}

type Filter<'a> = Box<dyn Fn(&Object) -> bool + 'a>;

/// A hit in an object's own space, from which a [`Hit`] is worked out only if it is wanted.
#[derive(Clone, Copy)]
struct Contact<'a> {
    target: &'a Target,
    distance: f64,
    surface: Surface<'a>,
}

#[derive(Clone, Copy)]
enum Surface<'a> {
    Triangle { mesh: &'a MeshData, index: u32, weights: DVec3 },
    Smooth { point: DVec3, normal: DVec3 },
}

impl<'a> RayQuery<'a> {
    pub(crate) fn new(graph: &'a Graph, picking: &'a Picking, ray: PreciseRay) -> Self {
        let (near, far) = (0.0, f64::INFINITY);
        let (layer, filters) = (Layer::World, Vec::new());
        Self { graph, picking, ray, near, far, layer, is_pointer: false, meets_controls: true, filters }
    }

    /// The nearest hit of each ray, but for widgets. The rays share the index, so that many cores need not queue for it.
    pub(crate) fn caster(graph: &'a Graph, picking: &'a Picking) -> impl Fn(PreciseRay) -> Option<Hit> + Sync {
        let index = picking.index(graph);
        move |ray| Self { meets_controls: false, ..Self::new(graph, picking, ray) }.nearest_in(&index)
    }

    pub(super) fn for_pointer(self) -> Self {
        Self { is_pointer: true, ..self }
    }

    /// The ray through a position in a layer's view, less what the camera's own near and far planes cut away.
    pub(super) fn through_pixel(picker: &Picker<'a>, layer: Layer, pixel: Vec2) -> Self {
        let (view, [near, far]) = (picker.viewport.view(layer), picker.viewport.depth_range);
        let mut query = Self { layer, ..Self::new(picker.graph, picker.picking, view.ray(pixel).precise()) };
        let slant = query.ray.direction.dot(view.forward().as_dvec3());
        let distance = |depth: Option<f32>| {
            depth.filter(|&depth| depth > 0.0 && layer == Layer::World).map(|depth| f64::from(depth) / slant)
        };
        (query.near, query.far) = (distance(near).unwrap_or(query.near), distance(far).unwrap_or(query.far));
        query
    }

    /// Passes through the objects for which `keep` is false.
    pub fn filter(mut self, keep: impl Fn(&Object) -> bool + 'a) -> Self {
        self.filters.push(Box::new(keep));
        self
    }

    /// Ends at this distance from its origin.
    pub fn within(mut self, distance: f32) -> Self {
        self.far = distance.into();
        self
    }

    /// The nearest hit. Of two at the same distance, it is the earlier object's, and then the earlier triangle's.
    pub fn nearest(&self) -> Option<Hit> {
        self.nearest_in(&self.picking.index(self.graph))
    }

    fn nearest_in(&self, index: &Index) -> Option<Hit> {
        let mut nearest: Option<Contact> = None;
        self.visit(index.layer(self.layer), |contact| {
            if nearest.is_none_or(|nearest| contact.rank() < nearest.rank()) {
                nearest = Some(contact);
            }
            contact.distance
        });
        nearest.map(|contact| contact.hit(&self.ray))
    }

    /// Whether it hits anything, which is quicker to learn than what.
    pub fn any(&self) -> bool {
        let mut any = false;
        self.visit(self.picking.index(self.graph).layer(self.layer), |_| {
            any = true;
            0.0
        });
        any
    }

    /// Every hit, nearest first. A ray exactly through an edge or a vertex hits each triangle that meets there.
    pub fn all(&self) -> Vec<Hit> {
        let (index, mut contacts) = (self.picking.index(self.graph), Vec::new());
        self.visit(index.layer(self.layer), |contact| {
            contacts.push(contact);
            self.far
        });
        contacts.sort_by_key(Contact::rank);
        contacts.iter().map(|contact| contact.hit(&self.ray)).collect()
    }

    /// Calls `found` with each contact; it returns how far to go on looking.
    fn visit<'t>(&'t self, layer: &'t Targets, mut found: impl FnMut(Contact<'t>) -> f64) {
        let mut far = self.far;
        layer.bvh.walk(&self.ray, far, |leaf| {
            let target = &layer.targets[layer.order[leaf.start] as usize];
            self.meet(target, &mut far, &mut found);
            far
        });
    }

    fn meet<'t>(&'t self, target: &'t Target, far: &mut f64, found: &mut impl FnMut(Contact<'t>) -> f64) {
        let Some(object) = self.admit(target) else { return };
        // A flattened object has no inverse, and a ray that is not finite meets nothing.
        let ray = self.ray.transformed(&target.world.as_daffine3().inverse());
        let mut meet_mesh = |mesh: &'t Mesh| {
            if !(self.is_pointer && self.picking.never_waits) || mesh.is_ready_for_rays() {
                mesh.data().cast(&ray, *far, |index, Crossing { distance, weights }| {
                    let surface = Surface::Triangle { mesh: &mesh.data().arrays, index, weights };
                    if distance >= self.near {
                        *far = found(Contact { target, distance, surface });
                    }
                    *far
                });
            }
        };
        let proxy = match (object.pick_proxy(), self.graph.solid_of(object)) {
            (Some(proxy), _) => proxy,
            (None, Some(mesh)) => return meet_mesh(mesh),
            (None, None) => return,
        };
        let span = match &proxy.0 {
            ProxyShape::Mesh(mesh) => return meet_mesh(mesh),
            ProxyShape::Sphere { center, radius } => ray.sphere_span(center.as_dvec3(), f64::from(*radius)),
            ProxyShape::Box(bounds) => ray.box_span(bounds),
        };
        let is_in_range = |distance: &f64| *distance > self.near && distance <= far;
        if let Some(distance) = span.into_iter().flatten().find(is_in_range).filter(|_| ray.origin.is_finite()) {
            let point = ray.at(distance);
            let normal = match &proxy.0 {
                ProxyShape::Sphere { center, .. } => point - center.as_dvec3(),
                shape => box_normal(&shape.bounds(), point, ray.direction),
            };
            *far = found(Contact { target, distance, surface: Surface::Smooth { point, normal } });
        }
    }

    fn admit(&self, target: &Target) -> Option<&'a Object> {
        let mut lineage = self.graph.lineage(target.object).peekable();
        let object = *lineage.peek()?;
        let admitted = (self.is_pointer || !target.furniture)
            && (self.meets_controls || !target.is_control)
            && lineage.all(|object| object.data().pickable)
            && self.filters.iter().all(|keep| keep(object));
        admitted.then_some(object)
    }
}

impl Contact<'_> {
    /// Positive floats sort as their bits do, and targets lie in memory in the scene's order.
    fn rank(&self) -> (u64, *const Target, u32) {
        let triangle = if let Surface::Triangle { index, .. } = self.surface { index } else { 0 };
        (self.distance.to_bits(), self.target, triangle)
    }

    fn hit(&self, ray: &PreciseRay) -> Hit {
        let (point, normal, triangle, weights, uv) = match self.surface {
            Surface::Smooth { point, normal } => (point, normal, None, DVec3::ZERO, None),
            Surface::Triangle { mesh, index, weights } => {
                let vertices = mesh.triangles[index as usize].map(|vertex| vertex as usize);
                let [a, b, c] = vertices.map(|vertex| mesh.positions[vertex].as_dvec3());
                let uv = |corner: usize| mesh.uvs[vertices[corner]] * weights[corner] as f32;
                let uv = (!mesh.uvs.is_empty()).then(|| (0..3).map(uv).sum());
                // From the corners and not along the ray, so that it is on the triangle however far the ray came.
                (a + (b - a) * weights.y + (c - a) * weights.z, (b - a).cross(c - a), Some(index), weights, uv)
            }
        };
        let world: DAffine3 = self.target.world.as_daffine3();
        // The inverse transpose, up to a positive factor.
        let [x, y, z] = [world.x_axis, world.y_axis, world.z_axis];
        let normal = (DMat3::from_cols(y.cross(z), z.cross(x), x.cross(y)) * normal * x.dot(y.cross(z)).signum())
            .try_normalize();
        Hit {
            object: self.target.object,
            triangle,
            weights: weights.as_vec3(),
            uv,
            point: world.transform_point3(point),
            normal: normal.unwrap_or_else(|| -ray.direction.normalize()),
            travel: ray.direction * self.distance,
        }
    }
}

/// The outward normal of the face of a box that is nearest to a point. A flat box faces the ray.
fn box_normal(bounds: &Aabb, point: DVec3, direction: DVec3) -> DVec3 {
    let (below, above) = ((point - bounds.min.as_dvec3()).abs(), (point - bounds.max.as_dvec3()).abs());
    let axis = below.min(above).min_position();
    let lead = if below[axis] == above[axis] { -direction[axis] } else { below[axis] - above[axis] };
    DVec3::AXES[axis] * lead.signum()
}
