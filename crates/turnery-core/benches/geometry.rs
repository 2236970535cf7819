//! Times the making of meshes: `cargo bench -p turnery-core --bench geometry`.

use std::{hint::black_box, time::Instant};

use turnery_core::{
    facade::Facade,
    mesh::{Mesh, MeshData},
    scene::Object,
    shape::Lathe,
    text::Label,
};

/// Prints the shortest of several runs, each on a fresh input.
fn time<I, O>(name: &str, runs: usize, prepare: impl Fn() -> I, work: impl Fn(I) -> O) {
    let run = |_| {
        let (input, start) = (prepare(), Instant::now());
        let _output = black_box(work(input));
        start.elapsed()
    };
    println!("{name}: {:.2?}", (0..runs).map(run).min().unwrap_or_default());
}

fn vase(segments: u32) -> Mesh {
    Lathe::new(|t| 0.5 + 0.2 * (4.0 * t).sin()).segments([segments; 2]).into()
}

fn main() {
    time("lathe, 256 by 256", 50, || 256, vase);
    let label = |text| Object::group().set_label(&Label::new(text)).clone();
    time("first label, with its atlas", 1, || "Speed", label);
    time("later label", 50, || "Speed 12.75", label);

    let MeshData { positions, triangles, .. } = vase(1000).data().arrays.clone();
    let bare = MeshData { positions, triangles, ..MeshData::default() };
    time("bounds, 1M vertices", 5, || bare.clone(), Mesh::from);
    time("normals, 2M triangles", 7, || Mesh::from(bare.clone()), |mesh| mesh.data().shaded().normals.len());
}
