//! A list of any length, of which one item may be chosen. A few rows show at a time.

use turnery_core::{
    facade::{Facade, FacadeMut},
    scene::{Domain, Scene, Value, ValueId},
    widget::{Slider, Toggle, WidgetId},
};

use super::{Page, RAIL, mirror, relabel};

const ROWS: usize = 5;

pub(super) struct List {
    /// The chosen item, from 1; 0 for none.
    chosen: ValueId,
    count: usize,
    /// Each with whether it was last left on.
    rows: Vec<(WidgetId<bool>, bool)>,
    pager: Option<WidgetId<f32>>,
    /// The chosen item and the first row's, as last shown.
    shown: (Option<usize>, usize),
}

impl List {
    /// The rows are the toggles `NAME.row1` and so on. With `needs_one`, the chosen item cannot be let go.
    pub fn new(
        scene: &mut Scene,
        page: Page,
        name: &str,
        count: usize,
        chosen: Option<usize>,
        needs_one: bool,
    ) -> Self {
        let domain =
            Domain { range: Some([f64::from(u8::from(needs_one)), count as f64]), step: Some(1.0), computed: false };
        let value = scene.data_mut().values.declare(
            name,
            Value::Number(chosen.map_or(0.0, |index| index as f64 + 1.0)),
            domain,
        );
        let row = |row: usize| {
            let toggle = page.add(scene, Toggle::new("").name(format!("{name}.row{}", row + 1)));
            (mirror(scene, toggle), false)
        };
        let rows = (0..count.min(ROWS)).map(row).collect();
        let pager = (count > ROWS).then(|| {
            let slider = Slider::new(1.0..=count.div_ceil(ROWS) as f64).step(1).length(RAIL);
            let slider = page.add(scene, slider.name(format!("{name}.page")).label("Page"));
            mirror(scene, slider)
        });
        Self { chosen: value, count, rows, pager, shown: (None, 0) }
    }

    pub fn chosen(&self, scene: &Scene) -> Option<usize> {
        let Value::Number(number) = scene.data().values.get(self.chosen) else { return None };
        (number as usize).checked_sub(1)
    }

    pub fn choose(&self, scene: &mut Scene, index: Option<usize>) {
        scene.data_mut().values.set(self.chosen, Value::Number(index.map_or(0.0, |index| index as f64 + 1.0)));
    }

    /// Heeds the row that was pressed, if any, and gives the chosen item.
    pub fn heed(&self, scene: &mut Scene) -> Option<usize> {
        if let Some(row) = self.rows.iter().position(|&(row, was_on)| scene.value(row) != was_on) {
            self.choose(scene, Some(self.shown.1 + row).filter(|&index| !self.rows[row].1 && index < self.count));
        }
        self.chosen(scene)
    }

    /// Turns to an item that was newly chosen, and writes the rows.
    pub fn show(&mut self, scene: &mut Scene, label: impl Fn(&Scene, usize) -> String) {
        let chosen = self.chosen(scene);
        if let Some((pager, index)) = self.pager.zip(chosen).filter(|_| chosen != self.shown.0) {
            scene.set_value(pager, (index / ROWS + 1) as f32);
        }
        self.shown = (chosen, self.pager.map_or(0, |pager| (scene.value(pager) as usize - 1) * ROWS));
        for (index, (row, is_on)) in (self.shown.1..).zip(&mut self.rows) {
            *is_on = chosen == Some(index);
            scene.set_value(*row, *is_on);
            // An empty row keeps its place, so that the pager does not move under the hand.
            let words = if index < self.count { label(scene, index) } else { String::new() };
            relabel(scene, row.object(), &words);
        }
    }
}
