//! Handing a patch's work to the pool, if a step has one.

use super::{MOST_PATCHES, Pool, Task};
use core::array::{IntoIter, from_fn};
use core::iter::Flatten;
use core::marker::PhantomData;

/// What only a step with a pool has. Firmware has no room for it, nor for the code that uses it.
#[derive(Clone, Copy)]
pub(crate) struct Lent<T>(#[cfg(threads)] Option<T>, PhantomData<T>);

#[cfg(threads)]
impl<T> Lent<T> {
    pub const NONE: Self = Self(None, PhantomData);

    pub fn new(value: T) -> Self {
        Self(Some(value), PhantomData)
    }

    #[inline(always)]
    pub fn get(&mut self) -> Option<&mut T> {
        self.0.as_mut()
    }
}

#[cfg(not(threads))]
impl<T> Lent<T> {
    pub const NONE: Self = Self(PhantomData);

    pub fn new(_: T) -> Self {
        Self::NONE
    }

    #[inline(always)]
    pub fn get(&mut self) -> Option<&mut T> {
        None
    }
}

/// The step's pool, or else the one thread that takes it.
pub(crate) type Crew<'a> = Lent<&'a dyn Pool>;

impl Crew<'_> {
    #[inline(always)]
    pub fn has_pool(mut self) -> bool {
        self.get().is_some()
    }

    /// Does `work` on each of up to [`MOST_PATCHES`] parts, and gives the results in order.
    pub fn share<P: Send, R: Send>(
        mut self,
        mut parts: impl Iterator<Item = P>,
        work: impl Fn(P) -> R + Sync,
    ) -> Flatten<IntoIter<Option<R>, MOST_PATCHES>> {
        let (mut results, work) = ([const { None }; MOST_PATCHES], &work);
        let mut jobs = results.iter_mut().zip(&mut parts).map(|(result, part)| {
            let mut part = Some(part);
            move || *result = part.take().map(work)
        });
        match self.get() {
            Some(&mut pool) => run_on(pool, from_fn(|_| jobs.next()).each_mut().map(task)),
            None => jobs.for_each(|mut job| job()),
        }
        assert!(parts.next().is_none(), "too many parts");
        results.into_iter().flatten()
    }

    /// The same for work with no result.
    pub fn for_each<P: Send>(self, parts: impl Iterator<Item = P>, work: impl Fn(P) + Sync) {
        self.share(parts, work).for_each(drop);
    }
}

fn task(job: &mut Option<impl FnMut() + Send>) -> Task<'_> {
    job.as_mut().map_or(Task(None), |job| Task::new(job))
}

fn run_on(pool: &dyn Pool, mut tasks: [Task; MOST_PATCHES]) {
    let count = tasks.iter().take_while(|task| task.0.is_some()).count();
    if count > 1 {
        pool.run(&mut tasks[..count]);
    }
    tasks[..count].iter_mut().for_each(Task::run);
}
