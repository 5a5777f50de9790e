use melior::{
    ContextRef, GreedyRewriteDriverConfig, StringRef, ThreadPool,
    diagnostic::DiagnosticHandlerId,
    dialect::{DialectHandle, DialectRegistry},
    ir::{
        block::BlockArgument,
        operation::{OperationLike, OperationPrintingFlags, OperationRefMut, OperationResult},
        r#type::TypeId,
        *,
    },
    pass::{self, OperationPassManager, Pass, PassManager},
};

use crate::{block, context, find, named};

#[test]
fn borrowed_handles_come_back_from_their_raw_form() {
    macro_rules! round_trip {
        ($($type:ident $(and $optional:ident)? = $value:expr;)*) => {$(
            let value = $value;
            assert_eq!(unsafe { $type::from_raw(value.to_raw()) }, value);
            $(assert_eq!(unsafe { $type::$optional(value.to_raw()) }, Some(value));)?
        )*};
    }
    let context = context();
    let mut module = Module::parse(&context, "%0 = \"x.a\"() ({ ^bb0(%a: i1): }) : () -> i1").unwrap();
    round_trip! { OperationRefMut and from_option_raw = module.as_operation_mut(); }
    let operation = find(&module, "x.a");
    let (result, inner) = (operation.result(0).unwrap(), operation.region(0).unwrap());
    let argument = inner.first_block().unwrap().argument(0).unwrap();
    round_trip! {
        AffineExpr = AffineExpr::dim(&context, 0);
        AffineMap = AffineMap::empty(&context);
        Attribute and from_option_raw = Attribute::unit(&context);
        BlockRef and from_option_raw = module.body();
        Identifier = operation.name();
        Location = operation.location();
        OperationRef and from_option_raw = operation;
        RegionRef and from_option_raw = inner;
        StringRef = StringRef::new("a");
        Type and from_option_raw = result.r#type();
        TypeId = result.r#type().id();
        Value = Value::from(result);
    }
    unsafe {
        assert_eq!(Value::from(OperationResult::from_raw(result.to_raw())), result.into());
        assert_eq!(Value::from(BlockArgument::from_raw(argument.to_raw())), argument.into());
        assert_eq!(OperationRef::from_raw(OperationLike::to_raw(&operation)).to_ref(), &*operation);
        assert_eq!(ContextRef::from_raw(context.to_raw()).to_ref(), &context);
        assert_eq!(DialectHandle::from_raw(DialectHandle::cf().to_raw()).namespace(), StringRef::new("cf"));
        let handler = context.attach_diagnostic_handler(|_| true).to_raw();
        assert_eq!(DiagnosticHandlerId::from_raw(handler).to_raw(), handler);
    }
}

#[test]
fn ownership_passes_through_raw_handles() {
    let context = context();
    unsafe {
        let operation = Operation::from_raw(named(&context, "x.a").into_raw());
        assert_eq!(Operation::from_option_raw(operation.into_raw()).unwrap().to_string(), "\"x.a\"() : () -> ()\n");
        let block = Block::from_raw(block(&context, &["i1"]).into_raw());
        assert_eq!(BlockRef::from_raw(block.to_raw()).argument_count(), 1);
        assert_eq!(RegionRef::from_raw(Region::new().into_raw()).first_block(), None);

        let raw = std::mem::ManuallyDrop::new(Module::new(Location::unknown(&context))).to_raw();
        let raw = std::mem::ManuallyDrop::new(Module::from_raw(raw)).to_raw();
        assert!(Module::from_option_raw(raw).unwrap().as_operation().verify());

        let manager = PassManager::from_raw(PassManager::new(&context).into_raw());
        let outermost = OperationPassManager::from_raw(manager.as_operation_pass_manager().to_raw());
        outermost.add_pass(Pass::from_raw(pass::transform::create_cse().to_raw()));
        assert_eq!(manager.as_operation_pass_manager().to_string(), "any(cse)");
    }
}

#[test]
fn objects_have_raw_handles_of_their_own() {
    macro_rules! distinct {
        ($($new:expr),*) => {$(
            let pair = [(Box::new($new), 0_u8), (Box::new($new), 0)];
            let [first, again, second] = [0, 0, 1].map(|index| format!("{:?}", pair[index].0.to_raw()));
            assert!(first == again && (first != second || size_of_val(&*pair[0].0) == 0));
        )*};
    }
    let context = context();
    distinct!(DialectRegistry::new(), GreedyRewriteDriverConfig::new(), OperationPrintingFlags::new());
    distinct!(PassManager::new(&context), ThreadPool::new());
}
