//! A buffer that is refilled every frame, but uploads only what differs from the last.

use bytemuck::Pod;

use crate::device::Gpu;

/// Changes are found in blocks of this many bytes.
const BLOCK: usize = 4096;

pub(crate) struct MirroredBuffer {
    pub buffer: wgpu::Buffer,
    uploaded: Vec<u8>,
    next: Vec<u8>,
}

impl MirroredBuffer {
    pub fn new(gpu: &Gpu, usage: wgpu::BufferUsages) -> Self {
        Self { buffer: gpu.empty_buffer(BLOCK, usage), uploaded: Vec::new(), next: Vec::new() }
    }

    /// Adds to the next frame's contents at a multiple of `alignment`, and returns that offset.
    #[inline]
    pub fn push(&mut self, value: &impl Pod, alignment: usize) -> u32 {
        self.push_bytes(bytemuck::bytes_of(value), alignment)
    }

    #[inline]
    pub fn push_bytes(&mut self, bytes: &[u8], alignment: usize) -> u32 {
        let offset = self.next.len().next_multiple_of(alignment);
        self.next.resize(offset, 0);
        self.next.extend_from_slice(bytes);
        offset as u32
    }

    /// Sends what was pushed, and returns how many bytes that took. The buffer may have been replaced by a larger one.
    pub fn upload(&mut self, gpu: &Gpu) -> usize {
        // The spare block lets a binding of any of our sizes start at any offset that was handed out.
        let needed = self.next.len() + BLOCK;
        if needed as u64 > self.buffer.size() {
            self.buffer = gpu.empty_buffer(needed.next_power_of_two(), self.buffer.usage());
            self.uploaded.clear();
        }
        let mut old_blocks = self.uploaded.chunks(BLOCK);
        let changed: Vec<bool> = self.next.chunks(BLOCK).map(|block| old_blocks.next() != Some(block)).collect();
        let (mut start, mut sent) = (0, 0);
        for run in changed.chunk_by(bool::eq) {
            let end = (start + run.len() * BLOCK).min(self.next.len());
            if run[0] {
                gpu.queue.write_buffer(&self.buffer, start as u64, &self.next[start..end]);
                sent += end - start;
            }
            start = end;
        }
        std::mem::swap(&mut self.uploaded, &mut self.next);
        self.next.clear();
        sent
    }
}
