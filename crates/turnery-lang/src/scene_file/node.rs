//! What an object's or a widget's table stands for in the scene.

use turnery_core::scene::{ObjectId, Scene};

use super::{
    compile::Context,
    form::{Form, Numbers},
};

#[derive(Clone, Copy)]
pub(super) struct Node {
    pub id: ObjectId,
    /// Whether it only holds the copies, to each of which the table's keys apply.
    pub holds_copies: bool,
}

impl Node {
    pub fn context(self) -> Context {
        Context { copies: self.holds_copies.then_some(self.id), ..Context::default() }
    }

    /// How many objects its keys apply to; none once a program has removed it.
    pub fn count(self, scene: &Scene) -> usize {
        scene.get(self.id).map_or(0, |object| if self.holds_copies { object.children().len() } else { 1 })
    }

    /// The object with this index, which is below the count.
    #[inline]
    pub fn instance(self, scene: &Scene, index: usize) -> ObjectId {
        if self.holds_copies { scene[self.id].children()[index] } else { self.id }
    }

    /// Acts on the object, or on each copy, with the numbers that a form gives it.
    #[inline]
    pub fn each(self, scene: &mut Scene, form: &mut Form, mut act: impl FnMut(&mut Scene, ObjectId, Numbers)) {
        for index in 0..self.count(scene) {
            if let Some(numbers) = form.run(index) {
                act(scene, self.instance(scene, index), numbers);
            }
        }
    }
}
