//! `--views` and `--passes`: pictures and data from all round a scene, with the cameras that saw them.

use std::path::{Path, PathBuf};

use serde_json::json;
use turnery::{Error, Outputs, Renderer, Result, Scene};

use crate::options::Size;

/// It is written last, so a folder that has it is complete.
pub const INDEX: &str = "cameras.json";

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Pass {
    Color,
    Depth,
    Normal,
    Id,
}

#[derive(clap::Args)]
#[group(id = "data_set", multiple = true, requires = "out_dir", conflicts_with = "output")]
pub struct Options {
    /// Circle the scene in this many views, and write cameras.json
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    views: Option<u32>,
    /// What to write for each view: colour as PNG, and the others as .npy [default: color]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    passes: Vec<Pass>,
}

impl Options {
    pub fn is_used(&self) -> bool {
        self.views.is_some() || !self.passes.is_empty()
    }

    /// Writes the files of every view beside `index`, all or none.
    pub fn write(
        &self,
        scene: &mut Scene,
        renderer: &mut Renderer,
        size: Size,
        index: &Path,
        outputs: &Outputs,
    ) -> Result<()> {
        let (count, folder) = (self.views.unwrap_or(1), index.parent().unwrap_or(Path::new("")));
        std::fs::create_dir_all(folder)
            .map_err(|cause| Error::io(cause).at("cannot make the folder").in_file(folder))?;
        let mut record = json!({ "width": size.width, "height": size.height, "views": [] });
        // Framed once for a whole turn, so that every view is from the same distance.
        if count > 1 {
            scene.camera_mut().circle(0.0);
        }
        scene.set_view_size(size.width as f32, size.height as f32);
        let start = scene.camera().clone();
        let files_of = |view: u32| -> Result<Vec<(PathBuf, Vec<u8>)>> {
            if view == count {
                return Ok(vec![(index.to_owned(), format!("{record:#}\n").into_bytes())]);
            } else if view > 0 {
                scene.camera_mut().clone_from(&start);
                scene.camera_mut().circle(360.0 * view as f32 / count as f32);
            }
            let files = self.draw(scene, renderer, size, &mut record)?.into_iter().map(|(pass, extension, bytes)| {
                let name = format!("{pass}_{view:04}.{extension}");
                record["views"][view as usize][pass] = json!(name);
                (folder.join(name), bytes)
            });
            Ok(files.collect())
        };
        outputs.write_all((0..=count).map(files_of).flat_map(|files| match files {
            Ok(files) => files.into_iter().map(Ok).collect(),
            Err(error) => vec![Err(error)],
        }))
    }

    /// Adds the scene's camera to the record, and gives each pass's name, extension and bytes.
    fn draw(
        &self,
        scene: &mut Scene,
        renderer: &mut Renderer,
        Size { width, height }: Size,
        record: &mut serde_json::Value,
    ) -> Result<Vec<(&'static str, &'static str, Vec<u8>)>> {
        let (seen, mut files) = (scene.passes(width, height)?, Vec::new());
        let (camera, shape) = (seen.calibration(), format!("{height}, {width}"));
        (record["names"], record["orthographic"]) = (json!(seen.names()), json!(camera.is_orthographic));
        if let Some(views) = record["views"].as_array_mut() {
            views.push(json!({ "K": camera.intrinsics, "pose": camera.pose }));
        }
        if self.passes.is_empty() || self.passes.contains(&Pass::Color) {
            files.push(("color", "png", renderer.render(scene, width, height)?.to_png()));
        }
        if self.passes.contains(&Pass::Depth) {
            files.push(("depth", "npy", npy("<f4", &shape, seen.depth().into_iter().map(f32::to_le_bytes))));
        }
        if self.passes.contains(&Pass::Normal) {
            let numbers = seen.normal().into_iter().flatten().map(f32::to_le_bytes);
            files.push(("normal", "npy", npy("<f4", &format!("{shape}, 3"), numbers)));
        }
        if self.passes.contains(&Pass::Id) {
            files.push(("id", "npy", npy("<i4", &shape, seen.id().into_iter().map(u32::to_le_bytes))));
        }
        Ok(files)
    }
}

/// A NumPy file, whose header is padded so that the numbers start at byte 128.
fn npy(dtype: &str, shape: &str, numbers: impl Iterator<Item = [u8; 4]>) -> Vec<u8> {
    let header = format!("{:117}\n", format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({shape}), }}"));
    let mut file = [b"\x93NUMPY\x01\x00", &(header.len() as u16).to_le_bytes()[..], header.as_bytes()].concat();
    file.extend(numbers.flatten());
    file
}
