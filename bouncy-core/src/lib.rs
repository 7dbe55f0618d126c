#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

/// Writes a `const` `with_` method for each field.
macro_rules! setters {
    ($($method:ident $field:ident: $type:ty,)*) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
        #[must_use]
        pub const fn $method(mut self, $field: $type) -> Self {
            self.$field = $field;
            self
        }
    )*};
}

mod ball;
mod bounds;
mod error;
mod event;
mod id;
mod layers;
pub mod limits;
mod obstacle;
mod rng;
mod simd;
mod spawn;
mod step;
mod storage;
mod store;
mod surface;
mod vec2;
mod world;

pub use ball::Ball;
pub use bounds::{Boundary, Bounds, Edge};
pub use error::{Error, Quantity};
pub use event::{Drained, Impact, Party, Report};
pub use id::{BallId, ObstacleId};
pub use layers::Layers;
pub use obstacle::{Obstacle, Shape};
pub use rand_core;
pub use rng::SeededRng;
pub use spawn::Spawn;
pub use storage::{Fixed, FixedWorld, Storage};
#[cfg(feature = "alloc")]
pub use storage::{Heap, HeapWorld};
pub use surface::Surface;
pub use vec2::{Vec2, vec2};
pub use world::{Integrator, Ray, RayHit, World};

/// Hooks for the project's own tests and benchmarks, which any release may change.
#[cfg(feature = "lane-choice")]
#[doc(hidden)]
pub mod unstable {
    use crate::simd::{self, Backend};

    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Lanes(&'static str, Backend);

    impl Lanes {
        /// The back ends that this processor can run, narrowest first.
        pub fn available() -> impl Iterator<Item = Self> {
            simd::available().map(|(name, backend)| Self(name, backend))
        }

        pub fn name(self) -> &'static str {
            self.0
        }
    }

    pub fn force_lanes(world: &mut crate::World, lanes: Lanes) {
        world.state.settings.backend = lanes.1;
    }
}
