use marlstone_ir::*;

#[test]
fn types_print() {
    let context = &Context::new();
    let (f32, one) = (Type::f32(context), Some(IntegerAttribute::new(Type::i64(context), 1).into()));
    let layout = Some(StridedLayoutAttribute::new(context, DYNAMIC, &[-4]).into());
    let thunk = FunctionType::new(context, [], [f32]).into();
    let cases: [(Type, _); _] = [
        (IntegerType::unsigned(context, 0).into(), "ui0"),
        (ComplexType::new(f32).into(), "complex<f32>"),
        (VectorType::scalable(&[2, 4], &[false, true], f32).into(), "vector<2x[4]xf32>"),
        (RankedTensorType::new(&[DYNAMIC, 0], f32, one).into(), "tensor<?x0xf32, 1 : i64>"),
        (MemRefType::new(&[2], f32, layout, one).into(), "memref<2xf32, strided<[-4], offset: ?>, 1>"),
        (UnrankedMemRefType::new(f32, one).into(), "memref<*xf32, 1>"),
        (FunctionType::new(context, [thunk], [thunk]).into(), "(() -> f32) -> (() -> f32)"),
        (OpaqueType::new(context, "a", "b.c<1>").into(), "!a.b.c<1>"),
        (OpaqueType::new(context, "a", "b<c>d").into(), "!a<b<c>d>"),
    ];
    for (ty, expected) in cases {
        // The second time comes from the cache.
        assert_eq!([ty.to_string(), ty.to_string()], [expected; 2]);
    }
}

#[test]
fn default_layouts_and_memory_spaces_are_dropped() {
    let context = &Context::new();
    let identity = AffineMapAttribute::new(context, AffineMap::identity(1)).into();
    let zero = IntegerAttribute::new(Type::i32(context), 0).into();
    let plain = MemRefType::new(&[4], Type::f32(context), None, None);
    assert_eq!(plain.with_layout(Some(identity)).with_memory_space(Some(zero)), plain);
}

#[test]
fn layouts_give_strides() {
    let context = &Context::new();
    let memref = |shape: &[i64]| MemRefType::new(shape, Type::f32(context), None, None);
    assert_eq!(memref(&[2, DYNAMIC, 3, 4]).strides_and_offset(), Some((vec![DYNAMIC, 12, 4, 1], 0)));

    let mapped = |map| memref(&[2, 3]).with_layout(Some(AffineMapAttribute::new(context, map).into()));
    let strided = memref(&[2, 3]).with_layout(Some(StridedLayoutAttribute::new(context, 5, &[DYNAMIC, 2]).into()));
    assert_eq!(mapped(strided.layout_map()).strides_and_offset(), Some((vec![DYNAMIC, 2], 5)));
    assert!(!mapped(AffineMap::new(2, 0, [AffineExpr::dimension(0).floor_div(2)])).is_strided());
    assert!(!mapped(AffineMap::permutation(&[1, 0])).is_strided());
}

#[test]
fn invalid_types_are_refused() {
    let context = &Context::new();
    let (f32, none) = (Type::f32(context), Type::none(context));
    let layout = Some(StridedLayoutAttribute::new(context, 0, &[1]).into());
    let cases: [(Type, _); _] = [
        (Type::integer(context, 1 << 24), "at most 16777215 bits"),
        (ComplexType::new(Type::index(context)).into(), "not index"),
        (VectorType::new(&[0], f32).into(), "static and positive"),
        (RankedTensorType::new(&[-2], f32, None).into(), "cannot be negative"),
        (UnrankedTensorType::new(none).into(), "cannot hold elements of type none"),
        (MemRefType::new(&[1, 1], f32, layout, None).into(), "the memref has 2"),
        (UnrankedMemRefType::new(f32, Some(Attribute::unit(context))).into(), "a memory space is"),
        (OpaqueType::new(context, "a", "b").into(), "not registered"),
    ];
    for (ty, expected) in cases {
        let error = ty.verify().unwrap_err();
        assert!(error.message().contains(expected), "{error}");
    }
}

#[test]
fn dynamic_dimensions_are_counted_and_written() {
    let context = &Context::new();
    let ty = RankedTensorType::new(&[DYNAMIC, 4, DYNAMIC], Type::f32(context), None);
    assert_eq!(ty.dynamic_dimension_count(), 2);
    let sizes =
        std::fmt::from_fn(|output| display::Printer::format(context, output, |it| it.dimension_list(ty.shape())));
    assert_eq!(sizes.to_string(), "?x4x?");
}
