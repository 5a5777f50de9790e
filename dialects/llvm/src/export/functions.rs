//! Functions, with their blocks and branches.

use hashbrown::HashMap;
use marlstone_ir::{
    ArrayAttribute, Attribute, Block, DenseElementsAttribute, Operation, Region, Result, StringAttribute, Value,
};

use super::{
    Exporter,
    calls::{FUNCTION_FLAGS, convention},
    constants::Constant,
    spelling::{keywords, name, quoted, text_of, words},
    symbols::{linkage_of, placement, unnamed_address},
};
use crate::*;

/// The attributes that LLVM spells as keywords, among those that `passthrough` may name. Any other is a string.
const KEYWORDS: &str = "alwaysinline builtin cold convergent hot inlinehint jumptable minsize mustprogress naked \
    nobuiltin nocallback nocf_check noduplicate nofree noimplicitfloat noinline nomerge nonlazybind noprofile norecurse \
    noredzone noreturn nosync nounwind null_pointer_is_valid optnone optsize presplitcoroutine returns_twice safestack \
    sanitize_address sanitize_hwaddress sanitize_memory sanitize_thread shadowcallstack speculatable ssp sspreq \
    sspstrong strictfp uwtable willreturn";

/// Ours that are strings, and LLVM's names for them.
const SETTINGS: [(&str, &str); 8] = [
    ("target_cpu", "target-cpu"),
    ("tune_cpu", "tune-cpu"),
    ("prefer_vector_width", "prefer-vector-width"),
    ("denormal_fp_math", "denormal-fp-math"),
    ("denormal_fp_math_f32", "denormal-fp-math-f32"),
    ("fp_contract", "fp-contract"),
    ("instrument_function_entry", "instrument-function-entry"),
    ("instrument_function_exit", "instrument-function-exit"),
];

fn passed_through(attribute: Attribute) -> Option<String> {
    if let Some(key) = attribute.cast::<StringAttribute>() {
        let keyword = KEYWORDS.split_whitespace().find(|keyword| keyword.as_bytes() == key.bytes());
        return Some(keyword.map_or_else(|| quoted(key.bytes()), str::to_owned));
    }
    let pair = attribute.cast::<ArrayAttribute>()?;
    let (key, value) = (pair.get(0)?.cast::<StringAttribute>()?, pair.get(1)?.cast::<StringAttribute>()?);
    Some(match value.as_str().parse::<u32>() {
        Ok(bytes) if key.bytes() == b"alignstack" => format!("alignstack({bytes})"),
        _ => format!("{}={}", quoted(key.bytes()), quoted(value.bytes())),
    })
}

impl Exporter<'_, '_> {
    pub(super) fn function(&mut self, function: LLVMFuncOperation) -> Result<Vec<String>> {
        let (ir, ty, body) = (self.ir, function.function_type(self.ir), function.body(self.ir));
        self.name_values(body)?;
        let mut parameters = Vec::new();
        for (position, parameter) in ty.parameters().into_iter().enumerate() {
            let attributes = self.parameter_attributes(*function, "arg_attrs", position)?;
            let own = body.entry_block(ir).map(|entry| self.values[&entry.arguments(ir)[position]].clone());
            parameters.push(words(&[&self.ty(parameter)?, &attributes, &own.unwrap_or_default()]));
        }
        parameters.extend(ty.is_variadic().then(|| "...".to_owned()));
        let head = words(&[
            if body.is_empty(ir) { "\ndeclare" } else { "\ndefine" },
            &linkage_of(*function, ir),
            &convention(*function, ir),
            &self.parameter_attributes(*function, "res_attrs", 0)?,
            &self.ty(ty.result())?,
            &format!("{}({})", name('@', function.sym_name(ir)), parameters.join(", ")),
            &unnamed_address(*function, ir),
            &keywords(*function, FUNCTION_FLAGS, ir),
            &self.settings(function).join(" "),
            &placement(*function, ir).join(" "),
            &text_of(*function, "garbageCollector", ir).map(|it| format!("gc {it}")).unwrap_or_default(),
            &function.personality(ir).map(|it| format!("personality ptr {}", name('@', it))).unwrap_or_default(),
        ]);
        if body.is_empty(ir) {
            return Ok(vec![head]);
        }
        Ok([vec![head + " {"], self.blocks(body)?, vec!["}".to_owned()]].concat())
    }

    fn settings(&self, function: LLVMFuncOperation) -> Vec<String> {
        let ir = self.ir;
        let setting = |(own, theirs)| Some(format!("\"{theirs}\"={}", text_of(*function, own, ir)?));
        let mut settings: Vec<String> = SETTINGS.into_iter().filter_map(setting).collect();
        let features = function.target_features(ir).map(|it| quoted(it.features().join(",")));
        settings.extend(features.map(|features| format!("\"target-features\"={features}")));
        settings
            .extend(function.frame_pointer(ir).map(|it| format!("\"frame-pointer\"=\"{}\"", it.frame_pointer_kind())));
        let unwinding = function.uwtable_kind(ir).filter(|&kind| kind != UnwindTableKind::None);
        settings.extend(unwinding.map(|kind| format!("uwtable({kind})")));
        settings.extend(function.passthrough(ir).into_iter().flatten().filter_map(passed_through));
        settings
    }

    fn name_values(&mut self, body: Region) -> Result<()> {
        let ir = self.ir;
        self.values.clear();
        let mut names = (0..).map(|number| format!("%v{number}"));
        for block in body.blocks(ir) {
            self.values.extend(block.arguments(ir).iter().copied().zip(&mut names));
            for operation in block.operations(ir) {
                let Some(&result) = operation.results(ir).first() else { continue };
                let spell = |constant: Constant, this: &mut Self| this.spell(&constant, result.ty(ir));
                let spelled = self.constant(operation).and_then(|it| it.map(|it| spell(it, self)).transpose());
                let spelled = spelled.map_err(|error| operation.blame(ir, error))?;
                self.values.extend(spelled.or_else(|| names.next()).map(|text| (result, text)));
            }
        }
        Ok(())
    }

    pub(super) fn label(&mut self, block: Block) -> String {
        let next = self.labels.len();
        format!("b{}", self.labels.entry(block).or_insert(next))
    }

    pub(super) fn typed(&mut self, value: Value) -> Result<String> {
        Ok(format!("{} {}", self.ty(value.ty(self.ir))?, self.values[&value]))
    }

    fn blocks(&mut self, body: Region) -> Result<Vec<String>> {
        let ir = self.ir;
        let mut incoming: HashMap<Value, Vec<String>> = HashMap::new();
        let mut texts = Vec::new();
        for block in body.blocks(ir) {
            let own = self.label(block);
            let end = block.last_operation(ir).expect("a verified block has a terminator");
            let mut edge_counts: HashMap<Block, usize> = HashMap::new();
            end.successors(ir).iter().for_each(|&successor| *edge_counts.entry(successor).or_default() += 1);
            let mut targets = Vec::new();
            let mut detours = Vec::new();
            for (position, (&successor, passed)) in
                end.successors(ir).iter().zip(end.operands_by_successor(ir)).enumerate()
            {
                let (mut source, mut target) = (own.clone(), self.label(successor));
                // A `phi` can tell edges apart only by the blocks that they come from.
                if !passed.is_empty() && edge_counts[&successor] > 1 {
                    source = format!("{own}.{position}");
                    detours.push(format!("{source}:\n  br label %{target}"));
                    target.clone_from(&source);
                }
                for (&argument, value) in successor.arguments(ir).iter().zip(passed) {
                    incoming.entry(argument).or_default().push(format!("[ {}, %{source} ]", self.values[value]));
                }
                targets.push(format!("label %{target}"));
            }
            let mut lines = Vec::new();
            for operation in block.operations(ir) {
                let line = if operation == end {
                    self.terminator(end, &targets).map(Some)
                } else {
                    self.instruction(operation)
                };
                let Some(line) = line.map_err(|error| operation.blame(ir, error))? else { continue };
                let result = operation.results(ir).first().map(|result| format!("{} = ", self.values[result]));
                lines.push(format!("  {}{line}", result.unwrap_or_default()));
            }
            texts.push((block, [lines, detours].concat()));
        }
        let mut lines = Vec::new();
        for (block, text) in texts {
            lines.push(format!("{}:", self.label(block)));
            for argument in block.arguments(ir).iter().filter(|_| !block.is_entry(ir)) {
                let (ty, sources) = (self.ty(argument.ty(ir))?, incoming.remove(argument).unwrap_or_default());
                lines.push(format!("  {} = phi {ty} {}", self.values[argument], sources.join(", ")));
            }
            lines.extend(text);
        }
        Ok(lines)
    }

    fn terminator(&mut self, end: Operation, targets: &[String]) -> Result<String> {
        use LlvmDialectOperation::*;
        let ir = self.ir;
        let first = end.operands(ir).first().map(|&value| self.typed(value)).transpose()?;
        let first = first.unwrap_or_else(|| "void".to_owned());
        Ok(match LlvmDialectOperation::of(end, ir) {
            Some(Return(_)) => format!("ret {first}"),
            Some(Resume(_)) => format!("resume {first}"),
            Some(Unreachable(_)) => "unreachable".to_owned(),
            Some(Br(_)) => format!("br {}", targets[0]),
            Some(CondBr(_)) => format!("br {first}, {}", targets.join(", ")),
            Some(IndirectBr(_)) => format!("indirectbr {first}, [{}]", targets.join(", ")),
            Some(Invoke(it)) => {
                let call = self.call(end, it.callee(ir), it.callee_operands(ir), it.op_bundle_operands(ir))?;
                format!("invoke {call} to {} unwind {}", targets[0], targets[1])
            }
            Some(Switch(it)) => {
                let ty = self.ty(it.value(ir).ty(ir))?;
                let values = end.attribute(ir, "case_values").and_then(|it| it.cast::<DenseElementsAttribute>());
                let cases = values.into_iter().flat_map(|values| values.bits()).zip(&targets[1..]);
                let cases: Vec<String> = cases.map(|(value, target)| format!("    {ty} {value}, {target}\n")).collect();
                format!("switch {first}, {} [\n{}  ]", targets[0], cases.concat())
            }
            _ => return Err(super::instructions::no_instruction()),
        })
    }
}
