// Placing the vertices of triangles.

struct Instance {
    @location(5) row_x: vec4f,
    @location(6) row_y: vec4f,
    @location(7) row_z: vec4f,
    @location(8) color: vec4f,
}

struct Fragment {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The first set, then the second.
    @location(2) uvs: vec4f,
    // Outside the triangle, where multisampling may shade, a colour would overshoot.
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    // In the mesh's space, from the centre of its box.
    @location(4) local: vec3f,
    @location(5) local_normal: vec3f,
    // Zero if the mesh has none.
    @location(6) tangent: vec4f,
}

fn linear_part(instance: Instance) -> mat3x3f {
    return transpose(mat3x3f(instance.row_x.xyz, instance.row_y.xyz, instance.row_z.xyz));
}

fn from_eye(instance: Instance, position: vec3f) -> vec3f {
    return linear_part(instance) * position + (vec3f(instance.row_x.w, instance.row_y.w, instance.row_z.w) - camera.eye.xyz);
}

fn longest_axis(axes: mat3x3f) -> f32 {
    return max(max(length(axes[0]), length(axes[1])), max(length(axes[2]), 1e-30));
}

// By the cofactor matrix: the inverse transpose up to a factor, and defined for a flattened object too.
// Its sign does not matter, because each fragment turns its normal toward the viewer.
fn world_normal(instance: Instance, normal: vec3f) -> vec3f {
    let axes = linear_part(instance) * (1.0 / longest_axis(linear_part(instance)));
    return unit(mat3x3f(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal);
}

fn place(instance: Instance, position: vec3f, normal: vec3f, uvs: vec4f, color: vec4f) -> Fragment {
    var out: Fragment;
    out.position = from_eye(instance, position);
    out.clip = camera.clip_from_eye * vec4f(out.position, 1.0);
    out.normal = world_normal(instance, normal);
    out.uvs = uvs;
    out.color = instance.color * color;
    out.local = position - draw.box_center;
    out.local_normal = normal;
    if MAPPING == VIEW_MAPPING {
        let axes = linear_part(instance);
        let turned = axes * out.local / (longest_axis(axes) * longest_side());
        out.uvs = vec4f(vec2f(dot(turned, camera.right.xyz), dot(turned, camera.up.xyz)) + 0.5, uvs.zw);
    }
    return out;
}

// For a mesh with no maps, UVs or colours. Each number that is passed on costs a software driver time.
struct Bare {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat, either) color: vec4f,
}

@vertex
fn bare_vertex(instance: Instance, @location(0) position: vec3f, @location(1) normal: vec3f) -> Bare {
    let placed = from_eye(instance, position);
    return Bare(camera.clip_from_eye * vec4f(placed, 1.0), placed, world_normal(instance, normal), instance.color);
}

fn widened(in: Bare) -> Fragment {
    return Fragment(in.clip, in.position, in.normal, vec4f(0.0), in.color, vec3f(0.0), vec3f(0.0), vec4f(0.0));
}

@vertex
fn plain_vertex(instance: Instance, @location(0) position: vec3f, @location(1) normal: vec3f) -> Fragment {
    return place(instance, position, normal, vec4f(0.0), vec4f(1.0));
}

@vertex
fn full_vertex(
    instance: Instance,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) color: vec4f,
    @location(4) tangent: vec4f,
) -> Fragment {
    var out = place(instance, position, normal, uvs, color);
    out.tangent = vec4f(unit(linear_part(instance) * tangent.xyz), tangent.w);
    return out;
}

// For a shadow caster with no holes, which needs no fragment stage.
@vertex
fn depth_vertex(instance: Instance, @location(0) position: vec3f) -> @builtin(position) vec4f {
    return camera.clip_from_eye * vec4f(from_eye(instance, position), 1.0);
}
