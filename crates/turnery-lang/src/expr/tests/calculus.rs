//! Derivatives, sums and noise, held to closed forms and to differences.

use super::*;

/// Calls of every function of numbers, and some other terms, all of `u` and `v`.
fn smooth_terms() -> Vec<String> {
    let arguments = ["0.2 + u * v", "0.9 - u / 3 + v ^ 2", "0.5 + u * u - v / 7"];
    let others = [
        "if(u < v, u * v, sqrt(-1 - u))",
        "cross([u, v, 1], [v, 2, u])",
        "(u + 3) % v",
        "(-u) ^ 3",
        "reflect([u, v, 1], [v, 2, u])",
        "inverse(rows([u, v], [2, u * v]))",
        "rotation([u, v, 1], 100 * u) * [1, v, 3]",
        "noise([u, v]) + noise([3 * u, v, u * v]) + noise([u, v, -u, 7 * v])",
        "sum(k, 1, größe, sum(j, 1, k, sin(j * u + k * v)))",
        "diff(u ^ 3 * sin(v * u), u)",
        "sqrt(max(u - 1, 0)) + v",
    ];
    let calls = FUNCTIONS.iter().filter(|function| function.0 != "random").filter_map(|(name, parameters, _)| {
        let call = format!("{name}({})", arguments.get(..parameters.len())?.join(", "));
        evaluate(&call.replace(" u", " 1").replace(" v", " 1"), &scene()).is_ok().then_some(call)
    });
    calls.chain(others.map(String::from)).collect()
}

#[test]
fn diff_and_dual_numbers_agree_with_differences_for_every_function() {
    let terms = smooth_terms();
    assert!(terms.len() > 50, "{terms:?}");
    for text in terms {
        let at = |text: &str, u, v| program(text).differentiator::<1>(0).run(&[u, v])[0];
        let step = 1e-6;
        let by_u = (at(&text, 0.3 + step, 0.4).value - at(&text, 0.3 - step, 0.4).value) / (2.0 * step);
        let by_v = (at(&text, 0.3, 0.4 + step).value - at(&text, 0.3, 0.4 - step).value) / (2.0 * step);
        let written = ["u", "v"].map(|name| at(&format!("diff({text}, {name})"), 0.3, 0.4).value);
        for [exact_u, exact_v] in [at(&text, 0.3, 0.4).slopes, written] {
            let error = (exact_u - by_u).abs() + (exact_v - by_v).abs();
            assert!(error < 1e-6, "{text}: {exact_u} {by_u} {exact_v} {by_v}");
        }
    }
}

#[test]
fn derivatives_have_their_closed_forms() {
    assert_numbers(&[
        ("diff(größe ^ größe, größe)", &[27.0 * (3f64.ln() + 1.0)]),
        ("diff(diff(diff(sin(2 * time), time), time), time)", &[-8.0 * 5f64.cos()]),
        ("diff(diff(größe ^ 2 * time ^ 3, größe), time)", &[6.0 * 3.0 * 6.25]),
        ("diff([cos(time), sin(time), größe], time)", &[-(2.5f64.sin()), 2.5f64.cos(), 0.0]),
        ("diff(pad.x ^ 2 * pad.y, pad)", &[0.25, 0.0625]),
        ("diff([pad.x * pad.y, pad.y ^ 3], pad)", &[0.5, 0.25, 0.0, 0.75]),
        ("diff(length(hand.position), hand.position)", &[1.0 / 5f64.sqrt(), 2.0 / 5f64.sqrt(), 0.0]),
        // At 0, the terms of a polynomial with low powers must not give 0 times infinity.
        ("diff(diff(sum(k, 0, 4, speed ^ k), speed), speed)", &[2.0]),
        ("sum(k, 1, 3, diff(k ^ 2, k))", &[12.0]),
    ]);
    assert_errors(&[
        ("diff(time, 2 * time)", "by the name of a parameter or a value"),
        ("diff(time, tme)", "did you mean `time`?"),
        ("diff(time, on)", "found a boolean"),
        ("diff([pad, 1], pad)", "must be square"),
    ]);
}

#[test]
fn sums_have_their_closed_forms() {
    assert_numbers(&[
        ("sum(k, 1, 10000, k)", &[50_005_000.0]),
        ("sum(k, -1, größe + 0.9, [k, k ^ 2])", &[5.0, 15.0]),
        ("sum(k, 3, speed, 1 / 0)", &[0.0]),
        ("sum(k, 1, 10, sum(j, 1, k, j))", &[220.0]),
        ("sum(k, 1, 2, sum(k, 1, 3, k)) + sum(größe, 1, größe, größe)", &[18.0]),
        ("sum(k, 0, 0.3 / 0.1, k > 0)", &[3.0]),
    ]);
    assert!(first_number("sum(k, 1, 0 / speed, 1)").is_nan());
    assert_eq!(program("sum(k, 1, i, k)").run(100), [5050.0]);
    assert!(!program("sum(k, 1, 3, sin(k * time * speed))").varies_with_time());
    assert!(["sum(k, 1, 3, k * time)", "sum(k, 1, time, 1)"].iter().all(|text| program(text).varies_with_time()));
}

#[test]
fn work_past_the_limits_is_refused() {
    assert_errors(&[
        ("sum(k, 0, 10000, k)", "at most 10000 terms, but this has 10001"),
        ("sum(k, 1, 1e12 * größe, k)", "too much work"),
        ("sum(a, 1, 999, sum(b, 1, 999, sum(c, 1, 999, a * b * c)))", "nested sums may take at most"),
        ("sum(a, 1, 999 * größe, sum(b, 1, 999 * größe, sum(c, a, 999 * größe, a * b * c)))", "too much work"),
        (&format!("{}1{}", "sum(k, 1, 1, ".repeat(9), ")".repeat(9)), "at most 8 deep"),
        (
            &format!("{}noise([time, time ^ 2, sin(time), exp(time)]){}", "diff(".repeat(90), ", time)".repeat(90)),
            "at most 500000 operations",
        ),
        (&format!("{}time{}", "diff(".repeat(190), ", time)".repeat(190)), "at most 100 deep"),
        ("sum(1, 1, 2, 3)", "expected a name"),
    ]);
}

#[test]
fn noise_is_smooth_and_fills_its_range_around_zero() {
    for point in ["u", "[u, v]", "[u, v, u - v]", "[u, 0, v, 1]"] {
        let program = program(&format!("noise({point})"));
        let mut noise = program.differentiator::<1>(0);
        let samples: Vec<_> = (0..50_000).map(|step| noise.run(&[step as f64 * 0.02 - 500.0, 2.0])[0]).collect();
        let (least, most) = samples.iter().fold((0.0, 0.0), |(a, b), it| (it.value.min(a), it.value.max(b)));
        let mean = samples.iter().map(|it| it.value).sum::<f64>() / samples.len() as f64;
        assert!((-1.0..-0.6).contains(&least) && (0.6..1.0).contains(&most) && mean.abs() < 0.05, "{point}");
        // With no jump in it or its slope, the trapezium rule gives each step.
        let miss = |pair: &[Dual]| pair[1].value - pair[0].value - 0.01 * (pair[0].slopes[0] + pair[1].slopes[0]);
        assert!(samples.windows(2).all(|pair| miss(pair).abs() < 0.003), "{point}");
    }
    assert!((0..20).all(|whole| first_number(&format!("noise([{whole}, 0, 0])")) != 0.0));
}
