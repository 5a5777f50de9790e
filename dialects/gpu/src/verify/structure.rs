//! Modules, kernels, launches and the host's memory operations.

use marlstone_ir::{
    Arena, Attribute, MemRefType, Operation, Result, SymbolTables, Value, bail, builtin::ModuleOperation,
    definition::AttributeKind, ensure, have_compatible_shapes, interfaces::Callable,
};
use marlstone_support::{function, types_of, verify_dynamic_size_count, verify_same_element_type, verify_types_match};

use crate::*;

pub(crate) fn attribute(operation: Operation, ir: &Arena, name: &str, value: Attribute) -> Result<()> {
    match name {
        "gpu.known_block_size" | "gpu.known_grid_size" | "gpu.known_cluster_size" => {
            ensure!((GridSizes::RULE.accepts)(value), "needs `{name}` to be {}", GridSizes::RULE.summary);
        }
        CONTAINER_MODULE if value.is_unit() => {
            ensure!(operation.is::<ModuleOperation>(ir), "is no module, so it cannot have `{name}`");
            let mut symbols = SymbolTables::new();
            // Only the launches that stand directly in the module's functions are held to its kernels.
            let functions = operation.regions(ir).iter().flat_map(|body| body.operations(ir));
            let nested = functions.flat_map(|function| function.regions(ir)).flat_map(|body| body.operations(ir));
            for launch in nested.filter_map(|nested| nested.cast::<LaunchFuncOperation>(ir)) {
                launched_kernel(launch, operation, ir, &mut symbols).map_err(|error| launch.blame(ir, error))?;
            }
        }
        _ => {}
    }
    Ok(())
}

fn launched_kernel(
    launch: LaunchFuncOperation,
    module: Operation,
    ir: &Arena,
    symbols: &mut SymbolTables,
) -> Result<()> {
    let name = launch.kernel(ir);
    match symbols.get(ir, module, name.root().bytes()) {
        Some(container) if container.is::<BinaryOperation>(ir) => return Ok(()),
        Some(container) if container.is::<GPUModuleOperation>(ir) => {}
        _ => bail!("looks in @{}, which is not a gpu.module or a gpu.binary", name.root().as_str()),
    }
    let Some(kernel) = symbols.resolve_in(ir, module, name).filter(|it| it.interface::<Callable>(ir).is_some()) else {
        bail!("names {name}, which is not a function");
    };
    ensure!(
        kernel.attribute(ir, KERNEL).is_some_and(Attribute::is_unit),
        "names {name}, which is not marked as a kernel"
    );
    // Other functions have had their types lowered, unlike the launch.
    let Some(kernel) = kernel.cast::<GPUFuncOperation>(ir) else { return Ok(()) };
    let arguments = types_of(launch.kernel_operands(ir), ir);
    verify_types_match("argument", arguments, "the kernel", kernel.function_type(ir).inputs().iter())
}

pub(crate) fn gpu_module(module: GPUModuleOperation, ir: &Arena) -> Result<()> {
    for target in module.targets(ir).unwrap_or_default() {
        if let Some(TargetVerifier(verify)) = target.interface() {
            verify(target, module, ir)?;
        }
    }
    Ok(())
}

pub(crate) fn launch_func(launch: LaunchFuncOperation, ir: &Arena) -> Result<()> {
    let marker = launch.enclosing::<ModuleOperation>(ir).and_then(|module| module.attribute(ir, CONTAINER_MODULE));
    ensure!(marker.is_some_and(Attribute::is_unit), "must stand in a module with `{CONTAINER_MODULE}`");
    let sizes = [launch.cluster_size_x(ir), launch.cluster_size_y(ir), launch.cluster_size_z(ir)];
    let [x, y, z] = sizes.map(|size| size.map(|size| size.ty(ir)));
    ensure!(x == y && x == z, "needs three cluster sizes of one type, or none");
    Ok(())
}

fn attributions(buffers: [&[Value]; 2], ir: &Arena) -> Result<()> {
    for (buffers, expected) in buffers.into_iter().zip([AddressSpace::Workgroup, AddressSpace::Private]) {
        for ty in types_of(buffers, ir) {
            ensure!(ty.is::<MemRefType>(), "needs each {expected} buffer to be a memref, not {ty}");
            let space = ty.memory_space().and_then(AddressSpace::decode);
            ensure!(space.is_none_or(|space| space == expected), "cannot have {ty} as a {expected} buffer");
        }
    }
    Ok(())
}

pub(crate) fn gpu_func(kernel: GPUFuncOperation, ir: &Arena) -> Result<()> {
    let (ty, arguments) = (kernel.function_type(ir), kernel.body(ir).arguments(ir));
    function::verify_attribute_lists(*kernel, ir, ty.inputs().len(), ty.results().len())?;
    ensure!(!kernel.is_kernel(ir) || ty.results().is_empty(), "is a kernel, so it cannot have results");
    let least = ty.inputs().len().saturating_add(workgroup_buffer_count(*kernel, ir));
    ensure!(arguments.len() >= least, "needs at least {least} block arguments");
    verify_types_match(
        "block argument",
        types_of(&arguments[..ty.inputs().len()], ir),
        "its type",
        ty.inputs().iter(),
    )?;
    attributions(kernel.attributions(ir), ir)
}

pub(crate) fn returned_values(terminator: ReturnOperation, ir: &Arena) -> Result<()> {
    let Some(function) = terminator.enclosing::<GPUFuncOperation>(ir) else { return Ok(()) };
    let results = function.function_type(ir).results();
    verify_types_match("operand", terminator.operand_types(ir), "the function's type", results.iter())
}

pub(crate) fn launch(launch: LaunchOperation, ir: &Arena) -> Result<()> {
    let sizes = [launch.cluster_size_x(ir), launch.cluster_size_y(ir), launch.cluster_size_z(ir)];
    ensure!(launch.has_clusters(ir) || sizes == [None; 3], "needs three cluster sizes, or none");
    Ok(())
}

pub(crate) fn launch_regions(launch: LaunchOperation, ir: &Arena) -> Result<()> {
    let least = launch.grid_argument_count(ir).saturating_add(workgroup_buffer_count(*launch, ir));
    ensure!(launch.body(ir).arguments(ir).len() >= least, "needs at least {least} block arguments");
    attributions(launch.attributions(ir), ir)?;
    for last in launch.body(ir).blocks(ir).filter_map(|block| block.last_operation(ir)) {
        if last.successors(ir).is_empty() && !last.is::<TerminatorOperation>(ir) {
            return Err(last.error(ir, "cannot end a gpu.launch, as only gpu.terminator can"));
        }
    }
    Ok(())
}

pub(crate) fn alloc(allocation: AllocOperation, ir: &Arena) -> Result<()> {
    let ty = allocation.memref(ir).ty(ir);
    verify_dynamic_size_count(ty, allocation.dynamic_sizes(ir))?;
    let symbols =
        ty.cast::<MemRefType>().filter(|it| !it.has_identity_layout()).map_or(0, |it| it.layout_map().symbol_count());
    ensure!(allocation.symbol_operands(ir).len() == symbols, "needs {symbols} symbols for the layout of {ty}");
    Ok(())
}

pub(crate) fn memcpy(copy: MemcpyOperation, ir: &Arena) -> Result<()> {
    let (source, destination) = (copy.src(ir).ty(ir), copy.dst(ir).ty(ir));
    verify_same_element_type(source, destination)?;
    ensure!(have_compatible_shapes(&[source, destination]), "needs {source} and {destination} to have one shape");
    Ok(())
}

pub(crate) fn kernel_metadata(kernel: KernelMetadataAttribute) -> Result<()> {
    ensure!(!kernel.name().is_empty(), "a kernel needs a name");
    Ok(())
}

pub(crate) fn kernel_table(table: KernelTableAttribute) -> Result<()> {
    ensure!(
        table.kernels().is_sorted_by(|a, b| a.name() < b.name()),
        "a table's kernels are sorted, and named differently"
    );
    Ok(())
}
