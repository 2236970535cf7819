//! The joints of a robot that move.

use std::f64::consts::PI;

use glam::DVec3;
use rustc_hash::FxHashMap;
use turnery_core::{error::Error, scene::JointKind};

use crate::{
    model::{JointData, Mimic},
    read::{
        Source,
        text::{Parsed, quoted},
        xml::Element,
    },
};

/// Each gets a slider.
const MOST_JOINTS: usize = 1000;

/// Files have radians, and values degrees.
fn shown_per_unit(kind: JointKind) -> f64 {
    if kind == JointKind::Prismatic { 1.0 } else { 180.0 / PI }
}

/// `links` has the node of each link.
pub(super) fn read_all(robot: &Element, links: &FxHashMap<&str, usize>, source: &Source) -> Parsed<Vec<JointData>> {
    let (mut joints, mut elements) = (Vec::<JointData>::new(), Vec::new());
    for element in robot.all("joint") {
        let Some(joint) = read(element, links, source)? else { continue };
        if joints.len() == MOST_JOINTS {
            return Err(element.fault(format_args!("a robot may have at most {MOST_JOINTS} joints that move")));
        }
        if joints.iter().any(|other| other.name == joint.name) {
            return Err(element.fault(format_args!("there is another joint {}", quoted(joint.name.as_bytes()))));
        }
        joints.push(joint);
        elements.push(element);
    }
    let mimics = elements.iter().map(|element| mimic_of(element, &joints, source)).collect::<Parsed<Vec<_>>>()?;
    for (index, element) in elements.iter().enumerate() {
        // One that mimics a mimic follows the first leader directly.
        let chain = std::iter::successors(mimics[index], |own| {
            let next = mimics[own.leader]?;
            Some(Mimic {
                leader: next.leader,
                factor: own.factor * next.factor,
                offset: own.offset + own.factor * next.offset,
            })
        });
        joints[index].mimic = chain.take(joints.len()).last();
        if joints[index].mimic.is_some_and(|mimic| mimics[mimic.leader].is_some()) {
            return Err(element.fault("its mimics run in a circle"));
        }
    }
    Ok(joints)
}

fn read(element: &Element, links: &FxHashMap<&str, usize>, source: &Source) -> Parsed<Option<JointData>> {
    let name = element.need("name")?;
    let kind = match element.need("type")? {
        "revolute" => JointKind::Revolute,
        "continuous" => JointKind::Continuous,
        "prismatic" => JointKind::Prismatic,
        "fixed" => return Ok(None),
        kind @ ("floating" | "planar" | "spherical") => {
            source.warn(Error::new(format_args!("the {kind} joint {} is held still", quoted(name.as_bytes()))));
            return Ok(None);
        }
        other => return Err(element.fault(format_args!("{} is no type of joint", quoted(other.as_bytes())))),
    };
    let axis = element.child("axis").map(|axis| axis.vector("xyz")).transpose()?.flatten().unwrap_or(DVec3::X);
    let axis = axis.try_normalize().ok_or_else(|| element.fault("its axis has no length"))?.as_vec3();
    let limit = |end| Ok(element.child("limit").map(|limit| limit.number(end)).transpose()?.flatten());
    let range = match (kind, limit("lower")?, limit("upper")?) {
        (JointKind::Prismatic, None, None) => [-1.0, 1.0],
        (JointKind::Continuous, ..) | (_, None, None) => [-PI, PI],
        (_, lower, upper) => [lower.unwrap_or(0.0), upper.unwrap_or(0.0)],
    };
    // Limits the wrong way round say that there are none, and simulators write huge ones for the same.
    let free = if kind == JointKind::Prismatic { 1.0 } else { PI };
    let range = if range[0] > range[1] || range[1] - range[0] > 1e6 { [-free, free] } else { range };
    let node = links[element.need_child("child")?.need("link")?];
    let range = range.map(|end| (end * shown_per_unit(kind) * 1e6).round() / 1e6);
    Ok(Some(JointData { name: name.to_owned(), kind, node, axis, range, mimic: None }))
}

fn mimic_of(element: &Element, joints: &[JointData], source: &Source) -> Parsed<Option<Mimic>> {
    let Some(mimic) = element.child("mimic") else { return Ok(None) };
    let (name, own) = (mimic.need("joint")?, element.need("name")?);
    let [Some(leader), Some(own)] = [name, own].map(|name| joints.iter().position(|joint| joint.name == name)) else {
        source.warn(Error::new(format_args!("there is no moving joint {} to mimic", quoted(name.as_bytes()))));
        return Ok(None);
    };
    let [leader_unit, own_unit] = [leader, own].map(|index| shown_per_unit(joints[index].kind));
    let factor = mimic.number("multiplier")?.unwrap_or(1.0) * own_unit / leader_unit;
    Ok(Some(Mimic { leader, factor, offset: mimic.number("offset")?.unwrap_or(0.0) * own_unit }))
}
