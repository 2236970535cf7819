//! `turnery.Error`.

use pyo3::{PyErr, exceptions::PyException};

pyo3::create_exception!(
    turnery,
    Error,
    PyException,
    "Whatever Turnery refuses or cannot do, with its place and cause."
);

pub fn raised(error: turnery::Error) -> PyErr {
    let text = error.to_string();
    Error::new_err(text.strip_prefix("error: ").unwrap_or(&text).to_owned())
}
