//! The type of tiles.

use marlstone_ir::{DYNAMIC, DenseArrayAttribute, Result, Type, display::Printer, ensure};
use marlstone_parser::{Delimiter, ParseLists, Parser, prelude::*};

types! {
    /// The contents of a tile register.
    type Tile = "amx.tile" {
        parameters { shape: I64Array, element_type: AnyType }
        syntax: custom(parse_tile, print_tile),
        verify: verify_tile,
    }
}

fn parse_tile<'c>(parser: &mut Parser<'_, 'c>) -> Result<TileType<'c>> {
    parser.enclosed(Delimiter::Angle, |parser| {
        let shape = DenseArrayAttribute::i64s(parser.context(), &parser.parse_dimension_list()?);
        let element = parser.parse_type()?;
        Ok(TileType::new(parser.context(), shape.as_i64s().unwrap_or_default(), element))
    })
}

fn print_tile<'c>(printer: &mut Printer<'c>, tile: TileType<'c>) {
    printer.text("<");
    tile.shape().iter().for_each(|size| printer.display(format_args!("{size}x")));
    printer.display(format_args!("{}>", tile.element_type()));
}

fn verify_tile(tile: TileType) -> Result<()> {
    ensure!(!tile.shape().contains(&DYNAMIC), "a tile has a static shape");
    ensure!(ELEMENT.accepts(tile.element_type()), "a tile holds {ELEMENT}");
    Ok(())
}

fn is_tile_of(ty: Type, element: TypeConstraint) -> bool {
    ty.cast::<TileType>().is_some_and(|tile| element.accepts(tile.element_type()))
}

const ELEMENT: TypeConstraint = one_of(&[F32, HALF, I32, I8]);
const HALF: TypeConstraint = one_of(&[F16, BF16]);
pub(crate) const TILE: TypeConstraint = satisfying("an !amx.tile", |ty| ty.is::<TileType>());
pub(crate) const HALF_TILE: TypeConstraint = satisfying("a tile of f16 or bf16", |ty| is_tile_of(ty, HALF));
pub(crate) const F32_TILE: TypeConstraint = satisfying("a tile of f32", |ty| is_tile_of(ty, F32));
pub(crate) const I8_TILE: TypeConstraint = satisfying("a tile of i8", |ty| is_tile_of(ty, I8));
pub(crate) const I32_TILE: TypeConstraint = satisfying("a tile of i32", |ty| is_tile_of(ty, I32));
