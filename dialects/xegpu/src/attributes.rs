//! The dialect's attributes.

use marlstone_ir::{
    Attribute, Context, DictionaryAttribute, IntegerAttribute, Result, StringAttribute, Type,
    definition::{AttributeKind, AttributeRule},
    display::Printer,
    ensure,
};
use marlstone_parser::{Delimiter, ParseLists, Parser, Token, prelude::*};

enumeration! {
    /// What one level of cache does on an access.
    pub enum CacheHint: attribute("xegpu.cache_hint") {
        Cached as "cached", Uncached as "uncached", Streaming as "streaming", ReadInvalidate as "read_invalidate",
        WriteBack as "write_back", WriteThrough as "write_through",
    }

    /// The threads for which a fence holds.
    pub enum FenceScope: bare_attribute("xegpu.fence_scope") { Workgroup as "workgroup", Gpu as "gpu" }

    /// The device's memory, or that which a workgroup shares.
    pub enum MemorySpace: bare_attribute("xegpu.memory_space") { Global as "global", Shared as "slm" = 3 }
}

attributes! {
    /// Makes a descriptor stand for `array_length` rectangular blocks side by side.
    attribute BlockEncoding = "xegpu.block_tdesc_attr" {
        parameters {
            memory_space: MemorySpace = MemorySpace::Global,
            array_length: ElementCount = 1,
            boundary_check: Bool = true,
        }
        syntax: format("`<` struct(params) `>`"),
    }

    /// Makes a descriptor stand for separate chunks of `chunk_size` elements.
    attribute ScatterEncoding = "xegpu.scatter_tdesc_attr" {
        parameters { memory_space: MemorySpace = MemorySpace::Global, chunk_size: Positive<ElementCount> = 1 }
        syntax: format("`<` struct(params) `>`"),
    }

    /// How data is dealt out to the subgroups of a workgroup, to instructions, and to the lanes of a subgroup. A
    /// `_layout` is a grid of owners, and a `_data` the block that each gets in its turn.
    attribute Layout = "xegpu.layout" {
        parameters {
            sg_layout?: I32Array, sg_data?: I32Array, inst_data?: I32Array, lane_layout?: I32Array,
            lane_data?: I32Array, order?: I32Array,
        }
        syntax: format("`<` struct(params) `>`"),
        verify: verify_layout,
    }

    /// The layout that remains when the dimensions `dims` of another are reduced away.
    attribute Slice = "xegpu.slice" {
        parameters { parent: Distribution, dims: I64Array }
        syntax: format("`<` $parent `,` `dims` `=` $dims `>`"),
        verify: verify_slice,
    }

    /// The subgroups from `start` up to, and without, `end`.
    attribute Range = "xegpu.range" {
        parameters { start: AnyInteger, end: AnyInteger }
        syntax: format("`<` `[` $start `,` $end `]` `>`"),
        verify: verify_range,
    }

    /// How a matrix lies in shared memory, such as its `stride` and `block`.
    attribute MemoryLayout = "xegpu.mem_layout" {
        parameters { entries: Dictionary }
        syntax: custom(parse_memory_layout, print_memory_layout),
    }
}

/// The attribute is an integer of any type, which is written with that type.
pub enum ElementCount {}

impl AttributeKind for ElementCount {
    type Value<'c> = i64;

    const RULE: AttributeRule = AnyInteger::RULE;

    fn decode<'c>(attribute: Attribute<'c>) -> Option<Self::Value<'c>> {
        AnyInteger::decode(attribute).map(IntegerAttribute::to_i64)
    }

    fn encode<'c>(context: &'c Context, count: Self::Value<'c>) -> Attribute<'c> {
        I64::encode(context, count)
    }
}

kind! {
    /// A way to deal out a vector.
    pub Distribution: AnyAttribute = "an #xegpu.layout or #xegpu.slice",
        |layout| layout.is::<LayoutAttribute>() || layout.is::<SliceAttribute>();
}

fn verify_layout(layout: LayoutAttribute) -> Result<()> {
    let (subgroups, lanes) = (layout.sg_layout(), layout.lane_layout());
    ensure!(
        subgroups.or(layout.inst_data()).or(lanes).is_some(),
        "a layout needs `sg_layout`, `inst_data` or `lane_layout`"
    );
    ensure!(layout.sg_data().is_none() || subgroups.is_some(), "`sg_data` needs `sg_layout`");
    ensure!(layout.lane_data().is_none() || lanes.is_some(), "`lane_data` needs `lane_layout`");
    ensure!(layout.order().is_none() || subgroups.or(lanes).is_some(), "`order` needs `sg_layout` or `lane_layout`");
    let lists = [subgroups, layout.sg_data(), layout.inst_data(), lanes, layout.lane_data(), layout.order()];
    ensure!(lists.iter().flatten().all(|list| list.len() == layout.rank()), "a layout's lists have one length");
    Ok(())
}

impl LayoutAttribute<'_> {
    /// The number of dimensions that it deals out.
    pub fn rank(self) -> usize {
        self.sg_layout().or(self.inst_data()).or(self.lane_layout()).map_or(0, <[i32]>::len)
    }
}

/// A layout, and those of its dimensions that slices of it have left.
pub(crate) struct Dealing<'c> {
    pub(crate) layout: LayoutAttribute<'c>,
    dimensions: Vec<usize>,
}

impl<'c> Dealing<'c> {
    pub(crate) fn of(distribution: Attribute<'c>) -> Option<Self> {
        if let Some(layout) = distribution.cast::<LayoutAttribute>() {
            return Some(Self { layout, dimensions: (0..layout.rank()).collect() });
        }
        let slice = distribution.cast::<SliceAttribute>()?;
        let parent = Self::of(slice.parent())?;
        let kept = parent.dimensions.iter().zip(0..).filter(|(_, position)| !slice.dims().contains(position));
        Some(Self { layout: parent.layout, dimensions: kept.map(|(&dimension, _)| dimension).collect() })
    }

    /// One of the layout's lists, for the dimensions that are left. It is empty if the layout lacks it.
    pub(crate) fn sizes(&self, list: Option<&[i32]>) -> Vec<i64> {
        self.dimensions.iter().filter_map(|&dimension| Some(i64::from(*list?.get(dimension)?))).collect()
    }

    /// Whether the subgroups, then the instructions and then the lanes each get whole blocks of `shape`.
    pub(crate) fn divides(&self, shape: &[i64]) -> bool {
        let layout = self.layout;
        self.share(shape, layout.sg_layout(), layout.sg_data(), true)
            .and_then(|shape| self.share(&shape, None, layout.inst_data(), false))
            .and_then(|shape| self.share(&shape, layout.lane_layout(), layout.lane_data(), false))
            .is_some()
    }

    /// The block that one owner gets. With `may_wrap`, several owners may get the same one.
    fn share(&self, shape: &[i64], owners: Option<&[i32]>, block: Option<&[i32]>, may_wrap: bool) -> Option<Vec<i64>> {
        let (owners, block) = (self.sizes(owners), self.sizes(block));
        let share = if owners.is_empty() {
            shape.to_vec()
        } else {
            match ratio(shape, &owners) {
                Some(share) => share,
                None if may_wrap && ratio(&owners, shape).is_some() => shape.to_vec(),
                None => return None,
            }
        };
        if block.is_empty() {
            return Some(share);
        }
        let fits = ratio(&share, &block).is_some() || may_wrap && ratio(&block, &share).is_some();
        fits.then_some(block)
    }
}

/// Divides size by size, if nothing remains.
fn ratio(whole: &[i64], part: &[i64]) -> Option<Vec<i64>> {
    if whole.len() != part.len() {
        return None;
    }
    whole.iter().zip(part).map(|(&whole, &part)| (whole.checked_rem(part)? == 0).then(|| whole / part)).collect()
}

fn verify_slice(slice: SliceAttribute) -> Result<()> {
    let rank = Dealing::of(slice.parent()).map_or(0, |parent| parent.dimensions.len());
    let mut is_sliced = vec![false; rank];
    for &dimension in slice.dims() {
        let mark = usize::try_from(dimension).ok().and_then(|dimension| is_sliced.get_mut(dimension));
        let is_new = mark.is_some_and(|mark| !std::mem::replace(mark, true));
        ensure!(is_new, "dimension {dimension} is repeated, or is not among the layout's {rank}");
    }
    Ok(())
}

fn verify_range(range: RangeAttribute) -> Result<()> {
    ensure!(range.start().to_i64() < range.end().to_i64(), "a range must end after its start");
    Ok(())
}

fn parse_memory_layout<'c>(parser: &mut Parser<'_, 'c>, _: Option<Type<'c>>) -> Result<MemoryLayoutAttribute<'c>> {
    let context = parser.context();
    let entries = parser.enclosed(Delimiter::Angle, |parser| {
        parser.comma_separated(|parser| {
            let name = StringAttribute::new(context, parser.parse_keyword()?);
            parser.expect(Token::Equal)?;
            Ok((name, parser.parse_attribute()?))
        })
    })?;
    let dictionary = DictionaryAttribute::new(context, entries.iter().copied());
    ensure!(dictionary.len() == entries.len(), "a memory layout names each entry once");
    Ok(MemoryLayoutAttribute::new(context, dictionary))
}

fn print_memory_layout<'c>(printer: &mut Printer<'c>, layout: MemoryLayoutAttribute<'c>) {
    printer.text("<");
    printer.comma_separated(layout.entries().iter(), |printer, (name, value)| {
        printer.text(name.as_str());
        printer.text(" = ");
        printer.attribute(value);
    });
    printer.text(">");
}
