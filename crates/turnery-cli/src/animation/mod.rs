//! Animations: GIF, APNG and numbered frames.

mod apng;
mod gif;
mod output;
mod palette;
mod reel;

use std::{ops::Range, path::Path};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use turnery::{Outputs, Renderer, Result, Scene, Value};

pub use self::output::Output;
use self::reel::Reel;
use crate::{
    options::{Size, seconds},
    report,
};

const DEFAULT_SECONDS: f64 = 4.0;
const SECONDS_A_SLIDE: f64 = 3.0;
const DEFAULT_FPS: f64 = 25.0;
const MAX_FRAMES: usize = 100_000;
/// Browsers slow down a GIF whose frames last less than two hundredths of a second.
const MAX_GIF_FPS: f64 = 50.0;

/// What happens in an animation, and for how long.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Animation (OUT.gif, OUT.apng or frames/%04d.png)")]
pub struct AnimationOptions {
    /// How long it lasts [default: 4, or 3 for each slide]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    duration: Option<f64>,
    /// Frames a second [default: 25]
    #[arg(long, value_parser = frame_rate)]
    fps: Option<f64>,
    /// Circle the scene once
    #[arg(long)]
    turntable: bool,
    /// Run a widget or a value from one number to another; repeat it for more
    #[arg(long, value_name = "NAME=FROM..TO", value_parser = sweep)]
    sweep: Vec<Sweep>,
}

#[derive(Clone, Debug, PartialEq)]
struct Sweep {
    name: String,
    ends: [f64; 2],
}

fn frame_rate(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|fps| (0.1..=1000.0).contains(fps)).ok_or("give frames a second from 0.1 to 1000")
}

fn sweep(text: &str) -> Result<Sweep, &'static str> {
    let number = |digits: &str| digits.trim().parse().ok().filter(|number: &f64| number.is_finite());
    let parse = || {
        let (name, range) = text.split_once('=')?;
        // With three dots it could be 0 to 0.5, or 0 to 5.
        let (from, to) = range.split_once("..").filter(|_| !range.contains("..."))?;
        Some(Sweep { name: name.trim().to_owned(), ends: [number(from)?, number(to)?] })
    };
    parse().ok_or("write it as NAME=FROM..TO, such as angle=0..360")
}

fn progress(frames: usize, doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {bar:32} {pos}/{len}, {eta} left").expect("the template is valid");
    ProgressBar::new(frames as u64).with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear)
}

impl AnimationOptions {
    /// Whether any of these options was given.
    pub fn is_used(&self) -> bool {
        self.duration.is_some() || self.fps.is_some() || self.turntable || !self.sweep.is_empty()
    }

    /// The animation that `path` asks for, if any. Ends the program if the options do not suit the path.
    pub fn output<'a>(&self, path: &'a Path, outputs: &'a Outputs) -> Option<Output<'a>> {
        let output = Output::named(path, outputs);
        if output.is_none() && self.is_used() {
            let cause = "an animation's name ends in .gif or .apng, or is like frames/%04d.png";
            report::bad_usage(format_args!("{}: {cause}", report::name(path)));
        }
        if output.as_ref().is_some_and(Output::is_gif) && self.fps() > MAX_GIF_FPS {
            report::bad_usage(format_args!(
                "a GIF plays at most {MAX_GIF_FPS} frames a second; an .apng can go faster"
            ));
        }
        if self.frames() > MAX_FRAMES {
            report::bad_usage(format_args!("that makes {} frames, and the limit is {MAX_FRAMES}", self.frames()));
        }
        output
    }

    fn fps(&self) -> f64 {
        self.fps.unwrap_or(DEFAULT_FPS)
    }

    fn frames(&self) -> usize {
        ((self.duration.unwrap_or(DEFAULT_SECONDS) * self.fps()).round() as usize).max(1)
    }

    /// Draws every frame, and only then writes the output.
    pub fn render(&self, scene: &mut Scene, renderer: &mut Renderer, size: Size, output: &Output) -> Result<()> {
        let slides = self.slides(scene);
        let duration = self.duration.or((slides.len() > 1).then_some(SECONDS_A_SLIDE * slides.len() as f64));
        Self { duration, ..self.clone() }.render_through(slides, scene, renderer, size, output)
    }

    /// The slides that it walks through: from the one that is shown to the last, unless a sweep chooses them.
    fn slides(&self, scene: &Scene) -> Range<usize> {
        match scene.named_value("slide").filter(|_| self.sweep.iter().all(|sweep| sweep.name != "slide")) {
            Some(Value::Number(first)) => first as usize..scene.slide_count(),
            _ => 0..0,
        }
    }

    fn render_through(
        &self,
        slides: Range<usize>,
        scene: &mut Scene,
        renderer: &mut Renderer,
        size: Size,
        output: &Output,
    ) -> Result<()> {
        let slide_at = |frame: usize| slides.start + frame * slides.len() / self.frames();
        output.check(self.frames())?;
        let mut reel = output.new_reel(size, self.fps())?;
        let bar = progress(self.frames(), "drawing");
        for frame in bar.wrap_iter(0..self.frames()) {
            if slide_at(frame) != slide_at(frame.saturating_sub(1)) {
                scene.show_slide(slide_at(frame));
            }
            self.pose(scene, frame)?;
            let picture = renderer.render(scene, size.width, size.height)?;
            bar.suspend(|| report::warnings(scene));
            reel.push(&picture).map_err(|cause| output.failure(cause))?;
        }
        output.write(&reel)
    }

    /// A sweep reaches its end on the last frame. The clock and the turntable stop a frame short, so that they loop.
    fn pose(&self, scene: &mut Scene, frame: usize) -> Result<()> {
        let share = frame as f64 / (self.frames() - 1).max(1) as f64;
        for Sweep { name, ends: [from, to] } in &self.sweep {
            let set = scene.set_named_value(name, Value::Number(from * (1.0 - share) + to * share));
            set.map_err(|error| error.at(format_args!("cannot sweep {name}")))?;
            // Only a widget that plays has this.
            _ = scene.set_named_value(&format!("{name}.playing"), Value::Bool(false));
        }
        let step = if frame == 0 { 0.0 } else { 1.0 };
        // At time 0 exactly a model is at rest, which would be a jolt in its loop.
        scene.advance((step / self.fps()).max(f64::MIN_POSITIVE));
        if self.turntable {
            scene.camera_mut().circle((-360.0 * step / self.frames() as f64) as f32);
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sweep_reaches_both_its_ends_while_the_clock_runs() -> Result<()> {
        let mut scene = Scene::new();
        let size = scene.add_widget(turnery::Slider::new(0.0..=10.0).name("size")).id();
        let sweep = vec![sweep("size=8..2").unwrap()];
        let options = AnimationOptions { duration: Some(1.5), fps: Some(2.0), turntable: false, sweep };
        for (frame, expected) in [(0.0, 8.0), (0.5, 5.0), (1.0, 2.0)].into_iter().enumerate() {
            options.pose(&mut scene, frame)?;
            assert_eq!((scene.time() as f32, scene.value(size)), expected);
        }
        Ok(())
    }

    #[test]
    fn a_sweep_is_a_name_and_two_finite_numbers() {
        assert_eq!(sweep("a b=-1.5..-2e1"), Ok(Sweep { name: "a b".into(), ends: [-1.5, -20.0] }));
        assert!(["a", "a=1", "a=1..", "a=0...5", "a=0..inf"].iter().all(|text| sweep(text).is_err()));
    }
}
