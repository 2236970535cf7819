// Texture coordinates, and reading the material's maps.

// A mesh with no UVs asks for planar mapping in place of the first.
const UV_MAPPING = 0u;
const PLANAR_MAPPING = 1u;
const VIEW_MAPPING = 2u;
const TRIPLANAR_MAPPING = 3u;
const CYLINDRICAL_MAPPING = 4u;
const SPHERICAL_MAPPING = 5u;
override MAPPING: u32 = 0u;

const COLOR_MAP = 0u;
const NORMAL_MAP = 1u;
const METAL_ROUGH_MAP = 2u;
const OCCLUSION_MAP = 3u;
const EMISSIVE_MAP = 4u;
const FINISH_MAP = 5u;

// Texture coordinates with their change from one pixel to the next.
struct Footprint {
    uv: vec2f,
    dx: vec2f,
    dy: vec2f,
}

struct Coordinates {
    // For triplanar mapping, that of the plane with the most weight.
    first: Footprint,
    second: Footprint,
    planes: array<Footprint, 3>,
    weights: vec3f,
}

fn has_map(slot: u32) -> bool {
    return (MAPS & (1u << slot)) != 0u;
}

fn longest_side() -> f32 {
    return max(max(draw.box_size.x, draw.box_size.y), max(draw.box_size.z, 1e-30));
}

fn footprint(uv: vec2f) -> Footprint {
    return Footprint(uv, dpdx(uv), dpdy(uv));
}

// The angle jumps by a whole turn at the back, which would else pick the smallest mipmap there.
fn around_y(local: vec3f, v: f32) -> Footprint {
    var around = footprint(vec2f(atan2(local.x, local.z) / (2.0 * PI) + 0.5, v));
    around.dx.x -= round(around.dx.x);
    around.dy.x -= round(around.dy.x);
    return around;
}

fn coordinates(in: Fragment) -> Coordinates {
    var at: Coordinates;
    at.first = footprint(in.uvs.xy);
    at.second = footprint(in.uvs.zw);
    if MAPPING == PLANAR_MAPPING {
        at.first = footprint(in.local.xy / max(max(draw.box_size.x, draw.box_size.y), 1e-30) + 0.5);
    } else if MAPPING == CYLINDRICAL_MAPPING {
        at.first = around_y(in.local, in.local.y / max(draw.box_size.y, 1e-30) + 0.5);
    } else if MAPPING == SPHERICAL_MAPPING {
        at.first = around_y(in.local, asin(clamp(unit(in.local).y, -1.0, 1.0)) / PI + 0.5);
    } else if MAPPING == TRIPLANAR_MAPPING {
        let cell = in.local / longest_side();
        let across_x = footprint(vec2f(-cell.z, cell.y) + 0.5);
        let across_y = footprint(vec2f(cell.x, -cell.z) + 0.5);
        let across_z = footprint(cell.xy + 0.5);
        at.planes = array(across_x, across_y, across_z);
        let weights = pow(abs(unit(in.local_normal)) + 1e-4, vec3f(8.0));
        at.weights = weights / (weights.x + weights.y + weights.z);
        at.first = across_z;
        if weights.x > max(weights.y, weights.z) {
            at.first = across_x;
        } else if weights.y > weights.z {
            at.first = across_y;
        }
    }
    return at;
}

fn transformed(slot: u32, at: Footprint) -> Footprint {
    let u = draw.transforms[2u * slot];
    let v = draw.transforms[2u * slot + 1u];
    let linear = mat2x2f(u.x, v.x, u.y, v.y);
    return Footprint(linear * at.uv + vec2f(u.z, v.z), linear * at.dx, linear * at.dy);
}

fn map_footprint(slot: u32, at: Coordinates) -> Footprint {
    if draw.transforms[2u * slot].w > 0.0 {
        return transformed(slot, at.second);
    }
    return transformed(slot, at.first);
}

// v runs up the image, and texture rows run down.
fn read(map: texture_2d<f32>, map_sampler: sampler, at: Footprint) -> vec4f {
    let flip = vec2f(1.0, -1.0);
    return textureSampleGrad(map, map_sampler, vec2f(at.uv.x, 1.0 - at.uv.y), at.dx * flip, at.dy * flip);
}

// White where the material has no such map.
fn read_map(slot: u32, map: texture_2d<f32>, map_sampler: sampler, at: Coordinates) -> vec4f {
    if !has_map(slot) {
        return vec4f(1.0);
    }
    if MAPPING == TRIPLANAR_MAPPING {
        return read(map, map_sampler, transformed(slot, at.planes[0])) * at.weights.x
            + read(map, map_sampler, transformed(slot, at.planes[1])) * at.weights.y
            + read(map, map_sampler, transformed(slot, at.planes[2])) * at.weights.z;
    }
    return read(map, map_sampler, map_footprint(slot, at));
}

// The tangents are the mesh's, or else come from how position and UV change across the pixel.
fn bumped(in: Fragment, normal: vec3f, dx: vec3f, dy: vec3f, at: Coordinates, back_face: bool) -> vec3f {
    let uv = map_footprint(NORMAL_MAP, at);
    let winding = sign(uv.dx.x * uv.dy.y - uv.dx.y * uv.dy.x);
    let is_given = MAPPING == UV_MAPPING && any(in.tangent.xyz != vec3f(0.0));
    let along_u = select((dx * uv.dy.y - dy * uv.dx.y) * winding, in.tangent.xyz, is_given);
    let along_v = select((dy * uv.dx.x - dx * uv.dy.x) * winding, cross(in.normal, in.tangent.xyz) * in.tangent.w, is_given);
    let tangent = unit(along_u - normal * dot(normal, along_u));
    let bitangent = cross(normal, tangent) * sign(dot(cross(normal, tangent), unit(along_v)));
    let local = read(normal_map, normal_sampler, uv).xyz * 2.0 - 1.0;
    // From behind, a bump is a dent.
    let scale = select(draw.normal_scale, -draw.normal_scale, back_face);
    return unit((tangent * local.x + bitangent * local.y) * scale + normal * max(local.z, 1e-3));
}
