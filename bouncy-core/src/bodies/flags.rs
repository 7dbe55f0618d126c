//! The bits of each ball's flag word. They are plain numbers so that lanes can test them.

pub const ASLEEP: u32 = 1;
/// Stands still for the rest of this step, keeping its velocity.
pub const STALLED: u32 = 1 << 1;
/// To be removed at the end of this step.
pub const DRAINED: u32 = 1 << 2;
pub const HELD: u32 = 1 << 3;
/// In lasting contact with another ball, so the next contact list will have it.
pub const BOUND: u32 = 1 << 4;
/// On the contact list: the solver moves it, in a straight line from one substep to the next.
/// With `ASLEEP`, it is a prop, which nothing moves.
pub const SOLVED: u32 = 1 << 5;
/// Slides on a surface, whose support is part of its acceleration.
pub const LYING: u32 = 1 << 6;
/// A moving obstacle is passing over it in this frame.
pub const PINCHED: u32 = 1 << 7;
/// Must search for its next event.
pub const ALERT: u32 = 1 << 8;
/// Is solved, but may reach a surface that is not on the contact list.
pub const STRAYED: u32 = 1 << 9;
/// Has moved since sleep was last considered.
pub const MOVED: u32 = 1 << 10;
/// Placed by the caller since the last step, so its contacts' forces no longer hold.
pub const PLACED: u32 = 1 << 11;
/// Nudged by the caller since the last step. Until then its acceleration is that of the nudge.
pub const NUDGED: u32 = 1 << 12;
/// Its next event shares an instant with another.
pub const TIED: u32 = 1 << 13;
/// Has used up its work in this frame.
pub const SPENT: u32 = 1 << 14;
/// Its box is new, so the search for pairs looks around it.
pub const SEEKING: u32 = 1 << 15;
/// A mark that one function sets, and clears before it returns.
pub const MARKED: u32 = 1 << 16;
/// So deep in another ball that the line between them means little.
pub const BURIED: u32 = 1 << 17;
/// Must look for the surfaces on its path.
pub const NEAR_SURFACE: u32 = 1 << 18;
/// Is solved, and has been bound in this frame to a ball that may not be yet.
pub const EXPECTING: u32 = 1 << 19;

/// The stiffness of its island.
pub const STIFFNESS: u32 = 0x1f * STIFFNESS_UNIT;
pub const STIFFNESS_UNIT: u32 = 1 << 20;
/// Counts the work done for it in this frame.
pub const WORK: u32 = 0x7f * WORK_UNIT;
pub const WORK_UNIT: u32 = 1 << 25;

/// Does not move.
pub const INERT: u32 = ASLEEP | STALLED;
/// Does not accelerate between events.
pub const STEADY: u32 = INERT | SOLVED;
/// What a ball loses when it leaves the solver.
pub const IN_ISLAND: u32 = BOUND | SOLVED | STRAYED | BURIED | STIFFNESS;
/// What a step clears when it ends.
pub const FOR_A_STEP: u32 = STALLED | PLACED | NUDGED;
/// What a frame clears when it starts.
pub const FOR_A_FRAME: u32 = PINCHED | TIED | SPENT | EXPECTING | WORK;
