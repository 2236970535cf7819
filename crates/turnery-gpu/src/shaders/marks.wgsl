// Lines and points, each a quad whose size is in pixels. They are unlit, but a point with a normal is
// brightest where it faces the viewer.

struct Mark {
    @builtin(position) clip: vec4f,
    @location(0) @interpolate(perspective, centroid) color: vec4f,
    // From a point's middle, in radii.
    @location(1) offset: vec2f,
}

fn mark_object() -> Instance {
    return Instance(draw.object[0], draw.object[1], draw.object[2], draw.object[3]);
}

fn quad_corner(index: u32) -> vec2f {
    return vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
}

// Pulled toward the eye by 1.5 pixels and its own width, so that a mark on a surface is not buried in it.
fn mark_clip(position: vec3f, width: f32) -> vec4f {
    let pull = (1.5 + width) * camera.pixels.w;
    let pulled = select(position - camera.forward.xyz * pull, position * max(1.0 - pull, 0.5), camera.eye.w > 0.0);
    let clip = camera.clip_from_eye * vec4f(pulled, 1.0);
    // The pull must not carry it out through the near plane.
    let in_range = dot(position, camera.forward.xyz) >= camera.forward.w * 0.999;
    return vec4f(clip.xy, select(clip.z, max(clip.z, 0.0), in_range), clip.w);
}

fn shifted(clip: vec4f, pixels: vec2f) -> vec4f {
    return vec4f(clip.xy + pixels * 2.0 / camera.pixels.xy * clip.w, clip.zw);
}

@vertex
fn line_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) start: vec3f,
    @location(1) start_color: vec4f,
    @location(2) end: vec3f,
    @location(3) end_color: vec4f,
) -> Mark {
    let a = from_eye(mark_object(), start);
    let b = from_eye(mark_object(), end);
    // An end behind the eye has no place on the screen, so the line is cut at the near plane.
    let depths = vec2f(dot(a, camera.forward.xyz), dot(b, camera.forward.xyz)) - camera.forward.w;
    if max(depths.x, depths.y) < 0.0 {
        return Mark(vec4f(0.0, 0.0, -1.0, 1.0), vec4f(0.0), vec2f(0.0));
    }
    let cut = depths.x / select(depths.x - depths.y, 1.0, depths.x == depths.y);
    let shares = vec2f(select(0.0, cut, depths.x < 0.0), select(1.0, cut, depths.y < 0.0));
    let width = draw.sizes.x * camera.pixels.z;
    let first = mark_clip(mix(a, b, shares.x), width);
    let last = mark_clip(mix(a, b, shares.y), width);
    let along = unit(vec3f((last.xy / last.w - first.xy / first.w) * camera.pixels.xy, 0.0)).xy;

    let corner = quad_corner(index);
    // Square caps close the gaps in a polyline, but would show as darker joints in a blended one.
    let cap = select(0.0, corner.x, ALPHA == OPAQUE);
    let clip = shifted(select(first, last, corner.x > 0.0), (along * cap + vec2f(-along.y, along.x) * corner.y) * width / 2.0);
    let color = mix(start_color, end_color, select(shares.x, shares.y, corner.x > 0.0));
    return Mark(clip, color * draw.object[3], vec2f(0.0));
}

@vertex
fn point_vertex(
    @builtin(vertex_index) index: u32,
    @location(0) center: vec3f,
    @location(1) color: vec4f,
    @location(2) normal: vec4f,
) -> Mark {
    let position = from_eye(mark_object(), center);
    let size = draw.sizes.y * camera.pixels.z;
    var shade = 1.0;
    if any(normal.xyz != vec3f(0.0)) {
        shade = 0.2 + 0.8 * abs(dot(world_normal(mark_object(), normal.xyz), toward_viewer(position)));
    }
    let corner = quad_corner(index);
    // A disc of under 3 pixels could fall between the pixels' centres, so it stays a square.
    let offset = select(corner, vec2f(0.0), size < 3.0);
    return Mark(shifted(mark_clip(position, size), corner * size / 2.0), color * draw.object[3] * vec4f(vec3f(shade), 1.0), offset);
}

@fragment
fn mark_fragment(in: Mark) -> @location(0) vec4f {
    if dot(in.offset, in.offset) > 1.0 {
        discard;
    }
    return premultiplied(saturate(in.color.rgb), in.color.a);
}
