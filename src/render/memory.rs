//! Tunes glibc's allocator for a software rasteriser. Elsewhere this does nothing.

/// llvmpipe allocates and frees megabytes in every frame. By default glibc gives them back to the
/// system each time, and faulting them in again costs a third of the frame.
pub(super) fn keep_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only changes the allocator's thresholds, under its own lock.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 16 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 32 << 20);
    }
}

/// Has every thread take from one heap. What a thread frees in a heap of its own is of no use to the
/// others, and costs the window about 17 MB. Call this before any thread starts.
pub(crate) fn share_one_heap() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this only changes a setting of the allocator, under its own lock.
    unsafe {
        libc::mallopt(libc::M_ARENA_MAX, 1);
    }
}

/// Gives freed memory back after all, for when the work has changed.
pub(crate) fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: this touches only memory that is free, under the allocator's own lock.
    unsafe {
        libc::malloc_trim(0);
    }
}
