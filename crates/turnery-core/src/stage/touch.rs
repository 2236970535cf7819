//! Touch: one finger is the pointer, and two pinch and pan.

use glam::Vec2;

use super::{Stage, gesture::Gesture};
use crate::{
    facade::{Facade, FacadeMut},
    input::{PointerButton, TouchPhase},
};

impl Stage {
    pub(super) fn touch(&mut self, finger: u64, phase: TouchPhase, pixel: Vec2) {
        let index = self.fingers.iter().position(|&(id, _)| id == finger);
        match (phase, index) {
            (TouchPhase::Start, None) => self.land_finger(finger, pixel),
            (TouchPhase::Start | TouchPhase::Move, Some(index)) => self.slide_finger(index, pixel),
            (TouchPhase::End | TouchPhase::Cancel, Some(index)) => {
                if phase == TouchPhase::End {
                    self.release(PointerButton::Left);
                } else {
                    self.cancel_gesture();
                }
                self.fingers.remove(index);
                self.leave();
            }
            (_, None) => {}
        }
    }

    fn land_finger(&mut self, finger: u64, pixel: Vec2) {
        if self.fingers.len() == 2 || self.gesture.as_ref().is_some_and(Gesture::holds_something) {
            return;
        }
        self.abandon_gesture();
        self.fingers.push((finger, pixel));
        if self.fingers.len() == 1 {
            self.move_pointer(pixel);
            self.press(PointerButton::Left);
        }
    }

    fn slide_finger(&mut self, index: usize, pixel: Vec2) {
        let from = std::mem::replace(&mut self.fingers[index].1, pixel);
        match self.fingers[..] {
            [_, _] if !self.gesture.as_ref().is_some_and(Gesture::holds_something) => {
                let (other, size) = (self.fingers[1 - index].1, self.scene.data().session.view_size);
                let camera = self.scene.camera_mut().data_mut();
                camera.pan(from.midpoint(other), pixel.midpoint(other), size);
                let spread = |finger: Vec2| finger.distance(other).max(1.0);
                camera.magnify(spread(pixel) / spread(from), pixel.midpoint(other), size);
            }
            // The finger that stays after a pinch has no gesture, and does nothing.
            [_] if self.gesture.is_some() => self.move_pointer(pixel),
            _ => {}
        }
    }
}
