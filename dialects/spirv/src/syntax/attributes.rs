//! The text of attributes.

use marlstone_ir::{Result, Type, display::Printer, kinds::U32};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token};

use super::parse_bare;
use crate::*;

/// The number that stands for no device in particular.
const UNKNOWN_DEVICE: i64 = 0x7fff_ffff;

/// `<v1.0, [capabilities], [extensions]>`
pub(crate) fn parse_requirements<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Option<Type<'c>>,
) -> Result<RequirementsAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let version = parse_bare(parser)?;
        parser.expect(Token::Comma)?;
        let capabilities = parser.delimited(Delimiter::Square, parse_bare)?;
        parser.expect(Token::Comma)?;
        let extensions = parser.delimited(Delimiter::Square, parse_bare)?;
        Ok(RequirementsAttribute::new(parser.context(), version, capabilities, extensions))
    })
}

pub(crate) fn print_requirements<'c>(printer: &mut Printer<'c>, requirements: RequirementsAttribute<'c>) {
    printer.display(format_args!("<{}, [", requirements.version()));
    printer.comma_separated(requirements.capabilities(), Printer::display);
    printer.text("], [");
    printer.comma_separated(requirements.extensions(), Printer::display);
    printer.text("]>");
}

/// `<#spirv.vce<..>, api=Vulkan, Vendor:DeviceType:id, #spirv.resource_limits<..>>`
pub(crate) fn parse_target<'c>(
    parser: &mut Parser<'_, 'c>,
    _: Option<Type<'c>>,
) -> Result<TargetEnvironmentAttribute<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let requirements = parser.parse_attribute_as()?;
        parser.expect(Token::Comma)?;
        let mut api = ClientAPI::Unknown;
        if parser.eat_keyword("api") {
            parser.expect(Token::Equal)?;
            api = parse_bare(parser)?;
            parser.expect(Token::Comma)?;
        }
        let mut vendor = Vendor::Unknown;
        let mut device_type = DeviceType::Unknown;
        let mut device_id = None;
        if parser.at(Token::BareIdentifier) {
            vendor = parse_bare(parser)?;
            if parser.eat(Token::Colon) {
                device_type = parse_bare(parser)?;
                if parser.eat(Token::Colon) {
                    device_id = Some(parser.parse_value::<U32>()?).filter(|&id| id != UNKNOWN_DEVICE);
                }
            }
            parser.expect(Token::Comma)?;
        }
        let limits = parser.parse_attribute_as()?;
        Ok(TargetEnvironmentAttribute::new(parser.context(), requirements, api, vendor, device_type, device_id, limits))
    })
}

pub(crate) fn print_target<'c>(printer: &mut Printer<'c>, target: TargetEnvironmentAttribute<'c>) {
    printer.text("<#spirv.vce");
    print_requirements(printer, target.requirements());
    if target.client_api() != ClientAPI::Unknown {
        printer.display(format_args!(", api={}", target.client_api()));
    }
    // A type means nothing without a vendor, and an id nothing without a type.
    if target.vendor() != Vendor::Unknown {
        printer.display(format_args!(", {}", target.vendor()));
        if target.device_type() != DeviceType::Unknown {
            printer.display(format_args!(":{}", target.device_type()));
            if let Some(id) = target.device_id() {
                printer.display(format_args!(":{id}"));
            }
        }
    }
    printer.text(", ");
    printer.attribute(target.limits());
    printer.text(">");
}
