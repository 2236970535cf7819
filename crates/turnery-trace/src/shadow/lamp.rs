//! A light as a disc, and the rays that ask how much of it a point can see.

use std::sync::LazyLock;

use glam::{Vec2, Vec3A};
use turnery_core::{draw::DrawLight, light::LightKind};

use super::{
    Receiver,
    bundle::{Bundle, Outcome, RAYS, Stacks, fly},
};
use crate::{layer::Layer, shade::smoothstep};

const BUNDLES: usize = 4;
/// A turn by this spreads any number of points evenly.
pub(super) const GOLDEN_ANGLE: f32 = 2.399_963;

/// Vogel's spiral: `count` points spread evenly over the unit disc.
fn spiral(index: usize, count: usize) -> Vec2 {
    Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * ((index as f32 + 0.5) / count as f32).sqrt()
}

/// Every point uses the same rays, so shadows have no noise. The first bundle has the whole rim and some of the
/// rest; if its rays all agree, the others would too.
static DISC: LazyLock<[[Vec2; RAYS]; BUNDLES]> = LazyLock::new(|| {
    let count = RAYS * BUNDLES;
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_key(|index| index + 13 < count && index % 6 != 1);
    std::array::from_fn(|bundle| std::array::from_fn(|ray| spiral(order[bundle * RAYS + ray], count)))
});

/// For a sharp edge: places on the disc, and unrelated places within a pixel.
static DISC_AND_PIXEL: LazyLock<[(Vec2, Vec2); RAYS]> = LazyLock::new(|| {
    let lattice =
        |ray: usize| (Vec2::new((ray * 11 % RAYS) as f32, (ray * 13 % RAYS) as f32) + 0.5) / RAYS as f32 - 0.5;
    std::array::from_fn(|ray| (spiral(ray, RAYS), lattice(ray)))
});

/// How much of a light a point sees.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    /// From 0 to 1.
    pub seen: f32,
    /// One over the width of the penumbra that it is in, or 0 if it is in none.
    pub sharpness: f32,
}

impl Share {
    pub const fn even(seen: f32) -> Self {
        Self { seen, sharpness: 0.0 }
    }
}

pub(super) struct Lamp<'a> {
    layer: &'a Layer<'a>,
    /// Where it is, unless it is infinitely far.
    position: Option<Vec3A>,
    /// As [`Shadow::source_radius`](turnery_core::draw::Shadow::source_radius).
    pub radius: f32,
    stacks: &'a mut Stacks,
    bundle: Bundle,
}

/// Where a receiver's rays start, and how they fan out.
struct Fan {
    origin: Vec3A,
    toward: Vec3A,
    /// The distance to the light, in units of which rays are measured.
    length: f32,
    normal: Vec3A,
}

impl Fan {
    /// The ray that is turned aside by `offset` for each unit of its length.
    #[inline]
    fn direction(&self, offset: Vec3A) -> Vec3A {
        // The cosine already dims a light that is sinking under the horizon, so such rays skim the surface instead.
        let direction = self.toward + offset;
        (direction + self.normal * (self.lowest() - direction.dot(self.normal)).max(0.0)) * self.length
    }

    #[inline]
    fn lowest(&self) -> f32 {
        self.toward.dot(self.normal).clamp(0.0, 0.1)
    }
}

impl<'a> Lamp<'a> {
    pub fn new(layer: &'a Layer, light: &DrawLight, radius: f32, stacks: &'a mut Stacks) -> Self {
        let position = (light.kind != LightKind::Directional).then(|| Vec3A::from(light.position) - layer.eye);
        Self { layer, position, radius, stacks, bundle: Bundle::default() }
    }

    #[inline]
    fn fan(&self, receiver: &Receiver, toward: Vec3A) -> Fan {
        // Where light grazes a smoothly shaded mesh, its facets would shadow one another in steps.
        let grazing = smoothstep(0.7, 0.3, receiver.normal.dot(toward));
        let origin = receiver.position + receiver.bulge * grazing + receiver.face_normal * receiver.clearance;
        let length = self.position.map_or(1.0, |position| (position - origin).dot(toward));
        Fan { origin, toward, length, normal: receiver.normal }
    }

    /// Two radii of the disc, at unit distance. They turn smoothly as the direction does.
    fn radii(&self, fan: &Fan) -> [Vec3A; 2] {
        let across = fan.toward.cross(Vec3A::new(0.31, -0.23, -0.92)).normalize_or(Vec3A::X);
        [across, fan.toward.cross(across)].map(|radius| radius * (self.radius / fan.length).min(2.0))
    }

    fn cast(&mut self, rays: u32) -> Outcome {
        let far = if self.position.is_some() { 1.0 } else { f32::MAX };
        fly(self.layer, self.stacks, &self.bundle, rays, far)
    }

    /// Whether it looks so large from a point that only a caster close by gives a sharp shadow.
    pub fn is_broad_from(&self, point: Vec3A) -> bool {
        self.radius > 0.02 * self.position.map_or(1.0, |position| position.distance(point))
    }

    /// For each of up to 32 receivers, with its direction toward the light, a bit for whether it sees the middle.
    pub fn middle_seen_by<'r>(&mut self, receivers: impl Iterator<Item = (&'r Receiver, Vec3A)>) -> u32 {
        let mut rays = 0;
        for (ray, (receiver, toward)) in (0..RAYS).zip(receivers) {
            let fan = self.fan(receiver, toward);
            self.bundle.set(ray, fan.origin, toward * fan.length);
            rays |= 1 << ray;
        }
        self.cast(rays).unhindered
    }

    /// How much of the disc a point sees.
    pub fn share_seen_by(&mut self, receiver: &Receiver, toward: Vec3A) -> Share {
        let fan = self.fan(receiver, toward);
        let ([across, up], mut seen, mut closeness) = (self.radii(&fan), 0, 0.0);
        for (index, places) in DISC.iter().enumerate() {
            for (ray, place) in places.iter().enumerate() {
                self.bundle.set(ray, fan.origin, fan.direction(across * place.x + up * place.y));
            }
            let outcome = self.cast(u32::MAX);
            if index == 0 && matches!(outcome.unhindered, 0 | u32::MAX) {
                return Share::even((outcome.unhindered & 1) as f32);
            }
            (seen, closeness) = (seen + outcome.unhindered.count_ones(), closeness + outcome.closeness);
        }
        let count = (RAYS * BUNDLES) as f32;
        Share { seen: seen as f32 / count, sharpness: closeness / (count - seen as f32) / (2.0 * self.radius) }
    }

    /// As [`Self::share_seen_by`], but the mean over a pixel that has these sides on the surface.
    pub fn share_seen_by_pixel(&mut self, receiver: &Receiver, toward: Vec3A, [dx, dy]: [Vec3A; 2]) -> f32 {
        let fan = self.fan(receiver, toward);
        let [across, up] = self.radii(&fan);
        // The surface may bend a little within the pixel.
        let origin = fan.origin + receiver.face_normal * (0.02 * dx.length().min(dy.length()));
        for (ray, (place, shift)) in DISC_AND_PIXEL.iter().enumerate() {
            self.bundle.set(ray, origin + dx * shift.x + dy * shift.y, fan.direction(across * place.x + up * place.y));
        }
        self.cast(u32::MAX).unhindered.count_ones() as f32 / RAYS as f32
    }
}
