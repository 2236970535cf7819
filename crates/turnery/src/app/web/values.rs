//! Values and widgets, as the page's script sees them.

use js_sys::{Array, Object, Reflect};
use turnery_core::{
    error::Error,
    facade::{Facade, FacadeMut},
    scene::{ObjectId, SceneData, Value},
    values::text::intern,
    widget::{Description, WidgetKind},
};
use wasm_bindgen::prelude::*;

use super::{Engine, thrown};

fn array(numbers: &[f64]) -> JsValue {
    numbers.iter().map(|&number| JsValue::from(number)).collect::<Array>().into()
}

fn to_script(value: Value) -> JsValue {
    match value {
        Value::Bool(flag) => flag.into(),
        Value::Number(number) => number.into(),
        Value::Pair(pair) => array(&pair),
        Value::Triple(triple) => array(&triple),
        Value::Quad(quad) => array(&quad),
        Value::Matrix2(rows) => Array::from_iter(rows.map(|row| array(&row))).into(),
        Value::Matrix3(rows) => Array::from_iter(rows.map(|row| array(&row))).into(),
        Value::Matrix4(rows) => Array::from_iter(rows.map(|row| array(&row))).into(),
        Value::Text(words) => words.into(),
        _ => JsValue::UNDEFINED,
    }
}

fn finite(item: &JsValue) -> Option<f64> {
    item.as_f64().filter(|number| number.is_finite())
}

/// An array of exactly `N` items.
fn items<T, const N: usize>(array: &JsValue, read: fn(&JsValue) -> Option<T>) -> Option<[T; N]> {
    array.dyn_ref::<Array>()?.iter().map(|item| read(&item)).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn vector<const N: usize>(array: &JsValue) -> Option<[f64; N]> {
    items(array, finite)
}

fn from_script(value: &JsValue) -> Result<Value, JsError> {
    let found = (value.as_bool().map(Value::Bool))
        .or_else(|| finite(value).map(Value::Number))
        .or_else(|| vector(value).map(Value::Pair))
        .or_else(|| vector(value).map(Value::Triple))
        .or_else(|| vector(value).map(Value::Quad))
        .or_else(|| items(value, vector).map(Value::Matrix2))
        .or_else(|| items(value, vector).map(Value::Matrix3))
        .or_else(|| items(value, vector).map(Value::Matrix4))
        .or_else(|| intern(&value.as_string()?).map(Value::Text));
    let forms = "a value is true, false, a finite number, an array of two to four, an array of rows, or a string";
    found.ok_or_else(|| thrown(Error::new(forms)))
}

fn describe(widget: Description) -> Object {
    let (kind, options) = match &widget.kind {
        WidgetKind::Button => ("button", &[][..]),
        WidgetKind::Toggle => ("toggle", &[][..]),
        WidgetKind::Choice { options } => ("choice", &options[..]),
        _ => ("numbers", &[][..]),
    };
    let fields: [(&str, JsValue); 8] = [
        ("name", widget.name.into()),
        ("label", widget.label.into()),
        ("kind", kind.into()),
        ("options", options.iter().map(JsValue::from).collect::<Array>().into()),
        ("range", widget.range.map(|range| array(&range)).into()),
        ("step", widget.step.into()),
        ("value", to_script(widget.value)),
        ("rect", widget.rect.map(|[min, max]| array(&[min.x, min.y, max.x, max.y].map(f64::from))).into()),
    ];
    let object = Object::new();
    fields.iter().for_each(|(name, value)| _ = Reflect::set(&object, &(*name).into(), value));
    object
}

impl Engine {
    fn scene(&self) -> &SceneData {
        self.session.stage.scene().data()
    }

    fn widget_at(&self, index: usize) -> Option<ObjectId> {
        self.scene().describe_widgets().get(index).map(|widget| widget.root)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn names(&self) -> Vec<String> {
        self.scene().values.named().map(|(name, _)| name.to_owned()).collect()
    }

    pub fn get(&self, name: &str) -> JsValue {
        let values = &self.scene().values;
        values.find(name).map(|id| to_script(values.get(id))).into()
    }

    pub fn set(&mut self, name: &str, value: &JsValue) -> Result<(), JsError> {
        let widget = self.scene().describe_widgets().into_iter().rfind(|widget| widget.name == name);
        let stage = &mut self.session.stage;
        let values = &mut stage.scene_mut().data_mut().values;
        values.set_by_name(name, from_script(value)?).map_err(thrown)?;
        // A program hears only of what is done through the widget, so the change is made again that way.
        if let Some((widget, id)) = widget.zip(values.find(name)) {
            let value = values.get(id);
            values.set(id, widget.value);
            stage.operate(widget.root, value);
        }
        stage.scene_mut().advance(0.0);
        Ok(())
    }

    pub fn widgets(&self) -> Array {
        self.scene().describe_widgets().into_iter().map(describe).collect()
    }

    pub fn operate(&mut self, index: usize, value: &JsValue) -> Result<(), JsError> {
        let value = from_script(value)?;
        self.widget_at(index).into_iter().for_each(|root| self.session.stage.operate(root, value));
        Ok(())
    }

    pub fn focus(&mut self, index: Option<usize>) {
        self.session.stage.focus(index.and_then(|index| self.widget_at(index)));
    }
}
