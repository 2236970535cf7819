//! Internal to turnery: model files, scene files, expressions and scripts.
