//! The MTL file and the colour maps beside an OBJ file. The user did not name them, so they replace only our own.

use std::{
    collections::HashSet,
    fmt,
    fs::{self, File},
    io::{self, BufReader, Write},
    path::Path,
};

use turnery_core::{
    color::{Color, decode_srgb, encode_srgb_byte},
    error::Result,
    facade::Facade,
    material::{Alpha, MapSlot, MaterialData, Shading},
    math::Glam,
    texture::Texture,
};

use super::{PNG_SIGNATURE, surface::Numbering, write_png};
use crate::{jpeg, output::Transaction, read::image::combine};

const OURS: &str = "a file that Turnery wrote";

pub(super) fn triple([x, y, z]: [f32; 3]) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{} {} {}", x + 0.0, y + 0.0, z + 0.0))
}

/// Colours go to four places, which is finer than a byte and hides the rounding of the way to linear and back.
pub(super) fn rgb(srgb: [f32; 3]) -> impl fmt::Display {
    triple(srgb.map(|channel| (channel.clamp(0.0, 1.0) * 1e4).round() / 1e4))
}

/// Adds `STEM.mtl` and its maps beside `model`.
pub(super) fn write(materials: &[&MaterialData], model: &Path, stem: &str, files: &mut Transaction) -> Result<()> {
    let library = model.with_file_name(format!("{stem}.mtl"));
    let earlier_maps = maps_of_own_library(&library);
    files.gate().check_is_ours(&library, OURS, |_| earlier_maps.is_some())?;
    let add_image = |name: String, files: &mut Transaction, write: &dyn Fn(&mut dyn Write) -> io::Result<()>| {
        let (path, was_listed) =
            (model.with_file_name(&name), earlier_maps.as_ref().is_some_and(|maps| maps.contains(&name)));
        files.gate().check_is_ours(&path, OURS, |path| was_listed || has_our_signature(path))?;
        files.add(&path, |file| write(file)).map(|()| name)
    };
    // For each image, the statements that name it. The folder keeps a name that starts with `-` from reading as an option.
    let (mut numbering, mut statements, mut numbers) = (Numbering::new(), Vec::new(), Vec::new());
    for material in materials {
        let (Some(map), alpha) = (material.params().map(MapSlot::Color), material.params().alpha) else {
            numbers.push(None);
            continue;
        };
        let (image, is_new) =
            numbering.number((map.texture.data().id, material.color.to_string(), format!("{alpha:?}")));
        numbers.push(Some(image as usize));
        if !is_new {
            continue;
        }
        let colors = tinted(&map.texture, material.color, alpha);
        let photo = match material.color == Color::WHITE {
            true => jpeg::of(&map.texture),
            false => map.texture.data().jpeg.get().and_then(|_| jpeg::encode(&colors.data().texels)),
        };
        let name = match photo {
            Some(photo) => add_image(format!("{stem}-texture{image}.jpg"), files, &|file| file.write_all(&photo)),
            None => add_image(format!("{stem}-texture{image}.png"), files, &|file| write_png(&colors, file)),
        }?;
        let mut lines = format!("map_Kd ./{name}\n");
        // Most readers take no alpha from `map_Kd`. Some read a `map_d` by its alpha, and others by its brightness.
        if let Some(mask) = combine([colors.data().has_alpha.then_some(&colors)], |[texel]| [texel[3]; 4]) {
            let name = add_image(format!("{stem}-opacity{image}.png"), files, &|file| write_png(&mask, file))?;
            lines += &format!("map_d ./{name}\n");
        }
        statements.push(lines);
    }
    files.add(&library, |file| {
        for (number, (material, image)) in materials.iter().zip(numbers).enumerate() {
            writeln!(file, "newmtl material{number}")?;
            write_material(material, file)?;
            file.write_all(image.map_or("", |image| &statements[image]).as_bytes())?;
        }
        Ok(())
    })
}

/// The maps that a library names, if it has exactly the form that every release has written.
fn maps_of_own_library(path: &Path) -> Option<HashSet<String>> {
    let text = fs::read_to_string(Some(path).filter(|path| path.is_file())?).ok()?;
    let (mut lines, mut maps) = (text.lines().peekable(), HashSet::new());
    let mut take = |start: &str| lines.next_if(|line| line.starts_with(start)).map(|line| &line[start.len()..]);
    for number in 0.. {
        match take("newmtl material") {
            Some(found) if found == number.to_string() => {}
            None if number > 0 => break,
            _ => return None,
        }
        for required in ["Kd ", "Ks ", "Ns ", "d ", "illum 2"] {
            take(required)?;
        }
        for optional in ["Ke ", "Pr ", "Pm "] {
            take(optional);
        }
        maps.extend(["map_Kd ./", "map_d ./"].into_iter().filter_map(&mut take).map(str::to_owned));
    }
    lines.next().is_none().then_some(maps)
}

fn has_our_signature(path: &Path) -> bool {
    let header = File::open(path).ok().and_then(|file| png::Decoder::new(BufReader::new(file)).read_info().ok());
    header.is_some_and(|header| {
        header.info().uncompressed_latin1_text.iter().any(|chunk| [&*chunk.keyword, &chunk.text] == PNG_SIGNATURE)
    })
}

fn write_material(material: &MaterialData, library: &mut dyn Write) -> io::Result<()> {
    let params = material.params();
    let color = if params.map(MapSlot::Color).is_some() { Color::WHITE } else { material.color };
    writeln!(library, "Kd {}\nKs {}\nNs {}", rgb(color.to_rgb()), rgb([params.specular; 3]), params.shininess)?;
    writeln!(library, "d {}\nillum 2", material.opacity.clamp(0.0, 1.0))?;
    // A factor means little without the map that it multiplies.
    if params.emissive != Color::BLACK && params.map(MapSlot::Emissive).is_none() {
        writeln!(library, "Ke {}", rgb(params.emissive.to_rgb()))?;
    }
    if params.shading == Shading::Pbr && params.map(MapSlot::MetalRough).is_none() {
        writeln!(library, "Pr {}\nPm {}", params.roughness, params.metallic)?;
    }
    Ok(())
}

/// Readers disagree on whether `Kd` multiplies `map_Kd`, so the colour goes into the image.
fn tinted(texture: &Texture, color: Color, alpha: Alpha) -> Texture {
    let table = |factor: f32| {
        std::array::from_fn::<_, 256, _>(|byte| encode_srgb_byte(decode_srgb(byte as f32 / 255.0) * factor))
    };
    let tables = color.glam().to_array().map(table);
    let opacity = |byte: u8| match alpha {
        Alpha::Opaque => u8::MAX,
        Alpha::Blend => byte,
        Alpha::Mask(cutoff) => u8::MAX * u8::from(f32::from(byte) / 255.0 >= cutoff),
        Alpha::DistanceField => u8::MAX * u8::from(byte > 127),
    };
    let tint = |[texel]: [[u8; 4]; 1]| {
        let [red, green, blue] = [0, 1, 2].map(|channel| tables[channel][usize::from(texel[channel])]);
        [red, green, blue, opacity(texel[3])]
    };
    combine([Some(texture)], tint).unwrap_or_else(|| texture.clone())
}
