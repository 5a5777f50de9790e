use marlstone_ir::display::{DisplayOptions, Mention, Mentioned, Printer};
use marlstone_ir::*;

fn print(attribute: Attribute, options: DisplayOptions) -> (String, Vec<Mention>) {
    let mut printer = Printer::new(attribute.context(), options);
    printer.attribute(attribute);
    let (bytes, mentions) = printer.into_parts();
    (String::from_utf8(bytes).unwrap(), mentions)
}

#[test]
fn a_type_printed_in_full_still_mentions_its_aliases_later() {
    let context = &Context::new();
    let map = AffineMapAttribute::new(context, AffineMap::permutation(&[1, 0]));
    let memref = TypeAttribute::new(MemRefType::new(&[2, 2], Type::f32(context), Some(map.into()), None));
    assert_eq!(memref.to_string(), "memref<2x2xf32, affine_map<(d0, d1) -> (d1, d0)>>");

    let (text, mentions) = print(memref.into(), DisplayOptions { aliases: true, ..Default::default() });
    assert_eq!(text, "memref<2x2xf32, >");
    let mentions: Vec<_> = mentions.iter().map(|mention| (mention.offset, mention.item)).collect();
    assert_eq!(mentions, [(16, Mentioned::Attribute(map.id()))]);
}

#[test]
fn distinct_attributes_are_numbered_as_they_appear() {
    let context = &Context::new();
    let [first, second] = [(); 2].map(|()| DistinctAttribute::new(Attribute::unit(context)).into());
    let array = ArrayAttribute::new(context, [second, first, second]);
    assert_eq!(array.to_string(), "[distinct[0]<>, distinct[1]<>, distinct[0]<>]");
}

#[test]
fn large_constants_are_elided_unless_they_are_splats() {
    let context = &Context::new();
    let ty = VectorType::new(&[3], Type::i8(context));
    let text = |values: &[i64], limit| {
        let options = DisplayOptions { elide_elements_above: Some(limit), ..Default::default() };
        print(DenseElementsAttribute::from_i64s(ty, values).into(), options).0
    };
    assert_eq!(text(&[1, 2, 3], 2), "dense_resource<__elided__> : vector<3xi8>");
    assert_eq!(text(&[1, 2, 3], 3), "dense<[1, 2, 3]> : vector<3xi8>");
    assert_eq!(text(&[1, 1, 1], 2), "dense<1> : vector<3xi8>");
}

#[test]
fn the_deepest_valid_nesting_prints_on_a_small_stack() {
    fn inner_type(attribute: Attribute<'_>) -> Type<'_> {
        attribute.cast().map_or(Type::i1(attribute.context()), TypeAttribute::value)
    }
    let wrappers: [fn(Attribute) -> Attribute; _] = [
        |inner| ArrayAttribute::new(inner.context(), [inner]).into(),
        |inner| DictionaryAttribute::empty(inner.context()).with("a", inner).into(),
        |inner| DistinctAttribute::new(inner).into(),
        |inner| Location::fused(inner.context(), [], Some(inner)).into(),
        |inner| TypeAttribute::new(FunctionType::new(inner.context(), [], [inner_type(inner)])).into(),
        |inner| TypeAttribute::new(MemRefType::new(&[], inner_type(inner), None, None)).into(),
    ];
    let check = move || {
        let context = &Context::new();
        for wrap in wrappers {
            let nested = std::iter::successors(Some(Attribute::unit(context)), |&inner| Some(wrap(inner)));
            let valid: Vec<_> = nested.take(5000).take_while(|attribute| attribute.verify().is_ok()).collect();
            assert!(valid.len().abs_diff(MAX_NESTING_DEPTH.into()) <= 1);
            assert!(valid[valid.len() - 1].to_string().len() > 2 * valid.len());
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(check).unwrap().join().unwrap();
}
