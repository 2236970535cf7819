//! The input is the model part, since a damaged archive would fail its checksum before the parser saw it.
#![no_main]

use std::io::{Cursor, Write};

const RELATIONSHIPS: &[u8] = br#"<Relationships><Relationship Target="a.model" Type="/3dmodel"/></Relationships>"#;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for (name, content) in [("_rels/.rels", RELATIONSHIPS), ("a.model", bytes)] {
        archive.start_file(name, stored).unwrap();
        archive.write_all(content).unwrap();
    }
    turnery_fuzz::read_model("input.3mf", archive.finish().unwrap().get_ref());
});
