//! What happens when a GPU fails, in a window and off screen alike.

use turnery_core::error::{Error, ErrorKind, Result};
use web_time::{Duration, Instant};

/// A device that fails again this soon after it was opened anew is given up. One that lasts longer was only upset, as
/// by a computer's sleep.
const PROBATION: Duration = Duration::from_secs(60);

/// A GPU, for as long as there is one that works.
pub(crate) struct Failover<Device> {
    device: Option<Device>,
    /// Whether a failure is mended, or is an error.
    may_recover: bool,
    /// Whether the device gave an error, and must be replaced before it is used again.
    is_spent: bool,
    reopened_at: Option<Instant>,
    warning: Option<Error>,
}

impl<Device> Failover<Device> {
    pub fn new(device: Option<Device>, may_recover: bool) -> Self {
        Self { device, may_recover, is_spent: false, reopened_at: None, warning: None }
    }

    pub fn device(&self) -> Option<&Device> {
        self.device.as_ref()
    }

    /// What was done about a failure, once.
    pub fn take_warning(&mut self) -> Option<Error> {
        self.warning.take()
    }

    /// Draws on the device, or on a new one if it fails. `None` leaves the frame to the CPU.
    pub fn draw<Frame>(
        &mut self,
        open: impl Fn() -> Result<Device>,
        draw: impl Fn(&mut Device) -> Result<Frame>,
    ) -> Result<Option<Frame>> {
        if self.is_spent {
            self.device = Some(open()?);
            self.is_spent = false;
        }
        let failure = match self.device.as_mut().map(&draw).transpose() {
            Err(failure) if self.may_recover => failure,
            outcome => {
                self.is_spent = outcome.as_ref().is_err_and(|error| error.kind() == ErrorKind::Device);
                return outcome;
            }
        };
        // The old one goes first, to free its memory and its window.
        self.device = None;
        let mut frame = None;
        if self.reopened_at.is_none_or(|time| time.elapsed() > PROBATION)
            && let Ok(mut device) = open()
            && let Ok(redrawn) = draw(&mut device)
        {
            (self.device, self.reopened_at, frame) = (Some(device), Some(Instant::now()), Some(redrawn));
        }
        let remedy = if frame.is_some() { "it was opened anew" } else { "the CPU draws from now on" };
        self.warning = Some(Error::of(ErrorKind::Device, format_args!("{failure}; {remedy}")));
        Ok(frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Draws on a device that is only the number of frames that it has left.
    fn draw(gpu: &mut Failover<u32>, frames_of_a_new_one: u32) -> Result<Option<()>> {
        let use_up = |left: &mut u32| {
            *left = left.checked_sub(1).ok_or_else(|| Error::of(ErrorKind::Device, "it broke"))?;
            Ok(())
        };
        gpu.draw(|| Ok(frames_of_a_new_one), use_up)
    }

    fn warning(gpu: &mut Failover<u32>) -> Option<String> {
        gpu.take_warning().map(|warning| warning.to_string())
    }

    #[test]
    fn a_device_is_reopened_unless_it_has_just_been() {
        let mut gpu = Failover::new(Some(0), true);
        assert_eq!(draw(&mut gpu, 1), Ok(Some(())));
        assert_eq!(warning(&mut gpu).unwrap(), "it broke; it was opened anew");
        gpu.reopened_at = Instant::now().checked_sub(2 * PROBATION);
        assert_eq!(draw(&mut gpu, 1), Ok(Some(())));
        assert_eq!(draw(&mut gpu, 1), Ok(None));
        assert_eq!(warning(&mut gpu).unwrap(), "it broke; the CPU draws from now on");
        assert_eq!((draw(&mut gpu, 1), warning(&mut gpu)), (Ok(None), None));
    }

    #[test]
    fn without_recovery_a_failure_spoils_only_its_own_frame() {
        let mut gpu = Failover::new(Some(0), false);
        assert_eq!(draw(&mut gpu, 1).unwrap_err().kind(), ErrorKind::Device);
        assert_eq!((draw(&mut gpu, 1), warning(&mut gpu)), (Ok(Some(())), None));
    }
}
