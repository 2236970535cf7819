//! The pointer. Each gesture has one owner from its press to its release: a widget, else a draggable object, else the
//! camera, unless the program claims it.

use glam::Vec2;

use super::{Event, Pointer, Stage};
use crate::{
    camera::CameraData,
    facade::{Facade, FacadeMut},
    input::{Cursor, PointerButton},
    pick::Hit,
    scene::{Layer, ObjectId, SceneData},
    widget::{Hold, Press},
};

/// How many pixels a mouse may wander during a click.
const MOUSE_SLOP: f32 = 3.0;
/// The same for a finger.
const FINGER_SLOP: f32 = 10.0;
/// The longest time between the clicks of a double click.
const DOUBLE_CLICK_SECONDS: f64 = 0.4;

pub(super) struct Gesture {
    owner: Owner,
    button: PointerButton,
    /// The pointer at the press.
    start: Pointer,
    dragging: bool,
}

enum Owner {
    /// A widget or a gizmo, which keeps the gesture to itself.
    Control(Hold),
    /// A draggable object.
    Object(Hold),
    Camera {
        pans: bool,
        before: CameraData,
    },
    Program,
}

/// A click that may be the first of two.
pub(super) struct Click {
    pixel: Vec2,
    button: PointerButton,
    pub age: f64,
}

impl Gesture {
    pub fn cursor(&self) -> Cursor {
        match &self.owner {
            Owner::Control(hold) | Owner::Object(hold) => hold.cursor(),
            Owner::Camera { .. } => Cursor::Default,
            Owner::Program => Cursor::Crosshair,
        }
    }

    /// Whether a second finger makes a pinch of it. An object is what a pinch most often starts on, but a widget that is
    /// being worked keeps its finger, and so does a program.
    pub fn yields_to_pinch(&self, pixel: Vec2) -> bool {
        match self.owner {
            Owner::Camera { .. } | Owner::Object(_) | Owner::Control(Hold::Points(_)) => true,
            Owner::Control(_) => self.start.hit.is_some() && pixel.distance(self.start.pixel) <= FINGER_SLOP,
            Owner::Program => false,
        }
    }

    /// Whether it has hold of something, so that the camera must stay still.
    pub fn holds_something(&self) -> bool {
        !matches!(self.owner, Owner::Camera { .. })
    }
}

impl Stage {
    /// Picks, and brings the hover up to date unless a gesture has captured the pointer.
    pub(super) fn look_under_pointer(&mut self) -> (Pointer, Option<(Hit, Layer)>) {
        let data = self.scene.data();
        let view = data.view(Layer::World);
        let inside = self.pixel.cmpge(Vec2::ZERO).all() && self.pixel.cmple(view.size).all();
        let under = if inside { data.pick_pixel(self.pixel) } else { None };
        let object = match &self.gesture {
            Some(gesture) => gesture.start.object,
            None => {
                let hover = under.as_ref().and_then(|(hit, _)| data.controls.hover_at(&data.graph, hit.object()));
                let part = under.as_ref().map(|(hit, _)| hit.object());
                let object = part.map(|part| data.controls.widget_of(&data.graph, part).unwrap_or(part));
                self.scene.data_mut().controls.hover = hover;
                self.set_hovered(object);
                object
            }
        };
        let pointer = Pointer {
            pixel: self.pixel,
            normalized: view.normalized(self.pixel),
            ray: view.ray(self.pixel),
            hit: under.iter().find(|(_, layer)| *layer != Layer::Screen).map(|(hit, _)| *hit),
            button: self.gesture.as_ref().map(|gesture| gesture.button),
            object,
        };
        self.publish_pointer(&pointer, &under);
        (pointer, under)
    }

    pub(super) fn set_hovered(&mut self, object: Option<ObjectId>) {
        let before = std::mem::replace(&mut self.scene.data_mut().session.hovered, object);
        if before != object {
            self.events.extend(before.map(Event::Leave).into_iter().chain(object.map(Event::Enter)));
        }
    }

    fn slop(&self) -> f32 {
        if self.fingers.is_empty() { MOUSE_SLOP } else { FINGER_SLOP }
    }

    pub(super) fn move_pointer(&mut self, pixel: Vec2) {
        let mut from = std::mem::replace(&mut self.pixel, pixel);
        self.present = true;
        let (pointer, slop) = (self.look_under_pointer().0, self.slop());
        let Some(gesture) = &mut self.gesture else { return self.events.push(Event::Move(pointer)) };
        let SceneData { controls, graph, values, camera, session, light_view, .. } = self.scene.data_mut();
        if let Owner::Control(hold) = &mut gesture.owner {
            return controls.drag(graph, values, hold, pixel);
        }
        if !gesture.dragging {
            if pixel.distance(gesture.start.pixel) <= slop {
                return;
            }
            (gesture.dragging, from) = (true, gesture.start.pixel);
            self.events.push(Event::DragStart(gesture.start.clone()));
        }
        match &mut gesture.owner {
            Owner::Object(hold) => controls.drag(graph, values, hold, pixel),
            Owner::Camera { .. } if light_view.is_some() => {}
            Owner::Camera { pans: true, .. } => camera.data_mut().pan(from, pixel, session.view_size),
            Owner::Camera { pans: false, .. } => camera.data_mut().turn(from, pixel, session.view_size),
            Owner::Control(_) | Owner::Program => {}
        }
        self.events.push(Event::Drag(pointer));
    }

    pub(super) fn press(&mut self, button: PointerButton) {
        // A second press of the same button means that its release was lost.
        self.release(button);
        if self.gesture.is_some() {
            return;
        }
        let (mut start, under) = self.look_under_pointer();
        start.button = Some(button);
        let grabbed = under.as_ref().filter(|_| button == PointerButton::Left);
        if button == PointerButton::Left {
            self.scene.data_mut().controls.stop_typing();
            let data = self.scene.data();
            self.focus(grabbed.and_then(|(hit, _)| data.controls.widget_of(&data.graph, hit.object())));
        }
        let points = (button == PointerButton::Left).then(|| self.take_points(&under)).flatten();
        let data = self.scene.data_mut();
        let press = grabbed.map(|&(hit, _)| Press { hit, pixel: self.pixel, viewport: data.viewport() });
        let owner = match points.or_else(|| data.controls.take_hold(&data.graph, &mut data.values, &press?)) {
            Some(hold) if hold.is_control() => Owner::Control(hold),
            Some(hold) => Owner::Object(hold),
            None if matches!(under, Some((_, Layer::Screen))) => Owner::Control(Hold::Nothing),
            None => Owner::Camera {
                pans: button != PointerButton::Left || data.session.modifiers().shift,
                before: data.camera.data().clone(),
            },
        };
        if !matches!(owner, Owner::Control(_)) {
            self.events.push(Event::Press(start.clone()));
        }
        let is_on_scene = matches!(owner, Owner::Camera { .. } | Owner::Object(_) | Owner::Control(Hold::Points(_)));
        self.scene.data_mut().session.pointer.is_pressed = is_on_scene && button == PointerButton::Left;
        self.scene.data_mut().session.pressed = start.object;
        self.gesture = Some(Gesture { owner, button, start, dragging: false });
    }

    pub(super) fn release(&mut self, button: PointerButton) {
        if self.gesture.as_ref().is_none_or(|gesture| gesture.button != button) {
            return;
        }
        let (pointer, under) = self.look_under_pointer();
        let Some(gesture) = self.take_gesture() else { return };
        match gesture.owner {
            Owner::Control(hold) => {
                let is_click = button == PointerButton::Left && self.pixel.distance(gesture.start.pixel) <= self.slop();
                let is_on_widget = matches!(hold, Hold::Widget(_));
                self.let_go(hold, under.map(|(hit, _)| hit.object()));
                return self.announce_click(gesture.start.object.filter(|_| is_click && is_on_widget));
            }
            Owner::Object(hold) => self.let_go(hold, None),
            Owner::Camera { .. } if button == PointerButton::Left && !gesture.dragging => self.click_for_points(&under),
            Owner::Camera { .. } | Owner::Program => {}
        }
        if gesture.dragging {
            self.last_click = None;
            return self.events.extend([Event::DragEnd(pointer.clone()), Event::Release(pointer)]);
        }
        self.events.extend([Event::Release(pointer.clone()), Event::Click(pointer.clone())]);
        // Two quick clicks on something that counts them must not also move the camera.
        if button == PointerButton::Left && self.is_over_clickable(&under) {
            return self.announce_click(gesture.start.object);
        }
        let reach = 2.0 * self.slop();
        let is_first_of_two = |click: &Click| {
            click.button == button && click.age <= DOUBLE_CLICK_SECONDS && click.pixel.distance(pointer.pixel) <= reach
        };
        match self.last_click.take().filter(is_first_of_two) {
            Some(_) => self.events.push(Event::DoubleClick(pointer)),
            None => self.last_click = Some(Click { pixel: self.pixel, button, age: 0.0 }),
        }
    }

    fn let_go(&mut self, hold: Hold, over: Option<ObjectId>) {
        let SceneData { controls, graph, values, .. } = self.scene.data_mut();
        controls.let_go(graph, values, hold, over);
    }

    /// From here on the gesture only sends events, unless it is a control's.
    pub(super) fn give_gesture_to_program(&mut self) {
        if let Some(gesture) = self.gesture.as_mut().filter(|gesture| !matches!(gesture.owner, Owner::Control(_)))
            && let Owner::Object(hold) = std::mem::replace(&mut gesture.owner, Owner::Program)
        {
            self.let_go(hold, None);
        }
    }

    fn take_gesture(&mut self) -> Option<Gesture> {
        let session = &mut self.scene.data_mut().session;
        (session.pressed, session.pointer.is_pressed) = (None, false);
        self.gesture.take()
    }

    /// Ends the gesture, and puts back whatever it moved.
    pub(super) fn cancel_gesture(&mut self) {
        let Some(gesture) = self.take_gesture() else { return };
        let SceneData { controls, graph, values, camera, .. } = self.scene.data_mut();
        match gesture.owner {
            Owner::Control(hold) => return controls.cancel(graph, values, hold),
            Owner::Object(hold) => controls.cancel(graph, values, hold),
            Owner::Camera { before, .. } if gesture.dragging => *camera.data_mut() = before,
            Owner::Camera { .. } | Owner::Program => {}
        }
        self.events.push(Event::Cancel);
    }

    /// Ends a camera gesture where it is, for a pinch to carry on from.
    pub(super) fn abandon_gesture(&mut self) {
        if self.take_gesture().is_some() {
            self.events.push(Event::Cancel);
        }
    }

    pub(super) fn wheel(&mut self, notches: f32) {
        // Before any move, as at the start of a script, zoom toward the middle.
        let size = self.scene.data().session.view_size;
        if !self.present && self.gesture.is_none() {
            self.pixel = size / 2.0;
        }
        let pointer = self.look_under_pointer().0;
        self.events.push(Event::Wheel(pointer, notches));
        let (pixel, is_free) = (self.pixel, !self.gesture.as_ref().is_some_and(Gesture::holds_something));
        if let Some(camera) = self.seen_camera().filter(|_| is_free) {
            camera.zoom(notches, pixel, size);
        }
    }

    pub(super) fn leave(&mut self) {
        self.present = false;
        let SceneData { controls, graph, .. } = self.scene.data_mut();
        controls.hover = None;
        self.offered_cursor = controls.points.hover(graph, None);
        self.set_hovered(None);
    }
}
