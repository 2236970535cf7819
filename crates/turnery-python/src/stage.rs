//! A scene that has been built, and the work that is done with it.

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
};

use numpy::{IntoPyArray, PyReadonlyArray2};
use pyo3::{prelude::*, pybacked::PyBackedBytes, types::PyDict};
use rayon::prelude::*;
use turnery::{Error, Harness, Info, Outputs, Result, Scene, Script, Solidity, WriteBack};

use crate::{document::Document, error::raised, renderers::Renderer, worker};

/// The Python layer lets one thread at a time use it.
#[pyclass(module = "turnery._native", frozen)]
pub struct Stage {
    /// Work takes it, and after Ctrl+C or a panic does not give it back.
    scene: Mutex<Option<Scene>>,
    outputs: Outputs,
}

impl Stage {
    pub fn new(scene: Scene, outputs: Outputs) -> Self {
        Self { scene: Mutex::new(Some(scene)), outputs }
    }

    fn slot(&self) -> MutexGuard<'_, Option<Scene>> {
        self.scene.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> PyResult<Scene> {
        self.slot().take().ok_or_else(|| raised(Error::new("the scene is in use")))
    }

    fn work<T: Send + 'static>(
        &self,
        py: Python,
        work: impl FnOnce(&mut Scene) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let mut scene = self.take()?;
        let (outcome, scene) = worker::run(py, move || Ok((work(&mut scene), scene)))?;
        *self.slot() = Some(scene);
        outcome.map_err(raised)
    }

    /// Gives what it changed of the state, as options take it.
    fn drive(
        &self,
        py: Python,
        work: impl FnOnce(&mut Harness) -> Result<()> + Send + 'static,
    ) -> PyResult<Vec<(String, String)>> {
        let outputs = self.outputs.clone();
        self.work(py, move |scene| {
            let mut harness = Harness::new(std::mem::take(scene));
            let changes = work(harness.set_outputs(outputs)).map(|()| harness.changes());
            *scene = harness.into_scene();
            changes
        })
    }

    fn gate(&self, force: bool) -> Outputs {
        if force { Outputs::unguarded() } else { self.outputs.clone() }
    }
}

#[pymethods]
impl Stage {
    fn is_lost(&self) -> bool {
        self.slot().is_none()
    }

    fn take_warnings(&self) -> Vec<String> {
        self.slot().as_mut().map(Scene::take_warnings).unwrap_or_default()
    }

    /// What `info --json` prints.
    fn info(&self, py: Python, full: bool, warnings: Vec<String>) -> PyResult<String> {
        self.work(py, move |scene| {
            let solidity = full.then(|| Solidity::of(scene)).transpose()?;
            Ok(turnery_cli::info_json(Info::of(scene), solidity, warnings).to_string())
        })
    }

    /// What `play --json` prints.
    fn state(&self, py: Python) -> PyResult<String> {
        self.work(py, |scene| Ok(turnery_cli::state_json(scene).to_string()))
    }

    fn set(&self, py: Python, name: String, value: String) -> PyResult<()> {
        self.drive(py, move |harness| harness.set(&name, &value).map(drop)).map(drop)
    }

    fn play(&self, py: Python, script: &str, width: f32, height: f32) -> PyResult<Vec<(String, String)>> {
        let script = Script::parse("script", script).map_err(raised)?;
        self.drive(py, move |harness| {
            harness.scene_mut().set_view_size(width, height);
            harness.play(&script).map(drop)
        })
    }

    /// The scene's document, with the state written into it.
    fn document(&self, py: Python) -> PyResult<Document> {
        self.work(py, |scene| Ok(Document(WriteBack::of(scene)?.document().clone())))
    }

    fn set_pose(&self, py: Python, pose: [[f64; 4]; 4]) -> PyResult<()> {
        self.work(py, move |scene| scene.set_camera_pose(pose).map(drop))
    }

    fn set_intrinsics(&self, py: Python, intrinsics: [[f64; 3]; 3]) -> PyResult<()> {
        self.work(py, move |scene| scene.camera_mut().set_intrinsics(intrinsics).map(drop))
    }

    /// Takes the camera of another scene, whose coordinates are those of this one's file.
    fn take_camera(&self, py: Python, other: &Self) -> PyResult<()> {
        let other = other.take()?;
        self.work(py, move |scene| {
            scene.camera_mut().clone_from(other.camera());
            let distance = (other.camera().target() - other.camera().position()).length();
            let camera = scene.set_camera_pose(other.calibration().pose)?.camera_mut();
            let (eye, sight) = (camera.position(), camera.target() - camera.position());
            camera.look_at(eye + sight * (distance / sight.length()));
            Ok(())
        })
    }

    /// The camera, as settings.
    fn camera(&self, py: Python) -> PyResult<Vec<(String, String)>> {
        self.work(py, |scene| {
            let camera = scene.camera();
            let places = [("position", camera.position()), ("look_at", camera.target()), ("up", camera.up())];
            let places = places.map(|(name, vector)| (name, format!("{:?}", <[f32; 3]>::from(vector))));
            let lenses = [("fov", camera.perspective()), ("height", camera.orthographic())];
            let lens = lenses.into_iter().filter_map(|(name, number)| Some((name, number?.to_string())));
            Ok(places.into_iter().chain(lens).map(|(name, text)| (format!("camera.{name}"), text)).collect())
        })
    }

    /// The fields of a `View`, each array flat.
    fn render<'py>(
        &self,
        py: Python<'py>,
        size: (u32, u32),
        passes: Vec<String>,
        backend: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        let mut renderer = Renderer::take(py, backend).map_err(raised)?;
        let (renderer, color, data, camera) = self.work(py, move |scene| {
            let wants = |name: &str| passes.iter().any(|pass| pass == name);
            let color = wants("color").then(|| renderer.opened()?.render(scene, size.0, size.1)).transpose()?;
            let seen = passes.iter().any(|pass| pass != "color").then(|| scene.passes(size.0, size.1)).transpose()?;
            let data = seen.map(|seen| {
                let normal = wants("normal").then(|| seen.normal().into_flattened());
                (wants("depth").then(|| seen.depth()), normal, wants("id").then(|| seen.id()), seen.names().to_vec())
            });
            Ok((renderer, color.map(|picture| picture.rgba().to_vec()), data, scene.calibration()))
        })?;
        renderer.put_back(py);
        let ((depth, normal, id, names), view) = (data.unwrap_or_default(), PyDict::new(py));
        view.set_item("color", color.map(|it| it.into_pyarray(py)))?;
        view.set_item("depth", depth.map(|it| it.into_pyarray(py)))?;
        view.set_item("normal", normal.map(|it| it.into_pyarray(py)))?;
        view.set_item("id", id.map(|it| it.into_pyarray(py)))?;
        view.set_item("names", names)?;
        view.set_item("K", camera.intrinsics)?;
        view.set_item("pose", camera.pose)?;
        view.set_item("orthographic", camera.is_orthographic).map(|()| view)
    }

    /// The fields of a `Hits`, each array flat. The arrays are contiguous and n by 3.
    fn cast<'py>(
        &self,
        py: Python<'py>,
        origins: PyReadonlyArray2<f64>,
        directions: PyReadonlyArray2<f64>,
    ) -> PyResult<Bound<'py, PyDict>> {
        let (origins, directions) = (origins.as_slice()?.as_chunks().0, directions.as_slice()?.as_chunks().0);
        let (rays, first_zero) = worker::run_briefly(py, || {
            let rays = (origins, directions).into_par_iter().map(|(&origin, &direction)| [origin, direction]);
            (rays.collect::<Vec<_>>(), directions.par_iter().position_first(|&direction| direction == [0.0; 3]))
        })?;
        if let Some(index) = first_zero {
            return Err(raised(Error::new(format_args!("`directions` holds a vector of zeros, for ray {index}"))));
        }
        let found = self.work(py, move |scene| Ok(scene.cast_all(&rays)))?;
        let hits = PyDict::new(py);
        hits.set_item("distance", found.distances.into_pyarray(py))?;
        hits.set_item("triangle", found.triangles.into_pyarray(py))?;
        hits.set_item("point", found.points.into_flattened().into_pyarray(py))?;
        hits.set_item("normal", found.normals.into_flattened().into_pyarray(py))?;
        hits.set_item("object", found.objects.into_pyarray(py))?;
        hits.set_item("names", found.names).map(|()| hits)
    }

    fn save_picture(&self, py: Python, path: PathBuf, size: (u32, u32), force: bool) -> PyResult<()> {
        let (mut renderer, outputs) = (Renderer::take(py, "auto").map_err(raised)?, self.gate(force));
        let saved = self.work(py, move |scene| {
            let bytes = renderer.opened()?.render(scene, size.0, size.1)?.encode(&path)?;
            outputs.write(path, |file| file.write_all(&bytes)).map(|()| renderer)
        });
        saved.map(|renderer| renderer.put_back(py))
    }

    /// Gives the warnings.
    fn save_model(&self, py: Python, path: PathBuf, force: bool) -> PyResult<Vec<String>> {
        let outputs = self.gate(force);
        self.work(py, move |scene| Ok(outputs.save_model(scene, path)?.iter().map(ToString::to_string).collect()))
    }

    /// Writes all of them, or none.
    fn save_files(&self, py: Python, files: Vec<(PathBuf, PyBackedBytes)>, force: bool) -> PyResult<()> {
        let outputs = self.gate(force);
        py.detach(|| outputs.write_all(files.into_iter().map(|(path, bytes)| Ok((path, bytes.to_vec())))))
            .map_err(raised)
    }
}
