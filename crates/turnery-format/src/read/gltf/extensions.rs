//! Which versions and extensions of glTF are read.

use turnery_core::error::{Error, ErrorKind, Result};

use super::schema::Preamble;
use crate::read::Source;

const READ: &[&str] = &[
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_clearcoat",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_basisu",
    "KHR_texture_transform",
    // These only describe the file.
    "KHR_xmp",
    "KHR_xmp_json_ld",
];

/// An extension is named for its vendor and then its subject. These subjects leave the geometry as it is.
const COSMETIC: [&str; 8] = ["material", "texture", "image", "light", "technique", "blend", "animation", "audio"];

fn is_cosmetic(name: &str) -> bool {
    name.split_once('_').is_some_and(|(_, subject)| COSMETIC.iter().any(|start| subject.starts_with(start)))
}

pub(super) fn check(preamble: &Preamble, source: &Source) -> Result<()> {
    match preamble.asset.version.split('.').next() {
        Some("2") => {}
        Some("") => return Err(Error::new("not a glTF file: it has no `asset.version`")),
        _ => {
            let cause = format_args!("this is glTF {:?}; only glTF 2.0 is read", preamble.asset.version);
            return Err(Error::of(ErrorKind::Unsupported, cause));
        }
    }
    let is_lacking = |name: &&String| !READ.contains(&name.as_str());
    let (cosmetic, needed): (Vec<_>, Vec<_>) =
        preamble.extensions_required.iter().filter(is_lacking).partition(|name| is_cosmetic(name));
    if !needed.is_empty() {
        let names = needed.iter().map(|name| name.escape_debug().to_string()).collect::<Vec<_>>().join(" and ");
        let cause = format_args!("it requires the extension {names}, which Turnery does not read");
        return Err(Error::of(ErrorKind::Unsupported, cause));
    }
    for name in cosmetic.iter().map(|name| name.escape_debug()) {
        source.warn(Error::new(format_args!("the required extension {name} is ignored, so the model may look wrong")));
    }
    for name in preamble.extensions_used.iter().filter(is_lacking).filter(|name| !cosmetic.contains(name)) {
        source.warn(Error::new(format_args!("the optional extension {} is ignored", name.escape_debug())));
    }
    Ok(())
}
