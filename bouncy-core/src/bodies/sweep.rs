//! Running a kernel over the balls, in the world's lanes.

use super::{Bodies, Columns, flags};
use crate::pool::{Divisible, Patches};
use crate::simd::{Backend, Job, Kernel, Lanes};
use core::ops::Range;

struct Sweep<'s, 'a, K, const WITH_WORK: bool>(&'s mut Columns<'a>, Range<usize>, K);

impl<K: for<'b> Kernel<Columns<'b>>, const WITH_WORK: bool> Job for Sweep<'_, '_, K, WITH_WORK> {
    type Output = K;

    #[inline(always)]
    fn run<L: Lanes>(self) -> K {
        let Self(columns, range, mut kernel) = self;
        let end = range.end;
        if L::WIDTH > 1 {
            kernel.sweep::<L>(&mut columns.cut(end, WITH_WORK), range, end);
        } else {
            kernel.sweep::<L>(columns, range, end);
        }
        kernel
    }
}

/// A kernel that can be cut along with the balls. It must treat each one alone.
pub(crate) trait Shared: for<'b> Kernel<Columns<'b>> + Divisible + Send {
    /// Whether it uses any work column.
    const WORKS: bool = true;

    /// Takes in what a part has gathered. The result may not depend on where the cuts are.
    fn join(&mut self, _part: Self) {}
}

#[inline(always)]
fn sweep_alone<K: Shared>(
    backend: Backend,
    balls: &mut Columns,
    range: Range<usize>,
    kernel: K,
) -> K {
    if K::WORKS {
        backend.run(Sweep::<K, true>(balls, range, kernel))
    } else {
        backend.run(Sweep::<K, false>(balls, range, kernel))
    }
}

impl Bodies<'_> {
    /// Runs a kernel on each patch at once, if there is a pool, and hands back whatever it gathered.
    #[inline(always)]
    pub fn share_sweep<K: Shared>(&mut self, range: Range<usize>, kernel: K) -> K {
        self.share_sparse_sweep(range.len(), range, kernel)
    }

    /// The same for a kernel that passes over all but about so many `members`.
    #[inline(always)]
    pub fn share_sparse_sweep<K: Shared>(
        &mut self,
        members: usize,
        range: Range<usize>,
        kernel: K,
    ) -> K {
        match self.patches_to_share(members) {
            Some(patches) => self.sweep_patches(patches, range, kernel),
            None => sweep_alone(self.backend(), self, range, kernel),
        }
    }

    #[inline(never)]
    fn sweep_patches<K: Shared>(
        &mut self,
        patches: Patches,
        range: Range<usize>,
        mut kernel: K,
    ) -> K {
        let (backend, crew, spans) = (self.backend(), self.crew(), patches.within(range.clone()));
        let mut balls = self.cut(range.end, K::WORKS);
        let mut whole = kernel.take_front(range.end);
        let parts = balls.parts(spans.clone()).zip(whole.parts(spans));
        crew.share(
            parts,
            |((span, mut balls), (_, part))| sweep_alone(backend, &mut balls, 0..span.len(), part),
            |part| kernel.join(part),
        );
        kernel
    }

    /// Runs a kernel, and hands it back with whatever it gathered.
    #[inline(always)]
    pub fn sweep<K: for<'b> Kernel<Columns<'b>>>(&mut self, range: Range<usize>, kernel: K) -> K {
        self.backend().run(Sweep::<K, true>(self, range, kernel))
    }

    /// The same for a kernel that uses no work column.
    #[inline(always)]
    pub fn sweep_lasting<K: for<'b> Kernel<Columns<'b>>>(
        &mut self,
        range: Range<usize>,
        kernel: K,
    ) -> K {
        self.backend().run(Sweep::<K, false>(self, range, kernel))
    }

    /// Takes from `span` the next ball that can move and has any of the flags in `bits`.
    pub fn next_with(&self, bits: u32, span: &mut Range<usize>) -> Option<usize> {
        const STRIDE: usize = 16;
        let (words, mut at) = (&self.flags[..span.end], span.start);
        let is_blank = |run: &[u32]| run.iter().fold(0, |all, word| all | word) & bits == 0;
        loop {
            while !cfg!(small) && words.get(at..at + STRIDE).is_some_and(is_blank) {
                at += STRIDE;
            }
            at += 1 + words.get(at..)?.iter().position(|word| word & bits != 0)?;
            if words[at - 1] & flags::INERT == 0 {
                span.start = at;
                return Some(at - 1);
            }
        }
    }
}
