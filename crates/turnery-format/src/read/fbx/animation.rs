//! FBX's takes, as keys that are joined by straight lines.

use turnery_core::error::Result;

use super::{Tree, allocator, mesh::blend_channels, refusal, rotation, vector};
use crate::{
    model::{Channel, Clip, Interpolation, Property},
    read::Source,
};

/// The numbers in all clips together.
const MOST_NUMBERS: usize = 200_000_000;

fn channel<K, const N: usize>(
    node: usize,
    property: Property,
    keys: &[K],
    read: impl Fn(&K) -> (f64, [f32; N]),
) -> Channel {
    let (times, values): (Vec<f32>, Vec<_>) = keys.iter().map(read).map(|(time, value)| (time as f32, value)).unzip();
    Channel { node, property, interpolation: Interpolation::Linear, times, values: values.into_flattened() }
}

fn triple(key: &ufbx::BakedVec3) -> (f64, [f32; 3]) {
    (key.time, vector(&key.value).as_vec3().into())
}

pub(super) fn clips(scene: &ufbx::Scene, tree: &Tree, source: &Source) -> Result<Vec<Clip>> {
    let (mut clips, mut numbers) = (Vec::new(), 0);
    for take in scene.anim_stacks.iter() {
        let (temp_allocator, result_allocator) = (allocator(source), allocator(source));
        let options = ufbx::BakeOpts { temp_allocator, result_allocator, trim_start_time: true, ..Default::default() };
        let baked = ufbx::bake_anim(scene, &take.anim, options).map_err(refusal)?;
        let mut channels = Vec::new();
        for (keys, &node) in baked.nodes.iter().filter_map(|keys| Some((keys, tree.placed.get(&keys.typed_id)?))) {
            let turns = |key: &ufbx::BakedQuat| (key.time, rotation(&key.value).to_array());
            channels.push(channel(node, Property::Position, &keys.translation_keys, triple));
            channels.push(channel(node, Property::Rotation, &keys.rotation_keys, turns));
            channels.push(channel(node, Property::Scale, &keys.scale_keys, triple));
        }
        for &(node, mesh) in &tree.morphed {
            channels.push(weights(node, mesh, &baked).ok_or_else(|| source.error(too_long()))?);
        }
        channels.retain(|it| {
            !it.times.is_empty() && it.times.is_sorted() && it.times.iter().chain(&it.values).all(|it| it.is_finite())
        });
        numbers += channels.iter().map(|channel| channel.values.len()).sum::<usize>();
        if numbers > MOST_NUMBERS {
            return Err(source.error(too_long()));
        }
        // Exporters write a take even where nothing moves.
        let moves = |channel: &Channel| {
            channel
                .values
                .chunks(channel.values.len() / channel.times.len())
                .any(|key| *key != channel.values[..key.len()])
        };
        clips.extend(channels.iter().any(moves).then(|| Clip { name: take.element.name.to_string(), channels }));
    }
    Ok(clips)
}

fn too_long() -> String {
    format!("its animation has more than {MOST_NUMBERS} numbers")
}

/// The weights of all of a mesh's blend shapes at each key of any, unless they are too many.
fn weights(node: usize, mesh: &ufbx::Mesh, baked: &ufbx::BakedAnim) -> Option<Channel> {
    let curve = |blend: &ufbx::BlendChannel| {
        let element = baked.elements.iter().find(|element| element.element_id == blend.element.element_id);
        let percent = element.and_then(|element| element.props.iter().find(|prop| prop.name == "DeformPercent"));
        let keys = percent.map_or(&[][..], |percent| &percent.keys);
        (blend.weight as f32, channel(node, Property::Weights, keys, |key| (key.time, [key.value.x as f32 / 100.0])))
    };
    let curves: Vec<_> = blend_channels(mesh).map(curve).collect();
    let mut times: Vec<f32> = curves.iter().flat_map(|(_, curve)| curve.times.iter().copied()).collect();
    times.sort_by(f32::total_cmp);
    times.dedup();
    times.len().checked_mul(curves.len()).filter(|&count| count <= MOST_NUMBERS)?;
    let at = |time: f32| {
        curves.iter().map(move |(rest, curve)| if curve.times.is_empty() { *rest } else { curve.sample(time)[0] })
    };
    let values = times.iter().copied().flat_map(at).collect();
    Some(Channel { node, property: Property::Weights, interpolation: Interpolation::Linear, times, values })
}
