//! From a graph to a function. There is a file for each family of Burn's operations.

mod activation;
mod base;
mod float;
mod integer;
mod module;
mod numeric;
mod step;

use std::collections::HashMap;

use burn_ir::{OperationIr, TensorId};
use marlstone::{
    dialects::func::{FuncOperation, ReturnOperation},
    ir::{
        self, Arena, Blob, Block, Builder, DenseResourceAttribute, FunctionType, InsertionPoint, Location,
        StringAttribute, builtin::ModuleOperation, ensure,
    },
    lowering::build::{Emitter, Tensor},
    parser::{self, PrintOptions},
};
use step::{Kind, shape_of};

use crate::{Error, Graph, Options, Port, Result, Weights, data::element_of, error::names_of};

/// The function's name.
pub(crate) const ENTRY: &str = "main";
/// The file of each location. Its line is the operation's index.
const FILE: &str = "operation";

/// A graph as a verified module with one function, `@main`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Translation {
    /// It is detached, in the arena that was given.
    pub module: ModuleOperation,
    /// The first arguments: the graph's inputs, and then each tensor of an `Init` operation that has no value.
    pub inputs: Vec<Port>,
    /// The other arguments, with [`Weights::Arguments`]. [`Graph::weights`] has their values.
    pub weights: Vec<Port>,
    /// The results.
    pub outputs: Vec<Port>,
}

/// A graph as MLIR text, with its locations.
pub fn to_mlir(graph: &Graph, options: &Options) -> Result<String> {
    let context = marlstone::context();
    let mut ir = Arena::new(&context);
    let module = translate(graph, &mut ir, options)?.module;
    Ok(parser::print_with(module, &ir, PrintOptions::new().debug_info(true)).to_string())
}

/// Builds a graph's module in an arena whose context has the dialects of [`marlstone::context`].
pub fn translate(graph: &Graph, ir: &mut Arena, options: &Options) -> Result<Translation> {
    let location = Location::unknown(ir.context());
    let module = ModuleOperation::empty(ir, location);
    let (ty, top) = (FunctionType::new(ir.context(), [], []), module.body(ir));
    let function =
        FuncOperation::builder(location).sym_name(ENTRY).function_type(ty).build(&mut Builder::at_end(ir, top));
    let block = function.body(ir).add_block(ir, &[], location);
    let emitter = Emitter::new(ir, InsertionPoint::End(block), location);
    let names = names_of(graph);
    let translator = Translator { emitter, options, names: &names, tensors: HashMap::new() };
    let translated = translator.function(graph, function, block).and_then(|[inputs, weights, outputs]| {
        module.verify(ir)?;
        Ok(Translation { module, inputs, weights, outputs })
    });
    translated.inspect_err(|_| module.erase(ir))
}

/// The index of the operation that a position in a translation came from.
#[cfg(any(feature = "cpu", feature = "wgpu"))]
pub(crate) fn operation_at(position: &ir::SourcePosition) -> Option<usize> {
    (*position.file == *FILE).then_some(position.line as usize)
}

/// A tensor that no operation computes.
struct Source {
    port: Port,
    /// The operation that names it first.
    origin: Option<usize>,
}

/// The inputs and the weights.
fn sources(graph: &Graph) -> Result<[Vec<Source>; 2]> {
    let (ir, values) = (graph.ir(), graph.weights());
    let (mut inputs, mut weights) = (Vec::new(), Vec::new());
    let mut found: HashMap<TensorId, Option<Source>> = HashMap::new();
    let mut order = Vec::new();
    for (index, operation) in ir.operations.iter().enumerate() {
        for tensor in operation.nodes() {
            found.entry(tensor.id).or_insert_with(|| {
                order.push((tensor.id, matches!(operation, OperationIr::Init(_))));
                Some(Source { port: tensor.into(), origin: Some(index) })
            });
        }
    }
    for (&id, data) in ir.outputs.iter().filter_map(|id| values.get_key_value(id)) {
        found.entry(id).or_insert_with(|| {
            order.push((id, false));
            Some(Source { port: Port { id, shape: data.shape().clone(), dtype: data.dtype() }, origin: None })
        });
    }
    for id in &ir.inputs {
        let unknown = || Error::new(format_args!("the input {id} is in no operation, so its shape is unknown"));
        let source = found.get_mut(id).ok_or_else(unknown)?.take();
        inputs.push(source.ok_or_else(|| Error::new(format_args!("the input {id} is listed twice")))?);
    }
    for (id, is_initialised) in order {
        let source = found.remove(&id).flatten();
        if values.contains_key(&id) {
            weights.extend(source);
        } else if is_initialised {
            inputs.extend(source);
        }
    }
    Ok([inputs, weights])
}

struct Translator<'a, 'c> {
    emitter: Emitter<'a, 'c>,
    options: &'a Options,
    names: &'a [String],
    tensors: HashMap<TensorId, (Port, Tensor<'c>)>,
}

impl<'c> Translator<'_, 'c> {
    /// Fills in the function, and gives its inputs, the weights among its arguments, and its outputs.
    fn function(mut self, graph: &Graph, function: FuncOperation, block: Block) -> Result<[Vec<Port>; 3]> {
        let [inputs, mut weights] = sources(graph)?;
        let resources =
            if self.options.weights == Weights::Resources { std::mem::take(&mut weights) } else { Vec::new() };
        for (sources, block) in [(&inputs, Some(block)), (&weights, Some(block)), (&resources, None)] {
            for Source { port, origin } in sources {
                self.at(*origin, |this| this.source(port, graph, block))?;
            }
        }
        for (index, operation) in graph.ir().operations.iter().enumerate() {
            self.at(Some(index), |this| this.operation(operation))?;
        }
        let output =
            |id| self.tensors.get(id).ok_or_else(|| Error::new(format_args!("nothing defines the output {id}")));
        let outputs = graph.ir().outputs.iter().map(output).collect::<Result<Vec<_>>>()?;
        let values: Vec<_> = outputs.iter().map(|output| output.1.value).collect();
        let ir = &mut self.emitter;
        ReturnOperation::builder(function.location(ir)).operands(&values).build(ir);
        let ty = FunctionType::new(ir.context(), block.argument_types(ir), values.iter().map(|value| value.ty(ir)));
        function.set_function_type(ir, ty);
        // All but the return is free of effects.
        for operation in block.operations(ir).rev().skip(1).collect::<Vec<_>>() {
            if !operation.is_used(ir) {
                operation.erase(ir);
            }
        }
        let [inputs, weights] =
            [inputs, weights].map(|sources| sources.into_iter().map(|source| source.port).collect());
        Ok([inputs, weights, outputs.into_iter().map(|output| output.0.clone()).collect()])
    }

    /// Does some work in the name of an operation.
    fn at(&mut self, index: Option<usize>, work: impl FnOnce(&mut Self) -> ir::Result<()>) -> Result<()> {
        let context = self.emitter.location.context();
        let Some(index) = index else {
            self.emitter.location = Location::unknown(context);
            return Ok(work(self)?);
        };
        let name = &self.names[index];
        let position = Location::file_line_column(StringAttribute::new(context, FILE), index as u32, 0);
        self.emitter.location = Location::name(StringAttribute::new(context, name), position);
        work(self).map_err(|fault| Error::at(index, name, &fault))
    }

    /// Defines an input or weight: as an argument of `block`, or else as a resource.
    fn source(&mut self, port: &Port, graph: &Graph, block: Option<Block>) -> ir::Result<()> {
        let (e, element) = (&mut self.emitter, element_of(port.dtype, self.options)?);
        let ty = e.tensor_type(&shape_of(&port.shape)?, element)?;
        let bytes = graph.weights().get(&port.id).map(|data| port.encode(data, element)).transpose();
        let bytes = bytes.map_err(|fault| fault.about(format_args!("the weight {}", port.id)))?.unwrap_or_default();
        let tensor = match block {
            Some(block) => {
                let location = e.location;
                let argument = block.add_argument(e, ty, location);
                e.tensor_as(argument, element)
            }
            None if bytes.is_empty() => e.undefined(ty.shape(), element)?,
            None => {
                let blob = Blob { alignment: element.bits().div_ceil(8), bytes: bytes.into_owned().into() };
                // Burn's ids differ from one capture to the next.
                let name = format!("weight_{}", self.tensors.len());
                e.constant_tensor(DenseResourceAttribute::from_blob(ty, &name, blob), element)
            }
        };
        self.tensors.insert(port.id, (port.clone(), tensor));
        Ok(())
    }

    fn operation(&mut self, operation: &OperationIr) -> ir::Result<()> {
        match operation {
            OperationIr::BaseFloat(operation) => self.step(Kind::Float).base(operation),
            OperationIr::BaseInt(operation) => self.step(Kind::Int).base(operation),
            OperationIr::BaseBool(operation) => self.step(Kind::Bool).base(operation),
            OperationIr::NumericFloat(_, operation) => self.step(Kind::Float).numeric(operation),
            OperationIr::NumericInt(_, operation) => self.step(Kind::Int).numeric(operation),
            OperationIr::Bool(operation) => self.step(Kind::Bool).boolean(operation),
            OperationIr::Int(operation) => self.step(Kind::Int).integer(operation),
            OperationIr::Float(_, operation) => self.step(Kind::Float).float(operation),
            OperationIr::Module(operation) => self.step(Kind::Float).module(operation),
            OperationIr::Activation(operation) => self.step(Kind::Float).activation(operation),
            OperationIr::Init(init) => self.step(Kind::Float).find(&init.out).map(drop),
            OperationIr::Drop(tensor) => {
                ensure!(self.tensors.contains_key(&tensor.id), "nothing before it defines {}", tensor.id);
                Ok(())
            }
            OperationIr::Custom(_) => step::refuse("only its author's back end knows what it computes"),
            OperationIr::Distributed(_) => step::refuse("a program runs on one device"),
        }
    }
}
