// Shading triangles.

fn plus_light(sum: Reflected, surface: Surface, arriving: Beam) -> Reflected {
    var reflected: Reflected;
    if SHADING == PBR {
        reflected = pbr(surface, arriving.toward_light);
    } else {
        reflected = phong(surface, arriving.toward_light);
    }
    return Reflected(sum.diffuse + arriving.color * reflected.diffuse, sum.specular + arriving.color * reflected.specular);
}

fn shines_on(arriving: Beam, surface: Surface) -> bool {
    return dot(surface.normal, arriving.toward_light) > 0.0 && any(arriving.color != vec3f(0.0));
}

// Two loops, because a software driver runs both sides of a branch.
fn direct_light(surface: Surface, receiver: Receiver, around: Neighbours) -> Reflected {
    var direct = Reflected();
    var index = 0u;
    if SHADOWS != UNSHADOWED {
        for (; index < lighting.shadowed; index++) {
            var arriving = beam(lighting.lights[index], receiver.position);
            if shines_on(arriving, surface) {
                arriving.color *= visibility(index, receiver, around, arriving.toward_light);
                direct = plus_light(direct, surface, arriving);
            }
        }
    }
    for (; index < lighting.count; index++) {
        let arriving = beam(lighting.lights[index], receiver.position);
        if shines_on(arriving, surface) {
            direct = plus_light(direct, surface, arriving);
        }
    }
    return direct;
}

fn lit_color(surface: Surface, direct: Reflected, at: Coordinates, term: u32) -> vec3f {
    var ambient = surface.color * irradiance(surface.normal);
    if SHADING == PBR {
        ambient = pbr_ambient(surface);
    }
    ambient *= mix(1.0, read_map(OCCLUSION_MAP, occlusion_map, occlusion_sampler, at).r, draw.occlusion_strength);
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
        return premultiplied(saturate(base.rgb), base.a);
    }
    if SHADING == SHADOW_CATCHER {
        let from_rim = min(in.uvs.xy, 1.0 - in.uvs.xy);
        return premultiplied(base.rgb, base.a * shadowed_share(receiver, around) * smoothstep(0.0, 0.05, min(from_rim.x, from_rim.y)));
    }
    if SHADING == DEPTH_MAP {
        let light = lighting.lights[u32(draw.sizes.z)];
        let stored = read_depth(light, light.layer + i32(draw.sizes.w), in.uvs.xy * 2.0 - 1.0);
        return vec4f(decode_srgb(vec3f(linear_depth(light, stored))), 1.0);
    }
    let metal_rough = read_map(METAL_ROUGH_MAP, metal_rough_map, metal_rough_sampler, at);
    var surface = Surface(base.rgb, receiver.normal, toward_viewer(in.position), draw.metallic * metal_rough.b, draw.roughness * metal_rough.g);
    if has_map(NORMAL_MAP) {
        surface.normal = bumped(receiver.normal, dx, dy, at, !front_facing);
    }
    if IS_PAINTED {
        surface.color *= painted(in, at, surface, receiver, around);
        if SHADING == UNLIT {
            return premultiplied(saturate(surface.color), base.a);
        }
    }
    return premultiplied(lit_color(surface, direct_light(surface, receiver, around), at, term), base.a);
}

@fragment
fn surface_fragment(in: Fragment, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    return shaded(in, front_facing, lighting.term);
}

@fragment
fn bare_fragment(in: Bare) -> @location(0) vec4f {
    return shaded(widened(in), true, ALL_TERMS);
}
