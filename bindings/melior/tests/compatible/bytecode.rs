use melior::{
    Context, Error,
    ir::{BytecodeWriterConfig, Module, operation::OperationLike},
};

#[test]
fn a_module_is_written_in_the_chosen_version() {
    let context = Context::new();
    let module = Module::parse(&context, "module @kept {}").unwrap();
    assert!(module.as_operation().write_bytecode().starts_with(b"ML\xEFR\x0D"));

    let config = BytecodeWriterConfig::new();
    config.set_desired_emit_version(1);
    assert!(module.as_operation().write_bytecode_with_config(&config).unwrap().starts_with(b"ML\xEFR\x03"));
    config.set_desired_emit_version(99);
    assert_eq!(module.as_operation().write_bytecode_with_config(&config), Err(Error::WriteBytecode));
}
