#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    turnery_fuzz::read_model(if bytes.starts_with(b"<") { "input.vtp" } else { "input.vtk" }, bytes);
});
