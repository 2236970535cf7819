#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(turnery_lang::script::Script::parse("input.script", text)));
