//! The tables that unwinders and debuggers read: how each frame is laid out, and which line each instruction is from.

use cranelift_codegen::{
    gimli::{
        self, Encoding, Format, LineEncoding, RunTimeEndian, SectionId, X86_64,
        write::{
            Address, AttributeValue, CallFrameInstruction, DwarfUnit, EhFrame, EndianVec, FrameDescriptionEntry,
            FrameTable, LineProgram, LineString, Range, RangeList, RelocateWriter, Relocation, RelocationTarget,
            Sections,
        },
    },
    isa::{TargetIsa, unwind::UnwindInfo},
};
use cranelift_module::FuncId;
use cranelift_object::{
    ObjectProduct,
    object::{self, RelocationEncoding, RelocationFlags, RelocationKind, SectionKind, write::SymbolId},
};
use hashbrown::HashMap;
use marlstone_ir::{Result, SourcePosition};

use crate::{
    cpu::code::{Frame, MachineCode},
    translate::internal,
};

const ENCODING: Encoding = Encoding { address_size: 8, format: Format::Dwarf32, version: 4 };

/// A section in the making. A symbol in it is the position of a function in the list.
#[derive(Clone)]
struct Section {
    bytes: EndianVec<RunTimeEndian>,
    relocations: Vec<Relocation>,
}

impl Section {
    fn new() -> Self {
        Self { bytes: EndianVec::new(RunTimeEndian::default()), relocations: Vec::new() }
    }
}

impl RelocateWriter for Section {
    type Writer = EndianVec<RunTimeEndian>;

    fn writer(&self) -> &Self::Writer {
        &self.bytes
    }

    fn writer_mut(&mut self) -> &mut Self::Writer {
        &mut self.bytes
    }

    fn relocate(&mut self, relocation: Relocation) {
        self.relocations.push(relocation);
    }
}

pub(super) fn add_tables(
    product: &mut ObjectProduct,
    isa: &dyn TargetIsa,
    functions: &[(FuncId, MachineCode)],
    positions: &[SourcePosition],
) -> Result<()> {
    let symbols: Vec<SymbolId> = functions.iter().map(|&(id, _)| product.function_symbol(id)).collect();
    let names: Vec<&[u8]> = symbols.iter().map(|&symbol| &product.object.symbol(symbol).name[..]).collect();
    let mut sections = line_tables(functions, &names, positions)?;
    sections.extend(frame_table(isa, functions)?.map(|section| (SectionId::EhFrame, section)));

    let mut ids = HashMap::new();
    for (id, section) in &sections {
        let (kind, alignment) =
            if *id == SectionId::EhFrame { (SectionKind::ReadOnlyData, 8) } else { (SectionKind::Debug, 1) };
        let added = product.object.add_section(Vec::new(), id.name().into(), kind);
        product.object.set_section_data(added, section.bytes.slice().to_vec(), alignment);
        ids.insert(*id, added);
    }
    for (id, section) in &sections {
        for relocation in &section.relocations {
            // An exported function may be replaced by another object's, so it is named by its place in its section.
            let (symbol, start) = match relocation.target {
                RelocationTarget::Symbol(position) => {
                    product.object.symbol_section_and_offset(symbols[position]).expect("it is defined")
                }
                RelocationTarget::Section(target) => (product.object.section_symbol(ids[&target]), 0),
            };
            let kind = if relocation.eh_pe.is_some() { RelocationKind::Relative } else { RelocationKind::Absolute };
            let flags =
                RelocationFlags::Generic { kind, encoding: RelocationEncoding::Generic, size: 8 * relocation.size };
            let addend = relocation.addend + start.cast_signed();
            let relocation = object::write::Relocation { offset: relocation.offset as u64, symbol, addend, flags };
            product.object.add_relocation(ids[id], relocation).map_err(internal)?;
        }
    }
    Ok(())
}

fn start_of(position: usize) -> Address {
    Address::Symbol { symbol: position, addend: 0 }
}

fn frame_table(isa: &dyn TargetIsa, functions: &[(FuncId, MachineCode)]) -> Result<Option<Section>> {
    let Some(mut common) = isa.create_systemv_cie() else { return Ok(None) };
    common.fde_address_encoding = gimli::DwEhPe(gimli::DW_EH_PE_pcrel.0 | gimli::DW_EH_PE_sdata4.0);
    let mut table = FrameTable::default();
    let common = table.add_cie(common);
    for (position, (_, code)) in functions.iter().enumerate() {
        let entry = match &code.frame {
            Frame::Described(Some(UnwindInfo::SystemV(described))) => described.to_fde(start_of(position)),
            Frame::Described(_) => continue,
            Frame::Linked(saved) => linked_frame(start_of(position), code.code_length as u32, saved),
        };
        table.add_fde(common, entry);
    }
    let mut section = EhFrame(Section::new());
    table.write_eh_frame(&mut section).map_err(internal)?;
    Ok(Some(section.0))
}

/// `push rbp` takes one byte, `mov rbp, rsp` three, and a push of one of the later registers two.
fn linked_frame(start: Address, length: u32, saved: &[u16]) -> FrameDescriptionEntry {
    let mut entry = FrameDescriptionEntry::new(start, length);
    entry.add_instruction(1, CallFrameInstruction::CfaOffset(16));
    entry.add_instruction(1, CallFrameInstruction::Offset(X86_64::RBP, -16));
    let mut offset = 4;
    entry.add_instruction(offset, CallFrameInstruction::CfaRegister(X86_64::RBP));
    for (&register, place) in saved.iter().zip((24..).step_by(8)) {
        offset += if register < 8 { 1 } else { 2 };
        entry.add_instruction(offset, CallFrameInstruction::Offset(gimli::Register(register), -place));
    }
    entry
}

/// One unit with a line program and an entry for each function. File names stay as the locations have them, so that the
/// object does not depend on where it was compiled.
fn line_tables(
    functions: &[(FuncId, MachineCode)],
    names: &[&[u8]],
    positions: &[SourcePosition],
) -> Result<Vec<(SectionId, Section)>> {
    let Some(first) = positions.first() else { return Ok(Vec::new()) };
    let plain = |text: &[u8]| -> Vec<u8> {
        let kept: Vec<u8> = text.iter().copied().filter(|&byte| byte != 0).collect();
        if kept.is_empty() { b"-".to_vec() } else { kept }
    };
    let file_name = |position: &SourcePosition| LineString::String(plain(position.file.as_bytes()));
    let mut program = LineProgram::new(
        ENCODING,
        LineEncoding::default(),
        LineString::String(b".".to_vec()),
        None,
        file_name(first),
        None,
    );
    let mut dwarf = DwarfUnit::new(ENCODING);
    let root = dwarf.unit.root();
    let mut ranges = Vec::new();
    for (number, (_, code)) in functions.iter().enumerate().filter(|(_, (_, code))| !code.lines.is_empty()) {
        let length = code.code_length as u64;
        program.begin_sequence(Some(start_of(number)));
        // The prologue counts as the function's own line, which is the first that was noted.
        let heading = code.lines.iter().map(|&(_, location)| location.bits()).min().map(|location| (0, location));
        for (offset, location) in
            heading.into_iter().chain(code.lines.iter().map(|&(offset, location)| (offset, location.bits())))
        {
            let position = &positions[location as usize];
            let file = program.add_file(file_name(position), program.default_directory(), None);
            let row = program.row();
            (row.address_offset, row.file, row.line, row.column) =
                (offset.into(), file, position.line.into(), position.column.into());
            program.generate_row();
        }
        program.end_sequence(length);
        ranges.push(Range::StartLength { begin: start_of(number), length });

        // What follows a `#` only keeps symbols apart.
        let name = names[number].split(|&byte| byte == b'#').next().unwrap_or_default();
        let function = dwarf.unit.add(root, gimli::DW_TAG_subprogram);
        let function = dwarf.unit.get_mut(function);
        function.set(gimli::DW_AT_name, AttributeValue::String(plain(name)));
        function.set(gimli::DW_AT_low_pc, AttributeValue::Address(start_of(number)));
        function.set(gimli::DW_AT_high_pc, AttributeValue::Udata(length));
    }
    dwarf.unit.line_program = program;
    let ranges = dwarf.unit.ranges.add(RangeList(ranges));
    let unit = dwarf.unit.get_mut(root);
    unit.set(gimli::DW_AT_producer, AttributeValue::String(b"marlstone".to_vec()));
    unit.set(gimli::DW_AT_name, AttributeValue::String(plain(first.file.as_bytes())));
    unit.set(gimli::DW_AT_comp_dir, AttributeValue::String(b".".to_vec()));
    unit.set(gimli::DW_AT_low_pc, AttributeValue::Address(Address::Constant(0)));
    unit.set(gimli::DW_AT_ranges, AttributeValue::RangeListRef(ranges));

    let mut written = Sections::new(Section::new());
    dwarf.write(&mut written).map_err(internal)?;
    let mut sections = Vec::new();
    written.for_each(|id, section| {
        sections.extend((!section.bytes.slice().is_empty()).then(|| (id, section.clone())));
        Ok::<(), marlstone_ir::Diagnostic>(())
    })?;
    Ok(sections)
}
