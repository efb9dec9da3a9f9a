//! Takes the panic machinery out of the run-time, which stable Rust has no flag for.

use std::collections::HashSet;
use std::ops::Range;

use walrus::ir::{Instr, InstrSeq, Unreachable, Value, VisitorMut, dfs_pre_order_mut};
use walrus::{ConstExpr, DataKind, FunctionId, Module};

/// Parts of the names of functions that only panic.
const PANICS: [&str; 8] = [
    "::panicking::",
    "::slice_index_fail",
    "::slice_error_fail",
    "::unwrap_failed",
    "::expect_failed",
    "::len_mismatch_fail",
    "::panic_already_",
    "::panic_on_ord_violation",
];

/// Makes every call that panics a trap, as the panic would end in. Every check stays; `wasm-opt`
/// then drops the code that gathered and printed the message.
pub(crate) fn trap_on_panic(module: &mut Module) {
    let is_panic = |name: &str| PANICS.iter().any(|part| name.contains(part));
    let panics =
        module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_panic));
    let mut traps = Traps(panics.map(|function| function.id()).collect());
    // The table keeps these alive, but only a panic prints with them.
    let is_debug =
        |name: &str| name.ends_with("::fmt::Debug>::fmt") || name.contains("::fmt::Debug>::fmt::h");
    let printers =
        module.funcs.iter().filter(|function| function.name.as_deref().is_some_and(is_debug));
    for id in Vec::from_iter(printers.map(|function| function.id())) {
        let mut body = module.funcs.get_mut(id).kind.unwrap_local_mut().builder_mut().func_body();
        body.instrs_mut().clear();
        body.unreachable();
    }
    for (_, function) in module.funcs.iter_local_mut() {
        dfs_pre_order_mut(&mut traps, function, function.entry_block());
    }
}

/// Zeroes the file, line and column of every place that could panic. Only a panic reads them, but
/// no tool can tell, once the linker has run all constants together.
pub(crate) fn erase_locations(module: &mut Module) {
    for id in Vec::from_iter(module.data.iter().map(|segment| segment.id())) {
        let segment = module.data.get_mut(id);
        if let DataKind::Active { offset: ConstExpr::Value(Value::I32(base)), .. } = segment.kind {
            for range in locations(&segment.value, base as usize) {
                segment.value[range].fill(0);
            }
        }
    }
}

/// Each `core::panic::Location` in bytes that lie at `base`, and its path. One is four words: the
/// address and length of a path that ends in `.rs` and a zero, then a line and a column.
fn locations(bytes: &[u8], base: usize) -> Vec<Range<usize>> {
    let location = |at: usize| {
        let words = bytes.get(at..at + 16)?.as_chunks().0;
        let [address, length] = [0, 1].map(|word| u32::from_le_bytes(words[word]) as usize);
        let start = address.checked_sub(base)?;
        let path = bytes.get(start..=start + length)?.strip_suffix(b".rs\0")?;
        path.iter().all(u8::is_ascii_graphic).then_some([at..at + 16, start..start + length])
    };
    (base.next_multiple_of(4) - base..bytes.len())
        .step_by(4)
        .filter_map(location)
        .flatten()
        .collect()
}

/// Whether it can only go on to the next instruction, or trap.
fn is_plain(instr: &Instr) -> bool {
    use Instr::*;
    matches!(
        instr,
        Const(_)
            | LocalGet(_)
            | LocalSet(_)
            | LocalTee(_)
            | Load(_)
            | Store(_)
            | Binop(_)
            | Unop(_)
    )
}

struct Traps(HashSet<FunctionId>);

impl VisitorMut for Traps {
    fn start_instr_seq_mut(&mut self, sequence: &mut InstrSeq) {
        for at in 1..sequence.instrs.len() {
            // The compiler follows a call that never returns with `unreachable`.
            if let [(call @ Instr::Call(_), _), (Instr::Unreachable(_), _)] =
                &mut sequence.instrs[at - 1..=at]
                && self.0.contains(&call.unwrap_call().func)
            {
                *call = Unreachable {}.into();
                // What leads straight up to it only gathers the message.
                let before = sequence.instrs[..at - 1].iter_mut().rev().map(|(instr, _)| instr);
                before
                    .take_while(|instr| is_plain(instr))
                    .for_each(|instr| *instr = Unreachable {}.into());
            }
        }
    }
}
