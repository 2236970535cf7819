//! glTF's animations.

use glam::Vec3;
use turnery_core::error::{Error, Result};

use super::{Document, in_array, schema, tree::Placed};
use crate::model::{Channel, Clip, Interpolation, Property};

/// Channels for nodes outside the scene, or for properties that extensions add, are left out.
pub(super) fn read(document: &Document, animation: &schema::Animation, placed: &[Option<Placed>]) -> Result<Clip> {
    let mut channels = Vec::new();
    for (index, channel) in animation.channels.iter().enumerate() {
        let property = match &*channel.target.path {
            "translation" => Property::Position,
            "rotation" => Property::Rotation,
            "scale" => Property::Scale,
            "weights" => Property::Weights,
            _ => continue,
        };
        let read = || match channel.target.node.map(|node| node.of(placed, "nodes")).transpose()? {
            Some(&Some(node)) => {
                read_channel(document, channel.sampler.of(&animation.samplers, "samplers")?, node, property).map(Some)
            }
            _ => Ok(None),
        };
        channels.extend(read().map_err(in_array("channels", index))?);
    }
    Ok(Clip { name: animation.name.clone(), channels })
}

fn read_channel(document: &Document, keys: &schema::Keys, placed: Placed, property: Property) -> Result<Channel> {
    let (interpolation, parts) = match keys.interpolation.as_deref() {
        None | Some("LINEAR") => (Interpolation::Linear, 1),
        Some("STEP") => (Interpolation::Step, 1),
        Some("CUBICSPLINE") => (Interpolation::Cubic, 3),
        Some(other) => return Err(Error::new(format_args!("{other:?} is not an interpolation"))),
    };
    let width = match property {
        Property::Position | Property::Scale => 3,
        Property::Rotation => 4,
        Property::Weights => 1,
    };
    let (input, output) = (document.array(keys.input, &[1])?, document.array(keys.output, &[width])?);
    let needed = input.count * parts;
    let fits = if property == Property::Weights { output.count.is_multiple_of(needed) } else { output.count == needed };
    if !fits || output.count == 0 {
        return Err(Error::new(format_args!("{} values do not go with {} key times", output.count, input.count)));
    }
    document.spend(output.count)?;
    let times: Vec<f32> = input.all::<1>().flatten().collect();
    let mut values: Vec<f32> = output.all::<4>().flat_map(|numbers| numbers.into_iter().take(width)).collect();
    if !times.is_sorted() || !times.iter().chain(&values).all(|number| number.is_finite()) {
        return Err(Error::new("its key times go backward, or a number is NaN or infinite"));
    }
    if property == Property::Position {
        for position in values.as_chunks_mut().0.iter_mut().skip(parts / 2).step_by(parts) {
            *position = (Vec3::from(*position).as_dvec3() - placed.offset).as_vec3().into();
        }
    }
    Ok(Channel { node: placed.node, property, interpolation, times, values })
}
