use turnery::{Color, ColorBy, Colormap, Info, Loader, Mesh, Result, Scene, Solidity, Up};

const KIT: &str = "o corner\nv 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\no flag\nf 1 2 3\n";

#[test]
fn a_model_is_viewed_in_part_cut_and_measured() -> Result<()> {
    let loader = Loader::new().file("kit.obj", KIT).up(Up::NegativeZ).view(30.0, 20.0).orthographic(true);
    let loader = loader.color(Color::WHITE).edges(true).floor(false).side_by_side(false).inspector(true);
    let scene = loader.only("*").hide("flag").section(Up::NegativeX, 3.0).load(["kit.obj"])?;
    let (info, solidity) = (Info::of(&scene), Solidity::of(&scene)?);
    assert!(info.up == Up::NegativeZ && info.unit.is_none() && info.joints.is_empty() && info.animations.is_empty());
    assert!(solidity.watertight && solidity.open_edges.is_empty() && solidity.flipped_edges.is_empty());
    assert!((solidity.volume.unwrap() - 4.5).abs() < 1e-4);
    assert_eq!((solidity.shells, solidity.parts), (1, vec!["corner".to_owned()]));
    Ok(())
}

#[test]
fn numbers_show_as_colours() -> Result<()> {
    let mut scene = Scene::new();
    let cloud =
        scene.add(Mesh::points([[0.0; 3], [1.0; 3]])?.with_scalars("heat", [20.0, 90.0])?).set_name("cloud").id();
    scene.set_color_by(cloud, ColorBy::new("heat").colormap(Colormap::Inferno).range(0.0..=100.0).legend(Some("Heat")));
    assert_eq!(scene.color_by(cloud).map(ColorBy::get_colormap), Some(Colormap::Inferno));
    assert_eq!(scene.find_parts(cloud, "cl*")?, [cloud]);
    assert_eq!(Info::of(&scene).scalars, ["heat"]);
    Ok(())
}
