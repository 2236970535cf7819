#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| drop(turnery_format::read::Array::from_npy(bytes)));
