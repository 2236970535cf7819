//! The native window and its event loop.

use std::{
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use glam::UVec2;
use turnery_core::{
    error::{Error, Result},
    facade::Facade,
    input::Cursor,
};
use winit::{
    application::ApplicationHandler,
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoop},
    window::{CursorIcon, Window, WindowId},
};

use super::{App, painter::Painter, session::Session, window_input::Translator};

const ADVICE: &str = "`turnery render FILE -o OUT.png` makes a picture without one";

struct Shell {
    app: App,
    session: Session,
    open: Option<(Arc<Window>, Painter)>,
    translator: Translator,
    dropped: Vec<PathBuf>,
    /// Whether input or a message is waiting for a frame.
    has_news: bool,
    /// Whether the redraw on its way was asked for here, and not by the system to mend the picture.
    asked_for_redraw: bool,
    is_hidden: bool,
    shown_title: String,
    shown_cursor: Cursor,
    outcome: Result<()>,
}

pub(super) fn run(app: App, session: Session) -> Result<()> {
    check_display()?;
    let event_loop = EventLoop::new()
        .map_err(|cause| Error::new(format_args!("cannot reach a display for the window ({cause}); {ADVICE}")))?;
    let proxy = event_loop.create_proxy();
    app.remote.set_wake(move || _ = proxy.send_event(()));
    let mut shell = Shell {
        app,
        session,
        open: None,
        translator: Translator::default(),
        dropped: Vec::new(),
        has_news: true,
        asked_for_redraw: false,
        is_hidden: false,
        shown_title: String::new(),
        shown_cursor: Cursor::Default,
        outcome: Ok(()),
    };
    event_loop.run_app(&mut shell).map_err(Error::new)?;
    shell.session.recorder.iter().try_for_each(|recorder| recorder.save(&shell.session.stage))?;
    shell.outcome
}

/// Finds what winit would report obscurely, or by a panic.
fn check_display() -> Result<()> {
    #[cfg(target_os = "linux")]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        let wayland = is_set("WAYLAND_DISPLAY") || is_set("WAYLAND_SOCKET");
        if !wayland && !is_set("DISPLAY") {
            return Err(Error::new(format_args!("there is no display to open a window on; {ADVICE}")));
        }
        if xkbcommon_dl::xkbcommon_option().is_none() || !wayland && xkbcommon_dl::x11::xkbcommon_x11_option().is_none()
        {
            return Err(Error::new(format_args!("a window needs the library libxkbcommon-x11; {ADVICE}")));
        }
    }
    Ok(())
}

impl Shell {
    fn open_window(&mut self, event_loop: &ActiveEventLoop) -> Result<()> {
        let [width, height] = self.app.size;
        let attributes =
            Window::default_attributes().with_title(&self.app.title).with_inner_size(LogicalSize::new(width, height));
        let window = Arc::new(event_loop.create_window(attributes).map_err(Error::new)?);
        let painter = Painter::open(&window, self.app.backend)?;
        self.app.on_start.iter_mut().for_each(|tell| tell(painter.description()));
        self.open = Some((window, painter));
        self.session.last_step = Instant::now();
        Ok(())
    }

    fn redraw(&mut self) -> Result<()> {
        let Some((window, painter)) = &mut self.open else { return Ok(()) };
        if !std::mem::take(&mut self.asked_for_redraw) {
            self.session.invalidate();
        }
        self.has_news = false;
        let size = window.inner_size();
        self.session.frame(
            painter,
            UVec2::new(size.width, size.height).max(UVec2::ONE),
            window.scale_factor() as f32,
        )?;
        self.session.stage.scene_mut().take_warnings().iter().for_each(|warning| eprintln!("{warning}"));

        let scene = self.session.stage.scene().data();
        let parts = [scene.title.as_str(), &self.app.title, if scene.viewer.is_on { "? for help" } else { "" }];
        let title = parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(" - ");
        if title != self.shown_title {
            window.set_title(&title);
            self.shown_title = title;
        }
        let cursor = self.session.cursor();
        if std::mem::replace(&mut self.shown_cursor, cursor) != cursor {
            window.set_cursor(match cursor {
                Cursor::Default => CursorIcon::Default,
                Cursor::Pointer => CursorIcon::Pointer,
                Cursor::Grab => CursorIcon::Grab,
                Cursor::Grabbing => CursorIcon::Grabbing,
                Cursor::Crosshair => CursorIcon::Crosshair,
            });
        }
        Ok(())
    }

    fn settle(&mut self, event_loop: &ActiveEventLoop, outcome: Result<()>) {
        if outcome.is_err() || self.session.is_closed {
            self.outcome = outcome;
            event_loop.exit();
        }
    }
}

impl ApplicationHandler for Shell {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let outcome = self.open_window(event_loop);
            self.settle(event_loop, outcome);
        }
    }

    fn user_event(&mut self, _: &ActiveEventLoop, (): ()) {
        self.has_news = true;
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some((window, _)) = &self.open else { return };
        let mut outcome = Ok(());
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.session.is_closed = true,
            event if self.translator.is_quit(&event) => self.session.is_closed = true,
            WindowEvent::RedrawRequested => outcome = self.redraw(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.session.invalidate(),
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                self.session.invalidate();
            }
            WindowEvent::DroppedFile(path) => self.dropped.push(path),
            event => {
                if let Some(input) = self.translator.translate(event, window.scale_factor()) {
                    self.session.push(input);
                    self.has_news = true;
                }
            }
        }
        self.settle(event_loop, outcome);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        // Files dropped together arrive one by one, and open together.
        if let Some(open) = self.app.on_file_drop.as_mut().filter(|_| !self.dropped.is_empty()) {
            open(std::mem::take(&mut self.dropped));
        }
        event_loop.set_control_flow(ControlFlow::Wait);
        let Some((window, _)) = &self.open else { return };
        if self.has_news || self.session.wants_frame() && !self.is_hidden {
            // A frame that changes nothing is not shown, so the display's refresh cannot be relied on for pacing.
            let millihertz =
                window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz()).filter(|&rate| rate > 0);
            let due = self.session.last_step + Duration::from_secs(950) / millihertz.unwrap_or(60_000);
            if Instant::now() >= due {
                self.asked_for_redraw = true;
                window.request_redraw();
            } else {
                event_loop.set_control_flow(ControlFlow::WaitUntil(due));
            }
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go while its display is still connected.
        self.open = None;
    }
}
