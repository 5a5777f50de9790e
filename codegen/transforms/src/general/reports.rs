//! The passes that change nothing, and write to standard error.

use std::{collections::BTreeMap, fmt::Write};

use hashbrown::HashMap;
use marlstone_ir::{
    Arena, Operation, Value,
    pass::{Pass, PassOption, PassOptions},
};

pub(super) static PRINT_IR: Pass = Pass::with_options(
    "print-ir",
    "Print the IR as it is at this point",
    &[PassOption::text("label", "", "A name for the heading")],
    |root, ir, options| {
        let label = options.text("label");
        let space = if label.is_empty() { "" } else { " " };
        eprintln!(
            "// -----// IR Dump{space}{label} //----- //\n{}",
            marlstone_parser::print(root, ir).to_string().trim_end()
        );
        Ok(())
    },
);

pub(super) static PRINT_OP_STATS: Pass = Pass::with_options(
    "print-op-stats",
    "Print how many operations there are of each name",
    &[PassOption::flag("json", false, "Print them as JSON")],
    |root, ir, options| {
        eprint!("{}", statistics(root, ir, options.flag("json")));
        Ok(())
    },
);

pub(super) static VIEW_OP_GRAPH: Pass = Pass::with_options(
    "view-op-graph",
    "Print the operations as a graph for Graphviz",
    &[
        PassOption::integer("max-label-len", 20, "The most characters of an attribute or a type"),
        PassOption::flag("print-attrs", true, "Show attributes"),
        PassOption::flag("print-control-flow-edges", false, "Join each operation to the next"),
        PassOption::flag("print-data-flow-edges", true, "Join each value to its users"),
        PassOption::flag("print-result-types", true, "Show the types of results"),
    ],
    |root, ir, options| {
        let mut graph = Graph { ir, options, text: String::new(), nodes: HashMap::new(), count: 0, uses: Vec::new() };
        graph.operation(root);
        eprint!("{}", graph.finish());
        Ok(())
    },
);

/// For a string of JSON or of Graphviz.
fn escaped(text: &str) -> String {
    let escape = |character: char| match character {
        '"' | '\\' => format!("\\{character}"),
        _ if character.is_control() => " ".to_owned(),
        _ => character.to_string(),
    };
    text.chars().map(escape).collect()
}

fn statistics(root: Operation, ir: &Arena, is_json: bool) -> String {
    let mut counts = BTreeMap::<&str, usize>::new();
    root.walk(ir).for_each(|operation| *counts.entry(operation.name(ir)).or_default() += 1);
    if is_json {
        let lines: Vec<String> =
            counts.iter().map(|(name, count)| format!("  \"{}\" : {count}", escaped(name))).collect();
        return format!("{{\n{}\n}}\n", lines.join(",\n"));
    }
    let parts = |name| str::split_once(name, '.').unwrap_or(("", name));
    let dialect_width = counts.keys().map(|name| parts(name).0.len()).max().unwrap_or(0) + 2;
    let name_width = counts.keys().map(|name| parts(name).1.len()).max().unwrap_or(0);
    let mut text = "Operations encountered:\n-----------------------\n".to_owned();
    for (name, count) in &counts {
        let (dialect, name) = parts(name);
        _ = writeln!(text, "{dialect:>dialect_width$}.{name:name_width$} , {count}");
    }
    text
}

struct Graph<'a, 'c> {
    ir: &'a Arena<'c>,
    options: &'a PassOptions,
    text: String,
    /// The node that defines each value.
    nodes: HashMap<Value, usize>,
    count: usize,
    /// A value may be used before it is defined, so the edges come last.
    uses: Vec<(Value, usize)>,
}

impl Graph<'_, '_> {
    fn shortened(&self, item: impl ToString) -> String {
        let (text, most) = (item.to_string(), self.options.integer("max-label-len").max(0) as usize);
        let start: String = text.chars().take(most).collect();
        escaped(&if start.len() < text.len() { format!("{start}...") } else { start })
    }

    fn node(&mut self, label: &str, values: &[Value]) -> usize {
        self.count += 1;
        _ = writeln!(self.text, "  v{} [label = \"{label}\"];", self.count);
        self.nodes.extend(values.iter().map(|&value| (value, self.count)));
        self.count
    }

    fn operation(&mut self, operation: Operation) -> usize {
        let ir = self.ir;
        let mut label = escaped(operation.name(ir));
        for ty in operation.result_types(ir).filter(|_| self.options.flag("print-result-types")) {
            label += &format!("\\n-> {}", self.shortened(ty));
        }
        if self.options.flag("print-attrs") {
            let discardable = operation.discardable_attributes(ir);
            let inherent = operation.inherent_attributes(ir).map(|(name, value)| (name.to_owned(), value));
            for (name, value) in inherent.chain(discardable.iter().map(|(name, it)| (name.as_str().to_owned(), it))) {
                label += &format!("\\n{}: {}", escaped(&name), self.shortened(value));
            }
        }
        let node = self.node(&label, operation.results(ir));
        self.uses.extend(operation.operands(ir).iter().map(|&operand| (operand, node)));
        for block in operation.regions(ir).iter().flat_map(|region| region.blocks(ir)) {
            self.count += 1;
            _ = writeln!(
                self.text,
                "  subgraph cluster_{} {{\n  label = \"{}\";",
                self.count,
                escaped(operation.name(ir))
            );
            for (index, &argument) in block.arguments(ir).iter().enumerate() {
                self.node(&format!("argument {index}"), &[argument]);
            }
            let nodes: Vec<usize> = block.operations(ir).map(|inner| self.operation(inner)).collect();
            for pair in nodes.windows(2).filter(|_| self.options.flag("print-control-flow-edges")) {
                _ = writeln!(self.text, "  v{} -> v{} [style = dashed];", pair[0], pair[1]);
            }
            self.text += "  }\n";
        }
        node
    }

    fn finish(mut self) -> String {
        for (value, user) in self.uses.iter().filter(|_| self.options.flag("print-data-flow-edges")) {
            if let Some(definer) = self.nodes.get(value) {
                _ = writeln!(self.text, "  v{definer} -> v{user};");
            }
        }
        format!("digraph G {{\n  node [shape = box];\n{}}}\n", self.text)
    }
}
