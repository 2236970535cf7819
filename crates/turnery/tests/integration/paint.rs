//! `paint` on both back ends, against the built-in lighting and against the expressions' own arithmetic.

use turnery::Picture;
use turnery_lang::expr::evaluate;

use crate::{
    pictures::{BACKENDS, assert_pixel, difference, draw},
    playing::scene,
};

fn share_apart(first: &Picture, second: &Picture) -> f64 {
    let [first, second] = [first, second].map(|picture| picture.rgba().as_chunks::<4>().0);
    let apart = first.iter().zip(second).filter(|&(&a, &[red, green, blue, _])| difference(a, [red, green, blue]) > 2);
    apart.count() as f64 / first.len() as f64
}

#[test]
fn phong_written_as_a_paint_matches_the_built_in_one() {
    let room = |light: &str, material: &str| {
        scene(&format!(
            "tone_map = 'none'\nambient = 0.1\ncamera.position = [1, 3, 6]\nlight.first = {{ position = [-2, 4, 2], {light} }}\n\
             object.ball = {{ shape = 'sphere', radius = 1, matrix = [[-1, 0.3, 0], [0, 1, 0], [0, 0, 1]], {material} }}\n\
             object.floor = {{ shape = 'plane', size = 6, position = [0, -1, 0], {material} }}"
        ))
    };
    // The built-in highlight fades over the last degrees before the surface turns from the light.
    let phong = "material = 'unlit', paint = 'srgb(linear(#c04020) * (0.1 + lit * dot(normal, light)) \
        + 0.5 * lit * max(dot(reflect(-light, normal), eye), 0) ^ 20 * clamp(25 * dot(normal, light), 0, 1))'";
    let gloss = "specular = 0.5, shininess = 20";
    for backend in BACKENDS {
        for light in ["kind = 'directional'", "kind = 'spot', angle = 50", "kind = 'point', shadows = false"] {
            let materials = [
                &format!("color = '#c04020', {gloss}"),
                phong,
                &format!("paint = '#c04020', {gloss}"),
                "color = '#c04020'",
            ];
            let [built_in, written, lit, other] = materials.map(|it| draw(backend, &mut room(light, it), 200, 150));
            let shares = [&written, &lit, &other].map(|picture| share_apart(&built_in, picture));
            assert!(shares[0] < 0.002 && shares[1] < 0.002 && shares[2] > 0.004, "{backend:?}, {light}: {shares:?}");
        }
    }
}

#[test]
fn each_operation_gives_a_pixel_what_it_gives_an_expression() {
    for formula in [
        "[x / 4 + 0.5, y / 4 + 0.5, k]",
        "[sin(3 * x), cos(2 * y), tan(x / 2)] / 2 + 0.5",
        "[asin(x / 2), acos(y / 2) / 3, atan(x) + atan2(y, x) / 9] / 2 + 0.4",
        "[sinh(x), cosh(y), tanh(99 * x)] / 8 + 0.5",
        "[exp(x) / 8, ln(y + 3) / 2, sqrt(abs(x * y)) / 2]",
        "[x % 0.7, fract(-y), x % -0.7 + 1]",
        "[x ^ 3 / 16 + 0.5, y ^ 2 / 4, abs(x) ^ k / 2]",
        "[floor(x), ceil(y), round(x) + sign(y)] / 8 + 0.5",
        "if(x < y || x == 9, [min(x, 0) + 2, max(y, 0), step(0, x)] / 2, teal)",
        "[noise(x), noise([x, y]), noise([x, y, k, 2])] / 2 + 0.5",
        "[diff(noise([x, y, 1]), x), diff(x ^ 2 * y, x), 0] / 16 + 0.5",
        "[sum(a, 1, 3, sum(b, 1, a, sin(a * x + b * y))), sum(a, 1, 10 * k, x / a), 0] / 12 + 0.5",
        "[sum(a, 0, len(dots) - 1, distance(dots[a].xy, [x, y])) / 12, dots[x + 1].x / 4 + 0.5, none[y].x]",
    ] {
        let mut scene = scene(&format!(
            "camera = {{ position = [0, 0, 9], projection = 'orthographic', height = 4 }}\nvalue.k = 0.6\n\
             points.dots = {{ start = [[1, 1], [-1, 0], [2, -2]], visible = false }}\npoints.none = {{}}\n\
             function.'f(x, y)' = '{formula}'\n\
             object.wall = {{ shape = 'box', size = [4, 4, 1], material = 'unlit', paint = 'f(x, y)' }}"
        ));
        for backend in BACKENDS {
            let picture = draw(backend, &mut scene, 100, 100);
            for [column, row] in [[7, 11], [30, 81], [58, 40], [91, 66], [77, 3]] {
                let [x, y] = [column, 99 - row].map(|pixel| (f64::from(pixel) + 0.5) / 25.0 - 2.0);
                let turnery::Value::Triple(color) = evaluate(&format!("f({x}, {y})"), &scene).unwrap().value else {
                    panic!()
                };
                assert_pixel(
                    &picture,
                    [column, row],
                    color.map(|part| (255.0 * part).round() as u8),
                    (backend, formula),
                );
            }
        }
    }
}

#[test]
fn a_paint_reads_texture_coordinates_and_each_copy_its_own_index() {
    let mut scene = scene(
        "camera = { position = [0, 0, 9], projection = 'orthographic', height = 1 }\n[object.tile]\nshape = 'surface'\ncount = 2\n\
         point = ['u - 1', 'v - 0.5', 0]\nposition = ['i', 0, 0]\nmaterial = 'unlit'\npaint = '[u, v, i]'",
    );
    for backend in BACKENDS {
        let picture = draw(backend, &mut scene, 200, 100);
        assert_pixel(&picture, [20, 39], [52, 154, 0], backend);
        assert_pixel(&picture, [180, 79], [205, 52, 255], backend);
    }
}
