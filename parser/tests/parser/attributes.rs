use crate::{check, check_refused, context, read};

#[test]
fn scalars_and_containers_round_trip() {
    check(
        r#"
        255 : i8 => -1 : i8
        -1 : i1 => true
        9223372036854775808 => -9223372036854775808 : i64
        0xFFFFFFFFFFFFFFFFFF : ui72 => 4722366482869645213695 : ui72
        1.e3 : f32 => 1.000000e+03 : f32
        -0.0 => -0.000000e+00 : f64
        1.0e40 : f32 => 0x7F800000 : f32
        "a\"\t\\\41" : i32 => "a\22\09\\A" : i32
        @a::@"b c"::@d
        {z, "b c" = [1, unit], i32 = f32} => {"b c" = [1, unit], i32 = f32, z}
        array<i8: 255, -128> => array<i8: -1, -128>
        [array<i1: true, false>, array<f32: 1.500000e+00>, array<i64>]
        [distinct[7]<1>, distinct[3]<>, distinct[7]<1>] => [distinct[0]<1 : i64>, distinct[1]<>, distinct[0]<1 : i64>]
        #other.thing<1> : i32
        loc(callsite("f"("a":1:2 to :4) at fused<"m">["b":3:4 to 5:6, "c"]))
        loc("a":1) => loc("a":1:0)
        "#,
    );
}

#[test]
fn elements_round_trip() {
    check(
        r#"
        dense<[[1, 2], [3, -4]]> : tensor<2x2xi4>
        dense<[[], []]> : tensor<2x0xf32> => dense<> : tensor<2x0xf32>
        dense<"0x05"> : tensor<3xi1> => dense<[true, false, true]> : tensor<3xi1>
        dense<"0x0000803f"> : vector<9xf32> => dense<1.000000e+00> : vector<9xf32>
        dense<[(1,2), (3,4)]> : tensor<2xcomplex<i32>>
        dense<["a", "b"]> : tensor<2x!other.string>
        sparse<[[0, 1], [1, 1]], [5, 6]> : tensor<2x2xi32>
        sparse<> : tensor<2xi32>
        dense_resource<"a b"> : tensor<2xi32>
        "#,
    );
}

#[test]
fn affine_expressions_follow_precedence() {
    check(
        "
        affine_map<(i, mod)[n] -> (i + mod mod 2 * n, - -i, -i floordiv 2)> => affine_map<(d0, d1)[s0] -> (d0 + (d1 mod 2) * s0, d0, (-d0) floordiv 2)>
        affine_set<(i) : (i >= 2, i <= 3, i == 1)> => affine_set<(d0) : (d0 - 2 >= 0, -d0 + 3 >= 0, d0 - 1 == 0)>
        affine_set<(i) : ()> => affine_set<(d0) : (0 == 0)>
        ",
    );
}

#[test]
fn invalid_attributes_are_refused() {
    check_refused(
        r#"
        256 : i8 => not a value
        128 : si8 => not a value
        -129 : i8 => not a value
        -1 : ui8 => not a value
        -0 => not a value
        1 : f32 => decimal point
        1.0 : i32 => cannot have
        0x1FFFFFFFF : f32 => more bits
        "a\0g" => backslash
        "open => closing quote
        {a, a} => twice
        {a, b, c, d, e, f, g, h, i, j, i} => twice
        {""} => empty
        array<i1: 1> => `true` or `false`
        array<index: 1> => whole bytes
        [distinct[0]<1>, distinct[0]<2>] => before
        dense<[1, 2]> : tensor<3xi8> => shape
        dense<[[1], 2]> : tensor<2x1xi8> => differ
        dense<[1, 2]> : tensor<2xcomplex<i8>> => do not fill
        dense<> : tensor<2xi8> => do not fill
        dense<1> : tensor<?xi8> => static
        dense<"0x010"> : tensor<2xi8> => pairs
        dense<"0x010203"> : tensor<2xi8> => bytes
        sparse<[[2]], [1]> : tensor<2xi8> => outside
        affine_map<(i) -> (i * i)> => not affine
        affine_map<(i, i) -> ()> => twice
        affine_map<(i) -> (j)> => declared
        loc("a":4294967296:1) => line number
        [é] => stray
        "#,
    );
}

#[test]
fn errors_point_at_their_line() {
    for (source, line, column) in [
        // What is missing is missed where the text before it ends.
        ("[1, // note\n\n  )", 1, 4),
        ("[1,\n  300 : i8]", 2, 3),
        ("\u{feff}[1,\r\n  ~]", 2, 3),
        ("[\n[1,\n", 2, 4),
    ] {
        let error = read(&context(), source).unwrap_err();
        assert_eq!(error.position().map(|position| (position.line, position.column)), Some((line, column)), "{error}");
    }
}

#[test]
fn saved_line_endings_change_nothing() {
    let context = context();
    let clean = "[#other.thing<a,\n b>, // note\n 1]";
    assert_eq!(
        read(&context, &format!("\u{feff}{}", clean.replace('\n', "\r\n"))).unwrap(),
        read(&context, clean).unwrap()
    );
}
