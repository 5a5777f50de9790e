//! MLIR's C convention, for object files. A memref is a pointer to its descriptor: the allocated pointer, the aligned
//! pointer, the offset, the sizes and the strides. Results other than one scalar go through a leading pointer to a struct.

use cranelift_codegen::ir::{self as clif, Signature, types::I64};
use marlstone_func::{CallOperation, FuncOperation};
use marlstone_ir::{FunctionType, MemRefType, Result, Type, bail_unsupported};

use super::{
    Translator, Unit,
    code::Reg,
    representation::{Numbers, Representation},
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

impl Unit<'_> {
    pub(super) fn c_signature(&self, ty: FunctionType) -> Result<Signature> {
        let convention = Convention::of(ty)?;
        let leading = convention.has_struct().then_some(I64);
        let parameters: Vec<_> =
            leading.into_iter().chain(convention.arguments.iter().map(|it| it.register())).collect();
        Ok(self.signature(&parameters, convention.direct_result().map(Numbers::register)))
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
        code.finish(if convention.has_struct() { &[] } else { &results });
        Ok(())
    }

    /// A function with only scalars has its plain name, unless it asks for the C interface.
    pub(super) fn call_c(&mut self, call: CallOperation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let callee = self.callee(*call, call.callee(ir))?;
        let convention = Convention::of(callee.function_type(ir))?;
        let room = code.stack_room(convention.struct_size);
        let mut arguments = Vec::from_iter(convention.has_struct().then_some(room));
        for (&passed, &operand) in convention.arguments.iter().zip(call.operands(ir)) {
            let parts = self.parts(operand)?;
            arguments.push(match passed {
                Passed::Scalar(_) => parts[0],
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

    /// C does not say how long an allocation is, so it counts as endless.
    fn read_from_c(&self, passed: Passed, address: Reg, offset: i32) -> Vec<Reg> {
        let word = |index: usize| self.code.load(I64, address, offset + 8 * index as i32);
        match passed {
            Passed::Scalar(numbers) => self.code.load_numbers(numbers, address, offset).to_vec(),
            Passed::MemRef(words) => {
                [word(1), self.code.word(1 << 62)].into_iter().chain((2..words).map(word)).collect()
            }
        }
    }

    /// Stores the first value of `registers`, and gives those after it.
    fn write_for_c<'r>(&self, passed: Passed, registers: &'r [Reg], address: Reg, offset: i32) -> &'r [Reg] {
        let count = if let Passed::MemRef(words) = passed { words } else { 1 };
        for index in 0..count {
            self.code.store(registers[if index == 1 { 0 } else { index }], address, offset + 8 * index as i32);
        }
        &registers[count..]
    }
}
