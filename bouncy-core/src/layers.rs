//! Collision layers.

/// Thirty-two collision layers, a bit each. Two things meet when each is a member of a layer in
/// the other's mask.
///
/// ```
/// use bouncy_core::Layers;
///
/// let (player, spark) = (Layers::new(0b01, 0b11), Layers::new(0b10, 0b01));
/// assert!(spark.meets(player));
/// assert!(!spark.meets(spark));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Layers {
    /// The layers that this belongs to.
    pub member: u32,
    /// The layers that this meets.
    pub mask: u32,
}

impl Layers {
    /// On every layer, meeting every layer: the default.
    pub const ALL: Self = Self::new(u32::MAX, u32::MAX);
    /// Meeting nothing but the edges.
    pub const NONE: Self = Self::new(0, 0);

    /// A member of the layers in `member` that meets those in `mask`.
    #[must_use]
    pub const fn new(member: u32, mask: u32) -> Self {
        Self { member, mask }
    }

    setters! {
        with_member member: u32,
        with_mask mask: u32,
    }

    /// Whether two things with these layers collide.
    #[inline]
    #[must_use]
    pub const fn meets(self, other: Self) -> bool {
        self.member & other.mask != 0 && other.member & self.mask != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::ALL
    }
}
