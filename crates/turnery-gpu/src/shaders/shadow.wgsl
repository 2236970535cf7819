// Shadow look-up: percentage-closer soft shadows (Fernando, 2005), with a bias that needs no tuning.

const SEARCH_TAPS = 20;
// A turn by the golden angle, which spreads any number of taps evenly over a disc.
const GOLDEN_TURN = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689);

// The point being shaded, as far as shadows care.
struct Receiver {
    position: vec3f,
    // The triangle's own normal, and the interpolated one; both are on the viewer's side.
    face_normal: vec3f,
    normal: vec3f,
    // 1 over the radius of the curve that the normals describe.
    curvature: f32,
    pixel: vec2f,
}

fn receiver_at(in: Fragment) -> Receiver {
    let dx = dpdx(in.position);
    let dy = dpdy(in.position);
    let given_normal = unit(in.normal);
    let turn = vec2f(length(dpdx(given_normal)), length(dpdy(given_normal)));

    // Files disagree on winding and on which way normals point, so both normals simply face the viewer.
    var receiver: Receiver;
    receiver.position = in.position;
    receiver.face_normal = unit(cross(unit(dx), unit(dy)));
    receiver.face_normal *= select(1.0, -1.0, dot(receiver.face_normal, toward_viewer(in.position)) < 0.0);
    receiver.normal = select(given_normal, -given_normal, dot(given_normal, receiver.face_normal) < 0.0);
    receiver.curvature = max(turn.x / max(length(dx), 1e-30), turn.y / max(length(dy), 1e-30));
    receiver.pixel = floor(in.clip.xy);
    return receiver;
}

// A place in a depth map: xy from -1 to 1, and the stored depth.
struct Lookup {
    layer: i32,
    place: vec3f,
    // How the receiver's stored depth changes with xy.
    slope: vec2f,
    // The length that a unit of xy stands for there.
    scale: f32,
}

// The light's view axes as columns (right, up, backward), and which of its maps they belong to.
struct Face {
    axes: mat3x3f,
    index: i32,
}

// Matches `orientation` in shadow_fit.rs.
fn face_toward(light: Light, offset: vec3f) -> Face {
    var forward = light.direction;
    var right = light.map_right;
    var index = 0;
    if light.kind == POINT {
        let size = abs(offset);
        let axis = select(select(2, 1, size.y > size.z), 0, size.x > max(size.y, size.z));
        let along = vec3f(f32(axis == 0), f32(axis == 1), f32(axis == 2));
        let negative = dot(offset, along) < 0.0;
        forward = select(along, -along, negative);
        right = cross(forward, select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, -1.0), axis == 1));
        index = 2 * axis + i32(negative);
    }
    return Face(mat3x3f(right, cross(right, forward), -forward), index);
}

fn stored_depth(light: Light, depth: f32) -> f32 {
    let linear = (depth - light.near) / (light.far - light.near);
    return select(linear * light.far / max(depth, 1e-30), linear, light.kind == DIRECTIONAL);
}

// From a stored depth to its share of the way from the near plane to the far one.
fn linear_depth(light: Light, stored: f32) -> f32 {
    return select(stored * light.near / (light.far - stored * (light.far - light.near)), stored, light.kind == DIRECTIONAL);
}

fn look_up(light: Light, receiver: Receiver, toward_light: vec3f) -> Lookup {
    let parallel = light.kind == DIRECTIONAL;
    let face = face_toward(light, receiver.position - light.map_eye);
    var point = (receiver.position - light.map_eye) * face.axes;
    let normal = receiver.face_normal * face.axes;
    let facing = dot(receiver.face_normal, toward_light);
    var bias = light.bias * (light.far - light.near);
    if light.has_bias == 0u {
        // A tap reads texels up to 1.42 away, whose part of a tilted surface is that much nearer the light.
        let texel = 2.0 * light.half_extent / light.resolution * select(abs(point.z), 1.0, parallel);
        point += normal * texel * (0.5 + 1.5 * sqrt(saturate(1.0 - facing * facing)));
        // Where light grazes a smoothly shaded mesh, its facets would shadow one another in steps.
        let grazing = saturate(1.0 - 2.5 * dot(receiver.normal, toward_light));
        let curved = saturate(receiver.curvature * texel * 2e4);
        let facet = min(0.3 / max(receiver.curvature, 1e-30), 40.0 * texel) * grazing * curved;
        point += (toward_light * face.axes) * facet;
        bias = 0.0;
    }
    let depth = -point.z;
    let scale = light.half_extent * select(max(depth, 1e-30), 1.0, parallel);
    // On a plane, stored depth is linear in xy for either projection.
    let per_unit = select(light.far * light.near / max(length(point), 1e-30), 1.0, parallel) / (light.far - light.near);
    let slope = normal.xy * light.half_extent * per_unit / max(facing, 0.05);
    return Lookup(light.layer + face.index, vec3f(point.xy / scale, stored_depth(light, depth - bias)), slope, scale);
}

fn map_uv(light: Light, xy: vec2f) -> vec2f {
    let edge = 1.0 - 1.0 / light.resolution;
    return (clamp(xy, vec2f(-edge), vec2f(edge)) * vec2f(0.5, -0.5) + 0.5) * light.share;
}

fn read_depth(light: Light, layer: i32, xy: vec2f) -> f32 {
    return textureSampleLevel(shadow_depths, shadow_reader, map_uv(light, xy), layer, 0.0).x;
}

// A receiver past the far plane is shadowed by anything in the map, but not by its empty texels.
fn is_lit(light: Light, at: Lookup, offset: vec2f, margin: f32) -> f32 {
    let depth = min(at.place.z + dot(at.slope, offset) - margin, 0.999999);
    return textureSampleCompareLevel(shadow_maps, shadow_comparison, map_uv(light, at.place.xy + offset), at.layer, depth);
}

fn is_in_map(at: Lookup) -> bool {
    return at.place.z > 0.0 && max(abs(at.place.x), abs(at.place.y)) <= 1.0;
}

// The share of a light with no size that reaches a place.
fn hard_share(light: Light, at: Lookup) -> f32 {
    return select(1.0, is_lit(light, at, vec2f(0.0), 0.0), is_in_map(at));
}

struct Blockers {
    // The mean penumbra radius of the casters that hide part of the light, or 0 if none does.
    radius: f32,
    // Whether they hide it from all around, so that the place is in the umbra.
    are_everywhere: bool,
}

fn find_blockers(light: Light, at: Lookup, start: vec2f) -> Blockers {
    let reach = min(light.spread * at.place.z, select(0.5, 0.13, light.kind == POINT));
    var direction = start;
    var sum = vec2f(0.0);
    // The least distance at which the light got past.
    var nearest_gap = 2.0 * reach;
    for (var tap = 0; tap < SEARCH_TAPS; tap++) {
        // Taps crowd the middle, where a thin caster matters most.
        let distance = reach * f32(tap) / f32(SEARCH_TAPS - 1);
        let offset = direction * distance;
        let caster = read_depth(light, at.layer, at.place.xy + offset);
        let radius = light.spread * (at.place.z + min(dot(at.slope, offset), 0.0) - caster);
        let blocks = caster < 1.0 && radius > 0.7 * distance;
        sum += select(vec2f(0.0), vec2f(radius, 1.0), blocks);
        nearest_gap = select(min(nearest_gap, distance), nearest_gap, blocks);
        direction = GOLDEN_TURN * direction;
    }
    return Blockers(min(sum.x / max(sum.y, 1.0), reach), nearest_gap > reach);
}

// Says that a place is in no penumbra worth filtering, so that `hard_share` holds there.
const HARD = -1.0;

// The share of a light that reaches a place, or HARD if its penumbra's radius is under `least`, a length.
fn soft_share(light: Light, at: Lookup, pixel: vec2f, least: f32) -> f32 {
    if light.spread == 0.0 || !is_in_map(at) {
        return HARD;
    }
    // Each pixel turns the taps by its own angle (Jimenez, 2014), which trades banding for fine grain.
    let angle = 2.0 * PI * fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))));
    var direction = vec2f(cos(angle), sin(angle));
    let blockers = find_blockers(light, at, direction);
    let texels = blockers.radius * light.resolution / 2.0;
    if texels < 0.5 || blockers.radius * at.scale < least {
        return HARD;
    }
    if blockers.are_everywhere {
        return 0.0;
    }
    let taps = floor(min(6.0 + 2.0 * texels, lighting.most_taps));
    var lit = 0.0;
    for (var tap = 0.5; tap < taps; tap += 1.0) {
        let distance = blockers.radius * sqrt(tap / taps);
        // What is too close to the receiver to reach it from this far aside is its own curved surface.
        lit += is_lit(light, at, direction * distance, 0.25 * distance / light.spread);
        direction = GOLDEN_TURN * direction;
    }
    return lit / taps;
}
