//! The registers in which a thread holds its part of a matrix.

use std::{fmt, iter};

use marlstone_ir::{Arena, Context, Result, Type, Value, VectorType, ensure};
use marlstone_llvm::StructType;

/// The type of one register.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Register {
    I32,
    F32,
    F64,
    HalfPair,
}

impl Register {
    fn ty(self, context: &Context) -> Type<'_> {
        match self {
            Self::I32 => Type::i32(context),
            Self::F32 => Type::f32(context),
            Self::F64 => Type::f64(context),
            Self::HalfPair => *VectorType::new(&[2], Type::f16(context)),
        }
    }

    pub(super) const fn times(self, count: usize) -> Registers {
        Registers { register: self, count }
    }
}

/// Several registers of one type.
#[derive(Clone, Copy)]
pub(super) struct Registers {
    pub(super) register: Register,
    pub(super) count: usize,
}

impl Registers {
    fn types(self, context: &Context) -> impl Iterator<Item = Type<'_>> {
        iter::repeat_n(self.register.ty(context), self.count)
    }

    pub(super) fn are(self, values: &[Value], ir: &Arena) -> bool {
        values.iter().map(|value| value.ty(ir)).eq(self.types(ir.context()))
    }

    pub(super) fn verify_operands(self, noun: &str, values: &[Value], ir: &Arena) -> Result<()> {
        ensure!(self.are(values, ir), "needs {self} for {noun}");
        Ok(())
    }

    /// A result holds its registers in a structure.
    pub(super) fn verify_structure(self, result: Type) -> Result<()> {
        let expected = *StructType::literal(result.context(), self.types(result.context()), false);
        ensure!(result == expected, "gives {expected}, not {result}");
        Ok(())
    }

    /// A load gives a single register as it is, if that is of the type `bare`.
    pub(super) fn verify_loaded(self, bare: Register, result: Type) -> Result<()> {
        if self.count > 1 || self.register != bare {
            return self.verify_structure(result);
        }
        let expected = bare.ty(result.context());
        ensure!(result == expected, "gives {expected}, not {result}");
        Ok(())
    }
}

impl fmt::Display for Registers {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = match self.register {
            Register::I32 => "i32",
            Register::F32 => "f32",
            Register::F64 => "f64",
            Register::HalfPair => "vector<2xf16>",
        };
        write!(formatter, "{} register(s) of {name}", self.count)
    }
}
