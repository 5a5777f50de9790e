//! Resources: those of other tools, and then the blobs that `dense_resource` refers to.

use marlstone_ir::{Blob, ExternalResource, ResourceValue, Result, StringAttribute, ensure};

use super::{Buffer, Writer, index_in};
use crate::bytecode::format::resource_kind;

/// A file is padded to a blob's alignment, so a few bytes of text could otherwise ask for gigabytes.
const MAX_ALIGNMENT: usize = 1 << 16;

pub(super) struct ResourceSections {
    pub(super) sizes: Buffer,
    pub(super) contents: Buffer,
    /// The greatest that any blob asks for.
    pub(super) alignment: usize,
}

impl Writer<'_> {
    pub(super) fn write_resources(&mut self, external: &[ExternalResource]) -> Result<ResourceSections> {
        let mut sections = ResourceSections { sizes: Buffer::default(), contents: Buffer::default(), alignment: 1 };
        let groups: Vec<_> = external.chunk_by(|one, next| one.owner == next.owner).collect();
        sections.sizes.count(groups.len());
        for group in groups {
            sections.sizes.unsigned(self.string_index(group[0].owner.as_bytes()));
            sections.sizes.count(group.len());
            for resource in group {
                self.resource(&resource.key, Some(&resource.value), &mut sections)?;
            }
        }
        if !self.resources.is_empty() {
            sections.sizes.unsigned(index_in(&mut self.dialects, "builtin"));
            sections.sizes.count(self.resources.len());
        }
        for key in std::mem::take(&mut self.resources) {
            let blob = self.context.resource(key).map(|blob| ResourceValue::Blob(Blob::clone(&blob)));
            self.resource(key.bytes(), blob.as_ref(), &mut sections)?;
        }
        Ok(sections)
    }

    fn resource(&mut self, key: &[u8], value: Option<&ResourceValue>, sections: &mut ResourceSections) -> Result<()> {
        let contents = &mut sections.contents;
        let start = contents.len();
        let kind = match value {
            None => resource_kind::BLOB,
            Some(ResourceValue::Blob(blob)) => {
                let alignment = blob.alignment.max(1) as usize;
                ensure!(
                    alignment.is_power_of_two() && alignment <= MAX_ALIGNMENT,
                    "bytecode aligns a resource to a power of two of at most {MAX_ALIGNMENT} bytes, not to {alignment}"
                );
                sections.alignment = sections.alignment.max(alignment);
                contents.count(alignment);
                contents.count(blob.bytes.len());
                contents.align(alignment);
                contents.append(&blob.bytes);
                resource_kind::BLOB
            }
            Some(&ResourceValue::Bool(flag)) => {
                contents.byte(flag.into());
                resource_kind::BOOL
            }
            Some(ResourceValue::Text(text)) => {
                contents.unsigned(self.string_index(text));
                resource_kind::STRING
            }
        };
        sections.sizes.unsigned(self.string_index(key));
        sections.sizes.count(contents.len() - start);
        sections.sizes.byte(kind);
        Ok(())
    }

    /// For a string that the context does not hold yet.
    fn string_index(&mut self, string: &[u8]) -> u64 {
        index_in(&mut self.strings, StringAttribute::new(self.context, string).bytes())
    }
}
