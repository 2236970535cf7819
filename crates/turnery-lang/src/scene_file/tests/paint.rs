use turnery_core::material::Paint;

use super::*;

fn paint<'a>(scene: &'a Scene, name: &str) -> &'a Paint {
    object(scene, name).material.data().params().paint.as_ref().unwrap()
}

#[test]
fn values_and_a_copys_index_are_uniforms_of_one_program() {
    let mut scene =
        scene("value.k = 2\nobject.a = { shape = 'box', count = 2, paint = '[x * (k + 1), y * (i + 5), 0.5]' }");
    let before = paint(&scene, "a[0]").clone();
    set(&mut scene, "k", 7.0);
    assert_eq!(
        [&before, paint(&scene, "a[0]"), paint(&scene, "a[1]")].map(|it| it.uniforms.clone()),
        [[3.0, 5.0], [8.0, 5.0], [8.0, 6.0]]
    );
    assert_eq!(paint(&scene, "a[1]").program.id, before.program.id);
}

#[test]
fn what_a_pixel_cannot_do_is_refused() {
    let long = format!(
        "[1, 1, 1] * ({})",
        (0..80).map(|k| format!("noise([x, y, z] * {k}.5)")).collect::<Vec<_>>().join(" + ")
    );
    for (paint, message) in [
        ("rail(x)", "cannot read a path or a track"),
        ("[sum(k, 0, 9 * x, k), 0, 0]", "number of terms differs"),
        ("[sum(k, 0, 2000, k * x), 0, 0]", "may have 1000 terms"),
        ("[sum(k, 1, 900, noise([k, x, y])), 0, 0]", "may take 50000 operations"),
        (&long, "at most 8000 operations"),
        ("x", "expected a colour"),
    ] {
        let text =
            format!("path.rail.keys = [[0, 0, 0], [1, 1, 1]]\nobject.a = {{ shape = 'box', paint = '{paint}' }}");
        let error = try_load(&text).err().unwrap().to_string();
        assert!(error.contains(message) && error.contains("test.toml:2"), "{error}");
    }
}
