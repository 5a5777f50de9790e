//! `marlstone devices`, and the flags that pick one.

use super::{Failure, files, report};
use crate::codegen::gpu;

#[derive(clap::Args)]
pub(super) struct GpuFlags {
    /// With `--target gpu`, use an adapter whose name contains this [default: the first of `marlstone devices`]
    #[arg(long, value_name = "NAME")]
    adapter: Option<String>,
    /// With `--target gpu`, keep to the features and limits that every WebGPU adapter has
    #[arg(long)]
    portable: bool,
}

impl GpuFlags {
    pub(super) fn options(&self) -> gpu::Options {
        let options = self.adapter.iter().fold(gpu::Options::new(), gpu::Options::adapter);
        if self.portable { options.portable() } else { options }
    }
}

pub(super) fn execute() -> Result<(), Failure> {
    let adapters = gpu::adapters();
    if adapters.is_empty() {
        report::complain("no GPU adapter was found; a Vulkan, Metal or DirectX 12 driver provides one\n");
    }
    adapters.iter().try_for_each(|adapter| files::print(&format!("{adapter}\n")))
}
