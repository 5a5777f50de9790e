//! Reading schemas out of verified definitions.

use std::collections::{HashMap, HashSet};

use marlstone_ir::{
    Arena, MAX_NESTING_DEPTH, Operation, Result, SymbolTables, Value, bail, bail_unsupported,
    definition::AttributeKind, ensure_supported,
};

use super::{
    constraints::{Constraint, Variable},
    kinds,
    schema::{Field, RegionField, Schema},
    tables::Outline,
};
use crate::{verify, *};

pub(super) struct Reader<'a, 'c> {
    ir: &'a Arena<'c>,
    symbols: SymbolTables,
    /// The marked names of the types and attributes that are being loaded, which may refer to each other in any order.
    pending: HashSet<String>,
    schemas: HashMap<String, Schema>,
    /// The constraints of the definition at hand.
    variables: HashMap<Value, Variable>,
    /// How deep each of those nests others.
    depths: Vec<u32>,
}

/// The name of a definition, after that of its dialect.
fn full_name(definition: Operation, ir: &Arena) -> String {
    let names = [definition.parent_operation(ir), Some(definition)];
    let [dialect, own] = names.map(|it| it.and_then(|it| it.symbol_name(ir)).map_or("", |name| name.as_str()));
    format!("{dialect}.{}", own.trim_start_matches(['!', '#']))
}

/// The key of a definition's schema, or none for any other operation.
fn marked_name(definition: Operation, ir: &Arena) -> Option<String> {
    let mark = match definition.name(ir) {
        "irdl.operation" => "",
        "irdl.type" => "!",
        "irdl.attribute" => "#",
        _ => return None,
    };
    Some(format!("{mark}{}", full_name(definition, ir)))
}

impl<'a, 'c> Reader<'a, 'c> {
    pub(super) fn new(dialects: &[DialectOperation], ir: &'a Arena<'c>) -> Self {
        let definitions = dialects.iter().flat_map(|dialect| dialect.body(ir).operations(ir));
        Self {
            ir,
            symbols: SymbolTables::new(),
            pending: definitions.filter_map(|definition| marked_name(definition, ir)).collect(),
            schemas: HashMap::new(),
            variables: HashMap::new(),
            depths: Vec::new(),
        }
    }

    pub(super) fn into_schemas(self) -> HashMap<String, Schema> {
        self.schemas
    }

    pub(super) fn read_dialect(&mut self, dialect: DialectOperation) -> Result<Outline> {
        let ir = self.ir;
        let mut outline = Outline { name: dialect.sym_name(ir).to_string(), ..Outline::default() };
        for definition in dialect.body(ir).operations(ir) {
            let Some(key) = marked_name(definition, ir) else { continue };
            let names = match key.as_bytes()[0] {
                b'!' => &mut outline.types,
                b'#' => &mut outline.attributes,
                _ => &mut outline.operations,
            };
            names.push(full_name(definition, ir));
            let schema = self.read_definition(definition)?;
            if self.schemas.insert(key.clone(), schema).is_some() {
                return Err(definition.error(ir, format_args!("defines `{key}` a second time")));
            }
        }
        Ok(outline)
    }

    fn read_definition(&mut self, definition: Operation) -> Result<Schema> {
        let ir = self.ir;
        self.variables.clear();
        self.depths.clear();
        let mut schema = Schema::default();
        for part in definition.regions(ir)[0].operations(ir) {
            self.read_part(part, &mut schema).map_err(|error| part.blame(ir, error))?;
        }
        Ok(schema)
    }

    fn read_part(&mut self, part: Operation, schema: &mut Schema) -> Result<()> {
        let ir = self.ir;
        match part.name(ir) {
            "irdl.parameters" => schema.parameters = self.fields(part, verify::names(part, ir))?,
            "irdl.operands" => schema.operands = self.fields(part, verify::names(part, ir))?,
            "irdl.results" => schema.results = self.fields(part, verify::names(part, ir))?,
            "irdl.regions" => schema.regions = self.region_fields(part)?,
            // It is read where `irdl.regions` names it.
            "irdl.region" => {}
            _ => match part.cast::<AttributesOperation>(ir) {
                Some(list) => schema.attributes = self.fields(part, list.attribute_value_names(ir))?,
                None => {
                    let constraint = self.constraint(part)?;
                    self.record_depth(part)?;
                    self.variables.insert(part.results(ir)[0], schema.constraints.len());
                    schema.constraints.push(constraint);
                }
            },
        }
        Ok(())
    }

    fn operand_variables(&self, user: Operation) -> Result<Vec<Variable>> {
        let variable = |operand| match self.variables.get(operand) {
            Some(&variable) => Ok(variable),
            None => bail!("uses a constraint from outside its definition"),
        };
        user.operands(self.ir).iter().map(variable).collect()
    }

    /// Matching recurses as deep as constraints nest.
    fn record_depth(&mut self, constraint: Operation) -> Result<()> {
        let parts = self.operand_variables(constraint)?;
        let depth = parts.iter().map(|&part| self.depths[part] + 1).max().unwrap_or(0);
        ensure_supported!(depth <= MAX_NESTING_DEPTH as u32, "nests constraints more than {MAX_NESTING_DEPTH} deep");
        self.depths.push(depth);
        Ok(())
    }

    fn fields(&self, list: Operation, names: Vec<&str>) -> Result<Vec<Field>> {
        let stated = list.attribute(self.ir, "variadicity").and_then(Variadicities::decode);
        let variadicities = stated.map_or_else(|| vec![Variadicity::Single; names.len()], |stated| stated.value());
        let parts = names.into_iter().zip(self.operand_variables(list)?).zip(variadicities);
        Ok(parts
            .map(|((name, variable), variadicity)| Field { name: name.to_owned(), variable, variadicity })
            .collect())
    }

    fn region_fields(&self, list: Operation) -> Result<Vec<RegionField>> {
        let ir = self.ir;
        let mut fields = Vec::new();
        for (name, operand) in verify::names(list, ir).into_iter().zip(list.operands(ir)) {
            let Some(region) = operand.defining_operation(ir).and_then(|it| it.cast::<RegionOperation>(ir)) else {
                bail!("needs an irdl.region for `{name}`")
            };
            let arguments = self.operand_variables(*region)?;
            fields.push(RegionField {
                name: name.to_owned(),
                arguments: Some(arguments).filter(|_| region.constrained_arguments(ir)),
                block_count: region.number_of_blocks(ir).map(|count| count as usize),
            });
        }
        Ok(fields)
    }

    fn constraint(&mut self, operation: Operation) -> Result<Constraint> {
        let ir = self.ir;
        if let Some(is) = operation.cast::<IsOperation>(ir) {
            return Ok(Constraint::Is(is.expected(ir).to_string()));
        }
        if let Some(name) = operation.cast::<BaseOperation>(ir).and_then(|base| base.base_name(ir)) {
            return self.named_kind(name);
        }
        let parts = self.operand_variables(operation)?;
        Ok(match operation.name(ir) {
            "irdl.any" => Constraint::Any,
            "irdl.any_of" => Constraint::AnyOf(parts),
            "irdl.all_of" => Constraint::AllOf(parts),
            "irdl.base" => Constraint::Instance { name: self.referenced_name(operation)?, parameters: None },
            "irdl.parametric" => {
                Constraint::Instance { name: self.referenced_name(operation)?, parameters: Some(parts) }
            }
            "irdl.c_pred" => bail_unsupported!("holds C++, which cannot be loaded"),
            _ => bail!("is no part of a definition"),
        })
    }

    fn referenced_name(&mut self, user: Operation) -> Result<String> {
        let definition = verify::resolve(user, self.ir, &mut self.symbols);
        match definition.and_then(|definition| marked_name(definition, self.ir)) {
            Some(name) => Ok(name),
            None => bail!("names no type or attribute"),
        }
    }

    fn named_kind(&self, name: &str) -> Result<Constraint> {
        let context = self.ir.context();
        if let Some(test) = kinds::test(name) {
            return Ok(Constraint::Builtin { name: name.to_owned(), test });
        }
        if let Some(instance) = kinds::sole_instance(context, name) {
            return Ok(Constraint::Is(instance.to_string()));
        }
        let (mark, plain) = name.split_at(1);
        let mut registered = context.dialects().flat_map(|it| if mark == "!" { it.types } else { it.attributes });
        if !self.pending.contains(name) && !registered.any(|definition| definition.name == plain) {
            bail!("names `{name}`, which no registered dialect has");
        }
        Ok(Constraint::Instance { name: name.to_owned(), parameters: None })
    }
}
