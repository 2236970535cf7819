//! Scenes as data: building, reading, editing and saving a document.

use turnery::{
    Color, Document, ErrorKind, Harness, Item, Loader, Result, Rotation, Scene, Script, Table, Value, Vector, WriteBack,
};

#[test]
fn a_document_declares_what_a_file_can() -> Result<()> {
    let mut document = Document::new("clock.toml");
    document.set("floor", true).set("title", String::from("Clock"));
    document.camera().set("position", Vector::new(0.0, 1.0, 9.0));
    document.inspect().set("bounds", false);
    document.light("sun").set("color", Color::WHITE).set("resolution", 512u32);
    document.widget("speed").set("kind", "slider").set("range", 0.0..=4.0).set("value", 2.0f32).set("anchor", "top");
    document.value("turns").set("start", Value::Number(0.0)).set("rate", "speed");
    document.value("laps").on("turns > 1", "laps + 1").on("turns > 3", "laps + 1");
    document.value("twice").set("formula", "2 * laps");
    document.path("rail").set("keys", vec![[0, 0, 0], [4, 0, 0]]);
    document.track("lift").set("keys", [(0.0, 0), (2.0, 6)]);
    document.object("arm").set("rotation", Rotation::IDENTITY).set("position", "rail(1)");
    let hand = document.object("hand").set("parent", "arm").set("position", (0, "lift", "twice"));
    hand.set("shape", "polyline").set("points", (0..4).map(|x| [x, 0, 0]).collect::<Item>());
    document.object("wedge").set("model", "wedge.obj").set("scale", &[1usize, 2, 3][..]);

    let loader = Loader::new().file("wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
    let mut harness = Harness::new(loader.load_document(&document)?);
    harness.wait(2.0).expect("distance(hand.position, [4, 6, 4]) < 0.001")?;
    assert_eq!(Document::of(harness.scene()).map(Document::root), Some(document.root()));
    assert!(Document::of(&Scene::new()).is_none());
    Ok(())
}

#[test]
fn a_document_is_read_and_edited() -> Result<()> {
    let text = "floor = true # keep\n[object.a]\nshape = 'box'\nsize = [1, 2.0, 3]\n";
    let mut document = Document::parse("a.toml", text)?;
    assert_eq!((document.name(), document.to_toml().as_str()), ("a.toml", text));
    assert_eq!(Document::from_bytes("a.toml", text.as_bytes())?.to_bytes(), text.as_bytes());
    let root: &Table = document.root();
    let a = root.get("object").and_then(Item::as_table).and_then(|objects| objects.table("a")).unwrap();
    assert_eq!(a.iter().map(|(key, _)| key).collect::<Vec<_>>(), ["shape", "size"]);
    assert_eq!(a.get("size").and_then(Item::as_list).and_then(|size| size[1].as_number()), Some(2.0));
    assert_eq!(
        (a.get("shape").and_then(Item::as_text), root.get("floor").and_then(Item::as_bool)),
        (Some("box"), Some(true))
    );

    assert_eq!(document.object("a").remove("size"), Some(Item::from([1, 2, 3])));
    let mut ball = Table::new();
    ball.set("shape", "spere");
    document.root_mut().table_mut("object").set("b", ball);
    assert_eq!(document.to_toml(), "floor = true # keep\n[object.a]\nshape = 'box'\n\n[object.b]\nshape = \"spere\"\n");
    let error = Loader::new().load_document(&document).err().unwrap();
    assert_eq!((error.kind(), error.diagnostics()[0].line()), (ErrorKind::Invalid, Some(6)));
    Ok(())
}

#[test]
fn what_the_user_changed_is_saved() -> Result<()> {
    let text = "camera.position = [0, 0, 9]\n\
        widget.level = { kind = 'slider', anchor = 'top' }\n\
        object.a = { shape = 'sphere', draggable = true, snap = 1 } # free\n\
        object.b = { shape = 'sphere', draggable = true, position = ['-2', 0, 0] }\n";
    let mut harness = Harness::new(Loader::new().load_document(&Document::parse("a.toml", text)?)?);
    let script = "drag level to 0.5\ndrag a to [1, 1, 0]\ndrag b to [-2, 1, 0]\ndrag a to [2, 0, 0]\nkey Ctrl+Z";
    harness.play(&Script::parse("a.script", script)?)?;

    let save = WriteBack::of(harness.scene())?;
    let expected = text.replace("'top'", "'top', value = 0.5").replace("snap = 1", "snap = 1, position = [1, 1, 0]");
    assert_eq!((save.original().to_toml().as_str(), save.document().to_toml()), (text, expected));
    assert_eq!(save.written(), ["widget.level.value", "object.a.position"]);
    assert_eq!(save.warnings().iter().map(|warning| warning.line()).collect::<Vec<_>>(), [Some(4)]);
    save.commit(harness.scene_mut());
    assert!(WriteBack::of(harness.scene())?.written().is_empty());
    Ok(())
}
