//! What a compiled function takes and returns, on any back end.

use std::fmt;

use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, DYNAMIC, Diagnostic, FunctionType, IntegerType, MemRefType, Result, SourcePosition, Type, TypeList,
    VectorType, ensure,
};
use marlstone_lowering::may_be_written;

use crate::{
    ElementType, Tensor, TensorView,
    tensor::{describe, row_major_strides},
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
}

impl Signature {
    /// `declared` is the function's type before tensors became memrefs.
    pub(crate) fn new(function: FuncOperation, declared: FunctionType, ir: &Arena) -> Result<Self> {
        let parameters = |lowered: TypeList, declared: TypeList| {
            let parameter = |(ty, declared)| {
                Parameter::new(ty, declared)
                    .ok_or_else(|| function.unsupported(ir, format_args!("cannot exchange {declared} with its caller")))
            };
            lowered.iter().zip(declared.iter()).map(parameter).collect::<Result<Vec<_>>>()
        };
        let (ty, arguments) = (function.function_type(ir), function.body(ir).arguments(ir));
        let is_written = arguments
            .iter()
            .zip(declared.inputs().iter())
            .map(|(&it, declared)| !declared.is_tensor() && declared.is_shaped() && may_be_written(it, ir));
        Ok(Self {
            name: function.sym_name(ir).to_owned(),
            position: function.location(ir).position(),
            arguments: parameters(ty.inputs(), declared.inputs())?,
            results: parameters(ty.results(), declared.results())?,
            is_written: is_written.collect(),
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

    /// Also replaces what compiled code would misread by a copy.
    pub(crate) fn check_arguments(&self, given: &mut [Given]) -> Result<()> {
        let Self { name, arguments: parameters, .. } = self;
        let list = || parameters.iter().map(Parameter::to_string).collect::<Vec<_>>().join(", ");
        ensure!(
            given.len() == parameters.len(),
            "@{name} takes {} arguments ({}), but got {}",
            parameters.len(),
            list(),
            given.len()
        );
        for (index, (given, parameter)) in given.iter_mut().zip(parameters).enumerate() {
            let (element, shape) = (given.view().element_type(), given.view().shape());
            ensure!(
                parameter.accepts(element, shape),
                "argument {index} of @{name} must be {parameter}, but is {}",
                describe(element, shape)
            );
            if let Given::Shared(view) = *given
                && view.has_loose_truths()
            {
                *given = Given::Copied(view.to_tensor()?);
            }
        }
        Ok(())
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

    /// Gives the integers that compiled code left in a tensor their values as elements. Such code leaves the bits above an
    /// odd width open.
    pub(crate) fn normalize(&self, tensor: &mut Tensor) {
        let Some(width) = self.odd_width else { return };
        let is_signed = self.element != self.element.unsigned();
        let spare = 64 - width;
        for element in tensor.bytes_mut().chunks_exact_mut(self.element.size()) {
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
    pub(crate) fn layout_for(&self, shape: &[usize]) -> (isize, Vec<isize>) {
        let Form::Ranked { offset, strides } = &self.form else { return (0, row_major_strides(shape)) };
        let (mut chosen, mut extent) = (vec![0; shape.len()], 1_isize);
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

/// What a call is given: a `&Tensor`, a [`TensorView`] of a slice, or a `&mut Tensor`.
///
/// On the CPU the function works on the memory where it lies. Only a memref that it may change is copied first, unless it comes as
/// `&mut Tensor`, which then shows the changes.
#[derive(Debug)]
pub struct Argument<'a>(pub(crate) Given<'a>);

#[derive(Debug)]
pub(crate) enum Given<'a> {
    Shared(TensorView<'a>),
    Exclusive(&'a mut Tensor),
    Copied(Tensor),
}

impl<'a> From<TensorView<'a>> for Argument<'a> {
    fn from(view: TensorView<'a>) -> Self {
        Self(Given::Shared(view))
    }
}

impl<'a> From<&'a Tensor> for Argument<'a> {
    fn from(tensor: &'a Tensor) -> Self {
        tensor.view().into()
    }
}

impl<'a> From<&'a mut Tensor> for Argument<'a> {
    fn from(tensor: &'a mut Tensor) -> Self {
        Self(Given::Exclusive(tensor))
    }
}

impl Given<'_> {
    pub(crate) fn view(&self) -> TensorView<'_> {
        match self {
            Self::Shared(view) => *view,
            Self::Exclusive(tensor) => tensor.view(),
            Self::Copied(tensor) => tensor.view(),
        }
    }
}
