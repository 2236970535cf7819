//! The scene document, edited with Python's values.

use std::path::PathBuf;

use pyo3::{
    IntoPyObjectExt,
    prelude::*,
    types::{PyBool, PyDict, PyList},
};
use turnery::{Demo, Item, Table};

use crate::error::raised;

#[pyclass(module = "turnery._native", from_py_object)]
#[derive(Clone)]
pub struct Document(pub turnery::Document);

#[pymethods]
impl Document {
    #[new]
    fn new(name: &str, text: &[u8]) -> PyResult<Self> {
        turnery::Document::from_bytes(name, text).map(Self).map_err(raised)
    }

    /// Reads a scene file, or `demo:NAME`.
    #[staticmethod]
    fn read(path: PathBuf) -> PyResult<Self> {
        let name = path.to_string_lossy();
        let text = match name.strip_prefix("demo:") {
            Some(demo) => Demo::named(demo).map(|demo| demo.source().into()),
            None => std::fs::read(&path).map_err(|cause| turnery::Error::io(cause).in_file(&path)),
        };
        Self::new(&name, &text.map_err(raised)?)
    }

    fn __getnewargs__(&self) -> (&str, Vec<u8>) {
        (self.0.name(), self.0.to_bytes())
    }

    fn copy(&self) -> Self {
        self.clone()
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn to_toml(&self) -> String {
        self.0.to_toml()
    }

    /// What is under some keys, such as `["object", "ball"]`, or `None`.
    fn get<'py>(&self, py: Python<'py>, path: Vec<String>) -> PyResult<Option<Bound<'py, PyAny>>> {
        let Some((last, tables)) = path.split_last() else { return dictionary(py, self.0.root()).map(Some) };
        let table = tables.iter().try_fold(self.0.root(), |table, key| table.table(key));
        table.and_then(|table| table.get(last)).map(|item| object(py, item)).transpose()
    }

    /// Sets keys of a table, which is added if it is not there, and removes those that are `None`.
    fn edit(&mut self, path: Vec<String>, keys: &Bound<PyDict>) -> PyResult<()> {
        let table = match &path[..] {
            [section, name] if section == "value" => self.0.value(name),
            [section, signature] if section == "function" => self.0.function(signature),
            _ => path.iter().fold(self.0.root_mut(), |table, key| table.table_mut(key)),
        };
        fill(table, keys)
    }

    fn add_slide(&mut self, keys: &Bound<PyDict>) -> PyResult<()> {
        let mut slide = Table::new();
        fill(&mut slide, keys).map(|()| _ = self.0.add_slide(slide))
    }
}

fn fill(table: &mut Table, keys: &Bound<PyDict>) -> PyResult<()> {
    for (key, value) in keys {
        let key: String = key.extract()?;
        if value.is_none() {
            table.remove(&key);
        } else {
            table.set(&key, item(&value)?);
        }
    }
    Ok(())
}

/// The Python layer has left only booleans, numbers, text, lists and dictionaries, and none nested deeply.
fn item(value: &Bound<PyAny>) -> PyResult<Item> {
    if let Ok(truth) = value.cast::<PyBool>() {
        Ok(truth.is_true().into())
    } else if let Ok(list) = value.cast::<PyList>() {
        list.iter().map(|value| item(&value)).collect()
    } else if let Ok(keys) = value.cast::<PyDict>() {
        let mut table = Table::new();
        fill(&mut table, keys).map(|()| table.into())
    } else {
        value.extract::<f64>().map(Item::from).or_else(|_| value.extract::<String>().map(Item::from))
    }
}

fn object<'py>(py: Python<'py>, item: &Item) -> PyResult<Bound<'py, PyAny>> {
    if let Some(table) = item.as_table() {
        dictionary(py, table)
    } else if let Some(items) = item.as_list() {
        items.iter().map(|item| object(py, item)).collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
    } else if let Some(truth) = item.as_bool() {
        truth.into_bound_py_any(py)
    } else if let Some(number) = item.as_number() {
        number.into_bound_py_any(py)
    } else {
        item.as_text().into_bound_py_any(py)
    }
}

fn dictionary<'py>(py: Python<'py>, table: &Table) -> PyResult<Bound<'py, PyAny>> {
    let dictionary = PyDict::new(py);
    table.iter().try_for_each(|(key, item)| dictionary.set_item(key, object(py, item)?))?;
    Ok(dictionary.into_any())
}
