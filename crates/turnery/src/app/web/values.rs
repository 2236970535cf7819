//! The state, as the page's script sees it.

use js_sys::Array;
use turnery_core::{
    error::Error,
    facade::FacadeMut,
    scene::{Setting, Value},
    values::text::intern,
};
use wasm_bindgen::prelude::*;

use super::{Engine, thrown};

pub(super) fn array(numbers: &[f64]) -> JsValue {
    numbers.iter().map(|&number| JsValue::from(number)).collect::<Array>().into()
}

pub(super) fn to_script(value: Value) -> JsValue {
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

pub(super) fn from_script(value: &JsValue) -> Result<Value, JsError> {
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

fn setting_to_script(setting: Setting) -> JsValue {
    let item = |numbers: Vec<f64>| if let [number] = numbers[..] { number.into() } else { array(&numbers) };
    match setting {
        Setting::Value(value) => to_script(value),
        Setting::List(items) => items.into_iter().map(item).collect::<Array>().into(),
    }
}

/// An array's items, or else the one thing.
fn spread(value: &JsValue) -> Vec<JsValue> {
    value.dyn_ref::<Array>().map_or_else(|| vec![value.clone()], Array::to_vec)
}

impl Engine {
    fn setting_from_script(&self, name: &str, value: &JsValue) -> Result<Setting, JsError> {
        let numbers = |item: &JsValue| spread(item).iter().map(|it| it.as_f64().unwrap_or(f64::NAN)).collect();
        match self.scene().takes_list(name) {
            true => Ok(Setting::List(spread(value).iter().map(numbers).collect())),
            false => from_script(value).map(Setting::Value),
        }
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn get(&self, name: &str) -> JsValue {
        self.scene().state(name).map(setting_to_script).into()
    }

    #[wasm_bindgen(js_name = whyUnknown)]
    pub fn why_unknown(&self, name: &str) -> String {
        self.scene().unknown_state(name).to_string()
    }

    pub fn set(&mut self, name: &str, value: &JsValue) -> Result<(), JsError> {
        let (setting, scene) = (self.setting_from_script(name, value)?, self.session.stage.scene_mut());
        scene.data_mut().set_state(name, &setting).map_err(thrown)?;
        scene.advance(0.0);
        Ok(())
    }

    pub fn changes(&self) -> Array {
        let changes = self.scene().changed_state().into_iter();
        changes.map(|(name, value)| Array::of2(&name.into(), &setting_to_script(value))).collect()
    }

    pub fn restore(&mut self, parts: Vec<Array>) {
        let read = |part: &Array| {
            let name = part.get(0).as_string()?;
            self.setting_from_script(&name, &part.get(1)).ok().map(|setting| (name, setting))
        };
        let parts: Vec<_> = parts.iter().filter_map(read).collect();
        self.session.stage.restore_state(&parts);
    }
}
