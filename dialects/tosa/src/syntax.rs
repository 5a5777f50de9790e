//! The syntax that no format can give.

use marlstone_ir::{
    Attribute, DYNAMIC, DenseElementsAttribute, DialectAttribute, FunctionType, Operation, RankedTensorType, Region,
    Result, Type, TypeAttribute, Value,
    definition::{AttributeKind, Enumeration, Spelling},
};
use marlstone_parser::{
    Delimiter, Directive, OperandName, OperationParser, OperationPrinter, ParseLists, RegionStyle, Token,
};

use crate::{BlockSize, IfOperation, NanPropagationMode, ResizeMode, RoundingMode, VariableOperation, WhileOperation};

/// `%operands {mode = CASE, ..} : function-type`, where the operation's enumerations are bare keywords.
pub(crate) fn parse_with_modes(parser: &mut OperationParser) -> Result<()> {
    let operands = parser.parse_operands()?;
    if parser.at(Token::LeftBrace) {
        parser.delimited(Delimiter::Brace, parse_entry)?;
    }
    parser.expect(Token::Colon)?;
    add_signature(parser, &operands).map(drop)
}

fn parse_entry(parser: &mut OperationParser) -> Result<()> {
    let name = parser.parse_keyword()?;
    parser.expect(Token::Equal)?;
    let field = parser.definition().attributes.iter().find(|field| field.name == name);
    let value = match field.map(|field| field.rule.spelling) {
        Some(Spelling::Stripped(mode)) if parser.at(Token::BareIdentifier) => {
            let case = parser.parse_field(&mode().parameters[0].rule)?;
            *DialectAttribute::new(parser.context(), mode(), &[Some(case)])
        }
        _ => parser.parse_attribute()?,
    };
    parser.set_attribute(name, value);
    Ok(())
}

fn add_signature<'c>(parser: &mut OperationParser<'_, 'c>, operands: &[OperandName]) -> Result<Vec<Type<'c>>> {
    let signature = parser.parse_type_as::<FunctionType>()?;
    let inputs = signature.inputs().to_vec();
    parser.add_operands(operands, &inputs)?;
    parser.add_results(&signature.results().to_vec());
    Ok(inputs)
}

fn case_name<E: Enumeration + for<'c> AttributeKind<Value<'c> = E>>(value: Attribute) -> Option<&'static str> {
    E::CASES.name(E::decode(value)?.to_bits())
}

pub(crate) fn print_with_modes(operation: Operation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    printer.values_in(" ", operation.operands(ir), "");
    let mut entries: Vec<_> = operation.inherent_attributes(ir).collect();
    entries.retain(|&(_, value)| NanPropagationMode::decode(value) != Some(NanPropagationMode::Propagate));
    entries.extend(operation.discardable_attributes(ir).iter().map(|(name, value)| (name.as_str(), value)));
    entries.sort_by_key(|entry| entry.0);
    if !entries.is_empty() {
        printer.text(" {");
        printer.separated(entries, |printer, (name, value)| {
            printer.text(name);
            printer.text(" = ");
            let modes = [
                case_name::<NanPropagationMode>,
                case_name::<RoundingMode>,
                case_name::<ResizeMode>,
                case_name::<BlockSize>,
            ];
            match modes.iter().find_map(|name_of| name_of(value)) {
                Some(case) => printer.text(case),
                None => printer.attribute(value),
            }
        });
        printer.text("}");
    }
    printer.text(" : ");
    printer.function_type_of(operation.operands(ir), operation.results(ir));
}

/// ` (%argument = %input, ..)`
fn print_assignments(printer: &mut OperationPrinter, region: Region, inputs: &[Value]) {
    if !inputs.is_empty() {
        printer.text(" (");
        printer.separated(region.arguments(printer.ir()).iter().zip(inputs), |printer, (&argument, &input)| {
            printer.value(argument);
            printer.text(" = ");
            printer.value(input);
        });
        printer.text(")");
    }
}

/// `%condition (%argument = %input) : type (types) -> types {then} else {else}`
pub(crate) fn parse_if(parser: &mut OperationParser) -> Result<()> {
    let condition = parser.parse_operand()?;
    let inputs = parser.at(Token::LeftParen).then(|| parser.parse_assignments()).transpose()?;
    let ty = parser.parse_colon_type()?;
    parser.add_operand(condition, ty)?;
    if let Some((_, inputs)) = inputs {
        add_signature(parser, &inputs)?;
    } else {
        let results = parser.parse_optional_arrow_types()?;
        parser.add_results(&results);
    }
    parser.parse_region(&[])?;
    if parser.eat_keyword("else") {
        parser.parse_region(&[])?;
    } else {
        parser.add_empty_region();
    }
    parser.parse_attributes()
}

pub(crate) fn print_if(choice: IfOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    let inputs = choice.input_list(ir);
    printer.values_in(" ", &[choice.condition(ir)], "");
    print_assignments(printer, choice.then_graph(ir), inputs);
    printer.text(" : ");
    printer.ty(choice.condition(ir).ty(ir));
    if !inputs.is_empty() {
        printer.text(" (");
        printer.types_of(inputs);
        printer.text(")");
    }
    printer.arrow_type_list(choice.result_types(ir));
    printer.text(" ");
    printer.region(choice.then_graph(ir), RegionStyle::FULL);
    printer.text(" else ");
    printer.region(choice.else_graph(ir), RegionStyle::FULL);
    printer.attributes_except(choice, &[]);
}

/// `(%argument = %input) : function-type {condition} do {body}`
pub(crate) fn parse_while(parser: &mut OperationParser) -> Result<()> {
    let (mut arguments, inputs) =
        if parser.at(Token::LeftParen) { parser.parse_assignments()? } else { Default::default() };
    parser.expect(Token::Colon)?;
    let types = add_signature(parser, &inputs)?;
    arguments.iter_mut().zip(types).for_each(|(argument, ty)| argument.ty = ty);
    parser.parse_region(&arguments)?;
    parser.expect_keyword("do")?;
    parser.parse_region(&[])?;
    parser.parse_attributes_with_keyword()
}

pub(crate) fn print_while(repetition: WhileOperation, printer: &mut OperationPrinter) {
    let ir = printer.ir();
    print_assignments(printer, repetition.cond_graph(ir), repetition.input_list(ir));
    printer.text(" : ");
    printer.function_type_of(repetition.input_list(ir), repetition.output_list(ir));
    printer.text(" ");
    printer.region(repetition.cond_graph(ir), RegionStyle::WITHOUT_ARGUMENTS);
    printer.text(" do ");
    printer.region(repetition.body_graph(ir), RegionStyle::FULL);
    printer.attributes_with_keyword_except(repetition, &[]);
}

/// `= value` or `: type`, either of which gives a variable's shape and element type.
pub(crate) const TYPE_OR_VALUE: Directive = Directive {
    name: "TypeOrValue",
    parse: |parser, targets| {
        let context = parser.context();
        let ty = if parser.eat(Token::Equal) {
            let value = parser.parse_attribute()?;
            parser.bind_attribute(targets[2], value);
            value.ty()
        } else {
            Some(parser.parse_colon_type()?)
        };
        let Some((ty, shape)) = ty.and_then(|ty| Some((ty, ty.shape()?))) else {
            return Err(parser.error_at(parser.offset(), "a variable needs a ranked type"));
        };
        let sizes: Vec<i64> = shape.iter().map(|&size| if size == DYNAMIC { -1 } else { size }).collect();
        let list = RankedTensorType::new(&[sizes.len() as i64], Type::index(context), None);
        parser.bind_attribute(targets[0], DenseElementsAttribute::from_i64s(list, &sizes));
        parser.bind_attribute(targets[1], TypeAttribute::new(ty.element_type_or_self()));
        Ok(())
    },
    print: |operation, printer, _| {
        let ir = printer.ir();
        let Some(variable) = operation.cast::<VariableOperation>(ir) else { return };
        let value = variable.initial_value(ir);
        let shows_type = value.is_none_or(|value| value.ty().is_none());
        if shows_type {
            printer.text(": ");
            printer.ty(variable.tensor_type(ir));
        }
        if let Some(value) = value {
            printer.text(if shows_type { " = " } else { "= " });
            printer.attribute(value);
        }
    },
};
