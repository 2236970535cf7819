use turnery::{Lesson, Loader, Result};

#[test]
fn a_lesson_gives_its_tasks_and_its_figures() -> Result<()> {
    let lesson: Lesson = Loader::new().lesson("files/lesson.md")?;
    assert_eq!((lesson.title(), lesson.tasks()), ("A lesson", &["ball.size < 0.2".to_owned()][..]));
    assert!(lesson.warnings().is_empty() && Lesson::starter().starts_with('#') && Lesson::course().count() > 0);
    assert_eq!(lesson.into_figures().map(|(name, _scene)| name).collect::<Vec<_>>(), ["ball", "controls", "wedge"]);
    Ok(())
}
