use marlstone_ir::*;

fn tensor<'c>(shape: &[i64], element: impl Into<Type<'c>>) -> RankedTensorType<'c> {
    RankedTensorType::new(shape, element, None)
}

#[test]
fn attributes_print() {
    let context = &Context::new();
    let (i8, f64) = (Type::i8(context), Type::f64(context));
    let name = |text: &str| StringAttribute::new(context, text);
    let numbers = [
        IntegerAttribute::new(Type::i64(context), 1).into(),
        FloatAttribute::new(f64, 1.0).into(),
        FloatAttribute::new(f64, f64::INFINITY).into(),
    ];
    let dense =
        |shape: &[i64], element, values: &[i64]| DenseElementsAttribute::from_i64s(tensor(shape, element), values);
    let indices = dense(&[1, 2], Type::i64(context), &[0, 1]);
    let cases: [(Attribute, _); _] = [
        (IntegerAttribute::new(Type::i1(context), 1).into(), "true"),
        (IntegerAttribute::new(IntegerType::unsigned(context, 1), 1).into(), "1 : ui1"),
        (IntegerAttribute::new(IntegerType::unsigned(context, 65), -1).into(), "36893488147419103231 : ui65"),
        (IntegerAttribute::new(i8, 255).into(), "-1 : i8"),
        (name("a\\b\n\"é").into(), r#""a\\b\0A\22\C3\A9""#),
        (SymbolRefAttribute::new(name("a b"), [name("c")]).into(), r#"@"a b"::@c"#),
        (ArrayAttribute::new(context, numbers).into(), "[1, 1.000000e+00, 0x7FF0000000000000 : f64]"),
        (DenseArrayAttribute::i8s(context, &[-1, 2]).into(), "array<i8: -1, 2>"),
        (DenseArrayAttribute::bools(context, &[]).into(), "array<i1>"),
        (dense(&[2, 1, 2], i8, &[1, 2, 3, 4]).into(), "dense<[[[1, 2]], [[3, 4]]]> : tensor<2x1x2xi8>"),
        (dense(&[2, 0], i8, &[]).into(), "dense<> : tensor<2x0xi8>"),
        (dense(&[2], Type::integer(context, 0), &[0]).into(), "dense<[0, 0]> : tensor<2xi0>"),
        (dense(&[2], ComplexType::new(i8).into(), &[1, -2, 1, -2]).into(), "dense<(1,-2)> : tensor<2xcomplex<i8>>"),
        (
            SparseElementsAttribute::new(tensor(&[2, 2], i8), indices, dense(&[1], i8, &[5])).into(),
            "sparse<[[0, 1]], 5> : tensor<2x2xi8>",
        ),
        (OpaqueAttribute::new("a", "b-c", i8).into(), "#a<b-c> : i8"),
    ];
    for (attribute, expected) in cases {
        assert_eq!(attribute.to_string(), expected);
    }
}

#[test]
fn more_than_a_hundred_elements_print_as_hex() {
    let context = &Context::new();
    let bits = |count| {
        let values: Vec<_> = (0..count).map(|index| i64::from(index % 3 == 0)).collect();
        DenseElementsAttribute::from_i64s(tensor(&[count], Type::i1(context)), &values)
    };
    assert!(bits(100).to_string().starts_with("dense<[true, false, false, true, "));
    assert_eq!(bits(101).to_string(), r#"dense<"0x49922449922449922449922409"> : tensor<101xi1>"#);

    let packed: Vec<u8> = [[0x49, 0x92, 0x24]; 4].concat().into_iter().chain([0x09]).collect();
    assert_eq!(DenseElementsAttribute::from_hex_bytes(bits(101).ty(), packed), Ok(bits(101)));
    assert!(DenseElementsAttribute::from_hex_bytes(bits(101).ty(), vec![1]).is_err());
}

#[test]
fn a_splat_takes_constant_space() {
    let context = &Context::new();
    let splat = DenseElementsAttribute::from_f64s(tensor(&[1 << 40], Type::f32(context)), &[2.0]);
    assert_eq!((splat.verify(), splat.bytes().len()), (Ok(()), 4));
    assert_eq!(splat.get(1 << 30), Some(FloatAttribute::new(Type::f32(context), 2.0).into()));
    assert_eq!(splat.floats().unwrap().next_back(), Some(2f32.into()));

    let short = DenseElementsAttribute::from_f64s(splat.ty(), &[2.0, 2.0]);
    assert!(short.verify().is_err());
}

#[test]
fn dense_arrays_are_equal_however_they_were_made() {
    let context = &Context::new();
    let from_bits = |element| DenseArrayAttribute::new(element, [ApInt::from_i64(64, -3)]);
    assert_eq!(from_bits(Type::i32(context)).as_i32s(), Some(&[-3][..]));
    assert_eq!(from_bits(Type::i16(context)), DenseArrayAttribute::i16s(context, &[-3]));
    assert_eq!(from_bits(Type::i16(context)).to_i16s(), Some(vec![-3]));
    assert!(from_bits(Type::i64(context)).is_dense_i64_array() && !from_bits(Type::i8(context)).is_dense_i64_array());
}

#[test]
fn dictionaries_are_sorted_and_keep_the_last_value() {
    let context = &Context::new();
    let (unit, yes) = (Attribute::unit(context), BoolAttribute::new(context, true));
    let dictionary = DictionaryAttribute::empty(context).with("b", unit).with("a b", unit).with("b", yes);
    assert_eq!(dictionary.to_string(), r#"{"a b", b = true}"#);
    assert_eq!((dictionary.get("b"), dictionary.get("a")), (Some(yes.into()), None));
    assert!(dictionary.without("b").without("a b").is_empty());
}

#[test]
fn strings_keep_bytes_that_are_not_text() {
    let context = &Context::new();
    let string = StringAttribute::new(context, b"a\xFF");
    assert_eq!((string.bytes(), string.as_str()), (&b"a\xFF"[..], "a\u{FFFD}"));
    assert_ne!(string, StringAttribute::new(context, string.as_str()));
}

#[test]
fn resources_of_one_name_stay_apart() {
    let context = &Context::new();
    let ty = tensor(&[1], Type::i8(context));
    let [first, second] =
        [1, 2].map(|byte| DenseResourceAttribute::from_blob(ty, "w", Blob { alignment: 1, bytes: vec![byte].into() }));
    assert_eq!(second.to_string(), "dense_resource<w_1> : tensor<1xi8>");
    assert_eq!([first, second].map(|resource| resource.blob().unwrap().bytes[0]), [1, 2]);
}

#[test]
fn sparse_indices_must_lie_inside() {
    let context = &Context::new();
    let i64 = Type::i64(context);
    let sparse = |index: &[i64]| {
        let indices = DenseElementsAttribute::from_i64s(tensor(&[1, 2], i64), index);
        let values = DenseElementsAttribute::from_i64s(tensor(&[1], i64), &[7]);
        SparseElementsAttribute::new(tensor(&[4, 2], i64), indices, values).verify().is_ok()
    };
    assert_eq!([sparse(&[3, 1]), sparse(&[1, 3]), sparse(&[2]), sparse(&[-1, 0])], [true, false, false, false]);
}

#[test]
fn locations_print_and_fuse() {
    let context = &Context::new();
    let (file, unknown) = (StringAttribute::new(context, "a"), Location::unknown(context));
    let (point, name) = (Location::file_line_column(file, 1, 2), Location::name(file, unknown));
    let pair = Location::fused(context, [name, point], None);
    for (location, expected) in [
        (Location::range(file, (1, 2), (1, 2)), r#"loc("a":1:2)"#),
        (Location::range(file, (1, 2), (1, 5)), r#"loc("a":1:2 to :5)"#),
        (Location::range(file, (1, 2), (3, 2)), r#"loc("a":1:2 to 3:2)"#),
        (Location::call_site(name, Location::name(file, point)), r#"loc(callsite("a" at "a"("a":1:2)))"#),
        (Location::fused(context, [unknown, name, name], None), r#"loc("a")"#),
        (Location::fused(context, [point, pair], None), r#"loc(fused["a":1:2, "a"])"#),
        (Location::fused(context, [], Some(file.into())), r#"loc(fused<"a">[unknown])"#),
    ] {
        assert_eq!(location.to_string(), expected);
        assert_eq!(Location::from_attribute(location.to_attribute()), Some(location));
    }
    assert_eq!(pair.position(), Some(SourcePosition { file: "a".into(), line: 1, column: 2 }));
    assert_eq!((name.position(), Location::from_attribute(file.into())), (None, None));
    assert_eq!(size_of::<LocationId>(), 12);
}
