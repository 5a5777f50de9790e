//! Which types are valid.

use super::{DYNAMIC, DialectType, IntegerType, RankedTensorType, Type, TypeData};
use crate::attributes::{AttributeData, verify_opaque_dialect};
use crate::definition::{Instance, Role};
use crate::interfaces::TensorEncoding;
use crate::uniqued::verify_depth;
use crate::{Attribute, Result, bail, ensure};

impl Type<'_> {
    /// Checks this type's own rules. The types and attributes inside it are taken to be valid.
    pub fn verify(self) -> Result<()> {
        verify_depth(self.entry().depth)?;
        match self.data() {
            TypeData::Integer { width, .. } => {
                let limit = IntegerType::MAX_WIDTH;
                ensure!(*width <= limit, "an integer type may have at most {limit} bits");
            }
            TypeData::Complex(element) => {
                let element = self.type_at(*element);
                ensure!(element.is_integer_or_float(), "a complex type's parts are integers or floats, not {element}");
            }
            TypeData::Vector { shape, element, .. } => {
                let element = self.type_at(*element);
                ensure!(element.is_valid_vector_element(), "a vector cannot hold elements of type {element}");
                ensure!(shape.iter().all(|&size| size > 0), "a vector's dimensions must be static and positive");
            }
            TypeData::RankedTensor { element, .. } | TypeData::UnrankedTensor(element) => {
                let element = self.type_at(*element);
                ensure!(element.is_valid_tensor_element(), "a tensor cannot hold elements of type {element}");
                verify_sizes(self.shape().unwrap_or_default())?;
                self.cast().map_or(Ok(()), verify_encoding)?;
            }
            TypeData::MemRef { shape, element, layout, memory_space } => {
                verify_sizes(shape)?;
                verify_memref(self.type_at(*element), self.attribute_at(*memory_space))?;
                self.attribute_at(*layout).map_or(Ok(()), |layout| verify_layout(layout, shape.len()))?;
            }
            TypeData::UnrankedMemRef { element, memory_space } => {
                verify_memref(self.type_at(*element), self.attribute_at(*memory_space))?;
            }
            TypeData::Opaque { dialect, .. } => verify_opaque_dialect(self.context(), dialect)?,
            TypeData::Dialect { .. } => Instance::Type(DialectType(self)).verify()?,
            TypeData::Index | TypeData::Float(_) | TypeData::None | TypeData::Tuple(_) | TypeData::Function { .. } => {}
        }
        Ok(())
    }

    /// Whether a vector may hold elements of this type.
    pub fn is_valid_vector_element(self) -> bool {
        self.is_integer_index_or_float() || self.has_role(Role::VectorElement)
    }

    /// Whether a tensor may hold elements of this type.
    pub fn is_valid_tensor_element(self) -> bool {
        self.is_integer_index_or_float()
            || self.is_complex()
            || self.is_vector()
            || self.is_opaque()
            || self.is::<DialectType>()
    }

    /// Whether a memref may hold elements of this type.
    pub fn is_valid_memref_element(self) -> bool {
        self.is_integer_index_or_float()
            || self.is_complex()
            || self.is_vector()
            || self.is_memref()
            || self.has_role(Role::MemRefElement)
    }

    fn has_role(self, role: Role) -> bool {
        self.cast::<DialectType>().is_some_and(|ty| ty.definition().has_role(role))
    }
}

impl Attribute<'_> {
    /// Whether this stands for a layout, not a memory space, after a memref's element type.
    pub fn is_memref_layout(self) -> bool {
        match self.data() {
            AttributeData::AffineMap(_) | AttributeData::StridedLayout { .. } => true,
            AttributeData::Dialect { definition, .. } => definition.has_role(Role::MemRefLayout),
            _ => false,
        }
    }
}

fn verify_sizes(shape: &[i64]) -> Result<()> {
    ensure!(shape.iter().all(|&size| size >= 0 || size == DYNAMIC), "a dimension's size cannot be negative");
    Ok(())
}

fn verify_encoding(tensor: RankedTensorType) -> Result<()> {
    let Some(encoding) = tensor.encoding() else { return Ok(()) };
    let Some(TensorEncoding(verify)) = encoding.interface() else { return Ok(()) };
    verify(encoding, tensor.shape(), tensor.element_type())
}

fn verify_memref(element: Type, memory_space: Option<Attribute>) -> Result<()> {
    ensure!(element.is_valid_memref_element(), "a memref cannot hold elements of type {element}");
    if let Some(space) = memory_space {
        let is_dialect = matches!(space.data(), AttributeData::Dialect { .. });
        ensure!(
            space.is_integer() || space.is_string() || space.is_dictionary() || is_dialect,
            "a memory space is an integer, a string, a dictionary or a registered dialect's attribute, not {space}"
        );
    }
    Ok(())
}

fn verify_layout(layout: Attribute, rank: usize) -> Result<()> {
    let layout_rank = match layout.data() {
        AttributeData::AffineMap(map) => map.dimension_count(),
        AttributeData::StridedLayout { strides, .. } => strides.len(),
        _ if layout.is_memref_layout() => rank,
        _ => bail!("{layout} is not a memref layout"),
    };
    ensure!(layout_rank == rank, "the layout has {layout_rank} dimensions, but the memref has {rank}");
    Ok(())
}
