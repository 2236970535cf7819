use super::*;
use crate::{facade::Facade, mesh::Mesh};

const KEYS: [[f32; 3]; 5] = [[0.0, 0.0, 0.0], [0.1, 0.2, 0.0], [3.0, 1.0, -1.0], [3.0, 2.0, 4.0], [-1.0, 0.5, 1.0]];
const ALL_KNOTS: [(Knots, f64); 3] = [(Knots::Uniform, 0.0), (Knots::Centripetal, 0.5), (Knots::Chordal, 1.0)];

fn window(first: usize) -> [DVec3; 4] {
    [4, 5, 6, 7].map(|offset| vec3(KEYS[(first + offset) % 5]).into())
}

#[test]
fn uniform_knots_give_the_classic_basis() {
    let spline = Spline::new(KEYS).closed(true).knots(Knots::Uniform);
    for (span, t) in (0..5).flat_map(|span| [0.0, 0.3, 0.9].map(|t: f64| (span, t))) {
        let [a, b, c, d] = window(span);
        let cubic = (2.0 * a - 5.0 * b + 4.0 * c - d) * t * t + (3.0 * b - a - 3.0 * c + d) * t.powi(3);
        assert!(spline.0.sample((span as f64 + t) / 5.0).0.distance(b + ((c - a) * t + cubic) / 2.0) < 1e-12);
    }
}

#[test]
fn every_kind_of_knots_matches_barry_and_goldmans_pyramid() {
    for ((knots, alpha), span) in ALL_KNOTS.into_iter().flat_map(|kind| (0..5).map(move |span| (kind, span))) {
        let (mut points, mut times) = (window(span), [0.0; 4]);
        (1..4).for_each(|i| times[i] = times[i - 1] + points[i].distance(points[i - 1]).powf(alpha));
        let t = times[1] + 0.37 * (times[2] - times[1]);
        for (i, from, to) in [(0, 0, 1), (1, 1, 2), (2, 2, 3), (0, 0, 2), (1, 1, 3), (0, 1, 2)] {
            points[i] = points[i].lerp(points[i + 1], (t - times[from]) / (times[to] - times[from]));
        }
        let spline = Spline::new(KEYS).closed(true).knots(knots);
        assert!(spline.0.sample((span as f64 + 0.37) / 5.0).0.distance(points[0]) < 1e-12);
    }
}

#[test]
fn an_open_spline_reaches_its_ends_and_a_loop_has_no_gap() {
    for constant_speed in [false, true] {
        let open = Spline::new(KEYS).constant_speed(constant_speed);
        for (u, key) in [(-1.0, 0), (0.0, 0), (f32::NAN, 0), (1.0, 4), (7.0, 4)] {
            assert!((open.point(u) - KEYS[key].into()).length() < 1e-6);
        }
        let closed = open.closed(true);
        assert_eq!((closed.point(1.0), closed.point(-0.75)), (closed.point(0.0), closed.point(0.25)));
        assert!(closed.0.direction(1.0 - 1e-9).distance(closed.0.direction(0.0)) < 1e-5);
    }
    let repeated = Spline::new(KEYS.into_iter().chain([KEYS[0]])).closed(true);
    assert_eq!(repeated.point(0.9), Spline::new(KEYS).closed(true).point(0.9));
}

#[test]
fn few_and_repeated_keys_are_well_defined() {
    for (knots, _) in ALL_KNOTS {
        for (closed, constant_speed) in [(false, false), (false, true), (true, false), (true, true)] {
            let spline = |keys: &[Vector]| {
                Spline::new(keys.iter().copied()).knots(knots).closed(closed).constant_speed(constant_speed)
            };
            assert_eq!(spline(&[]).point(0.4), Vector::ZERO);
            assert_eq!((spline(&[Vector::X]).point(0.4), spline(&[Vector::X; 3]).length()), (Vector::X, 0.0));
            let stutter = spline(&[Vector::X, Vector::X, Vector::Y, Vector::Y, Vector::Y, Vector::Z, Vector::Z]);
            for u in (0..=42).map(|step| step as f32 / 42.0) {
                assert!(stutter.point(u).length() < 1.2 && (stutter.tangent(u).length() - 1.0).abs() < 1e-6);
            }
        }
        assert_eq!(Spline::new([Vector::ZERO, Vector::X]).knots(knots).point(0.25), Vector::X * 0.25);
    }
}

#[test]
fn constant_speed_covers_equal_lengths_in_equal_steps() {
    let spline = Spline::new(KEYS).closed(true).constant_speed(true).0;
    for u in (0..200).map(|step| f64::from(step) / 200.0) {
        let ((here, velocity), (next, _)) = (spline.sample(u), spline.sample(u + 1e-7));
        assert!(((next - here) / 1e-7).distance(velocity) < 1e-3 * spline.length());
    }
    let circle =
        Spline::new((0..64).map(|step| glam::Vec2::from_angle(step as f32 / 64.0 * std::f32::consts::TAU).extend(0.0)));
    assert!((circle.closed(true).length() - std::f32::consts::TAU).abs() < 1e-4);
}

#[test]
fn its_mesh_marks_each_key() {
    let mesh = Mesh::from(&Spline::new(KEYS));
    let marked: Vec<_> = mesh.data().arrays.points.iter().map(|&vertex| mesh.positions()[vertex as usize]).collect();
    assert_eq!(marked, KEYS);
}
