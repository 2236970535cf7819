//! Huge pages for the big arrays that rays read and fill, where Linux gives them on request.
//!
//! With small pages, nearly every step through a big tree misses the TLB as well as the cache, and filling a new array
//! is mostly page faults.

/// An empty vector with room for `capacity` items.
pub(super) fn roomy_vec<T>(capacity: usize) -> Vec<T> {
    let mut vector = Vec::with_capacity(capacity);
    advise(vector.spare_capacity_mut(), Advice::WhenFilled);
    vector
}

/// A vector of zeros, which cost nothing until they are written over.
pub(crate) fn zeroed_vec<T: Copy + Default>(length: usize) -> Vec<T> {
    let vector = vec![T::default(); length];
    advise(&vector, Advice::WhenFilled);
    vector
}

/// Moves an array that is already filled.
pub(super) fn gather_pages<T>(array: &[T]) {
    advise(array, Advice::Now);
}

/// Linux's `MADV_HUGEPAGE` and `MADV_COLLAPSE`.
enum Advice {
    WhenFilled = 14,
    Now = 25,
}

#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn advise<T>(array: &[T], advice: Advice) {
    const HUGE_PAGE: usize = 2 << 20;
    let start = array.as_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(array).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within the array, and neither advice changes a byte of it. Refusal does no harm.
        unsafe { libc::madvise(start.add(skipped).cast_mut().cast(), length, advice as i32) };
    }
}

#[cfg(not(target_os = "linux"))]
fn advise<T>(_: &[T], _: Advice) {}
