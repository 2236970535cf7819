//! Which pipelines draw a batch, and in what order.

use turnery_core::{
    draw::{Batch, DrawLayer},
    facade::Facade,
    material::{Alpha, Mapping, Shading},
    scene::Term,
};

use crate::{
    meshes::has_extras,
    pipelines::{AlphaPass, Job, Shadows, Variant},
    shadow_mask,
};

/// A blended texel this opaque is drawn as solid, so that the solid parts of a leaf or a label hide one another.
const NEARLY_OPAQUE: f32 = 0.995;

/// As in `shaders/bindings.wgsl`.
const SHADOW_CATCHER: u8 = 3;

/// A pipeline, and the alpha cutoff for it.
pub(crate) type Pass = (Variant, f32);

fn surface(batch: &Batch) -> Variant {
    let (params, mesh) = (&*batch.params, &batch.mesh.data().arrays);
    Variant {
        job: Job::Surface,
        shading: match params.shading {
            Shading::Phong => 0,
            Shading::Pbr => 1,
            Shading::Unlit => 2,
            Shading::ShadowCatcher => SHADOW_CATCHER,
            Shading::DepthMap { .. } => 4,
        },
        mapping: if params.mapping == Mapping::Uv && mesh.uvs.is_empty() { Mapping::Planar } else { params.mapping }
            as u8,
        maps: params.maps.iter().rev().fold(0, |bits, map| bits << 1 | u8::from(map.is_some())),
        alpha: AlphaPass::Opaque,
        shadows: Shadows::Unshadowed,
        occlusion: false,
        has_finish: params.has_finish(),
        has_extras: has_extras(mesh),
        mirrored: batch.traits.mirrored,
        cull: (!params.two_sided).then_some(wgpu::Face::Back),
        paint: params.paint.as_ref().map(|paint| paint.program.id),
    }
}

/// The pass that draws a batch into a shadow map.
pub(crate) fn caster(batch: &Batch) -> Pass {
    let cut_out = Variant {
        job: Job::CutOutCaster,
        alpha: AlphaPass::Mask,
        shading: 0,
        has_finish: false,
        cull: None,
        paint: None,
        ..surface(batch)
    };
    match batch.params.alpha {
        Alpha::Opaque => (Variant { job: Job::SolidCaster, ..Variant::default() }, 0.0),
        Alpha::Mask(cutoff) => (cut_out, cutoff),
        Alpha::Blend | Alpha::DistanceField => (cut_out, 0.5),
    }
}

/// The pass that draws into the pre-pass what a pass of the picture draws, if that reads the mask or blocks ambient light.
pub(crate) fn receiver(layer: &DrawLayer, batch: &Batch, (variant, cutoff): Pass) -> Option<Pass> {
    let Variant { mirrored, cull, job, alpha, .. } = variant;
    let is_solid =
        matches!(job, Job::Surface | Job::BareSurface) && matches!(alpha, AlphaPass::Opaque | AlphaPass::Mask);
    let occlusion = layer.occlusion.is_some() && is_solid && batch.traits.casts_shadow;
    let shading = if variant.shading == SHADOW_CATCHER { SHADOW_CATCHER } else { 0 };
    let plain = Variant { job: Job::SolidReceiver, shading, occlusion, mirrored, cull, ..Variant::default() };
    let Variant { mapping, maps, has_extras, .. } = variant;
    let cut_out = Variant { job: Job::CutOutReceiver, alpha, mapping, maps, has_extras, ..plain };
    (variant.shadows == Shadows::Masked || occlusion)
        .then_some((if alpha == AlphaPass::Mask { cut_out } else { plain }, cutoff))
}

/// The passes for a batch: first those that write depth, then those that blend.
fn color_passes(layer: &DrawLayer, batch: &Batch) -> (Vec<Pass>, Vec<Pass>) {
    let (mut solid, mut blended) = (Vec::new(), Vec::new());
    let (params, mesh) = (&*batch.params, &batch.mesh.data().arrays);
    let has_shadows = layer.lights.iter().any(|light| light.shadow.is_some());
    let is_lit = matches!(params.shading, Shading::Phong | Shading::Pbr | Shading::ShadowCatcher)
        || params.paint.as_ref().is_some_and(|paint| paint.program.reads_lit);
    let with = |alpha| {
        // Nothing is meant to lie under the floor, so the mask can hold it, though it is blended.
        let is_nearest =
            matches!(alpha, AlphaPass::Opaque | AlphaPass::Mask) || params.shading == Shading::ShadowCatcher;
        let occlusion = batch.traits.is_occluded && is_nearest && shadow_mask::can_hold(layer);
        let shadows = match batch.traits.receives_shadow && has_shadows && is_lit {
            _ if occlusion => Shadows::Masked,
            _ if alpha == AlphaPass::GlassFilter => Shadows::Unshadowed,
            false => Shadows::Unshadowed,
            true if is_nearest && shadow_mask::can_hold(layer) => Shadows::Masked,
            true => Shadows::Filtered,
        };
        let variant = Variant { alpha, shadows, occlusion, ..surface(batch) };
        let is_bare = variant.maps == 0
            && variant.paint.is_none()
            && layer.term == Term::All
            && mesh.colors.is_empty()
            && alpha != AlphaPass::Mask
            && matches!(params.shading, Shading::Phong | Shading::Pbr | Shading::Unlit);
        if is_bare { Variant { job: Job::BareSurface, mapping: 0, has_extras: false, ..variant } } else { variant }
    };
    // Back faces before front faces is the right order for any convex mesh.
    let sides = [wgpu::Face::Front, wgpu::Face::Back].into_iter().skip(usize::from(!params.two_sided));
    match params.alpha {
        _ if mesh.triangles.is_empty() => {}
        alpha if params.is_glass() => {
            let cutoff = if let Alpha::Mask(cutoff) = alpha { cutoff } else { 0.0 };
            let passes = |culled| {
                [AlphaPass::GlassFilter, AlphaPass::GlassLight].map(|it| Variant { cull: Some(culled), ..with(it) })
            };
            blended.extend(sides.flat_map(passes).map(|variant| (variant, cutoff)));
        }
        Alpha::Mask(cutoff) => solid.push((with(AlphaPass::Mask), cutoff)),
        Alpha::DistanceField => blended.push((with(AlphaPass::DistanceField), 0.0)),
        _ if !batch.traits.blended => solid.push((with(AlphaPass::Opaque), 0.0)),
        alpha => {
            let instances = &layer.instances[batch.instances.start as usize..batch.instances.end as usize];
            let partly_solid =
                alpha == Alpha::Blend && instances.iter().any(|instance| instance.color.w >= NEARLY_OPAQUE);
            solid.extend(partly_solid.then_some((with(AlphaPass::Mask), NEARLY_OPAQUE)));
            let blend = with(if partly_solid { AlphaPass::BlendBelowCutoff } else { AlphaPass::Blend });
            blended.extend(sides.map(|culled| (Variant { cull: Some(culled), ..blend }, NEARLY_OPAQUE)));
        }
    }
    let (list, alpha) =
        if batch.traits.blended { (&mut blended, AlphaPass::Blend) } else { (&mut solid, AlphaPass::Opaque) };
    for (job, count) in [(Job::Lines, mesh.lines.len()), (Job::Points, mesh.points.len())] {
        list.extend((count > 0).then_some((Variant { job, alpha, ..Variant::default() }, 0.0)));
    }
    (solid, blended)
}

/// Every pass that draws a layer's picture, in order.
pub(crate) fn picture(layer: &DrawLayer) -> Vec<(&Batch, Pass)> {
    let (mut solid, mut blended) = (Vec::new(), Vec::new());
    for batch in layer.batches.iter().filter(|batch| batch.traits.in_view) {
        let passes = color_passes(layer, batch);
        solid.extend(passes.0.into_iter().map(|pass| (batch, pass)));
        blended.extend(passes.1.into_iter().map(|pass| (batch, pass)));
    }
    solid.append(&mut blended);
    solid
}

// The shader's constants count the mappings in this order.
const _: () = assert!(Mapping::Planar as u8 == 1 && Mapping::Triplanar as u8 == 3 && Mapping::Spherical as u8 == 5);
