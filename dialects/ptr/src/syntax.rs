//! The pieces of syntax that no format can give.

use marlstone_ir::definition::AttributeKind;
use marlstone_parser::{Directive, Token};

use crate::{DiffFlags, OptionalAlignment, Ptr, Switch, memory_space};

/// A pointer type, which may be shortened to `<#ptr.generic_space>`.
pub(crate) const SHORT_POINTER: Directive = Directive {
    name: "ShortPointer",
    parse: |parser, targets| {
        let pointer = parser.parse_value::<Ptr>()?;
        parser.bind_types(targets[0], &[*pointer]);
        Ok(())
    },
    print: |operation, printer, targets| {
        let ir = printer.ir();
        for space in targets[0].values(operation, ir).iter().filter_map(|value| memory_space(value.ty(ir))) {
            printer.text("<");
            printer.attribute(space);
            printer.text(">");
        }
    },
};

/// ` volatile`, or nothing.
pub(crate) const VOLATILE: Directive = Directive {
    name: "Volatile",
    parse: |parser, targets| {
        let flag = Switch::encode(parser.context(), parser.eat_keyword("volatile"));
        parser.bind_attribute(targets[0], flag);
        Ok(())
    },
    print: |access, printer, targets| {
        if targets[0].attribute(access, printer.ir()).and_then(Switch::decode) == Some(true) {
            printer.text(" volatile");
        }
    },
};

/// Each keyword, in the order of printing, with the position of its target.
const KEYWORDS: [(&str, usize); 3] = [("nontemporal", 1), ("invariant", 3), ("invariant_group", 2)];

/// `alignment = 4` and those of the keywords that have a target, each at most once and in any order.
pub(crate) const HINTS: Directive = Directive {
    name: "Hints",
    parse: |parser, targets| {
        let context = parser.context();
        let mut unseen: Vec<_> = KEYWORDS.into_iter().filter(|&(_, position)| position < targets.len()).collect();
        let mut alignment = None;
        loop {
            if let Some(found) = unseen.iter().position(|(keyword, _)| parser.eat_keyword(keyword)) {
                let (_, position) = unseen.remove(found);
                parser.bind_attribute(targets[position], Switch::encode(context, true));
            } else if alignment.is_none() && parser.eat_keyword("alignment") {
                parser.expect(Token::Equal)?;
                alignment = Some(parser.parse_integer()?);
            } else {
                parser.bind_attribute(targets[0], OptionalAlignment::encode(context, alignment));
                return Ok(());
            }
        }
    },
    print: |access, printer, targets| {
        let ir = printer.ir();
        for (keyword, position) in KEYWORDS {
            if targets.get(position).and_then(|it| Switch::decode(it.attribute(access, ir)?)) == Some(true) {
                printer.display(format_args!(" {keyword}"));
            }
        }
        if let Some(bytes) = targets[0].attribute(access, ir).and_then(OptionalAlignment::decode).flatten() {
            printer.display(format_args!(" alignment = {bytes}"));
        }
    },
};

const DIFF_KEYWORDS: [(&str, DiffFlags); 3] =
    [("none", DiffFlags::NONE), ("nuw", DiffFlags::NUW), ("nsw", DiffFlags::NSW)];

/// ` nuw|nsw`, without the quotes that a format would put around it, or nothing.
pub(crate) const DIFF_FLAGS: Directive = Directive {
    name: "DiffFlags",
    parse: |parser, targets| {
        let mut flags = DiffFlags::NONE;
        let mut has_more = parser.at(Token::BareIdentifier);
        while has_more {
            let Some((_, flag)) = DIFF_KEYWORDS.into_iter().find(|(keyword, _)| parser.eat_keyword(keyword)) else {
                return Err(parser.expected("`none`, `nuw` or `nsw`"));
            };
            flags = flags | flag;
            has_more = parser.eat(Token::Bar);
        }
        let flags = DiffFlags::encode(parser.context(), flags);
        parser.bind_attribute(targets[0], flags);
        Ok(())
    },
    print: |difference, printer, targets| {
        let flags = targets[0].attribute(difference, printer.ir()).and_then(DiffFlags::decode);
        let set = DIFF_KEYWORDS[1..].iter().filter(|(_, flag)| flags.is_some_and(|flags| flags.contains(*flag)));
        for (separator, (keyword, _)) in [" ", "|"].into_iter().zip(set) {
            printer.display(format_args!("{separator}{keyword}"));
        }
    },
};
