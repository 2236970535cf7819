//! The page of a lesson, whose figures share one player.

use glam::Vec2;
use turnery_core::error::{Error, ErrorKind, Result};
use turnery_format::pack::pack;
use turnery_lesson::still_marker;
use turnery_web::LessonDocument;

use super::{Page, players, still};
use crate::Lesson;

/// A lesson's figure on a desktop. Its still picture is finer, since that is what is printed.
const FIGURE_SIZE: Vec2 = Vec2::new(816.0, 510.0);
const FIGURE_RATIO: f32 = 1.5;

pub(super) fn page(Lesson { rendered, figures, warnings }: Lesson) -> Result<Page> {
    let program = if figures.is_empty() { "" } else { players()?.full };
    let (mut body, mut packed) = (rendered.body, Vec::new());
    for (index, (_, mut scene, mut payload)) in figures.into_iter().enumerate() {
        payload.record_words(&scene);
        let package = pack(&payload)?;
        packed.push((package.bytes, package.photos));
        body = body.replacen(&still_marker(index), &still(&mut scene, FIGURE_SIZE, FIGURE_RATIO)?.attributes(), 1);
    }
    let html =
        LessonDocument { title: &rendered.title, language: &rendered.language, body: &body, program, figures: &packed }
            .to_html();
    let warnings = warnings.iter().map(ToString::to_string).collect();
    Ok(Page { html: html.map_err(|cause| Error::of(ErrorKind::TooLarge, cause))?, warnings })
}
