//! Touch: one finger is the pointer, and two pinch and pan.

use std::f32::consts::TAU;

use glam::Vec2;

use super::{Stage, gesture::Gesture};
use crate::{
    facade::{Facade, FacadeMut},
    input::{PointerButton, TouchPhase},
    widget::Press,
};

/// A finger works a control that is this many pixels away, so that none is a smaller target than 44.
const REACH: f32 = 22.0;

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
        let yields = |gesture: &Gesture| gesture.yields_to_pinch(self.pixel);
        let is_mouse_busy = self.fingers.is_empty() && self.gesture.as_ref().is_some_and(Gesture::holds_something);
        if self.fingers.len() == 2 || is_mouse_busy || !self.gesture.as_ref().is_none_or(yields) {
            return;
        }
        if self.gesture.as_ref().is_some_and(Gesture::holds_something) {
            self.cancel_gesture();
        }
        self.abandon_gesture();
        self.fingers.push((finger, pixel));
        if self.fingers.len() == 1 {
            self.scene.data_mut().session.uses_finger = true;
            self.finger_offset = self.offset_to_control(pixel).unwrap_or_default();
            self.move_pointer(pixel + self.finger_offset);
            self.press(PointerButton::Left);
        }
    }

    /// The way from a pixel to the nearest one within reach at which a press works a control.
    fn offset_to_control(&self, pixel: Vec2) -> Option<Vec2> {
        let data = self.scene.data();
        let (viewport, has_reach) = (data.viewport(), data.look.is_adaptive && !data.viewer.is_measuring());
        let ring = |ring: u8| {
            let point = move |step: u8| Vec2::from_angle(f32::from(step) / f32::from(8 * ring).max(1.0) * TAU);
            (0..(8 * ring).max(1)).map(move |step| point(step) * REACH * f32::from(ring) / 5.0)
        };
        (0..=5).filter(|_| has_reach).flat_map(ring).find(|&offset| {
            let press = data.pick_pixel(pixel + offset).map(|(hit, _)| Press { hit, pixel: pixel + offset, viewport });
            press.is_some_and(|press| data.controls.would_work(&data.graph, &data.values, &press))
        })
    }

    fn slide_finger(&mut self, index: usize, pixel: Vec2) {
        let from = std::mem::replace(&mut self.fingers[index].1, pixel);
        match self.fingers[..] {
            [_, _] if !self.gesture.as_ref().is_some_and(Gesture::holds_something) => {
                let (other, size) = (self.fingers[1 - index].1, self.scene.data().session.view_size);
                let Some(camera) = self.seen_camera() else { return };
                camera.pan(from.midpoint(other), pixel.midpoint(other), size);
                let spread = |finger: Vec2| finger.distance(other).max(1.0);
                camera.magnify(spread(pixel) / spread(from), pixel.midpoint(other), size);
            }
            // The finger that stays after a pinch has no gesture, and does nothing.
            [_] if self.gesture.is_some() => self.move_pointer(pixel + self.finger_offset),
            _ => {}
        }
    }
}
