//! Why a call was refused.

use core::fmt;

/// Why a call was refused. A refused call changes nothing.
///
/// ```
/// use bouncy_core::{Ball, Error, FixedWorld, Quantity, Vec2};
///
/// let mut world = FixedWorld::<1>::new();
/// assert_eq!(world.add(Ball::new(Vec2::ZERO, -1.0)), Err(Error::OutOfRange(Quantity::Radius)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Error {
    /// The world has no space for another ball, obstacle, machine, hold, link or attractor, or has
    /// no [`Room`](crate::Room) for what was asked.
    Full,
    /// The id names nothing in this world: what it named has been removed.
    StaleId,
    /// A value is NaN or outside its range in [`limits`](crate::limits).
    OutOfRange(Quantity),
    /// [`Spawn::place`](crate::Spawn::place) found no free spot.
    NoRoom,
    /// A link would join a ball to itself.
    SelfLink,
    /// One edge would be [periodic](crate::Boundary::Periodic) without its opposite.
    UnpairedEdge,
    /// A ball would be at least half as wide as its [periodic](crate::Boundary::Periodic) box.
    BallTooLarge,
    /// The buffer is shorter than [`snapshot_len`](crate::World::snapshot_len).
    BufferTooSmall,
    /// The bytes end before their snapshot does.
    SnapshotCutShort,
    /// The bytes are no snapshot, or have been damaged.
    SnapshotCorrupt,
    /// The snapshot is in the format of a later release.
    SnapshotTooNew,
}

macro_rules! quantities {
    ($($variant:ident $name:literal,)*) => {
        /// The value that an [`Error::OutOfRange`] is about.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        pub enum Quantity {
            $(#[doc = concat!("The ", $name, ".")] $variant,)*
        }

        impl fmt::Display for Quantity {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(match self {
                    $(Self::$variant => $name,)*
                })
            }
        }
    };
}

quantities! {
    Position "position",
    Velocity "velocity",
    Radius "radius",
    Mass "mass",
    Spin "spin",
    Angle "angle",
    Restitution "restitution",
    Friction "friction",
    RollingResistance "rolling resistance",
    GravityScale "gravity scale",
    RestSpeed "rest speed",
    RollDamping "roll damping",
    Jitter "jitter",
    Gravity "gravity",
    Drag "drag",
    Wind "wind",
    Bounds "box",
    Impulse "impulse",
    Kick "kick",
    Belt "belt speed",
    Thickness "thickness",
    Sweep "arc's sweep",
    Points "polyline's number of points",
    Pivot "pivot",
    Amplitude "shake's amplitude",
    Frequency "shake's frequency",
    OneWay "one-way direction",
    Anchor "link's anchor",
    Length "link's length",
    Stiffness "spring's stiffness",
    Damping "spring's damping",
    Strength "attractor's strength",
    Air "air resistance",
    TableFriction "table friction",
    Force "force",
}

impl Quantity {
    pub(crate) fn require(self, in_range: bool) -> Result<(), Error> {
        if in_range { Ok(()) } else { Err(Error::OutOfRange(self)) }
    }

    pub(crate) fn between(self, value: f32, low: f32, high: f32) -> Result<(), Error> {
        self.require(low <= value && value <= high)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("the world is full"),
            Self::StaleId => f.write_str("the ball, obstacle, link or attractor has been removed"),
            Self::OutOfRange(quantity) => write!(f, "the {quantity} is out of range"),
            Self::NoRoom => f.write_str("there is no free spot for the ball"),
            Self::SelfLink => f.write_str("a link cannot join a ball to itself"),
            Self::UnpairedEdge => f.write_str("a periodic edge needs its opposite to be periodic"),
            Self::BufferTooSmall => f.write_str("the buffer is too small for the snapshot"),
            Self::SnapshotCutShort => f.write_str("the snapshot is cut short"),
            Self::SnapshotCorrupt => f.write_str("the bytes are not a snapshot, or are damaged"),
            Self::SnapshotTooNew => f.write_str("the snapshot needs a later release"),
            Self::BallTooLarge => {
                f.write_str("a ball must be less than half as wide as its periodic box")
            }
        }
    }
}

impl core::error::Error for Error {}
