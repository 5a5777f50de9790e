//! Files that people take for a program or an input, and what to do with each instead.

use std::path::Path;

use crate::ir::Diagnostic;

const TO_LINALG: &str = "--torch-backend-to-linalg-on-tensors-backend-pipeline -o linalg.mlir";
const FROM_ONNX: &str = "--torch-onnx-to-torch-backend-pipeline";
const FROM_TORCH: &str = "--torchdynamo-export-to-torch-backend-pipeline";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Format {
    Npy,
    Npz,
    Onnx,
    Safetensors,
    /// What `torch.export.save` writes.
    TorchExport,
    /// What `torch.save` writes.
    TorchPickle,
}

impl Format {
    /// Tells a format by its first bytes, none of which can start MLIR.
    pub(super) fn of(path: &Path, bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(Self::Npy),
            [b'P', b'K', 3, 4, ..] => Self::of_archive(path, bytes),
            // A pickle of the number that marks PyTorch's older format.
            [0x80, 2, 0x8A, 10, 0x6C, 0xFC, ..] => Some(Self::TorchPickle),
            // The length of a JSON header, and that header.
            [_, _, _, _, 0, 0, 0, 0, b'{', ..] => Some(Self::Safetensors),
            // A protocol buffer whose first field is the IR version, and whose second is another of a model's.
            [0x08, 1..0x20, 0x12 | 0x1A | 0x22 | 0x28 | 0x32 | 0x3A | 0x42, ..] => Some(Self::Onnx),
            _ => None,
        }
    }

    /// Looks at the first entry of a ZIP file. PyTorch pads its entries with an extra field called `FB`.
    fn of_archive(path: &Path, bytes: &[u8]) -> Option<Self> {
        let name_length = u16::from_le_bytes(*bytes.get(26..)?.first_chunk()?);
        let (name, extra) = bytes.get(30..)?.split_at_checked(name_length.into())?;
        if name.ends_with(b".npy") {
            Some(Self::Npz)
        } else if path.extension().is_some_and(|extension| extension == "pt2") {
            Some(Self::TorchExport)
        } else {
            extra.starts_with(b"FB").then_some(Self::TorchPickle)
        }
    }

    fn description(self) -> &'static str {
        match self {
            Self::Npy => "a NumPy array",
            Self::Npz => "an archive of NumPy arrays",
            Self::Onnx => "an ONNX model",
            Self::Safetensors => "a safetensors file",
            Self::TorchExport => "a program saved by torch.export",
            Self::TorchPickle => "a file saved by PyTorch",
        }
    }

    /// Python that saves one of the file's tensors as `x.npy`.
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    fn extraction(self) -> Option<&'static str> {
        match self {
            Self::Safetensors => Some("numpy.save(\"x.npy\", safetensors.numpy.load_file(FILE)[NAME])"),
            Self::TorchPickle => Some(
                "numpy.save(\"x.npy\", torch.load(FILE).numpy(force=True))  # or load(FILE)[KEY], for one of several",
            ),
            Self::Npy | Self::Npz | Self::Onnx | Self::TorchExport => None,
        }
    }

    /// What to say of a file that was given as the program.
    pub(super) fn refusal_as_program(self) -> String {
        let export = |model: &str| {
            format!(
                "in Python:\n  module = torch_mlir.fx.export_and_import({model}, output_type=\"linalg-on-tensors\")\n  \
                 open(\"linalg.mlir\", \"w\").write(str(module))"
            )
        };
        let advice = match self {
            Self::Onnx => format!(
                "Convert it with torch-mlir:\n  torch-mlir-import-onnx FILE -o torch.mlir\n  \
                 torch-mlir-opt torch.mlir {FROM_ONNX} {TO_LINALG}"
            ),
            Self::TorchExport => format!("Convert it with torch-mlir, {}", export("torch.export.load(FILE)")),
            Self::TorchPickle => format!("Load the model, and export it with torch-mlir, {}", export("model, *inputs")),
            Self::Npy | Self::Npz => "Give it to a program: `marlstone run PROGRAM --input FILE`".to_owned(),
            Self::Safetensors => "Give it to a program: `marlstone run PROGRAM --weights FILE`".to_owned(),
        };
        format!("this is {}, not MLIR. {advice}", self.description())
    }

    /// What to say of a file that was given as an input.
    #[cfg(any(feature = "cpu", feature = "wgpu"))]
    pub(super) fn refusal_as_input(self) -> String {
        let fault = format!("it is {}, and an input is a .npy or .npz file", self.description());
        self.extraction().map_or(fault.clone(), |python| format!("{fault}. Save each tensor as one:\n  {python}"))
    }
}

/// The dialect that an error says is not registered.
fn unregistered_dialect(error: &Diagnostic) -> Option<&str> {
    let (_, rest) = error.message().split_once("the dialect `")?;
    Some(rest.split_once("` is not registered")?.0)
}

/// How to lower torch-mlir's own dialect, if the error is about that.
pub(super) fn advice_on_torch(error: &Diagnostic) -> Option<String> {
    (unregistered_dialect(error)? == "torch").then(|| {
        format!(
            "this is torch-mlir's torch dialect. Lower it first:\n  torch-mlir-opt FILE {FROM_TORCH} {TO_LINALG}\n\
             or, if it was imported from ONNX:\n  torch-mlir-opt FILE {FROM_ONNX} {TO_LINALG}"
        )
    })
}

/// The parser's advice on an unregistered dialect is for `opt`, and this is for the commands that compile.
#[cfg(any(feature = "cpu", feature = "wasm", feature = "wgpu"))]
pub(super) fn advice_on_compiling(error: &Diagnostic) -> Option<String> {
    let dialect = unregistered_dialect(error)?;
    Some(format!(
        "only `marlstone opt` takes that flag. To be compiled, `{dialect}` must first be lowered, by a tool that knows it, \
         to the dialects that `marlstone ops` lists"
    ))
}
