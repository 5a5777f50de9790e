//! Arguments that the caller gives away, so that a result takes their memory.

use hashbrown::HashSet;
use marlstone_bufferization::{MaterializeInDestinationOperation, ToTensorOperation};
use marlstone_func::FuncOperation;
use marlstone_ir::{
    Arena, DictionaryAttribute, FunctionType, InsertionPoint, IntegerAttribute, MemRefType, Operation,
    RankedTensorType, SymbolTables, Type, Visibility,
};
use marlstone_support::function::attributes_at;

use crate::{Emitter, build::collect, region_flow::exits};

/// The attribute of an argument that gives the position of the result that replaces it. JAX writes it for `donate_argnums`.
const DONATED_TO: &str = "tf.aliasing_output";

/// An argument whose memory holds a result after the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Donation {
    /// The argument's position.
    pub argument: usize,
    /// The result's position.
    pub result: usize,
}

impl Donation {
    /// Writes it on the function's argument, if there is one.
    pub fn mark(self, function: FuncOperation, ir: &mut Arena) {
        let context = ir.context();
        let result = IntegerAttribute::new(Type::i64(context), self.result as i64);
        let lists = (0..function.function_type(ir).inputs().len()).map(|argument| {
            let given =
                attributes_at(*function, ir, "arg_attrs", argument).unwrap_or(DictionaryAttribute::empty(context));
            if argument == self.argument { given.with(DONATED_TO, result) } else { given }
        });
        let lists: Vec<DictionaryAttribute> = lists.collect();
        function.set_arg_attrs(ir, Some(lists));
    }

    /// Whether the function has both, as ranked tensors of one type.
    fn fits(self, function: FuncOperation, ir: &Arena) -> bool {
        let ty = function.function_type(ir);
        let given = ty.inputs().iter().nth(self.argument);
        let is_plain = given.and_then(|it| it.cast::<RankedTensorType>()).is_some_and(|it| it.encoding().is_none());
        is_plain && given == ty.results().iter().nth(self.result)
    }

    /// Those that take effect, of each function that has any. A function that the module itself refers to has none, since
    /// its callers there have given nothing away.
    pub fn all(root: Operation, ir: &Arena) -> Vec<(FuncOperation, Vec<Self>)> {
        let mut found = Vec::new();
        for function in collect(root, ir, |operation| operation.cast::<FuncOperation>(ir)) {
            let donations = Self::of(function, ir);
            if !donations.is_empty() && function.visibility(ir) == Visibility::Public && !function.body(ir).is_empty(ir)
            {
                found.push((function, donations));
            }
        }
        if !found.is_empty() {
            let mut symbols = SymbolTables::new();
            let used: HashSet<Operation> = root.walk(ir).flat_map(|user| symbols.referenced_by(ir, user)).collect();
            found.retain(|(function, _)| !used.contains(&**function));
        }
        found
    }

    fn of(function: FuncOperation, ir: &Arena) -> Vec<Self> {
        let marked = |argument| {
            let result = attributes_at(*function, ir, "arg_attrs", argument)?.get(DONATED_TO)?;
            Some(Self { argument, result: result.cast::<IntegerAttribute>()?.to_i64().try_into().ok()? })
        };
        let mut taken = HashSet::new();
        let all = (0..function.function_type(ir).inputs().len()).filter_map(marked);
        all.filter(|donation| donation.fits(function, ir) && taken.insert(donation.result)).collect()
    }
}

/// `store-to-donated-arguments`: makes each donated argument a memref, and stores its result there in place of returning it.
pub(crate) fn store_to_donated_arguments(root: Operation, ir: &mut Arena) {
    for (function, donations) in Donation::all(root, ir) {
        let returns = exits(*function, ir);
        for &donation in &donations {
            take_as_memref(function, donation, &returns, ir);
        }
        for &exit in &returns {
            let kept = without_donated(exit.operands(ir).to_vec(), &donations);
            exit.set_operands(ir, &kept);
        }
        let inputs: Vec<Type> = function.body(ir).arguments(ir).iter().map(|argument| argument.ty(ir)).collect();
        let results = without_donated(function.function_type(ir).results().iter(), &donations);
        function.set_function_type(ir, FunctionType::new(ir.context(), inputs, results));
        let attributes = function.res_attrs(ir).map(|all| without_donated(all, &donations));
        function.set_res_attrs(ir, attributes);
    }
}

fn take_as_memref(function: FuncOperation, donation: Donation, returns: &[Operation], ir: &mut Arena) {
    let entry = function.body(ir).entry_block(ir).expect("only a function with a body has donations");
    let memory = entry.arguments(ir)[donation.argument];
    let tensor = memory.ty(ir);
    memory.set_type(ir, MemRefType::new(tensor.shape().unwrap_or_default(), tensor.element_type_or_self(), None, None));

    let location = function.location(ir);
    let e = &mut Emitter::new(ir, InsertionPoint::Start(entry), location);
    let load =
        ToTensorOperation::builder(location).buffer(memory).result(tensor).restrict(true).writable(true).build(e);
    let loaded = load.result(ir);
    memory.replace_uses_if(ir, loaded, |user, _| user.operation != *load);
    for &exit in returns {
        let e = &mut Emitter::before(ir, exit);
        let result = exit.operands(e)[donation.result];
        MaterializeInDestinationOperation::builder(e.location).source(result).dest(memory).writable(true).build(e);
    }
}

/// Of a list with an item for each result, the items of those that are still returned.
fn without_donated<T>(items: impl IntoIterator<Item = T>, donations: &[Donation]) -> Vec<T> {
    let is_returned = |position| donations.iter().all(|donation| donation.result != position);
    items.into_iter().enumerate().filter(|&(position, _)| is_returned(position)).map(|(_, item)| item).collect()
}
