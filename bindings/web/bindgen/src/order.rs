//! Sorts a module's functions by name, and drops the names.
//!
//! The instances of one generic function are much alike. Side by side they fit in gzip's window, which makes the download
//! 3% smaller.

use std::convert::Infallible;

use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload};

struct Sorter {
    /// Those come first, and keep their indices.
    imported: u32,
    /// The old position of each defined function, in the new order.
    order: Vec<usize>,
    /// The new position of each, in the old order.
    positions: Vec<u32>,
}

pub fn sort_functions(module: &[u8]) -> Result<Vec<u8>, Error> {
    let (mut imported, mut defined, mut names) = (0, 0, std::collections::HashMap::new());
    for payload in Parser::new(0).parse_all(module) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, wasmparser::TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => defined = functions.count() as usize,
            Payload::CustomSection(section) => {
                let KnownCustom::Name(subsections) = section.as_known() else { continue };
                for subsection in subsections {
                    let Name::Function(functions) = subsection? else { continue };
                    names.extend(functions.into_iter().flatten().map(|it| (it.index, it.name)));
                }
            }
            _ => {}
        }
    }
    let mut order: Vec<usize> = (0..defined).collect();
    order.sort_by_key(|&old| names.get(&(imported + old as u32)));
    let mut positions = vec![0; defined];
    order.iter().zip(0..).for_each(|(&old, new)| positions[old] = new);

    let mut sorted = Module::new();
    Sorter { imported, order, positions }.parse_core_module(&mut sorted, Parser::new(0), module)?;
    Ok(sorted.finish())
}

impl Reencode for Sorter {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(old.checked_sub(self.imported).map_or(old, |own| self.imported + self.positions[own as usize]))
    }

    fn parse_function_section(
        &mut self,
        sorted: &mut FunctionSection,
        old: FunctionSectionReader,
    ) -> Result<(), Error> {
        let types = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order.iter().for_each(|&position| _ = sorted.function(types[position]));
        Ok(())
    }

    fn parse_code_section(&mut self, sorted: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies = old.into_iter().collect::<Result<Vec<_>, _>>()?;
        self.order
            .clone()
            .into_iter()
            .try_for_each(|position| self.parse_function_body(sorted, bodies[position].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
