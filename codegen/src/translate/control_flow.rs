//! Regions, branches and choices.

use cranelift_codegen::ir::{
    self as clif,
    types::{I32, I64},
};
use cranelift_frontend::Switch;
use marlstone_cf as cf;
use marlstone_ir::{ApInt, Block, DenseElementsAttribute, Operation, Region, Result, Traits, Value, bail, ensure};
use marlstone_llvm as llvm;
use marlstone_scf as scf;

use super::{Translator, code::Reg, limbs::limbed_width};

impl Translator<'_, '_, '_> {
    /// Translates all but a block's terminator, and gives that.
    pub(super) fn block_body(&mut self, block: Block) -> Result<Operation> {
        let (ir, outer) = (self.ir, self.current);
        for operation in block.operations(ir) {
            if operation.has(ir, Traits::Terminator) {
                self.current = outer;
                return Ok(operation);
            }
            self.current = operation;
            self.note_line(operation);
            self.operation(operation).map_err(|error| operation.blame(ir, error))?;
        }
        bail!("has a block that ends in no known terminator")
    }

    /// Makes what follows count as an operation's, in an object file's table of lines.
    pub(super) fn note_line(&mut self, operation: Operation) {
        if self.unit.is_one_image()
            && let Some(position) = operation.position(self.ir)
        {
            let positions = &mut self.unit.output.positions;
            if positions.last() != Some(&position) {
                positions.push(position);
            }
            self.code.builder().set_srcloc(clif::SourceLoc::new(positions.len() as u32 - 1));
        }
    }

    /// Translates a region of one block in place, and gives the registers that it yields.
    pub(super) fn inline_region(&mut self, region: Region, arguments: &[Reg]) -> Result<Vec<Reg>> {
        let Some(block) = region.entry_block(self.ir) else { return Ok(Vec::new()) };
        self.bind_all(block.arguments(self.ir), arguments)?;
        let terminator = self.block_body(block)?;
        self.all_parts(terminator.operands(self.ir))
    }

    /// Translates a region that may branch. `leave` ends each block that hands values out of it.
    pub(super) fn region(
        &mut self,
        region: Region,
        arguments: &[Reg],
        leave: &dyn Fn(&mut Self, &[Value]) -> Result<()>,
    ) -> Result<()> {
        let (ir, outer) = (self.ir, self.current);
        let blocks = region.reverse_post_order(ir);
        for &block in blocks.iter().skip(1) {
            let translated = self.block_for(&[], block.arguments(ir))?;
            if block.last_operation(ir).is_some_and(|last| last.is::<llvm::UnreachableOperation>(ir)) {
                self.code.builder().set_cold_block(translated);
            }
            self.blocks.insert(block, translated);
        }
        for &block in &blocks {
            let arguments = if block.is_entry(ir) { arguments.to_vec() } else { self.code.enter(self.blocks[&block]) };
            self.bind_all(block.arguments(ir), &arguments)?;
            self.current = self.block_body(block)?;
            let last = self.current;
            self.note_line(last);
            self.terminator(last, leave).map_err(|error| last.blame(ir, error))?;
        }
        self.current = outer;
        Ok(())
    }

    fn terminator(&mut self, last: Operation, leave: &dyn Fn(&mut Self, &[Value]) -> Result<()>) -> Result<()> {
        let ir = self.ir;
        let is_branch = last.is::<cf::BranchOperation>(ir)
            || last.is::<cf::CondBranchOperation>(ir)
            || last.is::<llvm::BrOperation>(ir)
            || last.is::<llvm::CondBrOperation>(ir);
        if is_branch {
            self.branch(last)
        } else if last.is::<cf::SwitchOperation>(ir) || last.is::<llvm::SwitchOperation>(ir) {
            self.switch(last)
        } else if last.is::<marlstone_ub::UnreachableOperation>(ir) {
            self.fail("was reached", &[]);
            Ok(())
        } else if last.is::<llvm::UnreachableOperation>(ir) {
            self.allow_llvm().map(|()| self.llvm_unreachable())
        } else if last.has(ir, Traits::ReturnLike) {
            leave(self, last.operands(ir))
        } else {
            Err(super::dispatch::unsupported())
        }
    }

    /// The block of a branch's successor, and the registers that go there.
    fn edge(&mut self, branch: Operation, successor: usize) -> Result<(clif::Block, Vec<Reg>)> {
        let passed = self.all_parts(branch.successor_operands(self.ir, successor).unwrap_or_default())?;
        Ok((self.blocks[&branch.successors(self.ir)[successor]], passed))
    }

    fn branch(&mut self, branch: Operation) -> Result<()> {
        let (code, then) = (self.code, self.edge(branch, 0)?);
        if branch.successors(self.ir).len() == 1 {
            code.jump(then.0, &then.1);
        } else {
            let otherwise = self.edge(branch, 1)?;
            code.branch(self.scalar(branch.operands(self.ir)[0])?, (then.0, &then.1), (otherwise.0, &otherwise.1));
        }
        Ok(())
    }

    fn switch(&mut self, switch: Operation) -> Result<()> {
        let (ir, flag) = (self.ir, switch.operands(self.ir)[0]);
        let values = switch.attribute(ir, "case_values").and_then(|it| it.cast::<DenseElementsAttribute>());
        let cases: Vec<ApInt> = values.into_iter().flat_map(|values| values.bits()).collect();
        ensure!(cases.len() + 1 == switch.successors(ir).len(), "needs a value for each case");
        let (flag, cases) = match limbed_width(flag.ty(ir)) {
            Some(_) => (self.position_among(flag, &cases)?, (0..cases.len() as u64).collect()),
            None => (self.scalar(flag)?, cases.iter().map(ApInt::low_bits).collect::<Vec<u64>>()),
        };
        for (successor, arm) in self.multiway(flag, &cases).into_iter().enumerate() {
            self.code.enter(arm);
            let (block, passed) = self.edge(switch, successor)?;
            self.code.jump(block, &passed);
        }
        Ok(())
    }

    /// Branches on a value. Gives a block for the default, then one for each case.
    fn multiway(&self, flag: Reg, cases: &[u64]) -> Vec<clif::Block> {
        let arms: Vec<_> = (0..=cases.len()).map(|_| self.code.block(&[])).collect();
        let mut switch = Switch::new();
        for (&case, &arm) in cases.iter().zip(&arms[1..]) {
            if !switch.entries().contains_key(&u128::from(case)) {
                switch.set_entry(case.into(), arm);
            }
        }
        // A table is indexed by 32 bits, and a wider flag takes one more test.
        let is_narrow = self.code.type_of(flag).bits() <= 32;
        let flag = self.code.resize(if is_narrow { I32 } else { I64 }, flag, false);
        switch.emit(&mut self.code.builder(), flag, arms[0]);
        arms
    }

    pub(super) fn conditional(&mut self, conditional: scf::IfOperation) -> Result<()> {
        let arms = [self.code.block(&[]), self.code.block(&[])];
        self.code.branch(self.scalar(conditional.condition(self.ir))?, (arms[0], &[]), (arms[1], &[]));
        self.join(*conditional, &arms)
    }

    pub(super) fn index_switch(&mut self, switch: scf::IndexSwitchOperation) -> Result<()> {
        let cases: Vec<u64> = switch.cases(self.ir).iter().map(|&case| case as u64).collect();
        let flag = self.scalar(switch.arg(self.ir))?;
        self.join(*switch, &self.multiway(flag, &cases))
    }

    /// Translates each region into its arm, and goes on with the results of whichever ran.
    fn join(&mut self, operation: Operation, arms: &[clif::Block]) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let merge = self.block_for(&[], operation.results(ir))?;
        for (&region, &arm) in operation.regions(ir).iter().zip(arms) {
            code.enter(arm);
            code.jump(merge, &self.inline_region(region, &[])?);
        }
        self.bind_all(operation.results(ir), &code.enter(merge))
    }

    /// An operation that runs its one region once.
    pub(super) fn scope(&mut self, operation: Operation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        let merge = self.block_for(&[], operation.results(ir))?;
        self.region(operation.regions(ir)[0], &[], &|this, values| {
            this.all_parts(values).map(|it| code.jump(merge, &it))
        })?;
        self.bind_all(operation.results(ir), &code.enter(merge))
    }
}
