//! The ranges that a world accepts. Lengths are in the caller's own unit, times in seconds.
//!
//! They keep every product inside `f32`'s range, and a later release may widen them. Precision is
//! a tighter limit: `f32` has seven digits, so contacts hold to 0.1% of a radius only within about
//! 10,000 radii of the origin.

/// The largest coordinate of a ball or an obstacle, in lengths. Whatever flies this far stops there.
pub const MAX_COORDINATE: f32 = 1e9;
/// The largest coordinate of the box's corners, in lengths.
pub const MAX_BOUND: f32 = 5e8;
/// The smallest radius of a ball, in lengths.
pub const MIN_RADIUS: f32 = 1e-9;
/// The largest radius of a ball or an obstacle, in lengths.
pub const MAX_RADIUS: f32 = 1e8;
/// The smallest mass, in the caller's unit.
pub const MIN_MASS: f32 = 1e-20;
/// The largest mass, in the caller's unit.
pub const MAX_MASS: f32 = 1e20;
/// The largest component of a ball's velocity, in lengths per second.
pub const MAX_SPEED: f32 = 1e12;
/// The speed cap, in radii per second, though never above a tenth of [`MAX_SPEED`]. Nothing tunnels
/// below it; a faster ball is slowed to it before it meets anything.
pub const MAX_SPEED_IN_RADII: f32 = 1e6;
/// The largest component of the wind or of an obstacle's velocity, and the largest rest speed,
/// jitter, kick or belt speed, in lengths per second.
pub const MAX_SURFACE_SPEED: f32 = 1e9;
/// The largest spin of a ball, in radians per second.
pub const MAX_SPIN: f32 = 1e9;
/// The largest spin of an obstacle, in radians per second. Nothing tunnels through one that turns
/// this fast, unless its surface outruns the ball's [speed cap](MAX_SPEED_IN_RADII).
pub const MAX_OBSTACLE_SPIN: f32 = 1e3;
/// The largest component of a shake's amplitude, in lengths.
pub const MAX_AMPLITUDE: f32 = 1e6;
/// The fastest shake, in cycles per second.
pub const MAX_FREQUENCY: f32 = 200.0;
/// The largest component of gravity, and the largest table friction, in lengths per second squared.
pub const MAX_GRAVITY: f32 = 1e10;
/// The largest gravity scale, of either sign.
pub const MAX_GRAVITY_SCALE: f32 = 1e3;
/// The largest restitution.
pub const MAX_RESTITUTION: f32 = 1e3;
/// The largest coefficient of friction or of rolling resistance.
pub const MAX_FRICTION: f32 = 1e3;
/// The largest drag or roll damping, per second.
pub const MAX_DAMPING: f32 = 1e4;
/// The shortest step, in seconds. A shorter one counts as zero.
pub const MIN_STEP: f32 = 1e-9;
/// The longest step, in seconds. A longer one is refused.
pub const MAX_STEP: f32 = 1e5;
/// The most balls in a world.
pub const MAX_BALLS: usize = 1 << 24;
/// The most tasks that a step gives a [`Pool`](crate::Pool) at once, and so the most threads that it can use.
pub const MAX_TASKS: usize = 16;
/// The most obstacles in a world. Each segment of a polyline counts as one, and an arc as two.
pub const MAX_OBSTACLES: usize = 1 << 20;
/// The most balls that can be held at once.
pub const MAX_HELD: usize = 8;
/// The most links in a world.
pub const MAX_LINKS: usize = 1 << 22;
/// The largest stiffness of a spring, in mass per second², and its largest damping, in mass per second.
pub const MAX_STIFFNESS: f32 = 1e24;
/// The most attractors in a world. Each acts on every waking ball in every step.
pub const MAX_ATTRACTORS: usize = 256;
/// The largest strength of an attractor, of either sign, in length³ per second².
pub const MAX_STRENGTH: f32 = 1e28;
/// The largest air resistance, in mass per length².
pub const MAX_AIR: f32 = 1e12;
/// The largest component of a steady force, in mass × length per second². Whatever its mass, no
/// force, spring or attractor accelerates a ball by more than [`MAX_GRAVITY`] along an axis.
pub const MAX_FORCE: f32 = 1e30;
/// How far a ray or a circle is cast along a periodic axis, in periods.
pub const MAX_CAST_PERIODS: f32 = 4.0;
