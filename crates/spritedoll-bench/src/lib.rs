//! What the benchmark's two programs share.

#[allow(missing_docs, reason = "only those programs see it")]
pub mod workload;
