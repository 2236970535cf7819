// Light arriving at a point, and the two models of how a surface returns it.

struct Surface {
    color: vec3f,
    normal: vec3f,
    toward_viewer: vec3f,
    metallic: f32,
    roughness: f32,
    // What the map of its finish says.
    finish_map: vec4f,
}

// The part of a PBR surface that is not metal.
struct Dielectric {
    // What it reflects head-on.
    head_on: vec3f,
    // Multiplies all that it reflects.
    gloss: f32,
    // The share of the light that enters it which does not go through.
    scatters: f32,
}

const PLAIN = Dielectric(vec3f(0.04), 1.0, 1.0);

struct Reflected {
    diffuse: vec3f,
    specular: vec3f,
}

struct Beam {
    toward_light: vec3f,
    // Before shadows.
    color: vec3f,
}

fn cone_share(light: Light, toward_light: vec3f) -> f32 {
    if light.kind == SPOT {
        return smoothstep(light.cone.x, light.cone.y, dot(-toward_light, light.direction));
    }
    return 1.0;
}

fn beam(light: Light, position: vec3f) -> Beam {
    if light.kind == DIRECTIONAL {
        return Beam(-light.direction, light.color);
    }
    let offset = light.position - position;
    var arriving = Beam(unit(offset), light.color);
    if (light.flags & HAS_FALLOFF) != 0u {
        arriving.color /= max(dot(offset, offset), 1e-30);
    }
    arriving.color *= cone_share(light, arriving.toward_light);
    return arriving;
}

// Matches `Irradiance::toward`.
fn irradiance(n: vec3f) -> vec3f {
    let sum = lighting.ambient[0] + lighting.ambient[1] * n.x + lighting.ambient[2] * n.y + lighting.ambient[3] * n.z
        + lighting.ambient[4] * (n.x * n.y) + lighting.ambient[5] * (n.y * n.z) + lighting.ambient[6] * (n.z * n.x)
        + lighting.ambient[7] * (3.0 * n.z * n.z - 1.0) + lighting.ambient[8] * (n.x * n.x - n.y * n.y);
    return max(sum.rgb, vec3f(0.0));
}

// Matches `EnvironmentData::reflection`.
fn mirrored(direction: vec3f, roughness: f32) -> vec3f {
    if lighting.has_reflections == 0u {
        return irradiance(direction);
    }
    let uv = vec2f(atan2(direction.x, -direction.z) / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    return textureSampleLevel(reflections, reflection_sampler, uv, 5.0 * pow(roughness, 2.0 / 3.0)).rgb;
}

fn phong(surface: Surface, toward_light: vec3f) -> Reflected {
    let facing = dot(surface.normal, toward_light);
    let alignment = max(dot(reflect(-toward_light, surface.normal), surface.toward_viewer), 1e-20);
    // A highlight ends where the surface turns from the light; the short ramp keeps that edge from aliasing.
    let highlight = draw.specular * pow(alignment, draw.shininess) * saturate(25.0 * facing);
    return Reflected(surface.color * facing, vec3f(highlight));
}

// glTF 2.0, appendix B, times pi: at intensity 1 a white surface shows white, as it does with Phong.
fn pbr(surface: Surface, dielectric: Dielectric, toward_light: vec3f) -> Reflected {
    let halfway = unit(toward_light + surface.toward_viewer);
    let n_l = dot(surface.normal, toward_light);
    let n_v = max(dot(surface.normal, surface.toward_viewer), 1e-4);
    let n_h = saturate(dot(surface.normal, halfway));
    let alpha_squared = pow(max(surface.roughness, 0.06), 4.0);
    let lobe = n_h * n_h * (alpha_squared - 1.0) + 1.0;
    let masking = 0.5 / (n_l * sqrt(mix(n_v * n_v, 1.0, alpha_squared)) + n_v * sqrt(mix(n_l * n_l, 1.0, alpha_squared)));
    let grazing = pow(max(1.0 - dot(surface.toward_viewer, halfway), 1e-6), 5.0);
    let coat = mix(dielectric.head_on, vec3f(1.0), grazing) * dielectric.gloss;
    let fresnel = mix(coat, mix(surface.color, vec3f(1.0), grazing), surface.metallic);
    let diffuse = surface.color * ((1.0 - surface.metallic) * (1.0 - max(coat.r, max(coat.g, coat.b))) * dielectric.scatters);
    return Reflected(diffuse * n_l, fresnel * (alpha_squared / (lobe * lobe) * masking * n_l));
}

// The shares of ambient light that a gloss of this reflectance returns, at its first bounce and at later ones
// (Fdez-Agüera, 2019).
fn gloss(reflectance: vec3f, split: vec2f) -> mat2x3f {
    let once = max(reflectance * split.x + split.y, vec3f(0.0));
    let lost_each_bounce = (reflectance + (1.0 - reflectance) / 21.0) * (1.0 - split.x - split.y);
    return mat2x3f(once, once * lost_each_bounce / (1.0 - lost_each_bounce));
}

// The scale and the bias of the split sum's second factor, by Karis's fit (2014).
fn split_of(surface: Surface) -> vec2f {
    let n_v = saturate(dot(surface.normal, surface.toward_viewer));
    let fit = surface.roughness * vec4f(-1.0, -0.0275, -0.572, 0.022) + vec4f(1.0, 0.0425, 1.04, -0.04);
    return vec2f(-1.04, 1.04) * (min(fit.x * fit.x, exp2(-9.28 * n_v)) * fit.x + fit.y) + fit.zw;
}

// The split sum. Metal and dielectric each keep their energy, and are mixed afterward, so that no white surface in even
// light gains or loses.
fn pbr_ambient(surface: Surface, dielectric: Dielectric) -> vec3f {
    let split = split_of(surface);
    let coat = gloss(dielectric.head_on, split) * dielectric.gloss;
    let metal = gloss(surface.color, split);
    let scattered = mix(coat[1] + surface.color * (1.0 - coat[0] - coat[1]) * dielectric.scatters, metal[1], surface.metallic);
    let mirror = mirrored(reflect(-surface.toward_viewer, surface.normal), surface.roughness);
    return mix(coat[0], metal[0], surface.metallic) * mirror + scattered * irradiance(surface.normal);
}
