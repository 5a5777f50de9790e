use marlstone_ir::{
    Location,
    display::{DisplayOptions, Printer},
};
use marlstone_parser::aliases::resolve;

use crate::{check, check_refused, context, read};

const OPTIONS: DisplayOptions = DisplayOptions { aliases: true, elide_elements_above: None };

fn file_of(source: &str) -> String {
    let context = context();
    let mut printer = Printer::new(&context, OPTIONS);
    printer.attribute(read(&context, source).unwrap());
    printer.text("\n");
    String::from_utf8(resolve(&context, OPTIONS, vec![printer.into_parts()]).concat()).unwrap()
}

#[test]
fn aliases_are_defined_once_before_use() {
    check("#a = 1 : i8 !a = f32 #b = [#a, !a] #b => [1 : i8, f32]");
    check_refused(
        "
        #a = 1 #a = 2 #a => already defined
        !a = i1 !a = i2 !a => already defined
        #a.b = 1 2 => dialect
        #a = [#a] 1 => not defined
        ",
    );
}

#[test]
fn definitions_are_sorted_by_depth_then_name() {
    let printed = file_of(
        "[distinct[5]<[affine_map<() -> (1)>]>, distinct[6]<affine_set<() : ()>>, affine_map<() -> (2)>, distinct[9]<>]",
    );
    let expected = "#map = affine_map<() -> (1)>\n#map1 = affine_map<() -> (2)>\n#set = affine_set<() : (0 == 0)>\n\
                    #distinct = distinct[0]<#set>\n#distinct1 = distinct[1]<[#map]>\n\
                    [#distinct1, #distinct, #map1, distinct[2]<>]\n";
    assert_eq!(printed, expected);
}

#[test]
fn only_locations_of_operations_alone_are_deferred() {
    let context = context();
    let location = |text| Location::from_attribute(read(&context, text).unwrap()).unwrap();
    let mut printer = Printer::new(&context, OPTIONS);
    printer.operation_location(location(r#"loc("f"("a":1:1))"#));
    printer.argument_location(location(r#"loc("a":1:1)"#));
    printer.text("\n");
    let printed = String::from_utf8(resolve(&context, OPTIONS, vec![printer.into_parts()]).concat()).unwrap();
    assert_eq!(printed, "#loc = loc(\"a\":1:1)\nloc(#loc1)loc(\"a\":1:1)\n#loc1 = loc(\"f\"(#loc))\n");
}

#[test]
fn used_resources_are_printed_last() {
    let printed = file_of(
        r#"dense_resource<used> : tensor<2xi8>
        {-# dialect_resources: { builtin: { unused: "0x01000000", used: "0x040000000aff" } },
            external_resources: { tool: { flag: true } } #-}"#,
    );
    let expected = "dense_resource<used> : tensor<2xi8>\n\n\
                    {-#\n  dialect_resources: {\n    builtin: {\n      used: \"0x040000000AFF\"\n    }\n  }\n#-}\n";
    assert_eq!(printed, expected);
    let empty =
        file_of(r#"dense_resource<a> : tensor<0xi8> {-# dialect_resources: { builtin: { a: "0x04000000" } } #-}"#);
    assert!(empty.contains(r#"a: "0x00000000""#), "{empty}");
    check_refused(
        r#"
        1 {-# dialect_resources: { builtin: { a: "0x03000000" } } #-} => power of two
        1 {-# dialect_resources: { other: {} } #-} => no resources
        1 {-# other: {} #-} => dialect_resources
        "#,
    );
}
