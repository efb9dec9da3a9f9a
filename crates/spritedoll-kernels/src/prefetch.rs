/// Starts bringing memory into the cache. A crowd is bound by the wait for memory, not by arithmetic.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of_val(items)).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        #[allow(unsafe_code, reason = "there is no safe prefetch in stable Rust")]
        // SAFETY: every x86-64 processor has SSE, and a prefetch reads and writes nothing.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(items.as_ptr().cast::<i8>().wrapping_add(offset));
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = items;
}
