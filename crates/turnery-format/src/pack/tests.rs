use glam::Vec3;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};
use serde_with::{DeserializeAs, SerializeAs, de::DeserializeAsWrap, ser::SerializeAsWrap};
use turnery_core::{
    environment::Environment,
    facade::Facade,
    material::{MapSlot, Material},
    mesh::{Mesh, MeshData},
    texture::Texture,
};

use super::{Packed, pack, unpack};
use crate::model::{Model, ModelData, Node};

fn there_and_back<T>(thing: &T) -> T
where
    Packed: SerializeAs<T> + for<'de> DeserializeAs<'de, T>,
{
    let bytes = pack(&SerializeAsWrap::<_, Packed>::new(thing)).unwrap().bytes;
    unpack::<DeserializeAsWrap<T, Packed>>(&bytes, &mut std::iter::empty()).unwrap().into_inner()
}

fn twins() -> ModelData {
    let texture = Texture::from_rgba(2, 1, &[9; 8]).unwrap();
    let material = |color| Material::pbr(color).texture(texture.clone()).alpha_cutoff(0.3).opacity(0.5);
    let first = Node { mesh: Some(Mesh::sphere(1.0)), material: material([1.0, 0.0, 0.0]), ..Node::group("a", None) };
    let second = Node { parent: Some(0), material: material([0.0, 1.0, 0.0]), ..first.clone() };
    ModelData { nodes: vec![first, second], warning_texts: vec!["/home/me/secret.obj".into()], ..Default::default() }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(8), cases: 64, ..Default::default() })]

    #[test]
    fn meshes_lose_nothing(positions in vec([-1e30f32..1e30, -1.0f32..1.0, 0.0f32..1e-30], 0..20), lines in vec(any::<[u32; 2]>(), 0..20)) {
        let arrays = MeshData { positions: positions.into_iter().map(Vec3::from).collect(), lines, ..Default::default() };
        let mesh = there_and_back(&Mesh::from(arrays.clone()));
        prop_assert_eq!(&mesh.data().arrays, &arrays);
    }

    #[test]
    fn textures_lose_nothing(width in 1u32..6, height in 1u32..6, bytes in vec(any::<u8>(), 100)) {
        let texture = Texture::from_rgba(width, height, &bytes[..(4 * width * height) as usize]).unwrap();
        let back = there_and_back(&texture);
        prop_assert_eq!(&back.data().texels, &texture.data().texels);
    }
}

#[test]
fn what_was_shared_stays_shared_and_paths_stay_behind() {
    let model = twins();
    let back = there_and_back(&Model::from_data(model.clone())).data().clone();
    assert_eq!(format!("{:?}", back.rig), format!("{:?}", model.rig));
    let [first, second] = [0, 1].map(|index| &back.nodes[index]);
    assert_eq!(first.mesh, second.mesh);
    assert_eq!(first.material.data().params(), second.material.data().params());
    assert_eq!((second.parent, second.material.data().color), (Some(0), [0.0, 1.0, 0.0].into()));
    assert!(back.warning_texts.is_empty());
}

#[test]
fn bytes_that_were_cut_short_are_refused() {
    let bytes = pack(&twins()).unwrap().bytes;
    for length in (0..bytes.len()).step_by(bytes.len() / 50) {
        assert!(unpack::<ModelData>(&bytes[..length], &mut std::iter::empty()).is_err());
    }
}

#[test]
fn a_photograph_travels_beside_the_bytes_once() {
    let model = twins();
    let map = model.nodes[0].material.data().params().map(MapSlot::Color).unwrap();
    map.texture.data().jpeg.set(b"cut short".into()).unwrap();
    let package = pack(&model).unwrap();
    assert!(matches!(&package.photos[..], [photo] if photo.starts_with(b"\xff\xd8")));
    let back: ModelData = unpack(&package.bytes, &mut std::iter::once(vec![7; 8])).unwrap();
    let map = back.nodes[1].material.data().params().map(MapSlot::Color).unwrap();
    assert_eq!(map.texture.data().texels.rgba, [[7; 4]; 2]);
}

#[test]
fn a_panorama_keeps_half_precision() {
    let sky = Environment::from_pixels(2, 1, &[[0.1, 7.0, 900.0], [0.3, 0.0, 2.0]]).unwrap();
    let [before, after] = [there_and_back(&sky), sky].map(|sky| sky.data().reflection(Vec3::X, 0.3));
    assert!((before - after).abs().cmple(before / 2000.0).all(), "{before} became {after}");
}
