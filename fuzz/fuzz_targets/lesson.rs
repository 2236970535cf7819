#![no_main]

use turnery_fuzz::InMemory;
use turnery_lang::{report::Report, scene_file};
use turnery_lesson::{Article, Figure, Origin, Request};

fn figure(request: &Request) -> Figure {
    let source = match &request.origin {
        Origin::Block { source, .. } => source.clone(),
        Origin::File(_) => "value.a = 1".to_owned(),
    };
    let scene = scene_file::load("figure.toml", source.as_bytes(), &InMemory).ok();
    Figure { name: request.name.clone(), scene, source: Some(source) }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut report = Report::new("input.md", text);
    let article = Article::parse(text, &mut report);
    let figures: Vec<_> = article.requests.iter().map(figure).collect();
    let rendered = article.render(&figures, &|_| Ok("data:,".to_owned()), &mut report);
    assert!(!rendered.body.to_ascii_lowercase().contains("<script"), "the lesson's words did not stay text");
    if let Err(error) = report.finish() {
        assert!(!error.to_string().is_empty());
    }
});
