//! A crowd is bound by the wait for memory, not by arithmetic.

/// Starts bringing memory into the cache.
#[inline(always)]
pub fn prefetch<T>(items: &[T]) {
    let (start, length) = (items.as_ptr().cast::<u8>(), size_of_val(items));
    let mut offset = 0;
    while offset < length {
        line(start.wrapping_add(offset));
        offset += 64;
    }
    line(start.wrapping_add(length).wrapping_sub(1));
}

/// Starts bringing this many lines into the cache, from the first of some items on.
#[inline(always)]
pub fn prefetch_lines<const LINES: usize, T>(items: &[T]) {
    (0..LINES).for_each(|at| line(items.as_ptr().cast::<u8>().wrapping_add(64 * at)));
}

/// Starts bringing something no larger than a cache line into the cache.
#[inline(always)]
pub fn prefetch_one<T>(item: &T) {
    let start = std::ptr::from_ref(item).cast::<u8>();
    line(start);
    if size_of::<T>() > align_of::<T>() {
        line(start.wrapping_add(size_of::<T>() - 1));
    }
}

#[inline(always)]
pub(crate) fn line(address: *const u8) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unsafe_code, reason = "there is no safe prefetch in stable Rust")]
    // SAFETY: every x86-64 processor has SSE, and a prefetch reads and writes nothing.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
