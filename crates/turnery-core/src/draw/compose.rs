//! From a scene to its draw list.

use glam::{UVec2, Vec4};

use super::{
    DrawLayer, DrawLight, DrawList, Frustum,
    aids::Aids,
    batching::{Item, Sides, batch, depth_span},
    dashes::Dashes,
    gather::Gathered,
    ground::Ground,
    light_view, lighting,
};
use crate::{
    camera::View,
    color::Color,
    facade::Facade,
    material::Shading,
    math::{Glam, Upright},
    scene::{Background, Layer, SceneData, Term, ToneMap},
    studio,
};

/// How far outside the view a line or point may lie and still reach into it, in pixels.
const MARK_MARGIN: f32 = 32.0;
/// See [`DrawLayer::floor_fade`].
const FLOOR_FADE: f32 = 0.12;

/// Makes draw lists. Keep one from frame to frame, so that an unchanged scene gives an equal list.
#[derive(Default)]
pub struct Composer {
    aids: Aids,
    ground: Ground,
    dashes: Dashes,
    /// Whether it draws for a window or a page; see [`Self::for_screen`].
    is_for_screen: bool,
}

impl Composer {
    /// For a window or a page, where the viewer's messages show, and a transparent background is the studio's. The
    /// default is for pictures.
    pub fn for_screen() -> Self {
        Self { is_for_screen: true, ..Self::default() }
    }

    /// The scene as it stands, for a picture of `size` physical pixels.
    pub fn compose(&mut self, scene: &SceneData, size: UVec2) -> DrawList {
        let Gathered { layers: [world, front, mut screen], furniture } = Gathered::from(scene, self.is_for_screen);
        // The other pages of a sheet lie far outside the view, and would spread its shadow map thin.
        let sides = Sides::new(&scene.view(Layer::Screen), MARK_MARGIN);
        screen.retain(|item| sides.may_hold(item));
        let mut layers = vec![self.world_layer(scene, world, furniture)];
        for (layer, items) in [(Layer::Front, front), (Layer::Screen, screen)] {
            if !items.is_empty() {
                let view = scene.view(layer);
                let lights = lighting::lights(scene, layer, &view, &items);
                layers.push(assemble(view, [None; 2], scene, lights, None, &items));
            }
        }
        self.dashes.apply(&mut layers);
        DrawList {
            size,
            pixel_ratio: size.y as f32 / scene.session.view_size.y,
            backdrop: self.backdrop(scene),
            layers,
        }
    }

    fn backdrop(&self, scene: &SceneData) -> [Vec4; 2] {
        match scene.look.background {
            Background::Color(color) => [color.glam().extend(1.0); 2],
            Background::Transparent if !self.is_for_screen => [Vec4::ZERO; 2],
            _ => studio::BACKDROP.map(|rgb| Color::hex(rgb).glam().extend(1.0)),
        }
    }

    fn world_layer<'a>(
        &'a mut self,
        scene: &SceneData,
        mut items: Vec<Item<'a>>,
        furniture: Vec<Item<'a>>,
    ) -> DrawLayer {
        let (look, camera, content_count) = (&scene.look, scene.camera.data(), items.len());
        items.extend(furniture);
        let mut view = View::new(camera, scene.session.view_size);
        let mut depths = [camera.near, camera.far];
        let lights = lighting::lights(scene, Layer::World, &view, &items);
        if let Some(seen) = light_view::among(scene, &lights, &items) {
            (view, depths) = (seen.view(Layer::World), seen.depth_range);
        }

        let aids: Vec<_> = self.aids.items(scene, &view, &lights, &items[..content_count]).collect();
        if let Some(studio) = scene.studio.filter(|_| look.floor || look.grid) {
            items.extend(self.ground.items(&studio, look, &items[..content_count], &lights));
        }
        items.extend(aids);

        let distance = look.occlusion_distance.or(scene.studio.map(|studio| studio.occlusion_distance));
        let occlusion =
            distance.filter(|distance| look.occlusion && *distance > 0.0).map(|distance| distance.min(1e30));
        let mut layer = assemble(view, depths, scene, lights, occlusion, &items);
        layer.floor_fade = if look.floor_fades { FLOOR_FADE } else { 0.0 };
        (layer.tone_map, layer.term) = (look.tone_map, look.inspection.term);
        lighting::surround(&mut layer, look);
        layer
    }
}

/// Fits the near and far planes that `depths` leaves open, and tells for each item whether it may be in view.
pub(super) fn fit(view: View, depths: [Option<f32>; 2], scene: &SceneData, items: &[Item]) -> (Frustum, Vec<bool>) {
    let sides = Sides::new(&view, MARK_MARGIN);
    let in_view: Vec<_> = items.iter().map(|item| sides.may_hold(item)).collect();
    let [nearest, farthest] = depth_span(&view, items.iter().zip(&in_view).filter(|seen| *seen.1).map(|seen| seen.0));
    let far = depths[1].filter(|&far| far > 0.0).unwrap_or(if farthest > 0.0 { farthest * 1.05 } else { 1.0 });
    // Depth precision is spent near the eye, so what reaches past it, such as a floor, is cut a little way out.
    let least =
        if view.perspective { (far * 2e-3).min(scene.camera.data().distance() * 1e-2).max(far * 1e-6) } else { 0.0 };
    let near = depths[0].filter(|&near| near > 0.0).unwrap_or((nearest * 0.9).max(least)).min(far * 0.99);
    (Frustum { view, near, far }, in_view)
}

/// Culls and batches a layer.
fn assemble(
    view: View,
    depths: [Option<f32>; 2],
    scene: &SceneData,
    lights: Vec<DrawLight>,
    occlusion: Option<f32>,
    items: &[Item],
) -> DrawLayer {
    let (frustum, in_view) = fit(view, depths, scene, items);
    let has_shadows = lights.iter().any(|light| light.shadow.is_some());
    let (batches, instances) = batch(items, &in_view, &frustum, has_shadows, occlusion.is_some());
    let has_pbr = batches.iter().any(|batch| batch.params.shading == Shading::Pbr);
    DrawLayer {
        frustum,
        lights,
        ambient: studio::ambient(Upright::default()),
        reflections: has_pbr.then(studio::reflections),
        occlusion,
        floor_fade: 0.0,
        tone_map: ToneMap::Neutral,
        term: Term::All,
        batches,
        instances,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        draw::floor::SQUARE,
        light::Light,
        material::Material,
        scene::{ObjectId, Scene},
        widget::{Panel, Slider},
    };

    fn compose(scene: &mut Scene) -> DrawLayer {
        scene.advance(0.0);
        Composer::default().compose(scene.data(), UVec2::new(1280, 720)).layers.remove(0)
    }

    fn scene_seen_from_z() -> Scene {
        let mut scene = Scene::new();
        scene.camera_mut().set_position([0.0, 0.0, 20.0]).look_at([0.0; 3]);
        scene
    }

    fn add_square(scene: &mut Scene, position: [f32; 3]) -> ObjectId {
        scene.add(&*SQUARE).set_position(position).id()
    }

    #[test]
    fn objects_that_share_a_mesh_and_parameters_share_a_batch() {
        let mut scene = scene_seen_from_z();
        for step in 0..100 {
            let square = add_square(&mut scene, [0.0, 0.0, step as f32 / 100.0]);
            scene[square].set_material(Material::phong(Color::hsv(step as f32, 1.0, 1.0)).shininess(9.0));
        }
        let layer = compose(&mut scene);
        assert_eq!((layer.batches.len(), layer.instances.len()), (1, 100));
    }

    #[test]
    fn the_body_of_a_control_is_told_from_what_it_carries() {
        let mut scene = scene_seen_from_z();
        let desk = scene.add(Panel::row().label("Desk")).id();
        scene.add_widget(Slider::new(0..=1)).set_parent(desk).add_part(&*SQUARE);
        let layer = compose(&mut scene);
        assert!(
            layer.batches.len() > 5
                && layer.batches.iter().all(|batch| batch.traits.is_control == (batch.mesh != *SQUARE))
        );
    }

    #[test]
    fn what_is_off_screen_is_kept_only_for_its_shadow() {
        let mut scene = scene_seen_from_z();
        let square = add_square(&mut scene, [500.0, 0.0, 0.0]);
        assert!(matches!(&compose(&mut scene).batches[..], [batch] if !batch.traits.in_view));
        scene[square].set_casts_shadow(false);
        assert!(compose(&mut scene).batches.is_empty());
    }

    #[test]
    fn blended_objects_come_last_and_farthest_first() {
        let mut scene = scene_seen_from_z();
        for (z, opacity) in [(1.0, 0.5), (-2.0, 0.5), (5.0, 1.0), (3.0, 0.5)] {
            let square = add_square(&mut scene, [0.0, 0.0, z]);
            scene[square].set_material(Material::default().opacity(opacity));
        }
        let layer = compose(&mut scene);
        assert_eq!(
            layer.instances.iter().map(|instance| instance.world.translation.z).collect::<Vec<_>>(),
            [5.0, -2.0, 1.0, 3.0]
        );
        assert!((12.0..15.0).contains(&layer.frustum.near) && (22.0..24.0).contains(&layer.frustum.far));
    }

    #[test]
    fn a_shadow_map_changes_only_with_a_caster_inside_it() {
        let mut scene = scene_seen_from_z();
        scene.add_light(Light::spot([0.0, 0.0, 9.0])).set_fov(Some(40.0)).set_depth_range(Some(1.0), Some(30.0));
        let (inside, outside) = (add_square(&mut scene, [0.0; 3]), add_square(&mut scene, [40.0, 0.0, 0.0]));
        let map = |scene: &mut Scene| compose(scene).lights[0].shadow.clone().unwrap().maps[0];
        let before = map(&mut scene);
        scene[outside].translate([1.0, 0.0, 0.0]);
        scene[inside].set_color(Color::BLACK);
        scene.camera_mut().set_position([9.0, 9.0, 9.0]);
        assert_eq!(map(&mut scene), before);
        scene[inside].translate([0.001, 0.0, 0.0]);
        assert_ne!(map(&mut scene), before);
    }
}
