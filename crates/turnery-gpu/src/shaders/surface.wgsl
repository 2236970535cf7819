// Shading triangles.

fn plus_light(sum: Reflected, surface: Surface, arriving: Beam, highlight: f32) -> Reflected {
    var reflected: Reflected;
    if FINISH {
        reflected = finished(surface, arriving.toward_light);
    } else if SHADING == PBR {
        reflected = pbr(surface, PLAIN, arriving.toward_light);
    } else {
        reflected = phong(surface, arriving.toward_light);
    }
    return Reflected(sum.diffuse + arriving.color * reflected.diffuse, sum.specular + arriving.color * reflected.specular * highlight);
}

fn shines_on(arriving: Beam, surface: Surface) -> bool {
    return dot(surface.normal, arriving.toward_light) > 0.0 && any(arriving.color != vec3f(0.0));
}

// Two loops, because a software driver runs both sides of a branch.
fn direct_light(surface: Surface, receiver: Receiver, around: Neighbours, open: f32) -> Reflected {
    var direct = Reflected();
    var index = 0u;
    if SHADOWS != UNSHADOWED {
        for (; index < lighting.shadowed; index++) {
            var arriving = beam(lighting.lights[index], receiver.position);
            if shines_on(arriving, surface) {
                arriving.color *= visibility(index, receiver, around, arriving.toward_light);
                direct = plus_light(direct, surface, arriving, 1.0);
            }
        }
    }
    for (; index < lighting.count; index++) {
        var arriving = beam(lighting.lights[index], receiver.position);
        let flags = lighting.lights[index].flags;
        if shines_on(arriving, surface) {
            arriving.color *= select(1.0, open, (flags & IS_AMBIENT) != 0u);
            direct = plus_light(direct, surface, arriving, f32((flags & HAS_HIGHLIGHT) != 0u));
        }
    }
    return direct;
}

fn lit_color(surface: Surface, direct: Reflected, open: f32, at: Coordinates, term: u32) -> vec3f {
    var ambient = surface.color * irradiance(surface.normal);
    if FINISH {
        ambient = finished_ambient(surface);
    } else if SHADING == PBR {
        ambient = pbr_ambient(surface, PLAIN);
    }
    ambient *= open * mix(1.0, read_map(OCCLUSION_MAP, occlusion_map, occlusion_sampler, at).r, draw.occlusion_strength);
    let emitted = draw.emissive * read_map(EMISSIVE_MAP, emissive_map, emissive_sampler, at).rgb;

    var light = ambient + direct.diffuse + direct.specular + emitted;
    if term == AMBIENT_TERM {
        light = ambient;
    } else if term == DIFFUSE_TERM {
        light = direct.diffuse;
    } else if term == SPECULAR_TERM {
        light = direct.specular;
    } else if term == NORMAL_TERM {
        return decode_srgb(surface.normal * 0.5 + 0.5);
    } else if term == UV_TERM {
        return decode_srgb(vec3f(fract(at.first.uv), 0.0));
    }
    return tone_mapped(light);
}

// The share of the shadow-casting lights' light that does not arrive.
fn shadowed_share(receiver: Receiver, around: Neighbours) -> f32 {
    var blocked = 0.0;
    var total = 1e-30;
    for (var index = 0u; index < lighting.shadowed; index++) {
        let arriving = beam(lighting.lights[index], receiver.position);
        let weight = dot(arriving.color, vec3f(1.0)) * dot(receiver.normal, arriving.toward_light);
        if weight > 0.0 {
            blocked += weight * (1.0 - visibility(index, receiver, around, arriving.toward_light));
            total += weight;
        }
    }
    return blocked / total;
}

// How much of the floor shows in a pixel, for being near the picture's edge.
fn floor_share(pixel: vec2f) -> f32 {
    let width = max(draw.fade * min(camera.pixels.x, camera.pixels.y), 1e-3);
    let shares = smoothstep(vec2f(0.0), vec2f(width), min(pixel, camera.pixels.xy - pixel));
    return shares.x * shares.y;
}

fn shaded(in: Fragment, front_facing: bool, term: u32) -> vec4f {
    let at = coordinates(in);
    let base = base_color(in, at);
    let dx = dpdx(in.position);
    let dy = dpdy(in.position);
    let receiver = receiver_at(in);
    let around = neighbours_of(in);
    if is_cut_away(base.a) {
        discard;
    }
    if SHADING == UNLIT && !IS_PAINTED {
        return premultiplied(saturate(base.rgb), base.a * floor_share(in.clip.xy));
    }
    if SHADING == SHADOW_CATCHER {
        let from_rim = min(in.uvs.xy, 1.0 - in.uvs.xy);
        let shown = smoothstep(0.0, 0.05, min(from_rim.x, from_rim.y)) * floor_share(in.clip.xy);
        return premultiplied(base.rgb, base.a * shadowed_share(receiver, around) * shown);
    }
    if SHADING == DEPTH_MAP {
        let light = lighting.lights[u32(draw.sizes.z)];
        let stored = read_depth(light, light.layer + i32(draw.sizes.w), in.uvs.xy * 2.0 - 1.0);
        return vec4f(decode_srgb(vec3f(linear_depth(light, stored))), 1.0);
    }
    let metal_rough = read_map(METAL_ROUGH_MAP, metal_rough_map, metal_rough_sampler, at);
    let finish = read_map(FINISH_MAP, finish_map, finish_sampler, at);
    var surface = Surface(base.rgb, receiver.normal, toward_viewer(in.position), draw.metallic * metal_rough.b, draw.roughness * metal_rough.g, finish);
    if has_map(NORMAL_MAP) {
        surface.normal = bumped(in, receiver.normal, dx, dy, at, !front_facing);
    }
    if IS_PAINTED {
        surface.color *= painted(in, at, surface, receiver, around);
        if SHADING == UNLIT {
            return premultiplied(saturate(surface.color), base.a);
        }
    }
    if ALPHA == GLASS_FILTER {
        let is_data = term == NORMAL_TERM || term == UV_TERM;
        let opacity = (1.0 - select(passed(surface), vec3f(0.0), is_data)) * glass_alpha(base.a);
        return vec4f(1.0 - opacity, dot(opacity, vec3f(1.0 / 3.0)));
    }
    let open = openness(around);
    return premultiplied(lit_color(surface, direct_light(surface, receiver, around, open), open, at, term), base.a);
}

@fragment
fn surface_fragment(in: Fragment, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return shaded(in, front_facing, lighting.term);
}

@fragment
fn bare_fragment(in: Bare) -> @location(0) vec4f {
    return shaded(widened(in), true, ALL_TERMS);
}
