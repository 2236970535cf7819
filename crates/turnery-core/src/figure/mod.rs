//! What explains a scene: labels, notes, plots, axes, trails and slides.
//!
//! What keeps its size on screen is laid out anew for each view. It is drawn as marks, which are no objects of the
//! graph, so that moving it costs rays and framing nothing.

mod axes;
mod caption;
mod insets;
mod legend;
mod mark;
mod note;
mod outline;
mod plot;
mod recorder;
mod slides;
mod tags;
mod ticks;
mod trail;
mod vacancy;

use rustc_hash::FxHashMap;

pub use axes::Axes;
pub use mark::ScreenBox;
pub(crate) use mark::{Mark, Pen};
pub use note::Note;
pub use plot::Plot;
pub use slides::Slide;
pub(crate) use slides::SlideShow;
pub use trail::MAX_TRAIL_POINTS;

use self::{
    axes::AxesData, legend::Legend, mark::Drawing, note::NoteData, plot::PlotData, tags::TagsFor, trail::Trail,
};
use crate::{graph::Graph, handle::ObjectId, text::RichText};

/// A scene's labels, notes, plots, axes, trails and slides.
#[derive(Default)]
pub struct Figures {
    /// Labels too.
    notes: Vec<NoteData>,
    /// The index of each object's note.
    note_of: FxHashMap<ObjectId, usize>,
    plots: Vec<PlotData>,
    axes: Vec<AxesData>,
    /// One for each of the graph's colourings.
    legends: Vec<Legend>,
    trails: Vec<Trail>,
    pub(crate) slides: Option<SlideShow>,
    /// What is pinned to the view.
    insets: Drawing,
    /// What follows a point of the scene.
    tags: Drawing,
    /// What the tags were laid out for, unless a text has changed since.
    tags_for: Option<TagsFor>,
}

impl Figures {
    pub(crate) fn marks(&self) -> impl Iterator<Item = &Mark> {
        self.insets.marks.iter().chain(&self.tags.marks)
    }

    /// Each note, plot and label that shows.
    pub(crate) fn boxes(&self) -> impl Iterator<Item = &ScreenBox> {
        self.insets.boxes.iter().chain(&self.tags.boxes)
    }

    pub(crate) fn forget_removed(&mut self, graph: &mut Graph) {
        let count = self.notes.len();
        self.notes.retain(|note| graph.contains(note.object));
        if self.notes.len() < count {
            self.index_notes();
        }
        self.plots.retain(|plot| graph.contains(plot.root));
        self.axes.retain(|axes| graph.contains(axes.root));
        for trail in self
            .trails
            .extract_if(.., |trail| !(graph.contains(trail.owner) && graph.contains(trail.line)))
            .collect::<Vec<_>>()
        {
            graph.remove(trail.line);
        }
    }

    /// Gives each legend the number under the pointer.
    pub(crate) fn set_readings(&mut self, readings: Vec<Option<f64>>) {
        self.legends.iter_mut().zip(readings).for_each(|(legend, reading)| legend.reading = reading);
    }

    fn index_notes(&mut self) {
        self.note_of = self.notes.iter().enumerate().map(|(index, note)| (note.object, index)).collect();
        self.tags_for = None;
    }

    /// Lets go of all that they have seen: trails, histories, and the room that numbers once took.
    pub(crate) fn start_afresh(&mut self) {
        self.trails.iter_mut().for_each(|trail| trail.recorder.clear());
        self.plots.iter_mut().for_each(PlotData::start_afresh);
        self.notes.iter_mut().for_each(NoteData::start_afresh);
        self.tags_for = None;
    }

    fn recorders(&self) -> impl Iterator<Item = &recorder::Recorder> {
        self.trails.iter().map(|trail| &trail.recorder).chain(self.plots.iter().flat_map(|plot| &plot.recorders))
    }

    /// The first moment after `now`, and before `end`, at which a trail or a history wants a sample.
    pub(crate) fn next_sample(&self, now: f64, end: f64) -> Option<f64> {
        self.recorders()
            .map(|recorder| recorder.next(now, end))
            .reduce(f64::min)
            .filter(|&next| now < next && next < end)
    }

    /// Gives each trail and history what it follows, as that is now.
    pub(crate) fn record(&mut self, graph: &Graph, time: f64) {
        self.trails.iter_mut().for_each(|trail| trail.record(graph, time));
        self.plots.iter_mut().for_each(|plot| plot.record(time));
    }

    /// Whether time alone would change any of them.
    pub(crate) fn is_animating(&self) -> bool {
        self.recorders().any(recorder::Recorder::has_change) || self.slides.as_ref().is_some_and(SlideShow::is_easing)
    }

    /// The text of an object's label, or of the note that it is.
    pub(crate) fn text_of(&self, object: ObjectId) -> Option<&RichText> {
        self.note_of.get(&object).map(|&index| self.notes[index].caption.text())
    }
}
