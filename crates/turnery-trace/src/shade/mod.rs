//! One colour for each surface that a pixel sees; after `surface.wgsl` and `marks.wgsl`.

mod cells;
mod finish;
mod lights;
mod paint;

use glam::{UVec2, Vec2, Vec3A, Vec4};
use turnery_core::{
    color::decode_srgb,
    material::{Alpha, MapSlot, Paint, Shading},
    math::Glam,
    scene::Term,
};

use self::{
    cells::Cells,
    finish::Layers,
    lights::{Dielectric, Surface, beam, cone_share, tone_mapped},
    paint::{Brush, LANES, Place},
};
use crate::{
    body::{Body, Element, Spot},
    layer::{Layer, Part},
    maps::{Coordinates, corners},
    shader_functions::{smoothstep, unit},
    shadow::{Receiver, Shadows},
    sight::{Cover, Samples},
    tiling::{PIXELS, corner_of},
    veil::Veil,
};

/// A surface in one pixel.
struct Fragment {
    pixel: u16,
    samples: u8,
    /// Its place in [`Fragments::colors`], which it may share.
    color: u32,
}

/// A triangle in one pixel.
struct Site {
    pixel: usize,
    patch: u32,
    body: u32,
    /// The triangle's, in its mesh.
    index: u32,
    is_front: bool,
    /// Whether a draft may shade it once for several pixels.
    is_even: bool,
}

/// What a fragment needs while the lights shine on it in turn.
struct Lit {
    surface: Surface,
    body: u32,
    /// Its place in [`Fragments::colors`].
    color: u32,
    /// The light that it returns so far. For a shadow catcher, x is the light that arrives and y what might.
    sum: Vec3A,
    /// The ambient light that it would return, if nothing blocked that.
    ambient: Vec3A,
}

/// A fragment whose colour waits for the first light's shadows.
struct Painted {
    /// Its place in [`Fragments::lit`].
    lit: usize,
    place: Place,
    /// The share of the ambient light that it is to get.
    openness: f32,
}

/// The surfaces that a tile sees in one layer, pixel by pixel and front to back.
#[derive(Default)]
pub(crate) struct Fragments {
    all: Vec<Fragment>,
    /// With straight alpha. Those of `lit` are yet to be lit.
    colors: Vec<Vec4>,
    /// For each colour up to the last that is of glass, the share of the light from behind that comes through.
    passed: Vec<Vec3A>,
    /// For a draft of controls, which colour a flat patch has in each cell.
    shared_colors: Cells<u32>,
    /// For a draft, the ambient light that it returns there.
    shared_ambients: Cells<Vec3A>,
    lit: Vec<Lit>,
    painted: Vec<Painted>,
    brush: Brush,
    /// One for each of `lit`.
    receivers: Vec<Receiver>,
    /// For each of `lit`, the direction toward the light at hand and the light's colour, black if it faces away.
    beams: Vec<(Vec3A, Vec3A)>,
    /// Empty, or for each of `lit` the share of the ambient light that nothing blocks.
    open: Vec<f32>,
    covers: Vec<Cover>,
    spots: Vec<(usize, Cover, Spot)>,
    corner: UVec2,
}

impl Fragments {
    /// Finds all that does not depend on the lights.
    pub fn gather(&mut self, layer: &Layer, samples: &Samples, corner: UVec2) {
        self.corner = corner;
        self.all.clear();
        self.colors.clear();
        self.passed.clear();
        self.shared_colors.clear();
        self.shared_ambients.clear();
        self.lit.clear();
        self.painted.clear();
        self.receivers.clear();
        // Short loops let the processor overlap one pixel's divisions with the next one's.
        let mut spots = std::mem::take(&mut self.spots);
        for pixel in 0..PIXELS {
            samples.covers(layer, pixel, &mut self.covers);
            for &cover in &self.covers {
                let patch = &samples.patches[cover.patch as usize];
                if layer.bodies[patch.body as usize].is_shaded {
                    spots.push((pixel, cover, patch.spot(corner_of(pixel), cover.samples)));
                }
            }
            if spots.len() >= PIXELS || pixel == PIXELS - 1 {
                self.add(layer, samples, &spots);
                spots.clear();
            }
        }
        self.spots = spots;
    }

    /// Adds a fragment for each spot of some whole pixels, unless those in front of it hide it.
    #[inline]
    fn add(&mut self, layer: &Layer, samples: &Samples, spots: &[(usize, Cover, Spot)]) {
        let (mut last_pixel, mut veil) = (PIXELS, Veil::NONE);
        for &(pixel, cover, spot) in spots {
            if std::mem::replace(&mut last_pixel, pixel) != pixel {
                veil = Veil::NONE;
            } else if veil.hides(cover.samples) {
                continue;
            }
            let patch = &samples.patches[cover.patch as usize];
            let (body, new) = (&layer.bodies[patch.body as usize], self.colors.len() as u32);
            let is_even = layer.part != Part::Whole && is_even(body, patch.element);
            let color = match is_even && layer.part == Part::Controls {
                true => self.shared_colors.get_or(pixel, cover.patch, || new),
                false => new,
            };
            if color == new {
                let own = match patch.element {
                    Element::Triangle { index, is_front } => {
                        let site = Site { pixel, patch: cover.patch, body: patch.body, index, is_front, is_even };
                        self.triangle(layer, &site, &spot)
                    }
                    Element::Line(index) => line_color(body, index, &spot),
                    Element::Point(index) => point_color(layer, body, index),
                };
                let is_whole = !body.traits.blended || matches!(body.params.alpha, Alpha::Mask(_));
                let alpha = if is_whole { 1.0 } else { own.w.clamp(0.0, 1.0) };
                self.colors.push(own.with_w(if body.traits.is_floor {
                    alpha * self.floor_share(layer, pixel)
                } else {
                    alpha
                }));
            }
            if body.traits.blended && body.params.shading != Shading::ShadowCatcher && !body.params.is_glass() {
                veil.thicken(cover.samples, self.colors[color as usize].w);
            }
            self.all.push(Fragment { pixel: pixel as u16, samples: cover.samples, color });
        }
    }

    /// How much of the floor shows in a pixel, for being near the picture's edge.
    fn floor_share(&self, layer: &Layer, pixel: usize) -> f32 {
        let (place, size) = (self.corner.as_vec2() + corner_of(pixel) + 0.5, layer.size.as_vec2());
        let width = (layer.source.floor_fade * size.min_element()).max(1e-3);
        place.min(size - place).map(|from_edge| smoothstep(0.0, width, from_edge)).element_product()
    }

    /// A triangle's own colour. If lights are to shine on it, this also adds it to `lit`.
    #[inline]
    fn triangle(&mut self, layer: &Layer, site: &Site, spot: &Spot) -> Vec4 {
        let Site { pixel, index, is_front, .. } = *site;
        let (body, term) = (&layer.bodies[site.body as usize], layer.source.term);
        let (params, coordinates) = (body.params, || Coordinates::new(body, &layer.lens, index, spot));
        let maps = body.is_patterned.then(coordinates);
        let mut color = maps.as_ref().map_or(body.color, Coordinates::base_color);
        match params.shading {
            Shading::Unlit if params.paint.is_none() => return color,
            Shading::Unlit => {}
            Shading::DepthMap { light, face } => {
                let maps = layer.depth_maps.get(usize::from(light)).and_then(Option::as_ref);
                let grey =
                    maps.map_or(1.0, |maps| maps.shown_depth(layer, face.into(), coordinates().first.uv * 2.0 - 1.0));
                return Vec3A::splat(decode_srgb(grey)).extend(1.0);
            }
            Shading::ShadowCatcher => {
                let uv = coordinates().first.uv;
                color.w *= smoothstep(0.0, 0.05, uv.min(Vec2::ONE - uv).min_element());
            }
            _ if term == Term::Uv => {
                return coordinates().first.uv.fract_gl().extend(0.0).map(decode_srgb).extend(color.w);
            }
            Shading::Phong | Shading::Pbr => {}
        }
        if color.w <= 0.0 && body.traits.blended && params.alpha != Alpha::Opaque {
            return color;
        }

        let (receiver, toward_viewer) = receiver(layer, body, index, spot, pixel);
        let mut surface = Surface {
            color: Vec3A::from_vec4(color),
            normal: receiver.normal,
            toward_viewer,
            metallic: params.metallic.clamp(0.0, 1.0),
            roughness: params.roughness.clamp(0.0, 1.0),
            finish_map: Vec4::ONE,
        };
        let (mut sum, mut ambient) = (Vec3A::ZERO, Vec3A::ZERO);
        if params.shading != Shading::ShadowCatcher {
            let (mut emitted, mut openness) = (Vec3A::from(params.emissive.glam()), 1.0);
            if let Some(maps) = &maps {
                let metal_rough = maps.read(MapSlot::MetalRough);
                (surface.metallic, surface.roughness) =
                    (surface.metallic * metal_rough.z, surface.roughness * metal_rough.y);
                surface.finish_map = maps.read(MapSlot::Finish);
                surface.normal = maps.bumped(surface.normal, is_front);
                emitted *= Vec3A::from_vec4(maps.read(MapSlot::Emissive));
                openness += params.occlusion_strength * (maps.read(MapSlot::Occlusion).x - 1.0);
            }
            openness *= f32::from(matches!(term, Term::All | Term::Ambient));
            let is_lit = params.shading != Shading::Unlit;
            if let Some(maps) = maps.as_ref().filter(|_| params.paint.is_some() && !(is_lit && term == Term::Normal)) {
                let ([x, y, z], [u, v]) = (maps.position().into(), maps.first.uv.into());
                let ([nx, ny, nz], [ex, ey, ez]) = (surface.normal.into(), toward_viewer.into());
                let place = [x, y, z, u, v, nx, ny, nz, ex, ey, ez, 0.0, 0.0, 0.0, 0.0];
                self.painted.push(Painted { lit: self.lit.len(), place, openness });
                openness = 0.0;
            }
            ambient = openness
                * match params.shading {
                    Shading::Pbr if site.is_even => {
                        self.shared_ambients.get_or(pixel, site.patch, || surface.ambient(layer, body))
                    }
                    _ => surface.ambient(layer, body),
                };
            sum = match term {
                Term::Normal if is_lit => return (surface.normal * 0.5 + 0.5).map(decode_srgb).extend(color.w),
                Term::Ambient | Term::Diffuse | Term::Specular => Vec3A::ZERO,
                _ => emitted,
            };
        }
        self.lit.push(Lit { surface, body: site.body, color: self.colors.len() as u32, sum, ambient });
        self.receivers.push(receiver);
        color
    }

    /// Shines each light on the fragments that await it.
    pub fn light(&mut self, layer: &Layer, shadows: &mut Shadows) {
        let shown = |term| f32::from(layer.source.term == Term::All || layer.source.term == term);
        let (diffuse_shown, specular_shown) = (shown(Term::Diffuse), shown(Term::Specular));
        let is_occluded = |index: usize| layer.bodies[self.lit[index].body as usize].traits.is_occluded;
        shadows.openness(layer, &self.receivers, is_occluded, &mut self.open);
        if layer.source.lights.is_empty() {
            self.paint(layer);
        }
        for (index, light) in layer.source.lights.iter().enumerate() {
            self.beams.clear();
            self.beams.extend(self.lit.iter().zip(&self.receivers).map(|(lit, receiver)| {
                let (toward, color) = beam(light, layer.eye, receiver.position);
                (toward, if lit.surface.normal.dot(toward) > 0.0 { color } else { Vec3A::ZERO })
            }));
            let arriving = shadows.visibility(layer, index, &self.receivers, &self.beams, self.corner);
            if index == 0 {
                for Painted { lit, place, .. } in &mut self.painted {
                    let ((toward, _), seen) = (self.beams[*lit], arriving.get(*lit).map_or(1.0, |share| share.seen));
                    let faces = f32::from(self.lit[*lit].surface.normal.dot(toward) > 0.0);
                    place[Paint::LIGHT]
                        .copy_from_slice(toward.extend(faces * seen * cone_share(light, toward)).as_ref());
                }
                self.paint(layer);
            }
            let (open, highlight) =
                (if light.is_ambient { &self.open[..] } else { &[] }, specular_shown * f32::from(light.has_highlight));
            for (place, (lit, &(toward, color))) in self.lit.iter_mut().zip(&self.beams).enumerate() {
                let (body, share) =
                    (&layer.bodies[lit.body as usize], arriving.get(place).map_or(1.0, |share| share.seen));
                let facing = lit.surface.normal.dot(toward);
                let [diffuse, specular] = match body.params.shading {
                    Shading::ShadowCatcher if light.shadow.is_some() => {
                        lit.sum += Vec3A::new(share, 1.0, 0.0) * (color.element_sum() * facing);
                        continue;
                    }
                    _ if share == 0.0 || color == Vec3A::ZERO => continue,
                    Shading::Phong => lit.surface.phong(body, toward, facing),
                    Shading::Pbr if body.has_finish => {
                        Layers::new(&body.params.finish, &lit.surface).direct(&lit.surface, toward, facing)
                    }
                    Shading::Pbr => lit.surface.pbr(Dielectric::PLAIN, toward, facing),
                    _ => continue,
                };
                lit.sum += color
                    * (share * open.get(place).unwrap_or(&1.0))
                    * (diffuse * diffuse_shown + specular * highlight);
            }
        }
    }

    /// Gives the painted fragments their colours, and then their ambient light.
    fn paint(&mut self, layer: &Layer) {
        let body = |lit: &[Lit], painted: &Painted| &layer.bodies[lit[painted.lit].body as usize];
        self.painted.sort_by_key(|painted| body(&self.lit, painted).params_key);
        let mut rest = &self.painted[..];
        while let Some(first) = rest.first().map(|first| body(&self.lit, first)) {
            let is_alike = |painted: &&Painted| body(&self.lit, painted).params_key == first.params_key;
            let run;
            (run, rest) = rest.split_at(rest.iter().take(LANES).take_while(is_alike).count());
            let Some(paint) = &first.params.paint else { continue };
            for (painted, color) in run.iter().zip(self.brush.colors(paint, run.iter().map(|it| it.place))) {
                let Lit { surface, ambient, .. } = &mut self.lit[painted.lit];
                surface.color *= color;
                *ambient = surface.ambient(layer, first) * painted.openness;
            }
        }
    }

    /// Hands over each fragment's pixel, premultiplied colour and samples; and for glass, its opacity to each colour.
    pub fn finish(&mut self, layer: &Layer, mut blend: impl FnMut(usize, Vec4, u8, Option<Vec3A>)) {
        for (index, lit) in self.lit.iter().enumerate() {
            let (color, params) = (&mut self.colors[lit.color as usize], layer.bodies[lit.body as usize].params);
            let light = lit.sum + lit.ambient * self.open.get(index).unwrap_or(&1.0);
            *color = match params.shading {
                Shading::ShadowCatcher => color.with_w(color.w * ((lit.sum.y - lit.sum.x) / lit.sum.y.max(1e-30))),
                Shading::Unlit => lit.surface.color.extend(color.w),
                shading => tone_mapped(light, layer.source.tone_map, shading == Shading::Pbr && !params.is_glass())
                    .extend(color.w),
            };
            if params.is_glass() {
                self.passed.resize(lit.color as usize, Vec3A::ZERO);
                self.passed.push(Layers::new(&params.finish, &lit.surface).passed(&lit.surface));
            }
        }
        for fragment in &self.all {
            let color = self.colors[fragment.color as usize];
            let passed = self.passed.get(fragment.color as usize).filter(|&&passed| passed != Vec3A::ZERO);
            let premultiplied = color.max(Vec4::ZERO).min(Vec4::ONE).with_w(1.0) * color.w;
            blend(
                fragment.pixel.into(),
                premultiplied,
                fragment.samples,
                passed.map(|passed| (1.0 - passed) * color.w),
            );
        }
    }
}

/// Whether it is a flat triangle of one colour.
#[inline]
fn is_even(body: &Body, element: Element) -> bool {
    let Element::Triangle { index, .. } = element else { return false };
    !body.is_patterned && matches!(body.params.shading, Shading::Phong | Shading::Pbr) && {
        let normals = corners(&body.shaded.normals, body.shaded.triangles[index as usize]);
        normals.x_axis.abs_diff_eq(normals.y_axis, 0.01) && normals.x_axis.abs_diff_eq(normals.z_axis, 0.01)
    }
}

/// The shape of the surface at a spot, and the direction toward the viewer.
#[inline]
fn receiver(layer: &Layer, body: &Body, triangle: u32, spot: &Spot, pixel: usize) -> (Receiver, Vec3A) {
    let (vertices, weights) = (body.shaded.triangles[triangle as usize], spot.inside());
    let (positions, normals) = (corners(&body.shaded.positions, vertices), corners(&body.shaded.normals, vertices));
    let (first, second) = (positions.y_axis - positions.x_axis, positions.z_axis - positions.x_axis);
    let step = first * weights.y + second * weights.z;
    let position = body.eye_from_mesh.transform_point3a(positions.x_axis + step);
    let toward_viewer = layer.lens.toward_viewer(position);

    // Files disagree on winding and on which way normals point, so both normals simply face the viewer.
    let face_normal = unit(body.normal_matrix * first.cross(second));
    let face_normal = face_normal * 1_f32.copysign(face_normal.dot(toward_viewer));
    let normal = unit(body.normal_matrix * (normals * spot.weights));
    let side = 1_f32.copysign(normal.dot(face_normal));

    // The curved surface that the normals describe lies above each corner's tangent plane (Hanika, 2021).
    let depths =
        Vec3A::new(step.dot(normals.x_axis), (step - first).dot(normals.y_axis), (step - second).dot(normals.z_axis));
    let outward = if body.traits.mirrored { side } else { -side };
    let bulge = body.eye_from_mesh.matrix3 * (normals * ((depths * outward).max(Vec3A::ZERO) * weights * -outward));
    let receiver = Receiver {
        position,
        face_normal,
        normal: normal * side,
        bulge,
        clearance: body.clearance,
        pixel: pixel as u16,
        receives: body.traits.receives_shadow,
    };
    (receiver, toward_viewer)
}

fn vertex_color(body: &Body, vertex: u32) -> Vec4 {
    body.mesh.arrays.colors.get(vertex as usize).map_or(body.color, |&color| body.color * Vec4::from(color))
}

fn line_color(body: &Body, line: u32, spot: &Spot) -> Vec4 {
    let [start, end] = body.mesh.arrays.lines[line as usize].map(|vertex| vertex_color(body, vertex));
    start.lerp(end, spot.inside().y)
}

/// A point with a normal is brightest where it faces the viewer.
fn point_color(layer: &Layer, body: &Body, point: u32) -> Vec4 {
    let (mesh, vertex) = (&body.mesh.arrays, body.mesh.arrays.points[point as usize]);
    let normal =
        body.mesh.point_normals().get(vertex as usize).map(|&normal| unit(body.normal_matrix * Vec3A::from(normal)));
    let shade = normal.filter(|&normal| normal != Vec3A::ZERO).map_or(1.0, |normal| {
        let position = body.eye_from_mesh.transform_point3a(mesh.positions[vertex as usize].into());
        0.2 + 0.8 * normal.dot(layer.lens.toward_viewer(position)).abs()
    });
    vertex_color(body, vertex) * Vec3A::splat(shade).extend(1.0)
}
