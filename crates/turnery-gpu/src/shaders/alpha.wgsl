// What a fragment's alpha does.

const OPAQUE = 0u;
// Keeps what reaches the cutoff, and makes it solid.
const MASK = 1u;
const BLEND = 2u;
// Blends what falls short of the cutoff; a mask pass has drawn the rest, with depth.
const BLEND_BELOW_CUTOFF = 3u;
const DISTANCE_FIELD = 4u;
// Glass takes two passes: one multiplies what lies behind, and one adds what it reflects.
const GLASS_FILTER = 5u;
const GLASS_LIGHT = 6u;
override ALPHA: u32 = 0u;

// Texels from a distance field's outline to where its alpha is 0 or 1.
const SPREAD = 8.0;

// The share of the pixel that lies inside the outline.
fn coverage(field: f32, color: vec3f, at: Coordinates) -> f32 {
    let uv = map_footprint(COLOR_MAP, at);
    let size = vec2f(textureDimensions(color_map));
    let texels_per_pixel = sqrt(max(length(uv.dx * size) * length(uv.dy * size), 1e-12));
    let inside = saturate((field - 0.5) * 2.0 * SPREAD / min(texels_per_pixel, 2.0 * SPREAD) + 0.5);
    // Blending in linear light would thin dark text and thicken light text.
    let lightness = sqrt(saturate(dot(color, vec3f(0.2126, 0.7152, 0.0722))));
    return mix(1.0 - (1.0 - inside) * (1.0 - inside), inside * sqrt(inside), lightness);
}

// The colour before lighting, and the opacity.
fn base_color(in: Fragment, at: Coordinates) -> vec4f {
    let texel = read_map(COLOR_MAP, color_map, color_sampler, at);
    let base = in.color * texel;
    if ALPHA == DISTANCE_FIELD {
        // An emoji has its own colours.
        let ink = select(in.color.rgb, texel.rgb, map_footprint(COLOR_MAP, at).uv.x > 1.0);
        return vec4f(ink, in.color.a * coverage(texel.a, ink, at));
    }
    return base;
}

fn is_cut_away(alpha: f32) -> bool {
    let is_masked = ALPHA == MASK || ALPHA == GLASS_FILTER || ALPHA == GLASS_LIGHT;
    return (is_masked && alpha < draw.cutoff) || (ALPHA == BLEND_BELOW_CUTOFF && alpha >= draw.cutoff);
}

// Glass that is masked has a cutoff, and is whole where it is not cut away.
fn glass_alpha(alpha: f32) -> f32 {
    return select(saturate(alpha), 1.0, draw.cutoff > 0.0);
}

fn premultiplied(color: vec3f, alpha: f32) -> vec4f {
    if ALPHA == GLASS_LIGHT {
        return vec4f(color * glass_alpha(alpha), 0.0);
    }
    return vec4f(color, 1.0) * select(saturate(alpha), 1.0, ALPHA == OPAQUE || ALPHA == MASK);
}

@fragment
fn cut_out_caster(in: Fragment) {
    if is_cut_away(base_color(in, coordinates(in)).a) {
        discard;
    }
}
