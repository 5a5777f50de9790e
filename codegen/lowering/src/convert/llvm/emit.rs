//! Short ways to build the llvm dialect's operations.

use std::ops::{Deref, DerefMut};

use marlstone_ir::{
    Arena, Attribute, Block, Create, DenseArrayAttribute, DenseElementsAttribute, FloatAttribute, InsertionPoint,
    IntegerAttribute, Operation, OperationState, OperationView, RankedTensorType, ShapedType, SymbolTables, Traits,
    Type, TypeAttribute, Value,
};
use marlstone_llvm::{self as llvm, IntegerPredicate, LlvmArrayType, VoidType};

use super::{Lowered, Options, types};
use crate::Emitter;

/// An emitter before the operation that is being converted.
pub(super) struct Llvm<'a, 'c> {
    emitter: Emitter<'a, 'c>,
    symbols: &'a mut SymbolTables,
    pub(super) source: Operation,
    pub(super) options: Options,
}

impl<'a, 'c> Llvm<'a, 'c> {
    pub(super) fn new(
        ir: &'a mut Arena<'c>,
        source: Operation,
        symbols: &'a mut SymbolTables,
        options: Options,
    ) -> Self {
        Self { emitter: Emitter::before(ir, source), symbols, source, options }
    }

    /// Runs `emit` elsewhere.
    pub(super) fn at<T>(&mut self, point: InsertionPoint, emit: impl FnOnce(&mut Llvm<'_, 'c>) -> T) -> T {
        let location = self.location;
        let emitter = Emitter::new(&mut self.emitter, point, location);
        emit(&mut Llvm { emitter, symbols: self.symbols, source: self.source, options: self.options })
    }

    /// What a value of the source IR becomes. [`Rules::add`](super::Rules::add) has made sure that it has a type.
    pub(super) fn type_for(&self, value: Value) -> Type<'c> {
        self.options.types.lowered(value.ty(self)).expect("only operations with convertible types reach a rule")
    }

    /// The type of the source's first result, or of one row of it.
    pub(super) fn row_type(&self) -> Type<'c> {
        let mut ty = self.type_for(self.source.results(self)[0]);
        while let Some(array) = ty.cast::<LlvmArrayType>().filter(|_| self.source.results(self)[0].ty(self).is_vector())
        {
            ty = array.element_type();
        }
        ty
    }

    /// Applies `rule` to each row of vectors that have become arrays, or else once to the whole.
    pub(super) fn by_rows(&mut self, operands: &[Value], rule: &dyn Fn(&mut Self, &[Value]) -> Lowered) -> Lowered {
        let results = self.source.results(self).to_vec();
        let shape = results[0].ty(self).shape().filter(|_| results[0].ty(self).is_vector()).unwrap_or_default();
        let Some((_, outer @ [_, ..])) = shape.split_last() else { return rule(self, operands) };
        let rows = crate::convert::vector::rows_to_unroll(shape)?;
        let mut wholes: Vec<Value> = results.iter().map(|&it| self.poison(self.type_for(it))).collect();
        for row in 0..rows {
            let index = |axis: usize| row / outer[axis + 1..].iter().product::<i64>() % outer[axis];
            let position: Vec<i64> = (0..outer.len()).map(index).collect();
            let part = |&it: &Value| if it.ty(self).is::<LlvmArrayType>() { self.extract(it, &position) } else { it };
            let parts: Vec<Value> = operands.iter().map(part).collect();
            for (whole, part) in wholes.iter_mut().zip(rule(self, &parts)?) {
                *whole = self.insert(*whole, &position, part);
            }
        }
        Some(wholes)
    }

    /// Creates a `V` with any attributes.
    pub(super) fn with<V: OperationView>(
        &mut self,
        operands: &[Value],
        results: &[Type<'c>],
        attributes: &[(&str, Attribute<'c>)],
    ) -> Operation {
        let mut state = OperationState::new(V::definition(), self.location);
        state.add_operands(operands);
        state.add_results(results);
        attributes.iter().for_each(|&(name, value)| state.set_attribute(name, value));
        self.create(&state)
    }

    /// As the emitter's. Through `DerefMut`, its arguments could not look at the IR.
    pub(super) fn yielding<V: OperationView>(&mut self, operands: &[Value], ty: impl Into<Type<'c>>) -> Value {
        self.emitter.yielding::<V>(operands, ty)
    }

    pub(super) fn literal(&mut self, ty: Type<'c>, value: impl Into<Attribute<'c>>) -> Value {
        self.with::<llvm::ConstantOperation>(&[], &[ty], &[("value", value.into())]).results(self)[0]
    }

    /// What an `index` becomes.
    pub(super) fn word_type(&self) -> Type<'c> {
        self.options.types.word(self.context())
    }

    /// A size or an index.
    pub(super) fn word(&mut self, value: i64) -> Value {
        self.literal(self.word_type(), IntegerAttribute::new(Type::index(self.context()), value))
    }

    /// An integer or float constant, in each lane if the type is a vector.
    pub(super) fn number(&mut self, ty: Type<'c>, value: i64) -> Value {
        let constant: Attribute = match (ty.cast::<ShapedType>(), ty.element_type_or_self().is_float()) {
            (Some(vector), true) => DenseElementsAttribute::from_f64s(vector, &[value as f64]).into(),
            (Some(vector), false) => DenseElementsAttribute::from_i64s(vector, &[value]).into(),
            (None, true) => FloatAttribute::new(ty, value as f64).into(),
            (None, false) => IntegerAttribute::new(ty, value).into(),
        };
        self.literal(ty, constant)
    }

    pub(super) fn poison(&mut self, ty: Type<'c>) -> Value {
        self.yielding::<llvm::PoisonOperation>(&[], ty)
    }

    pub(super) fn icmp(&mut self, predicate: IntegerPredicate, lhs: Value, rhs: Value) -> Value {
        llvm::ICmpOperation::builder(self.location)
            .predicate(predicate)
            .lhs(lhs)
            .rhs(rhs)
            .build(&mut self.emitter)
            .res(self)
    }

    pub(super) fn choose(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.apply::<llvm::SelectOperation>(&[condition, then, otherwise])
    }

    /// Truncates or extends an integer, or leaves it.
    pub(super) fn resize(&mut self, value: Value, ty: Type<'c>, is_signed: bool) -> Value {
        match ty.element_type_or_self().bit_width().cmp(&value.ty(self).element_type_or_self().bit_width()) {
            std::cmp::Ordering::Equal => value,
            std::cmp::Ordering::Less => self.yielding::<llvm::TruncOperation>(&[value], ty),
            std::cmp::Ordering::Greater if is_signed => self.yielding::<llvm::SExtOperation>(&[value], ty),
            std::cmp::Ordering::Greater => self.yielding::<llvm::ZExtOperation>(&[value], ty),
        }
    }

    pub(super) fn bitcast(&mut self, value: Value, ty: Type<'c>) -> Value {
        if value.ty(self) == ty { value } else { self.yielding::<llvm::BitcastOperation>(&[value], ty) }
    }

    pub(super) fn extract(&mut self, aggregate: Value, position: &[i64]) -> Value {
        let (ty, position) =
            (types::member(aggregate.ty(self), position), DenseArrayAttribute::i64s(self.context(), position));
        self.with::<llvm::ExtractValueOperation>(&[aggregate], &[ty], &[("position", *position)]).results(self)[0]
    }

    pub(super) fn insert(&mut self, aggregate: Value, position: &[i64], value: Value) -> Value {
        let (ty, position) = (aggregate.ty(self), DenseArrayAttribute::i64s(self.context(), position));
        self.with::<llvm::InsertValueOperation>(&[aggregate, value], &[ty], &[("position", *position)]).results(self)[0]
    }

    /// The first `count` fields of a structure.
    pub(super) fn fields(&mut self, structure: Value, count: usize) -> Vec<Value> {
        (0..count as i64).map(|field| self.extract(structure, &[field])).collect()
    }

    /// A `getelementptr`. `None` among `indices` stands for the next of `dynamic`.
    pub(super) fn address(
        &mut self,
        base: Value,
        element: Type<'c>,
        indices: &[Option<i32>],
        dynamic: &[Value],
    ) -> Value {
        let indices: Vec<i32> = indices.iter().map(|it| it.unwrap_or(llvm::GEPOperation::DYNAMIC_INDEX)).collect();
        let (ty, indices) = (base.ty(self), DenseArrayAttribute::i32s(self.context(), &indices));
        let attributes = [("rawConstantIndices", *indices), ("elem_type", *TypeAttribute::new(element))];
        self.with::<llvm::GEPOperation>(&[&[base], dynamic].concat(), &[ty], &attributes).results(self)[0]
    }

    /// The address `count` elements further.
    pub(super) fn advance(&mut self, base: Value, element: Type<'c>, count: Value) -> Value {
        self.address(base, element, &[None], &[count])
    }

    /// The bytes that so many elements take, or one, whatever the target's layout.
    pub(super) fn size_of(&mut self, element: Type<'c>, count: Option<Value>) -> Value {
        let context = self.context();
        let null = self.yielding::<llvm::ZeroOperation>(&[], types::pointer(context));
        let end = self.address(null, element, &[count.is_none().then_some(1)], count.as_slice());
        self.yielding::<llvm::PtrToIntOperation>(&[end], self.word_type())
    }

    pub(super) fn alloca(&mut self, element: Type<'c>, count: Value) -> Value {
        let room = llvm::AllocaOperation::builder(self.location).array_size(count).elem_type(element);
        room.res(types::pointer(self.context())).build(&mut self.emitter).res(self)
    }

    /// The address of a copy of a value, in the frame.
    pub(super) fn spill(&mut self, value: Value) -> Value {
        let one = self.word(1);
        let room = self.alloca(value.ty(self), one);
        self.store(value, room);
        room
    }

    pub(super) fn load(&mut self, ty: Type<'c>, address: Value) -> Value {
        self.yielding::<llvm::LoadOperation>(&[address], ty)
    }

    pub(super) fn store(&mut self, value: Value, address: Value) -> Operation {
        self.with::<llvm::StoreOperation>(&[value, address], &[], &[])
    }

    pub(super) fn copy_bytes(&mut self, target: Value, source: Value, count: Value) {
        llvm::MemcpyOperation::builder(self.location)
            .dst(target)
            .src(source)
            .len(count)
            .is_volatile(false)
            .build(&mut self.emitter);
    }

    pub(super) fn address_of(&mut self, name: &str, ty: Type<'c>) -> Value {
        llvm::AddressOfOperation::builder(self.location).global_name(name).res(ty).build(&mut self.emitter).res(self)
    }

    /// Without a name, the first operand is the function. A `void` call has no result.
    pub(super) fn call(&mut self, name: Option<&str>, operands: &[Value], result: Type<'c>) -> Operation {
        let mut state = OperationState::new(llvm::CallOperation::definition(), self.location);
        state.set_operand_field(0, operands);
        state.set_operand_field(1, &[]);
        state.set_attribute("op_bundle_sizes", DenseArrayAttribute::i32s(self.context(), &[]));
        state.set_result_types(Some(result).filter(|it| !it.is::<VoidType>()).as_slice());
        if let Some(name) = name {
            state.set_attribute("callee", marlstone_ir::FlatSymbolRefAttribute::new(self.context(), name));
        }
        self.create(&state)
    }

    /// Calls a function of the C library, which is declared at the start of the module unless it has that name already.
    pub(super) fn call_library(&mut self, name: &str, operands: &[Value], result: Option<Type<'c>>) -> Operation {
        let result = result.unwrap_or_else(|| *VoidType::new(self.context()));
        if self.resolve(name).is_none() {
            let ty = types::signature(result, &operands.iter().map(|it| it.ty(self)).collect::<Vec<_>>());
            self.declare(|e| *e.function(name, ty));
        }
        self.call(Some(name), operands, result)
    }

    /// The address of a new constant with these bytes and a zero.
    pub(super) fn text(&mut self, stem: &str, bytes: &[u8]) -> Option<Value> {
        let (context, table) = (self.context(), self.source.nearest_symbol_table(self)?);
        let (shape, byte) = ([bytes.len() as i64 + 1], Type::i8(context));
        let (ty, name) = (types::nested_arrays(&shape, byte), self.unused_name(table, stem));
        let text =
            DenseElementsAttribute::from_bytes(RankedTensorType::new(&shape, byte, None), [bytes, &[0]].concat());
        self.declare(|e| {
            let global = e.global(&name, ty, llvm::Linkage::Private, Some(text.into()));
            global.set_attribute(e, "constant", Attribute::unit(context));
            *global
        });
        let global = self.address_of(&name, types::pointer(context));
        Some(self.address(global, ty, &[Some(0)], &[]))
    }

    /// A function with no body yet.
    pub(super) fn function(&mut self, name: &str, ty: llvm::LlvmFunctionType<'c>) -> llvm::LLVMFuncOperation {
        let body = self.create_region();
        llvm::LLVMFuncOperation::builder(self.location)
            .sym_name(name)
            .function_type(ty)
            .body(body)
            .build(&mut self.emitter)
    }

    pub(super) fn global(
        &mut self,
        name: &str,
        ty: Type<'c>,
        linkage: llvm::Linkage,
        value: Option<Attribute<'c>>,
    ) -> llvm::GlobalOperation {
        let initializer = self.create_region();
        let global = llvm::GlobalOperation::builder(self.location).sym_name(name).global_type(ty).linkage(linkage);
        let global = global.initializer(initializer).build(&mut self.emitter);
        global.set_value(self, value);
        global
    }

    pub(super) fn resolve(&mut self, name: &str) -> Option<Operation> {
        self.symbols.resolve_name(&self.emitter, self.source, name)
    }

    pub(super) fn unused_name(&mut self, table: Operation, stem: &str) -> String {
        self.symbols.unused_name(&self.emitter, table, stem)
    }

    /// Builds a symbol at the start of the module.
    pub(super) fn declare(&mut self, build: impl FnOnce(&mut Llvm<'_, 'c>) -> Operation) {
        let table = self.source.nearest_symbol_table(self).and_then(|it| it.regions(self)[0].entry_block(self));
        if let Some(block) = table {
            let symbol = self.at(InsertionPoint::Start(block), build);
            self.record(symbol);
        }
    }

    pub(super) fn record(&mut self, symbol: Operation) {
        self.symbols.record(&self.emitter, symbol);
    }

    /// Whether the source's region may have more blocks.
    pub(super) fn may_branch(&self) -> Option<()> {
        self.source.parent_operation(self).filter(|it| !it.has(self, Traits::SingleBlock)).map(drop)
    }

    /// A new block in the source's region: before another, or last.
    pub(super) fn block(&mut self, arguments: &[Type<'c>], before: Option<Block>) -> Option<Block> {
        let (region, location) = (self.source.parent_region(self)?, self.location);
        let block = region.add_block(self, arguments, location);
        if before.is_some() {
            block.detach(self);
            region.insert_block(self, block, before);
        }
        Some(block)
    }

    pub(super) fn fork(
        &mut self,
        condition: Value,
        then: (Block, &[Value]),
        otherwise: (Block, &[Value]),
    ) -> Operation {
        let fork = llvm::CondBrOperation::builder(self.location).condition(condition);
        let fork = fork.true_dest(then.0).true_dest_operands(then.1);
        *fork.false_dest(otherwise.0).false_dest_operands(otherwise.1).build(&mut self.emitter)
    }

    pub(super) fn jump(&mut self, block: Block, operands: &[Value]) {
        llvm::BrOperation::builder(self.location).dest(block).dest_operands(operands).build(&mut self.emitter);
    }
}

impl<'a, 'c> Deref for Llvm<'a, 'c> {
    type Target = Emitter<'a, 'c>;

    fn deref(&self) -> &Self::Target {
        &self.emitter
    }
}

impl DerefMut for Llvm<'_, '_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.emitter
    }
}
