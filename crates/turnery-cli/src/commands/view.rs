//! `turnery view`.

use std::{
    path::PathBuf,
    sync::{Arc, Mutex, mpsc},
    time::Duration,
};

use turnery::{App, Event, Frame, Outputs, Remote, Result, Scene};

use crate::{
    live::{self, Live, Update, locked},
    options::{BackendOption, ForceOption, SceneOptions, SizeOption},
    report, save,
};

/// A file that loads or fails this quickly does so before the window opens.
const PATIENCE: Duration = Duration::from_millis(300);

#[derive(clap::Args)]
pub struct Arguments {
    /// Models to show together, or one scene file or demo:NAME
    #[arg(value_name = "FILE", required = true)]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub window: WindowOptions,
}

/// What a window takes beside its files.
#[derive(clap::Args)]
pub struct WindowOptions {
    /// Write your input as a script that `play` can run
    #[arg(long, value_name = "SCRIPT")]
    record: Option<PathBuf>,
    #[command(flatten)]
    force: ForceOption,
    #[command(flatten)]
    size: SizeOption,
    #[command(flatten)]
    backend: BackendOption,
    #[command(flatten)]
    scene: SceneOptions,
}

pub fn run(files: Vec<PathBuf>, options: &WindowOptions) -> Result<()> {
    let (outputs, size) = (options.force.outputs()?, options.size.size);
    let mut app = App::new("Turnery").backend(options.backend.backend).size(size.width, size.height);
    if let Some(script) = &options.record {
        files.iter().for_each(|file| outputs.protect(file));
        outputs.check(script).unwrap_or_else(|error| report::bad_usage(format_args!("--record {error}")));
        app = app.record(script).outputs(outputs.clone());
    }
    let remote = app.remote();
    let (first_outcome, first_outcomes) = mpsc::channel();
    let mut first_outcome = Some(first_outcome);
    let file = Arc::new(Mutex::new(files[0].clone()));
    let open_file = file.clone();
    let live = live::follow(files, options.scene.clone(), outputs.clone(), SceneOptions::scene, move |update| {
        match (update, &first_outcome) {
            (Update::Progress(text), _) => remote.notice(text),
            (Update::Opened(scene, files), _) => {
                locked(&open_file).clone_from(&files[0]);
                remote.open(scene);
                first_outcome.take().into_iter().for_each(|first| _ = first.send(Ok(())));
            }
            (Update::Reloaded(scene), _) => remote.reload(scene),
            // With nothing to show in the meantime, a broken file ends the program.
            (Update::Failed(error), Some(first)) => {
                _ = first.send(Err(error));
                remote.close();
            }
            (Update::Failed(error), None) => {
                report::failure(&error);
                remote.notice(error.to_string());
            }
        }
    });
    first_outcomes.recv_timeout(PATIENCE).unwrap_or(Ok(()))?;

    let mut saver = Saver { file, outputs, live: live.clone(), remote: app.remote(), shows_message: false };
    let verbose = options.scene.verbose;
    app.on_start(move |description| report::backend(verbose, &description))
        .on_file_drop(move |files| live.open(files))
        .run(Scene::new(), move |scene, frame| saver.update(scene, frame))?;
    first_outcomes.try_recv().unwrap_or(Ok(()))
}

/// Saves on Ctrl+S, and shows how that went until the user goes on.
struct Saver {
    file: Arc<Mutex<PathBuf>>,
    outputs: Outputs,
    live: Live,
    remote: Remote,
    shows_message: bool,
}

impl Saver {
    fn update(&mut self, scene: &mut Scene, frame: &Frame) {
        for event in frame.events() {
            match event {
                Event::KeyDown(key) if key.eq_ignore_ascii_case("s") && frame.modifiers().is_command() => {
                    let message = self.save(scene).inspect_err(|error| _ = report::failure(error));
                    self.remote.notice(message.unwrap_or_else(|error| error.to_string()));
                    self.shows_message = true;
                }
                _ if !self.shows_message => {}
                Event::Press(_) | Event::KeyDown(_) => {
                    self.remote.notice("");
                    self.shows_message = false;
                }
                _ => {}
            }
        }
    }

    fn save(&self, scene: &mut Scene) -> Result<String> {
        let file = locked(&self.file).clone();
        let saved = save::save(scene, &file, &self.outputs)?;
        self.live.saved(saved.document().to_bytes());
        let left_alone = saved.warnings().iter().map(|warning| format!("\n{}", warning.message()));
        Ok(save::summary(&saved, &file) + &left_alone.collect::<String>())
    }
}
