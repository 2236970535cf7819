#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| turnery_fuzz::read_model("input.off", bytes));
