//! Regions, branches and choices.

use cranelift_codegen::ir::{self as clif, types::I64};
use cranelift_frontend::Switch;
use marlstone_cf::{self as cf, CfDialectOperation};
use marlstone_ir::{Block, Operation, Region, Result, Traits, Value, bail};
use marlstone_scf as scf;

use super::{Translator, code::Reg, representation::Numbers};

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
            self.operation(operation).map_err(|error| operation.blame(ir, error))?;
        }
        bail!("has a block that ends in no known terminator")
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
            self.blocks.insert(block, self.block_for(&[], block.arguments(ir))?);
        }
        for &block in &blocks {
            let arguments = if block.is_entry(ir) { arguments.to_vec() } else { self.code.enter(self.blocks[&block]) };
            self.bind_all(block.arguments(ir), &arguments)?;
            self.current = self.block_body(block)?;
            let last = self.current;
            match CfDialectOperation::of(last, ir) {
                Some(branch) => self.branch(branch),
                None if last.is::<marlstone_ub::UnreachableOperation>(ir) => {
                    self.fail("was reached", &[]);
                    Ok(())
                }
                None if last.has(ir, Traits::ReturnLike) => leave(self, last.operands(ir)),
                None => Err(super::dispatch::unsupported()),
            }
            .map_err(|error| last.blame(ir, error))?;
        }
        self.current = outer;
        Ok(())
    }

    fn branch(&mut self, branch: CfDialectOperation) -> Result<()> {
        let (ir, code) = (self.ir, self.code);
        match branch {
            CfDialectOperation::Branch(jump) => {
                code.jump(self.blocks[&jump.dest(ir)], &self.all_parts(jump.dest_operands(ir))?)
            }
            CfDialectOperation::CondBranch(fork) => {
                let (then, otherwise) =
                    (self.all_parts(fork.true_dest_operands(ir))?, self.all_parts(fork.false_dest_operands(ir))?);
                let condition = self.scalar(fork.condition(ir))?;
                code.branch(
                    condition,
                    (self.blocks[&fork.true_dest(ir)], &then),
                    (self.blocks[&fork.false_dest(ir)], &otherwise),
                );
            }
            CfDialectOperation::Switch(switch) => self.switch(switch)?,
            _ => return Err(super::dispatch::unsupported()),
        }
        Ok(())
    }

    fn switch(&mut self, switch: cf::SwitchOperation) -> Result<()> {
        let ir = self.ir;
        Numbers::of(switch.flag(ir).ty(ir))?;
        let cases: Vec<u64> =
            switch.case_values(ir).into_iter().flat_map(|values| values.bits()).map(|it| it.low_bits()).collect();
        let flag = self.scalar(switch.flag(ir))?;
        let arms = self.multiway(flag, &cases);
        let operands = [switch.default_operands(ir)].into_iter().chain(switch.operands_by_case(ir));
        for ((arm, successor), operands) in arms.into_iter().zip(switch.successors(ir)).zip(operands) {
            self.code.enter(arm);
            self.code.jump(self.blocks[successor], &self.all_parts(operands)?);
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
        let flag = self.code.resize(I64, flag, false);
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
