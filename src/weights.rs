//! A module's large constants in a file of their own, in the safetensors format.
//!
//! The module then names each by a `dense_resource` that has no bytes.
//!
//! ```
//! use marlstone::{ir::Arena, parser, weights::{self, Weights}};
//!
//! let numbers: Vec<i32> = (0..1000).collect();
//! let source = format!("%table = arith.constant dense<{numbers:?}> : tensor<1000xi32>");
//! let context = marlstone::context();
//! let mut ir = Arena::new(&context);
//! let module = parser::parse_module(&mut ir, source.as_str())?;
//! let file = weights::export(module, &mut ir)?;
//! let program = parser::print(module, &ir).to_string();
//! assert!(program.len() < 100);
//!
//! let module = parser::parse_module(&mut ir, program.as_str())?;
//! Weights::from_bytes(file)?.supply(module, &ir)?;
//! # Ok::<(), marlstone::ir::Diagnostic>(())
//! ```

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use safetensors::{
    Dtype, SafeTensors,
    tensor::{Metadata, TensorView},
};

use crate::ir::{
    Arena, Attribute, Blob, ComplexType, DenseElementsAttribute, DenseResourceAttribute, Diagnostic, FloatFormat,
    IntegerType, Operation, Result, ShapedType, SharedBytes, Traits, Type, bail, ensure,
};

/// A smaller constant stays in the program, where folds and lowerings can read it.
const LEAST_BYTES: usize = 1024;
/// The length of the header comes first.
const PREFIX_BYTES: usize = 8;

/// The tensors of a safetensors file. Modules that are supplied from it share its bytes.
#[derive(Debug)]
pub struct Weights {
    tensors: Metadata,
    data: SharedBytes,
}

impl Weights {
    /// Reads the header of a file's contents.
    pub fn from_bytes(bytes: impl Into<SharedBytes>) -> Result<Self> {
        let bytes = bytes.into();
        let (length, tensors) = SafeTensors::read_metadata(&bytes)
            .map_err(|fault| Diagnostic::error(format_args!("not a whole safetensors file: {fault}")))?;
        Ok(Self { tensors, data: bytes.slice(PREFIX_BYTES + length..) })
    }

    /// Maps a file into memory, so that only what is used is ever read.
    ///
    /// # Safety
    /// The file must not be changed while these weights, or a context or an executable that has them, exist.
    /// Replacing it by another file is no change.
    #[cfg(not(target_family = "wasm"))]
    #[expect(unsafe_code, reason = "it maps a file")]
    pub unsafe fn map(path: impl AsRef<std::path::Path>) -> Result<Self> {
        let file = std::fs::File::open(path).map_err(Diagnostic::error)?;
        // SAFETY: the caller has promised that the file stays as it is.
        let mapped = unsafe { memmap2::Mmap::map(&file) }.map_err(Diagnostic::error)?;
        Self::from_bytes(SharedBytes::from_owner(mapped))
    }

    /// Gives each `dense_resource` that has no bytes those of the tensor of its name. After an error, none has changed.
    pub fn supply(&self, root: impl Into<Operation>, ir: &Arena) -> Result<()> {
        let mut found = Vec::new();
        for (operation, resource) in resources(root.into(), ir).filter(|(_, resource)| resource.blob().is_none()) {
            found.push((resource.key(), self.blob_for(resource).map_err(|error| operation.blame(ir, error))?));
        }
        found.into_iter().for_each(|(key, blob)| ir.context().set_resource(key, blob));
        Ok(())
    }

    fn blob_for(&self, resource: DenseResourceAttribute) -> Result<Blob> {
        let (name, ty) = (resource.name(), resource.ty());
        let Some(tensor) = self.tensors.info(name.as_str()) else {
            bail!("needs the tensor {name}, which the weights do not hold")
        };
        let element = ty.element_type();
        let unsigned =
            element.bit_width().filter(|_| element.is_signless_integer()).and_then(|it| integer_format(it, true));
        let is_format = [format_of(element), unsigned].contains(&Some(tensor.dtype));
        ensure!(
            is_format && shape_of(ty).as_ref() == Some(&tensor.shape),
            "needs the tensor {name} as {ty}, but the weights hold it as {} of the shape {:?}",
            tensor.dtype,
            tensor.shape
        );
        let (start, end) = tensor.data_offsets;
        Ok(Blob { alignment: tensor.dtype.bitsize() as u32 / 8, bytes: self.data.slice(start..end) })
    }
}

/// Moves the constants of 1 KiB or more out of a module, and gives the contents of the file that holds them.
///
/// Those that were resources keep their names, and their bytes leave the context. After an error, nothing has changed.
pub fn export(root: impl Into<Operation>, ir: &mut Arena) -> Result<Vec<u8>> {
    let root = root.into();
    let mut tensors: BTreeMap<&str, (ShapedType, SharedBytes)> = BTreeMap::new();
    // A file has one shape for each name.
    let mut ambiguous = HashSet::new();
    for (operation, resource) in resources(root, ir) {
        let Some(blob) = resource.blob() else {
            let name = resource.name();
            return Err(
                operation.error(ir, format_args!("needs the resource {name}, whose bytes are already elsewhere"))
            );
        };
        let name = resource.key().as_str();
        if tensors.insert(name, (resource.ty(), blob.bytes.clone())).is_some_and(|(ty, _)| ty != resource.ty()) {
            ambiguous.insert(name);
        }
    }
    tensors.retain(|name, (ty, bytes)| !ambiguous.contains(name) && large_view(*ty, bytes).is_some());
    let mut views: Vec<(&str, TensorView)> =
        tensors.iter().filter_map(|(&name, (ty, bytes))| Some((name, large_view(*ty, bytes)?))).collect();

    let mut moved: HashMap<DenseElementsAttribute, DenseResourceAttribute> = HashMap::new();
    let mut replacements = Vec::new();
    for operation in root.walk(ir).filter(|&operation| holds_data(operation, ir)) {
        for (field, value) in operation.inherent_attributes(ir) {
            let Some(dense) = value.cast::<DenseElementsAttribute>().filter(|dense| dense.ty().is_tensor()) else {
                continue;
            };
            let Some(view) = large_view(dense.ty(), dense.bytes()) else { continue };
            let number = moved.len();
            let resource = *moved.entry(dense).or_insert_with(|| {
                let key = ir.context().declare_resource(format!("weight_{number}"));
                views.push((key.as_str(), view));
                DenseResourceAttribute::new(dense.ty(), key)
            });
            replacements.push((operation, field, resource));
        }
    }
    let keys: Vec<&str> = views.iter().map(|&(name, _)| name).collect();
    let file = safetensors::serialize(views, None).map_err(Diagnostic::error)?;
    keys.into_iter().for_each(|key| ir.context().clear_resource(crate::ir::StringAttribute::new(ir.context(), key)));
    replacements.into_iter().for_each(|(operation, field, resource)| operation.set_attribute(ir, field, resource));
    Ok(file)
}

/// Each that an operation holds directly.
fn resources<'c>(root: Operation, ir: &Arena<'c>) -> impl Iterator<Item = (Operation, DenseResourceAttribute<'c>)> {
    root.walk(ir).flat_map(|operation| {
        let resource = move |(_, value): (&str, Attribute<'c>)| Some((operation, value.cast()?));
        operation.inherent_attributes(ir).filter_map(resource)
    })
}

/// Frees the bytes of a module's resources, unless an executable still uses them.
#[cfg(all(feature = "cli", any(feature = "cpu", feature = "wgpu")))]
pub(crate) fn release(root: Operation, ir: &Arena) {
    resources(root, ir).for_each(|(_, resource)| ir.context().clear_resource(resource.key()));
}

/// Whether it is a constant or a global. Those take a resource wherever they take numbers.
fn holds_data(operation: Operation, ir: &Arena) -> bool {
    operation.has(ir, Traits::ConstantLike) || matches!(operation.name(ir), "memref.global" | "ml_program.global")
}

/// None if the tensor is small, is one number repeated, or has a type that the format lacks.
fn large_view<'b>(ty: ShapedType, bytes: &'b [u8]) -> Option<TensorView<'b>> {
    if bytes.len() < LEAST_BYTES {
        return None;
    }
    TensorView::new(format_of(ty.element_type())?, shape_of(ty)?, bytes).ok()
}

fn shape_of(ty: ShapedType) -> Option<Vec<usize>> {
    ty.shape()?.iter().map(|&size| size.try_into().ok()).collect()
}

fn format_of(element: Type) -> Option<Dtype> {
    if let Some(integer) = element.cast::<IntegerType>() {
        return integer_format(integer.width(), integer.is_unsigned());
    }
    if let Some(complex) = element.cast::<ComplexType>() {
        return (complex.element_type().float_format() == Some(FloatFormat::F32)).then_some(Dtype::C64);
    }
    match element.float_format() {
        Some(FloatFormat::F16) => Some(Dtype::F16),
        Some(FloatFormat::BF16) => Some(Dtype::BF16),
        Some(FloatFormat::F32) => Some(Dtype::F32),
        Some(FloatFormat::F64) => Some(Dtype::F64),
        _ => element.is_index().then_some(Dtype::I64),
    }
}

fn integer_format(bits: u32, is_unsigned: bool) -> Option<Dtype> {
    let formats = match bits {
        1 => [Dtype::BOOL; 2],
        8 => [Dtype::I8, Dtype::U8],
        16 => [Dtype::I16, Dtype::U16],
        32 => [Dtype::I32, Dtype::U32],
        64 => [Dtype::I64, Dtype::U64],
        _ => return None,
    };
    Some(formats[usize::from(is_unsigned)])
}
