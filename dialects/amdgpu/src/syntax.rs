//! The text of a product's sizes.

use marlstone_ir::{definition::AttributeKind, kinds::I32};
use marlstone_parser::Directive;

/// `16x16x4`
pub(crate) const SIZES: Directive = Directive {
    name: "Sizes",
    parse: |parser, targets| {
        for (position, &target) in targets.iter().enumerate() {
            if position > 0 {
                parser.expect_cross()?;
            }
            let start = parser.offset();
            let Ok(size) = i32::try_from(parser.parse_integer()?) else {
                return Err(parser.error_at(start, "this size does not fit in 32 bits"));
            };
            let size = I32::encode(parser.context(), size.into());
            parser.bind_attribute(target, size);
        }
        Ok(())
    },
    print: |product, printer, targets| {
        let ir = printer.ir();
        let sizes: Vec<_> = targets.iter().filter_map(|target| I32::decode(target.attribute(product, ir)?)).collect();
        if let [m, n, k] = sizes[..] {
            printer.display(format_args!("{m}x{n}x{k}"));
        }
    },
};
