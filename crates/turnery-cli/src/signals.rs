//! Leaving no half-written file behind when the user or the system ends the program.

use turnery::{Error, Outputs, Result};

/// On SIGINT or SIGTERM, removes what `outputs` is writing, and then ends as that signal would have.
#[cfg(unix)]
pub fn clean_up_on_exit(outputs: Outputs) -> Result<()> {
    use signal_hook::{
        consts::{SIGINT, SIGTERM},
        iterator::Signals,
        low_level::emulate_default_handler,
    };
    let mut signals = Signals::new([SIGINT, SIGTERM]).map_err(|cause| Error::io(cause).at("cannot handle signals"))?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            let _ending = ENDING.lock();
            outputs.abandon();
            _ = emulate_default_handler(signal);
        }
    });
    Ok(())
}

/// On Ctrl+C or the closing of the console, removes what `outputs` is writing, and then ends.
#[cfg(windows)]
pub fn clean_up_on_exit(outputs: Outputs) -> Result<()> {
    /// `STATUS_CONTROL_C_EXIT`, which Windows itself would give.
    const INTERRUPTED: i32 = 0xc000_013a_u32.cast_signed();
    let handler = move || {
        let _ending = ENDING.lock();
        outputs.abandon();
        std::process::exit(INTERRUPTED);
    };
    ctrlc::set_handler(handler).map_err(|cause| Error::new(cause).at("cannot handle Ctrl+C"))
}

static ENDING: std::sync::Mutex<()> = std::sync::Mutex::new(());

/// Never returns once a signal is being obeyed, so that the write that it stopped is not reported as a failure.
pub fn yield_to_signal() {
    drop(ENDING.lock());
}
