//! What a compiled function takes and returns, on any back end.

use std::fmt;

use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, DYNAMIC, Diagnostic, FunctionType, IntegerType, MemRefType, Result, SourcePosition, Type, TypeList,
    VectorType, ensure,
};
use marlstone_lowering::{Donation, may_be_written};

use crate::{
    ElementType, Output, TensorViewMut,
    argument::Given,
    tensor::{PerAxis, describe, row_major_strides},
};

pub(crate) const MAX_UNRANKED_RANK: usize = 8;

/// The name of a compiled function, and what it takes and returns.
#[derive(Clone, Debug)]
pub struct Signature {
    pub(crate) name: String,
    pub(crate) position: Option<SourcePosition>,
    pub(crate) arguments: Vec<Parameter>,
    pub(crate) results: Vec<Parameter>,
    /// For each argument: whether the function may change its memory.
    pub(crate) is_written: Vec<bool>,
    /// For each result: the argument that is donated to it. On the CPU, the function leaves it there and does not return it.
    donors: Vec<Option<usize>>,
}

impl Signature {
    /// `declared` is the function's type before tensors became memrefs, and before its donations took effect.
    pub(crate) fn new(
        function: FuncOperation,
        declared: FunctionType,
        donations: &[Donation],
        ir: &Arena,
    ) -> Result<Self> {
        let parameters = |lowered: Vec<Type>, declared: TypeList| {
            let parameter = |(ty, declared)| {
                Parameter::new(ty, declared)
                    .ok_or_else(|| function.unsupported(ir, format_args!("cannot exchange {declared} with its caller")))
            };
            lowered.into_iter().zip(declared.iter()).map(parameter).collect::<Result<Vec<_>>>()
        };
        let (ty, arguments) = (function.function_type(ir), function.body(ir).arguments(ir));
        let is_written = arguments
            .iter()
            .zip(declared.inputs().iter())
            .map(|(&it, declared)| !declared.is_tensor() && declared.is_shaped() && may_be_written(it, ir));
        let mut is_written: Vec<bool> = is_written.collect();
        let inputs: Vec<Type> = ty.inputs().iter().collect();
        let mut donors = vec![None; declared.results().len()];
        donations.iter().for_each(|donation| donors[donation.result] = Some(donation.argument));
        let mut results: Vec<Type> = ty.results().iter().collect();
        let stores_to_donors = results.len() < donors.len();
        for (result, donor) in donors.iter().enumerate().filter(|_| stores_to_donors) {
            let Some(argument) = *donor else { continue };
            is_written[argument] = true;
            results.insert(result, inputs[argument]);
        }
        Ok(Self {
            name: function.sym_name(ir).to_owned(),
            position: function.location(ir).position(),
            arguments: parameters(inputs, declared.inputs())?,
            results: parameters(results, declared.results())?,
            is_written,
            donors,
        })
    }

    /// The function's name, without the `@`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it takes.
    pub fn arguments(&self) -> &[Parameter] {
        &self.arguments
    }

    /// What it returns.
    pub fn results(&self) -> &[Parameter] {
        &self.results
    }

    /// The position of the argument that is [donated](marlstone_lowering::Donation) to a result, and so holds it after a call.
    pub fn donated_argument(&self, result: usize) -> Option<usize> {
        self.donors.get(result).copied().flatten()
    }

    /// Whether a call may change an argument that comes as `&mut Tensor`: a memref that it writes, or a donated tensor.
    pub fn may_change(&self, argument: usize) -> bool {
        self.is_written.get(argument) == Some(&true) || self.donors.contains(&Some(argument))
    }

    pub(crate) fn check_outputs(&self, outputs: &[Output]) -> Result<()> {
        let (name, wanted) = (&self.name, self.results.len());
        ensure!(outputs.len() == wanted, "@{name} returns {wanted} results, but got {} outputs", outputs.len());
        for (index, (parameter, output)) in self.results.iter().zip(outputs).enumerate() {
            if let Output::Fill(view) = output
                && !parameter.accepts(view.element_type(), view.shape())
            {
                return Err(self.misfit(index, parameter, view));
            }
        }
        Ok(())
    }

    /// Only the call decides a dynamic size.
    pub(crate) fn check_shape(&self, result: usize, shape: &[usize], view: &TensorViewMut) -> Result<()> {
        if shape == view.shape() {
            return Ok(());
        }
        Err(self.misfit(result, describe(self.results[result].element, shape), view))
    }

    fn misfit(&self, index: usize, result: impl fmt::Display, view: &TensorViewMut) -> Diagnostic {
        let given = describe(view.element_type(), view.shape());
        Diagnostic::error(format_args!("result {index} of @{} is {result}, but its output is {given}", self.name))
    }

    pub(crate) fn check_count(&self, count: usize) -> Result<()> {
        let Self { name, arguments: parameters, .. } = self;
        let list = || parameters.iter().map(Parameter::to_string).collect::<Vec<_>>().join(", ");
        ensure!(
            count == parameters.len(),
            "@{name} takes {} arguments ({}), but got {count}",
            parameters.len(),
            list()
        );
        Ok(())
    }

    pub(crate) fn check_type(&self, index: usize, element: ElementType, shape: &[usize]) -> Result<()> {
        let parameter = &self.arguments[index];
        ensure!(
            parameter.accepts(element, shape),
            "argument {index} of @{} must be {parameter}, but is {}",
            self.name,
            describe(element, shape)
        );
        Ok(())
    }

    /// An argument that fits its parameter. What compiled code would misread is replaced by a copy.
    pub(crate) fn checked<'a>(&self, index: usize, given: Given<'a>) -> Result<Given<'a>> {
        self.check_type(index, given.view().element_type(), given.view().shape())?;
        match given {
            Given::Shared(view) if view.has_loose_truths() => view.to_tensor().map(Given::Owned),
            given => Ok(given),
        }
    }
}

/// A compiled function, with where its back end finds its code.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) signature: Signature,
    /// An address on the CPU, and the number of a routine in a GPU plan.
    pub(crate) code: usize,
}

impl Entry {
    pub(crate) fn find<'e>(entries: &'e [Self], name: &str) -> Result<&'e Self> {
        let entry = entries.iter().find(|entry| entry.signature.name == name);
        entry.ok_or_else(|| Diagnostic::error(format_args!("@{name} is not among the compiled entries")))
    }
}

/// The type of an argument or result.
#[derive(Clone, Debug)]
pub struct Parameter {
    pub(crate) element: ElementType,
    /// With [`DYNAMIC`] where any size will do.
    pub(crate) shape: Vec<i64>,
    pub(crate) form: Form,
    /// For an integer that does not fill its element: how many bits count.
    pub(crate) odd_width: Option<u32>,
    /// The type as the source wrote it.
    pub(crate) text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// A scalar or vector.
    Numbers,
    Ranked {
        offset: i64,
        strides: Vec<i64>,
    },
    Unranked,
}

impl Parameter {
    /// `declared` is what the type was before tensors became memrefs.
    pub(crate) fn new(ty: Type, declared: impl ToString) -> Option<Self> {
        let form = match ty.cast::<MemRefType>() {
            Some(memref) => memref
                .strides_and_offset()
                .map(|(strides, offset)| Form::Ranked { offset, strides: strides.to_vec() })?,
            None if ty.is::<VectorType>() || !ty.is_shaped() => Form::Numbers,
            None => Form::Unranked,
        };
        let (element, shape) = (ElementType::of(ty.element_type_or_self())?, ty.shape().unwrap_or_default().to_vec());
        let odd_width = ty.element_type_or_self().cast::<IntegerType>().map(|integer| integer.width());
        let odd_width = odd_width.filter(|&width| (width as usize) < 8 * element.size());
        Some(Self { element, shape, form, odd_width, text: declared.to_string() })
    }

    /// Whether every bit of an element counts, so that compiled code leaves nothing to [`Self::normalize`].
    pub(crate) fn fills_its_elements(&self) -> bool {
        self.odd_width.is_none()
    }

    /// Gives the integers that compiled code left in memory their values as elements. Such code leaves the bits above an
    /// odd width open.
    pub(crate) fn normalize(&self, bytes: &mut [u8]) {
        let Some(width) = self.odd_width else { return };
        let is_signed = self.element != self.element.unsigned();
        let spare = 64 - width;
        for element in bytes.chunks_exact_mut(self.element.size()) {
            let mut word = [0; 8];
            word[..element.len()].copy_from_slice(element);
            let top = u64::from_le_bytes(word) << spare;
            let extended = if is_signed { (top.cast_signed() >> spare).cast_unsigned() } else { top >> spare };
            element.copy_from_slice(&extended.to_le_bytes()[..element.len()]);
        }
    }

    /// The type of its elements.
    pub fn element_type(&self) -> ElementType {
        self.element
    }

    /// Each dimension's size where it is fixed; `None` if not even the rank is.
    pub fn shape(&self) -> Option<Vec<Option<usize>>> {
        (self.form != Form::Unranked).then(|| self.shape.iter().map(|&size| usize::try_from(size).ok()).collect())
    }

    pub(crate) fn accepts(&self, element: ElementType, shape: &[usize]) -> bool {
        let fits = |(&fixed, &size): (&i64, &usize)| fixed == DYNAMIC || fixed as usize == size;
        self.element.accepts(element)
            && shape.iter().all(|&size| isize::try_from(size).is_ok())
            && match self.form {
                Form::Unranked => shape.len() <= MAX_UNRANKED_RANK,
                _ => shape.len() == self.shape.len() && self.shape.iter().zip(shape).all(fits),
            }
    }

    /// The offset and strides that an array of this shape must have here: row-major where the type leaves a choice.
    pub(crate) fn layout_for(&self, shape: &[usize]) -> (isize, PerAxis<isize>) {
        let Form::Ranked { offset, strides } = &self.form else { return (0, row_major_strides(shape)) };
        let (mut chosen, mut extent) = (PerAxis::from_elem(0, shape.len()), 1_isize);
        for axis in (0..shape.len()).rev() {
            chosen[axis] = if strides[axis] == DYNAMIC { extent } else { strides[axis] as isize };
            extent =
                extent.saturating_add(chosen[axis].saturating_abs().saturating_mul(shape[axis].max(1) as isize - 1));
        }
        (if *offset == DYNAMIC { 0 } else { *offset as isize }, chosen)
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
