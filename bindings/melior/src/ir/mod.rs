//! Operations, blocks, regions and values, with their types, attributes and locations.

mod affine_expr;
mod affine_map;
pub mod attribute;
pub mod block;
pub mod bytecode_writer_config;
mod identifier;
mod location;
mod module;
pub mod operation;
mod region;
pub mod r#type;
mod value;

pub use affine_expr::AffineExpr;
pub use affine_map::AffineMap;
pub use attribute::{Attribute, AttributeLike};
pub use block::{Block, BlockLike, BlockRef};
pub use bytecode_writer_config::BytecodeWriterConfig;
pub use identifier::Identifier;
pub use location::Location;
pub use module::Module;
pub use operation::{Operation, OperationRef};
pub use region::{Region, RegionLike, RegionRef};
pub use r#type::{ShapedTypeLike, Type, TypeLike};
pub use value::{Value, ValueLike};
