//! What threads do together. A subgroup is 32 consecutive threads on every adapter, which meet in workgroup memory.

use marlstone_gpu::{AllReduceOperation, ShuffleMode, ShuffleOperation, SubgroupReduceOperation};
use marlstone_ir::{Operation, Region, Result, ensure};

use super::{Writer, divergence::steers_apart};
use crate::gpu::planner::unsupported;

pub(super) const SUBGROUP: u32 = 32;

impl Writer<'_, '_> {
    pub(super) fn barrier(&mut self, operation: Operation) -> Result<()> {
        self.require_meeting(operation)?;
        line!(self, "storageBarrier();");
        line!(self, "workgroupBarrier();");
        Ok(())
    }

    pub(super) fn all_reduce(&mut self, operation: Operation) -> Result<()> {
        let (ir, reduce) = (self.ir, operation.cast::<AllReduceOperation>(self.ir).ok_or_else(unsupported)?);
        self.require_meeting(operation)?;
        let (number, value) = (self.number(reduce.value(ir))?, self.name(reduce.value(ir))?);
        let total = self.across_workgroup(number, &value, |writer, x, y| {
            if let Some(kind) = reduce.op(ir) {
                return writer.combine(&kind.to_string(), number, x, y);
            }
            let result = writer.variable(number.wgsl());
            writer.bind_all(reduce.body(ir).arguments(ir), &[x.to_owned(), y.to_owned()]);
            writer.region(reduce.body(ir), std::slice::from_ref(&result)).map(|()| result)
        })?;
        self.define_result(reduce.result(ir), &total)
    }

    pub(super) fn subgroup_reduce(&mut self, operation: Operation) -> Result<()> {
        let (ir, reduce) = (self.ir, operation.cast::<SubgroupReduceOperation>(self.ir).ok_or_else(unsupported)?);
        self.require_whole_workgroup(operation)?;
        let size = reduce.cluster_size(ir).map_or(SUBGROUP, |size| size as u32);
        let stride = reduce.cluster_stride(ir) as u32;
        ensure!(
            size.saturating_mul(stride) <= SUBGROUP,
            "has clusters that span more than the {SUBGROUP} lanes of a subgroup"
        );
        let (number, value) = (self.number(reduce.value(ir))?, self.name(reduce.value(ir))?);
        let (shared, total, lane) = (self.publish(number, &value), self.variable(number.wgsl()), self.fresh("lane"));
        let first = self.define("u32", &format!("thread - thread / {stride}u % {size}u * {stride}u"));
        line!(self, "{total} = {shared}[{first}];");
        let end = format!("min({first} + {}u, THREADS)", size * stride);
        line!(self, "for (var {lane} = {first} + {stride}u; {lane} < {end}; {lane} += {stride}u) {{");
        let combined = self.combine(&reduce.op(ir).to_string(), number, &total, &format!("{shared}[{lane}]"))?;
        line!(self, "{total} = {combined};");
        line!(self, "}}");
        self.define_result(reduce.result(ir), &total)
    }

    pub(super) fn shuffle(&mut self, operation: Operation) -> Result<()> {
        let (ir, shuffle) = (self.ir, operation.cast::<ShuffleOperation>(self.ir).ok_or_else(unsupported)?);
        self.require_whole_workgroup(operation)?;
        let (value, offset, width) =
            (self.name(shuffle.value(ir))?, self.name(shuffle.offset(ir))?, self.name(shuffle.width(ir))?);
        self.check(&format!("{width} <= {SUBGROUP}u"), "is wider than the 32 lanes of a subgroup");
        let shared = self.publish(self.number(shuffle.value(ir))?, &value);
        let lane = self.define("u32", &format!("thread % {SUBGROUP}u"));
        let source = match shuffle.mode(ir) {
            ShuffleMode::Xor => format!("{lane} ^ {offset}"),
            ShuffleMode::Down => format!("{lane} + {offset}"),
            ShuffleMode::Up => format!("{lane} - {offset}"),
            ShuffleMode::Index => offset,
        };
        let source = self.define("u32", &source);
        let is_valid = self.define("bool", &format!("{source} < {width}"));
        let thread = format!("min(select(thread, thread - {lane} + {source}, {is_valid}), THREADS - 1u)");
        self.define_result(shuffle.shuffle_result(ir), &format!("{shared}[{thread}]"))?;
        self.define_result(shuffle.valid(ir), &is_valid)
    }

    /// The operation, the calls that led to it, and all that encloses them.
    fn surroundings(&self, operation: Operation) -> impl Iterator<Item = Operation> {
        self.calls
            .iter()
            .copied()
            .chain([operation])
            .flat_map(|it| it.ancestors(self.ir).take_while(|it| it.name(self.ir) != "gpu.launch"))
    }

    /// Nothing is known of the values in a called function, so any branch there counts.
    fn branches_apart(&self, region: Region) -> bool {
        let mut branches = region
            .blocks(self.ir)
            .filter_map(|block| block.terminator(self.ir))
            .filter(|it| it.successors(self.ir).len() > 1);
        branches.any(|it| {
            !self.calls.is_empty() || self.divergent.as_ref().is_some_and(|values| steers_apart(it, values, self.ir))
        })
    }

    /// The dialect has all threads reach the operation. They only do so at once if none leaves a loop of blocks early.
    fn require_meeting(&self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        let has_loop = |region: Region| {
            let blocks = region.reverse_post_order(ir);
            blocks
                .iter()
                .enumerate()
                .any(|(number, block)| block.successors(ir).iter().any(|it| blocks[..=number].contains(it)))
        };
        let mut regions = self.surroundings(operation).filter_map(|it| it.parent_region(ir));
        ensure!(
            !regions.any(|region| has_loop(region) && self.branches_apart(region)),
            "stands among `cf` branches that loop and depend on the thread; the GPU needs such loops in `scf`"
        );
        Ok(())
    }

    fn require_whole_workgroup(&self, operation: Operation) -> Result<()> {
        let ir = self.ir;
        let is_parted = |it: Operation| {
            let is_after_branch = it.parent_block(ir).is_some_and(|block| !block.is_entry(ir));
            let is_in_callee = !self.calls.is_empty() && it.name(ir).starts_with("scf.") && it.contains(ir, operation);
            is_in_callee
                || self.divergent.as_ref().is_some_and(|values| steers_apart(it, values, ir))
                || is_after_branch && it.parent_region(ir).is_some_and(|region| self.branches_apart(region))
        };
        ensure!(
            self.calls.len() <= 1 && !self.surroundings(operation).any(is_parted),
            "may be reached by only some threads, but on the GPU the whole workgroup must take part"
        );
        Ok(())
    }
}
