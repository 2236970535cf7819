//! A small editor. Draw on the floor to string pearls; create, select, move, recolour, retexture and delete objects.
//!
//! Each control's label ends with its key. The right button pans, and the wheel zooms.

use turnery::{
    Anchor, App, Button, Choice, Color, Constraint, Control, Event, Frame, Gizmo, Material, Mesh, Object, ObjectId,
    Pointer, PointerButton, Result, Scene, Slider, Spline, Texture, Toggle, Vector, WidgetId,
};

const PEARL_RADIUS: f32 = 0.09;
/// The least distance between the keys of a drawn path; the spline smooths the hand's jitter between them.
const KEY_SPACING: f32 = 0.3;

#[derive(Clone, Copy)]
enum Action {
    Create(usize),
    Retexture,
    Delete,
}

/// An object that the user made.
struct Piece {
    object: ObjectId,
    hue: f32,
    texture: usize,
}

struct Studio {
    draws: WidgetId<bool>,
    handles: WidgetId<usize>,
    hue: WidgetId<f32>,
    buttons: Vec<(WidgetId<bool>, &'static str, Action)>,
    shapes: [Mesh; 3],
    textures: [Option<Texture>; 3],
    pearl: Mesh,
    pieces: Vec<Piece>,
    /// An index into `pieces`.
    selected: Option<usize>,
    /// The keys of the path that is being drawn, for the selected piece.
    stroke: Vec<Vector>,
}

fn main() -> Result<()> {
    let mut scene = Scene::new();
    scene.camera_mut().set_position([0.0, 5.0, 8.0]).look_at([-0.8, 0.0, 0.0]).set_control(Control::Orbit);
    scene.add(Mesh::cylinder(3.4, 0.1)).set_position([0.0, -0.05, 0.0]).set_color(Color::hex(0xc9c4ba));
    let mut studio = Studio::new(&mut scene);
    studio.create(&mut scene, 2, Vector::ZERO);
    App::new("Studio").run(scene, move |scene, frame| studio.update(scene, frame))
}

/// The point of the floor under the pointer.
fn on_floor(pointer: &Pointer) -> Option<Vector> {
    let distance = pointer.ray().hit_plane(Vector::ZERO, Vector::Y)?;
    Some(pointer.ray().at(distance)).filter(|point| point.length() < 3.3)
}

impl Studio {
    fn new(scene: &mut Scene) -> Self {
        let side = Anchor::TopLeft;
        let draws = scene.add_widget(Toggle::new("Draw pearls (P)").anchor(side)).id();
        let handles = scene.add_widget(Choice::new(["Move", "Turn", "Scale"]).label("Handles (G)").anchor(side)).id();
        let hue = scene.add_widget(Slider::new(0.0..=360.0).label("Hue (C)").length(1.0).anchor(side)).id();
        let buttons = [
            ("Box", "1", Action::Create(0)),
            ("Ball", "2", Action::Create(1)),
            ("Vase", "3", Action::Create(2)),
            ("Texture", "T", Action::Retexture),
            ("Remove", "Delete", Action::Delete),
        ];
        let buttons = buttons.map(|(label, key, action)| {
            (scene.add_widget(Button::new(format!("{label} ({key})")).anchor(side)).id(), key, action)
        });
        let vase = Mesh::lathe(|t| 0.55 - 0.22 * (3.4 * t).sin());
        Self {
            draws,
            handles,
            hue,
            buttons: buttons.into(),
            shapes: [Mesh::rounded_cuboid([2.0; 3], 0.12), Mesh::sphere(1.0), vase],
            textures: [None, Some(Texture::checker()), Some(Texture::brick())],
            pearl: Mesh::sphere(PEARL_RADIUS),
            pieces: Vec::new(),
            selected: None,
            stroke: Vec::new(),
        }
    }

    fn update(&mut self, scene: &mut Scene, frame: &Frame) {
        for event in frame.events() {
            match event {
                Event::Press(pointer) if scene.value(self.draws) && pointer.button() == Some(PointerButton::Left) => {
                    if let Some(point) = on_floor(pointer) {
                        frame.claim_gesture();
                        let string = scene.add(Object::group()).set_position(point + Vector::Y * PEARL_RADIUS).id();
                        self.adopt(scene, string);
                        self.extend_stroke(scene, point);
                    }
                }
                Event::Press(pointer) => {
                    let family = std::iter::successors(pointer.object(), |&part| scene.get(part)?.parent());
                    let root = family.last();
                    self.select(scene, self.pieces.iter().position(|piece| Some(piece.object) == root));
                }
                Event::Drag(pointer) if !self.stroke.is_empty() => {
                    on_floor(pointer).into_iter().for_each(|point| self.extend_stroke(scene, point));
                }
                Event::Release(_) => self.stroke.clear(),
                Event::Cancel if !self.stroke.is_empty() => self.act(scene, frame, Action::Delete),
                Event::KeyDown(key) if self.stroke.is_empty() => self.press_key(scene, frame, key),
                _ => {}
            }
        }
        for (button, _, action) in self.buttons.clone() {
            if frame.changed(button) == Some(true) {
                self.act(scene, frame, action);
            }
        }
        self.show_selection(scene);
    }

    fn press_key(&mut self, scene: &mut Scene, frame: &Frame, key: &str) {
        match key {
            "p" | "P" => scene.set_value(self.draws, !scene.value(self.draws)),
            "g" | "G" => scene.set_value(self.handles, (scene.value(self.handles) + 1) % 3),
            "c" | "C" => scene.set_value(self.hue, (scene.value(self.hue) + 40.0) % 360.0),
            _ => {
                if let Some(&(.., action)) = self.buttons.iter().find(|(_, own, _)| own.eq_ignore_ascii_case(key)) {
                    self.act(scene, frame, action);
                }
            }
        }
    }

    fn act(&mut self, scene: &mut Scene, frame: &Frame, action: Action) {
        match (action, self.selected) {
            (Action::Create(shape), _) => {
                // Under the pointer if it is over the floor, else at the next place round a ring.
                let (sin, cos) = (2.4 * self.pieces.len() as f32).sin_cos();
                let place = frame.pointer().and_then(on_floor).unwrap_or(Vector::new(cos, 0.0, sin) * 2.0);
                self.create(scene, shape, place);
            }
            (Action::Retexture, Some(index)) => {
                self.pieces[index].texture = (self.pieces[index].texture + 1) % self.textures.len();
            }
            (Action::Delete, Some(index)) => {
                self.select(scene, None);
                scene.remove(self.pieces.remove(index).object);
                self.stroke.clear();
            }
            (_, None) => {}
        }
    }

    fn create(&mut self, scene: &mut Scene, shape: usize, place: Vector) {
        let half = [0.4, 0.45, 0.8][shape];
        let object = scene.add(&self.shapes[shape]).set_scaling([half; 3]).set_position(place + Vector::Y * half).id();
        self.adopt(scene, object);
    }

    /// Makes an object a piece, and selects it.
    fn adopt(&mut self, scene: &mut Scene, object: ObjectId) {
        scene.set_draggable(object, Constraint::plane(Vector::Y));
        self.pieces.push(Piece { object, hue: (200.0 + 137.0 * self.pieces.len() as f32) % 360.0, texture: 0 });
        self.select(scene, Some(self.pieces.len() - 1));
    }

    fn select(&mut self, scene: &mut Scene, index: Option<usize>) {
        self.show_selection(scene);
        if let Some(old) = std::mem::replace(&mut self.selected, index) {
            scene.set_gizmo(self.pieces[old].object, None);
        }
        index.into_iter().for_each(|index| scene.set_value(self.hue, self.pieces[index].hue));
    }

    /// Adds a key to the path, and strings the pearls along it afresh.
    fn extend_stroke(&mut self, scene: &mut Scene, point: Vector) {
        let is_too_near = self.stroke.last().is_some_and(|&last| (point - last).length() < KEY_SPACING);
        let (Some(index), false) = (self.selected, is_too_near) else { return };
        self.stroke.push(point);
        let string = self.pieces[index].object;
        scene[string].children().to_vec().into_iter().for_each(|pearl| scene.remove(pearl));
        let path = Spline::new(self.stroke.iter().map(|&key| key - self.stroke[0])).constant_speed(true);
        let gaps = (path.length() / (2.0 * PEARL_RADIUS)) as usize;
        for pearl in 0..=gaps {
            scene.add_child(string, &self.pearl).set_position(path.point(pearl as f32 / gaps.max(1) as f32));
        }
    }

    /// Gives the selected piece the look and the handles that the controls ask for.
    fn show_selection(&mut self, scene: &mut Scene) {
        let Some(piece) = self.selected.map(|index| &mut self.pieces[index]) else { return };
        piece.hue = scene.value(self.hue);
        let pearls = scene[piece.object].children().to_vec();
        let plain = Material::phong(Color::hsv(piece.hue, if pearls.is_empty() { 0.6 } else { 0.25 }, 0.9));
        let material = self.textures[piece.texture].iter().cloned().fold(plain, Material::texture);
        for part in pearls.into_iter().chain([piece.object]) {
            scene[part].set_material(material.clone());
        }
        let gizmos = [Gizmo::translate().snap(0.05), Gizmo::rotate().snap(15.0), Gizmo::scale().snap(0.1)];
        scene.set_gizmo(piece.object, (!scene.value(self.draws)).then(|| gizmos[scene.value(self.handles)]));
    }
}
