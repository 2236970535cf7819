//! Sliders and dials that run by themselves, until they are touched.

use super::{Controls, Icon, IconKey, WidgetData, WidgetId, settings::numbers};
use crate::{
    graph::Graph,
    handle::ObjectId,
    session::Session,
    values::{Value, ValueId, Values},
};

pub(super) struct Player {
    /// The toggle that starts and stops it.
    pub key: WidgetId<bool>,
    seconds: f64,
    /// The value that it last gave, and how far through the round that was. With steps, the value cannot tell.
    last: Option<(Value, f64)>,
}

impl WidgetData {
    fn is_playing(&self, values: &Values) -> bool {
        self.player.as_ref().is_some_and(|player| values.get(player.key.value) == Value::Bool(true))
    }

    fn play(&mut self, values: &mut Values, elapsed: f64) {
        let (Some(player), now) = (&mut self.player, values.get(self.value)) else { return };
        let [first, last] = self.settings.range();
        // Each step has an equal share of the round, the two ends too.
        let step = self.settings.domain.step.unwrap_or(0.0).copysign(last - first);
        let (start, length) = (first - step / 2.0, last - first + step);
        let known = player.last.filter(|&(given, _)| given == now).map(|(_, phase)| phase);
        let phase = (known.unwrap_or((numbers(now)[0] - first) / length) + elapsed / player.seconds).rem_euclid(1.0);
        values.set(self.value, Value::Number(start + length * phase + step * 1e-9));
        player.last = Some((values.get(self.value), phase));
        // Its knob keeps up exactly, and does not glide back along the rail at the end of a round.
        self.shown = None;
    }
}

impl Controls {
    /// Gives the newest widget its Play key, if it asks for one.
    pub(super) fn add_player(&mut self, graph: &mut Graph, values: &mut Values, session: &mut Session) {
        let index = self.widgets.len() - 1;
        let WidgetData { root, ref settings, .. } = self.widgets[index];
        let Some(seconds) = settings.play else { return };
        let key = IconKey::new(Icon::Play)
            .name(format!("{}.playing", settings.name))
            .label(format!("Play {}", settings.label()));
        let color = settings.color;
        let key = self.add_widget(graph, values, session, key);
        graph.reparent(key.object(), Some(root)).expect("a new widget is nobody's ancestor");
        self.widgets[index + 1].settings.color = color;
        self.widgets[index].player = Some(Player { key, seconds, last: None });
    }

    pub(crate) fn play(&mut self, values: &mut Values, elapsed: f64) {
        for widget in self.widgets.iter_mut().filter(|_| elapsed > 0.0) {
            if widget.is_playing(values) {
                widget.play(values, elapsed);
            }
        }
    }

    /// Makes a slider that plays run from 0 to so many seconds, in as many.
    pub fn set_timeline(&mut self, values: &mut Values, root: ObjectId, seconds: f64) {
        let Some(widget) = self.widgets.iter_mut().find(|widget| widget.root == root) else { return };
        widget.settings.domain.range = Some([0.0, seconds]);
        values.set_domain(widget.value, widget.settings.domain);
        values.set(widget.value, values.get(widget.value));
        widget.player.iter_mut().for_each(|player| (player.seconds, player.last) = (seconds, None));
        widget.body.invalidate();
    }

    /// The values of the widgets that are playing.
    pub fn playing(&self, values: &Values) -> impl Iterator<Item = ValueId> {
        self.widgets.iter().filter(|widget| widget.is_playing(values)).map(|widget| widget.value)
    }

    /// The value of each Play key, and what it holds.
    pub(crate) fn play_keys(&self, values: &Values) -> Vec<(ValueId, Value)> {
        self.widgets
            .iter()
            .filter_map(|it| it.player.as_ref())
            .map(|it| (it.key.value, values.get(it.key.value)))
            .collect()
    }

    /// Stops the widget that shows a value, if it plays.
    pub fn pause(&self, values: &mut Values, value: ValueId) {
        if let Some(player) = self.widgets.iter().find(|widget| widget.value == value).and_then(|it| it.player.as_ref())
        {
            values.set(player.key.value, Value::Bool(false));
        }
    }
}
