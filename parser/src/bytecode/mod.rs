//! MLIR's binary form.
//!
//! [`parse_module`](crate::parse_module) reads it from a [`Source::from_bytes`](crate::Source::from_bytes), and
//! [`write()`] makes it.
//!
//! ```
//! use marlstone_ir::{Arena, Context, SharedBytes};
//! use marlstone_parser::{Source, bytecode, parse_module, print};
//!
//! let context = Context::new();
//! let mut ir = Arena::new(&context);
//! let module = parse_module(&mut ir, "module @empty {}")?;
//! let file = SharedBytes::from(bytecode::write(module, &ir)?);
//! let copy = parse_module(&mut ir, Source::from_bytes("empty.mlirbc", &file)?)?;
//! assert_eq!(print(copy, &ir).to_string(), "module @empty {\n}\n");
//! # Ok::<(), marlstone_ir::Diagnostic>(())
//! ```
//!
//! A file is a header and a few sections. Most of them are tables: of strings, of dialects and operation names, of
//! attributes and types, of operations' properties, and of resources. One holds the operations, which name everything
//! else by its index in a table. A type or attribute is stored as its text, unless its dialect has an [`Encoding`].

mod encoding;
mod format;
mod properties;
mod read;
mod record;
mod write;

pub use encoding::{Encoding, NativeProperty, PortableDialect, PortableOperation, Translation};
pub use format::{NEWEST_VERSION, is_bytecode};
pub use read::Reader;
pub(crate) use read::read_file;
pub use record::{Field, Record};
pub use write::{Writer, write, write_version};
