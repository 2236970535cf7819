//! A model's animations: which plays, and a timeline to pause and to scrub.

use turnery_core::{
    facade::FacadeMut,
    scene::{ObjectId, Scene, SceneData, Value},
    widget::{Slider, WidgetId},
};
use turnery_format::model::ModelData;

use super::{Exhibit, Page, RAIL, Tab, Turn, list::List, shortened};

const TIME: &str = "inspector.time";

struct Item {
    label: String,
    duration: f64,
    /// Its model's root and its index there. `None` plays what each file plays by itself.
    clip: Option<(ObjectId, usize)>,
}

pub(super) struct Timeline {
    roots: Vec<ObjectId>,
    items: Vec<Item>,
    list: List,
    slider: WidgetId<f32>,
    playing: usize,
    /// Until it is used, the models go by the scene's clock, as they do with no inspector.
    is_in_use: bool,
}

impl Timeline {
    pub fn new(scene: &mut Scene, page: Page, models: &[ModelData], exhibits: &[Exhibit]) -> Self {
        let (mut items, mut playing) = (Vec::new(), Vec::new());
        for (model, exhibit) in models.iter().zip(exhibits) {
            for (index, clip) in model.rig.clips.iter().enumerate() {
                let name = if clip.name.is_empty() { format!("Animation {index}") } else { shortened(&clip.name) };
                playing.extend(model.rig.playing.contains(&index).then_some(items.len()));
                items.push(Item {
                    label: name,
                    duration: model.rig.duration_of(&[index]),
                    clip: Some((exhibit.root, index)),
                });
            }
        }
        if playing.len() > 1 {
            let duration = models.iter().map(|model| model.rig.duration()).fold(0.0, f64::max);
            items.insert(0, Item { label: "Together".to_owned(), duration, clip: None });
        }
        let playing = if let [only] = playing[..] { only } else { 0 };
        let list = List::new(scene, page, "inspector.clip", items.len(), Some(playing), true);
        // A link sets the time before the clip has given the slider its range, so it starts with the longest.
        let longest = items.iter().map(|item| item.duration).fold(0.0, f64::max);
        let slider =
            page.add(scene, Slider::new(0.0..=longest).play(longest).name(TIME).label("Time (s)").length(RAIL - 0.3));
        let roots = exhibits.iter().map(|exhibit| exhibit.root).collect();
        Self { roots, items, list, slider, playing, is_in_use: false }
    }
}

impl Tab for Timeline {
    fn turn(&self) -> Turn {
        Turn::BeforeModels
    }

    fn update(&mut self, scene: &mut Scene, is_shown: bool) {
        let chosen = self.list.heed(scene).unwrap_or(0);
        let Item { duration, clip, .. } = self.items[chosen];
        let is_paused = scene.named_value(&format!("{TIME}.playing")) == Some(Value::Bool(false));
        let was_in_use = self.is_in_use;
        self.is_in_use |= is_shown || is_paused || chosen != self.playing;
        let SceneData { controls, values, chosen_animations, model_clocks, session, .. } = scene.data_mut();
        if chosen != self.playing {
            self.roots.iter().for_each(|root| _ = chosen_animations.remove(root));
            chosen_animations.extend(clip);
        }
        if self.is_in_use && (std::mem::replace(&mut self.playing, chosen) != chosen || !was_in_use) {
            controls.set_timeline(values, self.slider.object(), duration.max(1e-3));
            if let Some(time) = values.find(TIME).filter(|_| !is_paused) {
                values.set(time, Value::Number(if was_in_use { 0.0 } else { session.time % duration }));
            }
        }
        if let Some(Value::Number(time)) = values.find(TIME).map(|time| values.get(time)).filter(|_| self.is_in_use) {
            model_clocks.extend(self.roots.iter().map(|&root| (root, time)));
        }
        self.list.show(scene, |_, index| format!("{}  {:.2} s", self.items[index].label, self.items[index].duration));
    }
}
