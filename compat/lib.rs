//! Builds and runs the programs in `programs/`.
#![cfg(test)]

mod programs {
    #[rustfmt::skip]
    #[allow(unused, irrefutable_let_patterns, clippy::all, reason = "it is generated, and only compiled")]
    mod api_0_1_0;
    #[rustfmt::skip]
    #[allow(unused, irrefutable_let_patterns, clippy::all, reason = "it is generated, and only compiled")]
    mod api_0_1_1;
    mod building;
    mod controls;
    mod documents;
    mod figures;
    mod files;
    mod fonts;
    mod inspecting;
    mod layout;
    mod lessons;
    mod looks;
    mod outputs;
    mod reading;
    mod robot_arm;
    mod sensing;
}
