//! What a lesson needs of the engines of its figures.

use std::sync::OnceLock;

use turnery_core::{
    error::Result,
    scene::{Scene, Value},
    text::shown_number,
};
use wasm_bindgen::prelude::*;

use super::{Engine, thrown, values::to_script};

type Evaluate = fn(&str, &Scene) -> Result<Value>;

/// It is set by the one program that has the language, so that no other links it.
static EVALUATE: OnceLock<Evaluate> = OnceLock::new();

pub(super) fn allow_expressions() {
    _ = EVALUATE.set(turnery_lang::expr::evaluate_shown);
}

#[wasm_bindgen]
impl Engine {
    pub fn evaluate(&self, expression: &str) -> Result<JsValue, JsError> {
        let value = EVALUATE.get().map(|evaluate| evaluate(expression, self.session.stage.scene())).transpose();
        Ok(value.map_err(thrown)?.map(to_script).into())
    }

    pub fn spell(&self, number: f64, decimals: Option<usize>) -> String {
        shown_number(number, decimals)
    }

    #[wasm_bindgen(js_name = takeScreenOf)]
    pub fn take_screen_of(&mut self, other: &mut Self) {
        self.screen = other.screen.take();
        self.session.invalidate();
    }

    #[wasm_bindgen(js_name = hasShown)]
    pub fn has_shown(&self) -> bool {
        self.session.has_shown()
    }

    #[wasm_bindgen(js_name = isAnimating)]
    pub fn is_animating(&self) -> bool {
        self.session.stage.is_animating()
    }
}
