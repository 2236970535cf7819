//! What the page's toolbar and its help need of the engine.

use glam::UVec2;
use js_sys::{Array, Object};
use turnery_core::{
    theme::Theme,
    viewer::{
        help::Row,
        toolbar::{self, Tool},
    },
};
use wasm_bindgen::prelude::*;

use super::{Engine, object, values::array};

/// An SVG path.
fn icon(tool: Tool) -> String {
    let lines = tool.icon().into_iter().map(|line| {
        let points: Vec<_> = line.iter().map(|point| format!("{:.2} {:.2}", point.x, -point.y)).collect();
        format!("M{}", points.join(" "))
    });
    lines.collect()
}

fn table(rows: &[Row]) -> JsValue {
    rows.iter().map(|&(action, effect)| Array::of2(&action.into(), &effect.into())).collect::<Array>().into()
}

impl Engine {
    fn offered_tools(&self) -> Vec<(Tool, bool)> {
        self.scene().viewer.tools(self.scene().facts())
    }

    fn tool(&self, label: &str) -> Option<Tool> {
        self.offered_tools().into_iter().map(|(tool, _)| tool).find(|tool| tool.label() == label)
    }
}

#[wasm_bindgen]
impl Engine {
    pub fn tools(&self) -> Array {
        let describe = |(tool, is_on): (Tool, bool)| object([("label", tool.label().into()), ("isOn", is_on.into())]);
        self.offered_tools().into_iter().map(describe).collect()
    }

    #[wasm_bindgen(js_name = toolIcon)]
    pub fn tool_icon(&self, label: &str) -> String {
        self.tool(label).map(icon).unwrap_or_default()
    }

    #[wasm_bindgen(js_name = toolbarPlace)]
    pub fn toolbar_place(&self, count: usize) -> JsValue {
        let corner = toolbar::place(count, self.scene().session.view_size, &self.scene().controls.dock_rects);
        array(&corner.to_array().map(f64::from))
    }

    #[wasm_bindgen(js_name = useTool)]
    pub fn use_tool(&mut self, label: &str) {
        for input in self.tool(label).map(Tool::inputs).unwrap_or_default() {
            self.session.push(input);
        }
    }

    pub fn help(&self, uses_finger: bool) -> Object {
        let mut facts = self.scene().facts();
        facts.uses_finger = uses_finger;
        object([("basics", table(&facts.basics())), ("aids", table(facts.aids()))])
    }

    #[wasm_bindgen(js_name = isLight)]
    pub fn is_light(&self) -> bool {
        self.scene().look.theme == Theme::Light
    }

    pub fn picture(&self, width: u32, height: u32) -> Vec<u8> {
        self.session.picture(UVec2::new(width, height).max(UVec2::ONE))
    }
}
