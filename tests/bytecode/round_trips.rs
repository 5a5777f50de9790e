use std::fs;

use marlstone::ir::{DenseElementsAttribute, DenseResourceAttribute};

use crate::*;

#[test]
fn each_version_holds_the_whole_program() {
    let expected = text_of(PROGRAM, true).unwrap();
    for version in 0..=bytecode::NEWEST_VERSION {
        let stored = fs::read(format!("tests/stored/bytecode_0_to_6/version_{version}.mlirbc")).unwrap();
        assert_eq!(text_of(&stored, true).unwrap(), expected, "stored version {version}");
        assert_eq!(text_of(&bytecode_of(PROGRAM, version).unwrap(), true).unwrap(), expected, "version {version}");
    }
    assert!(bytecode_of(PROGRAM, 7).unwrap_err().message().contains("no bytecode version 7"));
}

#[test]
fn what_mlir_opt_wrote_is_the_same_program() {
    // mlir-opt drops the resources of tools that it does not know.
    let before_resources_of_tools = |text: String| text.split("\n  }").collect::<Vec<_>>()[..3].concat();
    let expected = before_resources_of_tools(text_of(PROGRAM, true).unwrap());
    assert!(expected.contains("weights: \"0x1000"));
    assert_eq!(before_resources_of_tools(text_of(BY_MLIR_OPT, true).unwrap()), expected);
}

#[test]
fn every_dialects_test_files_survive() {
    let mut count = 0;
    let folders = fs::read_dir("tests/dialects").unwrap().map(|entry| entry.unwrap().path());
    for path in folders.flat_map(|folder| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())) {
        let text = fs::read_to_string(&path).unwrap();
        if path.extension().is_none_or(|it| it != "mlir") || text.contains("expected-error") {
            continue;
        }
        for part in text.split("// -----").map(str::as_bytes) {
            let expected = text_of(part, true).unwrap();
            for version in [0, 5, 6] {
                match bytecode_of(part, version) {
                    Ok(file) => assert_eq!(text_of(&file, true).unwrap(), expected, "{path:?}, version {version}"),
                    Err(error) => assert!(version == 0 && error.message().contains("needs bytecode version 5")),
                }
            }
            count += 1;
        }
    }
    assert!(count > 20, "only {count} programs were tried");
}

#[test]
fn attributes_that_are_stored_as_text_share_what_they_shared() {
    let text = br#"
        #domain = #llvm.alias_scope_domain<id = distinct[0]<>>
        "my.op"() {
          a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>,
          b = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>,
          c = distinct[2]<>,
          d = #dlti.dl_entry<"key", dense_resource<inner> : tensor<1xi8>>
        } : () -> ()
        {-# dialect_resources: {builtin: {inner: "0x0100000007"}} #-}"#;
    assert_eq!(text_of(&bytecode_of(text, 6).unwrap(), false).unwrap(), text_of(text, false).unwrap());
}

#[test]
fn the_order_of_uses_is_kept() {
    let context = context();
    let mut ir = Arena::new(&context);
    let text = br#"%a, %b = "my.make"() : () -> (i1, i1)
        "my.first"(%b, %b) : (i1, i1) -> ()
        "my.second"(%b) : (i1) -> ()
        "my.third"(%b) : (i1) -> ()"#;
    let module = read(text, &mut ir).unwrap();
    let operations: Vec<Operation> = module.walk(&ir).collect();
    let value = operations[1].results(&ir)[1];
    operations[3].set_operand(&mut ir, 0, value);
    operations[2].set_operand(&mut ir, 0, value);

    let copy = read(&bytecode::write(module, &ir).unwrap(), &mut ir).unwrap();
    let copied = copy.walk(&ir).nth(1).unwrap().results(&ir)[1];
    let uses: Vec<_> = copied.uses(&ir).map(|it| (it.operation.name(&ir), it.index)).collect();
    assert_eq!(uses, [("my.first", 0), ("my.second", 0), ("my.third", 0), ("my.first", 1)]);
}

#[test]
fn large_constants_stay_in_the_file() {
    let hex: String = (0..5000).map(|index| format!("{:02X}", index % 251)).collect();
    let text = format!(
        r#"module attributes {{my.dense = dense<"0x{hex}"> : tensor<5000xi8>, my.blob = dense_resource<w> : tensor<5000xi8>}} {{}}
        {{-# dialect_resources: {{builtin: {{w: "0x40000000{hex}"}}}} #-}}"#
    );
    let file = SharedBytes::from(bytecode_of(text.as_bytes(), 6).unwrap());
    let context = context();
    let mut ir = Arena::new(&context);
    let module = parser::parse_module(&mut ir, Source::bytecode("-", &file)).unwrap();
    let dense: DenseElementsAttribute = module.attribute(&ir, "my.dense").unwrap().cast().unwrap();
    let resource: DenseResourceAttribute = module.attribute(&ir, "my.blob").unwrap().cast().unwrap();
    let blob = resource.blob().unwrap();
    assert_eq!(dense.bytes(), blob.bytes);
    assert!(file.as_ptr_range().contains(&dense.bytes().as_ptr()));
    assert!(file.as_ptr_range().contains(&blob.bytes.as_ptr()));
    assert_eq!((blob.bytes.as_ptr().addr() - file.as_ptr().addr()) % 64, 0);
}

#[test]
fn the_deepest_input_fits_a_small_stack() {
    let regions = format!("{}{}", "\"my.nest\"() ({\n".repeat(590), "}) : () -> ()\n".repeat(590));
    let aliases: String = (0..1000).map(|depth| format!("#a{} = [#a{depth}]\n", depth + 1)).collect();
    for text in [regions, format!("#a0 = 1\n{aliases}module attributes {{my.deep = #a1000}} {{}}")] {
        let file = bytecode_of(text.as_bytes(), 6).unwrap();
        assert_eq!(text_of(&file, false).unwrap(), text_of(text.as_bytes(), false).unwrap());
    }
}

#[test]
fn an_operation_that_needs_its_surroundings_is_refused() {
    let context = context();
    let mut ir = Arena::new(&context);
    let module = read(b"func.func @f(%x: i1) -> i1 { return %x : i1 }", &mut ir).unwrap();
    let error = bytecode::write(module.walk(&ir).last().unwrap(), &ir).unwrap_err();
    assert!(error.message().contains("uses a value from outside"), "{error}");
}

#[test]
fn the_location_of_a_masked_operation_gets_an_alias() {
    let text = b"func.func @f(%mask: vector<2xi1>, %x: vector<2xf32>) {
        %0 = vector.mask %mask { vector.reduction <add>, %x : vector<2xf32> into f32 } : vector<2xi1> -> f32
        return
    }";
    let printed = text_of(&bytecode_of(text, 6).unwrap(), true).unwrap();
    assert!(printed.contains("#loc5 = loc(\"-\":2:34)"), "{printed}");
}
