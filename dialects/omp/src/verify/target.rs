//! Mappings, and the regions that run on a device.

use std::collections::HashSet;

use marlstone_ir::{
    Arena, Block, Operation, Result, SymbolTables, Traits, Value, bail, definition::AttributeKind, ensure, kinds::*,
};

use super::{dependences, is_omp, is_wrapper};
use crate::*;

pub(crate) fn map_bounds(bounds: MapBoundsOperation, ir: &Arena) -> Result<()> {
    ensure!(bounds.extent(ir).or(bounds.upper_bound(ir)).is_some(), "needs an extent or an upper bound");
    Ok(())
}

fn mappings(operation: Operation, ir: &Arena, field: &str) -> Result<Vec<MapInfoOperation>> {
    let found: Option<_> = operation.values_of(ir, field).iter().map(|value| value.defined_by(ir)).collect();
    let Some(mappings) = found else { bail!("needs each of `{field}` to come from an omp.map.info") };
    Ok(mappings)
}

pub(crate) fn map_info(mapping: Operation, ir: &Arena) -> Result<()> {
    mappings(mapping, ir, "members").map(drop)
}

pub(crate) fn mapper(mapping: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    let Some(name) = mapping.attribute(ir, "mapper_id").and_then(FlatSymbolRef::decode) else { return Ok(()) };
    let mapper = tables.resolve_name(ir, mapping, name);
    ensure!(mapper.is_some_and(|it| it.is::<DeclareMapperOperation>(ir)), "needs @{name} to be an omp.declare_mapper");
    Ok(())
}

pub(crate) fn map_entries(info: DeclareMapperInfoOperation, ir: &Arena) -> Result<()> {
    let are_results = info.map_vars(ir).iter().all(|entry| entry.defining_operation(ir).is_some());
    ensure!(are_results, "cannot have a block argument among its `map_entries`");
    Ok(())
}

fn map_flags(construct: Operation, ir: &Arena, forbidden: MapFlags) -> Result<()> {
    for mapping in mappings(construct, ir, "map_vars")? {
        let found = mapping.map_type(ir) & forbidden;
        ensure!(found.is_empty(), "cannot map a variable with `{found}`");
    }
    Ok(())
}

pub(crate) fn data_motion(motion: Operation, ir: &Arena) -> Result<()> {
    dependences(motion, ir)?;
    if motion.is::<TargetEnterDataOperation>(ir) {
        return map_flags(motion, ir, MapFlags::FROM | MapFlags::DELETE);
    }
    if motion.is::<TargetExitDataOperation>(ir) {
        return map_flags(motion, ir, MapFlags::TO);
    }
    map_flags(motion, ir, MapFlags::DELETE | MapFlags::ALWAYS | MapFlags::CLOSE | MapFlags::IMPLICIT)?;
    let mut directions = std::collections::HashMap::new();
    for mapping in mappings(motion, ir, "map_vars")? {
        let direction = mapping.map_type(ir) & (MapFlags::TO | MapFlags::FROM);
        let earlier = *directions.entry(mapping.var_ptr(ir)).or_insert(direction);
        ensure!(
            direction == earlier && (direction == MapFlags::TO || direction == MapFlags::FROM),
            "copies each variable either `to` or `from` the device"
        );
    }
    Ok(())
}

pub(crate) fn target_data(data: Operation, ir: &Arena) -> Result<()> {
    let mut count = 0;
    for field in ["use_device_ptr_vars", "use_device_addr_vars", "map_vars"] {
        count += mappings(data, ir, field)?.len();
    }
    ensure!(count > 0, "needs `map_entries`, `use_device_addr` or `use_device_ptr`");
    map_flags(data, ir, MapFlags::DELETE)
}

pub(crate) fn target(target: TargetOperation, ir: &Arena) -> Result<()> {
    dependences(target.into(), ir)?;
    mappings(target.into(), ir, "has_device_addr_vars")?;
    map_flags(target.into(), ir, MapFlags::DELETE)?;
    let count = target.private_vars(ir).len();
    ensure!(
        target.private_maps(ir).is_none_or(|maps| maps.len() == count),
        "needs a map index for each private variable"
    );
    Ok(())
}

/// The blocks that control can reach from `starts` without entering `avoided`.
fn reachable(starts: &[Block], avoided: Option<Block>, ir: &Arena) -> HashSet<Block> {
    let mut seen = HashSet::new();
    let mut pending = starts.to_vec();
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && seen.insert(block) {
            pending.extend(block.successors(ir));
        }
    }
    seen
}

/// The construct that `outer` runs exactly once, if it holds no other.
fn only_construct(outer: Operation, ir: &Arena) -> Option<Operation> {
    let region = *outer.regions(ir).first()?;
    let mut constructs =
        region.operations(ir).filter(|&nested| is_omp(nested, ir) && !nested.has(ir, Traits::Terminator));
    let (Some(construct), None) = (constructs.next(), constructs.next()) else { return None };
    let block = construct.parent_block(ir)?;
    let repeats = reachable(block.successors(ir), None, ir).contains(&block);
    let bypassing = reachable(&[region.entry_block(ir)?], Some(block), ir);
    let is_optional = bypassing.iter().any(|other| other.successors(ir).is_empty());
    (!repeats && !is_optional).then_some(construct)
}

/// What the host needs to know to launch a target region that is one loop.
#[derive(Default)]
struct Launch {
    /// The construct whose number of threads it needs.
    parallel: Option<Operation>,
    /// The loop whose number of iterations it needs.
    nest: Option<Operation>,
}

impl Launch {
    fn of(target: Operation, ir: &Arena) -> Self {
        let inner =
            |&outer: &Operation| if outer.is::<LoopNestOperation>(ir) { None } else { only_construct(outer, ir) };
        let mut path: Vec<Operation> = std::iter::successors(only_construct(target, ir), inner).collect();
        let nest = path.pop_if(|last| last.is::<LoopNestOperation>(ir));
        if nest.is_none() || !path.last().is_some_and(|&last| is_wrapper(last, ir)) {
            return Self::default();
        }
        path.pop_if(|last| last.is::<SimdOperation>(ir));
        match path.iter().map(|construct| construct.name(ir)).collect::<Vec<_>>()[..] {
            ["omp.teams", "omp.parallel", "omp.distribute", "omp.wsloop"] => Self { parallel: Some(path[1]), nest },
            ["omp.teams", "omp.distribute" | "omp.loop"] => Self { parallel: None, nest },
            ["omp.parallel", "omp.wsloop"] => Self { parallel: Some(path[0]), nest: None },
            _ => Self::default(),
        }
    }

    fn needs(&self, value: Value, user: Operation, ir: &Arena) -> bool {
        let is_in = |field| user.values_of(ir, field).contains(&value);
        if user.is::<TeamsOperation>(ir) {
            return ["num_teams_lower", "num_teams_upper", "thread_limit"].into_iter().any(is_in);
        }
        self.nest == Some(user) || self.parallel == Some(user) && is_in("num_threads")
    }
}

pub(crate) fn target_regions(target: TargetOperation, ir: &Arena) -> Result<()> {
    let body = target.region(ir);
    ensure!(body.operations(ir).filter(|it| it.is::<TeamsOperation>(ir)).count() <= 1, "holds at most one omp.teams");
    let launch = Launch::of(target.into(), ir);
    let from_host = body.arguments(ir).iter().skip(target.has_device_addr_vars(ir).len());
    for &value in from_host.take(target.host_eval_vars(ir).len()) {
        if let Some(user) = value.users(ir).find(|&user| !launch.needs(value, user, ir)) {
            bail!("has a `host_eval` value that {} uses for something other than the launch's size", user.name(ir));
        }
    }
    Ok(())
}
