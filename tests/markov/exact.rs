//! Textbook Gauss-Jordan elimination in exact fractions. It shares no code with the library.

use dashu_ratio::RBig;

pub type Matrix = Vec<Vec<RBig>>;

pub fn float(value: &RBig) -> f64 {
    value.to_f64().value()
}

/// The chain that these weights stand for, each row divided by its sum.
pub fn normalised(weights: &[Vec<f64>]) -> Matrix {
    let row = |weights: &Vec<f64>| {
        let exact: Vec<RBig> =
            weights.iter().map(|&weight| RBig::try_from(weight).unwrap()).collect();
        let sum = exact.iter().fold(RBig::ZERO, |sum, weight| sum + weight);
        exact.into_iter().map(|weight| weight / &sum).collect()
    };
    weights.iter().map(row).collect()
}

/// Solves `x = b + P x` on the states from which `b` can be reached. Elsewhere `x` is 0.
pub fn solve(p: &Matrix, b: &[RBig]) -> Vec<RBig> {
    let size = b.len();
    let mut useful: Vec<bool> = b.iter().map(|value| !value.is_zero()).collect();
    for _ in 0..size {
        useful = (0..size)
            .map(|i| useful[i] || (0..size).any(|j| useful[j] && !p[i][j].is_zero()))
            .collect();
    }
    let entry = |i: usize, j: usize| {
        RBig::from(u8::from(i == j)) - if useful[i] { p[i][j].clone() } else { RBig::ZERO }
    };
    let mut rows: Matrix =
        (0..size).map(|i| (0..size).map(|j| entry(i, j)).chain([b[i].clone()]).collect()).collect();
    for pivot in 0..size {
        let unit: Vec<RBig> = rows[pivot].iter().map(|value| value / &rows[pivot][pivot]).collect();
        for row in rows.iter_mut().filter(|row| !row[pivot].is_zero()) {
            let factor = row[pivot].clone();
            row.iter_mut().zip(&unit).for_each(|(value, step)| *value -= &factor * step);
        }
        rows[pivot] = unit;
    }
    rows.into_iter().map(|row| row[size].clone()).collect()
}

/// For each state: the probability `h` of finishing, `E[T; finishing]` and `E[T^2; finishing]`.
/// `q` has the steps that go on, and `finish` the chance of finishing in one.
pub fn moments(q: &Matrix, finish: &[RBig]) -> [Vec<RBig>; 3] {
    let probability = solve(q, finish);
    let first = solve(q, &probability);
    let twice_less_one: Vec<RBig> =
        first.iter().zip(&probability).map(|(t, h)| RBig::from(2) * t - h).collect();
    let second = solve(q, &twice_less_one);
    [probability, first, second]
}
