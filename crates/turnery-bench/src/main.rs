//! Turnery's side of the benchmarks in `bench/`. Each measure prints one line of JSON.

mod figures;
mod frames;
mod rays;
mod timing;

use std::error::Error;

type Measured = Result<serde_json::Value, Box<dyn Error>>;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let measured = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["nodes", count] => frames::moving_nodes(count.parse()?),
        ["orbit", file] => frames::orbit(file, turnery::Backend::Auto),
        ["orbit-gpu", file] => frames::orbit(file, turnery::Backend::Gpu),
        ["window", file] => frames::window(file),
        ["drag", file] => frames::drag(file),
        ["labels", count] => figures::labels(count.parse()?),
        ["trail"] => figures::line(true),
        ["line"] => figures::line(false),
        ["rays", folder] => rays::closest_hits(folder.as_ref()),
        ["hover", count] => rays::hover(count.parse()?),
        ["tobj", file] => {
            let (models, _) = tobj::load_obj(file, &tobj::LoadOptions { triangulate: true, ..Default::default() })?;
            Ok(
                serde_json::json!({ "triangles": models.iter().map(|model| model.mesh.indices.len() / 3).sum::<usize>() }),
            )
        }
        _ => Err("bench/run starts this program".into()),
    };
    println!("{}", measured?);
    Ok(())
}
