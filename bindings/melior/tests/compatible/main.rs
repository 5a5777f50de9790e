//! Behaviour that melior and this crate share. `compare/run.sh test` runs the same files on melior.

#![allow(unsafe_code, clippy::undocumented_unsafe_blocks)]

extern crate marlstone_melior as melior;

/// The names of those `is_` methods that hold, without the prefix.
macro_rules! passed {
    ($it:expr, $($test:ident)*) => {{
        let outcomes = [$((&stringify!($test)[3..], $it.$test())),*];
        outcomes.iter().filter(|outcome| outcome.1).map(|outcome| outcome.0).collect::<Vec<_>>().join(" ")
    }};
}

mod affine;
mod attributes;
mod blocks;
mod bytecode;
mod context;
mod dialects;
mod engine;
mod helpers;
mod llvm;
mod ods;
mod operations;
mod passes;
mod raw;
mod rewriting;
mod types;

use melior::{
    Context,
    dialect::{DialectRegistry, func},
    ir::{
        Attribute, Block, BlockLike, Location, Module, Operation, OperationRef, Region, RegionLike, Type, Value,
        attribute::{StringAttribute, TypeAttribute},
        operation::{OperationBuilder, OperationLike, WalkOrder, WalkResult},
        r#type::FunctionType,
    },
    utility::{register_all_dialects, register_all_llvm_translations},
};

fn context() -> Context {
    let registry = DialectRegistry::new();
    register_all_dialects(&registry);
    let context = Context::new_with_registry(&registry, false);
    context.load_all_available_dialects();
    context.set_allow_unregistered_dialects(true);
    register_all_llvm_translations(&context);
    context
}

fn ty<'c>(context: &'c Context, text: &str) -> Type<'c> {
    Type::parse(context, text).unwrap()
}

fn attribute<'c>(context: &'c Context, text: &str) -> Attribute<'c> {
    Attribute::parse(context, text).unwrap()
}

fn block<'c>(context: &'c Context, types: &[&str]) -> Block<'c> {
    Block::new(&types.iter().map(|text| (ty(context, text), Location::unknown(context))).collect::<Vec<_>>())
}

fn arguments<'c, 'a, const N: usize>(block: &Block<'c>) -> [Value<'c, 'a>; N]
where
    'c: 'a,
{
    std::array::from_fn(|index| block.argument(index).unwrap().into())
}

fn region<'c>(blocks: impl IntoIterator<Item = Block<'c>>) -> Region<'c> {
    let region = Region::new();
    blocks.into_iter().for_each(|block| _ = region.append_block(block));
    region
}

fn named<'c>(context: &'c Context, name: &str) -> Operation<'c> {
    OperationBuilder::new(name, Location::unknown(context)).build().unwrap()
}

/// The first operation of that name.
fn find<'c, 'a>(module: &'a Module<'c>, name: &str) -> OperationRef<'c, 'a> {
    let mut found = None;
    module.as_operation().walk(WalkOrder::PreOrder, |operation| {
        if operation.name().as_string_ref().as_str() != Ok(name) {
            return WalkResult::Advance;
        }
        found = Some(operation.to_raw());
        WalkResult::Interrupt
    });
    unsafe { OperationRef::from_raw(found.unwrap()) }
}

/// Text with each run of white space as one space.
fn flat(text: impl ToString) -> String {
    text.to_string().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Puts the blocks in a function, verifies it, and gives the lines of its body.
fn body<'c>(context: &'c Context, blocks: impl IntoIterator<Item = Block<'c>>) -> Vec<String> {
    use melior::ir::ValueLike;
    let (region, location) = (region(blocks), Location::unknown(context));
    let entry = region.first_block().unwrap();
    if entry.terminator().is_none() {
        entry.append_operation(func::r#return(&[], location));
    }
    let inputs: Vec<Type> = (0..entry.argument_count()).map(|index| entry.argument(index).unwrap().r#type()).collect();
    let signature = TypeAttribute::new(FunctionType::new(context, &inputs, &[]).into());
    let function = func::func(context, StringAttribute::new(context, "f"), signature, region, &[], location);
    let text = function.to_string();
    assert!(function.verify(), "{text}");
    let lines: Vec<String> = text.lines().map(|line| line.trim().to_owned()).collect();
    lines[1..lines.len() - 1].iter().filter(|line| *line != "return").cloned().collect()
}
