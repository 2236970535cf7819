//! `turnery._native`, on which the Python package in `python/` is built.

mod document;
mod error;
mod renderers;
mod source;
mod stage;
mod worker;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::{ffi::OsString, process::ExitCode};

    use pyo3::prelude::*;

    use crate::error::raised;
    #[pymodule_export]
    use crate::{
        document::Document,
        error::Error,
        source::{Source, Window},
        stage::Stage,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn schema() -> String {
        turnery::scene_schema()
    }

    /// Runs the `turnery` command, and gives its status.
    #[pyfunction]
    fn run_command(py: Python, words: Vec<OsString>) -> u8 {
        let status = py.detach(|| turnery_cli::run(words));
        (0..u8::MAX).find(|&number| ExitCode::from(number) == status).unwrap_or(u8::MAX)
    }

    #[pyfunction]
    fn encode_png(py: Python, rgba: &[u8], width: u32, height: u32) -> PyResult<Vec<u8>> {
        let encoded = py.detach(|| {
            let mut file = Vec::new();
            let mut encoder = png::Encoder::new(&mut file, width, height);
            encoder.set_color(png::ColorType::Rgba);
            encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba)).map(|()| file)
        });
        encoded.map_err(|cause| raised(turnery::Error::new(cause)))
    }
}
