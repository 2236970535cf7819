//! Loading files on a thread of their own, and again whenever one of them changes.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex, PoisonError, mpsc},
    time::{Duration, Instant},
};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher, event::AccessKind, event::AccessMode};
use turnery::{Error, Loader, Page, Result, Scene};

use crate::{options::SceneOptions, report};

/// An editor's save is several changes in quick succession; loading waits until they stop for this long.
const QUIET: Duration = Duration::from_millis(60);
/// How often progress is reported, and how long a load may take before it is.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(100);

/// What became of a load.
pub enum Update<T> {
    /// It is taking a while.
    Progress(String),
    /// Files were opened.
    Opened(T),
    /// The open files changed.
    Reloaded(T),
    /// The last good scene should stay.
    Failed(Error),
}

enum Request {
    Open(Vec<PathBuf>),
    Changed(PathBuf),
}

/// The loading thread.
pub struct Live(mpsc::Sender<Request>);

impl Live {
    /// Follows these files instead, if they load.
    pub fn open(&self, files: Vec<PathBuf>) {
        _ = self.0.send(Request::Open(files));
    }
}

/// What is made of the files.
type Make<T> = fn(&Loader, &[PathBuf]) -> Result<T>;

/// Makes a scene, and prints its warnings.
pub fn scene(loader: &Loader, files: &[PathBuf]) -> Result<Scene> {
    let mut scene = loader.load(files)?;
    report::warnings(&mut scene);
    Ok(scene)
}

/// Makes a web page, and prints its warnings.
pub fn page(loader: &Loader, files: &[PathBuf]) -> Result<Page> {
    loader.page(files).inspect(|page| page.warnings().iter().for_each(|warning| report::headed("warning", warning)))
}

/// Loads the files, and again after each change to them or to a file that they name.
pub fn follow<T: 'static>(
    files: Vec<PathBuf>,
    options: SceneOptions,
    make: Make<T>,
    tell: impl FnMut(Update<T>) + Send + 'static,
) -> Result<Live> {
    let (requests, inbox) = mpsc::channel();
    let changes = requests.clone();
    let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        // Our own reading of a file is an event too.
        let is_change =
            |kind| !matches!(kind, EventKind::Access(access) if access != AccessKind::Close(AccessMode::Write));
        let paths = event.into_iter().filter(|event| is_change(event.kind)).flat_map(|event| event.paths);
        paths.for_each(|path| _ = changes.send(Request::Changed(path)));
    });
    let watcher = watcher.map_err(|cause| Error::new(format_args!("cannot watch files for changes: {cause}")))?;
    let watched = Arc::new(Mutex::new(Watched { watcher, files: Vec::new() }));
    let follower = Follower { files: Vec::new(), options, make, watched, tell: Arc::new(Mutex::new(tell)) };
    let live = Live(requests);
    live.open(files);
    std::thread::spawn(move || follower.serve(&inbox));
    Ok(live)
}

/// Locks a mutex, even after a panic elsewhere.
pub fn locked<T: ?Sized>(mutex: &Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Watched {
    watcher: RecommendedWatcher,
    files: Vec<PathBuf>,
}

impl Watched {
    /// Watches the folder, because an editor may replace the file, or it may not exist yet. A link's target counts too.
    fn add(&mut self, file: &Path) {
        let in_real_folder =
            || Some(std::path::absolute(file).ok()?.parent()?.canonicalize().ok()?.join(file.file_name()?));
        for file in [in_real_folder(), file.canonicalize().ok()].into_iter().flatten() {
            let is_new_folder = |folder: &&Path| !self.files.iter().any(|known| known.parent() == Some(folder));
            if let Some(Err(cause)) = file
                .parent()
                .filter(is_new_folder)
                .map(|folder| self.watcher.watch(folder, RecursiveMode::NonRecursive))
            {
                report::aside(format_args!("warning: {} will not reload when it changes: {cause}", file.display()));
            }
            if !self.files.contains(&file) {
                self.files.push(file);
            }
        }
    }
}

struct Follower<T> {
    files: Vec<PathBuf>,
    options: SceneOptions,
    make: Make<T>,
    watched: Arc<Mutex<Watched>>,
    tell: Arc<Mutex<dyn FnMut(Update<T>) + Send>>,
}

impl<T: 'static> Follower<T> {
    fn serve(mut self, inbox: &mpsc::Receiver<Request>) {
        let mut reload_at: Option<Instant> = None;
        loop {
            let wait = reload_at.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
            let update = match inbox.recv_timeout(wait) {
                Ok(Request::Changed(path)) => {
                    reload_at =
                        locked(&self.watched).files.contains(&path).then(|| Instant::now() + QUIET).or(reload_at);
                    continue;
                }
                Ok(Request::Open(files)) => self.load(&files).inspect(|_| self.files = files).map(Update::Opened),
                Err(mpsc::RecvTimeoutError::Timeout) => self.load(&self.files).map(Update::Reloaded),
                Err(mpsc::RecvTimeoutError::Disconnected) => return,
            };
            reload_at = None;
            locked(&self.tell)(update.unwrap_or_else(Update::Failed));
        }
    }

    fn load(&self, files: &[PathBuf]) -> Result<T> {
        let (watched, tell, last_report) = (self.watched.clone(), self.tell.clone(), Mutex::new(Instant::now()));
        let name = files[0].file_name().unwrap_or_default().to_string_lossy().into_owned();
        self.options.texture.iter().for_each(|image| locked(&self.watched).add(image));
        let loader = self.options.loader()?.on_file(move |file| locked(&watched).add(file)).on_progress(move |share| {
            let mut last_report = locked(&last_report);
            if last_report.elapsed() >= PROGRESS_INTERVAL {
                *last_report = Instant::now();
                locked(&tell)(Update::Progress(format!("Loading {name}: {:.0}%", 100.0 * share)));
            }
        });
        (self.make)(&loader, files)
    }
}
