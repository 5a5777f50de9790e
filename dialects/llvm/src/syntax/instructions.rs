//! The pieces of ordinary instructions.

use marlstone_ir::{
    Attribute, DenseArrayAttribute, FunctionType, IntegerAttribute, Result, TypeAttribute, VectorType,
    definition::{AttributeKind, Enumeration, Spelling},
    ensure,
    kinds::{I8, I32, I32Array, I64Array},
};
use marlstone_parser::{Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, Token};
use marlstone_support::syntax::short_type;

use crate::{constraints::VECTOR, *};

/// A pointer type without its name, as the dialects of GPUs write it: `<3>`.
pub const SHORT_POINTER: Directive = short_type::<Pointer>("Pointer");
/// A structure type without its name: `<(i32, i32)>`.
pub const SHORT_STRUCT: Directive = short_type::<Struct>("Struct");

/// `overflow<nsw, nuw>`
pub(crate) const OVERFLOW: Directive = Directive {
    name: "Overflow",
    parse: |parser, targets| {
        if parser.eat_keyword("overflow") {
            let flags = Overflow::encode(parser.context(), parser.parse_value::<OverflowFlags>()?);
            parser.bind_attribute(targets[0], flags);
        }
        Ok(())
    },
    print: |operation, printer, targets| {
        let flags = targets[0].attribute(operation, printer.ir()).and_then(Overflow::decode);
        flags.into_iter().for_each(|flags| printer.display(format_args!("overflow<{flags}>")));
    },
};

/// `inbounds|nuw`
pub(crate) const NO_WRAP: Directive = Directive {
    name: "NoWrap",
    parse: |parser, targets| {
        if parser.at(Token::BareIdentifier) {
            let mut flags = parser.parse_value::<NoWrapFlags>()?;
            while parser.eat(Token::Bar) {
                flags = flags | parser.parse_value::<NoWrapFlags>()?;
            }
            let flags = NoWrapFlags::encode(parser.context(), flags);
            parser.bind_attribute(targets[0], flags);
        }
        Ok(())
    },
    print: |operation, printer, targets| {
        targets[0]
            .attribute(operation, printer.ir())
            .and_then(NoWrapFlags::decode)
            .into_iter()
            .for_each(|it| printer.display(it));
    },
};

/// A comparison's predicate, which stands in quotes.
pub(crate) const PREDICATE: Directive = Directive {
    name: "Predicate",
    parse: |parser, targets| {
        if !parser.at(Token::String) {
            return Err(parser.expected("a predicate in quotes"));
        }
        let rule = parser.definition().attributes[0].rule;
        let predicate = parser.parse_field(&rule)?;
        parser.bind_attribute(targets[0], predicate);
        Ok(())
    },
    print: |comparison, printer, targets| {
        let ir = printer.ir();
        let Spelling::Enumeration(cases) = comparison.definition(ir).attributes[0].rule.spelling else { return };
        let name = targets[0].attribute(comparison, ir).and_then(|predicate| cases.name(cases.decode(predicate)?));
        printer.quoted(name.unwrap_or_default().as_bytes());
    },
};

/// Constants and values, with commas between them.
pub(crate) const INDICES: Directive = Directive {
    name: "Indices",
    parse: |parser, targets| {
        let indices = parser.comma_separated(|parser| match parser.parse_optional_operand()? {
            Some(index) => {
                parser.bind_operands(targets[0], &[index]);
                Ok(GEPOperation::DYNAMIC_INDEX)
            }
            None => Ok(parser.parse_value::<I32>()? as i32),
        })?;
        let indices = DenseArrayAttribute::i32s(parser.context(), &indices);
        parser.bind_attribute(targets[1], indices);
        Ok(())
    },
    print: |address, printer, targets| {
        let mut values = targets[0].values(address, printer.ir()).iter();
        let indices = targets[1].attribute(address, printer.ir()).and_then(I32Array::decode).unwrap_or_default();
        printer.separated(indices, |printer, &index| match index {
            GEPOperation::DYNAMIC_INDEX => values.next().into_iter().for_each(|&value| printer.value(value)),
            _ => printer.integer(index.into()),
        });
    },
};

/// No text: the type at a position follows from the aggregate's.
pub(crate) const MEMBER_TYPE: Directive = Directive {
    name: "MemberType",
    parse: |parser, targets| {
        let position = parser.bound_attribute(targets[2]).and_then(I64Array::decode).unwrap_or_default();
        let member =
            parser.check_at(parser.offset(), verify::member_type(parser.bound_types(targets[1])[0], position))?;
        parser.bind_types(targets[0], &[member]);
        Ok(())
    },
    print: |_, _, _| {},
};

/// No text: a shuffle gives an element for each entry of its mask.
pub(crate) const SHUFFLE_TYPE: Directive = Directive {
    name: "ShuffleType",
    parse: |parser, targets| {
        let source = parser.bound_types(targets[0])[0];
        let count = parser.bound_attribute(targets[2]).and_then(I32Array::decode).map_or(0, <[i32]>::len);
        if !VECTOR.accepts(source) || count == 0 {
            return Err(parser.error_at(
                parser.name_offset(),
                format_args!("a shuffle takes {VECTOR}, and a mask that is not empty"),
            ));
        }
        let result =
            VectorType::scalable(&[count as i64], &[source.is_scalable_vector()], source.element_type_or_self());
        parser.bind_types(targets[1], &[*result]);
        Ok(())
    },
    print: |_, _, _| {},
};

/// `<{failureKind = 1 : i8}>`
pub(crate) const FAILURE_KIND: Directive = Directive {
    name: "FailureKind",
    parse: |parser, _| {
        let properties = parser.enclosed(Delimiter::Angle, |parser| parser.parse_dictionary())?;
        parser.add_attributes(properties)
    },
    print: |trap, printer, targets| {
        let kind = targets[0].attribute(trap, printer.ir()).and_then(I8::decode).unwrap_or(0);
        printer.display(format_args!("<{{failureKind = {kind} : i8}}>"));
    },
};

/// `inalloca %count x type : function-type`
pub(crate) fn parse_alloca(parser: &mut OperationParser) -> Result<()> {
    if parser.eat_keyword("inalloca") {
        parser.set_attribute("inalloca", Attribute::unit(parser.context()));
    }
    let count = parser.parse_operand()?;
    parser.expect_keyword("x")?;
    let element = parser.parse_type()?;
    parser.set_attribute("elem_type", TypeAttribute::new(element));
    parser.parse_attributes()?;
    let alignment = parser.state().attribute("alignment").and_then(|it| it.cast::<IntegerAttribute>());
    if let (Some(0), Some(slot)) =
        (alignment.map(IntegerAttribute::to_i64), parser.definition().attribute_slot("alignment"))
    {
        parser.state().set_property(slot, None);
    }
    parser.expect(Token::Colon)?;
    let signature = parser.parse_type_as::<FunctionType>()?;
    ensure!(signature.results().len() == 1, "gives one pointer");
    parser.add_results(&signature.results().to_vec());
    parser.add_operands(&[count], &signature.inputs().to_vec())
}

pub(crate) fn print_alloca(alloca: AllocaOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(if alloca.inalloca(ir) { " inalloca " } else { " " }, alloca.operands(ir), " x ");
    printer.ty(alloca.elem_type(ir));
    let spelled = ["elem_type", "inalloca", "alignment"];
    printer.attributes_except(alloca, if alloca.alignment(ir) == Some(0) { &spelled } else { &spelled[..2] });
    printer.text(" : ");
    printer.function_type_of(alloca.operands(ir), alloca.results(ir));
}

/// Reads a case of `E` if one is next, and sets the attribute `name` to it, or else to `default`.
pub(super) fn parse_case<E>(parser: &mut OperationParser, name: &str, default: E)
where
    E: Enumeration + for<'c> AttributeKind<Value<'c> = E>,
{
    let case = E::from_name(parser.text()).filter(|_| parser.at(Token::BareIdentifier)).inspect(|_| parser.advance());
    parser.set_attribute(name, E::encode(parser.context(), case.unwrap_or(default)));
}

/// Writes a space and the case, unless it is the default.
pub(super) fn print_case<E: PartialEq + std::fmt::Display>(printer: &mut OperationPrinter, case: E, default: E) {
    if case != default {
        printer.display(format_args!(" {case}"));
    }
}
