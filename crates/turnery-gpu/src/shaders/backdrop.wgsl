// The background's gradient, as one triangle over the whole view.

struct Backdrop {
    @builtin(position) clip: vec4f,
    @location(0) color: vec4f,
}

@vertex
fn backdrop_vertex(@builtin(vertex_index) index: u32) -> Backdrop {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Backdrop(vec4f(corner * 2.0 - 1.0, 1.0, 1.0), mix(lighting.backdrop[1], lighting.backdrop[0], corner.y));
}

@fragment
fn backdrop_fragment(in: Backdrop) -> @location(0) vec4f {
    return in.color;
}
