//! A plan on a device, and calls of it.

use std::{
    collections::HashMap,
    fmt,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use marlstone_ir::{Diagnostic, Result, ensure};
use wgpu::Features;

use super::{Device, Function, dispatch::Pipeline, session::Pool};
use crate::{
    Signature,
    gpu::{
        Plan, Profile,
        plan::{Global, PlanStep},
        wgsl::Variant,
    },
    signature::Entry,
};

/// A compiled module on a device, with one instance of its mutable globals. Any number of threads may call its functions at
/// once, and share those; [`Self::instantiate`] gives another instance.
pub struct Executable {
    pub(super) plan: Arc<Plan>,
    pub(super) device: Device,
    pub(super) globals: Vec<wgpu::Buffer>,
    /// Each is made by the first dispatch that needs it.
    pub(super) pipelines: Arc<Mutex<HashMap<(usize, Variant), Pipeline>>>,
    pool: Arc<Mutex<Pool>>,
    profile: Arc<Mutex<Profile>>,
}

impl Executable {
    /// Checks that the device has what the plan needs, and uploads its constants.
    pub async fn load(plan: Plan, device: &Device) -> Result<Self> {
        for (step, (name, position)) in plan.functions.iter().flat_map(|it| it.steps.iter().zip(&it.origins)) {
            let PlanStep::Dispatch(dispatch) = step else { continue };
            if plan.kernels[dispatch.kernel].needs_float64 && !device.has(Features::SHADER_F64 | Features::SHADER_INT64)
            {
                let message = format!(
                    "'{name}' needs 64-bit floats (SHADER_F64) for a function that is not emulated, and this device lacks them"
                );
                return Err(Diagnostic::unsupported(message).at(position.clone()));
            }
        }
        let has_clock = device.has(Features::TIMESTAMP_QUERY);
        ensure!(has_clock || !plan.is_profiled, "a profile needs TIMESTAMP_QUERY, which this device lacks");
        let mut globals = Vec::new();
        for global in &plan.globals {
            globals.push(upload(global, device).await?);
        }
        let device = device.clone();
        Ok(Self {
            plan: Arc::new(plan),
            device,
            globals,
            pipelines: Arc::default(),
            pool: Arc::default(),
            profile: Arc::default(),
        })
    }

    /// The same shaders and constants, with mutable globals of its own, at their initial values.
    pub fn instantiate(&self) -> Result<Self> {
        pollster::block_on(self.instantiate_async())
    }

    /// As [`Self::instantiate`], for a browser, where nothing may block.
    pub async fn instantiate_async(&self) -> Result<Self> {
        let mut globals = Vec::new();
        for (global, buffer) in self.plan.globals.iter().zip(&self.globals) {
            globals.push(if global.is_mutable { upload(global, &self.device).await? } else { buffer.clone() });
        }
        let (pipelines, pool) = (self.pipelines.clone(), self.pool.clone());
        Ok(Self {
            plan: self.plan.clone(),
            device: self.device.clone(),
            globals,
            pipelines,
            pool,
            profile: self.profile.clone(),
        })
    }

    /// That of each entry.
    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        self.plan.entries.iter().map(|entry| &entry.signature)
    }

    /// The entry of that name.
    pub fn function(&self, name: &str) -> Result<Function<'_>> {
        Ok(Function { executable: self, entry: Entry::find(&self.plan.entries, name)? })
    }

    /// Its shaders, steps and remarks.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// Where it runs.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// The time that the device has spent on each kernel of all instances since this was last asked. It is empty without
    /// [`Options::profile`](crate::gpu::Options::profile).
    pub fn take_profile(&self) -> Profile {
        std::mem::take(&mut *self.profile()).sorted()
    }

    pub(super) fn profile(&self) -> MutexGuard<'_, Profile> {
        self.profile.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn pool(&self) -> MutexGuard<'_, Pool> {
        self.pool.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

async fn upload(global: &Global, device: &Device) -> Result<wgpu::Buffer> {
    let buffer = device.storage(global.bytes.len() as u64).await;
    let buffer = buffer.map_err(|error| error.about(format_args!("@{}", global.name)))?;
    device.upload(&buffer, &global.bytes).await?;
    Ok(buffer)
}

impl fmt::Debug for Executable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let names: Vec<_> = self.plan.entries.iter().map(|entry| entry.signature.name()).collect();
        formatter.debug_struct("Executable").field("entries", &names).finish_non_exhaustive()
    }
}
