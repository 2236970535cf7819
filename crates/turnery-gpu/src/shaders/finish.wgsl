// Glass, sheen and clear coat over glTF's metallic-roughness model.

// Nothing behind rough glass is blurred, so at most this share of the light is scattered instead.
const MOST_HAZE = 0.5;

// A finish at one point, with its map applied.
struct Layers {
    dielectric: Dielectric,
    sheen: vec3f,
    // The share of ambient light that white fibres would return.
    sheen_albedo: f32,
    clearcoat: f32,
    // The share of light that gets through the varnish, and through the fibres too.
    under_varnish: f32,
    under_both: f32,
}

fn layers_of(surface: Surface) -> Layers {
    let map = surface.finish_map;
    let slant = max(1.0 - saturate(dot(surface.normal, surface.toward_viewer)), 1e-6);
    let passes = draw.transmission * map.r * (1.0 - MOST_HAZE * surface.roughness * surface.roughness);
    let sheen = draw.sheen * map.b;
    let sheen_albedo = 0.1 + 0.5 * pow(slant, 3.0);
    let clearcoat = draw.clearcoat.x * map.g;
    let under_varnish = 1.0 - clearcoat * mix(0.04, 1.0, pow(slant, 5.0));
    let under_both = under_varnish * (1.0 - max(sheen.r, max(sheen.g, sheen.b)) * sheen_albedo);
    return Layers(Dielectric(draw.reflectance, draw.gloss * map.a, 1.0 - passes), sheen, sheen_albedo, clearcoat, under_varnish, under_both);
}

// The sheen is Estevez and Kulla's (2017), with Neubelt and Pettineo's visibility (2013).
fn finished(surface: Surface, toward_light: vec3f) -> Reflected {
    let layers = layers_of(surface);
    let base = pbr(surface, layers.dielectric, toward_light);
    let n_l = dot(surface.normal, toward_light);
    let n_v = max(dot(surface.normal, surface.toward_viewer), 1e-4);
    let n_h = dot(surface.normal, unit(toward_light + surface.toward_viewer));
    let sharpness = pow(max(draw.sheen_roughness, 0.1), -2.0);
    let fibres = (1.0 + sharpness / 2.0) * pow(max(1.0 - n_h * n_h, 1e-6), sharpness / 2.0);
    let sheen = layers.sheen * (fibres * n_l / (4.0 * (n_l + n_v - n_l * n_v)));
    let varnish = pbr(Surface(vec3f(0.0), surface.normal, surface.toward_viewer, 0.0, draw.clearcoat.y, vec4f(1.0)), PLAIN, toward_light);
    return Reflected(base.diffuse * layers.under_both, base.specular * layers.under_both + sheen * layers.under_varnish + varnish.specular * layers.clearcoat);
}

fn finished_ambient(surface: Surface) -> vec3f {
    let layers = layers_of(surface);
    let sheen = layers.sheen * layers.sheen_albedo * irradiance(surface.normal);
    let varnish = mirrored(reflect(-surface.toward_viewer, surface.normal), draw.clearcoat.y) * (1.0 - layers.under_varnish);
    return pbr_ambient(surface, layers.dielectric) * layers.under_both + sheen * layers.under_varnish + varnish;
}

// The share of the light from behind that comes through.
fn passed(surface: Surface) -> vec3f {
    let layers = layers_of(surface);
    let coat = gloss(layers.dielectric.head_on, split_of(surface));
    let entering = (1.0 - (coat[0] + coat[1]) * layers.dielectric.gloss) * (1.0 - surface.metallic) * layers.under_both;
    return saturate(surface.color * draw.tint * entering * (1.0 - layers.dielectric.scatters));
}
