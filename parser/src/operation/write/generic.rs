//! The generic form, which every operation has.

use marlstone_ir::{
    Attribute, Operation,
    display::{Mention, MentionRole},
    interfaces::ImpliedAttribute,
};

use super::{OperationPrinter, RegionStyle};

impl<'c> OperationPrinter<'_, 'c> {
    /// Writes an operation in generic form from its name on, whatever syntax it has.
    pub fn generic_operation(&mut self, operation: Operation) {
        self.generic_form(operation);
    }

    /// Aliases are numbered as if the parts came in another order than the text's: regions, types, and then all
    /// attributes by name. So the attributes' mentions are set aside while they are written, and come back at the end.
    pub(super) fn generic_form(&mut self, operation: Operation) {
        let ir = self.ir;
        self.quoted(operation.name(ir).as_bytes());
        self.values_in("(", operation.operands(ir), ")");
        if !operation.successors(ir).is_empty() {
            self.text("[");
            self.separated(operation.successors(ir), |printer, &block| printer.label(block));
            self.text("]");
        }

        let mut set_aside = Vec::new();
        if let Some(properties) = operation.opaque_properties(ir) {
            self.text(" <");
            let first = self.mentions_mut().len();
            self.attribute(properties);
            self.mentions_mut()[first..].iter_mut().for_each(|mention| mention.role = MentionRole::Borrowed);
            self.text(">");
        }
        let properties = self.property_entries(operation);
        self.generic_dictionary([" <{", "}>"], &properties, &mut set_aside);

        if !operation.regions(ir).is_empty() {
            // Forking would start a new piece of text, and leave what is set aside pointing into the old one.
            let may_fork = self.may_fork;
            self.may_fork &= set_aside.is_empty();
            self.text(" (");
            self.separated(operation.regions(ir), |printer, &region| printer.region(region, RegionStyle::GENERIC));
            self.text(")");
            self.may_fork = may_fork;
        }

        let implied = operation.interface::<ImpliedAttribute>(ir);
        if operation.has_discardable_attributes(ir) || implied.is_some() {
            let mut attributes = operation.discardable_attributes(ir);
            if let Some(implied) = implied.filter(|implied| !attributes.contains(implied.name))
                && let Some(value) = (implied.value)(operation, ir)
            {
                attributes = attributes.with(implied.name, value);
            }
            let entries: Vec<_> = attributes.iter().map(|(name, value)| (name.bytes(), value)).collect();
            self.generic_dictionary([" {", "}"], &entries, &mut set_aside);
        }
        self.text(" : ");
        self.function_type_of(operation.operands(ir), operation.results(ir));

        set_aside.sort_by_key(|&(name, _)| name);
        self.mentions_mut().extend(set_aside.into_iter().map(|(_, mention)| mention));
    }

    fn generic_dictionary(
        &mut self,
        [opening, closing]: [&str; 2],
        entries: &[(&'c [u8], Attribute<'c>)],
        set_aside: &mut Vec<(&'c [u8], Mention)>,
    ) {
        if entries.is_empty() {
            return;
        }
        self.text(opening);
        self.comma_separated(entries, |printer, &(name, value)| {
            let first = printer.mentions_mut().len();
            printer.named_attribute(name, value);
            set_aside.extend(printer.mentions_mut().drain(first..).map(|mention| (name, mention)));
        });
        self.text(closing);
    }
}
