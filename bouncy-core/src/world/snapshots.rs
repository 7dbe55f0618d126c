//! Saving a world as bytes, and loading it.

use crate::snapshot::{self, Saved};
use crate::{Error, Storage, World};

/// How a world will go on after [`load`](World::load).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Continuation {
    /// Bit for bit as the world that was saved.
    Exact,
    /// With all that was saved but the solver's memory, as when another release saved it. Every
    /// ball is awake, and a pile takes a moment to find its forces again.
    Approximate,
}

/// # Snapshots
///
/// A snapshot is the whole world but for the last step's events. It needs no allocator, goes between
/// any two storages and targets, and loads in every later release.
///
/// ```
/// use bouncy_core::{Ball, Continuation, FixedWorld, vec2};
///
/// let mut world = FixedWorld::<2>::new();
/// let id = world.add(Ball::new(vec2(0.0, 0.0), 0.5).with_velocity(vec2(1.0, 0.0)))?;
/// let mut buffer = [0; 1024];
/// let length = world.save(&mut buffer)?;
/// assert_eq!(length, world.snapshot_len());
///
/// let mut loaded = FixedWorld::<8>::new();
/// assert_eq!(loaded.load(&buffer[..length])?, Continuation::Exact);
/// world.step(1.0);
/// loaded.step(1.0);
/// assert_eq!(loaded.get(id), world.get(id));
/// # Ok::<(), bouncy_core::Error>(())
/// ```
impl<S: Storage + ?Sized> World<S> {
    /// The bytes that [`save`](Self::save) would write now. A step or an edit may change it.
    #[must_use]
    pub fn snapshot_len(&self) -> usize {
        Saved::of(self).len()
    }

    /// Writes a snapshot at the start of `buffer`, and gives its length.
    ///
    /// # Errors
    /// [`Error::BufferTooSmall`], and then nothing is written.
    pub fn save(&self, buffer: &mut [u8]) -> Result<usize, Error> {
        let saved = Saved::of(self);
        let bytes = buffer.get_mut(..saved.len()).ok_or(Error::BufferTooSmall)?;
        saved.save(bytes);
        Ok(bytes.len())
    }

    /// Replaces this world with the snapshot at the start of `bytes`. The saved world's ids name the
    /// same things in it, and it gives out the same ones next.
    ///
    /// # Errors
    /// [`Error::SnapshotCutShort`], [`Error::SnapshotCorrupt`], [`Error::SnapshotTooNew`] and
    /// [`Error::Full`]. Since ids are kept, a fixed world needs room for as many things of each kind
    /// as the saved one has held at once since it last cleared them.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Continuation, Error> {
        snapshot::load(self, bytes)
    }
}
