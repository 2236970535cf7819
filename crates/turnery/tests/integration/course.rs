//! Every task of the built-in lessons can be done, by pointer, in its figure.

use turnery::{Harness, Lesson, Loader, Script};

/// For each lesson, the steps that do each of its tasks in turn. A figure stays as its last task left it.
const SOLUTIONS: [&[&str]; 6] = [
    &["drag thickness to 2"],
    &[
        "drag pointer_at to [-0.16, 0.66]",
        "drag aim to 19.5",
        "drag eye to [-0.5, 0, 0]",
        "drag aim to [0.2, 0.5, 1.5]",
        "drag aim to [-0.6, 0.2, 1.5]",
        "drag turn to 60",
        "click cap",
        "drag aim to [0.6, 0.8, 1.5]",
    ],
    &[
        "drag t to 0.33",
        "drag P0 to [-2.2, 1.6, 0]",
        "press 300 60\nrelease",
        "click even\ndrag pearls to 40",
        "drag month to 180",
        "drag shoulder to 10\ndrag elbow to 59",
        "drag shoulder to 69\ndrag elbow to -59",
    ],
    &[
        "drag sweep to 360",
        "press 510 60\nrelease",
        "drag n to 23",
        "drag at to 0.52",
        "drag depth to 0.45\ndrag at to 0",
    ],
    &[
        "drag order to 1",
        "drag weights to 1",
        "drag shift to 1\ndrag factor to 0.5",
        "drag corner to [1, 1]",
        "drag diffuse to 0\ndrag specular to 0",
        "drag specular to 0.5\ndrag n to 100",
    ],
    &[
        "press 60 200\nmove 420 200\nrelease\nwait 2",
        "drag near to 0.2",
        "drag start to [1, 0]\ndrag end to [0, 1]",
        "click through",
        "drag bias to 12",
        "drag filter to 0.3",
        "click blue",
    ],
];

fn solve(lesson: Lesson, solutions: &[&str]) {
    assert!(lesson.warnings().is_empty(), "{:?}", lesson.warnings());
    let tasks = lesson.tasks().to_vec();
    assert_eq!(tasks.len(), solutions.len(), "{tasks:#?}");
    let mut solved = 0;
    for (name, scene) in lesson.into_figures() {
        let (mut harness, prefix) = (Harness::new(scene), format!("{name}."));
        for (task, steps) in tasks.iter().zip(solutions).filter(|(task, _)| task.contains(&prefix)) {
            let goal = task.replace(&prefix, "");
            let script = format!("size 720 450\nexpect !({goal})\n{steps}\nexpect {goal}");
            harness.play(&Script::parse(&name, &script).unwrap()).unwrap_or_else(|error| panic!("{error}"));
            solved += 1;
        }
    }
    assert_eq!(solved, tasks.len());
}

#[test]
fn every_task_of_the_course_is_undone_at_first_and_can_be_done() {
    assert_eq!(Lesson::course().count(), SOLUTIONS.len());
    for (path, solutions) in Lesson::course().zip(SOLUTIONS) {
        solve(Loader::new().lesson(path).unwrap_or_else(|error| panic!("{error}")), solutions);
    }
}

#[test]
fn the_starter_holds_1_at_the_cube_root_of_3_over_4_pi() {
    let lesson = Loader::new().file("lesson.md", Lesson::starter()).lesson("lesson.md").unwrap();
    solve(lesson, &["drag radius to 0.62"]);
}
