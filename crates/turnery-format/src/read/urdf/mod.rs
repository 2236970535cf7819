//! URDF: a robot's links with what they look like, and the joints between them.

mod joint;
mod visual;

use glam::{DAffine3, DQuat, EulerRot};
use rustc_hash::FxHashMap;
use turnery_core::{error::Result, math::Up};

use self::visual::Visuals;
use super::{
    Source,
    advice::XACRO,
    hierarchy::Hierarchy,
    text::{Parsed, quoted},
    xml::{self, Element},
};
use crate::model::ModelData;

pub(crate) fn read(source: &Source) -> Result<ModelData> {
    let (model, missed) = xml::with_text(source.path, &source.input.share().into_bytes()?, |text| {
        let robot = xml::parse(text, "robot")?;
        if let Some(template) = robot.family().find(|element| element.prefix == "xacro") {
            return Err(template.fault(XACRO));
        }
        let mut visuals = Visuals::new(&robot, source);
        Ok((assemble(&robot, &mut visuals, source)?, visuals.missed))
    })?;
    match missed.first() {
        Some(error) if model.nodes.iter().all(|node| node.mesh.is_none()) => return Err(error.clone()),
        _ => missed.into_iter().for_each(|error| source.warn(error)),
    }
    Ok(model)
}

/// The place that an element's `<origin>` gives it.
fn origin_of(element: &Element) -> Parsed<DAffine3> {
    let Some(origin) = element.child("origin") else { return Ok(DAffine3::IDENTITY) };
    let [roll, pitch, yaw] = origin.vector("rpy")?.unwrap_or_default().into();
    let rotation = DQuat::from_euler(EulerRot::ZYX, yaw, pitch, roll);
    Ok(DAffine3::from_rotation_translation(rotation, origin.vector("xyz")?.unwrap_or_default()))
}

fn assemble(robot: &Element, visuals: &mut Visuals, source: &Source) -> Parsed<ModelData> {
    let mut links = FxHashMap::default();
    for link in robot.all("link") {
        if links.insert(link.need("name")?, link).is_some() {
            return Err(link.fault(format_args!("there is another link {}", quoted(link.need("name")?.as_bytes()))));
        }
    }
    let (mut joint_above, mut below) = (FxHashMap::default(), FxHashMap::<&str, Vec<&Element>>::default());
    for joint in robot.all("joint") {
        let [parent, child] = ["parent", "child"].map(|end| {
            let name = joint.need_child(end)?.need("link")?;
            let link = links.get(name).map(|&link| (name, link));
            link.ok_or_else(|| joint.fault(format_args!("there is no link {}", quoted(name.as_bytes()))))
        });
        let (parent, (name, child)) = (parent?.0, child?);
        if joint_above.insert(name, joint).is_some() {
            return Err(joint.fault(format_args!("the link {} already has a parent", quoted(name.as_bytes()))));
        }
        below.entry(parent).or_default().push(child);
    }

    let (mut hierarchy, mut placed) = (Hierarchy::new(source.origin), FxHashMap::default());
    let is_top = |link: &&Element| link.get("name").is_some_and(|name| !joint_above.contains_key(name));
    let mut pending: Vec<_> = robot.all("link").filter(is_top).map(|link| (link, None)).collect();
    pending.reverse();
    while let Some((link, parent)) = pending.pop() {
        let (name, fault) = (link.need("name")?, |cause| link.fault(cause));
        // The link's own node is left with no transform, for its joint to give it one.
        let origin = joint_above.get(name).map_or(Ok(DAffine3::IDENTITY), |joint| origin_of(joint))?;
        let frame = hierarchy.place("", parent, origin).map_err(fault)?;
        let node = hierarchy.place(name, Some(frame), DAffine3::IDENTITY).map_err(fault)?;
        placed.insert(name, node);
        visuals.add(link, node, &mut hierarchy)?;
        pending.extend(below.get(name).into_iter().flatten().rev().map(|&child| (child, Some(node))));
    }
    if let Some(link) = robot.all("link").find(|link| link.get("name").is_some_and(|name| !placed.contains_key(name))) {
        return Err(link.fault("its joints run in a circle"));
    }
    let joints = joint::read_all(robot, &placed, source)?;
    let mut model =
        ModelData { nodes: hierarchy.nodes, joints, up: Some(Up::Z), unit: Some(1.0), ..Default::default() };
    model.pose_joints_at_rest();
    Ok(model)
}
