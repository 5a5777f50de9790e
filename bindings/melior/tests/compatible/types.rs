use melior::{
    Error,
    ir::{
        Location, ShapedTypeLike, Type, TypeLike,
        r#type::{DimSize, FunctionType, IntegerType, MemRefType, RankedTensorType, TupleType},
    },
};

use crate::{attribute, context, ty};

#[test]
fn each_type_passes_exactly_its_tests() {
    let context = context();
    for (text, expected) in [
        ("bf16", "float bf16"),
        ("f16", "float f16"),
        ("f32", "float f32"),
        ("f64", "float f64"),
        ("tf32", "float tf32"),
        ("f4E2M1FN", "float float_4_e_2_m_1_fn"),
        ("f6E2M3FN", "float float_6_e_2_m_3_fn"),
        ("f6E3M2FN", "float float_6_e_3_m_2_fn"),
        ("f8E3M4", "float float8e3m4"),
        ("f8E4M3", "float float8e4m3"),
        ("f8E4M3B11FNUZ", "float float8e4m3_b_11_fnuz"),
        ("f8E4M3FN", "float float8e4m3fn"),
        ("f8E4M3FNUZ", "float float8e4m3fnuz"),
        ("f8E5M2", "float float8e5m2"),
        ("f8E5M2FNUZ", "float float8e5m2fnuz"),
        ("f8E8M0FNU", "float float8e8m0fnu"),
        ("complex<f32>", "complex"),
        ("() -> ()", "function"),
        ("index", "index"),
        ("ui3", "integer"),
        ("none", "none"),
        ("!other.thing", "opaque"),
        ("tuple<>", "tuple"),
        ("memref<1xi8>", "shaped mem_ref"),
        ("memref<*xi8>", "shaped unranked_mem_ref"),
        ("tensor<i8>", "shaped tensor ranked_tensor"),
        ("tensor<*xi8>", "shaped tensor unranked_tensor"),
        ("vector<2xi8>", "shaped vector"),
        ("!gpu.async.token", "gpu_async_token_type"),
        ("!llvm.ptr<1>", "llvm_pointer_type"),
        ("!llvm.struct<()>", "llvm_struct_type"),
        ("!quant.any<i8:f32>", "quantized_type any_quantized_type"),
        ("!quant.calibrated<f32<-1.0:1.0>>", "quantized_type calibrated_quantized_type"),
        ("!quant.uniform<i8:f32, 2.0>", "quantized_type uniform_quantized_type"),
        ("!quant.uniform<i8:f32:0, {2.0}>", "quantized_type uniform_quantized_per_axis_type"),
    ] {
        let ty = ty(&context, text);
        let passed = passed!(ty, is_float is_bf16 is_f16 is_f32 is_f64 is_tf32 is_float_4_e_2_m_1_fn
            is_float_6_e_2_m_3_fn is_float_6_e_3_m_2_fn is_float8e3m4 is_float8e4m3 is_float8e4m3_b_11_fnuz
            is_float8e4m3fn is_float8e4m3fnuz is_float8e5m2 is_float8e5m2fnuz is_float8e8m0fnu is_complex is_function
            is_index is_integer is_none is_opaque is_tuple is_shaped is_mem_ref is_unranked_mem_ref is_tensor
            is_ranked_tensor is_unranked_tensor is_vector is_gpu_async_token_type is_llvm_pointer_type
            is_llvm_struct_type is_quantized_type is_any_quantized_type is_calibrated_quantized_type
            is_uniform_quantized_type is_uniform_quantized_per_axis_type);
        assert_eq!(passed, expected, "{text}");
    }
    for (text, expected) in [
        ("!pdl.attribute", "pdl_type pdl_attribute_type"),
        ("!pdl.operation", "pdl_type pdl_operation_type"),
        ("!pdl.range<value>", "pdl_type pdl_range_type"),
        ("!pdl.type", "pdl_type pdl_type_type"),
        ("!pdl.value", "pdl_type pdl_value_type"),
        ("!transform.any_op", "transform_any_op_type"),
        ("!transform.any_param", "transform_any_param_type"),
        ("!transform.any_value", "transform_any_value_type"),
        ("!transform.op<\"a.b\">", "transform_operation_type"),
        ("!transform.param<i8>", "transform_param_type"),
        (
            "!nvgpu.tensormap.descriptor<tensor = memref<8xf32, 3>, swizzle = none, l2promo = none, oob = zero, interleave = none>",
            "nvgpu_tensor_map_descriptor_type",
        ),
    ] {
        let ty = ty(&context, text);
        let passed = passed!(ty, is_pdl_type is_pdl_attribute_type is_pdl_operation_type is_pdl_range_type
            is_pdl_type_type is_pdl_value_type is_transform_any_op_type is_transform_any_param_type
            is_transform_any_value_type is_transform_operation_type is_transform_param_type
            is_nvgpu_tensor_map_descriptor_type);
        assert_eq!(passed, expected, "{text}");
    }
}

#[test]
fn scalars_are_built() {
    macro_rules! built {
        ($context:expr, $($name:ident)*) => { [$(Type::$name($context)),*] };
    }
    let context = context();
    let floats = built!(&context, bfloat16 float16 float32 float64 float4_e2m1fn float6_e2m3fn float6_e3m2fn float8_e3m4
        float8_e4m3 float8_e4m3b11fnuz float8_e4m3fn float8_e4m3fnuz float8_e5m2 float8_e5m2fnuz float8_e8m0fnu);
    assert_eq!(
        floats.map(|it| format!("{it}:{}", it.float_width())).join(" "),
        "bf16:16 f16:16 f32:32 f64:64 f4E2M1FN:4 f6E2M3FN:6 f6E3M2FN:6 f8E3M4:8 f8E4M3:8 f8E4M3B11FNUZ:8 f8E4M3FN:8 \
         f8E4M3FNUZ:8 f8E5M2:8 f8E5M2FNUZ:8 f8E8M0FNU:8"
    );
    assert_eq!(format!("{:?}", built!(&context, index none)), "[Type(index), Type(none)]");

    let integers =
        [IntegerType::new(&context, 1), IntegerType::signed(&context, 7), IntegerType::unsigned(&context, 99)];
    assert_eq!(
        integers.map(|it| format!("{it} {} {} {} {}", it.width(), it.is_signless(), it.is_signed(), it.is_unsigned())),
        ["i1 1 true false false", "si7 7 false true false", "ui99 99 false false true"]
    );
    assert_eq!(format!("{:?}", integers[0]), "IntegerType { type: Type(i1) }");
    assert_eq!(IntegerType::try_from(floats[0]).unwrap_err(), Error::TypeExpected("integer", "bf16".into()));
    assert_eq!(Type::parse(&context, "i"), None);
}

#[test]
fn ids_and_dialects_ignore_parameters() {
    let context = context();
    let [i1, i8, f32, f64, pointer] = ["i1", "i8", "f32", "f64", "!llvm.ptr"].map(|text| ty(&context, text));
    assert!(i1.id() == i8.id() && i1.id() != f32.id() && f32.id() != f64.id());
    assert_eq!([i1.dialect().namespace(), pointer.dialect().namespace()], [Ok("builtin"), Ok("llvm")]);
    assert_eq!(i1.context(), context);
}

#[test]
fn functions_and_tuples_come_apart() {
    let context = context();
    let (a, b) = (Type::index(&context), Type::float32(&context));
    let (function, tuple) = (FunctionType::new(&context, &[a, b], &[b]), TupleType::new(&context, &[b, a]));
    assert_eq!((function.input_count(), function.result_count(), tuple.type_count()), (2, 1, 2));
    assert_eq!([function.input(0), function.result(0), tuple.r#type(1)], [Ok(a), Ok(b), Ok(a)]);
    assert_eq!(
        [function.input(2), function.result(1), tuple.r#type(2)].map(|it| it.unwrap_err().to_string()),
        [
            "function input position 2 out of bounds: (index, f32) -> f32",
            "function result position 1 out of bounds: (index, f32) -> f32",
            "tuple field position 2 out of bounds: tuple<f32, index>"
        ]
    );
}

#[test]
fn shaped_types_are_built_and_checked() {
    let context = context();
    let (at, f32, none) = (Location::unknown(&context), Type::float32(&context), Type::none(&context));
    let (layout, space) = (attribute(&context, "strided<[?, 2], offset: 5>"), attribute(&context, "3"));

    let scalable = Type::vector_scalable(&[2, 4], &[false, true], f32);
    assert_eq!(scalable.to_string(), "vector<2x[4]xf32>");
    assert!(scalable.is_scalable_vector() && scalable.is_vector_dim_scalable(1) && !scalable.is_vector_dim_scalable(0));
    assert_eq!(Type::vector_scalable_checked(at, &[2, 4], &[false, true], f32), Some(scalable));
    assert_eq!([1, 0].map(|size| Type::vector_checked(at, &[size], f32)), [Some(Type::vector(&[1], f32)), None]);

    let dynamic = MemRefType::dynamic_stride_or_offset();
    assert!(MemRefType::is_dynamic_stride_or_offset(dynamic) && MemRefType::is_static_stride_or_offset(-1));
    let memref = MemRefType::new(f32, &[dynamic, 3], Some(layout), Some(space));
    assert_eq!(memref.to_string(), "memref<?x3xf32, strided<[?, 2], offset: 5>, 3>");
    assert_eq!((memref.layout(), memref.memory_space(), memref.element()), (layout, Some(space), f32));
    assert_eq!(memref.strides_and_offset(), (vec![dynamic, 2], 5));
    assert_eq!([0, 1].map(|index| memref.dim_size(index).unwrap()), [DimSize::Dynamic, DimSize::Static(3)]);
    assert!(matches!(memref.dim_size(2), Err(Error::PositionOutOfBounds { name: "dimension size", .. })));
    assert!(memref.has_rank() && memref.rank() == 2 && !memref.has_static_shape());
    assert!(MemRefType::checked(at, f32, &[1, 3], layout, space).is_some());
    assert!(MemRefType::checked(at, f32, &[3], layout, space).is_none());

    let plain = MemRefType::contiguous(f32, &[2], None);
    assert_eq!((plain.layout().to_string(), plain.memory_space()), ("affine_map<(d0) -> (d0)>".into(), None));
    assert!(plain.affine_map().is_identity() && MemRefType::contiguous_checked(at, none, &[2], None).is_none());

    let tensor = RankedTensorType::new(&[dynamic as u64], f32, Some(space));
    assert_eq!((tensor.to_string(), tensor.encoding()), ("tensor<?xf32, 3 : i64>".into(), Some(space)));
    assert!(RankedTensorType::checked(&[1], none, space, at).is_none());
}
