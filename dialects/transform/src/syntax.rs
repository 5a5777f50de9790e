//! The pieces of syntax that formats cannot express.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::kinds::{ArrayOf, BoolArray, Dictionary, I64, I64Array, SymbolRef};
use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, DYNAMIC, DictionaryAttribute, IntegerAttribute, Operation, Result,
    StringAttribute, SymbolRefAttribute, Type, Value, ensure,
    interfaces::{ResultNames, SetName},
};
use marlstone_parser::{Delimiter, Directive, OperandName, OperationParser, OperationPrinter, ParseLists, Token};
use marlstone_support::{DYNAMIC_INDEX_LIST, Mixed, MixedList};

use crate::ParamOperandAttribute;

/// `operand`, or `(operand) -> results`.
pub(crate) const SEMI_FUNCTION_TYPE: Directive = Directive {
    name: "SemiFunctionType",
    parse: |parser, targets| {
        let has_results = parser.eat(Token::LeftParen);
        let operand = parser.parse_type()?;
        parser.bind_types(targets[0], &[operand]);
        let mut results = Vec::new();
        if has_results {
            parser.expect(Token::RightParen)?;
            parser.expect(Token::Arrow)?;
            results = parser.parse_function_results()?;
        }
        parser.bind_types(targets[1], &results);
        Ok(())
    },
    print: |operation, printer, targets| match targets[1].values(operation, printer.ir()) {
        [] => printer.types_of(targets[0].values(operation, printer.ir())),
        results => printer.function_type_of(targets[0].values(operation, printer.ir()), results),
    },
};

/// `(operand) -> size`, where every result has the one type.
pub(crate) const SIZE_TYPES: Directive = Directive {
    name: "SizeTypes",
    parse: |parser, targets| {
        let operand = parser.enclosed(Delimiter::Paren, |parser| parser.parse_type())?;
        parser.expect(Token::Arrow)?;
        let size = parser.parse_function_results()?;
        ensure!(size.len() == 1, "needs one type for all of its results");
        parser.bind_types(targets[0], &[operand]);
        targets[1..].iter().for_each(|&target| parser.bind_types(target, &size));
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        printer.function_type_of(targets[0].values(operation, ir), targets[1].values(operation, ir));
    },
};

/// Types that the operands and the results share.
pub(crate) const REPEATED_TYPES: Directive = Directive {
    name: "RepeatedTypes",
    parse: |parser, targets| {
        let types = parser.comma_separated(|parser| parser.parse_type())?;
        targets.iter().for_each(|&target| parser.bind_types(target, &types));
        Ok(())
    },
    print: |operation, printer, targets| printer.types_of(targets[0].values(operation, printer.ir())),
};

/// `all`, `0, -1` or `except(0, -1)`.
pub(crate) const POSITIONS: Directive = Directive {
    name: "TransformMatchDims",
    parse: |parser, targets| {
        let (context, mut positions) = (parser.context(), Vec::new());
        if parser.eat_keyword("all") {
            parser.bind_attribute(targets[2], Attribute::unit(context));
        } else if parser.eat_keyword("except") {
            parser.bind_attribute(targets[1], Attribute::unit(context));
            positions = parser.delimited(Delimiter::Paren, |parser| parser.parse_integer())?;
        } else {
            positions = parser.comma_separated(|parser| parser.parse_integer())?;
        }
        parser.bind_attribute(targets[0], marlstone_ir::DenseArrayAttribute::i64s(context, &positions));
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        if targets[2].attribute(operation, ir).is_some() {
            return printer.text("all");
        }
        let is_inverted = targets[1].attribute(operation, ir).is_some();
        let positions = targets[0].attribute(operation, ir).and_then(I64Array::decode).unwrap_or_default();
        printer.text(if is_inverted { "except(" } else { "" });
        printer.separated(positions, |printer, &position| printer.integer(position));
        printer.text(if is_inverted { ")" } else { "" });
    },
};

/// `[4, %size, [8]]`, where inner brackets mark a multiple of the vector scale.
pub(crate) const SCALABLE_LIST: Directive = Directive {
    name: "ScalableList",
    parse: |parser, targets| {
        let (mut operands, mut scalable) = (Vec::new(), Vec::new());
        let sizes = parser.delimited(Delimiter::Square, |parser| {
            let is_scalable = parser.eat(Token::LeftSquare);
            let operand = parser.parse_optional_operand()?;
            let size = if operand.is_some() { DYNAMIC } else { parser.parse_integer()? };
            if is_scalable {
                parser.expect(Token::RightSquare)?;
            }
            operands.extend(operand);
            scalable.push(is_scalable);
            Ok(size)
        })?;
        parser.bind_operands(targets[0], &operands);
        parser.bind_attribute(targets[1], marlstone_ir::DenseArrayAttribute::i64s(parser.context(), &sizes));
        parser.bind_attribute(targets[2], marlstone_ir::DenseArrayAttribute::bools(parser.context(), &scalable));
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let sizes = targets[1].attribute(operation, ir).and_then(I64Array::decode).unwrap_or_default();
        let scalable = targets[2].attribute(operation, ir).and_then(BoolArray::decode).unwrap_or_default();
        let entries = MixedList::new(sizes, targets[0].values(operation, ir)).iter().enumerate();
        printer.text("[");
        printer.separated(entries, |printer, (position, entry)| {
            let is_scalable = scalable.get(position) == Some(&true);
            printer.text(if is_scalable { "[" } else { "" });
            match entry {
                Mixed::Static(number) => printer.integer(number),
                Mixed::Dynamic(value) => printer.value(value),
            }
            printer.text(if is_scalable { "]" } else { "" });
        });
        printer.text("]");
    },
};

/// `*(%sizes)`, one handle that lists every size, or `[4, %size]`.
pub(crate) const PACKED_OR_LIST: Directive = Directive {
    name: "PackedOrDynamicIndexList",
    parse: |parser, targets| {
        if !parser.eat(Token::Star) {
            return (DYNAMIC_INDEX_LIST.parse)(parser, &targets[1..]);
        }
        let packed = parser.enclosed(Delimiter::Paren, |parser| parser.parse_operand())?;
        parser.bind_operands(targets[0], &[packed]);
        parser.bind_attribute(targets[2], I64Array::encode(parser.context(), &[]));
        Ok(())
    },
    print: |operation, printer, targets| match targets[0].values(operation, printer.ir()) {
        [] => (DYNAMIC_INDEX_LIST.print)(operation, printer, &targets[1..]),
        packed => printer.values_in("*(", packed, ")"),
    },
};

/// `@matcher -> @action`, a pair on each line.
pub(crate) const MATCHERS_AND_ACTIONS: Directive = Directive {
    name: "ForeachMatchSymbols",
    parse: |parser, targets| {
        let pairs = parser.comma_separated(|parser| {
            let matcher = SymbolRefAttribute::flat(parser.parse_symbol_name()?);
            parser.expect(Token::Arrow)?;
            Ok((matcher, SymbolRefAttribute::flat(parser.parse_symbol_name()?)))
        })?;
        let (matchers, actions) = pairs.into_iter().unzip();
        parser.bind_attribute(targets[0], ArrayOf::<SymbolRef>::encode(parser.context(), matchers));
        parser.bind_attribute(targets[1], ArrayOf::<SymbolRef>::encode(parser.context(), actions));
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let symbols = |at: usize| targets[at].attribute(operation, ir).and_then(ArrayOf::<SymbolRef>::decode);
        let pairs = symbols(0).into_iter().flatten().zip(symbols(1).into_iter().flatten());
        printer.indented(|printer| {
            printer.indented(|printer| {
                printer.separated(pairs, |printer, (matcher, action)| {
                    printer.newline();
                    printer.attribute(matcher);
                    printer.text(" -> ");
                    printer.attribute(action);
                });
            });
        });
    },
};

/// `%root, %extra : types`, or nothing.
pub(crate) const SEQUENCE_OPERANDS: Directive = Directive {
    name: "SequenceOpOperands",
    parse: |parser, targets| {
        let Some(root) = parser.parse_optional_operand()? else { return Ok(()) };
        let extra = if parser.eat(Token::Comma) { parser.parse_operands()? } else { Vec::new() };
        parser.expect(Token::Colon)?;
        let is_enclosed = parser.eat(Token::LeftParen);
        let types = parser.comma_separated(|parser| parser.parse_type())?;
        if is_enclosed {
            parser.expect(Token::RightParen)?;
        }
        parser.bind_operands(targets[0], &[root]);
        parser.bind_types(targets[1], &types[..1]);
        parser.bind_operands(targets[2], &extra);
        parser.bind_types(targets[3], &types[1..]);
        Ok(())
    },
    print: |operation, printer, _| {
        let operands = operation.operands(printer.ir());
        if !operands.is_empty() {
            printer.values(operands);
            printer.text(if operands.len() > 1 { " : (" } else { " : " });
            printer.types_of(operands);
            printer.text(if operands.len() > 1 { ")" } else { "" });
        }
    },
};

/// The number of a region, or a parameter that gives it.
pub(crate) const SELECTED_REGION: Directive = Directive {
    name: "AlternativesOpSelectedRegion",
    parse: |parser, targets| {
        if let Some(parameter) = parser.parse_optional_operand()? {
            parser.bind_operands(targets[1], &[parameter]);
        } else {
            let number = parser.parse_integer()?;
            parser.bind_attribute(targets[0], IntegerAttribute::new(Type::index(parser.context()), number));
        }
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        match targets[0].attribute(operation, ir).and_then(|it| it.cast::<IntegerAttribute>()) {
            Some(number) => printer.integer(number.to_i64()),
            None => printer.values(targets[1].values(operation, ir)),
        }
    },
};

/// Where to split: a handle or a number.
pub(crate) const CHUNK_SIZES: Directive = Directive {
    name: "ChunkSizes",
    parse: |parser, targets| {
        let handle = parser.parse_optional_operand()?;
        let size = if handle.is_some() { DYNAMIC } else { parser.parse_integer()? };
        parser.bind_operands(targets[0], handle.as_slice());
        parser.bind_attribute(targets[1], I64::encode(parser.context(), size));
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        match targets[0].values(operation, ir) {
            [] => printer.integer(targets[1].attribute(operation, ir).and_then(I64::decode).unwrap_or(0)),
            handle => printer.values(handle),
        }
        printer.text(" ");
    },
};

/// The type of a split's target and result, and then that of its sizes.
pub(crate) const SPLIT_TYPES: Directive = Directive {
    name: "SplitTypes",
    parse: |parser, targets| {
        let types = parser.comma_separated(|parser| parser.parse_type())?;
        parser.bind_types(targets[0], &types[..1]);
        parser.bind_types(targets[1], &types[1..]);
        parser.bind_types(targets[2], &types[..1]);
        Ok(())
    },
    print: |operation, printer, _| printer.types_of(operation.operands(printer.ir())),
};

/// `{"name" = value, ..}`, where a value may be a parameter, or a list with some.
pub(crate) const PASS_OPTIONS: Directive = Directive {
    name: "ApplyRegisteredPassOptions",
    parse: |parser, targets| {
        let mut operands = Vec::new();
        let mut options = DictionaryAttribute::empty(parser.context());
        parser.expect(Token::LeftBrace)?;
        while !parser.eat(Token::RightBrace) {
            if !options.is_empty() {
                parser.expect(Token::Comma)?;
            }
            let name = parser.parse_keyword_or_string()?;
            let name = StringAttribute::new(parser.context(), name);
            ensure!(!options.contains(name.bytes()), "has the option {name} twice");
            parser.expect(Token::Equal)?;
            let value = if parser.at(Token::LeftSquare) {
                let entries = parser.delimited(Delimiter::Square, |parser| parse_option(parser, &mut operands))?;
                ArrayAttribute::new(parser.context(), entries).into()
            } else {
                parse_option(parser, &mut operands)?
            };
            options = options.with(name.bytes(), value);
        }
        parser.bind_attribute(targets[0], options);
        parser.bind_operands(targets[1], &operands);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let options = targets[0].attribute(operation, ir).and_then(Dictionary::decode);
        printer.text("{");
        printer.separated(options.into_iter().flat_map(DictionaryAttribute::iter), |printer, (name, value)| {
            printer.attribute(name);
            printer.text(" = ");
            print_option(printer, value, targets[1].values(operation, ir));
        });
        printer.text("}");
    },
};

fn parse_option<'c>(parser: &mut OperationParser<'_, 'c>, operands: &mut Vec<OperandName>) -> Result<Attribute<'c>> {
    let Some(operand) = parser.parse_optional_operand()? else { return parser.parse_attribute() };
    let index = IntegerAttribute::new(Type::integer(parser.context(), 64), operands.len() as i64);
    operands.push(operand);
    Ok(ParamOperandAttribute::new(parser.context(), index).into())
}

fn print_option<'c>(printer: &mut OperationPrinter<'_, 'c>, value: Attribute<'c>, operands: &[Value]) {
    if let Some(&operand) =
        value.cast::<ParamOperandAttribute>().and_then(|it| operands.get(it.index().to_u64() as usize))
    {
        printer.value(operand);
    } else if let Some(entries) = value.cast::<ArrayAttribute>() {
        printer.text("[");
        printer.separated(entries, |printer, entry| print_option(printer, entry, operands));
        printer.text("]");
    } else {
        printer.attribute(value);
    }
}

pub(crate) fn name_updated_root(operation: Operation, ir: &Arena, set_name: SetName) {
    for (position, &result) in operation.results(ir).iter().enumerate() {
        set_name(result, if position == 0 { &"updated_root" } else { &"yielded" });
    }
}

/// Names the results of each field after the field.
pub(crate) const FIELD_NAMES: ResultNames = ResultNames::with(|operation, ir, set_name| {
    for (field, declared) in operation.definition(ir).results.iter().enumerate() {
        if let Some(&first) = operation.result_field(ir, field).first() {
            set_name(first, &declared.name);
        }
    }
});
