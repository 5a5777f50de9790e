//! `marlstone lsp`, driven over its standard input and output.

mod client;

use client::{Client, URI};
use serde_json::{Value, json};

const PROGRAM: &str = r#"#twice = affine_map<(d0) -> (d0 * 2)>
!row = memref<8x8xf32>
module @library {
  func.func @load(%m: !row, %i: index) -> f32 {
    %j = affine.apply #twice(%i)
    %x = affine.load %m[%i, %i] : !row
    return %x : f32
  }
  module @inner {
    func.func private @load()
  }
  func.func @pick(%c: i1, %m: !row, %i: index) -> f32 attributes {other = @inner::@load} {
    %pair:2 = scf.if %c -> (f32, i1) {
      %x = func.call @load(%m, %i) : (!row, index) -> f32
      scf.yield %x, %c : f32, i1
    } else {
      %x = arith.constant {note = "é😀"} 0.0 : f32 scf.yield %x, %c : f32, i1
    }
    cf.cond_br %pair#1, ^done, ^done // the end
  ^done:
    return %pair#0 : f32
  }
}
"#;

fn references(client: &mut Client, marked: &str) -> Vec<String> {
    let found = client.ask("references", marked);
    found.as_array().unwrap().iter().map(|location| client.quote(location)).collect()
}

fn definition(client: &mut Client, marked: &str) -> String {
    let found = client.ask("definition", marked);
    client.quote(&found)
}

fn hover(client: &mut Client, marked: &str) -> String {
    client.ask("hover", marked)["contents"]["value"].as_str().unwrap().to_owned()
}

fn labels(client: &mut Client, marked: &str) -> Vec<String> {
    let list = client.ask("completion", marked);
    list["items"].as_array().unwrap().iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

fn renamed(client: &mut Client, marked: &str, name: &str) -> Result<String, String> {
    let answer = client.try_ask("rename", marked, json!({ "newName": name }))?;
    let mut text = client.text.clone();
    for edit in answer["changes"][URI].as_array().unwrap().iter().rev() {
        let range = client.offset(&edit["range"]["start"])..client.offset(&edit["range"]["end"]);
        text.replace_range(range, edit["newText"].as_str().unwrap());
    }
    Ok(text)
}

#[test]
fn names_lead_to_their_definitions_and_mentions() {
    for text in [PROGRAM.to_owned(), format!("\u{feff}{}", PROGRAM.replace('\n', "\r\n"))] {
        let client = &mut Client::open(&text);
        assert_eq!(client.errors(), [""; 0]);
        assert_eq!(references(client, "#twice(|%i)"), ["4: %i", "5: %i", "6: %i", "6: %i"]);
        assert_eq!(references(client, "f32 scf.yield %|x"), ["17: %x", "17: %x"]);
        assert_eq!(references(client, "%pair#|0"), ["13: %pair", "19: %pair", "21: %pair"]);
        assert_eq!(references(client, "|^done:"), ["19: ^done", "19: ^done", "20: ^done"]);
        assert_eq!(references(client, "call @|load"), ["4: @load", "14: @load"]);
        assert_eq!(references(client, "apply |#twice"), ["1: #twice", "5: #twice"]);
        assert_eq!(definition(client, "::@|load"), "10: @load");
        assert_eq!(definition(client, "(!|row, index)"), "2: !row");
        assert_eq!(definition(client, "@load(|%m, %i)"), "12: %m");
        assert_eq!(client.ask("definition", "the |end"), Value::Null);
    }
}

#[test]
fn hover_gives_types_definitions_and_documentation() {
    let client = &mut Client::open(PROGRAM);
    assert!(hover(client, "affine.load |%m").contains("%m: memref<8x8xf32>"));
    assert!(hover(client, "|%pair:2").contains("tuple<f32, i1>"));
    assert!(hover(client, "call |@load").contains("func.func @load(%m: !row, %i: index) -> f32\n"));
    assert!(hover(client, "apply |#twice").contains("(d0 * 2)"));
    let operation = hover(client, "|return %x");
    assert!(operation.contains("func.return") && operation.contains("Operands:"), "{operation}");
}

#[test]
fn renaming_keeps_the_program() {
    let client = &mut Client::open(PROGRAM);
    let expected = PROGRAM.replace("func.func @load", "func.func @\"a b\"").replace("call @load", "call @\"a b\"");
    assert_eq!(renamed(client, "call |@load", "a b").unwrap(), expected);
    assert_eq!(renamed(client, "|%pair:2", "both").unwrap(), PROGRAM.replace("%pair", "%both"));
    assert_eq!(renamed(client, "|^done:", "^exit").unwrap(), PROGRAM.replace("^done", "^exit"));
    assert_eq!(renamed(client, "|!row =", "grid").unwrap(), PROGRAM.replace("!row", "!grid"));
    assert_eq!(renamed(client, "|%pair:2", "x").unwrap_err(), "`%x` is taken");
    assert_eq!(renamed(client, "call |@load", "pick").unwrap_err(), "`@pick` is taken");
    assert_eq!(renamed(client, "|%j", "a b").unwrap_err(), "`%a b` is not a valid name");

    let generic = r#""func.func"() <{function_type = () -> (), sym_name = "f"}> ({ func.call @f() : () -> () func.return }) : () -> ()"#;
    let expected = generic.replace("\"f\"", "\"g\"").replace("@f", "@g");
    assert_eq!(renamed(&mut Client::open(generic), "|@f", "g").unwrap(), expected);
}

#[test]
fn completion_offers_what_is_in_scope_while_the_line_is_unfinished() {
    let client = &mut Client::open(PROGRAM);
    client.replace("return %pair#0 : f32", "return %");
    assert_eq!(labels(client, "return %|\n"), ["%pair", "%i", "%m", "%c"]);
    client.replace("return %\n", "%y = arith.addu\n");
    assert_eq!(labels(client, "arith.addu|"), ["arith.addui_extended"]);
    client.replace("arith.addu", "call @l");
    assert_eq!(labels(client, "call @l|\n"), ["@library", "@load"]);
    assert_eq!(labels(client, "@inner::@|load"), ["@load"]);
    assert_eq!(labels(client, "#1, ^|done"), ["^done"]);
    assert_eq!(labels(client, "apply #tw|ice"), ["#twice"]);
    assert_eq!(labels(client, "(!ro|w, index)")[0], "!row");
    assert_eq!(labels(client, "// the e|nd"), [""; 0]);
}

#[test]
fn the_outline_nests() {
    fn names(entries: &Value) -> String {
        let name = |entry: &Value| format!("{}({})", entry["name"].as_str().unwrap(), names(&entry["children"]));
        entries.as_array().unwrap().iter().map(name).collect()
    }
    assert_eq!(names(&Client::open(PROGRAM).ask("documentSymbol", "")), "@library(@load()@inner(@load())@pick())");
}

#[test]
fn semantic_tokens_count_utf16() {
    let client = &mut Client::open("// 😀\n%x = \"a.b\"() {s = \"😀\", t = @f} : () -> f32\nmodule {}");
    let answer = client.ask("semanticTokens/full", "");
    let types = &client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"];
    let numbers: Vec<usize> = serde_json::from_value(answer["data"].clone()).unwrap();
    let describe =
        |token: &[usize]| format!("{} {} {} {}", token[0], token[1], token[2], types[token[3]].as_str().unwrap());
    let expected = [
        "0 0 5 comment",
        "1 0 2 variable",
        "0 5 5 string",
        "0 13 4 string",
        "0 10 2 function",
        "0 12 3 type",
        "1 0 6 keyword",
    ];
    assert_eq!(numbers.chunks(5).map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn a_broken_function_leaves_the_others_working() {
    let slips = [
        ("#twice(%i)", "#twice(%missing)"),
        ("affine.apply", "affine.aply"),
        ("return %x : f32\n  }", "return %x : f32"),
        ("%m[%i, %i]", "%m[%i, \"%i]"),
        ("%i: index) -> f32 {", "%i: index -> f32 {"),
    ];
    for (right, wrong) in slips {
        let client = &mut Client::open(PROGRAM);
        client.replace(right, wrong);
        assert!(!client.errors().is_empty(), "{wrong}");
        assert!(hover(client, "scf.if |%c").contains("%c: i1"), "{wrong}");
        assert_eq!(definition(client, "call |@load"), "4: @load", "{wrong}");
        let whole = client.text.clone();
        client.replace(&whole, PROGRAM);
        assert_eq!(client.errors(), [""; 0], "{wrong}");
    }
}

#[test]
fn each_function_reports_its_error_with_a_range() {
    let client = &mut Client::open(PROGRAM);
    client.replace("#twice(%i)", "#twice(%k)");
    client.replace("0.0 : f32 scf.yield %x, %c : f32, i1", "0.0 : f32 scf.yield %x : f32 loc(\"model.py\":7:3)");
    assert_eq!(client.errors(), ["5: %k", "13: scf.if %c -> (f32, i1)"]);
    assert_eq!(renamed(client, "|%j", "k").unwrap_err(), "mend the syntax error here first");
    client.replace("scf.yield %x : f32 loc", "scf.yield %x, %c : f32, i1 loc");
    client.replace("return %pair#0 : f32", "return %c : i1 loc(\"model.py\":9:1)");
    assert_eq!(client.errors(), ["5: %k", "21: return %c : i1"]);
    assert!(client.diagnostics[1]["message"].as_str().unwrap().ends_with("(from model.py:9:1)"));
}

#[test]
fn the_parts_of_a_split_file_are_independent() {
    let client = &mut Client::open(
        "#a = 1\nfunc.func private @f()\n// -----\n#a = 2\nfunc.func private @f() attributes {x = #a}\n",
    );
    assert_eq!(client.errors(), [""; 0]);
    assert_eq!(definition(client, "x = |#a"), "4: #a");
}

#[test]
fn a_file_that_threads_read_has_the_same_answers() {
    let function = |index| {
        format!(
            "func.func @f{index}(%a: i32) -> i32 {{\n  %v = arith.addi %a, %a : i32 // {index}.\n  return %v : i32\n}}\n"
        )
    };
    let client = &mut Client::open(&(0..12_000).map(function).collect::<String>());
    client.replace("%a : i32 // 5000.", "%v1 : i32 // 5000.");
    client
        .replace("%v = arith.addi %a, %a : i32 // 5001.", "%v1 = arith.addi %a, %a : i32 %v = arith.addi %a, %a : i32");
    assert_eq!(client.errors(), ["20002: %v1"]);
    assert_eq!(definition(client, "|%a : i32 // 9000."), "36001: %a");
    assert_eq!(client.ask("documentSymbol", "").as_array().unwrap().len(), 12_000);
}

#[test]
fn dialects_from_irdl_are_checked() {
    let client =
        Client::open_with(&["--irdl-file=tests/dialects/irdl/geometry.mlir"], "func.func private @f(!geo.point<i1>)");
    assert!(client.diagnostics[0]["message"].as_str().unwrap().contains("`coordinate`"));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_edits() {
    let resident_mib = |client: &Client| {
        let status = std::fs::read_to_string(format!("/proc/{}/status", client.server.id())).unwrap();
        let line = status.lines().find(|line| line.starts_with("VmRSS:")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<usize>().unwrap() / 1024
    };
    // Each edit makes a new attribute of a mebibyte.
    let client = &mut Client::open(&format!("module attributes {{a.b = \"<0>{}\"}} {{}}", "x".repeat(1 << 20)));
    let mut sizes = Vec::new();
    for edit in 0..60 {
        client.replace(&format!("<{edit}>"), &format!("<{}>", edit + 1));
        sizes.push(resident_mib(client));
    }
    assert!(sizes[59] < sizes[10] + 10, "{sizes:?}");
}

#[test]
fn wrong_requests_are_refused_and_a_shutdown_is_clean() {
    let client = &mut Client::open(PROGRAM);
    assert!(client.request("textDocument/colour", json!({})).unwrap_err().contains("no request"));
    assert!(client.try_ask("hover", "", json!({})).unwrap_err().contains("no position"));
    assert_eq!(client.try_ask("hover", "", json!({ "position": { "line": 999, "character": 9 } })), Ok(Value::Null));
    client.notify("textDocument/didClose", json!({ "textDocument": { "uri": URI } }));
    client.await_diagnostics();
    assert!(client.try_ask("documentSymbol", "", json!({})).unwrap_err().contains("not open"));
    client.request("shutdown", Value::Null).unwrap();
    client.notify("exit", Value::Null);
    assert!(client.server.wait().unwrap().success());
}

#[test]
fn no_question_about_a_half_typed_file_panics() {
    let context = marlstone::context();
    let cuts = (0..PROGRAM.len()).step_by(7).filter(|&cut| PROGRAM.is_char_boundary(cut));
    for cut in cuts {
        let rest = &PROGRAM[PROGRAM.ceil_char_boundary(cut + 5)..];
        for text in [PROGRAM[..cut].to_owned(), format!("{}{rest}", &PROGRAM[..cut])] {
            let document = marlstone::editor::Document::new(&context, text.clone());
            for offset in (0..text.len()).step_by(23).chain([cut]) {
                let mentions = document.references(offset);
                assert!(document.definition(offset).is_none_or(|definition| mentions.contains(&definition)), "{text}");
                _ = (document.hover(offset), document.completions(offset), document.rename(offset, "z"));
            }
            assert!(document.problems().iter().all(|problem| text.get(problem.range.clone()).is_some()));
            assert!(document.outline().iter().all(|entry| entry.range.contains(&entry.name_range.start)));
        }
    }
}
