use turnery::{Button, ErrorKind, Font, Label, Mesh, Result, Scene, load_font};

#[test]
fn main() -> Result<()> {
    let font: Font = load_font(concat!(env!("CARGO_MANIFEST_DIR"), "/files/signs.ttf"))?;
    assert_ne!(font, Font::from_bytes(include_bytes!("../files/signs.ttf"))?);
    assert_eq!(Font::from_bytes(vec![0; 99]).unwrap_err().kind(), ErrorKind::Invalid);

    let mut scene = Scene::new();
    scene.set_font(&font);
    scene.add_widget(Button::new("\u{e000}"));
    let label = Label::new("\u{e000} Việt").font(&font);
    assert_eq!(label.get_font(), scene.font());
    scene.add(label);
    // A prism on a triangle.
    let wedge = Mesh::text_with_font("\u{e000}", 1.0, &font);
    assert_eq!(wedge.triangle_count(), 8);
    scene.add(wedge);
    scene.advance(0.0);
    assert_eq!(scene.take_warnings(), [""; 0]);
    Ok(())
}
