// Ambient occlusion, from the pre-pass.
//
// Each texel looks along two lines of the picture, each of which is a slice through its sky (Jimenez and others, 2016).
// What it meets hides a sector of the slice, kept as bits, so that light gets past thin things and they have no halo
// (Therrien and others, 2023). The lines differ within each 4 by 4 block, and the mask's mean over such a block is even.

const SLICES = 2;

// Where a texel of the pre-pass is.
fn position_at(place: vec2f, depth: f32) -> vec3f {
    let from_middle = (place / lighting.mask_size - vec2f(camera.right.w, camera.up.w)) * camera.pixels.xy * pixel_width(depth);
    return camera.forward.xyz * depth + camera.right.xyz * from_middle.x - camera.up.xyz * from_middle.y;
}

// The cosine-weighted share of one side of a slice, from the viewer's direction out to the angle with this cosine.
// `tilt` is the cosine and the sine of the normal's angle toward that side.
fn arc(cosine: f32, tilt: vec2f) -> f32 {
    let sine = sqrt(saturate(1.0 - cosine * cosine));
    let angle = acos(clamp(cosine, -1.0, 1.0));
    return (sine * sine * tilt.x + (angle - sine * cosine) * tilt.y) / 2.0;
}

// The bits under a share of the way through a word.
fn bits_under(share: f32) -> u32 {
    return (1u << u32(saturate(share) * 31.0 + 0.5)) - 1u;
}

// GLSL ES 3.00 has no function for this.
fn count_bits(bits: u32) -> f32 {
    let pairs = bits - ((bits >> 1u) & 0x55555555u);
    let fours = (pairs & 0x33333333u) + ((pairs >> 2u) & 0x33333333u);
    return f32((((fours + (fours >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u);
}

// How much of one side of a slice is blocked, and how much there is. `heading` is a unit step in the mask.
fn search(place: vec2f, position: vec3f, face_normal: vec3f, heading: vec2f, tilt: vec2f, jitter: f32) -> vec2f {
    let viewer = toward_viewer(position);
    let reach = lighting.occlusion_distance;
    let texel_width = pixel_width(dot(position, camera.forward.xyz)) * camera.pixels.y / lighting.mask_size.y;
    let radius = min(reach / texel_width, max(lighting.mask_size.x, lighting.mask_size.y));
    let whole = max(arc(-tilt.y, tilt), 1e-6);
    var hidden = 0u;
    for (var step = jitter; step < lighting.occlusion_steps; step += 1.0) {
        let share = step / lighting.occlusion_steps;
        let other = floor(place + heading * (1.0 + share * share * radius));
        let inside = clamp(other, vec2f(0.0), lighting.mask_size - 1.0);
        let texel = textureLoad(last_pass, vec2i(inside), 0);
        let offset = position_at(inside + 0.5, bitcast<f32>(texel.x)) - position;
        let distance = length(offset);
        let is_above = dot(offset, face_normal) > 0.08 * distance + 0.05 * texel_width;
        if (texel.w & BLOCKS) != 0u && all(other == inside) && distance < reach && is_above {
            // The picture does not tell how thick things are.
            let back = offset - viewer * max(0.2 * reach, 0.6 * distance);
            let cosines = max(vec2f(dot(offset, viewer) / distance, dot(unit(back), viewer)), vec2f(-tilt.y));
            hidden |= bits_under(arc(cosines.y, tilt) / whole) & ~bits_under(arc(cosines.x, tilt) / whole);
        }
    }
    return vec2f(count_bits(hidden) / 31.0, 1.0) * whole;
}

// Copies the pre-pass, with the share of the ambient light that is blocked in the lowest byte.
@fragment
fn occlusion_fragment(in: Backdrop) -> @location(0) vec4u {
    let texel = textureLoad(last_pass, vec2i(in.clip.xy), 0);
    let position = position_at(in.clip.xy, bitcast<f32>(texel.x));
    let viewer = toward_viewer(position);
    let normal = unpacked_normal(texel.z);
    let cell = vec2u(in.clip.xy) & vec2u(3u);
    let turn = (f32(cell.x + 4u * cell.y) + 0.5) / 16.0;
    let jitter = (f32((cell.x * 4u + cell.y * 5u + (cell.x & 1u) * 2u) & 15u) + 0.5) / 16.0;
    var sum = vec2f(0.0, 1e-9);
    for (var side = 0; side < select(0, 2 * SLICES, (texel.w & IS_FLOOR) == 0u); side++) {
        let angle = (f32(side) + turn) * PI / f32(SLICES);
        let heading = vec2f(cos(angle), sin(angle));
        let along = camera.right.xyz * heading.x - camera.up.xyz * heading.y;
        let tilt = vec2f(max(dot(normal, viewer), 1e-3), dot(normal, unit(along - viewer * dot(along, viewer))));
        sum += length(tilt) * search(in.clip.xy, position, unpacked_normal(texel.y), heading, normalize(tilt), jitter);
    }
    return vec4u(texel.xyz, texel.w | u32(saturate(sum.x / sum.y) * 255.0 + 0.5));
}

// The mean of that byte over the texels of a 4 by 4 block that lie on the same sheet.
fn mean_blocked(place: vec2f, receiver: Receiver) -> u32 {
    var sum = vec2f(0.0, 1e-9);
    for (var tap = 0; tap < 16; tap++) {
        let other = clamp(floor(place) + vec2f(f32(tap & 3), f32(tap >> 2u)) - 1.0, vec2f(0.0), lighting.mask_size - 1.0);
        let texel = textureLoad(last_pass, vec2i(other), 0);
        let offset = position_at(other + 0.5, bitcast<f32>(texel.x)) - receiver.position;
        let rise = dot(offset, receiver.normal);
        let adjoins = rise * rise <= 0.2 * dot(offset, offset) && dot(unpacked_normal(texel.z), receiver.normal) > 0.7;
        let counts = tap == 5 || (adjoins && texel.x != 0u && (texel.w & IS_FLOOR) == 0u);
        sum += select(vec2f(0.0), vec2f(f32(texel.w & 255u), 1.0), counts);
    }
    return u32(sum.x / sum.y + 0.5);
}
