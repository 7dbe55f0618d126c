//! Generational ids.

/// A place in a table, and how many times that place has been taken or given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Key {
    pub slot: u32,
    pub generation: u32,
}

macro_rules! id {
    ($name:ident, $thing:literal) => {
        #[doc = concat!("Names ", $thing, " in the world that gave it out, and in that world's clones.")]
        /// After a removal the id is stale, and stays so while its [`index`](Self::index) is given
        /// out two billion times more. Ids are ordered by index.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(crate) Key);

        impl $name {
            /// A small number for indexing side tables, such as colours. It is below the most that
            /// the world has held at once, and is given out again after a removal.
            #[inline]
            #[must_use]
            pub const fn index(self) -> usize {
                self.0.slot as usize
            }
        }
    };
}

id!(BallId, "a ball");
id!(ObstacleId, "an obstacle");
id!(LinkId, "a link");
id!(AttractorId, "an attractor");
