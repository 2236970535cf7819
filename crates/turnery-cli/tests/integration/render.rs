//! `render` and `info`.

use serde_json::{Value, json};

use crate::folder::{CUBE_OBJ, Folder};

#[test]
fn info_counts_and_measures() {
    let folder = Folder::with_cube();
    let info: Value = serde_json::from_str(&folder.ok("info cube.obj --json --up z").stdout).unwrap();
    assert_eq!((&info["triangles"], &info["materials"], &info["warnings"]), (&json!(12), &json!(2), &json!([])));
    assert!((info["area"].as_f64().unwrap() - 24.0).abs() < 1e-5);
    assert!(folder.ok("info cube.obj").stdout.contains("size       2 x 2 x 2"));
}

#[test]
fn a_missing_material_file_is_a_warning_that_names_it() {
    let folder = Folder::with(&[("cube.obj", CUBE_OBJ)]);
    let outcome = folder.ok("render cube.obj -o cube.png --size 64x48");
    assert!(outcome.stderr.starts_with("warning: ") && outcome.stderr.contains("cube.mtl"), "{}", outcome.stderr);
    assert_ne!(folder.png("cube.png").at(32, 24), folder.png("cube.png").at(1, 24));
}

#[test]
fn bad_input_gives_1_and_bad_usage_2_and_the_old_output_stays() {
    let folder = Folder::with(&[("bad.obj", "v 0 0 0\nv 1 x 0\n"), ("out.png", "old")]);
    let outcome = folder.run("render bad.obj -o out.png");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("bad.obj:2"), "{}", outcome.stderr);
    for usage in [
        "",
        "render bad.obj",
        "render bad.obj -o out.tiff",
        "render bad.obj -o out.png --size 0x9",
        "info bad.obj --set x",
    ] {
        assert_eq!(folder.run(usage).status, Some(2), "{usage}");
    }
    assert_eq!(std::fs::read(folder.path("out.png")).unwrap(), b"old");
}

#[test]
fn the_whole_model_shows_at_any_scale_place_and_shape() {
    for (scale, offset, size) in [(1e-9, 0.0, "120x40"), (1.0, 4.5e6, "40x120"), (1e12, 0.0, "80x80")] {
        let moved = CUBE_OBJ.lines().map(|line| match line.strip_prefix("v ") {
            Some(numbers) => numbers.split(' ').fold("v".to_owned(), |line, number| {
                format!("{line} {}", number.parse::<f64>().unwrap() * scale + offset)
            }),
            None => line.to_owned(),
        });
        let folder = Folder::with_cube();
        folder.write("moved.obj", moved.collect::<Vec<_>>().join("\n"));
        for name in ["cube", "moved"] {
            folder.ok(&format!("render {name}.obj -o {name}.png --size {size} --background transparent"));
        }
        let (plain, moved) = (folder.png("cube.png"), folder.png("moved.png"));
        assert!(plain.count_of(0) > 300 && plain.count_of(0).abs_diff(moved.count_of(0)) < 10, "{scale}");
        let height = moved.pixels.len() / moved.width;
        let mut rim = (0..moved.width)
            .flat_map(|x| [(x, 0), (x, height - 1)])
            .chain((0..height).flat_map(|y| [(0, y), (moved.width - 1, y)]));
        assert!(rim.all(|(x, y)| moved.at(x, y)[3] < 200), "{size}");
    }
}

#[test]
fn the_background_is_exact_or_clear_with_its_shadow() {
    let folder = Folder::with_cube();
    for backend in ["gpu", "cpu"] {
        folder.ok(&format!("render cube.obj -o solid.png --size 160x90 --background #204060 --backend {backend}"));
        assert_eq!(folder.png("solid.png").at(2, 2), [0x20, 0x40, 0x60, 255]);
        folder.ok(&format!("render cube.obj -o clear.png --size 160x90 --background transparent --backend {backend}"));
        let clear = folder.png("clear.png");
        let shadowed = clear
            .pixels
            .iter()
            .filter(|pixel| (60..200).contains(&pixel[3]) && pixel[..3].iter().all(|&part| part < 50));
        assert!(clear.at(2, 2)[3] == 0 && clear.at(80, 45)[3] == 255 && shadowed.count() > 100, "{backend}");
    }
}

#[test]
fn up_z_stands_the_z_face_on_top() {
    let folder = Folder::with_cube();
    folder.ok("render cube.obj -o z.png --size 100x100 --up z");
    let picture = folder.png("z.png");
    let red_rows = (0..100).filter(|&y| (0..100).any(|x| picture.at(x, y)[0] > picture.at(x, y)[2].saturating_add(60)));
    assert!(red_rows.max().unwrap() < 45);
}

#[test]
fn a_texture_lies_upright_on_a_model_with_no_uvs() {
    let folder = Folder::with_cube();
    let mut encoder = png::Encoder::new(std::fs::File::create(folder.path("flag.png")).unwrap(), 1, 8);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[[0, 255, 0].repeat(4), [255, 0, 0].repeat(4)].concat()).unwrap();
    for mapping in ["", "--mapping view", "--mapping triplanar", "--mapping cylindrical", "--mapping spherical"] {
        folder.ok(&format!("render cube.obj -o out.png --size 100x100 --texture flag.png {mapping}"));
        let picture = folder.png("out.png");
        let (above, below) = (picture.at(40, 42), picture.at(40, 68));
        assert!(
            above[1] > 150 && above[0] < 90 && below[0] > 150 && below[1] < 90,
            "{mapping}: {above:?} over {below:?}"
        );
    }
}

#[test]
fn with_no_driver_auto_draws_on_the_cpu_and_gpu_says_why_not() {
    let folder = Folder::with_cube();
    let run = |backend: &str| -> crate::folder::Outcome {
        let mut command =
            folder.command(&format!("render cube.obj -o out.png --size 64x48 --verbose --backend {backend}"));
        // This interface is never built in, so no driver is found.
        command.env("WGPU_BACKEND", "noop").output().unwrap().into()
    };
    let (auto, gpu) = (run("auto"), run("gpu"));
    assert!(auto.status == Some(0) && auto.stderr.contains("back end: cpu"), "{}", auto.stderr);
    assert!(gpu.status == Some(1) && gpu.stderr.contains("no graphics driver"), "{}", gpu.stderr);
}

#[test]
fn white_lines_do_not_vanish_into_the_background() {
    let mtl = ("a.mtl", "newmtl white\nKd 1 1 1\n");
    let folder = Folder::with(&[("a.obj", "mtllib a.mtl\nusemtl white\nv 0 0 0\nv 1 1 1\nl 1 2\n"), mtl]);
    folder.ok("render a.obj -o a.png --size 64x64");
    let greens = || folder.png("a.png").pixels.into_iter().map(|pixel| pixel[1]);
    assert!(greens().max().unwrap() - greens().min().unwrap() > 128);
}
