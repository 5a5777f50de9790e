//! Reads what `operations!` has already checked, so a surprise here is a bug and panics.

use proc_macro2::{Delimiter, Ident, Spacing, TokenStream, TokenTree};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Result,
    Operand,
    Region,
    Successor,
    Attribute,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arity {
    One,
    Optional,
    Variadic,
}

pub struct Field {
    pub sort: Sort,
    /// Its position among the fields of its sort.
    pub index: usize,
    /// For an attribute, its name in MLIR text.
    pub name: String,
    pub arity: Arity,
    /// Whether a builder must be given it.
    pub is_required: bool,
    /// The identifiers in its constraint or kind, outermost first.
    pub kind: Vec<String>,
}

pub struct Declaration {
    /// `AddI`
    pub variant: String,
    /// The native view.
    pub view: Ident,
    /// `arith.addi`
    pub name: String,
    /// The lines of its first paragraph. The rest may have examples of the native API.
    pub summary: Vec<TokenTree>,
    pub traits: Vec<String>,
    pub has_inferred_results: bool,
    pub has_inference_function: bool,
    /// In the order of melior's constructors.
    pub fields: Vec<Field>,
}

/// Without the invisible groups that `macro_rules!` puts around fragments.
pub fn flatten(tokens: TokenStream) -> Vec<TokenTree> {
    let open = |token| match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::None => flatten(group.stream()),
        other => vec![other],
    };
    tokens.into_iter().flat_map(open).collect()
}

fn inside(token: &TokenTree) -> Vec<TokenTree> {
    let TokenTree::Group(group) = token else { panic!("expected a group, found {token}") };
    flatten(group.stream())
}

fn is_word(token: &TokenTree, word: &str) -> bool {
    matches!(token, TokenTree::Ident(identifier) if identifier == word)
}

fn is_mark(token: &TokenTree, mark: char) -> bool {
    matches!(token, TokenTree::Punct(punctuation) if punctuation.as_char() == mark)
}

fn words(tokens: &[TokenTree]) -> Vec<String> {
    tokens.iter().filter(|token| matches!(token, TokenTree::Ident(_))).map(text).collect()
}

/// An identifier without its `r#`, or a string without its quotes.
fn text(token: &TokenTree) -> String {
    token.to_string().trim_start_matches("r#").trim_matches('"').to_owned()
}

impl Declaration {
    /// `(Variant View Builder "name" [docs] [traits] [interfaces] { sections })`
    pub fn parse(group: &TokenTree) -> Self {
        let parts = inside(group);
        let [variant, TokenTree::Ident(view), _, name, docs, traits, _, body] = parts.as_slice() else {
            panic!("expected a replayed declaration, found {group}");
        };
        let body = inside(body);
        let section = |title: &str| {
            let is_section = |pair: &&[TokenTree]| is_word(&pair[0], title) && matches!(pair[1], TokenTree::Group(_));
            body.windows(2).find(is_section).map_or_else(Vec::new, |pair| inside(&pair[1]))
        };
        let mut fields = Vec::new();
        for (title, sort) in [
            ("results", Sort::Result),
            ("operands", Sort::Operand),
            ("regions", Sort::Region),
            ("successors", Sort::Successor),
            ("attributes", Sort::Attribute),
            ("flags", Sort::Attribute),
        ] {
            for entry in entries(&section(title), !matches!(title, "successors" | "flags")) {
                let index = fields.iter().filter(|field: &&Field| field.sort == sort).count();
                fields.push(Field::parse(&entry, sort, index, title == "flags"));
            }
        }
        Self {
            variant: text(variant),
            view: view.clone(),
            name: text(name),
            summary: inside(docs).into_iter().take_while(|line| !line.to_string().ends_with("\"\"")).collect(),
            traits: [words(&section("traits")), words(&inside(traits))].concat(),
            has_inferred_results: body.iter().any(|token| is_word(token, "inferred")),
            has_inference_function: body.windows(2).any(|pair| is_word(&pair[0], "infer") && is_mark(&pair[1], ':')),
            fields,
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.traits.iter().any(|own| own == name)
    }
}

/// The position of the colon after a field's name.
fn colon(entry: &[TokenTree]) -> Option<usize> {
    let position = entry.iter().position(|token| is_mark(token, ':'))?;
    let starts_path = matches!(&entry[position], TokenTree::Punct(mark) if mark.spacing() == Spacing::Joint)
        && entry.get(position + 1).is_some_and(|next| is_mark(next, ':'));
    (!starts_path).then_some(position)
}

/// Splits at commas. Where fields have kinds, a piece without a name continues the generic arguments before it.
fn entries(section: &[TokenTree], has_kinds: bool) -> Vec<Vec<TokenTree>> {
    let mut entries: Vec<Vec<TokenTree>> = Vec::new();
    for piece in section.split(|token| is_mark(token, ',')).filter(|piece| !piece.is_empty()) {
        match entries.last_mut() {
            Some(last) if has_kinds && colon(piece).is_none() => last.extend_from_slice(piece),
            _ => entries.push(piece.to_vec()),
        }
    }
    entries
}

impl Field {
    /// `name as "mlirName"?: Kind = default`, where all but the name may be missing.
    fn parse(entry: &[TokenTree], sort: Sort, index: usize, is_flag: bool) -> Self {
        let (head, kind) = entry.split_at(colon(entry).unwrap_or(entry.len()));
        let arity = match head.last() {
            Some(mark) if is_mark(mark, '*') => Arity::Variadic,
            Some(mark) if is_mark(mark, '?') => Arity::Optional,
            _ if is_flag || kind.iter().any(|token| is_mark(token, '=')) => Arity::Optional,
            _ => Arity::One,
        };
        let name = head.iter().find(|token| matches!(token, TokenTree::Literal(_))).unwrap_or(&head[0]);
        Self { sort, index, name: text(name), arity, is_required: arity != Arity::Optional, kind: words(kind) }
    }
}
