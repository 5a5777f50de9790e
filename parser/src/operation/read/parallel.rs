//! Reading a long run of operations on several threads.
//!
//! The text is cut into windows. A helper reads the operations that start in one, from a line that looks like the start of
//! an operation, into an arena of its own. That is only a guess, so its work counts only if the main reader arrives exactly
//! there, and if the names that it defined and awaited agree with the main reader's. Otherwise the main reader reads that
//! stretch itself, and finds any error.

use std::sync::{
    Mutex, PoisonError,
    atomic::{AtomicUsize, Ordering::Relaxed},
    mpsc::{self, Receiver, Sender},
};

use hashbrown::HashMap;
use marlstone_ir::{Arena, Block, InsertionPoint, Mapping, Result};

use super::{Labels, Located, OperationParser, PendingAlias, SourceMap, Treatment, scopes::Scopes};
use crate::{Parser, Token};

/// The operations of this much text stay in cache until the main reader takes them.
const WINDOW: usize = 128 << 10;
/// The fewest windows that are worth threads.
const LEAST_WINDOWS: usize = 4;
/// A block that has lasted for this much text is taken to be a long one.
pub(super) const LONG_BLOCK: usize = 64 << 10;
/// A wrong guess wastes the helpers' work, so a file gets only so many.
pub(super) const TRIES: u8 = 4;

/// What the readers of one run share.
struct Run<'s, 'c> {
    start: usize,
    windows: usize,
    next_window: AtomicUsize,
    /// What stands before the run's first operation on its line.
    indentation: &'s [u8],
    is_in_function: bool,
    default_dialect: &'static str,
    region_start: Option<usize>,
    is_among_items: bool,
    makes_map: bool,
    treatment: Option<&'s Treatment<'s>>,
    /// Emptied arenas, whose memory is cheaper than new.
    spare_arenas: Mutex<Vec<Arena<'c>>>,
}

/// What a helper read.
struct Stretch<'c> {
    ir: Arena<'c>,
    block: Block,
    start: usize,
    end: usize,
    scopes: Scopes,
    placeholders: Block,
    deferred_locations: Vec<(Located, PendingAlias)>,
    /// The bytes that its uses of aliases stand for.
    expansion: u64,
    map: Option<Box<SourceMap>>,
    is_treated: bool,
}

/// A window, and its operations unless they could not be read.
type Report<'c> = (usize, Option<Stretch<'c>>);

impl<'c> Run<'_, 'c> {
    fn claim(&self) -> Option<usize> {
        Some(self.next_window.fetch_add(1, Relaxed)).filter(|&window| window < self.windows)
    }

    fn end_of(&self, window: usize) -> usize {
        self.start + (window + 1) * WINDOW
    }

    /// The window's first line that is indented like the run and starts as an operation does. Outside any function, one
    /// that starts with a value is more likely to be in a body that is not indented.
    fn guess_start(&self, text: &[u8], window: usize) -> Option<usize> {
        let end = self.end_of(window).min(text.len());
        let from = (self.end_of(window) - WINDOW).checked_sub(self.indentation.len() + 1)?;
        let is_start = |&line: &usize| match text[line..].strip_prefix(self.indentation) {
            Some([b'%', ..]) => self.is_in_function,
            rest => matches!(rest, Some([b'a'..=b'z' | b'"', ..])),
        };
        let mut lines = memchr::memchr_iter(b'\n', &text[from..end]).map(|newline| from + newline + 1);
        lines.find(is_start).map(|line| line + self.indentation.len()).filter(|&start| start < end)
    }

    /// Whether the operations from `start` to the window's end seem to stop there. A helper reads a long one alone.
    fn seems_short(&self, text: &[u8], start: usize, window: usize) -> bool {
        let is_followed = window + 1 == self.windows || self.guess_start(text, window + 1).is_some();
        is_followed && !text[start..].starts_with(b"module")
    }

    fn treatment(&self) -> Option<&Treatment<'_>> {
        self.treatment.filter(|treatment| treatment.is_on())
    }

    fn spare_arenas(&self) -> impl std::ops::DerefMut<Target = Vec<Arena<'c>>> {
        self.spare_arenas.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn help(&self, parser: Parser<'_, 'c>, reports: &Sender<Report<'c>>) {
        let mut ir = Arena::new(parser.context());
        let mut helper = OperationParser::with_parser(&mut ir, parser);
        while let Some(window) = self.claim() {
            // The main reader listens until all helpers have ended.
            _ = reports.send((window, helper.read_window(self, window)));
        }
    }
}

impl<'c> OperationParser<'_, 'c> {
    /// Reads as many of the following operations as threads can help with, which may be none.
    #[inline(never)]
    pub(super) fn read_ahead(&mut self, block: Block) -> Result<()> {
        let (text, start) = (self.source().as_bytes(), self.offset());
        let windows = (text.len() - start).div_ceil(WINDOW);
        if self.tries_left == 0 || windows < LEAST_WINDOWS || !self.context().is_threaded() {
            return Ok(());
        }
        let indentation = &text[self.line_start()..start];
        if indentation.len() > WINDOW || !indentation.iter().all(u8::is_ascii_whitespace) {
            return Ok(());
        }
        self.tries_left -= 1;
        let run = &Run {
            start,
            windows,
            next_window: AtomicUsize::new(1),
            indentation,
            is_in_function: self.scopes.depth() > 0,
            default_dialect: self.default_dialect,
            region_start: self.labels.last().and_then(|labels| labels.region_start),
            is_among_items: self.is_among_items(),
            makes_map: self.map.is_some(),
            treatment: self.treatment_here(),
            spare_arenas: Mutex::default(),
        };
        let (sender, reports) = mpsc::channel();
        rayon::in_place_scope(|scope| {
            for sender in vec![sender; rayon::current_num_threads().min(windows) - 1] {
                let parser = self.parser.speculative_copy();
                scope.spawn(move |_| run.help(parser, &sender));
            }
            let outcome = self.lead(run, &reports, block);
            run.next_window.store(windows, Relaxed);
            outcome
        })
    }

    /// Takes each window in turn from a helper, or else reads it.
    fn lead(&mut self, run: &Run<'_, 'c>, reports: &Receiver<Report<'c>>, block: Block) -> Result<()> {
        let mut own_arena = Arena::new(self.context());
        let mut own_helper = OperationParser::with_parser(&mut own_arena, self.parser.speculative_copy());
        let (text, mut ready, mut was_helped) = (self.source().as_bytes(), HashMap::new(), false);
        for window in 0..run.windows {
            let stretch = loop {
                ready.extend(reports.try_iter());
                if let Some(stretch) = ready.remove(&window) {
                    break stretch;
                }
                let is_unclaimed = run.next_window.fetch_max(window + 1, Relaxed) <= window;
                if self.offset() >= run.end_of(window) {
                    break None;
                }
                if is_unclaimed || window == 0 {
                    let is_for_helper = run.treatment().is_some() && run.seems_short(text, self.offset(), window);
                    break is_for_helper.then(|| own_helper.read_stretch(run, self.offset(), window)).flatten();
                }
                // Rather than wait for the helper, do a helper's work.
                let report = run.claim().map(|later| (later, own_helper.read_window(run, later)));
                let Some(report) = report.or_else(|| reports.recv().ok()) else { break None };
                ready.extend([report]);
            };
            was_helped |= stretch.is_some_and(|stretch| self.adopt(stretch, run, block));
            self.parse_statements_before(run.end_of(window), block)?;
            if !self.at_statement() {
                break;
            }
        }
        self.tries_left += u8::from(was_helped);
        Ok(())
    }

    fn at_statement(&self) -> bool {
        matches!(self.token(), Token::BareIdentifier | Token::String | Token::ValueIdentifier)
    }

    fn parse_statements_before(&mut self, end: usize, block: Block) -> Result<()> {
        while self.offset() < end && self.at_statement() {
            self.parse_statement(block)?;
        }
        Ok(())
    }

    /// For a helper.
    fn read_window(&mut self, run: &Run<'_, 'c>, window: usize) -> Option<Stretch<'c>> {
        let start = run.guess_start(self.source().as_bytes(), window)?;
        self.read_stretch(run, start, window)
    }

    fn read_stretch(&mut self, run: &Run<'_, 'c>, start: usize, window: usize) -> Option<Stretch<'c>> {
        self.restart(start);
        (self.default_dialect, self.tries_left) = (run.default_dialect, 0);
        self.labels = vec![Labels::new(run.region_start)];
        self.starts_among_items = run.is_among_items;
        self.map = run.makes_map.then(Box::default);
        if run.is_in_function {
            self.scopes.keep_closed_names();
        }
        let block = self.ir.create_block();
        let outcome = self.parse_statements_before(run.end_of(window), block);
        let spare = run.spare_arenas().pop().unwrap_or_else(|| Arena::new(self.context()));
        let mut stretch = Stretch {
            ir: std::mem::replace(self.ir, spare),
            block,
            start,
            end: self.offset(),
            scopes: std::mem::take(&mut self.scopes),
            placeholders: self.placeholders,
            deferred_locations: std::mem::take(&mut self.deferred_locations),
            expansion: self.parser.expansion(),
            map: self.map.take(),
            is_treated: false,
        };
        if outcome.is_err() || self.labels.iter().any(|it| !it.is_empty()) {
            return None;
        }
        let Some(treatment) = run.treatment() else { return Some(stretch) };
        if !stretch.scopes.is_untouched() || !stretch.deferred_locations.is_empty() {
            treatment.give_up();
            return Some(stretch);
        }
        if !treatment.apply(stretch.block, &mut stretch.ir) {
            treatment.give_up();
            return None;
        }
        // The main reader gets only what is left, and the helper keeps the arena that is in its cache.
        stretch.block = stretch.block.salvage(&mut stretch.ir, self.ir, &mut Mapping::new());
        std::mem::swap(self.ir, &mut stretch.ir);
        Some(Stretch { placeholders: stretch.ir.create_block(), is_treated: true, ..stretch })
    }

    /// Says whether the stretch reads as it would have here.
    fn adopt(&mut self, mut stretch: Stretch<'c>, run: &Run<'_, 'c>, block: Block) -> bool {
        let fits = self.offset() == stretch.start && self.can_take_names(&stretch.scopes, &stretch.ir);
        if !fits || !self.parser.try_expand(stretch.expansion) {
            return false;
        }
        let moved = self.ir.absorb(&mut stretch.ir);
        run.spare_arenas().push(stretch.ir);
        if stretch.is_treated {
            self.treated.extend(moved.block(stretch.block).operations(self.ir));
        }
        moved.block(stretch.block).move_operations_to(self.ir, InsertionPoint::End(block));
        moved.block(stretch.block).erase(self.ir);
        self.reset_to(stretch.end);
        if let (Some(map), Some(theirs)) = (&mut self.map, stretch.map) {
            map.append(*theirs);
        }
        self.take_names(stretch.scopes, moved);
        moved.block(stretch.placeholders).erase(self.ir);
        self.deferred_locations.extend(stretch.deferred_locations.into_iter().map(|(subject, alias)| match subject {
            Located::Operation(operation) => (Located::Operation(moved.operation(operation)), alias),
            Located::Argument(argument) => (Located::Argument(moved.value(argument)), alias),
        }));
        true
    }
}
