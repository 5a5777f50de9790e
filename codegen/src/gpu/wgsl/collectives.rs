//! What threads do together. A subgroup is 32 consecutive threads on every adapter, which meet in workgroup memory.

use marlstone_gpu::{AllReduceOperation, Reduction, ShuffleMode, ShuffleOperation, SubgroupReduceOperation};
use marlstone_ir::{Result, ensure_supported};

use super::{Writer, arithmetic::Binary, arrays::Space, floats::FloatOperator};
use crate::gpu::{launch::SUBGROUP, number::Number, operator::Operator, unsupported};

fn binary_of(reduction: Reduction, number: Number) -> Result<Binary> {
    Ok(match reduction {
        Reduction::Add if number.is_integer() => Binary::Integer(Operator::Add),
        Reduction::Mul if number.is_integer() => Binary::Integer(Operator::Multiply),
        Reduction::Add => Binary::Float(FloatOperator::Add),
        Reduction::Mul => Binary::Float(FloatOperator::Multiply),
        Reduction::MinimumF => Binary::Float(FloatOperator::Minimum),
        Reduction::MaximumF => Binary::Float(FloatOperator::Maximum),
        Reduction::MinNumF => Binary::Float(FloatOperator::MinimumNumber),
        Reduction::MaxNumF => Binary::Float(FloatOperator::MaximumNumber),
        Reduction::MinSI => Binary::Integer(Operator::MinSigned),
        Reduction::MinUI => Binary::Integer(Operator::MinUnsigned),
        Reduction::MaxSI => Binary::Integer(Operator::MaxSigned),
        Reduction::MaxUI => Binary::Integer(Operator::MaxUnsigned),
        Reduction::And => Binary::Integer(Operator::And),
        Reduction::Or => Binary::Integer(Operator::Or),
        Reduction::Xor => Binary::Integer(Operator::Xor),
        _ => return Err(unsupported()),
    })
}

/// A reduction over the device's own subgroup, if it has one that treats NaN and wraps as the operation does.
fn in_subgroup(reduction: Reduction, number: Number, x: &str) -> Option<String> {
    let by_order = |function: &str, nan: u32| format!("from_order({function}(order_with_nan({x}, {nan}u)))");
    Some(match (reduction, number) {
        (Reduction::Add, Number::F32 | Number::WORD) => format!("subgroupAdd({x})"),
        (Reduction::MaximumF, Number::F32) => by_order("subgroupMax", u32::MAX),
        (Reduction::MaxNumF, Number::F32) => by_order("subgroupMax", 0),
        (Reduction::MinimumF, Number::F32) => by_order("subgroupMin", 0),
        (Reduction::MinNumF, Number::F32) => by_order("subgroupMin", u32::MAX),
        (Reduction::MaxSI, Number::WORD) => format!("bitcast<u32>(subgroupMax(bitcast<i32>({x})))"),
        (Reduction::MinSI, Number::WORD) => format!("bitcast<u32>(subgroupMin(bitcast<i32>({x})))"),
        (Reduction::And, Number::BOOL) => format!("subgroupAll({x})"),
        (Reduction::Or, Number::BOOL) => format!("subgroupAny({x})"),
        _ => return None,
    })
}

impl Writer<'_, '_> {
    pub(super) fn barrier(&mut self, orders_buffers: bool) -> Result<()> {
        self.together(|writer, _| {
            if orders_buffers {
                line!(writer, "storageBarrier();");
            }
            line!(writer, "workgroupBarrier();");
            Ok(())
        })
    }

    /// Puts a value of each thread into an array that all can read, and gives the array's name.
    fn publish(&mut self, number: Number, value: &str) -> String {
        let shared = format!("memory{}", self.bindings.add_array(number, Space::Exchange));
        // In a loop, some threads may still be reading the last round's values.
        line!(self, "workgroupBarrier();");
        line!(self, "{shared}[thread] = {value};");
        line!(self, "workgroupBarrier();");
        shared
    }

    /// Combines the threads' values pair by pair.
    pub(super) fn all_reduce(&mut self, reduce: AllReduceOperation) -> Result<()> {
        let number = self.number(reduce.value(self.ir))?;
        let value = self.name(reduce.value(self.ir))?;
        if self.has_subgroups
            && self.flow.mask.is_none()
            && let Some(partial) = reduce.op(self.ir).and_then(|reduction| in_subgroup(reduction, number, &value))
        {
            return self.combine_subgroups(reduce, number, &partial);
        }
        let total = self.together(|writer, _| {
            let shared = writer.publish(number, &value);
            let half = writer.code.fresh("half");
            line!(writer, "for (var {half} = (1u << firstLeadingBit(THREADS)); {half} != 0u; {half} /= 2u) {{");
            line!(writer, "if thread < {half} && thread + {half} < THREADS {{");
            let x = writer.code.define(number.wgsl(), &format!("{shared}[thread]"));
            let y = writer.code.define(number.wgsl(), &format!("{shared}[thread + {half}]"));
            let combined = writer.reduce_pair(reduce, number, [x, y])?;
            line!(writer, "{shared}[thread] = {combined};");
            line!(writer, "}}");
            line!(writer, "workgroupBarrier();");
            line!(writer, "}}");
            // WGSL knows this to be uniform, so a branch on it may hold a barrier.
            Ok(writer.code.define(number.wgsl(), &format!("workgroupUniformLoad(&{shared}[0])")))
        })?;
        self.define(reduce.result(self.ir), &total)
    }

    /// Combines what each of the device's own subgroups has found. Those are few, so one thread does it.
    fn combine_subgroups(&mut self, reduce: AllReduceOperation, number: Number, partial: &str) -> Result<()> {
        let shared = format!("memory{}", self.bindings.add_array(number, Space::Exchange));
        let partial = self.code.define(number.wgsl(), partial);
        let other = self.code.fresh("other");
        line!(self, "workgroupBarrier();");
        line!(self, "if subgroup.x == 0u {{ {shared}[subgroup.y] = {partial}; }}");
        line!(self, "workgroupBarrier();");
        line!(self, "for (var {other} = 1u; thread == 0u && {other} < subgroup.z; {other}++) {{");
        let combined = self.reduce_pair(reduce, number, [format!("{shared}[0]"), format!("{shared}[{other}]")])?;
        line!(self, "{shared}[0] = {combined};");
        line!(self, "}}");
        self.define(reduce.result(self.ir), &format!("workgroupUniformLoad(&{shared}[0])"))
    }

    fn reduce_pair(&mut self, reduce: AllReduceOperation, number: Number, pair: [String; 2]) -> Result<String> {
        let ir = self.ir;
        if let Some(reduction) = reduce.op(ir) {
            return self.combine(binary_of(reduction, number)?, number, &pair[0], &pair[1]);
        }
        let result = self.code.variable(number.wgsl());
        self.define_all(reduce.body(ir).arguments(ir), &pair)?;
        self.region(reduce.body(ir), std::slice::from_ref(&result))?;
        Ok(result)
    }

    /// Only the threads that reach it count.
    pub(super) fn subgroup_reduce(&mut self, reduce: SubgroupReduceOperation) -> Result<()> {
        let ir = self.ir;
        let size = reduce.cluster_size(ir).map_or(SUBGROUP, |size| size as u32);
        let stride = reduce.cluster_stride(ir) as u32;
        ensure_supported!(
            size.saturating_mul(stride) <= SUBGROUP,
            "has clusters that span more than the {SUBGROUP} lanes of a subgroup"
        );
        let number = self.number(reduce.value(ir))?;
        let value = self.name(reduce.value(ir))?;
        let is_masked = self.flow.mask.is_some();
        let (shared, presence) = self.together(|writer, mask| {
            Ok((writer.publish(number, &value), is_masked.then(|| writer.publish(Number::BOOL, mask))))
        })?;
        let total = self.code.variable(number.wgsl());
        let has_begun = self.code.variable("bool");
        let lane = self.code.fresh("lane");
        let first = self.code.define("u32", &format!("thread - thread / {stride}u % {size}u * {stride}u"));
        let end = format!("min({first} + {}u, THREADS)", size * stride);
        line!(self, "{has_begun} = false;");
        line!(self, "for (var {lane} = {first}; {lane} < {end}; {lane} += {stride}u) {{");
        if let Some(presence) = presence {
            line!(self, "if !{presence}[{lane}] {{ continue; }}");
        }
        let combined = self.combine(binary_of(reduce.op(ir), number)?, number, &total, &format!("{shared}[{lane}]"))?;
        line!(self, "{total} = select({shared}[{lane}], {combined}, {has_begun});");
        line!(self, "{has_begun} = true;");
        line!(self, "}}");
        self.define(reduce.result(ir), &total)
    }

    pub(super) fn shuffle(&mut self, shuffle: ShuffleOperation) -> Result<()> {
        let ir = self.ir;
        let number = self.number(shuffle.value(ir))?;
        let value = self.name(shuffle.value(ir))?;
        let offset = self.name(shuffle.offset(ir))?;
        let width = self.name(shuffle.width(ir))?;
        self.check(&format!("{width} <= {SUBGROUP}u"), "is wider than the 32 lanes of a subgroup");
        let shared = self.together(|writer, _| Ok(writer.publish(number, &value)))?;
        let lane = self.code.define("u32", &format!("thread % {SUBGROUP}u"));
        let source = match shuffle.mode(ir) {
            ShuffleMode::Xor => format!("{lane} ^ {offset}"),
            ShuffleMode::Down => format!("{lane} + {offset}"),
            ShuffleMode::Up => format!("{lane} - {offset}"),
            ShuffleMode::Index => offset,
        };
        let source = self.code.define("u32", &source);
        let is_valid = self.code.define("bool", &format!("{source} < {width}"));
        let thread = format!("min(select(thread, thread - {lane} + {source}, {is_valid}), THREADS - 1u)");
        self.define(shuffle.shuffle_result(ir), &format!("{shared}[{thread}]"))?;
        self.define(shuffle.valid(ir), &is_valid)
    }
}
