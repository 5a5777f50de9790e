//! The text of attributes.

use marlstone_ir::{
    AffineMapAttribute, Result, bail, definition::AttributeKind, display::Printer, ensure, kinds::ArrayOf,
};
use marlstone_parser::{Delimiter, ParameterDirective, ParseLists, Parser, Token};

use crate::{KernelMetadata, KernelTableAttribute, LoopDimensionMappingAttribute, ObjectFormat, Processor};

type Expected<'c> = Option<marlstone_ir::Type<'c>>;

/// `<processor = case, map = (d0) -> (..), bound = (d0) -> (..)>`, in any order.
pub(crate) fn parse_loop_mapping<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Expected,
) -> Result<LoopDimensionMappingAttribute<'c>> {
    let context = parser.context();
    let (mut processor, mut map, mut bound) = (None, None, None);
    parser.delimited(Delimiter::Angle, |parser| {
        let name = parser.parse_keyword()?;
        parser.expect(Token::Equal)?;
        let is_new = match name {
            "processor" => processor.replace(parser.parse_value::<Processor>()?).is_none(),
            "map" => map.replace(AffineMapAttribute::new(context, parser.parse_affine_map()?)).is_none(),
            "bound" => bound.replace(AffineMapAttribute::new(context, parser.parse_affine_map()?)).is_none(),
            _ => false,
        };
        ensure!(is_new, "`{name}` is unknown or repeated");
        Ok(())
    })?;
    let (Some(processor), Some(map), Some(bound)) = (processor, map, bound) else {
        bail!("a loop's mapping needs `processor`, `map` and `bound`");
    };
    Ok(LoopDimensionMappingAttribute::new(context, processor, map, bound))
}

pub(crate) fn print_loop_mapping(printer: &mut Printer, mapping: LoopDimensionMappingAttribute) {
    let (processor, map, bound) = (mapping.processor(), mapping.map().map(), mapping.bound().map());
    printer.display(format_args!("<processor = {processor}, map = {map}, bound = {bound}>"));
}

/// `format = "bytes"`, or the bytes alone for a fat binary.
pub(crate) const OBJECT: ParameterDirective = ParameterDirective {
    name: "Object",
    parse: |parser, values| {
        if parser.at(Token::BareIdentifier) {
            values[0] = Some(parser.parse_field(&ObjectFormat::RULE)?);
            parser.expect(Token::Equal)?;
        }
        values[1] = Some(parser.parse_attribute()?);
        Ok(())
    },
    print: |printer, values| {
        if let Some(format) = values[0].and_then(ObjectFormat::decode).filter(|&format| format != ObjectFormat::Fatbin)
        {
            printer.display(format_args!("{format} = "));
        }
        values[1].into_iter().for_each(|object| printer.attribute(object));
    },
};

/// `<[kernels]>` or `<>`
pub(crate) fn parse_kernel_table<'c>(parser: &mut Parser<'_, 'c>, _: Expected) -> Result<KernelTableAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let mut kernels = if parser.at(Token::Greater) {
            Vec::new()
        } else {
            parser.delimited(Delimiter::Square, Parser::parse_value::<KernelMetadata>)?
        };
        kernels.sort_by_key(|kernel| kernel.name());
        Ok(KernelTableAttribute::new(parser.context(), kernels))
    })
}

pub(crate) fn print_kernel_table<'c>(printer: &mut Printer<'c>, table: KernelTableAttribute<'c>) {
    printer.text("<");
    if !table.kernels().is_empty() {
        printer.value::<ArrayOf<KernelMetadata>>(table.kernels());
    }
    printer.text(">");
}
