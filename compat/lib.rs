//! Builds and runs the programs in `programs/`.
#![cfg(test)]

mod programs {
    mod building;
    mod controls;
    mod documents;
    mod files;
    mod outputs;
    mod reading;
    mod robot_arm;
}
