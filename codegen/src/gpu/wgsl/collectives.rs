//! What threads do together. A subgroup is 32 consecutive threads on every adapter, which meet in workgroup memory.

use marlstone_gpu::{AllReduceOperation, ShuffleMode, ShuffleOperation, SubgroupReduceOperation};
use marlstone_ir::{Operation, Result, ensure};

use super::Writer;
use crate::gpu::{number::Number, planner::unsupported};

pub(in crate::gpu) const SUBGROUP: u32 = 32;

impl Writer<'_, '_> {
    pub(super) fn barrier(&mut self) -> Result<()> {
        self.together(|writer, _| {
            line!(writer, "storageBarrier();");
            line!(writer, "workgroupBarrier();");
            Ok(())
        })
    }

    pub(super) fn all_reduce(&mut self, operation: Operation) -> Result<()> {
        let (ir, reduce) = (self.ir, operation.cast::<AllReduceOperation>(self.ir).ok_or_else(unsupported)?);
        let (number, value) = (self.number(reduce.value(ir))?, self.name(reduce.value(ir))?);
        let combine = |writer: &mut Self, x: &str, y: &str| {
            if let Some(kind) = reduce.op(ir) {
                return writer.combine(&kind.to_string(), number, x, y);
            }
            let result = writer.variable(number.wgsl());
            writer.bind_all(reduce.body(ir).arguments(ir), &[x.to_owned(), y.to_owned()]);
            writer.region(reduce.body(ir), std::slice::from_ref(&result)).map(|()| result)
        };
        let total = self.together(|writer, _| writer.across_workgroup(number, &value, combine))?;
        self.define_result(reduce.result(ir), &total)
    }

    /// Only the threads that reach it count.
    pub(super) fn subgroup_reduce(&mut self, operation: Operation) -> Result<()> {
        let (ir, reduce) = (self.ir, operation.cast::<SubgroupReduceOperation>(self.ir).ok_or_else(unsupported)?);
        let size = reduce.cluster_size(ir).map_or(SUBGROUP, |size| size as u32);
        let stride = reduce.cluster_stride(ir) as u32;
        ensure!(
            size.saturating_mul(stride) <= SUBGROUP,
            "has clusters that span more than the {SUBGROUP} lanes of a subgroup"
        );
        let (number, value) = (self.number(reduce.value(ir))?, self.name(reduce.value(ir))?);
        let is_masked = self.mask.is_some();
        let (shared, presence) = self.together(|writer, mask| {
            Ok((writer.publish(number, &value), is_masked.then(|| writer.publish(Number::BOOL, mask))))
        })?;
        let (total, has_begun, lane) = (self.variable(number.wgsl()), self.variable("bool"), self.fresh("lane"));
        let first = self.define("u32", &format!("thread - thread / {stride}u % {size}u * {stride}u"));
        let end = format!("min({first} + {}u, THREADS)", size * stride);
        line!(self, "{has_begun} = false;");
        line!(self, "for (var {lane} = {first}; {lane} < {end}; {lane} += {stride}u) {{");
        if let Some(presence) = presence {
            line!(self, "if !{presence}[{lane}] {{ continue; }}");
        }
        let combined = self.combine(&reduce.op(ir).to_string(), number, &total, &format!("{shared}[{lane}]"))?;
        line!(self, "{total} = select({shared}[{lane}], {combined}, {has_begun});");
        line!(self, "{has_begun} = true;");
        line!(self, "}}");
        self.define_result(reduce.result(ir), &total)
    }

    pub(super) fn shuffle(&mut self, operation: Operation) -> Result<()> {
        let (ir, shuffle) = (self.ir, operation.cast::<ShuffleOperation>(self.ir).ok_or_else(unsupported)?);
        let (value, offset, width) =
            (self.name(shuffle.value(ir))?, self.name(shuffle.offset(ir))?, self.name(shuffle.width(ir))?);
        self.check(&format!("{width} <= {SUBGROUP}u"), "is wider than the 32 lanes of a subgroup");
        let shared = self.together(|writer, _| Ok(writer.publish(writer.number(shuffle.value(ir))?, &value)))?;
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
}
