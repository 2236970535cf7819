// Shading triangles.

fn lit_color(surface: Surface, receiver: Receiver, at: Coordinates) -> vec3f {
    var direct = Reflected(vec3f(0.0), vec3f(0.0));
    for (var index = 0u; index < lighting.count; index++) {
        let light = lighting.lights[index];
        let arriving = beam(light, receiver.position);
        if dot(surface.normal, arriving.toward_light) <= 0.0 || all(arriving.color == vec3f(0.0)) {
            continue;
        }
        let color = arriving.color * visibility(light, receiver, arriving.toward_light);
        var reflected: Reflected;
        if SHADING == PBR {
            reflected = pbr(surface, arriving.toward_light);
        } else {
            reflected = phong(surface, arriving.toward_light);
        }
        direct.diffuse += color * reflected.diffuse;
        direct.specular += color * reflected.specular;
    }
    var ambient = surface.color * irradiance(surface.normal);
    if SHADING == PBR {
        ambient = pbr_ambient(surface);
    }
    ambient *= mix(1.0, read_map(OCCLUSION_MAP, occlusion_map, occlusion_sampler, at).r, draw.occlusion_strength);
    let emitted = draw.emissive * read_map(EMISSIVE_MAP, emissive_map, emissive_sampler, at).rgb;

    var light = ambient + direct.diffuse + direct.specular + emitted;
    if lighting.term == AMBIENT_TERM {
        light = ambient;
    } else if lighting.term == DIFFUSE_TERM {
        light = direct.diffuse;
    } else if lighting.term == SPECULAR_TERM {
        light = direct.specular;
    } else if lighting.term == NORMAL_TERM {
        return decode_srgb(surface.normal * 0.5 + 0.5);
    } else if lighting.term == UV_TERM {
        return decode_srgb(vec3f(fract(at.first.uv), 0.0));
    }
    return tone_mapped(light);
}

// The share of the shadow-casting lights' light that does not arrive.
fn shadowed_share(receiver: Receiver) -> f32 {
    var blocked = 0.0;
    var total = 1e-30;
    for (var index = 0u; index < lighting.count; index++) {
        let light = lighting.lights[index];
        let arriving = beam(light, receiver.position);
        let weight = dot(arriving.color, vec3f(1.0)) * dot(receiver.normal, arriving.toward_light);
        if light.layer >= 0 && weight > 0.0 {
            blocked += weight * (1.0 - visibility(light, receiver, arriving.toward_light));
            total += weight;
        }
    }
    return blocked / total;
}

@fragment
fn surface_fragment(in: Fragment, @builtin(front_facing) front_facing: bool) -> @location(0) vec4f {
    let at = coordinates(in);
    let base = base_color(in, at);
    let dx = dpdx(in.position);
    let dy = dpdy(in.position);
    let viewer = toward_viewer(in.position);
    let given_normal = unit(in.normal);
    let turn = vec2f(length(dpdx(given_normal)), length(dpdy(given_normal)));

    // Files disagree on winding and on which way normals point, so both normals simply face the viewer.
    var receiver: Receiver;
    receiver.position = in.position;
    receiver.face_normal = unit(cross(unit(dx), unit(dy)));
    receiver.face_normal *= select(1.0, -1.0, dot(receiver.face_normal, viewer) < 0.0);
    receiver.normal = select(given_normal, -given_normal, dot(given_normal, receiver.face_normal) < 0.0);
    receiver.curvature = max(turn.x / max(length(dx), 1e-30), turn.y / max(length(dy), 1e-30));
    receiver.pixel = floor(in.clip.xy);

    if is_cut_away(base.a) {
        discard;
    }
    if SHADING == UNLIT {
        return premultiplied(saturate(base.rgb), base.a);
    }
    if SHADING == SHADOW_CATCHER {
        let from_rim = min(in.uvs.xy, 1.0 - in.uvs.xy);
        return premultiplied(base.rgb, base.a * shadowed_share(receiver) * smoothstep(0.0, 0.05, min(from_rim.x, from_rim.y)));
    }
    if SHADING == DEPTH_MAP {
        let light = lighting.lights[u32(draw.sizes.z)];
        let stored = read_depth(light, light.layer + i32(draw.sizes.w), in.uvs.xy * 2.0 - 1.0);
        return vec4f(decode_srgb(vec3f(linear_depth(light, stored))), 1.0);
    }
    let metal_rough = read_map(METAL_ROUGH_MAP, metal_rough_map, metal_rough_sampler, at);
    var surface = Surface(base.rgb, receiver.normal, viewer, draw.metallic * metal_rough.b, draw.roughness * metal_rough.g);
    if has_map(NORMAL_MAP) {
        surface.normal = bumped(receiver.normal, dx, dy, at, !front_facing);
    }
    return premultiplied(lit_color(surface, receiver, at), base.a);
}
