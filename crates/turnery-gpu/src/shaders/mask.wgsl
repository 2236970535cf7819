// Soft shadows, worked out once for every few pixels.
//
// A pre-pass leaves the nearest receiver in each texel: its depth, two normals and curvature. A second pass turns that
// into the mask: the depth again, a byte for each light, and one for ambient occlusion.
// Surfaces then blend the texels that lie on them.

// A byte of 0 stands for HARD, and the others for shares from 0 to 1.
const SHARE_STEPS = 254.0;

// The curvature leaves its lowest byte to ambient occlusion, and two bits to these.
const BLOCKS = 0x100u;
const IS_FLOOR = 0x200u;

// The octahedral mapping of Meyer and others, 2010.
fn packed_normal(normal: vec3f) -> u32 {
    let n = normal / max(abs(normal.x) + abs(normal.y) + abs(normal.z), 1e-30);
    return pack2x16snorm(select(n.xy, (1.0 - abs(n.yx)) * select(vec2f(1.0), vec2f(-1.0), n.xy < vec2f(0.0)), n.z < 0.0));
}

fn unpacked_normal(bits: u32) -> vec3f {
    let flat = unpack2x16snorm(bits);
    let z = 1.0 - abs(flat.x) - abs(flat.y);
    return normalize(vec3f(flat + select(vec2f(1.0), vec2f(-1.0), flat < vec2f(0.0)) * min(z, 0.0), z));
}

fn packed_receiver(receiver: Receiver) -> vec4u {
    let depth = dot(receiver.position, camera.forward.xyz);
    let last = (bitcast<u32>(receiver.curvature) & ~0x3ffu) | select(0u, BLOCKS, OCCLUSION) | select(0u, IS_FLOOR, SHADING == SHADOW_CATCHER);
    return vec4u(bitcast<u32>(depth), packed_normal(receiver.face_normal), packed_normal(receiver.normal), last);
}

@fragment
fn solid_receiver(in: Bare) -> @location(0) vec4u {
    return packed_receiver(receiver_at(widened(in)));
}

@fragment
fn cut_out_receiver(in: Fragment) -> @location(0) vec4u {
    let receiver = receiver_at(in);
    if is_cut_away(base_color(in, coordinates(in)).a) {
        discard;
    }
    return packed_receiver(receiver);
}

@fragment
fn mask_fragment(in: Backdrop) -> @location(0) vec4u {
    let texel = textureLoad(last_pass, vec2i(in.clip.xy), 0);
    let depth = bitcast<f32>(texel.x);
    let position = position_at(in.clip.xy, depth);
    let receiver = Receiver(position, unpacked_normal(texel.y), unpacked_normal(texel.z), bitcast<f32>(texel.w & ~0x3ffu), floor(in.clip.xy));
    // A penumbra that is narrower than the mask's texels would show their steps.
    let least = (camera.pixels.y / lighting.mask_size.y - 1.0) * pixel_width(depth);

    var bytes = vec3u(0u);
    for (var index = 0u; index < lighting.shadowed; index++) {
        let light = lighting.lights[index];
        let toward_light = beam(light, position).toward_light;
        var share = HARD;
        // A normal map may turn toward the light what faces a little away.
        if dot(receiver.normal, toward_light) > -0.3 {
            share = soft_share(light, look_up(light, receiver, toward_light), receiver.pixel, least);
        }
        let byte = u32(max(share * SHARE_STEPS + 1.5, 0.0)) << (index % 4u * 8u);
        bytes |= select(vec3u(0u), vec3u(byte), vec3u(0u, 1u, 2u) == vec3u(index / 4u));
    }
    if OCCLUSION && (texel.w & IS_FLOOR) == 0u {
        bytes.z |= mean_blocked(in.clip.xy, receiver) << 24u;
    }
    return vec4u(texel.x, bytes);
}

// The four texels of the mask around a fragment.
struct Neighbours {
    // The bytes of lights 0 to 3, 4 to 7 and 8 to 10 with that of occlusion, each with a texel in each lane.
    first: vec4u,
    second: vec4u,
    third: vec4u,
    weights: vec4f,
}

fn neighbours_of(in: Fragment) -> Neighbours {
    if SHADOWS != MASKED {
        return Neighbours();
    }
    let texels_per_pixel = lighting.mask_size / camera.pixels.xy;
    let place = in.clip.xy * texels_per_pixel - 0.5;
    let last = vec2i(lighting.mask_size) - 1;
    let low = clamp(vec2i(floor(place)), vec2i(0), last);
    let high = min(low + 1, last);
    let a = textureLoad(last_pass, low, 0);
    let b = textureLoad(last_pass, vec2i(high.x, low.y), 0);
    let c = textureLoad(last_pass, vec2i(low.x, high.y), 0);
    let d = textureLoad(last_pass, high, 0);
    let offset = saturate(place - vec2f(low));
    let across = vec4f(0.0, 1.0, 0.0, 1.0) - offset.x;
    let down = vec4f(0.0, 0.0, 1.0, 1.0) - offset.y;

    // A texel counts if it lies about in the fragment's plane.
    let depth = dot(in.position, camera.forward.xyz);
    let slope = vec2f(dpdx(depth), dpdy(depth)) / texels_per_pixel;
    let gaps = abs(bitcast<vec4f>(vec4u(a.x, b.x, c.x, d.x)) - (depth + across * slope.x + down * slope.y));
    let allowed = 1.5 * pixel_width(depth) / texels_per_pixel.y + 0.5 * (abs(slope.x) + abs(slope.y));
    let weights = (1.001 - abs(across)) * (1.001 - abs(down)) * saturate(2.0 - gaps / allowed);
    return Neighbours(vec4u(a.y, b.y, c.y, d.y), vec4u(a.z, b.z, c.z, d.z), vec4u(a.w, b.w, c.w, d.w), weights);
}

// The share of the ambient light that reaches a fragment.
fn openness(around: Neighbours) -> f32 {
    if !OCCLUSION {
        return 1.0;
    }
    // What is so thin that no texel lies on it takes the mean of what is around it.
    let weights = around.weights + 1e-6;
    return 1.0 - dot(vec4f(around.third >> vec4u(24u)), weights) / (255.0 * dot(weights, vec4f(1.0)));
}

// The share of the light with this index that reaches the receiver.
fn visibility(index: u32, receiver: Receiver, around: Neighbours, toward_light: vec3f) -> f32 {
    let light = lighting.lights[index];
    let at = look_up(light, receiver, toward_light);
    let hard = hard_share(light, at);
    if SHADOWS == FILTERED {
        let soft = soft_share(light, at, receiver.pixel, 0.0);
        return select(soft, hard, soft == HARD);
    }
    let words = select(select(around.third, around.second, index < 8u), around.first, index < 4u);
    let bytes = vec4f((words >> vec4u(index % 4u * 8u)) & vec4u(255u));
    let shares = select((bytes - 1.0) / SHARE_STEPS, vec4f(hard), bytes == vec4f(0.0));
    // What is so thin that no texel lies on it has hard shadows.
    return (dot(shares, around.weights) + 1e-8 * hard) / (dot(around.weights, vec4f(1.0)) + 1e-8);
}
