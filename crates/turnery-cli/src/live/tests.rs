use std::fs;

use clap::Parser;
use turnery::Info;

use super::*;

#[derive(Parser)]
struct NoOptions {
    #[command(flatten)]
    scene: SceneOptions,
}

/// A followed file in a scratch folder. Each load is known by its numbers of triangles and textures.
struct Followed {
    folder: tempfile::TempDir,
    updates: mpsc::Receiver<Option<(u64, usize)>>,
    live: Live,
}

fn model(triangles: usize) -> String {
    format!("mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\n{}", "f 1 2 3\n".repeat(triangles))
}

fn write(path: &Path, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, bytes).unwrap();
}

impl Followed {
    fn new(file: &str, prepare: impl FnOnce(&Path)) -> Self {
        let (folder, (sender, updates)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        prepare(folder.path());
        let make: Make<Info> = |_, loader, files| loader.load(files).map(|scene| Info::of(&scene));
        let tell = move |update| match update {
            Update::Opened(info, _) | Update::Reloaded(info) => {
                let Info { triangles, textures, .. } = info;
                _ = sender.send(Some((triangles, textures)));
            }
            Update::Failed(_) => _ = sender.send(None),
            Update::Progress(_) => {}
        };
        let options = NoOptions::parse_from(["turnery"]).scene;
        let live = follow(vec![folder.path().join(file)], options, Outputs::new(), make, tell);
        Self { folder, updates, live }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    #[track_caller]
    fn next(&self) -> Option<(u64, usize)> {
        self.updates.recv_timeout(Duration::from_secs(60)).expect("the change was never seen")
    }

    #[track_caller]
    fn wait_for(&self, wanted: Option<(u64, usize)>) {
        while self.next() != wanted {}
    }
}

#[test]
fn folders_may_be_removed_moved_and_made_again() {
    let followed = Followed::new("work/out/a.obj", |folder| write(&folder.join("work/out/a.obj"), model(1)));
    followed.wait_for(Some((1, 0)));
    let take_away: [&dyn Fn() -> std::io::Result<()>; 3] = [
        &|| fs::remove_dir_all(followed.path("work/out")),
        &|| fs::rename(followed.path("work/out"), followed.path("work/old")),
        &|| fs::rename(followed.path("work"), followed.path("older")),
    ];
    for take_away in take_away {
        take_away().unwrap();
        followed.wait_for(None);
        for triangles in [2, 3] {
            write(&followed.path("work/out/a.obj"), model(triangles));
            followed.wait_for(Some((triangles as u64, 0)));
        }
    }
}

#[test]
fn a_file_that_is_broken_at_first_and_a_texture_whose_folder_comes_later_are_followed() {
    let followed = Followed::new("a.obj", |folder| {
        write(&folder.join("a.obj"), "v 1 2");
        write(&folder.join("a.mtl"), "newmtl m\nmap_Kd C:\\art\\wood.png");
    });
    followed.wait_for(None);
    write(&followed.path("a.obj"), model(1));
    followed.wait_for(Some((1, 0)));
    let picture = turnery::Renderer::new(turnery::Backend::Cpu).unwrap().render(&mut turnery::Scene::new(), 1, 1);
    write(&followed.path("Textures/WOOD.png"), picture.unwrap().to_png());
    followed.wait_for(Some((1, 1)));
}

#[test]
#[cfg(unix)]
fn a_link_to_a_folder_may_be_pointed_elsewhere() {
    use std::os::unix::fs::symlink;
    let followed = Followed::new("current/a.obj", |folder| {
        (1..=2).for_each(|version| write(&folder.join(format!("v{version}/a.obj")), model(version)));
        symlink("v1", folder.join("current")).unwrap();
    });
    followed.wait_for(Some((1, 0)));
    symlink("v2", followed.path("next")).unwrap();
    fs::rename(followed.path("next"), followed.path("current")).unwrap();
    followed.wait_for(Some((2, 0)));
    write(&followed.path("v2/a.obj"), model(3));
    followed.wait_for(Some((3, 0)));
}

#[test]
fn our_own_save_is_not_loaded_again() {
    let followed = Followed::new("a.obj", |folder| write(&folder.join("a.obj"), model(1)));
    followed.wait_for(Some((1, 0)));
    followed.live.saved(model(2).into());
    write(&followed.path("next"), model(2));
    fs::rename(followed.path("next"), followed.path("a.obj")).unwrap();
    std::thread::sleep(5 * QUIET);
    write(&followed.path("next"), model(3));
    fs::rename(followed.path("next"), followed.path("a.obj")).unwrap();
    assert_eq!(followed.next(), Some((3, 0)));
}
