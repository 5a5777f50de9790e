//! The last step of printing a file: naming aliases, numbering distinct attributes and listing resources.

use foldhash::fast::RandomState;
use hashbrown::HashMap;
use indexmap::{IndexMap, IndexSet};
use marlstone_ir::{
    AttributeId, Context, ExternalResource,
    display::{DisplayOptions, Mention, MentionRole, Mentioned, Printer},
};

use crate::resources::metadata_section;

/// Text, with the mentions that are still to be put into it.
pub type Chunk = (Vec<u8>, Vec<Mention>);

/// Finishes the consecutive pieces of one top-level operation, of which the last ends in a newline.
///
/// The result's pieces, one after another, are the file: the aliases' definitions, the operation, the aliases that only
/// operations' locations use, and the resources.
///
/// ```
/// use marlstone_ir::{Context, display::{DisplayOptions, Printer}};
///
/// let context = Context::new();
/// let options = DisplayOptions { aliases: true, ..DisplayOptions::default() };
/// let mut printer = Printer::new(&context, options);
/// printer.ty(marlstone_parser::parse_type(&context, "memref<4xi8, affine_map<(i) -> (i * 2)>>")?);
/// printer.text("\n");
/// let file = marlstone_parser::aliases::resolve(&context, options, vec![printer.into_parts()]).concat();
/// assert_eq!(file, b"#map = affine_map<(d0) -> (d0 * 2)>\nmemref<4xi8, #map>\n");
/// # Ok::<(), marlstone_ir::Diagnostic>(())
/// ```
pub fn resolve(context: &Context, options: DisplayOptions, chunks: Vec<Chunk>) -> Vec<Vec<u8>> {
    resolve_with_resources(context, options, chunks, &[])
}

pub(crate) fn resolve_with_resources(
    context: &Context,
    options: DisplayOptions,
    chunks: Vec<Chunk>,
    external: &[ExternalResource],
) -> Vec<Vec<u8>> {
    let mut file = File {
        context,
        options,
        aliases: IndexMap::default(),
        distinct: HashMap::new(),
        resources: IndexSet::default(),
    };
    for mention in chunks.iter().flat_map(|(_, mentions)| mentions).filter(|it| it.role != MentionRole::Borrowed) {
        file.visit(mention.item, matches!(mention.role, MentionRole::Deferrable | MentionRole::Announced));
    }
    let order = file.name_aliases();
    let mut pieces = vec![file.definitions(&order, false)];
    pieces.extend(chunks.into_iter().map(|chunk| file.spliced(chunk)));
    pieces.push(file.definitions(&order, true));
    pieces.push(metadata_section(Printer::new(context, options), &file.resources, external));
    pieces.retain(|piece| !piece.is_empty());
    pieces
}

struct Alias {
    stem: &'static str,
    /// Tells it from the others of its stem. The first has no suffix.
    suffix: usize,
    /// Greater than that of any alias inside it, so that sorting by depth defines each before its use.
    depth: usize,
    /// Whether it is defined after the operation.
    is_deferred: bool,
    definition: Chunk,
}

struct File<'c> {
    context: &'c Context,
    options: DisplayOptions,
    /// In order of first visit.
    aliases: IndexMap<Mentioned, Alias, RandomState>,
    distinct: HashMap<AttributeId, usize>,
    resources: IndexSet<AttributeId, RandomState>,
}

impl<'c> File<'c> {
    /// Collects an item's alias and those inside it, and gives its depth.
    fn visit(&mut self, item: Mentioned, is_deferred: bool) -> Option<usize> {
        let index = match self.aliases.get_full(&item) {
            Some((_, _, alias)) if is_deferred || !alias.is_deferred => return Some(alias.depth),
            Some((index, ..)) => index,
            None => {
                let stem = item.alias_stem(self.context)?;
                let mut printer = Printer::new(self.context, self.options);
                printer.definition_of(item);
                let alias = Alias { stem, suffix: 0, depth: 1, is_deferred, definition: printer.into_parts() };
                self.aliases.insert_full(item, alias).0
            }
        };
        self.aliases[index].is_deferred = is_deferred;
        for position in 0..self.aliases[index].definition.1.len() {
            let inner = self.aliases[index].definition.1[position];
            let depth = self.visit(inner.item, is_deferred).map_or(0, |depth| depth + usize::from(inner.nesting));
            self.aliases[index].depth = self.aliases[index].depth.max(depth);
        }
        Some(self.aliases[index].depth)
    }

    /// Gives the order of the definitions, and numbers the aliases in it.
    fn name_aliases(&mut self) -> Vec<usize> {
        let mut order = Vec::from_iter(0..self.aliases.len());
        let keys = Vec::from_iter(
            (self.aliases.iter()).map(|(item, alias)| (alias.depth, !matches!(item, Mentioned::Type(_)), alias.stem)),
        );
        order.sort_by_key(|&index| keys[index]);
        let mut counts = HashMap::new();
        for &index in &order {
            let alias = &mut self.aliases[index];
            alias.suffix = *counts.entry(alias.stem).and_modify(|count| *count += 1).or_insert(0);
        }
        order
    }

    fn definitions(&mut self, order: &[usize], is_deferred: bool) -> Vec<u8> {
        let mut output = Vec::new();
        for &index in order {
            if self.aliases[index].is_deferred == is_deferred {
                self.write_name(index, &mut output);
                output.extend(b" = ");
                let definition = std::mem::take(&mut self.aliases[index].definition);
                output.extend(self.spliced(definition));
                output.push(b'\n');
            }
        }
        output
    }

    /// Makes room in the text itself, since new memory costs more than moving does.
    fn spliced(&mut self, (mut text, mut mentions): Chunk) -> Vec<u8> {
        mentions.retain(|mention| !matches!(mention.role, MentionRole::Unwritten | MentionRole::Announced));
        mentions.sort_by_key(|mention| mention.offset);
        let mut insertions = Vec::new();
        let start_of = |mention: &Mention| (insertions.len(), self.write_mention(mention.item, &mut insertions)).0;
        let starts = Vec::from_iter(mentions.iter().map(start_of));
        let mut unmoved = text.len();
        text.resize(text.len() + insertions.len(), 0);
        for (Mention { offset, .. }, start) in mentions.into_iter().zip(starts).rev() {
            text.copy_within(offset..unmoved, offset + insertions.len());
            text[offset + start..offset + insertions.len()].copy_from_slice(&insertions[start..]);
            insertions.truncate(start);
            unmoved = offset;
        }
        text
    }

    fn write_mention(&mut self, item: Mentioned, output: &mut Vec<u8>) {
        match item {
            Mentioned::DistinctNumber(id) => {
                let next = self.distinct.len();
                output.extend(itoa::Buffer::new().format(*self.distinct.entry(id).or_insert(next)).bytes());
            }
            Mentioned::ResourceKey(id) => {
                self.resources.insert(id);
                output.extend(self.key_text(id));
            }
            _ => match self.aliases.get_index_of(&item) {
                Some(index) => self.write_name(index, output),
                None => {
                    let mut printer = Printer::new(self.context, self.options);
                    printer.definition_of(item);
                    output.extend(self.spliced(printer.into_parts()));
                }
            },
        }
    }

    fn write_name(&self, index: usize, output: &mut Vec<u8>) {
        let Some((item, alias)) = self.aliases.get_index(index) else { return };
        output.push(if matches!(item, Mentioned::Type(_)) { b'!' } else { b'#' });
        output.extend(alias.stem.bytes());
        if alias.suffix > 0 {
            output.extend(alias.stem.ends_with(|last: char| last.is_ascii_digit()).then_some(b'_'));
            output.extend(itoa::Buffer::new().format(alias.suffix).bytes());
        }
    }

    fn key_text(&self, key: AttributeId) -> Vec<u8> {
        let mut printer = Printer::new(self.context, self.options);
        printer.definition_of(Mentioned::ResourceKey(key));
        printer.into_parts().0
    }
}
