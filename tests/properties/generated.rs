//! Printing and then parsing gives the same IR, on random trees of builtin types and attributes.

use fastrand::Rng;
use marlstone::{
    ir::{number::ApInt, *},
    parser::{self, PrintOptions},
};

struct Generator<'c> {
    context: &'c Context,
    random: Rng,
}

impl<'c> Generator<'c> {
    fn some<T>(&mut self, most: usize, mut make: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.random.usize(..=most)).map(|_| make(self)).collect()
    }

    fn string(&mut self) -> StringAttribute<'c> {
        let bytes = self.some(4, |it| if it.random.bool() { it.random.u8(..) } else { it.random.alphanumeric() as u8 });
        StringAttribute::new(self.context, [b"s", &bytes[..]].concat())
    }

    fn scalar(&mut self) -> Type<'c> {
        use FloatFormat::*;
        match self.random.u8(..4) {
            0 => Type::index(self.context),
            1 => *IntegerType::unsigned(self.context, self.random.u32(2..100)),
            2 => Type::integer(self.context, self.random.u32(1..100)),
            _ => Type::float(self.context, self.random.choice([F16, BF16, F32, F64, F128]).unwrap()),
        }
    }

    fn ty(&mut self, depth: u8) -> Type<'c> {
        let shape = self.some(3, |it| it.random.choice([DYNAMIC, 0, 1, 12]).unwrap());
        match self.random.u8(..if depth == 0 { 3 } else { 5 }) {
            0 => self.scalar(),
            1 => *RankedTensorType::new(&shape, self.scalar(), None),
            2 => *VectorType::new(&self.some(2, |it| it.random.i64(1..9)), self.scalar()),
            3 => *TupleType::new(self.context, self.some(3, |it| it.ty(depth - 1))),
            _ => *FunctionType::new(
                self.context,
                self.some(2, |it| it.ty(depth - 1)),
                self.some(2, |it| it.ty(depth - 1)),
            ),
        }
    }

    fn bits(&mut self, ty: Type) -> ApInt {
        ApInt::from_u128(ty.bit_width().unwrap_or(64), self.random.u128(..) >> self.random.choice([0, 0, 125]).unwrap())
    }

    fn attribute(&mut self, depth: u8) -> Attribute<'c> {
        let scalar = self.scalar();
        match self.random.u8(..if depth == 0 { 5 } else { 7 }) {
            0 if scalar.is_float() => *FloatAttribute::from_bits(scalar, self.bits(scalar).low_bits_128()),
            0 => *IntegerAttribute::from_bits(scalar, self.bits(scalar)),
            1 => *self.string(),
            2 => *SymbolRefAttribute::new(self.string(), self.some(2, Self::string)),
            3 => *TypeAttribute::new(self.ty(2)),
            4 => {
                let shape = self.some(2, |it| it.random.choice([0, 1, 2, 11]).unwrap());
                let numbers: Vec<ApInt> = (0..shape.iter().product()).map(|_: i64| self.bits(scalar)).collect();
                *DenseElementsAttribute::from_bits(RankedTensorType::new(&shape, scalar, None), numbers)
            }
            5 => *ArrayAttribute::new(self.context, self.some(3, |it| it.attribute(depth - 1))),
            _ => *self.dictionary(depth - 1),
        }
    }

    fn dictionary(&mut self, depth: u8) -> DictionaryAttribute<'c> {
        let (empty, entries) =
            (DictionaryAttribute::empty(self.context), self.some(3, |it| (it.string(), it.attribute(depth))));
        entries.into_iter().fold(empty, |all, (name, value)| all.with(name.bytes(), value))
    }

    fn location(&mut self, depth: u8) -> Location<'c> {
        match self.random.u8(..if depth == 0 { 2 } else { 5 }) {
            0 => Location::unknown(self.context),
            1 => Location::file_line_column(self.string(), self.random.u32(..), self.random.u32(..9)),
            2 => Location::name(self.string(), self.location(depth - 1)),
            3 => Location::call_site(self.location(depth - 1), self.location(depth - 1)),
            _ => Location::fused(self.context, self.some(3, |it| it.location(depth - 1)), None),
        }
    }

    fn fill(&mut self, ir: &mut Arena<'c>, block: Block, mut visible: Vec<Value>, depth: u8) {
        visible.extend(block.arguments(ir));
        for _ in 0..self.random.usize(1..5) {
            let mut state = OperationState::named("test.any", self.location(2));
            state.add_operands(
                &self.some(3, |it| it.random.choice(&visible).copied()).into_iter().flatten().collect::<Vec<_>>(),
            );
            state.add_results(&self.some(3, |it| it.ty(2)));
            state.set_discardable_attributes(self.dictionary(2));
            for _ in 0..self.random.u8(..=depth) {
                let region = ir.create_region();
                let inner = region.add_block(ir, &self.some(2, |it| it.ty(1)), self.location(1));
                self.fill(ir, inner, visible.clone(), depth - 1);
                state.add_region(region);
            }
            let operation = ir.create_operation(&state);
            block.append(ir, operation);
            visible.extend(operation.results(ir));
        }
    }
}

#[test]
fn parsing_undoes_printing() {
    let context = marlstone::context();
    context.set_allows_unregistered_dialects(true);
    let options = PrintOptions::new().debug_info(true);
    for seed in 0..300 {
        let (mut ir, mut generator) =
            (Arena::new(&context), Generator { context: &context, random: Rng::with_seed(seed) });
        let module = builtin::ModuleOperation::empty(&mut ir, Location::unknown(&context));
        let body = module.body(&ir);
        generator.fill(&mut ir, body, Vec::new(), 2);
        let text = parser::print_with(module, &ir, options).to_string();
        let copy = parser::parse_module(&mut ir, &text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert!(module.is_equivalent(&ir, *copy, &ir), "{text}");
        assert!(
            module.walk(&ir).zip(copy.walk(&ir)).all(|(one, other)| one.location(&ir) == other.location(&ir)),
            "{text}"
        );
    }
}
