//! Drawing with no window, and reading the picture back.

use glam::UVec2;
use turnery_core::{
    color::{decode_srgb, encode_srgb_byte},
    draw::DrawList,
    error::{Error, ErrorExt, ErrorKind, Result},
};

use crate::{
    adapter::{self, is_software},
    device::{Gpu, flat_texture},
    renderer::{Renderer, Work},
};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// A renderer that needs no display.
pub struct Offscreen {
    renderer: Renderer,
    target: Option<wgpu::Texture>,
}

impl Offscreen {
    /// Opens the best device; with `hardware_only`, not one that is imitated in software.
    pub fn open(hardware_only: bool) -> Result<Self> {
        let found = pollster::block_on(adapter::find(wgpu::InstanceDescriptor::new_without_display_handle, None))
            .filter(|found| !(hardware_only && is_software(&found.adapter)))
            .ok_or_else(|| Error::of(ErrorKind::Device, "no graphics driver was found; the CPU back end needs none"))?;
        Ok(Self { renderer: Renderer::new(pollster::block_on(Gpu::open(&found.adapter))?, FORMAT), target: None })
    }

    /// Whether a picture of this size is within the device's limits.
    pub fn can_hold(&self, size: UVec2) -> bool {
        self.renderer.check_size(size).is_ok()
    }

    /// The device and its interface, in words.
    pub fn description(&self) -> &str {
        &self.renderer.gpu.description
    }

    /// Hands a frame to the device, without waiting for it.
    pub fn submit(&mut self, list: &DrawList) -> Result<Work> {
        self.renderer.check_size(list.size).map_err(|error| error.or_kind(ErrorKind::TooLarge))?;
        self.target.take_if(|target| [target.width(), target.height()] != list.size.to_array());
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = self.target.get_or_insert_with(|| {
            self.renderer.gpu.device.create_texture(&flat_texture(list.size.into(), FORMAT, usage))
        });
        let work = self.renderer.draw(list, &target.create_view(&Default::default()));
        self.renderer.gpu.check().map(|()| work)
    }

    /// Waits until the device has done all that it was given.
    pub fn wait(&self) -> Result<()> {
        self.renderer.gpu.wait()
    }

    /// Draws a frame, and returns its rows of sRGB bytes with straight alpha.
    pub fn render(&mut self, list: &DrawList) -> Result<Vec<u8>> {
        self.submit(list)?;
        let (gpu, row_bytes) = (&self.renderer.gpu, 4 * list.size.x);
        let padded_row = row_bytes.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band_height = gpu.largest_buffer as u32 / padded_row;
        let mut rgba = Vec::with_capacity(row_bytes as usize * list.size.y as usize);
        for (target, top) in self
            .target
            .iter()
            .flat_map(|target| (0..list.size.y).step_by(band_height as usize).map(move |top| (target, top)))
        {
            let height = band_height.min(list.size.y - top);
            let buffer = gpu.empty_buffer((padded_row * height) as usize, wgpu::BufferUsages::MAP_READ);
            let mut encoder = gpu.device.create_command_encoder(&Default::default());
            let layout =
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded_row), rows_per_image: None };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: top, z: 0 }, ..target.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                wgpu::Extent3d { height, ..target.size() },
            );
            gpu.queue.submit([encoder.finish()]);
            buffer.map_async(wgpu::MapMode::Read, .., |_| ());
            self.wait()?;
            let rows = buffer.get_mapped_range(..).map_err(|cause| gpu.failure(cause))?;
            rows.chunks(padded_row as usize).for_each(|row| rgba.extend_from_slice(&row[..row_bytes as usize]));
        }
        rgba.as_chunks_mut().0.iter_mut().for_each(unpremultiply);
        Ok(rgba)
    }
}

fn unpremultiply([red, green, blue, alpha]: &mut [u8; 4]) {
    if !matches!(*alpha, 0 | u8::MAX) {
        for channel in [red, green, blue] {
            *channel = encode_srgb_byte(decode_srgb(f32::from(*channel) / 255.0) * 255.0 / f32::from(*alpha));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use turnery_core::{
        color::Color,
        draw::Composer,
        facade::{Facade, FacadeMut},
        material::{Material, Paint, PaintAction, PaintProgram},
        mesh::Mesh,
        scene::Scene,
        texture::Texture,
    };

    use super::*;

    fn list_of(scene: &mut Scene) -> DrawList {
        scene.set_view_size(64.0, 64.0);
        Composer::default().compose(scene.data(), UVec2::splat(64))
    }

    #[test]
    fn a_steady_frame_uploads_and_redraws_only_what_changed() {
        let (mut scene, cube) = (Scene::new(), Mesh::cuboid([1.0; 3]));
        let cubes: Vec<_> =
            (0..1000u16).map(|step| scene.add(&cube).set_position([f32::from(step), 0.0, 0.0]).id()).collect();
        let mut gpu = Offscreen::open(false).unwrap();
        let first = gpu.submit(&list_of(&mut scene)).unwrap();
        assert!(first.uploaded_bytes > 64_000 && first.shadow_maps == 1 && first.draws == 2, "{first:?}");
        assert_eq!(
            gpu.submit(&list_of(&mut scene)).unwrap(),
            Work { uploaded_bytes: 0, shadow_maps: 0, draws: 1, paints: 0 }
        );

        scene[cubes[500]].set_color(Color::BLACK);
        assert_eq!(
            gpu.submit(&list_of(&mut scene)).unwrap(),
            Work { uploaded_bytes: 4096, shadow_maps: 0, draws: 1, paints: 0 }
        );
        scene[cubes[500]].translate([0.1, 0.0, 0.0]);
        assert_eq!(
            gpu.submit(&list_of(&mut scene)).unwrap(),
            Work { uploaded_bytes: 4096, shadow_maps: 1, draws: 2, paints: 0 }
        );
        scene.camera_mut().set_position([500.0, 900.0, 2000.0]);
        assert_eq!(gpu.submit(&list_of(&mut scene)).unwrap().shadow_maps, 0);
    }

    #[test]
    fn a_paint_is_compiled_once_however_its_uniforms_change() {
        let steps = vec![(PaintAction::Uniform(0), 15), (PaintAction::Constant(0), 16)];
        let program = Arc::new(PaintProgram::new(steps, [15, 16, 16], false));
        let (mut scene, mut gpu) = (Scene::new(), Offscreen::open(false).unwrap());
        let cube = scene.add(Mesh::cuboid([1.0; 3])).set_material(Material::unlit(Color::WHITE)).id();
        for (red, compiled) in [(255, 1), (51, 0)] {
            let paint = Paint { program: program.clone(), uniforms: vec![f32::from(red) / 255.0] };
            scene[cube].data_mut().material.data_mut().edit_params(|params| params.paint = Some(paint));
            let list = list_of(&mut scene);
            assert_eq!(gpu.submit(&list).unwrap().paints, compiled);
            assert_eq!(gpu.render(&list).unwrap()[4 * (32 * 64 + 32)..][..3], [red, 0, 0]);
        }
    }

    #[test]
    fn a_small_device_splits_meshes_and_scales_textures_down() {
        let mut scene = Scene::new();
        let green = Texture::from_rgba(512, 2, &[0, 200, 0, 255].repeat(1024)).unwrap();
        scene
            .add(Mesh::torus(1.0, 0.8))
            .set_material(Material::phong(Color::WHITE).texture(green))
            .set_casts_shadow(false);
        scene.add(Mesh::points((0..500u16).map(|step| [f32::from(step) / 500.0, 1.0, 0.0])).unwrap());
        let list = list_of(&mut scene);
        let [mut large, mut small] = [(); 2].map(|()| Offscreen::open(false).unwrap());
        (small.renderer.gpu.largest_buffer, small.renderer.gpu.largest_texture) = (4000, 64);
        assert!(large.render(&list).unwrap() == small.render(&list).unwrap());

        let too_wide = DrawList { size: UVec2::new(65, 64), ..list };
        assert!(small.render(&too_wide).unwrap_err().to_string().contains("at most 64 pixels"));
    }

    #[test]
    fn a_destroyed_device_is_an_error_from_then_on() {
        let mut scene = Scene::new();
        scene.add(Mesh::cuboid([1.0; 3]));
        let (list, mut gpu) = (list_of(&mut scene), Offscreen::open(false).unwrap());
        gpu.render(&list).unwrap();
        gpu.renderer.gpu.device.destroy();
        for _ in 0..2 {
            let error = gpu.render(&list).unwrap_err();
            assert!(error.kind() == ErrorKind::Device && error.to_string().contains("was lost"), "{error}");
        }
    }

    #[test]
    fn a_refused_shader_is_an_error_of_one_line() {
        let mut gpu = Offscreen::open(false).unwrap();
        let source = wgpu::ShaderSource::Wgsl("fn broken(".into());
        _ = gpu.renderer.gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let error = gpu.render(&list_of(&mut Scene::new())).unwrap_err();
        assert!(error.kind() == ErrorKind::Device && error.to_string().lines().count() == 1, "{error}");
    }
}
