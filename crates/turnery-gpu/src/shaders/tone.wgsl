// From scene light to display light.

// Khronos PBR Neutral: colours below 0.76 pass, less the 4% that a dielectric's gloss adds. Phong adds none,
// and what shows through glass has had its share taken.
fn neutral(light: vec3f) -> vec3f {
    let least = min(light.r, min(light.g, light.b));
    let color = light - select(0.04, least - 6.25 * least * least, least < 0.08) * f32(SHADING == PBR && ALPHA != GLASS_LIGHT);
    let peak = max(color.r, max(color.g, color.b));
    if peak < 0.76 {
        return color;
    }
    let new_peak = 1.0 - 0.24 * 0.24 / (peak - 0.52);
    return mix(vec3f(new_peak), color * (new_peak / peak), 1.0 / (0.15 * (peak - new_peak) + 1.0));
}

fn tone_mapped(light: vec3f) -> vec3f {
    if lighting.tone_mapped == 0u {
        return saturate(light);
    }
    return saturate(neutral(light));
}

// For data that should reach the picture's bytes as it is.
fn decode_srgb(encoded: vec3f) -> vec3f {
    return select(pow((encoded + 0.055) / 1.055, vec3f(2.4)), encoded / 12.92, encoded <= vec3f(0.04045));
}
