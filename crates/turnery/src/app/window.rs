//! The native window and its event loop.

use std::{
    cell::Cell,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use glam::UVec2;
use turnery_core::{
    error::{Error, ErrorKind, Result},
    facade::{Facade, FacadeMut},
    input::{Cursor, Input},
    viewer::toolbar::Tool,
};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    platform::run_on_demand::EventLoopExtRunOnDemand,
    window::{CursorIcon, Fullscreen, Window, WindowId},
};

use super::{
    App,
    painter::Painter,
    session::Session,
    window_input::Translator,
    window_session::{WindowSession, print_warning},
    window_toolbar::{Routed, Router, unused_picture_path},
};
use crate::Picture;

const ADVICE: &str = "`turnery render FILE -o OUT.png` makes a picture without one";

/// Answers the event loop.
struct Handler {
    /// `None` once the loop has ended.
    shell: Option<Shell>,
    outcome: Result<()>,
    /// Whether the loop was told to end from here, and so will return.
    asked_to_exit: bool,
}

/// All that lives as long as the window.
struct Shell {
    app: App,
    running: WindowSession,
    painter: Option<Painter>,
    translator: Translator,
    router: Router,
    /// Whether the notice says where a picture went, and so should go at the next press.
    shows_receipt: bool,
    dropped: Vec<PathBuf>,
    /// Whether the redraw on its way was asked for here, and not by the system to mend the picture.
    asked_for_redraw: bool,
    is_occluded: bool,
    shown_title: String,
    shown_cursor: Cursor,
}

fn no_window(cause: impl std::fmt::Display) -> Error {
    Error::of(ErrorKind::Device, format_args!("{cause}; {ADVICE}"))
}

pub(super) fn run(app: App, session: Session) -> Result<()> {
    check_display()?;
    // A process can make only one.
    thread_local!(static IDLE: Cell<Option<EventLoop<()>>> = const { Cell::new(None) });
    let mut event_loop = (IDLE.take().map_or_else(EventLoop::new, Ok))
        .map_err(|cause| no_window(format_args!("cannot reach a display for the window ({cause})")))?;
    let proxy = event_loop.create_proxy();
    app.remote.set_wake(move || _ = proxy.send_event(()));
    let shell = Shell {
        app,
        running: WindowSession::new(session),
        painter: None,
        translator: Translator::default(),
        router: Router::default(),
        shows_receipt: false,
        dropped: Vec::new(),
        asked_for_redraw: false,
        is_occluded: false,
        shown_title: String::new(),
        shown_cursor: Cursor::Default,
    };
    let mut handler = Handler { shell: Some(shell), outcome: Ok(()), asked_to_exit: false };
    let ended = event_loop.run_app_on_demand(&mut handler);
    if ended.is_ok() && event_loop.run_app_on_demand(&mut Flush).is_ok() {
        IDLE.set(Some(event_loop));
    }
    handler.outcome?;
    ended.map_err(|cause| Error::of(ErrorKind::Device, format_args!("the window lost its display ({cause})")))
}

/// Finds what winit would report obscurely, or by a panic.
fn check_display() -> Result<()> {
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        if !wayland && !is_set("DISPLAY") {
            return Err(no_window("there is no display to open a window on"));
        }
        if xkbcommon_dl::xkbcommon_option().is_none() || !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
        {
            return Err(no_window("a window needs the library libxkbcommon-x11"));
        }
    }
    Ok(())
}

fn size_of(window: &Window) -> UVec2 {
    <[u32; 2]>::from(window.inner_size()).into()
}

impl Shell {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        if self.painter.is_some() {
            return Ok(());
        }
        let [width, height] = self.app.size;
        let attributes =
            Window::default_attributes().with_title(&self.app.title).with_inner_size(LogicalSize::new(width, height));
        let window = event_loop.create_window(attributes);
        let window = window.map_err(|cause| no_window(format_args!("cannot open a window ({cause})")))?;
        let painter = self.painter.insert(Painter::open(Arc::new(window), self.app.backend)?);
        if let Some(tell) = &mut self.app.on_start {
            tell(painter.description());
        }
        self.running.session.last_step = Instant::now();
        Ok(())
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        let Some(painter) = &self.painter else { return Ok(()) };
        match event {
            WindowEvent::CloseRequested => self.running.session.is_closed = true,
            WindowEvent::RedrawRequested => return self.redraw(),
            WindowEvent::Resized(size) => self.running.resize(<[u32; 2]>::from(size).into()),
            WindowEvent::ScaleFactorChanged { .. } => self.running.session.invalidate(),
            WindowEvent::Occluded(is_occluded) => {
                self.is_occluded = is_occluded;
                self.running.session.invalidate();
            }
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            event => {
                let scene_keys = self.running.session.scene_keys();
                for input in self.translator.translate(event, painter.window().scale_factor(), scene_keys) {
                    if self.translator.is_quit(&input) {
                        self.running.session.is_closed = true;
                    } else {
                        self.take(input);
                    }
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, input: Input) {
        let viewer = &mut self.running.session.stage.scene_mut().data_mut().viewer;
        if matches!(input, Input::Press(_) | Input::KeyDown(_)) && std::mem::take(&mut self.shows_receipt) {
            viewer.notice.clear();
        }
        match self.router.route(input, viewer) {
            Routed::Scene(input) => self.running.push(input),
            Routed::Tool(tool) => self.use_tool(tool),
            Routed::Nowhere => {}
        }
    }

    fn use_tool(&mut self, tool: Tool) {
        let Some(window) = self.painter.as_ref().map(Painter::window) else { return };
        let session = &mut self.running.session;
        match tool {
            Tool::Help => session.stage.scene_mut().data_mut().viewer.turn_help(),
            Tool::FullScreen => window.set_fullscreen(window.fullscreen().xor(Some(Fullscreen::Borderless(None)))),
            Tool::Picture => {
                let size = size_of(window).max(UVec2::ONE);
                let png = Picture { width: size.x, height: size.y, rgba: session.picture(size) }.to_png();
                let path = unused_picture_path(Path::new(""), session.stage.scene().title());
                let saved = self.app.outputs.write(&path, |file| file.write_all(&png));
                let path = std::path::absolute(&path).unwrap_or(path);
                let receipt = saved.map_or_else(|error| error.to_string(), |()| format!("Saved {}", path.display()));
                (session.stage.scene_mut().data_mut().viewer.notice, self.shows_receipt) = (receipt, true);
            }
            _ => tool.inputs().into_iter().for_each(|input| session.push(input)),
        }
        self.running.receive_messages();
    }

    fn redraw(&mut self) -> Result<()> {
        let Some(painter) = &mut self.painter else { return Ok(()) };
        if !std::mem::take(&mut self.asked_for_redraw) {
            self.running.session.invalidate();
        }
        let (size, pixel_ratio) = (size_of(painter.window()), painter.window().scale_factor() as f32);
        let outcome = self.running.frame(painter, size, pixel_ratio);
        if let Some(warning) = painter.take_warning() {
            print_warning(format_args!("warning: {warning}"));
        }
        self.show_title_and_cursor();
        outcome
    }

    fn show_title_and_cursor(&mut self) {
        let Some(window) = self.painter.as_ref().map(Painter::window) else { return };
        let scene = self.running.session.stage.scene().data();
        let parts = [scene.title.as_str(), &self.app.title, if scene.viewer.is_on { "? for help" } else { "" }];
        let title = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" - ");
        if title != self.shown_title {
            window.set_title(&title);
            self.shown_title = title;
        }
        let cursor = if scene.viewer.hovered_tool.is_some() { Cursor::Pointer } else { self.running.session.cursor() };
        if std::mem::replace(&mut self.shown_cursor, cursor) != cursor {
            window.set_cursor(match cursor {
                Cursor::Default => CursorIcon::Default,
                Cursor::Pointer => CursorIcon::Pointer,
                Cursor::Grab => CursorIcon::Grab,
                Cursor::Grabbing => CursorIcon::Grabbing,
                Cursor::Crosshair => CursorIcon::Crosshair,
            });
        }
    }

    fn open_dropped_files(&mut self) {
        // Files dropped together arrive one by one, and open together.
        if let Some(open) = self.app.on_file_drop.as_mut().filter(|_| !self.dropped.is_empty()) {
            open(std::mem::take(&mut self.dropped));
        }
    }

    /// Asks for a redraw if one is due, and says how long to sleep.
    fn schedule(&mut self) -> ControlFlow {
        let Some(window) = self.painter.as_ref().map(Painter::window) else { return ControlFlow::Wait };
        if !self.running.wants_frame(self.is_occluded) {
            return ControlFlow::Wait;
        }
        // A frame that changes nothing is not shown, so the display's refresh cannot be relied on for pacing.
        let millihertz =
            window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|&rate| rate > 0);
        let due = self.running.session.last_step + Duration::from_secs(950) / millihertz.unwrap_or(60_000);
        if Instant::now() < due {
            return ControlFlow::WaitUntil(due);
        }
        self.asked_for_redraw = true;
        window.request_redraw();
        ControlFlow::Wait
    }
}

impl Handler {
    /// Lets the shell act, and ends the loop if that fails or closes the window.
    fn act(&mut self, event_loop: &ActiveEventLoop, action: impl FnOnce(&mut Shell) -> Result<()>) {
        let Some(shell) = self.shell.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.outcome = action(shell);
        if self.outcome.is_err() || shell.running.session.is_closed {
            self.asked_to_exit = true;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Handler {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.act(event_loop, |shell| shell.open_window(event_loop));
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, (): ()) {
        self.act(event_loop, |shell| {
            shell.running.receive_messages();
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        let painter = self.shell.as_ref().and_then(|shell| shell.painter.as_ref());
        match event {
            // The last events of an earlier window may come only now.
            _ if painter.is_none_or(|painter| painter.window().id() != window) => {}
            WindowEvent::Destroyed => event_loop.exit(),
            event => self.act(event_loop, |shell| shell.handle(event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.act(event_loop, |shell| {
            shell.open_dropped_files();
            event_loop.set_control_flow(shell.schedule());
            Ok(())
        });
    }

    /// All that must happen at the end happens here, since Quit on macOS ends the process as soon as this returns.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The shell is dropped here too: its surface must go while the display is still connected.
        let Some(shell) = self.shell.take() else { return };
        self.outcome = shell.running.finish(std::mem::replace(&mut self.outcome, Ok(())));
        if let Err(error) = &self.outcome
            && cfg!(target_os = "macos")
            && !self.asked_to_exit
        {
            eprintln!("error: {error}");
        }
    }
}

/// Turns the loop once more, without which a window that was closed would stay on screen until the program ends.
struct Flush;

impl ApplicationHandler for Flush {
    fn resumed(&mut self, _: &ActiveEventLoop) {}

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        event_loop.exit();
    }
}
