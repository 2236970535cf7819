//! Drawing test scenes on both back ends.

use std::sync::{LazyLock, Mutex, PoisonError};

use turnery::{Backend, Color, Picture, Renderer, Scene, ToneMap};

pub const BACKENDS: [Backend; 2] = [Backend::Gpu, Backend::Cpu];

/// Tests share one device, since each new one compiles its shaders again.
pub fn draw(backend: Backend, scene: &mut Scene, width: u32, height: u32) -> Picture {
    static GPU: LazyLock<Mutex<Renderer>> = LazyLock::new(|| {
        Mutex::new(Renderer::new(Backend::Gpu).expect("tests need Mesa's lavapipe, which scripts/test installs"))
    });
    match backend {
        Backend::Gpu => GPU.lock().unwrap_or_else(PoisonError::into_inner).render(scene, width, height),
        _ => Renderer::new(backend).unwrap().render(scene, width, height),
    }
    .unwrap()
}

/// On black, with no tone curve, seen from +Z at 25 pixels a unit in a picture 100 high.
pub fn flat_scene() -> Scene {
    let mut scene = Scene::new();
    scene.set_background(Color::BLACK).set_tone_map(ToneMap::None);
    scene.camera_mut().set_position([0.0, 0.0, 10.0]).look_at([0.0; 3]).set_orthographic(4.0);
    scene
}

/// The sRGB byte of a linear value, by IEC 61966-2-1.
pub fn srgb(linear: f64) -> u8 {
    let encoded = if linear <= 0.003_130_8 { 12.92 * linear } else { 1.055 * linear.powf(1.0 / 2.4) - 0.055 };
    (255.0 * encoded).round() as u8
}

/// The largest difference in red, green or blue.
pub fn difference(pixel: [u8; 4], expected: [u8; 3]) -> u8 {
    (0..3).map(|channel| pixel[channel].abs_diff(expected[channel])).max().unwrap()
}

#[track_caller]
pub fn assert_pixel(picture: &Picture, [x, y]: [u32; 2], expected: [u8; 3], context: impl std::fmt::Debug) {
    let pixel = picture.pixel(x, y);
    assert!(difference(pixel, expected) <= 3, "{context:?}: ({x}, {y}) is {pixel:?}, not {expected:?}");
}

/// The linear value of an sRGB byte.
pub fn linear(byte: u8) -> f64 {
    let encoded = f64::from(byte) / 255.0;
    if encoded <= 0.040_45 { encoded / 12.92 } else { ((encoded + 0.055) / 1.055).powf(2.4) }
}
