use melior::{
    Error, StringRef,
    ir::{Attribute, AttributeLike, Identifier, Location, Type, attribute::*},
};

use crate::{attribute, context, ty};

#[test]
fn each_attribute_passes_exactly_its_tests() {
    let context = context();
    for (text, expected) in [
        ("affine_map<() -> ()>", "affine_map"),
        ("affine_set<()[s] : (s == 0)>", "integer_set"),
        ("[]", "array"),
        ("{}", "dictionary"),
        ("false", "bool integer"),
        ("-2 : si8", "integer"),
        ("2.0", "float"),
        ("array<i1>", "dense_bool_array"),
        ("array<i8>", "dense_i8_array"),
        ("array<i16>", "dense_i16_array"),
        ("array<i32>", "dense_i32_array"),
        ("array<i64>", "dense_i64_array"),
        ("array<f32>", "dense_f32_array"),
        ("array<f64>", "dense_f64_array"),
        ("dense<0> : tensor<index>", "elements dense_elements dense_int_elements"),
        ("dense<0.0> : tensor<f16>", "elements dense_elements dense_fp_elements"),
        ("dense<\"a\"> : tensor<!x.text>", "elements dense_elements"),
        ("sparse<> : tensor<2xi8>", "elements sparse_elements"),
        ("#sparse_tensor.encoding<{map = (i) -> (i : dense)}>", "sparse_tensor_encoding_attr"),
        ("@a", "symbol_ref flat_symbol_ref"),
        ("@a::@b", "symbol_ref"),
        ("#x.y", "opaque"),
        ("strided<[]>", "strided_layout"),
        ("\"\"", "string"),
        ("f32", "type"),
        ("unit", "unit"),
    ] {
        let it = attribute(&context, text);
        let passed = passed!(it, is_affine_map is_integer_set is_array is_dictionary is_bool is_integer is_float
            is_dense_bool_array is_dense_i8_array is_dense_i16_array is_dense_i32_array is_dense_i64_array
            is_dense_f32_array is_dense_f64_array is_elements is_dense_elements is_dense_int_elements
            is_dense_fp_elements is_sparse_elements is_sparse_tensor_encoding_attr is_symbol_ref is_flat_symbol_ref
            is_opaque is_strided_layout is_string is_type is_unit);
        assert_eq!(passed, expected, "{text}");
    }
}

#[test]
fn scalars_read_back() {
    let context = context();
    let (i8, f16, at) = (ty(&context, "i8"), Type::float16(&context), Location::unknown(&context));
    let (integer, unit) = (IntegerAttribute::new(i8, -2), Attribute::unit(&context));
    assert_eq!(format!("{integer:?} {}", integer.value()), "-2 : i8 -2");
    assert_eq!(IntegerAttribute::new(ty(&context, "si8"), -2).signed_value(), -2);
    assert_eq!(IntegerAttribute::new(ty(&context, "ui8"), 254).unsigned_value(), 254);
    assert_eq!((integer.r#type(), unit.r#type()), (i8, Type::none(&context)));
    assert!(integer.type_id() == BoolAttribute::new(&context, true).type_id() && integer.type_id() != unit.type_id());
    assert_eq!(integer.context(), context);
    assert!(BoolAttribute::new(&context, true).value());
    assert_eq!(FloatAttribute::new(&context, f16, 0.1).value(), 0.0999755859375);
    assert_eq!([f16, i8].map(|ty| FloatAttribute::checked(at, ty, 2.0).map(|it| it.value())), [Some(2.0), None]);
    assert_eq!(StringAttribute::new(&context, "a\n").value(), "a\n");
    assert_eq!(StringAttribute::typed(i8, "a").to_string(), r#""a" : i8"#);
    assert_eq!(FlatSymbolRefAttribute::new(&context, "a b").value(), "a b");
    assert_eq!(TypeAttribute::new(i8).value(), i8);
    assert_eq!(FloatAttribute::try_from(unit).unwrap_err(), Error::AttributeExpected("float", "unit".into()));
    assert_eq!(Attribute::parse(&context, "["), None);
}

#[test]
fn containers_read_back() {
    let context = context();
    let (one, unit) = (attribute(&context, "1"), Attribute::unit(&context));
    let array = ArrayAttribute::new(&context, &[one, unit]);
    assert_eq!((array.len(), array.is_empty(), array.element(1)), (2, false, Ok(unit)));
    assert_eq!(array.element(2).unwrap_err().to_string(), "array element position 2 out of bounds: [1, unit]");
    let (narrow, wide) = (DenseI32ArrayAttribute::new(&context, &[-4]), DenseI64ArrayAttribute::new(&context, &[]));
    assert_eq!((narrow.len(), narrow.is_empty(), narrow.element(0)), (1, false, Ok(-4)));
    assert_eq!((wide.len(), wide.is_empty(), wide.element(0).is_err()), (0, true, true));

    let [a, b] = ["a", "b"].map(|name| Identifier::new(&context, name));
    let dictionary = DictionaryAttribute::new(&context, &[(b, one), (a, unit)]);
    assert_eq!((dictionary.len(), dictionary.is_empty(), dictionary.element(0)), (2, false, Ok((a, unit))));
    assert_eq!(["b", "c"].map(|name| dictionary.element_by_name(name)), [Some(one), None]);

    let layout = StridedLayoutAttribute::new(&context, 3, &[8, 1]);
    assert_eq!((layout.offset(), layout.stride_count(), layout.stride(0)), (3, 2, Ok(8)));
    assert!(matches!(layout.stride(2), Err(Error::PositionOutOfBounds { name: "stride", .. })));
}

#[test]
fn dense_elements_keep_each_kind_of_number() {
    let context = context();
    let pair = |element: &str| ty(&context, &format!("tensor<2x{element}>"));
    macro_rules! round_trips {
        ($($element:literal $value:expr, $values:ident $read:ident $($splat:ident $splat_value:ident)?;)*) => {$(
            let dense = DenseElementsAttribute::$values(pair($element), &[Default::default(), $value]);
            assert_eq!((dense.$read(1), dense.len(), dense.is_splat()), (Ok($value), 2, false));
            assert!(matches!(dense.$read(2), Err(Error::PositionOutOfBounds { name: "dense element", .. })));
            $(assert_eq!(DenseElementsAttribute::$splat(pair($element), $value).$splat_value(), $value);)?
        )*};
    }
    round_trips! {
        "i8" i8::MIN, i8_values i8_element i8_splat i8_splat_value;
        "i16" i16::MIN, i16_values i16_element;
        "i32" i32::MIN, i32_values i32_element i32_splat i32_splat_value;
        "i64" i64::MIN, i64_values i64_element i64_splat i64_splat_value;
        "ui8" u8::MAX, u8_values u8_element;
        "ui16" u16::MAX, u16_values u16_element;
        "ui32" u32::MAX, u32_values u32_element u32_splat u32_splat_value;
        "ui64" u64::MAX, u64_values u64_element u64_splat u64_splat_value;
        "f32" 0.1_f32, f32_values f32_element f32_splat f32_splat_value;
        "f64" 0.1_f64, f64_values f64_element f64_splat f64_splat_value;
    }
    assert_eq!(DenseElementsAttribute::bool_values(pair("i1"), &[0, 5]).bool_element(1), Ok(true));
    assert!(DenseElementsAttribute::bool_splat(pair("i1"), true).bool_splat_value());
}

#[test]
fn dense_elements_come_from_attributes_bytes_and_strings() {
    let context = context();
    let (indices, texts) = (ty(&context, "tensor<2xindex>"), ty(&context, "tensor<2x!x.text>"));
    let [three, four] = ["3 : index", "4 : index"].map(|text| attribute(&context, text));
    let dense = DenseElementsAttribute::new(indices, &[three, four]).unwrap();
    assert_eq!((dense.index_element(1), dense.is_empty()), (Ok(4), false));
    assert_eq!(dense.reshape(ty(&context, "tensor<1x2xindex>")).to_string(), "dense<[[3, 4]]> : tensor<1x2xindex>");
    assert_eq!(
        dense.f32_element(0),
        Err(Error::ElementExpected { r#type: "floating point", value: dense.to_string() })
    );
    assert_eq!(DenseElementsAttribute::splat(indices, three).splat_value(), three);
    let error = DenseElementsAttribute::new(Type::index(&context), &[three]).unwrap_err();
    assert_eq!(error, Error::TypeExpected("shaped", "index".into()));

    let bytes = DenseElementsAttribute::raw_buffer(ty(&context, "vector<2xi16>"), &[1, 1, 2, 0]);
    assert_eq!(bytes.to_string(), "dense<[257, 2]> : vector<2xi16>");
    assert_eq!(unsafe { bytes.raw_data().cast::<[u8; 4]>().read() }, [1, 1, 2, 0]);

    let strings = |values: [&'static str; 2]| DenseElementsAttribute::string_values(texts, &values.map(StringRef::new));
    assert_eq!(strings(["a", "b"]).string_element(1), Ok("b"));
    assert_eq!(strings(["c", "c"]).string_splat_value(), "c");
}
