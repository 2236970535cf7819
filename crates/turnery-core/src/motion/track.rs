//! Values at moments, and the values between them.

use glam::Vec3;

use super::Keyframe;
use crate::error::{Error, ErrorKind, Result};

/// How a track moves from one key to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// Holds each key until the next.
    Step,
    /// At a steady rate.
    #[default]
    Linear,
    /// Along a Catmull-Rom spline in time. It starts and ends at rest, unless it loops.
    Smooth,
}

/// What a track does after its last key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playback {
    /// Stays there.
    #[default]
    Once,
    /// Starts again from the first key. Give the last key the same value, and there is no jump.
    Loop,
    /// Runs back to the first key, then forward again.
    PingPong,
}

/// A number, vector, colour or rotation that changes with time. [`Scene::animate`](crate::scene::Scene::animate)
/// plays one.
///
/// ```
/// # use turnery_core::{motion::Playback, motion::Track};
/// let height = Track::new([(0.0, 0.0_f32), (2.0, 8.0)])?.playback(Playback::PingPong);
/// assert_eq!((height.sample(0.5), height.sample(3.0)), (2.0, 4.0));
/// # Ok::<(), turnery_core::error::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Track<T> {
    /// In order of time, and never empty.
    keys: Vec<(f64, T)>,
    interpolation: Interpolation,
    playback: Playback,
}

fn mix<T: Keyframe>(from: T, to: T, share: f32) -> T {
    from.stepped(from.step_to(to) * share)
}

impl<T: Keyframe> Track<T> {
    /// A linear track through `(seconds, value)` keys in any order, played once. Two keys at one time make a jump.
    ///
    /// # Errors
    /// If there is no key, or a time or a value is not finite.
    pub fn new(keys: impl IntoIterator<Item = (f64, T)>) -> Result<Self> {
        let mut keys: Vec<(f64, T)> = keys.into_iter().collect();
        if keys.is_empty() {
            return Err(Error::of(ErrorKind::Invalid, "a track needs at least one key"));
        }
        if let Some(index) = keys.iter().position(|&(time, value)| !time.is_finite() || !value.is_finite()) {
            return Err(Error::of(ErrorKind::Invalid, format_args!("key {index} of the track is not finite")));
        }
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Ok(Self { keys, interpolation: Interpolation::default(), playback: Playback::default() })
    }

    /// Chooses how it moves between keys.
    #[must_use]
    pub fn interpolation(self, interpolation: Interpolation) -> Self {
        Self { interpolation, ..self }
    }

    /// Chooses what it does after its last key.
    #[must_use]
    pub fn playback(self, playback: Playback) -> Self {
        Self { playback, ..self }
    }

    /// Its `(seconds, value)` keys, in order of time.
    pub fn keys(&self) -> &[(f64, T)] {
        &self.keys
    }

    /// How it moves between keys.
    pub fn get_interpolation(&self) -> Interpolation {
        self.interpolation
    }

    /// What it does after its last key.
    pub fn get_playback(&self) -> Playback {
        self.playback
    }

    /// Its value at a time. Before the first key it has that key's value.
    pub fn sample(&self, seconds: f64) -> T {
        let time = self.time_within_keys(seconds);
        let index = self.keys[1..].partition_point(|key| key.0 <= time);
        let ((start, from), Some(&(end, to))) = (self.keys[index], self.keys.get(index + 1)) else {
            return self.keys[index].1;
        };
        if time <= start {
            return from;
        }
        let share = ((time - start) / (end - start)) as f32;
        match self.interpolation {
            Interpolation::Step => from,
            Interpolation::Linear => mix(from, to, share),
            Interpolation::Smooth => {
                // De Casteljau's construction needs only blending, so it serves rotations too (Shoemake, 1985).
                let third = (end - start) as f32 / 3.0;
                let (leaving, arriving) = (self.velocity(index) * third, self.velocity(index + 1) * third);
                let mut points = [from, from.stepped(leaving), to.stepped(-arriving), to];
                for point in [0, 1, 2, 0, 1, 0] {
                    points[point] = mix(points[point], points[point + 1], share);
                }
                points[0]
            }
        }
    }

    /// The time after which it no longer changes.
    pub(crate) fn end(&self) -> f64 {
        let (first, last) = self.span();
        if self.playback == Playback::Once || first == last { last } else { f64::INFINITY }
    }

    fn span(&self) -> (f64, f64) {
        (self.keys[0].0, self.keys[self.keys.len() - 1].0)
    }

    fn time_within_keys(&self, seconds: f64) -> f64 {
        let (first, last) = self.span();
        let (elapsed, period) = ((seconds - first).max(0.0), last - first);
        match self.playback {
            Playback::Loop if seconds >= last => (first + elapsed % period).min(last),
            Playback::PingPong if seconds > last => (last - (elapsed % (2.0 * period) - period).abs()).min(last),
            _ => seconds.max(f64::MIN),
        }
    }

    /// The rate of change at a key: the slope of the parabola through it and its neighbours.
    fn velocity(&self, index: usize) -> Vec3 {
        let last = self.keys.len() - 1;
        let (before, after) = match index {
            _ if 0 < index && index < last => (index - 1, index),
            _ if self.playback == Playback::Loop => (last - 1, 0),
            _ => return Vec3::ZERO,
        };
        let [(arriving, time_before), (leaving, time_after)] = [before, after].map(|start| {
            let ((from_time, from), (to_time, to)) = (self.keys[start], self.keys[start + 1]);
            let interval = (to_time - from_time) as f32;
            (from.step_to(to) / interval, interval)
        });
        let velocity = (arriving * time_after + leaving * time_before) / (time_before + time_after);
        // It comes to rest on either side of a jump.
        if velocity.is_finite() { velocity } else { Vec3::ZERO }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        color::Color,
        math::{Glam, Rotation, Vector},
        motion::keyframe::Space,
    };

    #[test]
    fn playback_holds_wraps_or_bounces() {
        let ramp = Track::new([(3.0, 10.0), (1.0, 0.0)]).unwrap();
        let samples = |track: Track<f32>| [f64::NAN, 0.0, 1.5, 3.0, 3.5, 5.5].map(|time| track.sample(time));
        assert_eq!(samples(ramp.clone()), [0.0, 0.0, 2.5, 10.0, 10.0, 10.0]);
        assert_eq!(samples(ramp.clone().playback(Playback::Loop)), [0.0, 0.0, 2.5, 0.0, 2.5, 2.5]);
        assert_eq!(samples(ramp.clone().playback(Playback::PingPong)), [0.0, 0.0, 2.5, 10.0, 7.5, 2.5]);
        assert_eq!(samples(ramp.interpolation(Interpolation::Step)), [0.0, 0.0, 0.0, 10.0, 10.0, 10.0]);
        assert_eq!(samples(Track::new([(1.0, 4.0)]).unwrap().playback(Playback::Loop)), [4.0; 6]);
    }

    #[test]
    fn bad_keys_are_refused() {
        assert!(Track::<f32>::new([]).is_err() && Track::new([(f64::NAN, 0.0)]).is_err());
        assert!(Track::new([(0.0, Rotation::from([f32::NAN; 3]))]).is_err());
    }

    #[test]
    fn a_smooth_track_follows_a_parabola_at_uneven_times_and_eases_at_its_ends() {
        let smooth = |keys: &[(f64, f32)]| Track::new(keys.to_vec()).unwrap().interpolation(Interpolation::Smooth);
        assert!((smooth(&[(0.0, 0.0), (1.0, 1.0), (4.0, 16.0), (4.5, 20.25)]).sample(2.0) - 4.0).abs() < 1e-5);
        assert_eq!(smooth(&[(0.0, 0.0), (1.0, 1.0)]).sample(0.25), 3.0 / 16.0 - 2.0 / 64.0);
        let jump = smooth(&[(0.0, 0.0), (1.0, 0.0), (1.0, 5.0), (2.0, 5.0)]);
        assert_eq!([0.9, 1.0, 1.1].map(|time| jump.sample(time)), [0.0, 5.0, 5.0]);
    }

    #[test]
    fn rotations_turn_steadily_the_shorter_way_and_colours_blend_in_linear_light() {
        let track = Track::new([(0.0, Rotation::about(Vector::Y, 20.0)), (1.0, Rotation::about(Vector::Y, 260.0))]);
        assert!(track.unwrap().sample(0.25).step_to(Rotation::about(Vector::Y, -10.0)).length() < 1e-5);
        assert_eq!(Track::new([(0.0, Color::BLACK), (2.0, Color::WHITE)]).unwrap().sample(1.0).glam().x, 0.5);
    }

    #[test]
    fn a_smooth_loop_of_rotations_has_no_jolt_at_any_key() {
        let keys = [(0.0, [0.0; 3]), (1.0, [70.0, 0.0, 10.0]), (1.7, [20.0, 80.0, 0.0]), (3.0, [0.0; 3])];
        let track = Track::new(keys.map(|(time, degrees)| (time, Rotation::from(degrees)))).unwrap();
        let track = track.interpolation(Interpolation::Smooth).playback(Playback::Loop);
        for time in [1.0, 1.7, 3.0] {
            let [before, at, after] = [-1e-3, 0.0, 1e-3].map(|offset| track.sample(time + offset));
            assert!(before.step_to(at).distance(at.step_to(after)) < 0.03 * at.step_to(after).length());
        }
    }
}
