//! Noticing when a path comes to mean other bytes: its file changes, or a folder or a link on the way to it does.

use std::{
    collections::{HashMap, HashSet},
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex},
};

use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher, event::ModifyKind};
use turnery::{Error, ErrorKind, Result};

use super::locked;
use crate::report;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// What an entry of a folder is to the paths that are watched.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Role {
    /// A folder or a link on the way. Only its coming and going matter.
    Step,
    File,
}

/// The watches of one load. Folders are watched, not files, since an editor may replace a file, or it may be missing.
pub struct Watch {
    watcher: RecommendedWatcher,
    folders: HashSet<PathBuf>,
    entries: Arc<Mutex<HashMap<String, Role>>>,
}

/// Case does not matter to the search for a model's files.
fn key(entry: &Path) -> String {
    entry.to_string_lossy().to_lowercase()
}

impl Watch {
    /// `on_change` gets the entry that changed, or an empty path if the system has lost track.
    pub fn new(on_change: impl Fn(PathBuf) + Send + 'static) -> Result<Self> {
        let entries = Arc::<Mutex<HashMap<String, Role>>>::default();
        let known = entries.clone();
        let handle = move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            if event.need_rescan() {
                on_change(PathBuf::new());
            }
            let is_move = matches!(
                event.kind,
                EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
            );
            let matters =
                |path: &PathBuf| locked(&known).get(&key(path)).is_some_and(|&role| is_move || role == Role::File);
            event.paths.into_iter().filter(matters).for_each(&on_change);
        };
        // Our own reading of a file would be an event too.
        let watcher = RecommendedWatcher::new(handle, Config::default().with_event_kinds(EventKindMask::CORE));
        let watcher = watcher.map_err(|cause| Error::of(ErrorKind::Io, cause).at("cannot watch files for changes"))?;
        Ok(Self { watcher, folders: HashSet::new(), entries })
    }

    /// Follows an absolute path as the system would, as far as it exists, and watches each entry that it passes.
    pub fn add(&mut self, file: &Path) {
        let mut path = file.to_owned();
        for _ in 0..MOST_LINKS {
            match self.add_up_to_link(&path) {
                Some(through_link) => path = through_link,
                None => return,
            }
        }
    }

    fn add_up_to_link(&mut self, path: &Path) -> Option<PathBuf> {
        let (mut folder, mut steps) = (PathBuf::new(), path.components());
        while let Some(step) = steps.next() {
            let name = match step {
                Component::Normal(name) => name,
                Component::ParentDir => {
                    folder.pop();
                    continue;
                }
                _ => {
                    folder.push(step);
                    continue;
                }
            };
            let (entry, rest) = (folder.join(name), steps.as_path());
            let role = if rest.as_os_str().is_empty() { Role::File } else { Role::Step };
            // The watch comes before the look, so that nothing can slip in between them.
            self.watch_entry(&folder, &entry, role);
            if entry.symlink_metadata().ok()?.is_symlink() {
                let mut through_link = folder.join(entry.read_link().ok()?);
                through_link.extend(rest);
                return Some(through_link);
            }
            folder = entry;
        }
        None
    }

    fn watch_entry(&mut self, folder: &Path, entry: &Path, role: Role) {
        locked(&self.entries).entry(key(entry)).and_modify(|known| *known = role.max(*known)).or_insert(role);
        // On macOS a watch of the root would wake us for the whole disk.
        let is_top_folder = folder.parent().is_none() && entry.is_dir();
        if is_top_folder || !self.folders.insert(folder.to_owned()) {
            return;
        }
        // A folder on the way that may not be listed, such as /home, is not one that gets replaced.
        if let Err(cause) = self.watcher.watch(folder, RecursiveMode::NonRecursive)
            && role == Role::File
            && folder.is_dir()
        {
            report::warning(format_args!("{} will not reload when it changes: {cause}", report::name(entry)));
        }
    }
}
