//! Slides: each has a caption, and sets some values and the camera.
//!
//! A slide keeps what the slides before it set. So what it shows follows from its number alone.

mod bar;
mod shot;

use self::{bar::Bar, shot::Shot};
use super::caption::Caption;
use crate::{
    camera::{CameraData, Lens},
    error::{Error, ErrorKind, Result},
    graph::Graph,
    math::vec3,
    session::Session,
    text::RichText,
    values::{Domain, Value, ValueId, Values},
    widget::Controls,
};

/// How long it takes to go from one slide to another.
const SECONDS: f64 = 0.9;

/// One step of an explanation, for [`Scene::add_slide`](crate::scene::Scene::add_slide). What it does not set stays as
/// the slides before it left it.
///
/// ```
/// # use turnery_core::{figure::Slide, scene::Scene};
/// let mut scene = Scene::new();
/// scene.add_slide(Slide::new("From the front").from([0.0, 0.0, 1.0]))?;
/// scene.add_slide(Slide::new("From the side").from([1.0, 0.0, 0.0]))?;
/// assert_eq!(scene.slide_count(), 2);
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Slide {
    text: RichText,
    settings: Vec<(String, Value)>,
    shot: Shot,
}

impl Slide {
    /// With this caption.
    pub fn new(text: impl Into<RichText>) -> Self {
        Self { text: text.into(), ..Self::default() }
    }

    /// Eases the widget or the value with this name to a value.
    pub fn set(mut self, name: impl Into<String>, value: Value) -> Self {
        self.settings.push((name.into(), value));
        self
    }

    /// Takes the eye to this point.
    pub fn position(self, position: impl Into<[f32; 3]>) -> Self {
        Self { shot: Shot { position: Some(vec3(position)), ..self.shot }, ..self }
    }

    /// Takes the eye round to this direction from what it looks at.
    pub fn from(self, direction: impl Into<[f32; 3]>) -> Self {
        Self { shot: Shot { from: Some(vec3(direction)), ..self.shot }, ..self }
    }

    /// Brings this point to the middle of the view.
    pub fn look_at(self, target: impl Into<[f32; 3]>) -> Self {
        Self { shot: Shot { look_at: Some(vec3(target)), ..self.shot }, ..self }
    }

    /// Makes this direction show upward.
    pub fn up(self, up: impl Into<[f32; 3]>) -> Self {
        Self { shot: Shot { up: Some(vec3(up)), ..self.shot }, ..self }
    }

    /// Makes a perspective view span this many degrees from bottom to top.
    pub fn fov(self, degrees: f32) -> Self {
        Self { shot: Shot { fov: Some(degrees), ..self.shot }, ..self }
    }

    /// Makes an orthographic view span this length from bottom to top.
    pub fn height(self, height: f32) -> Self {
        Self { shot: Shot { height: Some(height), ..self.shot }, ..self }
    }
}

#[derive(Default)]
struct SlideData {
    caption: Caption,
    settings: Vec<(ValueId, Value)>,
    shot: Shot,
}

/// The way from how things were to a slide.
struct Flight {
    age: f64,
    /// Each value, and its two ends.
    values: Vec<(ValueId, [Value; 2])>,
    /// From where, and to where; unless the user has taken the camera.
    camera: Option<Box<[CameraData; 2]>>,
}

pub(crate) struct SlideShow {
    /// The value `slide`.
    pub value: ValueId,
    slides: Vec<SlideData>,
    bar: Bar,
    /// The slide that is shown, or is being reached.
    shown: Option<usize>,
    /// The camera before any slide has moved it.
    home: CameraData,
    flight: Option<Flight>,
}

fn smoothed(age: f64) -> f64 {
    let share = (age / SECONDS).min(1.0);
    share * share * (3.0 - 2.0 * share)
}

impl SlideShow {
    pub fn new(controls: &mut Controls, graph: &mut Graph, values: &mut Values, session: &mut Session) -> Result<Self> {
        if values.find("slide").is_some() {
            return Err(Error::of(
                ErrorKind::Invalid,
                "`slide` is the number of the slide, so nothing else may have that name",
            ));
        }
        let value = values.declare("slide", Value::Number(0.0), Domain::default());
        let bar = Bar::new(controls, graph, values, session);
        Ok(Self { value, slides: Vec::new(), bar, shown: None, home: CameraData::default(), flight: None })
    }

    pub fn count(&self) -> usize {
        self.slides.len()
    }

    /// Gives a slide its contents. The one after the last is added.
    pub fn define(&mut self, index: usize, slide: Slide, values: &mut Values) -> Result<()> {
        let setting = |(name, value): (String, Value)| match values.settable(&name, value)? {
            (id, _) if id == self.value => Err(Error::of(ErrorKind::Invalid, "a slide cannot set `slide`")),
            setting => Ok(setting),
        };
        let settings = slide.settings.into_iter().map(setting).collect::<Result<_>>()?;
        self.slides.resize_with(self.slides.len().max(index + 1), SlideData::default);
        self.slides[index] = SlideData { caption: Caption::new(slide.text), settings, shot: slide.shot };
        let range = Some([0.0, self.slides.len() as f64 - 1.0]);
        values.set_domain(self.value, Domain { range, step: Some(1.0), computed: false });
        Ok(())
    }

    pub fn set_caption(&mut self, index: usize, text: RichText) {
        self.slides[index].caption.replace(text);
    }

    /// The values that any slide sets.
    pub fn set_values(&self) -> impl Iterator<Item = ValueId> {
        self.slides.iter().flat_map(|slide| &slide.settings).map(|setting| setting.0)
    }

    pub fn has_begun(&self) -> bool {
        self.shown.is_some()
    }

    /// Takes this camera for the one that the slides start from.
    pub fn set_home(&mut self, camera: &CameraData) {
        self.home = camera.clone();
    }

    pub fn is_easing(&self) -> bool {
        self.flight.is_some()
    }

    /// The slide that the value asks for.
    pub fn wanted(&self, values: &Values) -> usize {
        if let Value::Number(index) = values.get(self.value) { index as usize } else { 0 }
    }

    /// Asks for the slide that is so many further on.
    pub fn turn(&self, steps: f64, values: &mut Values) {
        values.set(self.value, Value::Number(self.wanted(values) as f64 + steps));
    }

    /// Listens to the keys on its bar, and tells whether another slide is wanted now.
    pub fn listen(&mut self, values: &mut Values) -> bool {
        let steps = self.bar.steps(values);
        self.turn(steps, values);
        self.shown != Some(self.wanted(values))
    }

    /// What the slide that is wanted makes of a value.
    fn goal(&self, id: ValueId, values: &Values) -> Value {
        let mut settings = self.slides.iter().take(self.wanted(values) + 1).flat_map(|slide| &slide.settings);
        settings.rfind(|setting| setting.0 == id).map_or(values.initial(id), |setting| setting.1)
    }

    /// For a value that slides set, whether the user has changed it since.
    pub fn is_overruled(&self, id: ValueId, values: &Values) -> Option<bool> {
        self.set_values().any(|set| set == id).then(|| !self.is_easing() && values.get(id) != self.goal(id, values))
    }

    /// Sets out for the slide that is wanted. `frame` fits a camera that frames the scene.
    pub fn set_out(&mut self, values: &Values, camera: &CameraData, frame: impl Fn(&mut CameraData)) {
        let index = self.wanted(values);
        let ends = self.set_values().map(|id| (id, [values.get(id), self.goal(id, values)])).collect();
        let camera = self.slides.iter().any(|slide| slide.shot != Shot::default()).then(|| {
            let mut goal = self.home.clone();
            for slide in &self.slides[..=index] {
                slide.shot.apply(&mut goal);
                frame(&mut goal);
            }
            Box::new([camera.clone(), goal])
        });
        (self.shown, self.flight) = (Some(index), Some(Flight { age: 0.0, values: ends, camera }));
    }

    pub fn moves_camera(&self) -> bool {
        self.flight.as_ref().is_some_and(|flight| flight.camera.is_some())
    }

    pub fn let_go_of_camera(&mut self) {
        self.flight.iter_mut().for_each(|flight| flight.camera = None);
    }

    /// Goes on for this long, and tells whether the camera has just arrived.
    pub fn fly(&mut self, seconds: f64, values: &mut Values, camera: &mut CameraData) -> bool {
        let Some(flight) = &mut self.flight else { return false };
        flight.age += seconds;
        let share = smoothed(flight.age);
        flight.values.iter().for_each(|&(id, [from, to])| values.set(id, from.mixed(to, share)));
        if let Some([from, to]) = flight.camera.as_deref() {
            *camera = if share < 1.0 { shot::between(from, to, share as f32) } else { to.clone() };
        }
        self.flight.take_if(|_| share == 1.0).is_some_and(|flight| flight.camera.is_some())
    }

    /// While the camera is on its way, its lens. `lens_of` gives that of a camera at rest.
    pub fn lens(&self, lens_of: impl FnOnce(&CameraData) -> Lens) -> Option<Lens> {
        let flight = self.flight.as_ref()?;
        let ([from, to], share) = (flight.camera.as_deref()?, smoothed(flight.age) as f32);
        let (from, to) = (from.lens, lens_of(to));
        Some(Lens { zoom: from.zoom + (to.zoom - from.zoom) * share, center: from.center.lerp(to.center, share) })
    }
}
