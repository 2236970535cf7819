// What a paint's program needs. paint.rs writes the function `paint`, and the constant `IS_PAINTED`.

// Matches `Paint::PLACE`.
struct Place {
    position: vec3f,
    uv: vec2f,
    normal: vec3f,
    eye: vec3f,
    light: vec3f,
    lit: f32,
}

fn paint_uniform(index: u32) -> f32 {
    return paint_uniforms[min(index / 4u, 255u)][index % 4u];
}

// `pow` is undefined for a base that is not positive.
fn power(base: f32, exponent: f32) -> f32 {
    let size = select(pow(abs(base), exponent), f32(exponent == 0.0), base == 0.0);
    return select(size, -size, base < 0.0 && fract(exponent / 2.0) == 0.5);
}

// Matches the function of that name in operation.rs.
fn lattice_hash(x: i32, y: i32, z: i32) -> f32 {
    var bits = bitcast<u32>(x) * 0x8da6b343u + bitcast<u32>(y) * 0xd8163841u + bitcast<u32>(z) * 0xcb1ab31fu + 0x9e3779b9u;
    bits = (bits ^ (bits >> 16u)) * 0x85ebca6bu;
    bits = (bits ^ (bits >> 13u)) * 0xc2b2ae35u;
    return f32(bits >> 8u);
}

// The linear colour that the paint gives a fragment.
fn painted(in: Fragment, at: Coordinates, surface: Surface, receiver: Receiver, around: Neighbours) -> vec3f {
    var place = Place(in.local + draw.box_center, at.first.uv, surface.normal, surface.toward_viewer, vec3f(0.0), 0.0);
    if lighting.count > 0u {
        let index = u32(draw.sizes.z);
        let light = lighting.lights[index];
        place.light = beam(light, receiver.position).toward_light;
        place.lit = f32(dot(surface.normal, place.light) > 0.0) * cone_share(light, place.light);
        if SHADOWS != UNSHADOWED && index < lighting.shadowed {
            place.lit *= visibility(index, receiver, around, place.light);
        }
    }
    let color = paint(place);
    return decode_srgb(select(vec3f(0.0), min(color, vec3f(1.0)), color > vec3f(0.0)));
}
