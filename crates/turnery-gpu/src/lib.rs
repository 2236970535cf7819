//! Internal to turnery: the wgpu back end.
