//! Each demo and illustrated example against its picture in docs, on both back ends. `scripts/gallery` draws them anew.

use std::{
    fs,
    path::{Path, PathBuf},
};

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
    let mut encoder = png::Encoder::new(fs::File::create(path).unwrap(), image.width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::High);
    let rgb: Vec<u8> = image.pixels.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
    encoder.write_header().unwrap().write_image_data(&rgb).unwrap();
}

/// Each scene, with its picture. That of a manual's example follows its block, which is written into `folder`.
fn scenes(folder: &Folder) -> Vec<(String, PathBuf)> {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let demo = |name| (format!("demo:{name}"), docs.join(format!("gallery/{name}.png")));
    let mut scenes: Vec<_> = Demo::all().iter().map(Demo::name).map(demo).collect();
    let files = fs::read_dir(&docs).unwrap().map(|entry| entry.unwrap().path());
    for page in files.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        let text = fs::read_to_string(page).unwrap().replace("\r\n", "\n");
        for (scene, after) in text.split("```toml\n").skip(1).filter_map(|block| block.split_once("```\n\n")) {
            let Some((_, picture)) = after.lines().next().and_then(|line| line.split_once("](examples/")) else {
                continue;
            };
            let name = picture.strip_suffix(".png)").unwrap();
            folder.write(&format!("{name}.toml"), scene);
            scenes.push((format!("{name}.toml"), docs.join(format!("examples/{name}.png"))));
        }
    }
    assert!(scenes.len() > Demo::all().len(), "no example was found");
    scenes
}

/// At most `allowed` pixels in 1000 may differ by over `tolerance`.
fn compare(backend: &str, tolerance: u8, allowed: usize) {
    let folder = Folder::with(&[]);
    for (name, stored) in scenes(&folder) {
        folder.ok(&format!("render {name} -o now.png --time 1 --size 1120x630 --backend {backend}"));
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
fn the_cpu_draws_each_scene_as_the_manual_shows_it() {
    compare("cpu", 6, 1);
}

#[test]
fn the_gpu_draws_each_scene_as_the_manual_shows_it() {
    compare("gpu", 24, 15);
}
