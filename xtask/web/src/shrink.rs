//! Takes the panic machinery out of the run-time, which stable Rust has no flag for.

use std::collections::HashSet;

use walrus::ir::{Instr, InstrSeq, Unreachable, VisitorMut, dfs_pre_order_mut};
use walrus::{FunctionId, Module};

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
            }
        }
    }
}
