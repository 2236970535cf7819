//! All that a scene is built from, and what can be made of that.

use std::{
    collections::HashMap,
    panic::{AssertUnwindSafe, catch_unwind},
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use pyo3::{prelude::*, pybacked::PyBackedBytes};
use turnery::{App, Loader, Outputs, Remote, Result, Scene};

use crate::{document::Document, error::raised, stage::Stage, worker};

#[pyclass(module = "turnery._native", frozen, from_py_object)]
#[derive(Clone)]
pub struct Source {
    loader: Loader,
    subject: Subject,
    /// It protects every file that was read.
    outputs: Outputs,
}

#[derive(Clone, FromPyObject)]
enum Subject {
    Document(Document),
    Models(Vec<PathBuf>),
}

impl Source {
    fn scene(&self, loader: &Loader) -> Result<Scene> {
        match &self.subject {
            Subject::Document(document) => loader.load_document(&document.0),
            Subject::Models(paths) => loader.load(paths),
        }
    }
}

#[pymethods]
impl Source {
    /// `options` are the command's, `files` exist only in memory, and `inputs` were read earlier.
    #[new]
    fn new(
        py: Python,
        subject: Subject,
        options: Vec<String>,
        files: HashMap<PathBuf, PyBackedBytes>,
        inputs: Vec<PathBuf>,
    ) -> PyResult<Self> {
        worker::run(py, move || {
            let outputs = Outputs::new();
            let loader = turnery_cli::loader_for(&options, &outputs)?;
            inputs.iter().for_each(|input| outputs.protect(input));
            Ok(Self {
                loader: files.iter().fold(loader, |loader, (path, bytes)| loader.file(path, bytes)),
                subject,
                outputs,
            })
        })
    }

    fn load(&self, py: Python) -> PyResult<Stage> {
        let source = self.clone();
        worker::run(py, move || Ok(Stage::new(source.scene(&source.loader)?, source.outputs)))
    }

    /// The HTML and the warnings.
    fn page(&self, py: Python) -> PyResult<(String, Vec<String>)> {
        let Self { loader, subject, .. } = self.clone();
        worker::run(py, move || {
            let page = match subject {
                Subject::Document(document) => loader.inspector(true).document_page(&document.0),
                Subject::Models(paths) => loader.inspector(true).page(paths),
            }?;
            Ok((page.html().to_owned(), page.warnings().to_vec()))
        })
    }
}

/// It is shown on one thread, and can be closed from another.
#[pyclass(module = "turnery._native", frozen)]
#[derive(Default)]
pub struct Window(Arc<Mutex<Option<Remote>>>);

#[pymethods]
impl Window {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn show(&self, py: Python, source: Source, width: u32, height: u32) -> PyResult<()> {
        let outputs = source.outputs.clone();
        let scene = worker::run(py, move || source.scene(&source.loader.clone().inspector(true)))?;
        let show = || {
            let app = App::new(scene.title()).size(width, height).outputs(outputs);
            *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(app.remote());
            app.run(scene, |_, _| {})
        };
        py.detach(|| catch_unwind(AssertUnwindSafe(show)).unwrap_or_else(|it| Err(worker::fault(it)))).map_err(raised)
    }

    fn close(&self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().for_each(Remote::close);
    }
}
