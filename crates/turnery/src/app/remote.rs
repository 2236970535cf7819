use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use turnery_core::{facade::Facade, material::MaterialParams, scene::Scene};

/// Changes what an [`App`](super::App) shows, from any thread, so that slow work never freezes the window.
#[derive(Clone)]
pub struct Remote(Arc<Mutex<Mailbox>>);

#[derive(Default)]
struct Mailbox {
    messages: Vec<Message>,
    wake: Option<Box<dyn Fn() + Send>>,
}

pub(super) enum Message {
    Open(Box<Scene>),
    Reload(Box<Scene>),
    Notice(String),
    Close,
}

/// Works out normals, mipmaps and, where the CPU draws, ray trees on the calling thread, to spare the window's.
fn prepared(scene: Scene) -> Box<Scene> {
    let will_trace = !crate::renderer::may_have_gpu();
    scene.data().graph.for_each_mesh(|placement, mesh| {
        mesh.data().shaded();
        will_trace.then(|| mesh.data().tree());
        for (map, encoding) in placement.object.material().data().params().maps.iter().zip(MaterialParams::ENCODINGS) {
            map.iter().for_each(|map| _ = map.texture.data().smaller_levels(encoding));
        }
    });
    Box::new(scene)
}

impl Remote {
    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    fn mailbox(&self) -> MutexGuard<'_, Mailbox> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send(&self, message: Message) {
        let mut mailbox = self.mailbox();
        mailbox.messages.push(message);
        mailbox.wake.iter().for_each(|wake| wake());
    }

    pub(super) fn set_wake(&self, wake: impl Fn() + Send + 'static) {
        self.mailbox().wake = Some(Box::new(wake));
    }

    pub(super) fn take_messages(&self) -> Vec<Message> {
        std::mem::take(&mut self.mailbox().messages)
    }

    /// Shows another scene, and clears the notice.
    pub fn open(&self, scene: Scene) {
        self.send(Message::Open(prepared(scene)));
    }

    /// Shows a new version of the scene, and clears the notice. The clock and whatever the user changed stay.
    ///
    /// Handles from the old version find nothing in the new one, and indexing with one panics: find things by name.
    pub fn reload(&self, scene: Scene) {
        self.send(Message::Reload(prepared(scene)));
    }

    /// Shows a message over the scene, such as progress or an error; an empty one clears it.
    pub fn notice(&self, text: impl Into<String>) {
        self.send(Message::Notice(text.into()));
    }

    /// Closes the window.
    pub fn close(&self) {
        self.send(Message::Close);
    }
}
