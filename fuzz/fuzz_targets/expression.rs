#![no_main]

use turnery_core::scene::Scene;
use turnery_lang::expr;

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = expr::evaluate(text, &Scene::new()).map(|evaluation| evaluation.explain());
    _ = expr::parse_value(text);
    _ = expr::parse_list(text);
});
