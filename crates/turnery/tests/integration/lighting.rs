//! Pixels against the Phong formula and the exact shadow of a sphere, both worked out here in `f64`.

use glam::DVec3;
use turnery::{Color, Environment, Light, Material, Mesh, Scene, Term, ToneMap};

use crate::pictures::{BACKENDS, assert_pixel, difference, draw, flat_scene, srgb};

const SIZE: [u32; 2] = [320, 240];
const EYE: DVec3 = DVec3::new(0.0, 6.0, 7.0);
const BALL: DVec3 = DVec3::new(0.0, 1.0, 0.0);
const FLOOR_REACH: f64 = 5.0;
const AMBIENT: f64 = 0.1;
const COLORS: [DVec3; 2] = [DVec3::new(0.7, 0.6, 0.5), DVec3::new(0.2, 0.5, 0.8)];
const CONE: f64 = 75.0;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Directional,
    Point,
    Spot,
}

/// A ball of radius 1 that rests on a floor, under lights given by position and colour, all scaled by `scale`.
struct Setup {
    kind: Kind,
    lights: Vec<(DVec3, DVec3)>,
    scale: f64,
}

fn distance_to_ball(origin: DVec3, direction: DVec3) -> Option<f64> {
    let along = (BALL - origin).dot(direction);
    let miss_squared = (BALL - origin).length_squared() - along * along;
    (miss_squared < 1.0 && along > 0.0).then(|| along - (1.0 - miss_squared).sqrt())
}

impl Setup {
    fn two_lights(kind: Kind) -> Self {
        let lights = vec![
            (DVec3::new(4.0, 6.0, 2.0), DVec3::new(0.7, 0.3, 0.1)),
            (DVec3::new(-3.0, 5.0, -2.5), DVec3::new(0.1, 0.4, 0.6)),
        ];
        Self { kind, lights, scale: 1.0 }
    }

    fn scene(&self) -> Scene {
        let (scale, mut scene) = (self.scale as f32, Scene::new());
        let scaled = |point: DVec3| (point * self.scale).as_vec3();
        let linear = |color: DVec3| Color::linear(color.x as f32, color.y as f32, color.z as f32);
        scene.set_tone_map(ToneMap::None).set_ambient(AMBIENT as f32);
        scene.camera_mut().set_position(scaled(EYE)).look_at([0.0; 3]).set_perspective(40.0);
        let material = |color| Material::phong(linear(color)).specular(0.3).shininess(12.0);
        scene.add(Mesh::plane([2.0 * FLOOR_REACH as f32 * scale; 2])).set_material(material(COLORS[0]));
        scene.add(Mesh::sphere(scale)).set_position(scaled(BALL)).set_material(material(COLORS[1]));
        for &(position, color) in &self.lights {
            let light = match self.kind {
                Kind::Directional => Light::directional(scaled(position)),
                Kind::Point => Light::point(scaled(position)),
                Kind::Spot => Light::spot(scaled(position)),
            };
            scene.add_light(light).set_color(linear(color)).set_softness(0.0).set_angle(CONE as f32);
        }
        scene
    }

    /// What a pixel shows (0 floor, 1 ball), which lights reach it as bits, and its linear colour.
    fn expect(&self, x: f64, y: f64) -> Option<(usize, u32, DVec3)> {
        let forward = -EYE.normalize();
        let per_pixel = 2.0 * 20f64.to_radians().tan() / f64::from(SIZE[1]);
        let across =
            DVec3::X * (x - f64::from(SIZE[0]) / 2.0) + forward.cross(DVec3::X) * (y - f64::from(SIZE[1]) / 2.0);
        let direction = (forward + across * per_pixel).normalize();
        let ball = distance_to_ball(EYE, direction);
        let point = EYE + direction * ball.unwrap_or(-EYE.y / direction.y);
        let (surface, normal) = if ball.is_some() { (1, point - BALL) } else { (0, DVec3::Y) };

        let (mut reached, mut total) = (0, COLORS[surface] * AMBIENT);
        for (index, &(position, color)) in self.lights.iter().enumerate() {
            let toward = if self.kind == Kind::Directional { position } else { position - point }.normalize();
            let in_cone = self.kind != Kind::Spot || toward.dot(position.normalize()) > (CONE / 2.0).to_radians().cos();
            if in_cone && normal.dot(toward) > 0.0 && (surface == 1 || distance_to_ball(point, toward).is_none()) {
                let highlight = 0.3 * (-toward).reflect(normal).dot(-direction).max(0.0).powi(12);
                reached |= 1 << index;
                total += color * (COLORS[surface] * normal.dot(toward) + highlight);
            }
        }
        (point.abs().max_element() < FLOOR_REACH).then_some((surface, reached, total))
    }

    /// Checks every pixel that is over two pixels from any outline.
    #[track_caller]
    fn check(&self) {
        for backend in BACKENDS {
            let picture = draw(backend, &mut self.scene(), SIZE[0], SIZE[1]);
            let (mut checked, mut wrong, mut shadowed) = ([0.0; 2], [0.0; 2], 0);
            for (x, y) in (0..SIZE[0]).flat_map(|x| (0..SIZE[1]).map(move |y| (x, y))) {
                let at = |[dx, dy]: [f64; 2]| self.expect(f64::from(x) + 0.5 + dx, f64::from(y) + 0.5 + dy);
                let Some((surface, reached, color)) = at([0.0; 2]) else { continue };
                let around = [[-2.0, -2.0], [2.0, -2.0], [-2.0, 2.0], [2.0, 2.0]].map(at);
                if around.iter().all(|near| near.is_some_and(|near| (near.0, near.1) == (surface, reached))) {
                    checked[surface] += 1.0;
                    wrong[surface] += f64::from(difference(picture.pixel(x, y), color.to_array().map(srgb)) > 4);
                    shadowed += u32::from(surface == 0 && reached.count_ones() < self.lights.len() as u32);
                }
            }
            let context =
                format!("{backend:?}, {:?} at scale {}: {wrong:?} of {checked:?} are wrong", self.kind, self.scale);
            assert!(checked[0] > 30_000.0 && checked[1] > 1000.0 && shadowed > 1000, "{context}");
            assert!(wrong[0] <= 0.002 * checked[0] && wrong[1] <= 0.005 * checked[1], "{context}");
        }
    }
}

const KINDS: [Kind; 3] = [Kind::Directional, Kind::Point, Kind::Spot];

#[test]
fn two_coloured_lights_of_each_kind_follow_the_formula_and_the_exact_shadow() {
    KINDS.into_iter().for_each(|kind| Setup::two_lights(kind).check());
}

#[test]
fn shadows_need_no_tuning_at_any_scale() {
    for (kind, scale) in KINDS.into_iter().flat_map(|kind| [(kind, 1e-3), (kind, 1e4)]) {
        Setup { scale, ..Setup::two_lights(kind) }.check();
    }
}

#[test]
fn grazing_light_makes_no_acne_and_no_gap() {
    for kind in KINDS {
        Setup { kind, lights: vec![(DVec3::new(9.0, 0.8, 1.0), DVec3::splat(1.5))], scale: 1.0 }.check();
    }
}

#[test]
fn eight_lights_all_cast_shadows() {
    let light = |index: u32| {
        let (sin, cos) = (f64::from(index) * std::f64::consts::FRAC_PI_4).sin_cos();
        (DVec3::new(4.0 * cos, 5.0, 4.0 * sin), DVec3::new(0.2, 0.15, 0.1))
    };
    Setup { kind: Kind::Point, lights: (0..8).map(light).collect(), scale: 1.0 }.check();
}

/// A wall at z = 0 under a light from the right at 45 degrees, and a small square 1 in front of its middle.
fn wall_and_square() -> (Scene, [turnery::ObjectId; 2], turnery::LightId) {
    let mut scene = flat_scene();
    let matte = Material::phong(Color::WHITE).specular(0.0);
    let mut add = |side: f32, z: f32| {
        scene
            .add(Mesh::plane([side; 2]))
            .set_rotation([90.0, 0.0, 0.0])
            .set_position([0.0, 0.0, z])
            .set_material(matte.clone())
            .id()
    };
    let objects = [add(4.0, 0.0), add(0.8, 1.0)];
    let light = scene.set_ambient(0.0).add_light(Light::directional([1.0, 0.0, 1.0])).set_softness(0.0).id();
    (scene, objects, light)
}

#[test]
fn objects_can_opt_out_of_casting_and_receiving() {
    let lit = [srgb(0.5f64.sqrt()); 3];
    for (backend, (casts, receives)) in BACKENDS
        .into_iter()
        .flat_map(|backend| [(true, true), (false, true), (true, false)].map(|flags| (backend, flags)))
    {
        let (mut scene, [wall, square], _) = wall_and_square();
        scene[square].set_casts_shadow(casts);
        scene[wall].set_receives_shadow(receives);
        assert_pixel(
            &draw(backend, &mut scene, 100, 100),
            [25, 50],
            if casts && receives { [0; 3] } else { lit },
            (backend, casts, receives),
        );
    }
}

#[test]
fn a_penumbra_is_as_wide_as_the_light_makes_it() {
    // The square is sqrt(2) from its shadow along the light, whose radius is a tenth of its softness: 28 pixels here.
    for backend in BACKENDS {
        let (mut scene, _, light) = wall_and_square();
        scene[light].set_softness(1.0);
        let picture = draw(backend, &mut scene, 400, 400);
        let share = |y: u32| {
            (90..110).map(|x| (f64::from(picture.pixel(x, y)[0]) / 255.0).powf(2.2)).sum::<f64>() / 20.0 / 0.5f64.sqrt()
        };
        let (edge, dark, light) = (share(240), share(224), share(256));
        assert!((edge - 0.5).abs() < 0.08 && dark < 0.02 && light > 0.96, "{backend:?}: {dark} {edge} {light}");
        // Half the radius from the middle of a disc, 19.6% of it is left.
        assert!((share(233) - 0.2).abs() < 0.08, "{backend:?}: {}", share(233));
    }
}

#[test]
fn a_bias_of_zero_makes_acne_and_a_small_one_cures_it() {
    for backend in BACKENDS {
        let mean_light = |bias| {
            let (mut scene, _, light) = wall_and_square();
            scene[light].set_bias(Some(bias)).set_resolution(Some(128));
            let picture = draw(backend, &mut scene, 100, 100);
            (10..90).map(|x| u32::from(picture.pixel(x, 10)[0])).sum::<u32>() / 80
        };
        let lit = u32::from(srgb(0.5f64.sqrt()));
        assert!(mean_light(0.0) < lit - 25 && mean_light(0.03).abs_diff(lit) <= 1, "{backend:?}");
    }
}

#[test]
fn falloff_divides_by_the_square_of_the_distance() {
    for backend in BACKENDS {
        let (mut scene, [_, square], light) = wall_and_square();
        scene.remove(square);
        scene.remove_light(light);
        scene.add_light(Light::point([0.0, 0.0, 2.0])).set_falloff(true);
        assert_pixel(&draw(backend, &mut scene, 100, 100), [50, 50], [srgb(0.25); 3], backend);
    }
}

#[test]
fn each_term_shows_alone() {
    let terms = [
        (Term::Ambient, [0.05, 0.0, 0.0]),
        (Term::Diffuse, [0.4, 0.0, 0.0]),
        (Term::Specular, [0.24; 3]),
        (Term::All, [0.69, 0.24, 0.24]),
    ];
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.add(Mesh::cuboid([2.0; 3])).set_material(Material::phong(Color::linear(0.5, 0.0, 0.0)).specular(0.3));
        scene.set_ambient(0.1).add_light(Light::directional([0.0, 0.0, 1.0])).set_intensity(0.8);
        let linear = terms.map(|(term, color)| (term, color.map(srgb)));
        for (term, expected) in linear.into_iter().chain([(Term::Normal, [128, 128, 255]), (Term::Uv, [181, 125, 0])]) {
            scene.inspection_mut().term = term;
            assert_pixel(&draw(backend, &mut scene, 100, 100), [60, 50], expected, (backend, term));
        }
    }
}

#[test]
fn white_pbr_vanishes_in_a_white_furnace() {
    let furnace = Environment::from_pixels(2, 1, &[[0.5; 3]; 2]).unwrap();
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.set_background(Color::linear(0.5, 0.5, 0.5)).set_environment(furnace.clone());
        scene.add_light(Light::directional([0.0, 1.0, 0.0])).set_intensity(0.0);
        for (column, row) in (0..5u8).flat_map(|column| (0..3u8).map(move |row| (f32::from(column), f32::from(row)))) {
            let material = Material::pbr(Color::WHITE).roughness(column / 4.0).metallic(row / 2.0);
            scene
                .add(Mesh::sphere(0.6))
                .set_position([1.3 * (column - 2.0), 1.3 * (row - 1.0), 0.0])
                .set_material(material);
        }
        let picture = draw(backend, &mut scene, 180, 100);
        assert!(
            picture.rgba().as_chunks().0.iter().all(|&pixel| difference(pixel, [srgb(0.5); 3]) <= 1),
            "{backend:?}"
        );
        // The spheres are really there.
        scene.set_background(Color::BLACK);
        assert_pixel(&draw(backend, &mut scene, 180, 100), [90, 50], [srgb(0.5); 3], backend);
    }
}

#[test]
fn a_mirror_shows_the_part_of_the_panorama_that_it_faces() {
    // Four quarters: the middle two lie about -Z, and the right-hand two toward +X.
    let quarters = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [1.0, 1.0, 0.0]];
    for backend in BACKENDS {
        let mut scene = flat_scene();
        scene.set_environment(Environment::from_pixels(4, 1, &quarters).unwrap());
        scene.add_light(Light::directional([0.0, 1.0, 0.0])).set_intensity(0.0);
        scene.add(Mesh::sphere(2.0)).set_material(Material::pbr(Color::WHITE).metallic(1.0).roughness(0.0));
        let picture = draw(backend, &mut scene, 100, 100);
        for (x, quarter) in [(30, 0), (4, 1), (95, 2), (70, 3)] {
            assert_pixel(&picture, [x, 50], quarters[quarter].map(|channel| srgb(channel.into())), backend);
        }
    }
}
