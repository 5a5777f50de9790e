use melior::ir::{AffineExpr, AffineMap};

use crate::context;

#[test]
fn expressions_simplify_and_come_apart() {
    let context = context();
    let (d1, s0, four) =
        (AffineExpr::dim(&context, 1), AffineExpr::symbol(&context, 0), AffineExpr::constant(&context, 4));
    let divisions = [AffineExpr::modulo(d1, four), AffineExpr::floor_div(d1, four), AffineExpr::ceil_div(d1, four)];
    let all = [[d1, s0, four, d1 + s0, four * d1].as_slice(), &divisions].concat();
    assert_eq!(format!("{all:?}"), "[d1, s0, 4, d1 + s0, d1 * 4, d1 mod 4, d1 floordiv 4, d1 ceildiv 4]");
    for (index, it) in all.into_iter().enumerate() {
        let leaves = [it.is_dim(), it.is_symbol(), it.is_constant()];
        let kinds = [leaves.as_slice(), &[it.is_add(), it.is_mul(), it.is_mod(), it.is_floor_div(), it.is_ceil_div()]];
        assert_eq!(kinds.concat(), (0..8).map(|kind| kind == index).collect::<Vec<_>>());
        assert_eq!(it.is_binary(), index > 2);
    }
    assert_eq!((d1.dim_position(), s0.symbol_position(), (four + four).constant_value()), (1, 0, 8));
    assert_eq!(((d1 + s0).lhs(), (d1 + s0).rhs()), (d1, s0));
    assert_eq!((d1 * four).largest_known_divisor(), 4);
    assert!((d1 * four).is_multiple_of(2) && !d1.is_multiple_of(2));
    assert!((d1 * four).is_pure_affine() && !(d1 * s0).is_pure_affine());
    assert!(s0.is_symbolic_or_constant() && !d1.is_symbolic_or_constant());
    assert!(d1.is_function_of_dim(1) && !d1.is_function_of_dim(0));
    assert_eq!(d1.context(), context);

    let sum = AffineExpr::dim(&context, 0) + d1 + s0;
    assert_eq!(sum.shift_dims(2, 3, 1).to_string(), "d0 + d4 + s0");
    assert_eq!(sum.shift_symbols(1, 2, 0).to_string(), "d0 + d1 + s2");
    assert_eq!((d1 + s0).compose(AffineMap::new(&context, 2, 0, &[d1, d1 * four])).to_string(), "d1 * 4 + s0");
}

#[test]
fn maps_are_built_and_classified() {
    let context = context();
    let maps = [
        (AffineMap::empty(&context), "() -> ()", "eimpj"),
        (AffineMap::zero_result(&context, 1, 2), "(d0)[s0, s1] -> ()", ""),
        (AffineMap::constant(&context, 3), "() -> (3)", "c"),
        (AffineMap::multi_dim_identity(&context, 2), "(d0, d1) -> (d0, d1)", "impj"),
        (AffineMap::minor_identity(&context, 3, 1), "(d0, d1, d2) -> (d2)", "mj"),
        (AffineMap::permutation(&context, &[1, 0]), "(d0, d1) -> (d1, d0)", "pj"),
    ];
    for (map, text, expected) in maps {
        let tests = [map.is_empty(), map.is_identity(), map.is_minor_identity(), map.is_permutation()];
        let tests = tests.into_iter().chain([map.is_projected_permutation(), map.is_single_constant()]);
        let holding: String = "eimpjc".chars().zip(tests).filter(|test| test.1).map(|test| test.0).collect();
        assert_eq!((map.to_string().as_str(), holding.as_str()), (text, expected));
    }
    assert_eq!(maps[2].0.single_constant_result(), 3);
}

#[test]
fn maps_come_apart() {
    let context = context();
    let (d0, d1, s0) = (AffineExpr::dim(&context, 0), AffineExpr::dim(&context, 1), AffineExpr::symbol(&context, 0));
    let map = AffineMap::new(&context, 2, 1, &[d0, d1 + s0, s0]);
    assert_eq!([map.dim_count(), map.symbol_count(), map.input_count(), map.result_count()], [2, 1, 3, 3]);
    assert_eq!(map.result(2), Ok(s0));
    assert_eq!(map.result(3).unwrap_err().to_string(), format!("affine map result position 3 out of bounds: {map}"));
    assert_eq!(map.major_sub_map(1).to_string(), "(d0, d1)[s0] -> (d0)");
    assert_eq!(map.minor_sub_map(2), map.sub_map(&[1, 2]));
    assert_eq!(map.replace(s0, d0, 2, 0).to_string(), "(d0, d1) -> (d0, d0 + d1, d0)");
    assert_eq!(map.context(), context);
}
