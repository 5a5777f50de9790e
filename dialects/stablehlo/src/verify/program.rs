//! Constants, random bits and composites.

use marlstone_ir::{Arena, IntegerType, Operation, Result, SymbolTables, bail, ensure, interfaces::Callable};

use super::{listed, quantization::quantized, results_fit};
use crate::{CompositeOperation, ConstantOperation, RngBitGeneratorOperation, shapes::have_compatible_shapes};

pub(crate) fn constant(constant: ConstantOperation, ir: &Arena) -> Result<()> {
    let Some(given) = constant.value(ir).ty() else { bail!("needs a value with a type") };
    let result = constant.result(ir).ty(ir);
    let Some(quantized) = quantized(constant.result(ir), ir) else { return results_fit(*constant, &[given], ir) };
    let stored = given.element_type_or_self();
    let is_stored = stored.cast::<IntegerType>().is_some_and(|integer| integer.is_unsigned() != quantized.is_signed())
        && stored.bit_width() == quantized.storage().bit_width();
    ensure!(given == result || is_stored && given.shape() == result.shape(), "cannot hold {result} as {given}");
    Ok(())
}

pub(crate) fn rng_bit_generator(generator: RngBitGeneratorOperation, ir: &Arena) -> Result<()> {
    let (before, after) = (generator.initial_state(ir).ty(ir), generator.output_state(ir).ty(ir));
    ensure!(have_compatible_shapes(before, after), "cannot change its state from {before} to {after}");
    Ok(())
}

pub(crate) fn composite(composite: CompositeOperation, ir: &Arena) -> Result<()> {
    let name = composite.composite_name(ir);
    let is_word = |word: &str, others: &str| {
        !word.is_empty() && word.chars().all(|it| it.is_ascii_alphanumeric() || others.contains(it))
    };
    let is_qualified = name.split_once('.').is_some_and(|(namespace, rest)| {
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && is_word(namespace, "_")
            && rest.split('.').all(|word| is_word(word, "_$"))
    });
    ensure!(is_qualified, "needs a name with a namespace, such as \"my.operation\"");
    Ok(())
}

pub(crate) fn decomposition(composite: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let name = composite.cast::<CompositeOperation>(ir).map_or("", |composite| composite.decomposition(ir));
    let function = symbols.resolve_name(ir, composite, name);
    let Some((function, callable)) = function.and_then(|it| Some((it, it.interface::<Callable>(ir)?))) else {
        bail!("names @{name}, which is no function");
    };
    let arguments = (callable.argument_types)(function, ir);
    let results = (callable.result_types)(function, ir);
    let fits = composite.operand_types(ir).eq(arguments.iter().copied())
        && composite.result_types(ir).eq(results.iter().copied());
    ensure!(fits, "needs the type of @{name}, which is ({}) -> ({})", listed(&arguments), listed(&results));
    Ok(())
}
