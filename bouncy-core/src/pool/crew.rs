//! Handing a patch's work to the pool, if a step has one.

use super::{MOST_PATCHES, Pool, Task, Work};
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

/// Where a patch's balls start among all. Without threads it is always zero, and takes no room.
#[derive(Clone, Copy)]
pub(crate) struct Origin([usize; cfg!(threads) as usize]);

impl Origin {
    pub const ZERO: Self = Self::new(0);

    pub const fn new(first_ball: usize) -> Self {
        Self([first_ball; cfg!(threads) as usize])
    }

    /// A ball's index within the patch.
    #[inline(always)]
    pub fn local(self, ball: usize) -> usize {
        ball.wrapping_sub(self.0.first().map_or(0, |&first| first))
    }
}

/// The step's pool, or else the one thread that takes it.
pub(crate) type Crew<'a> = Lent<&'a dyn Pool>;

impl Crew<'_> {
    #[inline(always)]
    pub fn has_pool(mut self) -> bool {
        self.get().is_some()
    }

    /// Does `work` on each of up to [`MOST_PATCHES`] parts, and then hands `join` the results in order.
    pub fn share<P: Send, R: Send>(
        mut self,
        parts: impl Iterator<Item = P>,
        work: impl Fn(P) -> R + Sync,
        mut join: impl FnMut(R),
    ) {
        let Some(&mut pool) = self.get() else { return parts.map(work).for_each(join) };
        // An array expression would fill the kilobytes that are not used too.
        let (mut jobs, mut count) = (core::array::from_fn::<_, MOST_PATCHES, _>(|_| Job::None), 0);
        for part in parts {
            jobs[count] = Job::Waiting(part, &work);
            count += 1;
        }
        let mut tasks = [const { Task(None) }; MOST_PATCHES];
        tasks.iter_mut().zip(&mut jobs[..count]).for_each(|(task, job)| *task = Task::new(job));
        if count > 1 {
            pool.run(&mut tasks[..count]);
        }
        tasks[..count].iter_mut().for_each(Task::run);
        for job in &mut jobs[..count] {
            if let Job::Done(result) = job {
                result.take().map(&mut join).expect("a task that did not panic");
            }
        }
    }

    /// The same for work with no result.
    pub fn for_each<P: Send>(self, parts: impl Iterator<Item = P>, work: impl Fn(P) + Sync) {
        self.share(parts, work, drop);
    }

    /// The same for results that are needed once the parts have been given back.
    pub fn collect<P: Send, R: Send>(
        self,
        parts: impl Iterator<Item = P>,
        work: impl Fn(P) -> R + Sync,
    ) -> [Option<R>; MOST_PATCHES] {
        let mut results = [const { None }; MOST_PATCHES];
        let mut places = results.iter_mut();
        self.share(parts, work, |result| *places.next().expect("few enough parts") = Some(result));
        results
    }
}

/// A part can be hundreds of bytes, so it stays in one place until its task takes it.
enum Job<'w, P, R, F> {
    None,
    Waiting(P, &'w F),
    Done(Option<R>),
}

impl<P: Send, R: Send, F: Fn(P) -> R + Sync> Work for Job<'_, P, R, F> {
    fn perform(&mut self) {
        if let Self::Waiting(part, work) = core::mem::replace(self, Self::Done(None)) {
            *self = Self::Done(Some(work(part)));
        }
    }
}
