//! The shell of a web page. The page's script, in the crate `turnery-web`, owns the document and calls in here.

mod input;
mod lesson;
mod screen;
mod tools;
mod values;
mod widgets;

use glam::{UVec2, Vec2};
use js_sys::{Object, Reflect};
use turnery_core::{
    error::{Error, Result},
    facade::Facade,
    input::Cursor,
    scene::{Scene, SceneData},
};
use turnery_format::pack::unpack;
use turnery_gpu::Canvas;
use wasm_bindgen::prelude::*;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, console};
use web_time::Instant;

use self::screen::PageScreen;
use super::{App, keyboard::Keyboard, screen::GpuFrames, session::Session};
use crate::{load::Payload, renderer::describe};

#[wasm_bindgen(js_namespace = turneryHost)]
extern "C" {
    fn start(engine: Engine);
    fn wake();
    fn fail(message: &str);
    #[wasm_bindgen(js_name = takeScene)]
    fn take_scene() -> Vec<u8>;
    #[wasm_bindgen(js_name = takePhoto)]
    fn take_photo() -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = onReload)]
    fn on_reload(reload: JsValue);
    #[wasm_bindgen(js_name = onAnother)]
    fn on_another(show: JsValue);
}

/// A running [`App`]. Its methods are described in the script's `types.d.ts`.
#[wasm_bindgen]
struct Engine {
    app: App,
    session: Session,
    keyboard: Keyboard,
    screen: Option<PageScreen>,
}

fn report_panics() {
    std::panic::set_hook(Box::new(|panic| fail(&panic.to_string())));
}

fn thrown(error: Error) -> JsError {
    JsError::new(&error.to_string())
}

/// Hands the session to the page, which keeps it for as long as it is open.
pub(super) fn run(app: App, mut session: Session) -> Result<()> {
    report_panics();
    session.recorder = None;
    app.remote.set_wake(wake);
    start(Engine { app, session, keyboard: Keyboard::default(), screen: None });
    Ok(())
}

/// The player's `main`: shows the scene that is packed into the page.
pub fn play() {
    lesson::allow_expressions();
    play_with(Payload::into_scene);
}

/// As [`play`], for a page of models. What it does not call is left out of the program.
pub fn play_models() {
    play_with(Payload::into_model_scene);
}

fn play_with(build: fn(Payload) -> Result<Scene>) {
    report_panics();
    on_another(Closure::<dyn Fn()>::new(move || show_packed(build)).into_js_value());
    show_packed(build);
}

fn show_packed(build: fn(Payload) -> Result<Scene>) {
    let packed_scene = move || build(unpack(&take_scene(), &mut std::iter::from_fn(take_photo))?);
    let app = App::new("");
    let remote = app.remote();
    let reload = move || packed_scene().map(|new| remote.reload(new)).map_err(thrown);
    on_reload(Closure::<dyn Fn() -> Result<(), JsError>>::new(reload).into_js_value());
    if let Err(error) = packed_scene().and_then(|scene| app.run(scene, |_, _| {})) {
        fail(&error.to_string());
    }
}

fn object<const COUNT: usize>(fields: [(&str, JsValue); COUNT]) -> Object {
    let object = Object::new();
    for (name, value) in &fields {
        _ = Reflect::set(&object, &(*name).into(), value);
    }
    object
}

impl Engine {
    fn scene(&self) -> &SceneData {
        self.session.stage.scene().data()
    }

    fn draw_on(&mut self, screen: PageScreen, description: String) {
        if let Some(mut tell) = self.app.on_start.take() {
            tell(description);
        }
        self.screen = Some(screen);
        self.session.invalidate();
        self.session.last_step = Instant::now();
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn attach(&mut self, element: HtmlCanvasElement) -> Result<(), JsError> {
        // Nothing that WebGL does is ever pending, so this does not block.
        let canvas = pollster::block_on(Canvas::open_element(element)).map_err(thrown)?;
        let description = describe(Some(canvas.description()));
        self.draw_on(PageScreen::Gpu(Box::new(GpuFrames::new(canvas))), description);
        Ok(())
    }

    #[wasm_bindgen(js_name = attachCpu)]
    pub fn attach_cpu(&mut self, element: HtmlCanvasElement, context: CanvasRenderingContext2d) {
        self.draw_on(PageScreen::Cpu { frames: Box::default(), element, context }, describe(None));
    }

    pub fn detach(&mut self) {
        self.screen = None;
    }

    pub fn frame(&mut self, width: u32, height: u32, pixel_ratio: f32) -> Result<bool, JsError> {
        let Some(screen) = self.screen.as_mut().filter(|_| !self.session.is_closed) else { return Ok(false) };
        if let PageScreen::Gpu(frames) = screen {
            frames.note_wait();
        }
        self.session.frame(screen, UVec2::new(width, height).max(UVec2::ONE), pixel_ratio).map_err(thrown)?;
        self.session.stage.scene_mut().take_warnings().iter().for_each(|warning| console::warn_1(&warning.into()));
        Ok(self.session.wants_frame())
    }

    pub fn step(&mut self, width: f32, height: f32) -> Result<(), JsError> {
        if self.session.is_closed {
            Ok(())
        } else {
            self.session.step(Vec2::new(width, height).max(Vec2::ONE)).map_err(thrown)
        }
    }

    pub fn notice(&self, text: String) {
        self.app.remote.notice(text);
    }

    pub fn title(&self) -> String {
        let own = &self.session.stage.scene().data().title;
        if own.is_empty() { &self.app.title } else { own }.clone()
    }

    pub fn cursor(&self) -> String {
        let name = match self.session.cursor() {
            Cursor::Default => "default",
            Cursor::Pointer => "pointer",
            Cursor::Grab => "grab",
            Cursor::Grabbing => "grabbing",
            Cursor::Crosshair => "crosshair",
        };
        name.to_owned()
    }
}
