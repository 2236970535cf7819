//! Rotations and matrices, against numbers worked out by hand or by the textbook's formulae.

use proptest::{prelude::*, test_runner::RngSeed};

use crate::{
    math::{Matrix, Rotation, Vector},
    scene::Object,
};

#[track_caller]
fn assert_near<const N: usize>(found: [f32; N], expected: [f32; N], tolerance: f32) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() <= tolerance), "{found:?} is not {expected:?}");
}

fn linear(axes: [[f32; 3]; 3]) -> Matrix {
    let [[a, b, c], [d, e, f], [g, h, i]] = axes;
    Matrix::from_columns([a, b, c, 0.0, d, e, f, 0.0, g, h, i, 0.0, 7.0, 8.0, 9.0, 1.0]).unwrap()
}

#[test]
fn a_third_of_a_turn_about_the_diagonal_reads_the_same_in_every_form() {
    // It takes X to Y to Z, as a quarter turn about X and then one about Z do.
    let turn = Rotation::from_quaternion([3.0; 4]);
    assert_near((turn * Vector::X).into(), [0.0, 1.0, 0.0], 1e-6);
    assert_eq!(turn.quaternion(), [0.5; 4]);
    assert_near(turn.angles(), [90.0, 0.0, 90.0], 1e-5);
    for turn in [turn, Rotation::from_quaternion([-0.5; 4])] {
        let (axis, degrees) = turn.get_about();
        assert_near([axis.x, axis.y, axis.z, degrees], [0.577_350_3, 0.577_350_3, 0.577_350_3, 120.0], 1e-5);
    }
    assert_eq!(Rotation::from_quaternion([0.0; 4]).get_about(), (Vector::X, 0.0));
}

#[test]
fn in_gimbal_lock_the_whole_turn_goes_to_x() {
    // After a quarter turn about Y, a turn about Z undoes one about X; after the opposite quarter turn, it adds to it.
    assert_near(Rotation::from([50.0, 90.0, 20.0]).angles(), [30.0, 90.0, 0.0], 1e-4);
    assert_near(Rotation::from([50.0, -90.0, 20.0]).angles(), [70.0, -90.0, 0.0], 1e-4);
}

#[test]
fn a_product_applies_its_right_side_first_and_its_inverse_undoes_it() {
    let matrix =
        Matrix::translation([1.0, 2.0, 3.0]) * Matrix::rotation([0.0, 0.0, 90.0]) * Matrix::scaling([2.0, 4.0, -5.0]);
    let columns = [0.0, 2.0, 0.0, 0.0, -4.0, 0.0, 0.0, 0.0, 0.0, 0.0, -5.0, 0.0, 1.0, 2.0, 3.0, 1.0];
    assert_near(matrix.columns(), columns, 1e-6);
    let inverse = [0.0, -0.25, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0, -0.2, 0.0, -1.0, 0.25, 0.6, 1.0];
    assert_near(matrix.inverse().unwrap().columns(), inverse, 1e-6);
    assert_near([matrix.determinant()], [-40.0], 1e-5);
    assert_eq!((matrix * Matrix::IDENTITY, Matrix::from_columns([1.0; 16])), (matrix, None));
}

#[test]
fn a_matrix_sets_the_position_the_rotation_and_the_scale() {
    let mut object = Object::group();
    object.set_matrix(linear([[0.0, 2.0, 0.0], [-3.0, 0.0, 0.0], [0.0, 0.0, 4.0]]));
    assert_eq!((object.position(), object.scaling()), (Vector::new(7.0, 8.0, 9.0), Vector::new(2.0, 3.0, 4.0)));
    assert_near(object.rotation().angles(), [0.0, 0.0, 90.0], 1e-5);
    assert_eq!(object.set_matrix(Matrix::scaling([-1.0, 1.0, 1.0])).scaling(), Vector::new(-1.0, 1.0, 1.0));
    object.set_matrix(Matrix::scaling([1.0, 0.0, 1.0]));
    assert_eq!((object.scaling(), object.rotation()), (Vector::new(1.0, 0.0, 1.0), Rotation::IDENTITY));
}

#[test]
fn a_shear_stays_until_the_next_matrix() {
    let mut object = Object::group();
    object
        .set_matrix(linear([[1.0, 0.0, 0.0], [0.5, 1.0, 0.0], [0.0, 0.0, 1.0]]))
        .set_position([0.0; 3])
        .scale([2.0; 3]);
    assert_near(object.matrix().point(Vector::Y).into(), [1.0, 2.0, 0.0], 1e-6);
    assert_eq!(object.set_matrix(Matrix::IDENTITY).matrix(), Matrix::IDENTITY);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn angles_give_the_textbooks_quaternion_and_come_back(x in -179f32..179.0, y in -89f32..89.0, z in -179f32..179.0) {
        let [(sx, cx), (sy, cy), (sz, cz)] = [x, y, z].map(|degrees| (degrees.to_radians() / 2.0).sin_cos());
        let quaternion =
            [sx * cy * cz - cx * sy * sz, cx * sy * cz + sx * cy * sz, cx * cy * sz - sx * sy * cz, cx * cy * cz + sx * sy * sz];
        assert_near(Rotation::from([x, y, z]).quaternion(), quaternion, 1e-6);
        assert_near(Rotation::from_quaternion(quaternion).angles(), [x, y, z], 2e-3);
    }

    /// Small whole numbers often give zero, parallel and coplanar axes.
    #[test]
    fn any_matrix_reads_back(
        axes in prop::array::uniform3(prop::array::uniform3(prop_oneof![4 => (-1i8..=1).prop_map(f32::from), 1 => -3f32..3.0])),
        size in prop::sample::select(vec![1e-20, 1.0, 1e20]),
    ) {
        let matrix = linear(axes.map(|axis| axis.map(|number| number * size)));
        assert_near(Object::group().set_matrix(matrix).matrix().columns(), matrix.columns(), 1e-5 * size);
    }
}
