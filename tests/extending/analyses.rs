use marlstone::ir::{
    Arena, Operation, Value,
    analysis::{
        CallGraph, Liveness,
        dataflow::{ForwardAnalysis, KnownFacts, solve_forward},
    },
};

use crate::{read, seen_values};

fn names(functions: &[Operation], ir: &Arena) -> String {
    functions.iter().map(|function| function.symbol_name(ir).unwrap().as_str()).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_call_graph_orders_callees_first_in_any_dialect() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = read(
        &mut ir,
        "func.func @main() { call @even() : () -> ()  %f = constant @taken : () -> ()  return }
         func.func private @even() { call @odd() : () -> ()  return }
         func.func private @odd() { call @even() : () -> ()  call @outside() : () -> ()  return }
         func.func private @outside()
         func.func private @taken() { return }
         llvm.func @low() { llvm.call @lower() : () -> ()  llvm.return }
         llvm.func @lower() { llvm.call @lower() : () -> ()  llvm.return }",
    );
    let graph = module.analysis::<CallGraph>(&ir);
    let components: Vec<String> = graph.components().iter().map(|component| names(component, &ir)).collect();
    assert_eq!(components, ["outside", "odd even", "main", "taken", "lower", "low"]);
    let those = |test: &dyn Fn(Operation) -> bool| {
        names(&graph.functions().iter().copied().filter(|&function| test(function)).collect::<Vec<_>>(), &ir)
    };
    assert_eq!(those(&|function| graph.is_recursive(function)), "odd even lower");
    assert_eq!(those(&|function| graph.is_address_taken(function)), "taken");
    assert_eq!(those(&|function| graph.knows_all_callers(function, &ir)), "outside odd even");
    assert_eq!(those(&|function| graph.calls_of(function).len() == 2), "even lower");

    let main = graph.components()[2][0];
    assert_eq!(names(CallGraph::reached_from([main], &ir).functions(), &ir), "outside odd even main taken");
}

#[test]
fn liveness_follows_loops_branches_and_private_calls() {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = read(
        &mut ir,
        "func.func private @first(%used: index, %ignored: index) -> (index, index) {
           return %used, %ignored : index, index
         }
         func.func @main(%bound: index, %kept: index, %circling: index, %passed: index, %stored: index, %branched: index,
                         %condition: i1, %buffer: memref<index>) -> index {
           %r:2 = scf.for %i = %bound to %bound step %bound iter_args(%a = %kept, %b = %circling) -> (index, index) {
             %next = arith.addi %b, %a : index
             scf.yield %a, %next : index, index
           }
           %s:2 = call @first(%r#0, %passed) : (index, index) -> (index, index)
           cf.cond_br %condition, ^end(%stored, %branched : index, index), ^end(%stored, %stored : index, index)
         ^end(%x: index, %y: index):
           memref.store %x, %buffer[] : memref<index>
           return %s#0 : index
         }",
    );
    let liveness = module.analysis::<Liveness>(&ir);
    let main = module.symbols(&ir).last().unwrap().1;
    let live: Vec<bool> = main.regions(&ir)[0].arguments(&ir).iter().map(|&it| liveness.is_live(it)).collect();
    assert_eq!(live, [true, true, false, false, true, false, true, true]);
}

/// Whether a value may depend on an argument of a public function.
struct Taint<'a, 'c>(&'a Arena<'c>);

impl<'c> ForwardAnalysis<'c> for Taint<'_, 'c> {
    type Fact = bool;

    fn ir(&self) -> &Arena<'c> {
        self.0
    }

    fn join(&self, old: &bool, new: &bool) -> bool {
        old | new
    }

    fn initial(&self, _: Value, _: &KnownFacts<bool>) -> bool {
        true
    }

    fn transfer(&mut self, operation: Operation, known: &KnownFacts<bool>) -> Vec<Option<bool>> {
        let is_tainted = operation.operands(self.0).iter().any(|&operand| known.get(operand) == Some(&true));
        vec![Some(is_tainted); operation.results(self.0).len()]
    }
}

#[test]
fn an_analysis_of_ones_own_reaches_its_fixed_point() {
    let context = marlstone::context();
    context.set_allows_unregistered_dialects(true);
    let mut ir = Arena::new(&context);
    let module = read(
        &mut ir,
        r#"func.func private @same(%x: index) -> index { return %x : index }
           func.func @main(%input: index) {
             %one = arith.constant 1 : index
             %r:3 = scf.for %i = %one to %input step %one iter_args(%a = %one, %b = %one, %c = %one) -> (index, index, index) {
               %clean = func.call @same(%c) : (index) -> index
               scf.yield %b, %input, %clean : index, index, index
             }
             "see.values"(%r#0, %r#1, %r#2) : (index, index, index) -> ()
             return
           ^unreachable:
             %never = arith.constant 2 : index
             "see.values"(%never) : (index) -> ()
             return
           }"#,
    );
    let solution = solve_forward(module, &mut Taint(&ir));
    let facts: Vec<_> = seen_values(module, &ir).into_iter().map(|value| solution.fact(value).copied()).collect();
    assert_eq!(facts, [Some(true), Some(true), Some(false), None]);
}
