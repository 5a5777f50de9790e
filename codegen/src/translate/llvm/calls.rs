//! Functions and calls, by [LLVM's convention](super::convention).

use cranelift_codegen::ir::types::I64;
use marlstone_ir::{Arena, Diagnostic, DictionaryAttribute, Result, Type, bail, ensure_supported};
use marlstone_llvm::{CallOperation, DataLayout, LLVMFuncOperation};

use super::convention::{Carried, Convention, Passed, Returned};
use crate::translate::{
    Translator,
    code::Reg,
    thunks::{HAS_THUNKS, RESULT_SLOT_BYTES, Thunk},
};

pub(super) const UNCONVENTIONAL: &str =
    "has a signature or a calling convention that the CPU back end cannot share with C on this platform";

type Attributes<'c> = Option<Vec<DictionaryAttribute<'c>>>;

/// `attributes` are those of the call and of its callee.
fn describe<'c>(types: impl IntoIterator<Item = Type<'c>>, attributes: &[Attributes<'c>]) -> Result<Vec<Passed<'c>>> {
    let at = |position: usize| {
        attributes.iter().filter_map(|list| list.as_ref()?.get(position).copied()).collect::<Vec<_>>()
    };
    types.into_iter().enumerate().map(|(position, ty)| Passed::new(ty, &at(position))).collect()
}

pub(super) fn convention_of<'c>(function: LLVMFuncOperation, ir: &Arena<'c>) -> Result<Convention<'c>> {
    let ty = function.function_type(ir);
    let result = describe(ty.returned(), &[function.res_attrs(ir)])?.pop();
    Convention::new(describe(ty.parameters(), &[function.arg_attrs(ir)])?, result, function.calling_convention(ir))
}

/// What is called.
#[derive(Clone, Copy)]
enum Callee {
    /// The function that has the body of one of the module's own.
    Body(Reg),
    /// Any function that follows the convention.
    Foreign { address: Reg, is_variadic: bool },
}

impl Translator<'_, '_, '_> {
    pub(in crate::translate) fn llvm_function(
        &mut self,
        function: LLVMFuncOperation,
        parameters: &[Reg],
    ) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let convention = convention_of(function, ir)?;
        let carried: Vec<(Carried, Reg)> =
            convention.used_parameters(convention.buffer_words()).zip(parameters.iter().copied()).collect();
        let arguments = self.receive_arguments(&convention, &carried)?;
        let address =
            carried.iter().find(|(own, _)| Some(*own) == convention.returned_address()).map(|&(_, address)| address);
        self.begin_frame(function)?;
        self.region(function.body(ir), &arguments, &|this, values| {
            let registers = this.all_parts(values)?;
            this.end_frame();
            let pieces = || convention.result.map_or(Ok(Vec::new()), |result| code.to_pieces(result, &registers));
            let mut results = Vec::from_iter(address);
            match convention.returned {
                Returned::Directly => results.extend(pieces()?),
                Returned::InMemory => this.store_value(values[0], results[0])?,
                Returned::Buffered(_) => {
                    let slots = pieces()?.into_iter().zip((0..).step_by(RESULT_SLOT_BYTES));
                    slots.for_each(|(piece, offset)| code.store(piece, parameters[parameters.len() - 1], offset));
                }
            }
            code.finish(&results);
            Ok(())
        })
    }

    /// The registers of a function's arguments.
    fn receive_arguments(&mut self, convention: &Convention, carried: &[(Carried, Reg)]) -> Result<Vec<Reg>> {
        let code = self.code;
        let mut pieces = vec![code.word(0); convention.piece_types.len()];
        let piece_of = |carried| match carried {
            Carried::Word { piece, .. } | Carried::CopiedWord { piece, .. } => Some(piece),
            _ => None,
        };
        for run in carried.chunk_by(|&(one, _), &(next, _)| piece_of(one).is_some() && piece_of(one) == piece_of(next))
        {
            let words: Vec<Reg> = run.iter().map(|&(_, word)| word).collect();
            match run[0].0 {
                Carried::Piece(piece) | Carried::Copy { piece, .. } => pieces[piece] = words[0],
                Carried::Word { piece, .. } => pieces[piece] = code.from_words(convention.piece_types[piece], &words),
                Carried::CopiedWord { piece, .. } => pieces[piece] = code.stack_words(&words),
                Carried::ResultAddress | Carried::Padding => {}
            }
        }
        let mut rest = &pieces[..];
        let mut registers = Vec::new();
        for argument in &convention.arguments {
            let own = code.take_pieces(argument.ty, &mut rest)?;
            match argument.copied.filter(|_| !HAS_THUNKS) {
                Some((bytes, _)) => registers.push(self.copy_to_frame(own[0], bytes)),
                None => registers.extend(own),
            }
        }
        Ok(registers)
    }

    fn copy_to_frame(&mut self, source: Reg, bytes: usize) -> Reg {
        let room = self.code.stack_room(bytes.next_multiple_of(8));
        self.call_import("memcpy", &[room, source, self.code.word(bytes as i64)], Some(I64));
        room
    }

    /// The way in that takes a list of the arguments' addresses, and then the result's.
    pub(in crate::translate) fn packed_entry(&mut self, function: LLVMFuncOperation, list: Reg) -> Result<()> {
        let (code, convention) = (self.code, convention_of(function, self.ir)?);
        let slot = |index: usize| code.load(I64, list, 8 * index as i32);
        let mut pieces = Vec::new();
        for (index, &argument) in convention.arguments.iter().enumerate() {
            pieces.extend(code.to_pieces(argument, &self.load_value(argument.ty, slot(index))?)?);
        }
        let body = self.unit.llvm_body(self.ir, function)?;
        let callee = Callee::Body(self.address_of(body));
        let results = self.call_by(&convention, callee, &pieces)?;
        if let Some(result) = convention.result {
            self.store_parts(result.ty, &results, slot(convention.arguments.len()))?;
        }
        code.finish(&[]);
        Ok(())
    }

    pub(super) fn llvm_call(&mut self, call: CallOperation) -> Result<Vec<Reg>> {
        let (ir, mut operands) = (self.ir, call.callee_operands(self.ir));
        let is_variadic = call.var_callee_type(ir).is_some();
        ensure_supported!(
            !is_variadic || HAS_THUNKS || cfg!(all(target_arch = "aarch64", target_os = "linux")),
            "is variadic, which needs x86-64 Unix or Arm Linux"
        );
        let mut named = None;
        let callee = if let Some(name) = call.callee(ir) {
            named = self.unit.symbols.resolve_name(ir, *call, name).and_then(|it| it.cast::<LLVMFuncOperation>(ir));
            let Some(function) = named else { bail!("names @{name}, which is no llvm.func") };
            if !is_variadic && super::symbols::is_final(function, ir) {
                let body = self.unit.llvm_body(ir, function)?;
                Callee::Body(self.address_of(body))
            } else {
                let id = self.unit.llvm_function(ir, function)?;
                Callee::Foreign { address: self.address_of(id), is_variadic }
            }
        } else {
            let address = operands.split_off_first().ok_or_else(|| Diagnostic::error("has no callee"))?;
            Callee::Foreign { address: self.scalar(*address)?, is_variadic }
        };

        let convention = match named.filter(|_| matches!(callee, Callee::Body(_))) {
            Some(function) => convention_of(function, ir)?,
            None => {
                let types = operands.iter().map(|operand| operand.ty(ir));
                let arguments = describe(types, &[call.arg_attrs(ir), named.and_then(|it| it.arg_attrs(ir))])?;
                let result = describe(call.result(ir).map(|result| result.ty(ir)), &[])?.pop();
                let convention = Convention::new(arguments, result, call.calling_convention(ir))?;
                ensure_supported!(convention.is_conventional, "{UNCONVENTIONAL}");
                convention
            }
        };
        let mut pieces = Vec::new();
        for (&argument, &operand) in convention.arguments.iter().zip(operands) {
            pieces.extend(self.code.to_pieces(argument, &self.parts(operand)?)?);
        }
        self.call_by(&convention, callee, &pieces)
    }

    /// Gives the registers of the result.
    fn call_by(&mut self, convention: &Convention, callee: Callee, pieces: &[Reg]) -> Result<Vec<Reg>> {
        let code = self.code;
        let (room, in_registers) = match (&convention.returned, convention.result) {
            (Returned::Buffered(registers), _) => {
                (code.stack_room(registers.len() * RESULT_SLOT_BYTES), &registers[..])
            }
            (Returned::InMemory, Some(result)) => (self.aligned_room(result.ty)?, &[][..]),
            _ => (code.word(0), &[][..]),
        };
        let (address, more_words) = match callee {
            Callee::Body(address) => (address, vec![room; convention.buffer_words()]),
            Callee::Foreign { address, is_variadic } if HAS_THUNKS && (is_variadic || !in_registers.is_empty()) => {
                let thunk = self
                    .unit
                    .thunk(Thunk::Outgoing { stack_bytes: convention.stack_bytes, results: in_registers.to_vec() })?;
                (self.address_of(thunk), vec![room, address])
            }
            Callee::Foreign { address, .. } => (address, Vec::new()),
        };
        let copied: Vec<usize> = convention.arguments.iter().filter_map(|argument| Some(argument.copied?.0)).collect();
        let mut copied = copied.into_iter();
        let mut bytes = 0;
        let mut arguments = Vec::new();
        for carried in convention.used_parameters(more_words.len()) {
            if matches!(carried, Carried::CopiedWord { word: 0, .. } | Carried::Copy { .. }) {
                bytes = copied.next().expect("each copy is some argument's");
            }
            arguments.push(match carried {
                Carried::Piece(piece) => pieces[piece],
                Carried::Word { piece, word } => code.to_words(pieces[piece])[word],
                // Nothing is read past the end of what is copied.
                Carried::CopiedWord { piece, word } => {
                    code.load_bytes(pieces[piece], 8 * word as i32, (bytes - 8 * word).min(8))
                }
                Carried::Copy { piece, bytes: whole } if whole == bytes => pieces[piece],
                Carried::Copy { piece, .. } => self.copy_to_frame(pieces[piece], bytes),
                Carried::ResultAddress => room,
                Carried::Padding => code.word(0),
            });
        }
        arguments.extend(&more_words);
        let signature = convention.signature(self.unit.module.make_signature(), more_words.len());
        let mut results = self.call_address(address, signature, &arguments);

        let Some(result) = convention.result else { return Ok(Vec::new()) };
        match convention.returned {
            Returned::Directly => {}
            Returned::InMemory => return self.load_value(result.ty, room),
            Returned::Buffered(_) => {
                let slots = convention.result_types.iter().zip((0..).step_by(RESULT_SLOT_BYTES));
                results = slots.map(|(&ty, offset)| code.load(ty, room, offset)).collect();
            }
        }
        code.take_pieces(result.ty, &mut &results[..])
    }

    /// Room in the frame for a value, which the callee may store with instructions that need its alignment.
    fn aligned_room(&self, ty: Type) -> Result<Reg> {
        let size = DataLayout::default().size(ty)?;
        let slack = self.code.word(size.alignment.cast_signed() - 1);
        let room = self.code.stack_room((size.stride + size.alignment) as usize);
        Ok(self.code.mask(self.code.plus(room, slack), !(size.alignment - 1)))
    }
}
