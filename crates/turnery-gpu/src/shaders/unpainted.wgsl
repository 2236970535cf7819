// Stands in for a paint's program, where there is none.

const IS_PAINTED = false;

fn paint(place: Place) -> vec3f {
    return vec3f(1.0);
}
