//! From Cranelift's IR to machine code: by our own emitter for a function with wide vectors, and else by Cranelift.

use std::fmt::Write;

use cranelift_codegen::{
    control::ControlPlane,
    ir::{Function, SourceLoc},
    isa::{TargetIsa, unwind::UnwindInfo},
};
use cranelift_module::{FuncId, Module, ModuleReloc};
use marlstone_ir::Result;
use rayon::prelude::*;

use super::{frames::Frames, x86};
use crate::translate::{Program, Translated, internal};

/// Code starts on a cache line, and so do the constants that follow it.
const ALIGNMENT: u64 = 64;

pub(super) struct MachineCode {
    pub(super) bytes: Vec<u8>,
    /// How many of the bytes are instructions. Constants follow.
    pub(super) code_length: usize,
    pub(super) relocations: Vec<ModuleReloc>,
    pub(super) frame_bytes: usize,
    pub(super) frame: Frame,
    /// Where the instructions of each place in the source start, in order.
    pub(super) lines: Vec<(u32, SourceLoc)>,
}

/// What it takes to unwind a function's frame.
pub(super) enum Frame {
    /// None unless Cranelift was asked for it.
    Described(Option<UnwindInfo>),
    /// It starts with `push rbp` and `mov rbp, rsp`, and then pushes the registers with these DWARF numbers.
    Linked(Vec<u16>),
}

/// The functions of a module, once they are in it.
pub(super) struct Defined {
    /// The stack that a call needs if it does not recurse.
    pub(super) stack_bytes: usize,
    pub(super) functions: Vec<(FuncId, MachineCode)>,
}

/// A program's functions, ready for a code generator.
pub(super) struct Functions {
    narrow: Vec<(FuncId, Function)>,
    wide: Vec<(FuncId, x86::MachineFunction)>,
    thunks: Vec<(FuncId, MachineCode)>,
}

impl Functions {
    pub(super) fn translate(program: &Program, module: &mut dyn Module) -> Result<(Self, Translated)> {
        let is_pic = module.isa().flags().is_pic();
        let mut wide = Vec::new();
        let mut translated = program.translate(module, &mut |id, function, vectors| {
            x86::lower(function, vectors, is_pic).map(|lowered| wide.push((id, lowered))).is_some()
        })?;
        let thunks = translated.thunks.iter().map(|(id, thunk)| (*id, x86::assemble_thunk(thunk, is_pic))).collect();
        Ok((Self { narrow: std::mem::take(&mut translated.functions), wide, thunks }, translated))
    }

    /// Compiles them side by side.
    pub(super) fn define(self, module: &mut dyn Module, threads: usize) -> Result<Defined> {
        let isa = module.isa();
        let narrow = |(id, function)| Ok((id, with_cranelift(id, function, isa, false)?.0));
        let wide = |(id, function): (FuncId, x86::MachineFunction)| Ok((id, function.compile()?));
        let compiled: Result<Vec<(FuncId, MachineCode)>> = if threads > 1 && self.narrow.len() + self.wide.len() > 4 {
            let all = self.narrow.into_par_iter().map(narrow).chain(self.wide.into_par_iter().map(wide));
            all.with_max_len(1).collect()
        } else {
            self.narrow.into_iter().map(narrow).chain(self.wide.into_iter().map(wide)).collect()
        };
        let mut frames = Frames::default();
        let mut functions = compiled?;
        functions.extend(self.thunks);
        for (id, code) in &functions {
            module.define_function_bytes(*id, ALIGNMENT, &code.bytes, &code.relocations).map_err(internal)?;
            frames.add(*id, code.frame_bytes, &code.relocations);
        }
        Ok(Defined { stack_bytes: frames.deepest_stack(), functions })
    }

    /// The instructions of each, after its name.
    pub(super) fn assembly(self, module: &dyn Module) -> Result<String> {
        let mut listings = Vec::new();
        for (id, function) in self.narrow {
            let (code, listing) = with_cranelift(id, function, module.isa(), true)?;
            // Cranelift's own listing is in another syntax than the rest would be.
            let is_x86 = cfg!(target_arch = "x86_64");
            listings.push((id, if is_x86 { x86::disassemble(&code.bytes[..code.code_length]) } else { listing }));
        }
        for (id, function) in self.wide {
            let code = function.compile()?;
            listings.push((id, x86::disassemble(&code.bytes[..code.code_length])));
        }
        listings.extend(self.thunks.iter().map(|(id, code)| (*id, x86::disassemble(&code.bytes))));
        listings.sort_by_key(|&(id, _)| id);
        let mut text = String::new();
        for (id, listing) in listings {
            _ = writeln!(text, "{}:\n{listing}", module.declarations().get_function_decl(id).linkage_name(id));
        }
        Ok(text)
    }
}

/// Also gives Cranelift's listing, which is empty unless it is asked for.
fn with_cranelift(id: FuncId, function: Function, isa: &dyn TargetIsa, lists: bool) -> Result<(MachineCode, String)> {
    let mut context = cranelift_codegen::Context::for_function(function);
    context.set_disasm(lists);
    context.compile(isa, &mut ControlPlane::default()).map_err(|fault| internal(format_args!("{:?}", fault.inner)))?;
    let compiled = context.compiled_code().expect("it was just compiled");
    let buffer = &compiled.buffer;
    let code = MachineCode {
        bytes: buffer.data().to_vec(),
        code_length: buffer.get_srclocs_sorted().last().map_or(buffer.data().len(), |last| last.end as usize),
        relocations: buffer.relocs().iter().map(|it| ModuleReloc::from_mach_reloc(it, &context.func, id)).collect(),
        frame_bytes: buffer.frame_layout().map_or(0, |layout| layout.frame_to_fp_offset as usize),
        frame: Frame::Described(
            isa.flags().unwind_info().then(|| compiled.create_unwind_info(isa).ok()).flatten().flatten(),
        ),
        lines: buffer
            .get_srclocs_sorted()
            .iter()
            .filter(|it| !it.loc.is_default())
            .map(|it| (it.start, it.loc))
            .collect(),
    };
    Ok((code, compiled.vcode.clone().unwrap_or_default()))
}
