//! A construct's region, and before it the clauses that give its block arguments: `private(@recipe %x -> %own : type)`.

use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, Operation, OperationDefinition, Result, Value, definition::AttributeKind, ensure,
    kinds::*,
};
use marlstone_parser::{
    Delimiter, Directive, OperationParser, OperationPrinter, ParseLists, RegionArgument, RegionStyle, Target, Token,
};

use super::{parse_case, print_case};

/// A clause that has a block argument for each of its operands. Its fields are named `stem_vars`, `stem_syms` and so
/// on.
pub(crate) struct Clause {
    keyword: &'static str,
    pub(crate) variables: &'static str,
    pub(crate) symbols: &'static str,
    pub(crate) by_reference: &'static str,
    modifier: &'static str,
    map_indices: &'static str,
    barrier: &'static str,
}

macro_rules! clause {
    ($keyword:literal, $stem:literal) => {
        Clause {
            keyword: $keyword,
            variables: concat!($stem, "_vars"),
            symbols: concat!($stem, "_syms"),
            by_reference: concat!($stem, "_byref"),
            modifier: concat!($stem, "_mod"),
            map_indices: concat!($stem, "_maps"),
            barrier: concat!($stem, "_needs_barrier"),
        }
    };
}

/// In the order of the text, and of the block arguments.
pub(crate) const CLAUSES: [Clause; 9] = [
    clause!("has_device_addr", "has_device_addr"),
    clause!("host_eval", "host_eval"),
    clause!("in_reduction", "in_reduction"),
    clause!("map_entries", "map"),
    clause!("private", "private"),
    clause!("reduction", "reduction"),
    clause!("task_reduction", "task_reduction"),
    clause!("use_device_addr", "use_device_addr"),
    clause!("use_device_ptr", "use_device_ptr"),
];

/// The map index of a private variable that is not mapped.
const UNMAPPED: i64 = -1;

fn field(definition: &OperationDefinition, name: &str) -> Option<Target> {
    definition.field(name).map(Target::Field)
}

impl Clause {
    /// The operands that have block arguments. The region of `omp.target_data` runs on the host, with no mapped values.
    pub(crate) fn bound_values<'a>(&self, construct: Operation, ir: &'a Arena) -> &'a [Value] {
        let is_unbound = self.keyword == "map_entries" && construct.is::<crate::TargetDataOperation>(ir);
        if is_unbound { &[] } else { construct.values_of(ir, self.variables) }
    }

    fn parse<'c>(&self, parser: &mut OperationParser<'_, 'c>, variables: Target) -> Result<Vec<RegionArgument<'c>>> {
        let (context, definition) = (parser.context(), parser.definition());
        let has = |name| field(definition, name).is_some();
        parser.expect(Token::LeftParen)?;
        if let Some(modifier) = field(definition, self.modifier)
            && parser.eat_keyword("mod")
        {
            parser.expect(Token::Colon)?;
            parse_case(parser, modifier)?;
            parser.expect(Token::Comma)?;
        }
        let (mut by_reference, mut symbols, mut indices) = (Vec::new(), Vec::new(), Vec::new());
        let mut arguments = parser.comma_separated(|parser| {
            by_reference.push(has(self.by_reference) && parser.eat_keyword("byref"));
            if has(self.symbols) {
                symbols.push(parser.parse_value::<SymbolRef>()?);
            }
            let variable = parser.parse_operand()?;
            parser.bind_operands(variables, &[variable]);
            parser.expect(Token::Arrow)?;
            let argument = parser.parse_untyped_argument()?;
            indices.push(if has(self.map_indices) { parse_map_index(parser)? } else { UNMAPPED });
            Ok(argument)
        })?;
        parser.expect(Token::Colon)?;
        let types = parser.parse_type_list()?;
        ensure!(types.len() == arguments.len(), "needs one type for each variable of `{}`", self.keyword);
        parser.expect(Token::RightParen)?;
        parser.bind_types(variables, &types);
        for (argument, ty) in arguments.iter_mut().zip(types) {
            argument.ty = ty;
        }

        if has(self.barrier) && parser.eat_keyword("private_barrier") {
            parser.set_attribute(self.barrier, Attribute::unit(context));
        }
        if has(self.symbols) {
            parser.set_attribute(self.symbols, ArrayOf::<SymbolRef>::encode(context, symbols));
        }
        if has(self.by_reference) {
            parser.set_attribute(self.by_reference, marlstone_ir::DenseArrayAttribute::bools(context, &by_reference));
        }
        if has(self.map_indices) {
            parser.set_attribute(self.map_indices, marlstone_ir::DenseArrayAttribute::i64s(context, &indices));
        }
        Ok(arguments)
    }

    fn print(&self, construct: Operation, printer: &mut OperationPrinter, arguments: &[Value]) {
        let ir = printer.ir();
        let attribute = |name| field(construct.definition(ir), name)?.attribute(construct, ir);
        let variables = self.bound_values(construct, ir);
        let by_reference = attribute(self.by_reference).and_then(BoolArray::decode).unwrap_or_default();
        let symbols = attribute(self.symbols).and_then(|symbols| symbols.cast::<ArrayAttribute>());
        let indices = attribute(self.map_indices).and_then(I64Array::decode).unwrap_or_default();
        printer.display(format_args!("{}(", self.keyword));
        if let Some(modifier) = attribute(self.modifier) {
            printer.text("mod: ");
            print_case(printer, modifier);
            printer.text(", ");
        }
        printer.separated(
            variables.iter().zip(arguments).enumerate(),
            |printer, (position, (&variable, &argument))| {
                if by_reference.get(position) == Some(&true) {
                    printer.text("byref ");
                }
                if let Some(symbol) = symbols.and_then(|symbols| symbols.get(position)) {
                    printer.attribute(symbol);
                    printer.text(" ");
                }
                printer.values_in("", &[variable], " -> ");
                printer.value(argument);
                if let Some(index) = indices.get(position).filter(|&&index| index != UNMAPPED) {
                    printer.display(format_args!(" [map_idx={index}]"));
                }
            },
        );
        printer.text(" : ");
        printer.types_of(variables);
        printer.text(if attribute(self.barrier).is_some() { ") private_barrier " } else { ") " });
    }
}

fn parse_map_index(parser: &mut OperationParser) -> Result<i64> {
    if !parser.at(Token::LeftSquare) {
        return Ok(UNMAPPED);
    }
    parser.enclosed(Delimiter::Square, |parser| {
        parser.expect_keyword("map_idx")?;
        parser.expect(Token::Equal)?;
        parser.parse_integer()
    })
}

/// Takes the region, and then the fields of its clauses in any order.
pub(crate) const BODY: Directive = Directive {
    name: "Body",
    parse: |parser, targets| {
        let mut arguments = Vec::new();
        for clause in &CLAUSES {
            if let Some(variables) = field(parser.definition(), clause.variables).filter(|it| targets.contains(it))
                && parser.eat_keyword(clause.keyword)
            {
                arguments.extend(clause.parse(parser, variables)?);
            }
        }
        let region = parser.parse_detached_region(&arguments)?;
        parser.bind_region(targets[0], region);
        Ok(())
    },
    print: |construct, printer, _| {
        let ir = printer.ir();
        let region = construct.regions(ir)[0];
        let mut arguments = region.arguments(ir);
        for clause in &CLAUSES {
            let (own, rest) = arguments.split_at(clause.bound_values(construct, ir).len().min(arguments.len()));
            if !own.is_empty() {
                clause.print(construct, printer, own);
            }
            arguments = rest;
        }
        printer.region(region, RegionStyle::WITHOUT_ARGUMENTS);
    },
};
