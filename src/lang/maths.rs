//! The functions of `math.h`, each of which is one instruction.

/// A function of one or two doubles. With `f` after its name, it is a function of floats.
pub(super) struct Maths {
    pub name: &'static str,
    pub parameters: usize,

    pub compute: fn(f64, f64) -> f64,
}

const fn unary(name: &'static str, compute: fn(f64, f64) -> f64) -> Maths {
    Maths { name, parameters: 1, compute }
}

const fn binary(name: &'static str, compute: fn(f64, f64) -> f64) -> Maths {
    Maths { parameters: 2, ..unary(name, compute) }
}

pub(super) static MATHS: &[Maths] = &[
    unary("sin", |x, _| x.sin()),
    unary("cos", |x, _| x.cos()),
    unary("sqrt", |x, _| x.sqrt()),
    unary("tan", |x, _| x.tan()),
    unary("asin", |x, _| x.asin()),
    unary("acos", |x, _| x.acos()),
    unary("atan", |x, _| x.atan()),
    unary("sinh", |x, _| x.sinh()),
    unary("cosh", |x, _| x.cosh()),
    unary("tanh", |x, _| x.tanh()),
    unary("asinh", |x, _| x.asinh()),
    unary("acosh", |x, _| x.acosh()),
    unary("atanh", |x, _| x.atanh()),
    unary("exp", |x, _| x.exp()),
    unary("exp2", |x, _| x.exp2()),
    unary("expm1", |x, _| x.exp_m1()),
    unary("log", |x, _| x.ln()),
    unary("log2", |x, _| x.log2()),
    unary("log10", |x, _| x.log10()),
    unary("log1p", |x, _| x.ln_1p()),
    unary("cbrt", |x, _| x.cbrt()),
    unary("fabs", |x, _| x.abs()),
    unary("floor", |x, _| x.floor()),
    unary("ceil", |x, _| x.ceil()),
    unary("round", |x, _| x.round()),
    unary("trunc", |x, _| x.trunc()),
    unary("rint", |x, _| x.round_ties_even()),
    unary("nearbyint", |x, _| x.round_ties_even()),
    unary("__radians", |x, _| x.to_radians()),
    unary("__degrees", |x, _| x.to_degrees()),
    binary("pow", f64::powf),
    binary("atan2", f64::atan2),
    binary("hypot", f64::hypot),
    binary("fmod", |x, y| x % y),
    binary("remainder", remainder),
    binary("fmin", f64::min),
    binary("fmax", f64::max),
    binary("fdim", |x, y| (x - y).max(0.0)),
    binary("copysign", f64::copysign),
    binary("ldexp", ldexp),
];

/// `x` less the nearest multiple of `y`, the even one in a tie. Every step is exact.
fn remainder(x: f64, y: f64) -> f64 {
    let y = y.abs();
    let mut rest = x.abs() % (2.0 * y);
    if 2.0 * rest > y {
        rest -= y;
        if 2.0 * rest >= y {
            rest -= y;
        }
    }
    rest * x.signum()
}

/// Scales in steps, since the whole power of two may be more than a double can hold.
fn ldexp(x: f64, exponent: f64) -> f64 {
    let exponent = (exponent as i32).clamp(-3000, 3000);
    let (steps, step) = ((exponent / 1000).abs(), f64::from(1000 * exponent.signum()).exp2());
    (0..steps).fold(x * f64::from(exponent % 1000).exp2(), |x, _| x * step)
}
