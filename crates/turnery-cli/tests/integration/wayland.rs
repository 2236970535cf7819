//! Real windows under Weston.

use std::{
    fs::{self, File},
    process::Command,
    time::Duration,
};

use crate::{
    folder::{Folder, Image},
    screen::{RED, Running, Screen, eventually},
};

const NEEDS: &str = "these tests need Weston, which scripts/setup installs";
const SOCKET: &str = "display";
const LOG: &str = "requests.log";
const BOX: &str = "background = '#0000ff'\n[object.box]\nshape = 'box'\nmaterial = 'unlit'\ncolor = '#ff0000'\n";

/// A compositor whose socket is in the folder.
struct Weston<'a> {
    folder: &'a Folder,
    _server: Running,
}

impl<'a> Weston<'a> {
    /// It is headless, unless it is given a screen. Only that gives it a pointer and a keyboard.
    fn start(folder: &'a Folder, screen: Option<&Screen>) -> Self {
        folder.write("weston.ini", "[shell]\npanel-position=none\nstartup-animation=none\n");
        let mut server = Command::new("weston");
        // `--debug` allows screenshots.
        server.args(["--debug", "--idle-time=0"]);
        server.args(["--width=800", "--height=400", "--log=weston.log"]);
        server.arg(format!("--socket={SOCKET}"));
        server.arg(format!("--config={}", folder.path("weston.ini").display()));
        server.current_dir(folder.path("")).env("XDG_RUNTIME_DIR", folder.path(""));
        // It draws with OpenGL, because Weston 10's software renderer can crash on a window's decorations.
        server.env("LIBGL_ALWAYS_SOFTWARE", "1");
        let server = match screen {
            Some(screen) => screen.start(server.arg("--backend=x11-backend.so")),
            None => Running(server.args(["--backend=headless-backend.so", "--use-gl"]).spawn().expect(NEEDS)),
        };
        eventually("Weston's socket", || folder.path(SOCKET).exists().then_some(()));
        Self { folder, _server: server }
    }

    fn connect<'c>(&self, client: &'c mut Command) -> &'c mut Command {
        let folder = self.folder.path("");
        client.current_dir(&folder).env("XDG_RUNTIME_DIR", &folder).env("WAYLAND_DISPLAY", SOCKET)
    }

    /// Opens a window, whose every request to the compositor is written to the log.
    fn open(&self, arguments: &str) -> Running {
        let mut command = self.folder.command(arguments);
        self.connect(&mut command)
            .env("WAYLAND_DEBUG", "client")
            .env("GSETTINGS_BACKEND", "memory")
            .stderr(File::create(self.folder.path(LOG)).unwrap());
        Running(command.spawn().unwrap())
    }

    fn frames(&self) -> usize {
        fs::read_to_string(self.folder.path(LOG)).unwrap().matches(".attach(").count()
    }

    fn picture(&self) -> Image {
        assert!(self.connect(&mut Command::new("weston-screenshooter")).status().expect(NEEDS).success());
        let names = fs::read_dir(self.folder.path("")).unwrap().map(|entry| entry.unwrap().file_name());
        let name = names.filter_map(|name| name.into_string().ok()).find(|name| name.ends_with(".png")).unwrap();
        let picture = self.folder.png(&name);
        fs::remove_file(self.folder.path(&name)).unwrap();
        picture
    }
}

/// How many pixels are a pure grey, as a title's text is.
fn ink(picture: &Image) -> usize {
    picture.pixels.iter().filter(|[red, green, blue, _]| red == green && green == blue && *red < 200).count()
}

#[test]
fn a_window_shows_its_scene_and_its_title() {
    for backend in ["gpu", "cpu"] {
        let folder = Folder::with(&[("scene.toml", BOX)]);
        let weston = Weston::start(&folder, None);
        let _window = weston.open(&format!("scene.toml --size 600x120 --backend {backend}"));
        // Until Weston's shell has painted the desktop, that is black, and would count as ink.
        let is_ready = |picture: &Image| picture.count_of(RED) > 1000 && ink(picture) < picture.pixels.len() / 10;
        let first = eventually("a red box on the desktop", || Some(weston.picture()).filter(is_ready));
        folder.write("scene.toml", format!("title = 'WWWWWWWWWWWWWWWW'\n{BOX}"));
        eventually("a longer title", || (ink(&weston.picture()) > ink(&first) + 300).then_some(()));
    }
}

#[test]
fn a_minimised_window_stops_drawing_until_it_is_seen_again() {
    for backend in ["gpu", "cpu"] {
        let folder = Folder::with(&[("scene.toml", &format!("{BOX}rotation = '[0, 90 * time, 0]'\n"))]);
        let screen = Screen::new(900, 400);
        let weston = Weston::start(&folder, Some(&screen));
        let _window = weston.open(&format!("scene.toml --size 400x120 --backend {backend}"));
        let draws_past = |count| eventually("more frames", || (weston.frames() > count + 30).then_some(()));
        draws_past(0);

        let corner = || {
            let picture = screen.picture();
            let corner = picture.pixels.iter().position(|&pixel| pixel == [0, 0, 255, 255])?;
            Some([corner % picture.width, corner / picture.width])
        };
        // A picture may be taken while the window is still being placed, or the screen is half drawn.
        let [left, top] = eventually("the scene's top left corner to rest", || {
            let before = corner()?;
            std::thread::sleep(Duration::from_millis(500));
            corner().filter(|&after| after == before)
        });
        // Weston follows the pointer by its steps from where it came in, and can miss that while it starts.
        screen.xdotool("mousemove 850 200 sleep 0.5");
        // The third button from the right of the title bar, which hears a click only once the pointer has come over it.
        let [x, y] = [left + 400 - 92, top - 18];
        screen.xdotool(&format!("mousemove {} {y} sleep 0.5 mousemove {x} {y} sleep 0.5 click 1", x + 2));
        screen.wait_for("no window", |picture| picture.count_of(RED) == 0);
        let frames = eventually("the hidden window to rest", || {
            let before = weston.frames();
            std::thread::sleep(Duration::from_secs(1));
            (weston.frames() == before).then_some(before)
        });
        screen.xdotool("search --class weston windowfocus --sync");
        screen.xdotool("key super+Tab");
        draws_past(frames);
    }
}
