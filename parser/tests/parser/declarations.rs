use marlstone_ir::{
    Dialect, Interfaces, Result, Type, TypeAttribute,
    display::Printer,
    ensure, enumeration,
    kinds::{AnyAttribute, AnyType, Bare, F64, I64, I64Array, ListOf, Positive, Str, U32},
};
use marlstone_parser::{Delimiter, ParameterDirective, ParseLists, Parser, Token, attributes, parse_attribute, types};

use crate::{check, check_refused, context};

pub static DEMO: Dialect = Dialect {
    name: "demo",
    documentation: "",
    operations: &[],
    attachments: &[],
    types: &[Pointer::definition(), Array::definition(), Record::definition(), Void::definition()],
    attributes: &[
        Access::definition(),
        Axis::definition(),
        Member::definition(),
        Scaled::definition(),
        Tiles::definition(),
    ],
    interfaces: Interfaces(&[]),
};

enumeration! {
    pub flags(", ") Access: attribute("demo.access") {
        NONE as "none" = 0, READ as "read" = 1, WRITE as "write" = 2, RUN as "run" = 4, DATA as "data" = 3,
    }
    pub enum Axis: bare_attribute("demo.axis") { X as "x", Y as "y" }
}

/// Writes a pointer as `ptr`, and any other type in full.
const SHORT_TYPE: ParameterDirective = ParameterDirective {
    name: "ShortType",
    parse: |parser, values| {
        let ty = if parser.eat_keyword("ptr") {
            parser.parse_type_body(Pointer::definition())?
        } else {
            parser.parse_type()?
        };
        values[0] = Some(TypeAttribute::new(ty).into());
        Ok(())
    },
    print: |printer, values| {
        let ty = values[0].unwrap().cast::<TypeAttribute>().unwrap().value();
        if ty == *PointerType::new(printer.context(), 0) { printer.text("ptr") } else { printer.ty(ty) }
    },
};

types! {
    type Void = "demo.void" {}

    type Pointer = "demo.ptr" {
        parameters { space: U32 = 0 }
        roles { MemRefElement }
        syntax: format("(`<` $space^ `>`)?"),
    }

    type Array = "demo.array" {
        parameters { count: Positive<I64>, r#type: AnyType }
        syntax: format("`<` $count `x` custom<ShortType>($type) `>`").with(&[SHORT_TYPE]),
        verify: verify_array,
    }

    type Record = "demo.record" {
        parameters { name: Str }
        syntax: custom(parse_record, print_record),
    }
}

attributes! {
    attribute Member = "demo.member" {
        parameters { name: Str, line: U32 = 0, rights as "access"?: Bare<Access>, parent?: AnyAttribute, tiles?: Tiles }
        syntax: format("`<` struct(params) `>`"),
        alias: |_| Some("member"),
    }

    attribute Scaled = "demo.scaled" {
        parameters { factor: F64, sizes?: I64Array, value_type: AnyType }
        syntax: format("`<` params `>`"),
        ty: value_type,
    }

    attribute Tiles = "demo.tiles" {
        parameters { axes: ListOf<Bare<Axis>> = Vec::new() }
        syntax: format("`<` `[` (`]`) : ($axes^ `]`)? `>`"),
    }
}

fn verify_array(array: ArrayType) -> Result<()> {
    ensure!(!array.r#type().is::<VoidType>(), "an array cannot hold void");
    Ok(())
}

fn parse_record<'c>(parser: &mut Parser<'_, 'c>) -> Result<RecordType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let record = RecordType::new(parser.context(), parser.parse_value::<Str>()?);
        if !parser.is_inside(record.into()) {
            parser.expect(Token::Comma)?;
            let body = parser.inside(record.into(), Parser::parse_attribute)?;
            ensure!(record.0.set_body(body), "the record has another body");
        }
        Ok(record)
    })
}

fn print_record<'c>(printer: &mut Printer<'c>, record: RecordType<'c>) {
    printer.text("<");
    printer.value::<Str>(record.name());
    if !printer.is_inside(record.into()) {
        printer.text(", ");
        printer.inside(record.into(), |printer| printer.attribute(record.0.body().unwrap()));
    }
    printer.text(">");
}

#[test]
fn formats_round_trip() {
    check(
        r#"
        tuple<!demo.void, !demo.ptr, !demo.ptr<3>, memref<!demo.ptr>>
        !demo<ptr<0>> => !demo.ptr
        !demo.ptr<-1> => !demo.ptr<4294967295>
        !demo.array<4xptr> => !demo.array<4 x ptr>
        !demo.array<4 x !demo.array<2 x f32>>
        #demo.member<line = 0, name = "a"> => #demo.member<name = "a">
        #demo.member<name = "a", line = 4294967295, access = "read, run", parent = 1 : i8, tiles = <[y, x]>>
        #demo.member<name = "a", tiles = #demo.tiles<[]>, access = data> => #demo.member<name = "a", access = data, tiles = <[]>>
        #demo.scaled<5.000000e-01, [1, 2]> : tensor<2xf32>
        #demo.scaled<5.000000e-01>
        #demo.access<run, write, read> => #demo.access<data, run>
        [#demo.access<none>, #demo<axis y>]
        "#,
    );
}

#[test]
fn recursive_types_name_themselves_inside() {
    check(r#"!demo.record<"list", tuple<i32, !demo.record<"list">>>"#);
    check_refused(r#"tuple<!demo.record<"a", i1>, !demo.record<"a", i2>> => another body"#);
}

#[test]
fn bad_parameters_are_refused() {
    check_refused(
        r#"
        !demo.other => has no type
        !demo.ptr<4294967296> => not a value
        !demo.array<0 x f32> => above zero
        !demo.array<1 x !demo.void> => cannot hold void
        memref<!demo.void> => cannot hold
        #demo.member<line = 1> => needs `name`
        #demo.member<name = "a", name = "b"> => only one
        #demo.member<name = "a", size = 1> => no `size`
        #demo.member<name = 1> => cannot have the type
        #demo.access<read, fly> => one of `none`
        "#,
    );
}

#[test]
fn views_give_typed_access() {
    let context = context();
    let parsed = parse_attribute(&context, r#"#demo.member<name = "a", access = write, tiles = <[y]>>"#).unwrap();
    let member: MemberAttribute = parsed.cast().unwrap();
    assert_eq!((member.name(), member.line(), member.rights(), member.parent()), ("a", 0, Some(Access::WRITE), None));
    assert_eq!(member.tiles().unwrap().axes(), [Axis::Y]);
    assert_eq!(member, MemberAttribute::new(&context, "a", 0, Some(Access::WRITE), None, member.tiles()));
    assert!(!parsed.is::<TilesAttribute>());
    assert_eq!(ScaledAttribute::new(&context, 1.0, None, Type::f16(&context)).ty(), Some(Type::f16(&context)));
}
