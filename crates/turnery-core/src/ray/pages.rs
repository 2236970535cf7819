//! Huge pages for the big arrays that rays read at random.

/// An empty vector with room for `capacity` items, in huge pages where Linux gives them on request.
///
/// With small pages, nearly every step through a big tree also misses the TLB, and filling it faults 512 times as often.
pub(super) fn roomy_vec<T>(capacity: usize) -> Vec<T> {
    let vector = Vec::<T>::with_capacity(capacity);
    #[cfg(target_os = "linux")]
    {
        const HUGE_PAGE: usize = 2 << 20;
        let start = vector.as_ptr().cast::<u8>();
        let skipped = start.align_offset(HUGE_PAGE);
        let length = (capacity * size_of::<T>()).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            #[allow(unsafe_code)]
            // SAFETY: the range lies within the vector's allocation, and this advice changes no byte of it.
            unsafe {
                libc::madvise(start.add(skipped).cast_mut().cast(), length, libc::MADV_HUGEPAGE);
            }
        }
    }
    vector
}
