use std::collections::HashSet;

use super::AffineExpr::{Constant, Dimension, Symbol};
use super::{AffineConstraint, AffineExpr, AffineMap, IntegerSet};

const D0: AffineExpr = Dimension(0);
const D1: AffineExpr = Dimension(1);
const S0: AffineExpr = Symbol(0);

#[test]
fn building_simplifies() {
    for (expression, text) in [
        (Constant(4) + D0 + D1 + 3, "d0 + d1 + 7"),
        (D1 + D0, "d0 + d1"),
        (D0 * 2 - D0 * 5, "d0 * -3"),
        (D0 - (D1 + S0), "d0 - (d1 + s0)"),
        (D0 - D0.floor_div(4) * 4, "d0 mod 4"),
        (D0 - D0.floor_div(S0) * S0, "d0 mod s0"),
        ((D0 * 8 + D1).floor_div(4), "d0 * 2 + d1 floordiv 4"),
        ((D0 * 8 + D1).modulo(8).modulo(4), "d1 mod 4"),
        (Constant(-7).ceil_div(2), "-3"),
        (D0.floor_div(0), "d0 floordiv 0"),
        (Constant(i64::MAX) + 1, "9223372036854775807 + 1"),
        (Constant(i64::MIN).floor_div(-1), "-9223372036854775808 floordiv -1"),
    ] {
        assert_eq!(expression.to_string(), text);
    }
}

#[test]
fn flattening_collects_terms() {
    for (expression, text) in [
        (D0 + D1 + S0 - D0, "d1 + s0"),
        (((D0 + D1) * 2).floor_div(4), "(d0 + d1) floordiv 2"),
        (D0.modulo(4) + D0.floor_div(4) * 4, "d0"),
        ((D0 * S0 + S0).floor_div(S0), "d0 + 1"),
        ((D0 * S0).modulo(S0), "0"),
    ] {
        assert_eq!(expression.simplify().to_string(), text);
    }
}

#[test]
fn maps_compose_and_invert() {
    let rotation = AffineMap::permutation(&[1, 2, 0]);
    assert!(rotation.compose(&rotation.inverse_permutation().unwrap()).is_identity());
    let shift = AffineMap::new(1, 1, [D0 + S0]);
    assert_eq!(shift.compose(&shift).to_string(), "(d0)[s0, s1] -> (d0 + s1 + s0)");
    assert_eq!(shift.evaluate(&[2, 3]), Some(vec![5]));
    assert_eq!(AffineMap::projection(2, [0, 0]).inverse_permutation(), None);
}

#[test]
fn sets_test_points() {
    let set = IntegerSet::new(1, 0, [AffineConstraint::non_negative(D0 - 2), AffineConstraint::zero(D0.modulo(2))]);
    assert_eq!(set.to_string(), "(d0) : (d0 - 2 >= 0, d0 mod 2 == 0)");
    assert_eq!([0, 3, 4].map(|point| set.contains(&[point])), [Some(false), Some(false), Some(true)]);
}

#[test]
fn a_long_sum_needs_no_deep_stack() {
    const TERMS: usize = 100_000;
    let build = || (0..TERMS).fold(Constant(0), |sum, position| sum + Dimension(position) * 2);
    let sum = build();
    assert!(HashSet::from([build()]).contains(&sum));
    assert_eq!(sum.to_string().matches('+').count(), TERMS - 1);
    assert_eq!(sum.floor_div(2).evaluate(&vec![1; TERMS], &[]), Some(TERMS as i64));
    assert!(sum.simplify() == sum);
    assert!(!sum.shift_dimensions(1, 0).uses_dimension(0));
}

#[test]
fn symbols_and_dimensions_are_told_apart() {
    let sum = D1 + S0;
    assert!(sum.uses_symbol(0) && !sum.uses_symbol(1) && sum.uses_dimension(1) && !sum.uses_dimension(0));
}
