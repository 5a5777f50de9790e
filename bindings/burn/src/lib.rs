//! [Burn](https://burn.dev) graphs as MLIR, and as compiled code for the CPU or a GPU.
//!
//! ```
//! # #[cfg(feature = "cpu")] {
//! use burn_tensor::{Tensor, TensorData, activation::relu};
//! use marlstone_burn::{Options, Target};
//!
//! let graph = marlstone_burn::capture(|recorder| {
//!     let x: Tensor<2> = recorder.input([[0.0_f32, 0.0]]);
//!     let weight = Tensor::<2>::from_data([[1.0, -1.0], [2.0, -2.0]], recorder.device());
//!     recorder.output(relu(x.matmul(weight)));
//! })?;
//! assert!(marlstone_burn::to_mlir(&graph, &Options::new())?.contains("linalg.matmul"));
//!
//! let program = marlstone_burn::compile(&graph, &Target::cpu(), &Options::new())?;
//! let outputs = program.run(&[TensorData::from([[3.0_f32, 4.0]])])?;
//! assert_eq!(outputs, [TensorData::from([[11.0_f32, 0.0]])]);
//! # }
//! # Ok::<(), marlstone_burn::Error>(())
//! ```
//!
//! `translate` reads Burn's operations, and `compute` says what each one means, with [`marlstone::lowering::build`].

#![forbid(unsafe_code)]

mod compute;
mod data;
mod error;
mod graph;
mod options;
#[cfg(any(feature = "cpu", feature = "wgpu"))]
mod program;
mod recorder;
mod translate;

pub use data::Port;
pub use error::{Error, Result};
pub use graph::Graph;
pub use marlstone;
pub use options::{Options, Weights};
#[cfg(any(feature = "cpu", feature = "wgpu"))]
pub use program::{Program, Target, compile};
pub use recorder::{Recorder, capture};
pub use translate::{Translation, to_mlir, translate};
