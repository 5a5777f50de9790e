//! Reading the input, and writing outputs whole or not at all.

use std::{
    fs,
    io::{self, Read, Write},
    path::{Path, PathBuf},
};

use super::{Failure, foreign, report};
use crate::{
    ir::{Diagnostic, SharedBytes, SourcePosition},
    parser::{Source, bytecode},
};

pub(super) fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) struct Input {
    name: String,
    contents: Contents,
}

enum Contents {
    Text(String),
    Bytecode(SharedBytes),
}

impl Contents {
    /// Tells what kind of file this is.
    fn of(path: &Path, name: &str, bytes: Vec<u8>) -> Result<Self, Diagnostic> {
        if bytecode::is_bytecode(&bytes) {
            return Ok(Self::Bytecode(bytes.into()));
        }
        #[cfg(feature = "stablehlo")]
        if let Some(artifact) = crate::dialects::stablehlo::portable::artifact_in_jax_export(&bytes) {
            return Ok(Self::Bytecode(SharedBytes::from(bytes).slice(artifact)));
        }
        if let Some(format) = foreign::Format::of(path, &bytes) {
            return Err(Diagnostic::error(format.refusal_as_program()));
        }
        String::from_utf8(bytes).map(Self::Text).map_err(|error| not_text(name, &error))
    }
}

impl Input {
    pub(super) fn read(path: &Path) -> Result<Self, Failure> {
        let (name, bytes) = if is_standard_stream(path) {
            let mut bytes = Vec::new();
            ("<stdin>".to_owned(), io::stdin().read_to_end(&mut bytes).map(|_| bytes))
        } else {
            (path.display().to_string(), fs::read(path))
        };
        let bytes = bytes.map_err(|error| Failure::Message(format!("cannot read {name}: {error}")))?;
        match Contents::of(path, &name, bytes) {
            Ok(contents) => Ok(Self { name, contents }),
            Err(error) => {
                report::diagnostics(Source::file(&name, ""), &[error]);
                Err(Failure::Reported)
            }
        }
    }

    pub(super) fn source(&self) -> Source<'_> {
        match &self.contents {
            Contents::Text(text) => Source::file(&self.name, text),
            Contents::Bytecode(bytes) => Source::bytecode(&self.name, bytes),
        }
    }

    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    pub(super) fn forget_contents(&mut self) {
        self.contents = Contents::Text(String::new());
    }

    pub(super) fn report(&self, diagnostics: &[Diagnostic]) {
        report::diagnostics(self.source(), diagnostics);
        report::advice(diagnostics.iter().find_map(foreign::advice_on_torch));
    }
}

/// Registers the dialects that a file defines in IRDL.
#[cfg(feature = "irdl")]
pub(super) fn load_dialects(context: &crate::ir::Context, path: &Path) -> Result<(), Failure> {
    let definitions = Input::read(path)?;
    crate::dialects::irdl::load_source(context, definitions.source()).map_err(|error| {
        definitions.report(&[error]);
        Failure::Reported
    })
}

fn not_text(name: &str, error: &std::string::FromUtf8Error) -> Diagnostic {
    let message = match error.as_bytes() {
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] => "this is UTF-16; save it as UTF-8",
        _ => "this is not UTF-8 text; save it as UTF-8, or write the byte as an escape such as \\E9",
    };
    let mut lines = error.as_bytes()[..error.utf8_error().valid_up_to()].split(|&byte| byte == b'\n');
    let (line, column) = (lines.clone().count() as u32, lines.next_back().map_or(0, <[u8]>::len) as u32 + 1);
    Diagnostic::error(message).at(SourcePosition { file: name.to_owned(), line, column })
}

pub(super) fn print(text: &str) -> Result<(), Failure> {
    write(Path::new("-"), [text])
}

/// Prints something that may be too long to hold as text.
#[cfg(any(feature = "cpu", feature = "wgpu"))]
pub(super) fn print_line(item: &dyn std::fmt::Display) -> Result<(), Failure> {
    let mut output = io::BufWriter::new(io::stdout().lock());
    written(Path::new("-"), writeln!(output, "{item}").and_then(|()| output.flush()))
}

/// Writes the pieces to a file, or to standard output for `-`.
pub(super) fn write(path: &Path, pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<(), Failure> {
    PendingFile::new(path, pieces)?.commit()
}

/// A neighbour of a file, with its next contents. A device or a pipe has none, and is written at once.
pub(super) struct PendingFile(Option<(tempfile::TempPath, PathBuf)>);

impl PendingFile {
    pub(super) fn new(path: &Path, pieces: impl IntoIterator<Item: AsRef<[u8]>>) -> Result<Self, Failure> {
        let mut pending = Self(None);
        let fill = |sink: &mut dyn Write| {
            pieces.into_iter().try_for_each(|piece| sink.write_all(piece.as_ref())).and_then(|()| sink.flush())
        };
        written(
            path,
            if is_standard_stream(path) { fill(&mut io::stdout().lock()) } else { pending.fill(path, fill) },
        )?;
        Ok(pending)
    }

    fn fill(&mut self, path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|metadata| !metadata.is_file()) {
            return fill(&mut fs::File::create(path)?);
        }
        let path = resolved(path)?;
        let mut file =
            tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), |path| fs::File::create_new(path))?;
        fill(&mut file)?;
        existing.map_or(Ok(()), |metadata| file.as_file().set_permissions(metadata.permissions()))?;
        self.0 = Some((file.into_temp_path(), path));
        Ok(())
    }

    /// Renames it over the file.
    pub(super) fn commit(self) -> Result<(), Failure> {
        let Some((pending, path)) = self.0 else { return Ok(()) };
        written(&path, pending.persist(&path).map_err(|failure| failure.error))
    }
}

/// The file that a path leads to, or would.
pub(super) fn resolved(path: &Path) -> io::Result<PathBuf> {
    if path.exists() { fs::canonicalize(path) } else { std::path::absolute(path) }
}

fn written(path: &Path, result: io::Result<()>) -> Result<(), Failure> {
    match result {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            let name = if is_standard_stream(path) { Path::new("<stdout>") } else { path };
            Err(Failure::Message(format!("cannot write {}: {error}", name.display())))
        }
        _ => Ok(()),
    }
}
