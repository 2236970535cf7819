//! Colouring a model by one of its properties.

use rustc_hash::FxHashSet;
use turnery_core::{
    color::Colormap,
    facade::{Facade, FacadeMut},
    graph::ColorBy,
    scene::Scene,
    widget::{Choice, WidgetId},
};
use turnery_format::model::ModelData;

use super::{Exhibit, Page, Tab, list::List, shortened, show};

const OFFERED: [Colormap; 3] = [Colormap::Viridis, Colormap::Inferno, Colormap::Coolwarm];

/// What these models can be coloured by: their own properties, and then their coordinates.
pub(crate) fn properties(models: &[ModelData]) -> Vec<String> {
    let meshes = models.iter().flat_map(|model| &model.nodes).filter_map(|node| node.mesh.as_ref());
    let (names, mut seen) = (meshes.flat_map(|mesh| mesh.scalars()).map(|(name, _)| name), FxHashSet::default());
    names.chain(["x", "y", "z"]).filter(|name| seen.insert(*name)).map(str::to_owned).collect()
}

/// Whether they have properties of their own, or are clouds, whose shape a colour for the height helps to read.
pub(super) fn is_worth_a_tab(models: &[ModelData]) -> bool {
    let mut meshes = models.iter().flat_map(|model| &model.nodes).filter_map(|node| node.mesh.as_ref());
    meshes.any(|mesh| mesh.scalars().next().is_some() || mesh.data().arrays.is_cloud())
}

/// Colours models with one range, by their files' coordinates if it is by those.
pub(crate) fn color(scene: &mut Scene, exhibits: &[Exhibit], by: Option<ColorBy>) {
    let roots: Vec<_> = exhibits.iter().map(|exhibit| (exhibit.root, exhibit.root_from_file.inverse())).collect();
    // The model is to keep clear of the legend.
    scene.data_mut().look.is_adaptive |= by.is_some();
    scene.data_mut().graph.set_coloring(&roots, by);
    scene.data_mut().graph.apply_colorings();
}

pub(super) struct Data {
    exhibits: Vec<Exhibit>,
    names: Vec<String>,
    /// What was asked for at first. Its range holds whenever its property is chosen.
    start: Option<ColorBy>,
    list: List,
    colormaps: Vec<Colormap>,
    colormap: WidgetId<usize>,
    made: Option<(usize, usize)>,
}

impl Data {
    pub fn new(
        scene: &mut Scene,
        page: Page,
        models: &[ModelData],
        exhibits: &[Exhibit],
        start: Option<ColorBy>,
    ) -> Self {
        let names = properties(models);
        let chosen = start.as_ref().and_then(|by| names.iter().position(|name| name == by.name()));
        let list = List::new(scene, page, "inspector.property", names.len(), chosen, false);
        let first = start.as_ref().map(ColorBy::get_colormap).unwrap_or_default();
        let colormaps: Vec<_> =
            [first].into_iter().chain(OFFERED.into_iter().filter(|&it| it != first)).take(OFFERED.len()).collect();
        let choice = Choice::new(colormaps.iter().map(|&colormap| Colormap::NAMES[colormap as usize]));
        let colormap = page.add(scene, choice.name("inspector.colormap").label("Colours"));
        Self { exhibits: exhibits.into(), names, start, list, colormaps, colormap, made: None }
    }
}

impl Tab for Data {
    fn update(&mut self, scene: &mut Scene, _is_shown: bool) {
        let wanted = self.list.heed(scene).map(|property| (property, scene.value(self.colormap)));
        if std::mem::replace(&mut self.made, wanted) != wanted {
            let by = wanted.map(|(property, colormap)| {
                let start = self.start.clone().filter(|start| start.name() == self.names[property]);
                start.unwrap_or_else(|| ColorBy::new(&self.names[property])).colormap(self.colormaps[colormap])
            });
            color(scene, &self.exhibits, by);
        }
        show(scene, self.colormap.object(), wanted.is_some());
        self.list.show(scene, |_, index| shortened(&self.names[index]));
    }
}
