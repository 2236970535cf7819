use std::fs;

use super::*;

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        folder.read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

fn new(file: &mut dyn Write) -> io::Result<()> {
    file.write_all(b"new")
}

#[test]
fn a_file_that_cannot_be_placed_puts_the_earlier_ones_back() {
    let folder = tempfile::tempdir().unwrap();
    let [old, fresh, blocked] = ["old", "fresh", "blocked"].map(|name| folder.path().join(name));
    fs::write(&old, "old").unwrap();
    let gate = Gate::new(false);
    let mut transaction = gate.begin();
    [&old, &fresh, &blocked].into_iter().for_each(|path| transaction.add(path, new).unwrap());
    fs::create_dir_all(blocked.join("full")).unwrap();
    assert!(transaction.commit().unwrap_err().to_string().contains("blocked: cannot write it"));
    assert_eq!(fs::read(old).unwrap(), b"old");
    assert_eq!(names(folder.path()), ["blocked", "old"]);
}

#[test]
fn abandoning_removes_what_is_being_written_and_stops_it() {
    let folder = tempfile::tempdir().unwrap();
    let gate = Gate::new(false);
    let written = gate.write(&folder.path().join("a"), |file| {
        assert_eq!(names(folder.path()).len(), 1);
        gate.abandon();
        assert_eq!(names(folder.path()).len(), 0);
        new(file)
    });
    assert!(written.is_err() && gate.write(&folder.path().join("b"), new).is_err());
    assert_eq!(names(folder.path()).len(), 0);
}

#[test]
fn an_input_is_known_by_any_name_but_not_after_its_deletion() {
    let folder = tempfile::tempdir().unwrap();
    let [input, other] = ["input", "other"].map(|name| folder.path().join(name));
    fs::write(&input, "old").unwrap();
    fs::hard_link(&input, &other).unwrap();
    let gate = Gate::new(false);
    gate.protect(&input);
    assert_eq!(gate.write(&other, new).unwrap_err().kind(), ErrorKind::WouldOverwrite);
    fs::remove_file(input).unwrap();
    gate.write(&other, new).unwrap();
}

#[test]
fn an_update_leaves_a_file_that_changed_meanwhile() {
    let folder = tempfile::tempdir().unwrap();
    let (path, gate) = (folder.path().join("scene"), Gate::new(true));
    fs::write(&path, "edited").unwrap();
    assert_eq!(gate.update(&path, b"loaded", b"new").unwrap_err().kind(), ErrorKind::WouldOverwrite);
    assert_eq!((fs::read(&path).unwrap(), names(folder.path()).len()), (b"edited".into(), 1));
    gate.update(&path, b"edited", b"new").unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"new");
}
