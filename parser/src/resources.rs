//! Writing the `{-# .. #-}` section that ends a file.

use foldhash::fast::RandomState;
use indexmap::{IndexMap, IndexSet};
use marlstone_ir::{Attribute, AttributeId, Blob, ExternalResource, ResourceValue, StringAttribute, display::Printer};

/// The section with the builtin resources of these keys and the external ones. It is empty if there are none.
pub(crate) fn metadata_section(
    mut printer: Printer,
    keys: &IndexSet<AttributeId, RandomState>,
    external: &[ExternalResource],
) -> Vec<u8> {
    let context = printer.context();
    let keys = keys.iter().filter_map(|&id| Attribute::from_id(context, id).cast::<StringAttribute>());
    let blobs: Vec<_> = keys.filter_map(|key| Some((key, context.resource(key)?))).collect();
    if blobs.is_empty() && external.is_empty() {
        return Vec::new();
    }
    printer.text("\n{-#\n");
    if !blobs.is_empty() {
        printer.text("  dialect_resources: {\n");
        write_group(&mut printer, "builtin", &blobs, |printer, (key, blob)| {
            printer.keyword_or_string(key.bytes());
            printer.text(": ");
            write_blob(printer, blob);
        });
        printer.text(if external.is_empty() { "\n  }" } else { "\n  },\n" });
    }
    if !external.is_empty() {
        write_external_resources(&mut printer, external);
    }
    printer.text("\n#-}\n");
    printer.into_parts().0
}

fn write_external_resources(printer: &mut Printer, resources: &[ExternalResource]) {
    let mut by_owner = IndexMap::<&str, Vec<&ExternalResource>, RandomState>::default();
    for resource in resources {
        by_owner.entry(&resource.owner).or_default().push(resource);
    }
    printer.text("  external_resources: {");
    for (index, (owner, entries)) in by_owner.iter().enumerate() {
        printer.text(if index == 0 { "\n" } else { ",\n" });
        write_group(printer, owner, entries, |printer, entry| {
            printer.keyword_or_string(&entry.key);
            printer.text(": ");
            match &entry.value {
                ResourceValue::Bool(flag) => printer.display(flag),
                ResourceValue::Text(text) => printer.quoted(text),
                ResourceValue::Blob(blob) => write_blob(printer, blob),
            }
        });
    }
    printer.text("\n  }");
}

fn write_group<T>(printer: &mut Printer, owner: &str, entries: &[T], write_entry: impl Fn(&mut Printer, &T)) {
    printer.display(format_args!("    {owner}: {{"));
    for (index, entry) in entries.iter().enumerate() {
        printer.text(if index == 0 { "\n      " } else { ",\n      " });
        write_entry(printer, entry);
    }
    printer.text("\n    }");
}

fn write_blob(printer: &mut Printer, blob: &Blob) {
    // Upstream forgets the alignment of an empty blob.
    let alignment = if blob.bytes.is_empty() { 0 } else { blob.alignment };
    printer.text("\"0x");
    printer.hex(&alignment.to_le_bytes());
    printer.hex(&blob.bytes);
    printer.text("\"");
}
