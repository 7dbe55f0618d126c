//! Running a kernel over the balls, in the world's lanes.

use super::Engine;
use crate::simd::{Backend, Job, Kernel, Lanes};
use crate::store::Balls;
use core::ops::Range;

struct Sweep<'s, 'a, K, const WORKING: bool>(&'s mut Balls<'a>, Range<usize>, K);

impl<K: for<'b> Kernel<Balls<'b>>, const WORKING: bool> Job for Sweep<'_, '_, K, WORKING> {
    type Output = K;

    #[inline(always)]
    fn run<L: Lanes>(self) -> K {
        let Self(balls, range, mut kernel) = self;
        let end = range.end;
        if L::WIDTH > 1 {
            kernel.sweep::<L>(&mut balls.cut(end, WORKING), range, end);
        } else {
            kernel.sweep::<L>(balls, range, end);
        }
        kernel
    }
}

/// Runs a kernel that may use the work columns.
#[inline(always)]
pub(super) fn working<K: for<'b> Kernel<Balls<'b>>>(
    backend: Backend,
    balls: &mut Balls,
    range: Range<usize>,
    kernel: K,
) -> K {
    backend.run(Sweep::<K, true>(balls, range, kernel))
}

impl Engine<'_> {
    /// Runs a kernel that uses no work column, and hands it back with whatever it gathered.
    #[inline(always)]
    pub(super) fn sweep<K: for<'b> Kernel<Balls<'b>>>(
        &mut self,
        range: Range<usize>,
        kernel: K,
    ) -> K {
        self.settings.backend.run(Sweep::<K, false>(&mut self.balls, range, kernel))
    }

    /// Runs a kernel of the colliding step over a span that holds every ball that is awake.
    #[inline(always)]
    pub(super) fn sweep_awake<K: for<'b> Kernel<Balls<'b>>>(&mut self, kernel: K) -> K {
        working(self.settings.backend, &mut self.balls, self.census.awake.clone(), kernel)
    }

    /// Calls `visit` for each ball that can move and has any of the flags in `bits`.
    #[inline(always)]
    pub(super) fn for_each_with(&mut self, bits: u32, mut visit: impl FnMut(&mut Self, usize)) {
        let mut from = self.census.awake.start;
        while let Some(ball) = self.next_with(bits, from) {
            visit(self, ball);
            from = ball + 1;
        }
    }

    fn next_with(&self, bits: u32, mut from: usize) -> Option<usize> {
        let words = &self.balls.flags[..self.census.awake.end];
        loop {
            while words
                .get(from..from + 16)
                .is_some_and(|run| run.iter().fold(0, |all, word| all | word) & bits == 0)
            {
                from += 16;
            }
            from += words.get(from..)?.iter().position(|word| word & bits != 0)?;
            if words[from] & crate::store::flags::INERT == 0 {
                return Some(from);
            }
            from += 1;
        }
    }
}
