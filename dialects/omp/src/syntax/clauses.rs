//! What stands between the parentheses of the clauses that have no block arguments.

use marlstone_ir::{
    ArrayAttribute, Attribute, DialectAttribute, Operation, Result, Value, bail,
    definition::{AttributeKind, Enumeration, Field, Spelling},
    ensure,
    kinds::*,
};
use marlstone_parser::{Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, Target, Token};

use crate::attributes::*;

/// Reads the bare name of a case into an attribute that wraps an enumeration.
pub(super) fn parse_case(parser: &mut OperationParser, target: Target) -> Result<()> {
    let Target::Field(Field::Attribute(slot)) = target else { bail!("has a format that names no attribute") };
    let Spelling::Stripped(wrapper) = parser.definition().attributes[usize::from(slot)].rule.spelling else {
        bail!("has a format that names no enumeration");
    };
    let case = parser.parse_field(&wrapper().parameters[0].rule)?;
    parser.bind_attribute(target, DialectAttribute::new(parser.context(), wrapper(), &[Some(case)]));
    Ok(())
}

pub(super) fn print_case<'c>(printer: &mut OperationPrinter<'_, 'c>, attribute: Attribute<'c>) {
    if let Some(wrapper) = attribute.cast::<DialectAttribute>()
        && let Some(case) = wrapper.parameter(0)
    {
        printer.field(&wrapper.definition().parameters[0].rule, case);
    }
}

/// Writes a case between two texts, if the attribute is set.
fn print_case_in(operation: Operation, printer: &mut OperationPrinter, target: Target, [before, after]: [&str; 2]) {
    if let Some(attribute) = target.attribute(operation, printer.ir()) {
        printer.text(before);
        print_case(printer, attribute);
        printer.text(after);
    }
}

fn parse_operand(parser: &mut OperationParser, target: Target) -> Result<()> {
    let name = parser.parse_operand()?;
    parser.bind_operands(target, &[name]);
    Ok(())
}

fn parse_type(parser: &mut OperationParser, target: Target) -> Result<()> {
    let ty = parser.parse_colon_type()?;
    parser.bind_types(target, &[ty]);
    Ok(())
}

fn parse_typed(parser: &mut OperationParser, target: Target) -> Result<()> {
    parse_operand(parser, target)?;
    parse_type(parser, target)
}

fn print_typed(printer: &mut OperationPrinter, value: Value) {
    printer.values_in("", &[value], " : ");
    printer.types_of(&[value]);
}

/// Reads a list whose items each give one element of an array.
fn parse_array<'s, 'c>(
    parser: &mut OperationParser<'s, 'c>,
    array: Target,
    item: impl FnMut(&mut OperationParser<'s, 'c>) -> Result<Attribute<'c>>,
) -> Result<()> {
    let elements = parser.comma_separated(item)?;
    parser.bind_attribute(array, ArrayAttribute::new(parser.context(), elements));
    Ok(())
}

/// Writes each operand of the first target along with its element of the third.
fn print_paired<'a, 'c>(
    operation: Operation,
    printer: &mut OperationPrinter<'a, 'c>,
    targets: &[Target],
    item: impl Fn(&mut OperationPrinter<'a, 'c>, Value, Attribute<'c>),
) {
    let ir = printer.ir();
    let elements = targets[2].attribute(operation, ir).and_then(Array::decode).into_iter().flatten();
    let pairs = targets[0].values(operation, ir).iter().zip(elements);
    printer.separated(pairs, |printer, (&value, element)| item(printer, value, element));
}

pub(crate) const CASE: Directive = Directive {
    name: "Case",
    parse: |parser, targets| parse_case(parser, targets[0]),
    print: |operation, printer, targets| print_case_in(operation, printer, targets[0], ["", ""]),
};

/// `%allocator : type -> %variable : type, ..`
pub(crate) const ALLOCATE: Directive = Directive {
    name: "Allocate",
    parse: |parser, targets| {
        let pairs = parser.comma_separated(|parser| {
            parse_typed(parser, targets[2])?;
            parser.expect(Token::Arrow)?;
            parse_typed(parser, targets[0])
        });
        pairs.map(drop)
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let pairs = targets[2].values(operation, ir).iter().zip(targets[0].values(operation, ir));
        printer.separated(pairs, |printer, (&allocator, &variable)| {
            print_typed(printer, allocator);
            printer.text(" -> ");
            print_typed(printer, variable);
        });
    },
};

/// `%variable = %step : type, ..`
pub(crate) const LINEAR: Directive = Directive {
    name: "Linear",
    parse: |parser, targets| {
        let pairs = parser.comma_separated(|parser| {
            parse_operand(parser, targets[0])?;
            parser.expect(Token::Equal)?;
            parse_operand(parser, targets[2])?;
            parse_type(parser, targets[0])
        });
        pairs.map(drop)
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        let mut steps = targets[2].values(operation, ir).iter();
        printer.separated(targets[0].values(operation, ir), |printer, &variable| {
            printer.value(variable);
            if let Some(&step) = steps.next() {
                printer.values_in(" = ", &[step], "");
            }
            printer.text(" : ");
            printer.types_of(&[variable]);
        });
    },
};

/// `%variable : type -> alignment, ..`
pub(crate) const ALIGNED: Directive = Directive {
    name: "Aligned",
    parse: |parser, targets| {
        parse_array(parser, targets[2], |parser| {
            parse_typed(parser, targets[0])?;
            parser.expect(Token::Arrow)?;
            parser.parse_attribute()
        })
    },
    print: |operation, printer, targets| {
        print_paired(operation, printer, targets, |printer, variable, alignment| {
            print_typed(printer, variable);
            printer.text(" -> ");
            printer.attribute(alignment);
        });
    },
};

/// `%variable -> @function : type, ..`
pub(crate) const COPYPRIVATE: Directive = Directive {
    name: "Copyprivate",
    parse: |parser, targets| {
        parse_array(parser, targets[2], |parser| {
            parse_operand(parser, targets[0])?;
            parser.expect(Token::Arrow)?;
            let function = parser.parse_value::<SymbolRef>()?;
            parse_type(parser, targets[0])?;
            Ok(function.into())
        })
    },
    print: |operation, printer, targets| {
        print_paired(operation, printer, targets, |printer, variable, function| {
            printer.values_in("", &[variable], " -> ");
            printer.attribute(function);
            printer.text(" : ");
            printer.types_of(&[variable]);
        });
    },
};

/// `kind -> %variable : type, ..`
pub(crate) const DEPEND: Directive = Directive {
    name: "Depend",
    parse: |parser, targets| {
        parse_array(parser, targets[2], |parser| {
            let kind = parser.parse_value::<DependenceKind>()?;
            parser.expect(Token::Arrow)?;
            parse_typed(parser, targets[0])?;
            Ok(*TaskDependenceAttribute::new(parser.context(), kind))
        })
    },
    print: |operation, printer, targets| {
        print_paired(operation, printer, targets, |printer, variable, kind| {
            print_case(printer, kind);
            printer.text(" -> ");
            print_typed(printer, variable);
        });
    },
};

/// `modifier:kind`, or the kind alone.
pub(crate) const ORDER: Directive = Directive {
    name: "Order",
    parse: |parser, targets| {
        if parser.peek() == Token::Colon {
            parse_case(parser, targets[1])?;
            parser.advance();
        }
        parse_case(parser, targets[0])
    },
    print: |operation, printer, targets| {
        print_case_in(operation, printer, targets[1], ["", ":"]);
        print_case_in(operation, printer, targets[0], ["", ""]);
    },
};

/// `strict, %count: type`, or the count alone.
pub(crate) const GRANULARITY: Directive = Directive {
    name: "Granularity",
    parse: |parser, targets| {
        if parser.at(Token::BareIdentifier) {
            parse_case(parser, targets[0])?;
            parser.expect(Token::Comma)?;
        }
        parse_typed(parser, targets[1])
    },
    print: |operation, printer, targets| {
        print_case_in(operation, printer, targets[0], ["", ", "]);
        if let count @ [_] = targets[1].values(operation, printer.ir()) {
            printer.values_in("", count, ": ");
            printer.types_of(count);
        }
    },
};

/// `kind = %chunk : type, modifier, simd`, of which only the kind is needed.
pub(crate) const SCHEDULE: Directive = Directive {
    name: "Schedule",
    parse: |parser, targets| {
        let context = parser.context();
        let kind = parser.parse_value::<Bare<ScheduleKind>>()?;
        parser.bind_attribute(targets[0], ScheduleKind::encode(context, kind));
        let has_chunks = matches!(kind, ScheduleKind::Static | ScheduleKind::Dynamic | ScheduleKind::Guided);
        if has_chunks && parser.eat(Token::Equal) {
            parse_typed(parser, targets[3])?;
        }
        if !parser.eat(Token::Comma) {
            return Ok(());
        }
        let (modifier, is_simd) = match parser.comma_separated(|it| it.parse_value::<Bare<ScheduleModifier>>())?[..] {
            [ScheduleModifier::Simd] => (ScheduleModifier::None, true),
            [modifier] => (modifier, false),
            [modifier, ScheduleModifier::Simd] if modifier != ScheduleModifier::Simd => (modifier, true),
            _ => bail!("takes one modifier of its schedule, and then `simd`"),
        };
        parser.bind_attribute(targets[1], ScheduleModifier::encode(context, modifier));
        if is_simd {
            parser.bind_attribute(targets[2], Attribute::unit(context));
        }
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        print_case_in(operation, printer, targets[0], ["", ""]);
        if let &[chunk] = targets[3].values(operation, ir) {
            printer.text(" = ");
            print_typed(printer, chunk);
        }
        print_case_in(operation, printer, targets[1], [", ", ""]);
        printer.text(if targets[2].attribute(operation, ir).is_some() { ", simd" } else { "" });
    },
};

/// The names of the bits of a hint, from the lowest. Each pair is two opposites.
const HINTS: [&str; 4] = ["uncontended", "contended", "nonspeculative", "speculative"];

pub(crate) const HINT: Directive = Directive {
    name: "Hint",
    parse: |parser, targets| {
        let mut hint = 0;
        if !parser.eat_keyword("none") {
            parser.comma_separated(|parser| {
                let word = parser.parse_keyword()?;
                let Some(bit) = HINTS.iter().position(|&name| name == word) else { bail!("has no hint `{word}`") };
                hint |= 1 << bit;
                Ok(())
            })?;
        }
        parser.bind_attribute(targets[0], I64::encode(parser.context(), hint));
        Ok(())
    },
    print: |operation, printer, targets| {
        let hint = targets[0].attribute(operation, printer.ir()).and_then(I64::decode).unwrap_or_default();
        let names = HINTS.iter().enumerate().filter(|(bit, _)| hint >> bit & 1 == 1);
        printer.separated(names, |printer, (_, name)| printer.text(name));
    },
};

/// The words of `map_clauses`, in the order in which they are written.
const MAP_WORDS: [(&str, MapFlags); 20] = [
    ("always", MapFlags::ALWAYS),
    ("implicit", MapFlags::IMPLICIT),
    ("ompx_hold", MapFlags::HOLD),
    ("close", MapFlags::CLOSE),
    ("present", MapFlags::PRESENT),
    ("to", MapFlags::TO),
    ("from", MapFlags::FROM),
    ("delete", MapFlags::DELETE),
    ("return_param", MapFlags::RETURN_PARAM),
    ("storage", MapFlags::STORAGE),
    ("private", MapFlags::PRIVATE),
    ("literal", MapFlags::LITERAL),
    ("attach", MapFlags::ATTACH),
    ("attach_always", MapFlags::ATTACH_ALWAYS),
    ("attach_none", MapFlags::ATTACH_NONE),
    ("attach_auto", MapFlags::ATTACH_AUTO),
    ("ref_ptr", MapFlags::REF_PTR),
    ("ref_ptee", MapFlags::REF_PTEE),
    ("ref_ptr_ptee", MapFlags::REF_PTR_PTEE),
    ("is_device_ptr", MapFlags::IS_DEVICE_PTR),
];

/// Other words, such as `none` and `exit_release_or_enter_alloc`, set no flag.
pub(crate) const MAP: Directive = Directive {
    name: "Map",
    parse: |parser, targets| {
        let mut flags = MapFlags::NONE;
        for word in parser.comma_separated(|parser| parser.parse_keyword())? {
            let named = MAP_WORDS.iter().find(|&&(name, _)| name == word).map(|&(_, flag)| flag);
            flags = flags | if word == "tofrom" { MapFlags::TO | MapFlags::FROM } else { named.unwrap_or_default() };
        }
        parser.bind_attribute(targets[0], MapFlags::encode(parser.context(), flags));
        Ok(())
    },
    print: |operation, printer, targets| {
        let flags = targets[0].attribute(operation, printer.ir()).and_then(MapFlags::decode).unwrap_or_default();
        let is_both_ways = flags.contains(MapFlags::TO | MapFlags::FROM);
        let words = MAP_WORDS.iter().filter(|&&(_, flag)| flags.contains(flag)).filter_map(|&(word, _)| match word {
            "to" if is_both_ways => Some("tofrom"),
            "from" if is_both_ways => None,
            _ => Some(word),
        });
        printer.separated(words, |printer, word| printer.text(word));
        printer.text(if flags.to_bits() == 0 { "none" } else { "" });
    },
};

/// `[0, 1], [2]`: the path to each member of a structure.
pub(crate) const MEMBERS_INDEX: Directive = Directive {
    name: "MembersIndex",
    parse: |parser, targets| {
        parse_array(parser, targets[0], |parser| {
            let path = parser.delimited(Delimiter::Square, |parser| parser.parse_integer())?;
            ensure!(!path.is_empty(), "needs an index for each member");
            Ok(ArrayOf::<I64>::encode(parser.context(), path))
        })
    },
    print: |operation, printer, targets| {
        let paths = targets[0].attribute(operation, printer.ir()).and_then(ArrayOf::<ArrayOf<I64>>::decode);
        printer.separated(paths.unwrap_or_default(), |printer, path| printer.display(format_args!("{path:?}")));
    },
};

/// `(%generated, ..) <- (%transformed, ..)`, of which the first list is optional.
pub(crate) const LOOP_HANDLES: Directive = Directive {
    name: "LoopHandles",
    parse: |parser, targets| {
        if parser.at(Token::LeftParen) {
            let generated = parser.parse_operands_in(Delimiter::Paren)?;
            parser.bind_operands(targets[0], &generated);
        }
        parser.expect(Token::Less)?;
        parser.expect(Token::Minus)?;
        let transformed = parser.parse_operands_in(Delimiter::Paren)?;
        parser.bind_operands(targets[1], &transformed);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        if let generated @ [_, ..] = targets[0].values(operation, ir) {
            printer.values_in("(", generated, ")");
        }
        printer.values_in(" <- (", targets[1].values(operation, ir), ")");
    },
};
