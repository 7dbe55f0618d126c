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

            /// The id as a number, to keep in a tag or a file. It is the same on every target and
            /// in every release, and a world never gives out zero.
            ///
            /// ```
            #[doc = concat!("use bouncy_core::", stringify!($name), ";")]
            ///
            #[doc = concat!("assert_eq!(", stringify!($name), "::from_bits(7).to_bits(), 7);")]
            /// ```
            #[inline]
            #[must_use]
            pub const fn to_bits(self) -> u64 {
                (self.0.generation as u64) << 32 | self.0.slot as u64
            }

            /// The id that [`to_bits`](Self::to_bits) made into this number. Any number will do: one
            /// that names nothing is a stale id, whose [`index`](Self::index) may be of any size.
            #[inline]
            #[must_use]
            pub const fn from_bits(bits: u64) -> Self {
                Self(Key { slot: bits as u32, generation: (bits >> 32) as u32 })
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_u64(self.to_bits())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(source: D) -> Result<Self, D::Error> {
                u64::deserialize(source).map(Self::from_bits)
            }
        }
    };
}

id!(BallId, "a ball");
id!(ObstacleId, "an obstacle");
id!(LinkId, "a link");
id!(AttractorId, "an attractor");
