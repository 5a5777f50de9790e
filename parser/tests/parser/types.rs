use marlstone_ir::Context;

use crate::{check, check_refused, context, read};

#[test]
fn builtin_types_round_trip() {
    check(
        r#"
        tuple<i1, si7, ui128, index, none, bf16, f8E4M3FN, complex<f64>, tuple<>>
        i007 => i7
        tensor<0x1x0xf32>
        tensor<2 x ? x 3x4 xf32> => tensor<2x?x3x4xf32>
        tensor<*xvector<2x3x[4]x5x6xi8>>
        tensor<2xindex, "enc>">
        memref<?x4xf32, strided<[?, -1], offset: 0x10>, 3> => memref<?x4xf32, strided<[?, -1], offset: 16>, 3>
        memref<4xf32, affine_map<(i) -> (i)>> => memref<4xf32>
        memref<*xf32, "shared">
        (i32) -> (() -> ())
        () -> (i1) => () -> i1
        !other.thing<(a) -> [b, "}"]>
        !other<"text">
        "#,
    );
}

#[test]
fn invalid_types_are_refused() {
    check_refused(
        r#"
        i16777216 => at most
        i99999999999999999999 => at most
        vector<0xf32> => positive
        vector<?xf32> => expected a type
        tensor<4f32> => expected `x`
        tensor<9223372036854775808xf32> => 63 bits
        tensor<2xnone> => cannot hold
        tensor<*xf32, 1> => unranked
        memref<2xf32, 1, 2> => one memory space
        memref<2xf32, 1, strided<[1]>> => before its memory space
        memref<2xf32, strided<[1, 1]>> => dimensions
        complex<index> => integers or floats
        !other.thing<(]> => `)` is missing
        !missing => not defined
        "#,
    );
}

#[test]
fn text_seen_before_means_the_same() {
    check(r#"tuple<tensor<2xf32, "a>b">, tensor<2xf32, "a>c">, tensor<2xf32>, tensor<2xf32>>"#);
    let printed = read(&context(), "tuple<tensor<2 // >\nxf32>, tensor<2 // >\nxi8>>").unwrap().to_string();
    assert_eq!(printed, "tuple<tensor<2xf32>, tensor<2xi8>>");
}

#[test]
fn unregistered_dialects_need_permission() {
    let error = marlstone_parser::parse_type(&Context::new(), "!other.thing").unwrap_err();
    assert!(error.message().contains("not registered"), "{error}");
}
