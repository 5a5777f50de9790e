//! Resources: those of other tools, and then the blobs that `dense_resource` refers to.

use hashbrown::HashSet;
use marlstone_ir::{Blob, ExternalResource, ResourceValue, Result, bail, ensure, ensure_supported};

use super::{Cursor, Reader};
use crate::bytecode::format::resource_kind;

impl<'b> Reader<'b, '_> {
    /// The cursor is at the resources' names and sizes.
    pub(super) fn read_resources(&mut self, mut contents: Cursor<'b>) -> Result<Vec<ExternalResource>> {
        let mut external = Vec::new();
        for _ in 0..self.cursor.count()? {
            let owner = self.unsigned()?;
            for _ in 0..self.cursor.count()? {
                let owner = self.name_at(owner)?.to_owned();
                let key = self.string()?.to_vec();
                external.extend(self.resource(&mut contents)?.map(|value| ExternalResource { owner, key, value }));
            }
        }
        let mut names = HashSet::new();
        while !self.cursor.is_empty() {
            let dialect = self.dialect()?.name;
            for _ in 0..self.cursor.count()? {
                ensure_supported!(dialect == "builtin", "the dialect `{dialect}` has no resources");
                let name = self.string()?;
                ensure!(names.insert(name), "two resources have the same name");
                let key = self.context.declare_resource(name);
                self.resources.push((name, key));
                match self.resource(&mut contents)? {
                    Some(ResourceValue::Blob(blob)) => self.context.set_resource(key, blob),
                    Some(_) => bail!("the resource {key} is not a blob"),
                    None => {}
                }
            }
        }
        Ok(external)
    }

    /// A resource may be declared and left out.
    fn resource(&mut self, contents: &mut Cursor<'b>) -> Result<Option<ResourceValue>> {
        let bytes = contents.split(self.unsigned()?)?;
        let kind = self.cursor.byte()?;
        if bytes.is_empty() {
            return Ok(None);
        }
        self.within(bytes, |reader| match kind {
            resource_kind::BLOB => Ok(Some(ResourceValue::Blob(reader.blob()?))),
            resource_kind::BOOL => Ok(Some(ResourceValue::Bool(reader.bool()?))),
            resource_kind::STRING => Ok(Some(ResourceValue::Text(reader.string()?.to_vec()))),
            _ => bail!("no resource is of kind {kind}"),
        })
    }

    fn blob(&mut self) -> Result<Blob> {
        let Ok(alignment) = u32::try_from(self.unsigned()?) else { bail!("a resource's alignment is too large") };
        let size = self.unsigned()?;
        self.cursor.align(alignment.max(1).into())?;
        let bytes = self.cursor.split(size)?;
        Ok(Blob { alignment, bytes: self.keep(bytes) })
    }
}
