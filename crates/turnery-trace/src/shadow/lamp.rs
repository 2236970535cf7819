//! A light as a disc, and the rays that ask how much of it a point can see.

use std::sync::LazyLock;

use glam::{Vec2, Vec3A};
use turnery_core::{draw::DrawLight, light::LightKind};

use super::{
    Receiver,
    bundle::{Bundle, Outcome, RAYS, Stacks, fly},
};
use crate::{layer::Layer, shader_functions::smoothstep};

const BUNDLES: usize = 4;
/// A turn by this spreads any number of points evenly.
pub(super) const GOLDEN_ANGLE: f32 = 2.399_963;

/// Vogel's spiral: `count` points spread evenly over the unit disc.
fn spiral(index: usize, count: usize) -> Vec2 {
    Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * ((index as f32 + 0.5) / count as f32).sqrt()
}

/// A place on the disc for each ray, as x and then y.
type Places = [[f32; RAYS]; 2];

fn places(place: impl Fn(usize) -> Vec2) -> Places {
    [0, 1].map(|axis| std::array::from_fn(|ray| place(ray)[axis]))
}

/// Every point uses the same rays, so shadows have no noise. The first bundle has the whole rim and some of the
/// rest; if its rays all agree, the others would too.
static FINE_DISC: LazyLock<[Places; BUNDLES]> = LazyLock::new(|| {
    let count = RAYS * BUNDLES;
    let mut order: Vec<_> = (0..count).collect();
    order.sort_by_key(|index| index + 13 < count && index % 6 != 1);
    std::array::from_fn(|bundle| places(|ray| spiral(order[bundle * RAYS + ray], count)))
});

static ROUGH_DISC: LazyLock<[Places; 1]> = LazyLock::new(|| [places(|ray| spiral(ray, RAYS))]);

/// Only half of the bundle's rays are used.
static DRAFT_DISC: LazyLock<[Places; 1]> = LazyLock::new(|| [places(|ray| spiral(ray % (RAYS / 2), RAYS / 2))]);

/// How closely a share is measured.
#[derive(Clone, Copy)]
pub(super) enum Accuracy {
    /// To about a hundredth.
    Fine,
    /// To about a thirtieth.
    Rough,
    /// To about a fifteenth.
    Draft,
}

/// Where in a pixel a ray starts, with no regard to where on the disc it ends.
fn place_in_pixel(ray: usize) -> Vec2 {
    (Vec2::new((ray * 11 % RAYS) as f32, (ray * 13 % RAYS) as f32) + 0.5) / RAYS as f32 - 0.5
}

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

    /// Aims the bundle from a point at places on the disc.
    fn aim(&mut self, fan: &Fan, [xs, ys]: &Places) {
        // Two radii of the disc at unit distance, which turn smoothly as the direction does.
        let across = fan.toward.cross(Vec3A::new(0.31, -0.23, -0.92)).normalize_or(Vec3A::X)
            * (self.radius / fan.length).min(2.0);
        let up = fan.toward.cross(across);
        // The cosine already dims a light that is sinking under the horizon, so such rays skim the surface instead.
        let (facing, slope) = (fan.toward.dot(fan.normal), Vec2::new(across.dot(fan.normal), up.dot(fan.normal)));
        let headroom = facing - facing.clamp(0.0, 0.1);
        for axis in 0..3 {
            self.bundle.origins[axis] = [fan.origin[axis]; RAYS];
            for (direction, (x, y)) in self.bundle.directions[axis].iter_mut().zip(xs.iter().zip(ys)) {
                let sunk = headroom + slope.x * x + slope.y * y;
                let lift = if sunk < 0.0 { -sunk } else { 0.0 };
                *direction =
                    (fan.toward[axis] + across[axis] * x + up[axis] * y + fan.normal[axis] * lift) * fan.length;
            }
        }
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
    pub fn share_seen_by(&mut self, receiver: &Receiver, toward: Vec3A, accuracy: Accuracy) -> Share {
        let (fan, mut seen, mut closeness) = (self.fan(receiver, toward), 0, 0.0);
        let (disc, rays): (&[Places], u32) = match accuracy {
            Accuracy::Fine => (&*FINE_DISC, u32::MAX),
            Accuracy::Rough => (&*ROUGH_DISC, u32::MAX),
            Accuracy::Draft => (&*DRAFT_DISC, u32::MAX >> (RAYS / 2)),
        };
        for (index, places) in disc.iter().enumerate() {
            self.aim(&fan, places);
            let outcome = self.cast(rays);
            if index == 0 && [0, rays].contains(&outcome.unhindered) {
                return Share::even((outcome.unhindered & 1) as f32);
            }
            (seen, closeness) = (seen + outcome.unhindered.count_ones(), closeness + outcome.closeness);
        }
        let count = (rays.count_ones() as usize * disc.len()) as f32;
        Share { seen: seen as f32 / count, sharpness: closeness / (count - seen as f32) / (2.0 * self.radius) }
    }

    /// The mean share of the disc that is seen from a pixel that has these sides on the surface.
    pub fn share_seen_by_pixel(&mut self, receiver: &Receiver, toward: Vec3A, [dx, dy]: [Vec3A; 2]) -> f32 {
        let fan = self.fan(receiver, toward);
        self.aim(&fan, &ROUGH_DISC[0]);
        // The surface may bend a little within the pixel.
        let middle = fan.origin + receiver.face_normal * (0.02 * dx.length().min(dy.length()));
        for ray in 0..RAYS {
            let origin = middle + dx * place_in_pixel(ray).x + dy * place_in_pixel(ray).y;
            (0..3).for_each(|axis| self.bundle.origins[axis][ray] = origin[axis]);
        }
        self.cast(u32::MAX).unhindered.count_ones() as f32 / RAYS as f32
    }
}
