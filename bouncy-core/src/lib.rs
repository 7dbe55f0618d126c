#![doc = include_str!("../README.md")]
#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(target_pointer_width = "16")]
compile_error!("bouncy-core needs pointers of at least 32 bits");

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

// What the caller sees.
mod attractor;
mod ball;
mod bounds;
mod error;
mod id;
mod layers;
pub mod limits;
mod link;
mod obstacle;
mod rng;
mod shape;
mod spawn;
mod surface;
mod vec2;
mod world;

// The step, and its parts.
mod bodies;
mod broadphase;
mod contacts;
mod events;
mod flight;
mod forces;
mod frame;
mod geometry;
mod impacts;
mod islands;
mod links;
mod loads;
mod queries;
mod solver;
mod step;
mod surfaces;
mod touching;

// What they are built on.
mod linkage;
mod pool;
mod simd;
mod slots;
mod snapshot;
mod storage;

pub use attractor::Attractor;
pub use ball::Ball;
pub use bounds::{Boundary, Bounds, Edge};
pub use error::{Error, Quantity};
pub use events::{Crossing, Drained, Impact, Party, Passage, Report};
pub use id::{AttractorId, BallId, LinkId, ObstacleId};
pub use layers::Layers;
pub use link::{Link, LinkEnd, LinkKind};
pub use loads::Contact;
pub use obstacle::{Obstacle, Shake};
#[cfg(feature = "rayon")]
pub use pool::Rayon;
pub use pool::{Pool, Task};
pub use rand_core;
pub use rng::SeededRng;
pub use shape::Shape;
pub use spawn::Spawn;
pub use storage::{Fixed, FixedWorld, Room, Rooms, Storage};
#[cfg(feature = "alloc")]
pub use storage::{Heap, HeapWorld};
pub use surface::Surface;
pub use touching::TouchEvent;
pub use vec2::{Vec2, vec2};
pub use world::{CircleHit, Continuation, Integrator, Ray, RayHit, World};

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
        world.state.bodies.force_lanes(lanes.1);
    }

    /// Takes the knocks of a lossy crowd one by one, as the reference for taking them together.
    pub fn take_impacts_one_by_one(world: &mut crate::World) {
        world.state.bodies.take_impacts_one_by_one();
    }

    /// Cuts the world into patches, and shares them with a pool, however few its balls.
    pub fn cut_finely(world: &mut crate::World) {
        world.state.bodies.cut_finely();
    }

    /// Checks every table of the world against the others, and panics if any two disagree.
    pub fn validate<S: crate::Storage + ?Sized>(world: &mut crate::World<S>) {
        world.engine().validate();
    }

    /// Has queries scan until the next step, as the reference for searching the trees.
    pub fn forget_trees(world: &mut crate::World) {
        world.engine().drop_chart();
        world.state.obstacles.forget_tree();
    }

    /// The balls, and the obstacles' pieces, that every query must scan.
    pub fn scanned_by_queries(world: &crate::World) -> [usize; 2] {
        crate::queries::Atlas::of(world).scanned()
    }

    /// Takes a step, and counts its events, searches, pairs found and contacts solved.
    pub fn step_counting_work(world: &mut crate::World, dt: f32) -> (crate::Report, u32) {
        let mut work = 0;
        (world.step_counting(dt, &mut work), work)
    }
}
