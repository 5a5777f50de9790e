//! The dialect's types.

use marlstone_ir::{Attribute, DYNAMIC, DenseArrayAttribute, Result, Type, bail, display::Printer, ensure};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token, prelude::*};

use crate::attributes::*;

types! {
    /// The place of a tile in memory. Without an encoding, it is one block of global memory.
    type TensorDescriptor = "xegpu.tensor_desc" {
        parameters { shape: I64Array, element_type: AnyType, encoding?: Encoding, layout?: Layout }
        syntax: custom(parse_tensor, print_tensor),
        verify: verify_tensor,
    }

    /// A matrix in shared memory.
    type MemoryDescriptor = "xegpu.mem_desc" {
        parameters { shape: I64Array, element_type: AnyType, layout?: MemoryLayout }
        syntax: custom(parse_memory, print_memory),
    }

    /// A barrier that some of a workgroup's threads meet at.
    type NamedBarrier = "xegpu.nbarrier" {}
}

kind! {
    /// Whether a descriptor stands for blocks or for scattered chunks.
    pub Encoding: AnyAttribute = "the encoding of a descriptor",
        |encoding| encoding.is::<BlockEncodingAttribute>() || encoding.is::<ScatterEncodingAttribute>();
}

impl TensorDescriptorType<'_> {
    /// The number of elements at each offset, if it is scattered.
    pub fn chunk_size(self) -> Option<i64> {
        Some(self.encoding()?.cast::<ScatterEncodingAttribute>()?.chunk_size())
    }

    /// The number of blocks that it stands for.
    pub fn array_length(self) -> i64 {
        self.encoding().and_then(|encoding| encoding.cast()).map_or(1, BlockEncodingAttribute::array_length)
    }

    /// The memory that it describes.
    pub fn memory_space(self) -> MemorySpace {
        let Some(encoding) = self.encoding() else { return MemorySpace::Global };
        let scattered = || encoding.cast().map(ScatterEncodingAttribute::memory_space);
        encoding.cast().map(BlockEncodingAttribute::memory_space).or_else(scattered).unwrap_or(MemorySpace::Global)
    }
}

fn parse_shape<'c>(parser: &mut Parser<'_, 'c>) -> Result<&'c [i64]> {
    Ok(DenseArrayAttribute::i64s(parser.context(), &parser.parse_dimension_list()?).as_i64s().unwrap_or_default())
}

fn parse_tensor<'c>(parser: &mut Parser<'_, 'c>) -> Result<TensorDescriptorType<'c>> {
    let context = parser.context();
    parser.enclosed(Delimiter::Angle, |parser| {
        let shape = parse_shape(parser)?;
        let element = parser.parse_type()?;
        let (mut encoding, mut layout) = (None, None);
        while parser.eat(Token::Comma) {
            let attribute = parser.parse_attribute()?;
            match attribute.cast::<LayoutAttribute>() {
                Some(found) => layout = Some(found),
                None => encoding = Some(attribute),
            }
        }
        // Spelling out the default must not make another type.
        let default = *BlockEncodingAttribute::new(context, MemorySpace::Global, 1, true);
        Ok(TensorDescriptorType::new(context, shape, element, encoding.filter(|&found| found != default), layout))
    })
}

fn parse_memory<'c>(parser: &mut Parser<'_, 'c>) -> Result<MemoryDescriptorType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let shape = parse_shape(parser)?;
        ensure!(!shape.contains(&DYNAMIC), "a matrix in shared memory has a static shape");
        let element = parser.parse_type()?;
        let layout = if parser.eat(Token::Comma) { Some(parser.parse_attribute_as()?) } else { None };
        Ok(MemoryDescriptorType::new(parser.context(), shape, element, layout))
    })
}

fn print_descriptor<'c>(printer: &mut Printer<'c>, shape: &[i64], element: Type<'c>, rest: &[Option<Attribute<'c>>]) {
    printer.text("<");
    for &size in shape {
        printer.dimension(size);
        printer.text("x");
    }
    printer.ty(element);
    for &attribute in rest.iter().flatten() {
        printer.text(", ");
        printer.attribute(attribute);
    }
    printer.text(">");
}

fn print_tensor<'c>(printer: &mut Printer<'c>, tile: TensorDescriptorType<'c>) {
    print_descriptor(printer, tile.shape(), tile.element_type(), &[tile.encoding(), tile.layout().map(Into::into)]);
}

fn print_memory<'c>(printer: &mut Printer<'c>, matrix: MemoryDescriptorType<'c>) {
    print_descriptor(printer, matrix.shape(), matrix.element_type(), &[matrix.layout().map(Into::into)]);
}

fn verify_tensor(tile: TensorDescriptorType) -> Result<()> {
    let shape = tile.shape();
    let Some(&last) = shape.last() else { bail!("a descriptor has at least one dimension") };
    let Some(width) = tile.element_type().bit_width() else { bail!("a descriptor holds integers or floats") };
    let per_word = i64::from((32 / width.max(1)).max(1));
    let is_chunked = tile.chunk_size().is_some_and(|size| size > 1);
    if is_chunked {
        ensure!(shape.len() > 1 && tile.chunk_size() == Some(last), "a chunk is the last of several dimensions");
        ensure!(last % per_word == 0, "a chunk is made of 32-bit words");
    } else if tile.chunk_size().is_none() && tile.memory_space() == MemorySpace::Shared {
        ensure!(shape.len() == 1, "a block of shared memory has one dimension");
    }
    let Some(layout) = tile.layout() else { return Ok(()) };
    ensure!(layout.rank() == shape.len(), "a descriptor and its layout have one rank");
    if let Some(&[.., per_lane]) = layout.lane_data().filter(|_| is_chunked) {
        ensure!(i64::from(per_lane) % per_word == 0, "a lane's part of a chunk is made of 32-bit words");
    }
    ensure!(Dealing::of(*layout).is_some_and(|dealing| dealing.divides(shape)), "the layout does not divide the shape");
    Ok(())
}
