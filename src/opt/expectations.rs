//! `--verify-diagnostics`: compares diagnostics with those that the source's comments announce.

use std::sync::LazyLock;

use regex_lite::Regex;

use crate::{
    ir::{Diagnostic, Result, Severity, SourcePosition},
    parser::Source,
};

static ANNOUNCEMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(error|warning|remark|note)(-re)? *(?:@([+-]\d+|above|below|unknown))? *\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

struct Expectation {
    severity: String,
    /// `None` for a diagnostic with no position.
    line: Option<i64>,
    message: Regex,
    announced_at: SourcePosition,
    is_met: bool,
}

/// An error for each diagnostic that was not announced, and each announcement that was not met.
/// A note need not be announced.
pub(super) fn check(source: Source, diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut expectations = match read(source) {
        Ok(expectations) => expectations,
        Err(error) => return vec![error],
    };
    let mut faults = Vec::new();
    for diagnostic in diagnostics.iter().flat_map(|it| std::iter::once(it).chain(it.notes())) {
        let (severity, line) = (diagnostic.severity(), diagnostic.position().map(|it| i64::from(it.line)));
        let mut matching = expectations
            .iter_mut()
            .filter(|it| {
                it.severity == severity.to_string() && it.line == line && it.message.is_match(diagnostic.message())
            })
            .peekable();
        if matching.peek().is_none() && severity != Severity::Note {
            let fault = Diagnostic::error(format_args!("unexpected {severity}: {}", diagnostic.message()));
            faults.push(fault.at(diagnostic.position().cloned()));
        }
        matching.for_each(|expectation| expectation.is_met = true);
    }
    let unmet = expectations.into_iter().filter(|expectation| !expectation.is_met);
    faults
        .extend(unmet.map(|it| {
            Diagnostic::error(format_args!("the expected {} did not come", it.severity)).at(it.announced_at)
        }));
    faults
}

fn read(source: Source) -> Result<Vec<Expectation>> {
    let found: Vec<_> = source.text.lines().map(|line| ANNOUNCEMENT.captures(line)).collect();
    let mut expectations = Vec::new();
    for (index, parts) in found.iter().enumerate().filter_map(|(index, parts)| Some((index, parts.as_ref()?))) {
        let line = (source.first_line + index) as i64;
        let column = parts.get(0).map_or(0, |whole| whole.start()) as u32 + 1;
        let announced_at = SourcePosition { file: source.name.to_owned(), line: line as u32, column };
        let distance = match parts.get(3).map(|place| place.as_str()) {
            None => Some(0),
            Some("above") => Some(-1 - found[..index].iter().rev().take_while(|it| it.is_some()).count() as i64),
            Some("below") => Some(found[index..].iter().take_while(|it| it.is_some()).count() as i64),
            Some(offset) => offset.parse::<i32>().ok().map(i64::from),
        };
        let message = Regex::new(&pattern(&parts[4], parts.get(2).is_some()))
            .map_err(|fault| Diagnostic::error(fault).at(announced_at.clone()))?;
        let line = distance.map(|distance| line + distance);
        expectations.push(Expectation { severity: parts[1].to_owned(), line, message, announced_at, is_met: false });
    }
    Ok(expectations)
}

/// Text is literal, except between double braces in an `-re` announcement.
fn pattern(mut text: &str, has_patterns: bool) -> String {
    let mut pattern = String::new();
    while has_patterns
        && let Some((literal, rest)) = text.split_once("{{")
        && let Some((inner, rest)) = rest.split_once("}}")
    {
        pattern += &format!("{}(?:{inner})", regex_lite::escape(literal));
        text = rest;
    }
    pattern + &regex_lite::escape(text)
}
