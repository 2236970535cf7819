use super::*;
use crate::scene_file::{budget::mesh_price, section::Maker, tables::OBJECT};

const MIB: u64 = 1 << 20;

fn within(budget: u64, text: &str) -> Result<Scene> {
    compile(&Document::parse("test.toml", text)?, &TestAssets, budget)
}

fn numbered(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

/// The line that is blamed.
fn refusal(text: &str) -> usize {
    let error = try_load(text).err().unwrap();
    let [found] = error.diagnostics() else { panic!("{error}") };
    assert!(found.kind() == ErrorKind::TooLarge && found.message().ends_with("past its budget of 4 GiB"), "{error}");
    found.line().unwrap()
}

// If any of these were built before it was priced, it would take all the memory that there is.
#[test]
fn whatever_would_take_too_much_memory_is_refused_at_its_table() {
    let text = |shape: &str, words: &str, count: u32| {
        format!("\n[object.a]\nshape = '{shape}'\ntext = '{words}{{}}'\nvalues = ['i']\ncount = {count}")
    };
    assert_eq!(refusal(&text("text", "", 100_000)), 2);
    assert_eq!(refusal(&text("label", &"x".repeat(9999), 100_000)), 2);
    assert_eq!(refusal(&format!("object.{}.count = 1000000", "x".repeat(99_999))), 1);
    assert_eq!(refusal("object.a = { shape = 'lathe', count = 999, segments = ['9999 * i / count', 400] }"), 1);
    assert_eq!(
        refusal(
            "value.n.formula = '2 ^ 11'\nobject.a = { shape = 'lathe', radius = 'i', count = 'n', segments = ['n', 'n'] }"
        ),
        2
    );
    // A lathe of 2048 by 2048 has 4.2 million vertices of 32 bytes, and twice as many triangles of 12: 224 MiB.
    assert_eq!(refusal(&numbered(40, |n| format!("object.a{n} = {{ shape = 'lathe', segments = [2048, 2048] }}"))), 19);
    // A million copies take just under 1 GiB, and three times that with a model of one part.
    assert_eq!(refusal(&numbered(400, |n| format!("object.a{n}.count = 1000000"))), 5);
    assert_eq!(refusal(&numbered(400, |n| format!("object.a{n} = {{ model = 'wedge.obj', count = 1000000 }}"))), 2);
    refusal(&numbered(30_000, |n| format!("object.a{n} = {{ shape = 'torus', radius = {n} }}")));
    refusal(&format!("widget.a = {{ kind = 'choice', options = [{}] }}", "'x',".repeat(150_000)));
}

#[test]
fn what_is_shared_is_charged_once() {
    let balls = |radius: fn(usize) -> usize| {
        numbered(100, |n| format!("object.a{n} = {{ shape = 'sphere', radius = {} }}", radius(n)))
    };
    assert!(within(MIB, &balls(|_| 1)).is_ok() && within(MIB, &balls(|n| n)).is_err());
    let copies = |radius: &str| format!("object.a = {{ shape = 'sphere', count = 100, radius = '{radius}' }}");
    assert!(within(MIB, &copies("1 + time")).is_ok() && within(MIB, &copies("1 + i")).is_err());
}

#[test]
fn a_shape_that_outgrows_the_budget_keeps_its_form_and_one_that_shrinks_gives_room_back() {
    let lathe = |name: &str| {
        format!("value.{name}.start = 10\nobject.{name}_shape = {{ shape = 'lathe', segments = ['{name}', 100] }}\n")
    };
    // A hundred rows take about 0.55 MiB.
    let mut scene = within(MIB, &(lathe("a") + &lathe("b"))).unwrap();
    let rows = |scene: &Scene| {
        ["a_shape", "b_shape"].map(|name| object(scene, name).mesh.as_ref().unwrap().triangle_count() / 200)
    };
    set(&mut scene, "a", 100.0);
    set(&mut scene, "b", 100.0);
    set(&mut scene, "b", 101.0);
    assert_eq!(rows(&scene), [100, 10]);
    let [warning] = &scene.take_diagnostics()[..] else { panic!() };
    assert_eq!((warning.kind(), warning.line()), (ErrorKind::TooLarge, Some(4)));
    set(&mut scene, "a", 10.0);
    set(&mut scene, "b", 100.0);
    assert_eq!(rows(&scene), [10, 100]);
}

#[test]
fn copies_that_outgrow_the_budget_keep_their_count() {
    let mut scene = within(MIB, "value.n.start = 3\nobject.a.count = 'n'").unwrap();
    for (wanted, made) in [(2000.0, 3), (900.0, 900), (5.0, 5), (900.0, 900)] {
        set(&mut scene, "n", wanted);
        assert_eq!(scene.objects().count(), 1 + made);
    }
}

#[test]
fn each_shapes_price_is_no_less_than_its_mesh_and_not_much_more() {
    let points = format!("points = [{}]", numbered(60, |n| format!("[{n}, {}, 0],", n % 7)));
    let profile = format!("profile = [{}]", numbered(30, |n| format!("[{}, {n}],", 1 + n % 2)));
    for variant in OBJECT.variants.iter().filter(|variant| matches!(variant.maker, Maker::Shape(_))) {
        let cases = match variant.name {
            "box" => vec!["".into(), "rounding = 0.1".into()],
            "lathe" => {
                ["", "caps = true\nsweep = 90", &profile, &format!("{profile}\nsmooth = true")].map(String::from).into()
            }
            "surface" => vec!["point = '[u, v, 0]'\ntint = '[x, y, z]'".into()],
            "tube" => vec!["path = 'p'".into(), "path = 'p'\nsegments = [9, 400]".into()],
            "text" | "label" => vec!["text = 'Größe:{}'\nvalues = [12345]".into()],
            "extrude" => vec!["outline = '[cos(6 * u), sin(6 * u)]'\nholes = [[[0, 0], [0.1, 0], [0, 0.1]]]".into()],
            "field" | "streamline" => vec!["vector = '[1, x, 0]'".into()],
            // It is priced for the most that its grid could hold, which takes a field that changes sign at each step.
            "implicit" => vec!["field = 'cos(pi * x) * cos(pi * y) * cos(pi * z)'\nsize = 32\nsegments = 32".into()],
            "curve" => vec!["point = '[u, 0, 0]'".into()],
            "polyline" | "lines" | "points" => vec![points.clone()],
            "mesh" => vec![format!("{points}\ntriangles = [[0, 1, 2]]")],
            _ => vec![String::new()],
        };
        for keys in cases {
            let text = format!("path.p.keys = [[0, 0, 0], [1, 1, 0]]\n[object.a]\nshape = '{}'\n{keys}", variant.name);
            let needed = 1025 + mesh_price(object(&scene(&text), "a").mesh.as_ref().unwrap());
            assert!(within(needed - 1, &text).is_err() && within(needed * 3 / 2, &text).is_ok(), "{text}");
        }
    }
}
