//! A GPU that fails under the real command: the driver in `tests/driver` gives Vulkan's own errors when told to.

use std::{path::PathBuf, process::Command, sync::LazyLock};

use crate::{
    folder::{Folder, Image, Outcome},
    screen::{BLUE, RED, Running, Screen, alike},
};

const TURN: &str = "mousemove 80 60 mousedown 1 mousemove 20 60 mouseup 1";

static DRIVER: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/driver/faulty.rs");
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=cdylib", source, "--out-dir"]).arg(folder.path());
    assert!(rustc.status().unwrap().success());
    // Another test process may be using the last one.
    let library = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("libfaulty.so");
    std::fs::rename(folder.path().join("libfaulty.so"), &library).unwrap();
    library
});

/// The command with the faulty driver as its only one. A file such as `submit.once` in the folder sets a fault off.
fn command(folder: &Folder, arguments: &str) -> Command {
    let manifest = serde_json::json!({
        "file_format_version": "1.0.0",
        "ICD": { "api_version": "1.3.0", "library_path": *DRIVER },
    });
    folder.write("driver.json", manifest.to_string());
    let mut command = folder.command(arguments);
    command.env("VK_ICD_FILENAMES", folder.path("driver.json")).env_remove("VK_DRIVER_FILES");
    // Without one, Mesa's search for a display prints an error of its own.
    command.env("XDG_RUNTIME_DIR", folder.path(""));
    command.env("FAULTY_DRIVER_FOLDER", folder.path("")).env("WGPU_BACKEND", "vulkan");
    command
}

fn lines_with<'a>(text: &'a str, heading: &str) -> Vec<&'a str> {
    text.lines().filter(|line| line.starts_with(heading)).collect()
}

#[track_caller]
fn assert_says_once(outcome: &Outcome, status: i32, heading: &str, words: &str) {
    let said = lines_with(&outcome.stderr, heading);
    assert!(outcome.status == Some(status) && said.len() == 1 && said[0].contains(words), "{}", outcome.stderr);
}

fn is_turned(picture: &Image) -> bool {
    picture.count_of(RED) == 0 && picture.count_of(BLUE) > 2500
}

/// Opens a window on the cube, and sets the fault off once the GPU has drawn it.
fn window_with_fault(screen: &Screen, folder: &Folder, options: &str, fault: &str) -> Running {
    let window = screen.start_quietly(&mut command(folder, &format!("cube.obj --size 160x120 {options}")));
    screen.wait_for("the cube's red front", |picture| picture.count_of(RED) > 1200);
    screen.focus();
    folder.write(fault, "");
    window
}

fn quit(screen: &Screen, window: Running) -> Outcome {
    screen.xdotool("key ctrl+q");
    window.finish()
}

#[test]
fn a_window_outlives_a_lost_device_and_then_another() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(160, 120));
    let window = window_with_fault(&screen, &folder, "", "submit.once");
    screen.xdotool(TURN);
    screen.wait_for("the cube turned", is_turned);
    folder.write("submit.once", "");
    screen.xdotool("key r");
    folder.ok("render cube.obj -o cube.png --size 160x120 --backend cpu");
    let traced = folder.png("cube.png");
    screen.wait_for("the traced cube", |picture| alike(picture, &traced));
    let outcome = quit(&screen, window);
    let [first, second] = lines_with(&outcome.stderr, "warning:")[..] else { panic!("{}", outcome.stderr) };
    assert!(first.contains("was lost") && first.ends_with("opened anew") && second.contains("the CPU draws"));
    assert_eq!(outcome.status, Some(0));
}

#[test]
fn the_cpu_takes_over_a_window_whose_gpu_keeps_failing() {
    // Only a large window outgrows the block of memory that wgpu has taken already.
    for (fault, side) in
        [("submit.always", 400), ("shader.always", 400), ("surface.always", 400), ("memory.always", 2100)]
    {
        let (folder, screen) = (Folder::with_cube(), Screen::new(side, side));
        let window = window_with_fault(&screen, &folder, "", fault);
        // The bounding box's lines take a new pipeline.
        screen.xdotool(&format!("key b search --name Turnery windowsize {side} {side}"));
        screen.wait_for(&format!("a large cube in spite of {fault}"), |picture| picture.count_of(RED) > 10_000);
        assert_says_once(&quit(&screen, window), 0, "warning:", "the CPU draws from now on");
    }
}

#[test]
fn a_lost_surface_is_made_anew_without_a_word() {
    for fault in ["surface.once", "swapchain.once"] {
        let (folder, screen) = (Folder::with_cube(), Screen::new(320, 240));
        let window = window_with_fault(&screen, &folder, "--backend gpu", fault);
        screen.xdotool("search --name Turnery windowsize 320 240");
        screen.wait_for("a larger cube", |picture| picture.count_of(RED) > 5000);
        let outcome = quit(&screen, window);
        assert_eq!((outcome.status, lines_with(&outcome.stderr, "warning:").len()), (Some(0), 0), "{}", outcome.stderr);
        assert!(!folder.path(fault).exists(), "the fault never happened");
    }
}

#[test]
fn a_window_that_must_use_the_gpu_ends_with_an_error_and_its_recording() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(160, 120));
    let window = window_with_fault(&screen, &folder, "--backend gpu --record a.script", "submit.once");
    // No key comes up, so nothing but the end saves this.
    screen.xdotool("keydown w");
    assert_says_once(&window.finish(), 1, "error:", "the device was lost");
    assert!(std::fs::read_to_string(folder.path("a.script")).unwrap().contains("key-down w"));
}

#[test]
fn a_picture_is_drawn_in_spite_of_any_fault_unless_the_gpu_was_asked_for() {
    let reference = Folder::with_cube();
    for backend in ["cpu", "gpu"] {
        let arguments = format!("render cube.obj -o {backend}.png --size 160x120 --backend {backend}");
        assert!(command(&reference, &arguments).status().unwrap().success());
    }
    for (fault, backend, remedy) in [
        ("shader.once", "gpu", "opened anew"),
        ("submit.once", "gpu", "opened anew"),
        ("wait.once", "gpu", "opened anew"),
        ("shader.always", "cpu", "the CPU draws"),
        ("submit.always", "cpu", "the CPU draws"),
    ] {
        let folder = Folder::with_cube();
        let render = |options: &str| -> Outcome {
            folder.write(fault, "");
            command(&folder, &format!("render cube.obj --size 160x120 {options}")).output().unwrap().into()
        };
        assert_says_once(&render("-o auto.png"), 0, "warning:", remedy);
        assert!(folder.png("auto.png") == reference.png(&format!("{backend}.png")), "{fault}");
        assert_says_once(&render("-o gpu.png --backend gpu"), 1, "error:", "through Vulkan failed: ");
        assert!(!folder.path("gpu.png").exists());
    }
}

#[test]
fn software_vulkan_does_not_hide_hardware_opengl() {
    let (folder, screen) = (Folder::with_cube(), Screen::new(160, 120));
    let lavapipe = std::fs::read_dir("/usr/share/vulkan/icd.d").unwrap().map(|entry| entry.unwrap().path());
    let lavapipe = std::env::join_paths(lavapipe.filter(|file| file.to_string_lossy().contains("lvp"))).unwrap();
    let with_renderer = |name: &str, arguments: &str| {
        let mut command = folder.command(&format!("{arguments} --size 160x120 --backend gpu --verbose"));
        // Mesa lets its OpenGL renderer be given any name, and the name is all that wgpu goes by.
        command.env("VK_ICD_FILENAMES", &lavapipe).env("LIBGL_ALWAYS_SOFTWARE", "1").env("force_gl_renderer", name);
        command
    };
    for (name, chosen) in [("Pretend Card", "Pretend Card through Gl"), ("llvmpipe", "through Vulkan")] {
        let rendered = with_renderer(name, "render cube.obj -o cube.png").output().unwrap().into();
        assert_says_once(&rendered, 0, "back end:", chosen);
        let window = screen.start_quietly(&mut with_renderer(name, "cube.obj"));
        screen.wait_for("the cube's red front", |picture| picture.count_of(RED) > 1200);
        screen.focus();
        assert_says_once(&quit(&screen, window), 0, "back end:", chosen);
        screen.wait_for("no window", |picture| picture.count_of(RED) == 0);
    }
}
