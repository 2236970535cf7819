//! Widgets and movable objects, as the page's native controls see them.

use js_sys::{Array, Object};
use turnery_core::{
    math::Rect,
    scene::ObjectId,
    widget::{Description, Movable, WidgetKind},
};
use wasm_bindgen::prelude::*;

use super::{
    Engine, object,
    values::{array, from_script, to_script},
};

/// What tells one stop from another for as long as it lasts, however the others come and go.
fn key_of(stop: ObjectId) -> String {
    format!("{stop:?}")
}

fn sides(rect: Option<Rect>) -> JsValue {
    rect.map(|Rect { min, max }| array(&[min.x, min.y, max.x, max.y].map(f64::from))).into()
}

fn describe_widget(widget: Description) -> Object {
    let (kind, options) = match &widget.kind {
        WidgetKind::Button => ("button", &[][..]),
        WidgetKind::Toggle => ("toggle", &[][..]),
        WidgetKind::Choice { options } => ("choice", &options[..]),
        _ => ("numbers", &[][..]),
    };
    object([
        ("key", key_of(widget.root).into()),
        ("label", if widget.label.is_empty() { widget.name } else { widget.label }.into()),
        ("kind", kind.into()),
        ("options", options.iter().map(JsValue::from).collect::<Array>().into()),
        ("range", widget.range.map(|range| array(&range)).into()),
        ("step", widget.step.into()),
        ("value", to_script(widget.value)),
        ("readout", widget.readout.into()),
        ("isFocused", widget.focused.into()),
        ("rect", sides(widget.rect)),
    ])
}

fn describe_movable(movable: Movable) -> Object {
    object([
        ("key", key_of(movable.object).into()),
        ("label", movable.name.into()),
        ("kind", "object".into()),
        ("readout", movable.readout.into()),
        ("isFocused", movable.focused.into()),
        ("rect", sides(movable.rect)),
    ])
}

impl Engine {
    fn stop(&self, key: &str) -> Option<ObjectId> {
        let widgets = self.scene().describe_widgets().into_iter().map(|widget| widget.root);
        let movables = self.scene().describe_movables().into_iter().map(|movable| movable.object);
        widgets.chain(movables).find(|&stop| key_of(stop) == key)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn stops(&self) -> Array {
        let widgets = self.scene().describe_widgets().into_iter().map(describe_widget);
        widgets.chain(self.scene().describe_movables().into_iter().map(describe_movable)).collect()
    }

    pub fn operate(&mut self, key: &str, value: &JsValue) -> Result<(), JsError> {
        if let Some(widget) = self.stop(key) {
            self.session.stage.operate(widget, from_script(value)?);
        }
        Ok(())
    }

    pub fn focus(&mut self, key: Option<String>) {
        self.session.stage.focus(key.and_then(|key| self.stop(&key)));
    }

    #[wasm_bindgen(js_name = readsKey)]
    pub fn reads_key(&self, key: &str) -> bool {
        self.scene().viewer.is_scene_key(key)
    }

    pub fn words(&self) -> Object {
        let labels = self.scene().words().into_iter().map(JsValue::from).collect::<Array>();
        let (description, report) = (self.scene().description.as_str(), self.scene().viewer.report());
        object([("description", description.into()), ("labels", labels.into()), ("report", report.into())])
    }
}
