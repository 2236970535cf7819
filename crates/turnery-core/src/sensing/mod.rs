//! A scene as a sensor sees it: depth, normals and objects for each pixel or ray, in the coordinates of its file.

mod calibration;
mod passes;
mod raster;
mod rays;
mod segmentation;
#[cfg(test)]
mod tests;

pub use self::{calibration::Calibration, passes::Passes, rays::Hits};
