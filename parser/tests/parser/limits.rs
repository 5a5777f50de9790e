use marlstone_parser::MAX_NESTING;

use crate::{context, read};

fn refusal(source: &str) -> String {
    read(&context(), source).map(|_| ()).unwrap_err().message().to_owned()
}

#[test]
fn nesting_is_bounded_before_the_stack_is() {
    for (prefix, open, core, close, suffix) in [
        ("", "[", "1", "]", ""),
        ("", "{a = ", "1", "}", ""),
        ("", "tuple<", "i1", ">", ""),
        ("", "tensor<f32, ", "1", ">", ""),
        ("", "(", "i1", ") -> ()", ""),
        ("", "!demo.array<1 x ", "i1", ">", ""),
        ("", "#demo.member<name = \"a\", line = 1, parent = ", "#demo.member<name = \"a\">", ">", ""),
        ("loc(", "\"a\"(", "unknown", ")", ")"),
        ("affine_map<() -> (", "(", "1", ")", ")>"),
        ("affine_map<() -> (", "-", "1", "", ")>"),
    ] {
        let nest = |depth| [prefix, &open.repeat(depth), core, &close.repeat(depth), suffix].concat();
        assert!(!read(&context(), &nest(MAX_NESTING / 2 - 2)).unwrap().to_string().is_empty());
        for depth in [MAX_NESTING - 1, MAX_NESTING + 1] {
            let result = read(&context(), &nest(depth)).map(|attribute| attribute.to_string());
            assert!(
                result.map_or_else(|error| error.message().contains("levels deep"), |_| depth < MAX_NESTING),
                "{open}"
            );
        }
    }
    assert!(refusal(&format!("dense<{}", "[".repeat(100_000))).contains("levels deep"));
}

#[test]
fn chains_of_aliases_are_bounded() {
    let chain = |length: usize, link: &dyn Fn(usize) -> String| (0..length).map(link).collect::<String>();
    let doubling = chain(60, &|n| format!("#a{} = [#a{n}, #a{n}]\n", n + 1));
    assert!(refusal(&format!("#a0 = 1\n{doubling}#a60")).contains("expand to more"));
    let deepening = chain(5000, &|n| format!("#a{} = [#a{n}]\n", n + 1));
    assert!(refusal(&format!("#a0 = 1\n{deepening}#a5000")).contains("levels deep"));
    let records = chain(5000, &|n| format!("!a{} = !demo.record<\"r{n}\", !a{n}>\n", n + 1));
    assert!(refusal(&format!("!a0 = i1\n{records}!a5000")).contains("levels deep"));
}

#[test]
fn an_affine_term_is_bounded() {
    assert!(refusal(&format!("affine_map<(i)[n] -> (i{})>", " mod n".repeat(5000))).contains("operators"));
}

#[test]
fn no_truncation_panics() {
    let source = r#"#m = affine_map<(i)[n] -> (i * n)> [dense<[(1.0, -2.0)]> : tensor<1xcomplex<f32>>, "é\0A", @"é"::@b,
        memref<0x?xi8, strided<[?, 1]>>, #other<é"é">, #demo.member<name = "é">, loc("é":1:2 to :3), #m]"#;
    let context = context();
    assert!(read(&context, source).is_ok());
    for (end, _) in source.char_indices() {
        assert!(read(&context, &source[..end]).is_err_and(|error| error.position().is_some()), "{end}");
    }
}

#[test]
fn long_runs_of_text_take_no_stack() {
    let many = |piece: &str| piece.repeat(100_000);
    let source = format!("{}{}[@{}, tensor<{}i1>]", many("// note\n"), many(" \n"), many("a1"), many("1x"));
    assert!(read(&context(), &source).is_ok());
    assert!(read(&context(), &format!("1.{}", "0".repeat(19_000))).is_ok());
    assert!(refusal(&format!("1.{}", many("0"))).contains("20,000 digits"));
}
