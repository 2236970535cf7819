//! Internal to turnery: the CPU ray-tracing back end.
