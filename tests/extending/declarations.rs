use marlstone::{
    dialects::{arith, support::function},
    ir::{
        Arena, Attachment, Attribute, Context, Dialect, Interface, Location, MemRefType, OperationState, Result, Type,
        bail,
        definition::{Attributes, Types},
        ensure,
    },
    parser::{self, prelude::*},
};

use crate::read;

types! {
    /// A named wrapper.
    type Tagged = "own.tagged" {
        parameters { name: Str, type: AnyType }
        syntax: format("`<` $name `,` $type `>`"),
    }
}

operations! {
    group own_operations;

    /// Its result type is inferred, from an i32 only.
    op Widen = "own.widen" {
        operands { input: ANY_TYPE }
        inferred results { result: SIGNLESS_INTEGER }
        infer: widen,
    }

    /// Has fields whose names Rust or the view would claim.
    op Declare = "own.declare" {
        operands { type: INDEX }
        attributes { name: Str }
        syntax: format("$name `of` $type attr-dict"),
    }

    /// Has them the other way round.
    op Alias = "own.alias" {
        attributes { type: AnyType }
        results { name: INDEX }
    }

    /// A function.
    op Kernel = "own.kernel" {
        attributes {
            sym_name: SymbolName,
            function_type: FunctionSignature,
            sym_visibility?: Str,
            arg_attrs?: ArrayOf<Dictionary>,
            res_attrs?: ArrayOf<Dictionary>,
        }
        regions { body: ANY_REGION }
        traits { IsolatedFromAbove, Symbol }
        implements { function::CALLABLE }
        syntax: custom(function::parse, function::print),
        verify: function::verify,
    }

    /// Ends a kernel.
    op Give = "own.give" {
        operands { values*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        syntax: format("attr-dict ($values^ `:` type($values))?"),
        verify: function::verify_return,
    }

    /// Calls a kernel.
    op Launch = "own.launch" {
        operands { arguments*: ANY_TYPE }
        attributes { callee: FlatSymbolRef }
        results { results*: ANY_TYPE }
        implements { Call { callee: "callee", arguments: "arguments" }, SymbolUses(function::verify_call) }
        syntax: format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $results)"),
    }
}

/// What something costs, in a unit of this crate's own.
struct Cost(u32);

impl Interface for Cost {}

static OF_OPERATIONS: &[Attachment] = &[Attachment(arith::AddIOperation::definition(), &Cost(1))];
static OF_TYPES: &[Attachment<Types>] = &[
    Attachment(&Types(|ty| ty.is::<MemRefType>()), &Cost(2)),
    Attachment(&Types(|ty| ty.is::<TaggedType>()), &Cost(3)),
];
static OF_ATTRIBUTES: &[Attachment<Attributes>] = &[Attachment(&Attributes(|it| it.is_elements()), &Cost(4))];
static OF_DIALECTS: &[Attachment<Dialect>] = &[Attachment(
    &arith::DIALECT,
    &AttributeVerifier(|_, _, name, _| {
        ensure!(name != "arith.forbidden", "has a forbidden attribute");
        Ok(())
    }),
)];

dialect! {
    /// A user's dialect.
    Own = "own" {
        operations { own_operations }
        types { TaggedType }
        attaches { OF_OPERATIONS, OF_TYPES, OF_ATTRIBUTES, OF_DIALECTS }
    }
}

fn widen<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    if state.operands()[0].ty(ir) != Type::i32(ir.context()) {
        bail!("needs an i32");
    }
    Ok(vec![Type::i64(ir.context())])
}

fn context() -> Context {
    let context = marlstone::context();
    context.register(&DIALECT);
    context
}

fn error_in(source: &str) -> String {
    let context = context();
    let mut ir = Arena::new(&context);
    parser::parse_module(&mut ir, source).unwrap().verify(&ir).unwrap_err().message().to_owned()
}

#[test]
fn results_must_be_those_that_infer_gives() {
    let widened = |from: &str, to: &str| {
        format!("func.func @f(%a: {from}) {{\n%r = \"own.widen\"(%a) : ({from}) -> {to}\nreturn\n}}")
    };
    read(&mut Arena::new(&context()), &widened("i32", "i64"));
    assert_eq!(error_in(&widened("i32", "i16")), "'own.widen' gives (i64), not (i16)");
    assert_eq!(error_in(&widened("i8", "i64")), "'own.widen' needs an i32");
}

#[test]
fn a_builder_passes_on_why_it_cannot_infer() {
    let context = context();
    let mut ir = Arena::new(&context);
    let location = Location::unknown(&context);
    let block = ir.create_block();
    let float = block.add_argument(&mut ir, Type::f32(&context), location);
    let integer = block.add_argument(&mut ir, Type::i32(&context), location);

    let refusal = WidenOperation::builder(location).input(float).try_build(&mut ir).unwrap_err();
    assert_eq!(refusal.message(), "'own.widen' needs an i32");
    let unfinished = WidenOperation::builder(location).input(float).build(&mut ir);
    assert_eq!(unfinished.verify(&ir).unwrap_err().message(), refusal.message());
    let widen = WidenOperation::builder(location).input(integer).try_build(&mut ir).unwrap();
    assert_eq!(widen.result(&ir).ty(&ir), Type::i64(&context));
}

#[test]
fn fields_may_be_called_name_or_type() {
    let context = context();
    let mut ir = Arena::new(&context);
    let location = Location::unknown(&context);
    let tagged = TaggedType::new(&context, "metres", Type::f32(&context));
    assert_eq!(tagged.to_string(), r#"!own.tagged<"metres", f32>"#);
    assert_eq!((tagged.name(), tagged.r#type()), ("metres", Type::f32(&context)));

    let alias = AliasOperation::builder(location).r#type(*tagged).name(Type::index(&context)).build(&mut ir);
    let declare = DeclareOperation::builder(location).name("x").r#type(alias.name(&ir)).build(&mut ir);
    declare.set_name(&mut ir, "y");
    alias.set_type(&mut ir, Type::i1(&context));
    assert_eq!((declare.name(&ir), declare.r#type(&ir)), ("y", alias.name(&ir)));
    assert_eq!(alias.attribute(&ir, "type").unwrap().to_string(), "i1");
    assert_eq!(WidenOperation::name(), "own.widen");
}

#[test]
fn a_function_of_ones_own_reads_verifies_and_takes_part_in_passes() {
    let program = |returned: &str, argument: &str| {
        format!(
            "own.kernel private @same(%x: i32 {{own.hint}}) -> i32 {{
               %wide = arith.extsi %x : i32 to i64
               own.give {returned}
             }}
             func.func @main() -> i32 {{
               %c = arith.constant 7 : {argument}
               %r = own.launch @same(%c) : ({argument}) -> i32
               return %r : i32
             }}"
        )
    };
    let context = context();
    let mut ir = Arena::new(&context);
    let module = read(&mut ir, &program("%x : i32", "i32"));
    marlstone::passes::SCCP.run(module, &mut ir).unwrap();
    let text = parser::print(module, &ir).to_string();
    assert!(text.contains("own.kernel private @same(%arg0: i32 {own.hint}) -> i32"), "{text}");
    assert!(text.contains("return %c7_i32 : i32"), "{text}");
    assert!(error_in(&program("%wide : i64", "i32")).starts_with("'own.give'"));
    assert!(error_in(&program("%x : i32", "i8")).starts_with("'own.launch'"));
}

#[test]
fn interfaces_attach_to_operations_types_attributes_and_dialects() {
    let context = context();
    let of_type = |text| parser::parse_type(&context, text).unwrap().interface::<Cost>().map(|cost| cost.0);
    assert_eq!(context.interface::<Cost>(arith::AddIOperation::definition()).map(|cost| cost.0), Some(1));
    assert_eq!(["memref<f32>", "!own.tagged<\"a\", i1>", "f32"].map(of_type), [Some(2), Some(3), None]);
    let dense = parser::parse_attribute(&context, "dense<1> : tensor<i8>").unwrap();
    assert_eq!(dense.interface::<Cost>().map(|cost| cost.0), Some(4));
    assert!(Attribute::unit(&context).interface::<Cost>().is_none());
    assert!(error_in("module attributes {arith.forbidden} {}").ends_with("has a forbidden attribute"));

    static LATER: &[Attachment<Types>] = &[Attachment(&Types(|ty| ty.is_shaped()), &Cost(9))];
    context.attach(LATER);
    assert_eq!(of_type("memref<f32>"), Some(9));
    assert!(Type::f32(&marlstone::context()).interface::<Cost>().is_none());
}
