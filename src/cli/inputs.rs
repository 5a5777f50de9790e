//! The arguments of `marlstone run`, from files and literals.

use std::{
    io::{Cursor, Read},
    path::Path,
};

use super::{Failure, foreign::Format};
use crate::{
    codegen::Tensor,
    ir::{Diagnostic, Result},
};

/// One tensor, or all of an archive's.
pub(super) fn read(path: &Path) -> Result<Vec<Tensor>, Failure> {
    let tensors = match path.to_str().filter(|text| text.contains('=') && !path.exists()) {
        Some(literal) => literal.parse().map(|tensor| vec![tensor]),
        None => read_file(path),
    };
    tensors.map_err(|fault| Failure::Message(format!("cannot read the input {}: {}", path.display(), fault.message())))
}

fn read_file(path: &Path) -> Result<Vec<Tensor>> {
    let bytes = std::fs::read(path).map_err(Diagnostic::error)?;
    match Format::of(path, &bytes) {
        None | Some(Format::Npy) => Ok(vec![Tensor::from_npy(&bytes)?]),
        Some(Format::Npz) => read_archive(&bytes),
        Some(other) => Err(Diagnostic::error(other.refusal_as_input())),
    }
}

/// In the order that they were saved.
fn read_archive(bytes: &[u8]) -> Result<Vec<Tensor>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(Diagnostic::error)?;
    let positions = 0..archive.len();
    let read = |position| {
        let mut entry = archive.by_index(position).map_err(Diagnostic::error)?;
        let mut contents = Vec::new();
        entry.read_to_end(&mut contents).map_err(Diagnostic::error)?;
        Tensor::from_npy(&contents).map_err(|fault| fault.about(format_args!("array {position}:")))
    };
    positions.map(read).collect()
}
