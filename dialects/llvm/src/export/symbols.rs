//! What stands at the top of a module.

use marlstone_ir::{
    Arena, IntegerAttribute, Operation, Result, StringAttribute, SymbolRefAttribute, bail_unsupported,
    definition::{AttributeKind, Enumeration},
};

use super::{
    Exporter,
    constants::Constant,
    spelling::{address_space, keywords, name, quoted, text_of, words},
};
use crate::*;

/// From the linkage to the visibility. External linkage goes without saying.
pub(super) fn linkage_of(symbol: Operation, ir: &Arena) -> String {
    let linkage = symbol.attribute(ir, "linkage").and_then(Linkage::decode).filter(|&it| it != Linkage::External);
    let visibility = symbol.attribute(ir, "visibility_").and_then(LinkerVisibility::decode);
    words(&[
        &linkage.map(|it| it.to_string()).unwrap_or_default(),
        &keywords(symbol, &[("dso_local", "dso_local")], ir),
        &visibility.map(|it| it.to_string()).unwrap_or_default(),
        &keywords(symbol, &[("thread_local_", "thread_local")], ir),
    ])
}

pub(super) fn unnamed_address(symbol: Operation, ir: &Arena) -> String {
    symbol.attribute(ir, "unnamed_addr").and_then(UnnamedAddress::decode).map(|it| it.to_string()).unwrap_or_default()
}

/// The section, the comdat and the alignment.
pub(super) fn placement(symbol: Operation, ir: &Arena) -> Vec<String> {
    let comdat = symbol.attribute(ir, "comdat").and_then(|it| it.cast::<SymbolRefAttribute>());
    let section = text_of(symbol, "section", ir).map(|section| format!("section {section}"));
    let comdat = comdat.map(|selector| format!("comdat({})", name('$', selector.leaf().bytes())));
    [section, comdat, alignment(symbol, ir)].into_iter().flatten().collect()
}

pub(super) fn alignment(operation: Operation, ir: &Arena) -> Option<String> {
    let bytes = operation.attribute(ir, "alignment")?.cast::<IntegerAttribute>()?.value();
    (!bytes.is_zero()).then(|| format!("align {bytes}"))
}

impl Exporter<'_, '_> {
    /// Gives its lines.
    pub(super) fn symbol(&mut self, operation: Operation) -> Result<Vec<String>> {
        use LlvmDialectOperation::*;
        let ir = self.ir;
        let own = operation.attribute(ir, "sym_name").and_then(|it| it.cast::<StringAttribute>());
        let own = name('@', own.map_or(&[][..], StringAttribute::bytes));
        let start = || words(&[&own, "=", &linkage_of(operation, ir)]);
        let line = match LlvmDialectOperation::of(operation, ir) {
            Some(LLVMFunc(it)) => return self.function(it),
            Some(Global(it)) => self.global(it, &own)?,
            Some(Alias(it)) => {
                let target =
                    format!("alias {}, {}", self.ty(it.alias_type(ir))?, self.initializer(it.initializer(ir))?);
                words(&[&start(), &unnamed_address(operation, ir), &target])
            }
            Some(IFunc(it)) => {
                format!("{} ifunc {}, ptr {}", start(), self.ty(it.i_func_type(ir))?, name('@', it.resolver(ir)))
            }
            Some(Comdat(it)) => {
                let selectors = it.body(ir).operations(ir).filter_map(|it| it.cast::<ComdatSelectorOperation>(ir));
                return Ok(selectors
                    .map(|it| format!("{} = comdat {}", name('$', it.sym_name(ir)), it.comdat(ir)))
                    .collect());
            }
            _ => return self.add_to_lists(operation).map(|()| Vec::new()),
        };
        Ok(vec![line])
    }

    fn global(&mut self, global: GlobalOperation, name: &str) -> Result<String> {
        let (ir, ty) = (self.ir, global.global_type(self.ir));
        let mut external = "";
        let contents = match (global.value(ir), global.linkage(ir)) {
            (Some(value), _) => self.typed_constant(&Constant::of(value, ty)?, ty)?,
            _ if !global.initializer(ir).is_empty(ir) => self.initializer(global.initializer(ir))?,
            (_, Linkage::External) => {
                external = "external";
                self.ty(ty)?
            }
            (_, Linkage::ExternWeak) => self.ty(ty)?,
            (_, Linkage::Common) => format!("{} zeroinitializer", self.ty(ty)?),
            _ => format!("{} undef", self.ty(ty)?),
        };
        let line = words(&[
            name,
            "=",
            external,
            &linkage_of(*global, ir),
            &unnamed_address(*global, ir),
            &address_space(global.addr_space(ir)),
            &keywords(*global, &[("externally_initialized", "externally_initialized")], ir),
            if global.constant(ir) { "constant" } else { "global" },
            &contents,
        ]);
        Ok([vec![line], placement(*global, ir)].concat().join(", "))
    }

    fn add_to_lists(&mut self, operation: Operation) -> Result<()> {
        use LlvmDialectOperation::*;
        let ir = self.ir;
        match LlvmDialectOperation::of(operation, ir) {
            Some(GlobalCtors(it)) => {
                self.add_structors("@llvm.global_ctors", operation, &it.ctors(ir), &it.priorities(ir))?
            }
            Some(GlobalDtors(it)) => {
                self.add_structors("@llvm.global_dtors", operation, &it.dtors(ir), &it.priorities(ir))?
            }
            Some(LinkerOptions(it)) => {
                let options: Vec<String> = it.options(ir).iter().map(|option| format!("!{}", quoted(option))).collect();
                let node = self.add_metadata(&options.join(", "));
                self.lists.push(("!llvm.linker.options", node));
            }
            Some(ModuleFlags(it)) => {
                for flag in it.flags(ir) {
                    let integer = flag.value().cast::<IntegerAttribute>().map(|it| format!("i32 {}", it.value()));
                    let text = flag.value().cast::<StringAttribute>().map(|it| format!("!{}", quoted(it.bytes())));
                    // The others hold profiles.
                    let Some(value) = integer.or(text) else { continue };
                    let node = self.add_metadata(&format!(
                        "i32 {}, !{}, {value}",
                        flag.behavior().to_bits(),
                        quoted(flag.key())
                    ));
                    self.lists.push(("!llvm.module.flags", node));
                }
            }
            _ => bail_unsupported!("cannot stand at the top of a module of LLVM IR"),
        }
        Ok(())
    }

    fn add_structors(
        &mut self,
        list: &'static str,
        operation: Operation,
        functions: &[&str],
        priorities: &[i64],
    ) -> Result<()> {
        let data = operation.attribute(self.ir, "data").and_then(|it| it.cast::<marlstone_ir::ArrayAttribute>());
        let pointer = *PointerType::new(self.ir.context(), 0);
        for ((function, priority), datum) in functions.iter().zip(priorities).zip(data.into_iter().flatten()) {
            let datum = self.typed_constant(&Constant::of(datum, pointer)?, pointer)?;
            self.lists.push((
                list,
                format!("{{ i32, ptr, ptr }} {{ i32 {priority}, ptr {}, {datum} }}", name('@', function)),
            ));
        }
        Ok(())
    }
}
