//! A scene's state as text, name by name.

use turnery_core::{
    error::Result,
    facade::{Facade, FacadeMut},
    scene::{Scene, Setting},
};
use turnery_lang::expr::{parse_list, parse_value, show_value};

pub(crate) fn set(scene: &mut Scene, name: &str, text: &str) -> Result<()> {
    let setting = match scene.data().takes_list(name) {
        true => parse_list(text).map(Setting::List),
        false => parse_value(text).map(Setting::Value),
    };
    let set = setting.and_then(|setting| scene.data_mut().set_state(name, &setting));
    set.map_err(|error| error.at(format_args!("cannot set {name}={text}")))
}

pub(crate) fn changes(scene: &Scene) -> Vec<(String, String)> {
    let spelt = |setting| match setting {
        Setting::Value(value) => show_value(value),
        Setting::List(items) => format!("{items:?}"),
    };
    scene.data().changed_state().into_iter().map(|(name, setting)| (name, spelt(setting))).collect()
}
