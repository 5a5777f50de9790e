//! The clauses that may differ from one kind of device to another.
//!
//! Such a clause is a list of items, each followed by its device in square brackets unless that is `none`. The devices
//! are stored in an array beside the items. Some clauses also mean something with no item: a second array then lists
//! the devices that have the bare keyword, and comes first in the text.

use marlstone_ir::{
    ArrayAttribute, Attribute, DenseArrayAttribute, Operation, Result, Value, bail, definition::AttributeKind, kinds::*,
};
use marlstone_parser::{Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, Target, Token};

use super::{parse_typed, print_typed};
use crate::{DeviceType, GangArgument};

type Devices = ArrayOf<DeviceType>;

fn array<'c, K: AttributeKind>(
    operation: Operation,
    printer: &OperationPrinter<'_, 'c>,
    target: Target,
) -> Vec<K::Value<'c>> {
    target.attribute(operation, printer.ir()).and_then(ArrayOf::<K>::decode).unwrap_or_default()
}

fn bind_devices(parser: &mut OperationParser, target: Target, devices: Vec<DeviceType>) {
    parser.bind_attribute(target, Devices::encode(parser.context(), devices));
}

fn parse_device(parser: &mut OperationParser) -> Result<DeviceType> {
    parser.parse_value::<Qualified<DeviceType>>()
}

fn parse_suffix(parser: &mut OperationParser) -> Result<DeviceType> {
    if parser.at(Token::LeftSquare) { parser.enclosed(Delimiter::Square, parse_device) } else { Ok(DeviceType::None) }
}

fn print_devices(printer: &mut OperationPrinter, open: &str, devices: &[DeviceType]) {
    printer.text(open);
    printer.separated(devices, |printer, &device| {
        let attribute = DeviceType::encode(printer.context(), device);
        printer.attribute(attribute);
    });
    printer.text("]");
}

/// Reads items, each with its device.
fn parse_items<'s, 'c>(
    parser: &mut OperationParser<'s, 'c>,
    devices: Target,
    mut item: impl FnMut(&mut OperationParser<'s, 'c>) -> Result<()>,
) -> Result<()> {
    let found = parser.comma_separated(|parser| item(parser).and_then(|()| parse_suffix(parser)))?;
    bind_devices(parser, devices, found);
    Ok(())
}

fn print_items<'a, 'c, T>(
    printer: &mut OperationPrinter<'a, 'c>,
    items: impl IntoIterator<Item = (T, DeviceType)>,
    mut print: impl FnMut(&mut OperationPrinter<'a, 'c>, T),
) {
    printer.separated(items, |printer, (item, device)| {
        print(printer, item);
        if device != DeviceType::None {
            print_devices(printer, " [", &[device]);
        }
    });
}

/// Reads `([bare devices], items)`, of which either part, or the whole, may be left out.
fn parse_with_bare<'s, 'c>(
    parser: &mut OperationParser<'s, 'c>,
    bare: Target,
    items: impl FnOnce(&mut OperationParser<'s, 'c>) -> Result<()>,
) -> Result<()> {
    if !parser.eat(Token::LeftParen) {
        bind_devices(parser, bare, vec![DeviceType::None]);
        return Ok(());
    }
    if parser.at(Token::LeftSquare) {
        let devices = parser.delimited(Delimiter::Square, parse_device)?;
        bind_devices(parser, bare, devices);
        if !parser.eat(Token::Comma) {
            return parser.expect(Token::RightParen);
        }
    }
    items(parser)?;
    parser.expect(Token::RightParen)
}

fn print_with_bare<'a, 'c>(
    operation: Operation,
    printer: &mut OperationPrinter<'a, 'c>,
    [bare, devices]: [Target; 2],
    items: impl FnOnce(&mut OperationPrinter<'a, 'c>),
) {
    let bare = array::<DeviceType>(operation, printer, bare);
    let has_items = !array::<DeviceType>(operation, printer, devices).is_empty();
    if !has_items && bare == [DeviceType::None] {
        return;
    }
    printer.text("(");
    if !bare.is_empty() {
        print_devices(printer, "[", &bare);
        printer.text(if has_items { ", " } else { "" });
    }
    items(printer);
    printer.text(")");
}

/// Some clauses store an empty array where no device has the bare keyword.
fn ensure_array(parser: &mut OperationParser, target: Target) {
    if parser.bound_attribute(target).is_none() {
        bind_devices(parser, target, Vec::new());
    }
}

/// Reads items that are groups in braces, and stores their lengths. `member` gets its position in the group.
fn parse_groups<'s, 'c>(
    parser: &mut OperationParser<'s, 'c>,
    [devices, segments]: [Target; 2],
    mut member: impl FnMut(&mut OperationParser<'s, 'c>, i32) -> Result<()>,
) -> Result<()> {
    let mut lengths = Vec::new();
    parse_items(parser, devices, |parser| {
        let mut length = 0;
        parser.expect(Token::LeftBrace)?;
        parser.comma_separated(|parser| {
            length += 1;
            member(parser, length - 1)
        })?;
        lengths.push(length);
        parser.expect(Token::RightBrace)
    })?;
    parser.bind_attribute(segments, DenseArrayAttribute::i32s(parser.context(), &lengths));
    Ok(())
}

/// Writes groups of operands. `prefix` gets the number of a group and a position in it, and is asked in order.
fn print_groups(
    operation: Operation,
    printer: &mut OperationPrinter,
    [operands, devices, segments]: [Target; 3],
    mut prefix: impl FnMut(usize, usize) -> &'static str,
) {
    let ir = printer.ir();
    let mut values = operands.values(operation, ir).iter();
    let lengths = segments.attribute(operation, ir).and_then(I32Array::decode).unwrap_or_default();
    let groups = lengths.iter().enumerate().zip(array::<DeviceType>(operation, printer, devices));
    print_items(printer, groups, |printer, (group, &length)| {
        printer.text("{");
        printer.separated(values.by_ref().take(length as usize).enumerate(), |printer, (position, &value)| {
            print_typed(printer, prefix(group, position), &[value], "");
        });
        printer.text("}");
    });
}

fn parse_per_device(parser: &mut OperationParser, targets: &[Target]) -> Result<()> {
    parse_items(parser, targets[2], |parser| parse_typed(parser, targets[0]).map(drop))
}

fn print_per_device(operation: Operation, printer: &mut OperationPrinter, targets: &[Target]) {
    let items =
        targets[0].values(operation, printer.ir()).iter().zip(array::<DeviceType>(operation, printer, targets[2]));
    print_items(printer, items, |printer, &value: &Value| print_typed(printer, "", &[value], ""));
}

/// Items that are `%value : type`.
pub(crate) const PER_DEVICE: Directive =
    Directive { name: "PerDevice", parse: parse_per_device, print: print_per_device };

/// Likewise, with bare devices.
pub(crate) const OPTIONAL_PER_DEVICE: Directive = Directive {
    name: "OptionalPerDevice",
    parse: |parser, targets| parse_with_bare(parser, targets[3], |parser| parse_per_device(parser, targets)),
    print: |operation, printer, targets| {
        let items = |printer: &mut OperationPrinter| print_per_device(operation, printer, targets);
        print_with_bare(operation, printer, [targets[3], targets[2]], items);
    },
};

/// Items that are `{%value : type, ..}`.
pub(crate) const GROUPS_PER_DEVICE: Directive = Directive {
    name: "GroupsPerDevice",
    parse: |parser, targets| {
        parse_groups(parser, [targets[2], targets[3]], |parser, _| parse_typed(parser, targets[0]).map(drop))
    },
    print: |operation, printer, targets| {
        print_groups(operation, printer, [targets[0], targets[2], targets[3]], |_, _| "")
    },
};

/// Items that are `{devnum: %device : type, %queue : type, ..}`, where the first need not be a device.
pub(crate) const WAIT: Directive = Directive {
    name: "Wait",
    parse: |parser, targets| {
        parse_with_bare(parser, targets[5], |parser| {
            let mut has_device = Vec::new();
            parse_groups(parser, [targets[2], targets[3]], |parser, position| {
                if position == 0 {
                    let is_device = parser.eat_keyword("devnum");
                    if is_device {
                        parser.expect(Token::Colon)?;
                    }
                    has_device.push(is_device);
                }
                parse_typed(parser, targets[0]).map(drop)
            })?;
            parser.bind_attribute(targets[4], ArrayOf::<Bool>::encode(parser.context(), has_device));
            ensure_array(parser, targets[5]);
            Ok(())
        })
    },
    print: |operation, printer, targets| {
        let has_device = array::<Bool>(operation, printer, targets[4]);
        let prefix =
            |group, position| if position == 0 && has_device.get(group) == Some(&true) { "devnum: " } else { "" };
        print_with_bare(operation, printer, [targets[5], targets[2]], |printer| {
            print_groups(operation, printer, [targets[0], targets[2], targets[3]], prefix);
        });
    },
};

/// Items that are `{num=%value : type, dim=.., static=..}`.
pub(crate) const GANG: Directive = Directive {
    name: "Gang",
    parse: |parser, targets| {
        parse_with_bare(parser, targets[5], |parser| {
            let mut kinds = Vec::new();
            parse_groups(parser, [targets[3], targets[4]], |parser, _| {
                kinds.push(match parser.parse_keyword()? {
                    "num" => GangArgument::Num,
                    "dim" => GangArgument::Dim,
                    "static" => GangArgument::Static,
                    other => bail!("takes `num`, `dim` or `static` in a `gang` clause, not `{other}`"),
                });
                parser.expect(Token::Equal)?;
                parse_typed(parser, targets[0]).map(drop)
            })?;
            parser.bind_attribute(targets[2], ArrayOf::<GangArgument>::encode(parser.context(), kinds));
            ensure_array(parser, targets[5]);
            Ok(())
        })
    },
    print: |operation, printer, targets| {
        let mut kinds = array::<GangArgument>(operation, printer, targets[2]).into_iter();
        let prefix = |_, _| match kinds.next() {
            Some(GangArgument::Dim) => "dim=",
            Some(GangArgument::Static) => "static=",
            Some(GangArgument::Num) | None => "num=",
        };
        print_with_bare(operation, printer, [targets[5], targets[3]], |printer| {
            print_groups(operation, printer, [targets[0], targets[3], targets[4]], prefix);
        });
    },
};

/// Items that are `dim: 1 : i64`.
pub(crate) const ROUTINE_GANG: Directive = Directive {
    name: "RoutineGang",
    parse: |parser, targets| {
        parse_with_bare(parser, targets[0], |parser| {
            let mut dimensions = Vec::new();
            parse_items(parser, targets[2], |parser| {
                parser.expect_keyword("dim")?;
                parser.expect(Token::Colon)?;
                parser.parse_attribute().map(|dimension| dimensions.push(dimension))
            })?;
            parser.bind_attribute(targets[1], ArrayAttribute::new(parser.context(), dimensions));
            ensure_array(parser, targets[0]);
            Ok(())
        })
    },
    print: |operation, printer, targets| {
        let dimensions = array::<AnyAttribute>(operation, printer, targets[1]);
        let items = dimensions.into_iter().zip(array::<DeviceType>(operation, printer, targets[2]));
        print_with_bare(operation, printer, [targets[0], targets[2]], |printer| {
            print_items(printer, items, |printer, dimension| {
                printer.text("dim: ");
                printer.attribute(dimension);
            });
        });
    },
};

/// Bare devices, and no items.
pub(crate) const DEVICES: Directive = Directive {
    name: "Devices",
    parse: |parser, targets| parse_with_bare(parser, targets[0], |parser| Err(parser.expected("a list of devices"))),
    print: |operation, printer, targets| {
        let devices = array::<DeviceType>(operation, printer, targets[0]);
        if !matches!(devices[..], [] | [DeviceType::None]) {
            print_devices(printer, "([", &devices);
            printer.text(")");
        }
    },
};

/// Items that are symbols or strings. The two kinds are stored apart.
pub(crate) const BIND_NAME: Directive = Directive {
    name: "BindName",
    parse: |parser, targets| {
        let items = parser.comma_separated(|parser| Ok((parser.parse_attribute()?, parse_suffix(parser)?)))?;
        let (symbols, strings): (Vec<_>, Vec<_>) =
            items.into_iter().partition(|&(name, _)| (SymbolRef::RULE.accepts)(name));
        for (position, items) in [symbols, strings].into_iter().enumerate() {
            let (names, devices): (Vec<Attribute>, _) = items.into_iter().unzip();
            parser.bind_attribute(targets[position], ArrayAttribute::new(parser.context(), names));
            bind_devices(parser, targets[position + 2], devices);
        }
        Ok(())
    },
    print: |operation, printer, targets| {
        let mut items = Vec::new();
        for position in 0..2 {
            let names = array::<AnyAttribute>(operation, printer, targets[position]);
            items.extend(names.into_iter().zip(array::<DeviceType>(operation, printer, targets[position + 2])));
        }
        print_items(printer, items, |printer, name| printer.attribute(name));
    },
};
