//! A real X display, with a real pointer and keyboard.

use std::{
    io::{BufRead, BufReader, Read},
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use crate::folder::{Folder, Image, Outcome};

const NEEDS: &str = "window tests need Xvfb, xdotool and setxkbmap, which scripts/setup installs";
/// So long that only something which is stuck runs into it.
const PATIENCE: Duration = Duration::from_secs(120);

pub const RED: usize = 0;
pub const GREEN: usize = 1;
pub const BLUE: usize = 2;

/// Whether all but a few pixels agree closely.
pub fn alike(a: &Image, b: &Image) -> bool {
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 2);
    a.width == b.width && a.pixels.iter().zip(&b.pixels).filter(differs).count() < 20
}

/// Tries until there is an answer.
#[track_caller]
pub fn eventually<T>(what: &str, mut answer: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + PATIENCE;
    loop {
        std::thread::sleep(Duration::from_millis(100));
        if let Some(answer) = answer() {
            return answer;
        }
        assert!(Instant::now() < deadline, "waited in vain for {what}");
    }
}

/// A child process that ends with its handle.
pub struct Running(pub Child);

impl Running {
    /// Waits for it to end by itself. Its standard error must be a pipe.
    #[track_caller]
    pub fn finish(mut self) -> Outcome {
        let status = eventually("the program's end", || self.0.try_wait().unwrap()).code();
        let mut stderr = String::new();
        self.0.stderr.take().unwrap().read_to_string(&mut stderr).unwrap();
        Outcome { status, stdout: String::new(), stderr }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Screen {
    display: String,
    memory: Folder,
    _server: Running,
}

impl Screen {
    /// A display with no window manager, on which a window opens at the top left.
    pub fn new(width: u32, height: u32) -> Self {
        let memory = Folder::with(&[]);
        let mut server = Command::new("Xvfb");
        server.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-noreset",
            "-nocursor",
            "-screen",
            "0",
            &format!("{width}x{height}x24"),
        ]);
        let mut server =
            Running(server.arg("-fbdir").arg(memory.path("")).stdout(Stdio::piped()).spawn().expect(NEEDS));
        let mut number = String::new();
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self { display: format!(":{}", number.trim()), memory, _server: server }
    }

    /// Starts a program on it, at one physical pixel to a logical one unless the command says otherwise.
    pub fn start(&self, command: &mut Command) -> Running {
        if !command.get_envs().any(|(name, _)| name == "WINIT_X11_SCALE_FACTOR") {
            command.env("WINIT_X11_SCALE_FACTOR", "1");
        }
        Running(command.env("DISPLAY", &self.display).spawn().unwrap())
    }

    /// As [`Self::start`], keeping its standard error for [`Running::finish`].
    pub fn start_quietly(&self, command: &mut Command) -> Running {
        self.start(command.stderr(Stdio::piped()))
    }

    /// Gives the keyboard a layout, such as `fr`.
    pub fn set_layout(&self, layout: &str) {
        // xdotool's keyboard gets the server's layout when it is first used, so that must not come later.
        self.xdotool("key Shift_L");
        assert!(Command::new("setxkbmap").args(["-display", &self.display, layout]).status().expect(NEEDS).success());
    }

    /// Runs xdotool with these space-separated arguments.
    #[track_caller]
    pub fn xdotool(&self, arguments: &str) {
        let status = Command::new("xdotool").args(arguments.split_whitespace()).env("DISPLAY", &self.display).status();
        assert!(status.expect(NEEDS).success(), "xdotool {arguments}");
    }

    /// With no window manager, a window gets keys only when told to.
    pub fn focus(&self) {
        self.xdotool("search --sync --name Turnery windowfocus --sync");
    }

    /// What it shows, from the XWD file that is its memory.
    pub fn picture(&self) -> Image {
        let file = std::fs::read(self.memory.path("Xvfb_screen0")).unwrap();
        let field = |index: usize| u32::from_be_bytes(file.as_chunks().0[index]) as usize;
        let (start, width, height) = (field(0) + 12 * field(19), field(4), field(5));
        let pixels =
            file[start..].as_chunks().0[..width * height].iter().map(|&[blue, green, red, _]| [red, green, blue, 255]);
        Image { width, pixels: pixels.collect() }
    }

    /// Waits for a picture that passes the check and then holds still. On a busy machine that may be a draft.
    #[track_caller]
    pub fn wait_for(&self, what: &str, check: impl Fn(&Image) -> bool) -> Image {
        let mut last = self.picture();
        eventually(what, || {
            let before = std::mem::replace(&mut last, self.picture());
            (before == last && check(&before)).then_some(before)
        })
    }
}
