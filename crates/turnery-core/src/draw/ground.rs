//! What lies under the content. It is laid out with Y up, and then turned to the scene's own axes.

use std::borrow::Cow;

use super::{DrawLight, batching::Item, contact::Contact, floor};
use crate::{
    look::Look,
    math::{Aabb, Up, Upright},
    studio::Studio,
};

/// The floor and the grid. It keeps what is dear to make from frame to frame.
#[derive(Default)]
pub(super) struct Ground {
    contact: Contact,
}

impl Ground {
    /// The floor and the grid that a scene asks for.
    pub fn items(&mut self, studio: &Studio, look: &Look, content: &[Item], lights: &[DrawLight]) -> Vec<Item<'_>> {
        let (content, lights) = stood_upright(content, lights, look.upright);
        let bounds = content.iter().map(Item::bounds).fold(Aabb::EMPTY, Aabb::union);
        let bounds =
            studio.subject.map(|subject| subject.intersection(bounds)).filter(|it| !it.is_empty()).unwrap_or(bounds);
        let mut items = Vec::new();
        if look.floor {
            items.extend(floor::shadow_catcher(studio.ground, bounds, &lights).filter(|_| studio.lamp.is_none()));
            items.extend(self.contact.item(floor::level(studio.ground, bounds), bounds, &content));
        }
        if look.grid {
            items.extend(floor::grid(studio.ground, bounds));
        }
        items.iter().map(|item| item.moved(look.upright.placement())).collect()
    }
}

fn stood_upright<'a, 'mesh>(
    content: &'a [Item<'mesh>],
    lights: &'a [DrawLight],
    upright: Upright,
) -> (Cow<'a, [Item<'mesh>]>, Cow<'a, [DrawLight]>) {
    if upright.0 == Up::Y {
        return (content.into(), lights.into());
    }
    let from_world = upright.placement().inverse();
    let turned = |light: &DrawLight| DrawLight {
        position: upright.of_world(light.position),
        direction: upright.of_world(light.direction),
        ..light.clone()
    };
    (content.iter().map(|item| item.moved(from_world)).collect(), lights.iter().map(turned).collect())
}
