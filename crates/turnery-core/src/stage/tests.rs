//! Gestures and keys, from raw input to events.
