//! Loading files on a thread of their own, and again whenever one of them changes.

#[cfg(test)]
mod tests;
mod watch;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::{Duration, Instant},
};

use turnery::{Error, Loader, Outputs, Result};

use self::watch::Watch;
use crate::{options::SceneOptions, report};

/// An editor's save is several changes in quick succession; loading waits until they stop for this long.
const QUIET: Duration = Duration::from_millis(60);
/// How often progress is reported, and how long a load may take before it is.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// What became of a load.
pub enum Update<T> {
    /// It is taking a while.
    Progress(String),
    /// These files were opened.
    Opened(T, Vec<PathBuf>),
    /// The open files changed.
    Reloaded(T),
    /// The last good scene should stay.
    Failed(Error),
}

enum Request {
    Open(Vec<PathBuf>),
    Changed(PathBuf),
    Saved(Vec<u8>),
}

/// The loading thread.
#[derive(Clone)]
pub struct Live(mpsc::Sender<Request>);

impl Live {
    /// Follows these files instead, if they load.
    pub fn open(&self, files: Vec<PathBuf>) {
        _ = self.0.send(Request::Open(files));
    }

    /// Says that we wrote these bytes to the open scene file. Loading them would only clear what can be undone.
    pub fn saved(&self, bytes: Vec<u8>) {
        _ = self.0.send(Request::Saved(bytes));
    }
}

/// What is made of the files.
type Make<T> = fn(&SceneOptions, &Loader, &[PathBuf]) -> Result<T>;

/// Loads the files, and again after each change to them or to a file that they name. `outputs` protects them all.
pub fn follow<T: 'static>(
    files: Vec<PathBuf>,
    options: SceneOptions,
    outputs: Outputs,
    make: Make<T>,
    tell: impl FnMut(Update<T>) + Send + 'static,
) -> Live {
    let (requests, inbox) = mpsc::channel();
    let live = Live(requests.clone());
    live.open(files);
    let (folder, tell) = (std::env::current_dir().unwrap_or_default(), Arc::new(Mutex::new(tell)));
    let follower = Follower { folder, options, outputs, make, tell, requests, open: None, has_loaded: false };
    std::thread::spawn(move || follower.serve(&inbox));
    live
}

/// Locks a mutex, even after a panic elsewhere.
pub fn locked<T: ?Sized>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Follower<T> {
    /// The working folder.
    folder: PathBuf,
    options: SceneOptions,
    outputs: Outputs,
    make: Make<T>,
    tell: Arc<Mutex<dyn FnMut(Update<T>) + Send>>,
    requests: mpsc::Sender<Request>,
    open: Option<Open>,
    has_loaded: bool,
}

/// The files that are followed.
struct Open {
    files: Vec<PathBuf>,
    _watch: Arc<Mutex<Watch>>,
    /// What we last wrote to the first, since it was loaded.
    saved: Option<Vec<u8>>,
}

impl Open {
    fn is_only_our_save(&self, changes: &[PathBuf]) -> bool {
        let (Some(saved), Ok(file)) = (&self.saved, self.files[0].canonicalize()) else { return false };
        changes.iter().all(|path| path.canonicalize().is_ok_and(|path| path == file))
            && std::fs::read(file).is_ok_and(|bytes| bytes == *saved)
    }
}

impl<T: 'static> Follower<T> {
    fn serve(mut self, inbox: &mpsc::Receiver<Request>) {
        let (mut changes, mut failure) = (Vec::new(), None);
        loop {
            match inbox.recv_timeout(if changes.is_empty() && failure.is_none() { Duration::MAX } else { QUIET }) {
                Ok(Request::Changed(path)) if changes.last() == Some(&path) => {}
                Ok(Request::Changed(path)) => changes.push(path),
                Ok(Request::Saved(bytes)) => {
                    if let Some(open) = &mut self.open {
                        open.saved = Some(bytes);
                    }
                }
                Ok(Request::Open(files)) => failure = self.load(files, true).err(),
                Err(mpsc::RecvTimeoutError::Timeout) => {
                    let changes = std::mem::take(&mut changes);
                    match self.open.as_ref().filter(|open| !changes.is_empty() && !open.is_only_our_save(&changes)) {
                        Some(open) => failure = self.load(open.files.clone(), !self.has_loaded).err(),
                        // A failure is told only once the files are quiet, since a half-written one is no news.
                        None => {
                            if let Some(error) = failure.take() {
                                locked(&self.tell)(Update::Failed(error));
                            }
                        }
                    }
                }
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            }
        }
    }

    /// Each load is watched afresh, because the folders of the last may have been replaced.
    fn load(&mut self, files: Vec<PathBuf>, is_new: bool) -> Result<()> {
        // The working folder may be one of those.
        _ = std::env::set_current_dir(&self.folder);
        let changes = self.requests.clone();
        let watch = Arc::new(Mutex::new(Watch::new(move |path| _ = changes.send(Request::Changed(path)))?));
        let made = self.make(&files, watch.clone());
        // A broken file is followed until it is mended, unless it was to take the place of a good one.
        if made.is_ok() || !is_new || !self.has_loaded {
            self.open = Some(Open { files: files.clone(), _watch: watch, saved: None });
        }
        let made = made?;
        self.has_loaded = true;
        locked(&self.tell)(if is_new { Update::Opened(made, files) } else { Update::Reloaded(made) });
        Ok(())
    }

    fn make(&self, files: &[PathBuf], watch: Arc<Mutex<Watch>>) -> Result<T> {
        let (folder, outputs) = (self.folder.clone(), self.outputs.clone());
        let on_file = move |file: &Path| {
            locked(&watch).add(&folder.join(file));
            outputs.protect(file);
        };
        // A load stops at the first broken file, but the others are inputs too.
        files.iter().filter(|file| file.exists()).for_each(|file| on_file(file));
        let (tell, last_report) = (self.tell.clone(), Mutex::new(Instant::now()));
        let name = report::name(Path::new(files[0].file_name().unwrap_or_default()));
        let loader = self.options.loader_reporting(on_file)?.inspector(true).on_progress(move |share| {
            let mut last_report = locked(&last_report);
            if last_report.elapsed() >= PROGRESS_INTERVAL {
                *last_report = Instant::now();
                locked(&tell)(Update::Progress(format!("Loading {name}: {:.0}%", 100.0 * share)));
            }
        });
        (self.make)(&self.options, &loader, files)
    }
}
