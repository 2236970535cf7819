//! Each demo against its picture in docs/gallery, on both back ends. `scripts/gallery` writes the pictures anew.

use std::path::Path;

use turnery::Demo;

use crate::folder::{Folder, Image};

/// Each pixel is the mean of four.
fn halved(image: &Image) -> Image {
    let (width, height) = (image.width / 2, image.pixels.len() / image.width / 2);
    let mean = |index: usize| {
        let block =
            [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[x, y]| image.at(index % width * 2 + x, index / width * 2 + y));
        [0, 1, 2, 3].map(|channel| ((block.iter().map(|pixel| u16::from(pixel[channel])).sum::<u16>() + 2) / 4) as u8)
    };
    Image { width, pixels: (0..width * height).map(mean).collect() }
}

fn save(image: &Image, path: &Path) {
    let height = image.pixels.len() / image.width;
    let mut encoder = png::Encoder::new(std::fs::File::create(path).unwrap(), image.width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
    encoder.write_header().unwrap().write_image_data(&rgb).unwrap();
}

/// At most `allowed` pixels in 1000 may differ by over `tolerance`.
fn compare(backend: &str, tolerance: u8, allowed: usize) {
    let folder = Folder::with(&[]);
    for name in Demo::all().iter().map(Demo::name) {
        let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../docs/gallery/{name}.png"));
        folder.ok(&format!("render demo:{name} -o now.png --time 1 --size 1120x630 --backend {backend}"));
        let now = halved(&folder.png("now.png"));
        if backend == "cpu" && std::env::var_os("TURNERY_WRITE_GALLERY").is_some() {
            save(&now, &stored);
        }
        let expected = folder.png(stored.to_str().unwrap());
        let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > tolerance);
        let different = now.pixels.iter().zip(&expected.pixels).filter(differs).count();
        assert_eq!(now.pixels.len(), expected.pixels.len());
        assert!(different * 1000 <= allowed * now.pixels.len(), "{name} on the {backend}: {different} pixels differ");
    }
}

#[test]
fn the_cpu_draws_each_demo_as_the_gallery_shows_it() {
    compare("cpu", 6, 1);
}

#[test]
fn the_gpu_draws_each_demo_as_the_gallery_shows_it() {
    compare("gpu", 24, 15);
}
