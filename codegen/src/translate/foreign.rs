//! MLIR's C convention, for object files. A memref is a pointer to its descriptor: the allocated pointer, the aligned
//! pointer, the offset, the sizes and the strides. Results other than one scalar go through a leading pointer to a struct.

use cranelift_codegen::ir::{
    self as clif, Signature,
    condcodes::IntCC,
    types::{I32, I64},
};
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{
    Arena, ArrayAttribute, DictionaryAttribute, FunctionType, MemRefType, Result, Type, bail_unsupported,
};

use super::{
    Translator, Unit,
    code::{Code, Reg},
    representation::{Numbers, Representation, Scalar},
    views::MemRef,
};

#[derive(Clone, Copy)]
enum Passed {
    Scalar(Numbers),
    /// With this many words in its descriptor.
    MemRef(usize),
}

impl Passed {
    fn of(ty: Type) -> Result<Self> {
        match Representation::of(ty)? {
            Representation::Words(count) if ty.is::<MemRefType>() => Ok(Self::MemRef(count)),
            Representation::Numbers(it) if it.count == 1 && !ty.is_vector() && !it.scalar.is_narrow_float() => {
                Ok(Self::Scalar(it))
            }
            _ => bail_unsupported!("has {ty} in its signature, but C takes only integers, f32, f64 and ranked memrefs"),
        }
    }

    fn register(self) -> clif::Type {
        if let Self::Scalar(numbers) = self { numbers.register() } else { I64 }
    }
}

struct Convention {
    arguments: Vec<Passed>,
    /// With their offsets in a C struct.
    results: Vec<(Passed, i32)>,
    struct_size: usize,
}

impl Convention {
    fn of(ty: FunctionType) -> Result<Self> {
        let arguments = ty.inputs().iter().map(Passed::of).collect::<Result<_>>()?;
        let mut convention = Self { arguments, results: Vec::new(), struct_size: 0 };
        for result in ty.results().iter().map(Passed::of) {
            let (result, end) = (result?, &mut convention.struct_size);
            let start = end.next_multiple_of(result.register().bytes() as usize);
            *end =
                start + result.register().bytes() as usize * if let Passed::MemRef(words) = result { words } else { 1 };
            convention.results.push((result, start as i32));
        }
        Ok(convention)
    }

    fn direct_result(&self) -> Option<Numbers> {
        if let [(Passed::Scalar(numbers), _)] = self.results[..] { Some(numbers) } else { None }
    }

    fn has_struct(&self) -> bool {
        !self.results.is_empty() && self.direct_result().is_none()
    }
}

impl Code<'_> {
    /// The pointer that frees a memref.
    pub(super) fn allocated_pointer(&self, view: &MemRef) -> Reg {
        self.start_of_allocation(view.base, view.length)
    }

    fn start_of_allocation(&self, base: Reg, length: Reg) -> Reg {
        self.select(self.test(IntCC::SignedLessThan, length, self.word(0)), self.bnot(length), base)
    }

    /// C wants an integer of fewer than 32 bits extended to those. One without `llvm.signext` gets zeros.
    fn promoted(&self, numbers: Numbers, x: Reg, attributes: Option<DictionaryAttribute>) -> Reg {
        let is_signed = attributes.is_some_and(|attributes| attributes.contains("llvm.signext"));
        if promoted_type(numbers) == numbers.register() {
            x
        } else {
            self.convert(numbers.scalar, Scalar::Integer(32), x, is_signed)
        }
    }
}

fn promoted_type(numbers: Numbers) -> clif::Type {
    if numbers.register().bits() < 32 { I32 } else { numbers.register() }
}

/// One entry of a function's `arg_attrs` or `res_attrs`.
fn attributes_of<'c>(
    function: FuncOperation,
    list: &str,
    position: usize,
    ir: &Arena<'c>,
) -> Option<DictionaryAttribute<'c>> {
    function.attribute(ir, list)?.cast::<ArrayAttribute>()?.get(position)?.cast()
}

impl Unit<'_> {
    pub(super) fn c_signature(&self, ty: FunctionType) -> Result<Signature> {
        let convention = Convention::of(ty)?;
        let leading = convention.has_struct().then_some(I64);
        let parameters: Vec<_> =
            leading.into_iter().chain(convention.arguments.iter().map(|it| it.register())).collect();
        Ok(self.signature(&parameters, convention.direct_result().map(promoted_type)))
    }
}

impl Translator<'_, '_, '_> {
    pub(super) fn c_entry(&mut self, function: FuncOperation, parameters: &[Reg]) -> Result<()> {
        let (code, ty) = (self.code, function.function_type(self.ir));
        let convention = Convention::of(ty)?;
        let mut arguments = Vec::new();
        for (&passed, &parameter) in
            convention.arguments.iter().zip(&parameters[usize::from(convention.has_struct())..])
        {
            match passed {
                Passed::Scalar(numbers) => arguments.push(code.wrap(numbers.scalar, parameter)),
                Passed::MemRef(_) => arguments.extend(self.read_from_c(passed, parameter, 0)),
            }
        }
        let room = code.stack_room(convention.struct_size + 8 * convention.results.len());
        // A failure aborts, so none comes back.
        self.call_function(function, room, &arguments)?;
        let results = self.reload(ty.results().iter(), room)?;
        let mut rest = &results[..];
        for &(passed, offset) in convention.results.iter().filter(|_| convention.has_struct()) {
            rest = self.write_for_c(passed, rest, parameters[0], offset);
        }
        let attributes = attributes_of(function, "res_attrs", 0, self.ir);
        code.finish(
            convention.direct_result().map(|numbers| code.promoted(numbers, results[0], attributes)).as_slice(),
        );
        Ok(())
    }

    /// A function with only scalars has its plain name, unless it asks for the C interface.
    pub(super) fn call_c(&mut self, call: CallOperation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let callee = self.callee(*call, call.callee(ir))?;
        let convention = Convention::of(callee.function_type(ir))?;
        let room = code.stack_room(convention.struct_size);
        let mut arguments = Vec::from_iter(convention.has_struct().then_some(room));
        for (position, (&passed, &operand)) in convention.arguments.iter().zip(call.operands(ir)).enumerate() {
            let parts = self.parts(operand)?;
            arguments.push(match passed {
                Passed::Scalar(numbers) => {
                    code.promoted(numbers, parts[0], attributes_of(callee, "arg_attrs", position, ir))
                }
                Passed::MemRef(words) => {
                    let descriptor = code.stack_room(8 * words);
                    self.write_for_c(passed, &parts, descriptor, 0);
                    descriptor
                }
            });
        }
        let is_wrapped = convention.has_struct()
            || callee.attribute(ir, "llvm.emit_c_interface").is_some()
            || convention.arguments.iter().any(|passed| matches!(passed, Passed::MemRef(_)));
        let name = format!("{}{}", if is_wrapped { "_mlir_ciface_" } else { "" }, call.callee(ir));
        let returned = self.call_import(&name, &arguments, convention.direct_result().map(Numbers::register));
        let results: Vec<Reg> = match convention.direct_result() {
            Some(numbers) => vec![code.wrap(numbers.scalar, returned[0])],
            None => {
                convention.results.iter().flat_map(|&(passed, offset)| self.read_from_c(passed, room, offset)).collect()
            }
        };
        self.bind_all(call.results(ir), &results)
    }

    /// C does not say how long an allocation is, so [its length](MemRef::length) keeps the allocated pointer.
    fn read_from_c(&self, passed: Passed, address: Reg, offset: i32) -> Vec<Reg> {
        let word = |index: usize| self.code.load(I64, address, offset + 8 * index as i32);
        match passed {
            Passed::Scalar(numbers) => self.code.load_numbers(numbers, address, offset).to_vec(),
            Passed::MemRef(words) => {
                [word(1), self.code.bnot(word(0))].into_iter().chain((2..words).map(word)).collect()
            }
        }
    }

    /// Stores the first value of `registers`, and gives those after it.
    fn write_for_c<'r>(&self, passed: Passed, registers: &'r [Reg], address: Reg, offset: i32) -> &'r [Reg] {
        let count = if let Passed::MemRef(words) = passed { words } else { 1 };
        let mut words = registers[..count].to_vec();
        if let [base, length, ..] = words[..] {
            words[..2].copy_from_slice(&[self.code.start_of_allocation(base, length), base]);
        }
        words.into_iter().zip((offset..).step_by(8)).for_each(|(word, offset)| self.code.store(word, address, offset));
        &registers[count..]
    }
}
