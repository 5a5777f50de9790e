//! Moves the body of each `gpu.launch` into a kernel of its own `gpu.module`.

use hashbrown::{HashMap, HashSet};
use marlstone_gpu::{self as gpu, Dimension, GPUFuncOperation, GPUModuleOperation, LaunchOperation};
use marlstone_ir::{
    Arena, Attribute, Context, Create, DenseArrayAttribute, FunctionType, InsertionPoint, IntegerAttribute, Mapping,
    Operation, OperationState, Result, StringAttribute, SymbolRefAttribute, SymbolTables, Type, TypeAttribute, Value,
    definition::AttributeKind, ensure,
};
use marlstone_support::constant_integer;

use crate::{Emitter, build::collect};

/// Replaces each `gpu.launch` by a `gpu.launch_func`. What the body used from outside becomes its arguments, and the
/// symbols that it names are copied into its module.
pub(crate) fn outline_gpu_kernels<'c>(root: Operation, ir: &mut Arena<'c>, data_layout: Option<Attribute<'c>>) {
    let (mut symbols, mut last_modules) = (SymbolTables::new(), HashMap::new());
    for launch in collect(root, ir, |it| it.cast::<LaunchOperation>(ir)) {
        let Some(host) = launch.ancestors(ir).find(|it| it.symbol_name(ir).is_some()) else { continue };
        let Some((table, stem)) = host.parent_operation(ir).zip(host.symbol_name(ir)) else { continue };
        let name = launch.function(ir).map_or_else(|| format!("{}_kernel", stem.as_str()), str::to_owned);
        let wanted = launch.module(ir).map_or_else(|| name.clone(), str::to_owned);
        let taken = symbols.get(ir, table, &wanted).is_some();
        let module_name = if taken { symbols.unused_name(ir, table, &wanted) } else { wanted };

        let captures = launch.body(ir).captured_values(ir);
        let location = launch.location(ir);
        let mut state = OperationState::new(GPUModuleOperation::definition(), location);
        state.set_attribute("sym_name", StringAttribute::new(ir.context(), &module_name));
        if let Some(layout) = data_layout {
            state.set_attribute("dlti.dl_spec", layout);
        }
        let region = ir.create_region();
        let block = region.add_block(ir, &[], location);
        state.add_region(region);
        let mut last = last_modules.get(&host).copied().unwrap_or(host);
        while let Some(made) = last.next(ir).filter(|&it| is_launched_from(it, host, ir)) {
            last = made;
        }
        let module = Emitter::new(ir, InsertionPoint::After(last), location).create(&state);
        symbols.record(ir, module);
        last_modules.insert(host, module);

        let emitter = &mut Emitter::new(ir, InsertionPoint::End(block), location);
        let kernel = make_kernel(emitter, launch, &name, &captures);
        copy_symbols(emitter, kernel, table, &mut symbols);
        replace_launch(launch, [&module_name, &name], &captures, ir);
        table.set_attribute(ir, gpu::CONTAINER_MODULE, Attribute::unit(ir.context()));
    }
}

/// Reads the option `data-layout-str`, which may be empty.
pub(crate) fn parse_data_layout<'c>(context: &'c Context, text: &str) -> Result<Option<Attribute<'c>>> {
    if text.is_empty() {
        return Ok(None);
    }
    let layout = marlstone_parser::parse_attribute(context, text)?;
    ensure!(
        layout.to_string().starts_with("#dlti.dl_spec<"),
        "cannot take {layout} as a data layout: it is no #dlti.dl_spec"
    );
    Ok(Some(layout))
}

fn is_launched_from(module: Operation, host: Operation, ir: &Arena) -> bool {
    let mut launches = host.walk(ir).filter_map(|it| it.cast::<gpu::LaunchFuncOperation>(ir));
    module.is::<GPUModuleOperation>(ir) && launches.any(|it| Some(it.kernel(ir).root()) == module.symbol_name(ir))
}

fn make_kernel(emitter: &mut Emitter, launch: LaunchOperation, name: &str, captures: &[Value]) -> Operation {
    let (context, location) = (emitter.context(), emitter.location);
    let [workgroup, private] = launch.attributions(emitter).map(<[Value]>::to_vec);
    let arguments = [captures, &workgroup, &private].concat();
    let types: Vec<Type> = arguments.iter().map(|value| value.ty(emitter)).collect();

    let mut state = OperationState::new(GPUFuncOperation::definition(), location);
    let signature = FunctionType::new(context, types[..captures.len()].iter().copied(), []);
    state.set_attribute("function_type", TypeAttribute::new(signature));
    state.set_attribute("sym_name", StringAttribute::new(context, name));
    state.set_attribute(gpu::KERNEL, Attribute::unit(context));
    state.set_attribute(gpu::WORKGROUP_ATTRIBUTIONS, IntegerAttribute::new(Type::i64(context), workgroup.len() as i64));
    for (attribute, first) in [("known_grid_size", 1), ("known_block_size", 4)] {
        let size = |field| {
            let size = constant_integer(*launch.operand_field(emitter, field).first()?, emitter)?;
            u32::try_from(size).ok().map(u32::cast_signed)
        };
        if let Some(sizes) = (first..first + 3).map(size).collect::<Option<Vec<_>>>() {
            state.set_attribute(attribute, DenseArrayAttribute::i32s(context, &sizes));
        }
    }
    let body = emitter.create_region();
    let entry = body.add_block(emitter, &types, location);
    state.add_region(body);
    let kernel = emitter.create(&state);

    let mut mapping = Mapping::new();
    mapping.insert_all(&arguments, entry.arguments(emitter));
    let source = launch.body(emitter);
    let ids = source.arguments(emitter).iter().copied().take(launch.grid_argument_count(emitter)).collect::<Vec<_>>();
    let queries = ["block_id", "thread_id", "grid_dim", "block_dim", "cluster_id", "cluster_dim"];
    for (ids, query) in ids.chunks(3).zip(queries) {
        for (&id, axis) in ids.iter().zip([Dimension::X, Dimension::Y, Dimension::Z]) {
            let mut state = OperationState::named(&format!("gpu.{query}"), location);
            state.set_attribute("dimension", Dimension::encode(context, axis));
            state.add_results(&[Type::index(context)]);
            mapping.insert(id, emitter.within(entry, |emitter| emitter.create(&state)).results(emitter)[0]);
        }
    }
    if let Some(first) = source.entry_block(emitter) {
        first.move_operations_to(emitter, InsertionPoint::End(entry));
        first.detach(emitter);
        source.move_blocks_to(emitter, body, None);
        source.insert_block(emitter, first, None);
    }
    for operation in body.walk(emitter).collect::<Vec<_>>() {
        if operation.is::<gpu::TerminatorOperation>(emitter) && operation.parent_region(emitter) == Some(body) {
            Emitter::before(emitter, operation).plain(gpu::ReturnOperation::definition(), &[], &[]);
            operation.erase(emitter);
            continue;
        }
        for (index, operand) in operation.operands(emitter).to_vec().into_iter().enumerate() {
            operation.set_operand(emitter, index, mapping.value(operand));
        }
    }
    kernel
}

fn copy_symbols(emitter: &mut Emitter, kernel: Operation, table: Operation, symbols: &mut SymbolTables) {
    let (mut pending, mut copied) = (vec![kernel], HashSet::new());
    while let Some(user) = pending.pop() {
        let attributes = |it: Operation| {
            let discardable = it.discardable_attributes(emitter).iter().map(|(_, value)| value);
            it.inherent_attributes(emitter).map(|(_, value)| value).chain(discardable)
        };
        let named: Vec<SymbolRefAttribute> =
            user.walk(emitter).flat_map(attributes).filter_map(|it| it.cast()).collect();
        // A nested name is that of another kernel, which is launched from its own module.
        for name in named.into_iter().filter(|name| name.nested().len() == 0) {
            if let Some(symbol) = symbols.get(emitter, table, name.root().bytes()).filter(|&it| copied.insert(it)) {
                pending.push(emitter.insert_clone(symbol, &mut Mapping::new()));
            }
        }
    }
}

fn replace_launch(launch: LaunchOperation, names: [&str; 2], captures: &[Value], ir: &mut Arena) {
    /// The two operations start with the same operands: dependencies, nine sizes and the shared memory's.
    const SHARED_FIELDS: usize = 11;
    let mut state = OperationState::new(gpu::LaunchFuncOperation::definition(), launch.location(ir));
    (0..SHARED_FIELDS).for_each(|field| state.set_operand_field(field, launch.operand_field(ir, field)));
    state.set_operand_field(SHARED_FIELDS, captures);
    state.set_operand_field(SHARED_FIELDS + 1, &[]);
    state.add_results(&launch.result_types(ir).collect::<Vec<_>>());
    let [module, kernel] = names.map(|name| StringAttribute::new(ir.context(), name));
    state.set_attribute("kernel", SymbolRefAttribute::new(module, [kernel]));
    let results = Emitter::before(ir, launch).create(&state).results(ir).to_vec();
    launch.replace_with(ir, &results);
}
