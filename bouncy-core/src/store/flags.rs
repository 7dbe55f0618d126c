//! The bits of each ball's flag word. They are plain numbers so that lanes can test them.

pub const ASLEEP: u32 = 1;
/// Stands still for the rest of this step, keeping its velocity.
pub const STALLED: u32 = 1 << 1;
/// To be removed at the end of this step.
pub const DRAINED: u32 = 1 << 2;
pub const HELD: u32 = 1 << 3;
/// In lasting contact: pushed by the solver in the last substep, or just handed over to it.
pub const LOADED: u32 = 1 << 4;
/// Pushed by another ball, or struck by one in lasting contact, in this frame or the last.
pub const PILED: u32 = 1 << 5;
/// Pushed by a wall or an obstacle in the pass that is running.
pub const RESTING: u32 = 1 << 6;
/// The solver has already applied this substep's gravity, so the ball moves in a straight line.
pub const PROPPED: u32 = 1 << 7;
/// May leave its box or meet something unlisted, so it searches the tree in every substep.
pub const ROVING: u32 = 1 << 8;
/// May meet something in this substep.
pub const ALERT: u32 = 1 << 9;
/// Has moved since sleep was last considered.
pub const MOVED: u32 = 1 << 10;
/// Placed by the caller since the last step, so an overlap is not the work of any force.
pub const FRESH: u32 = 1 << 11;
/// Struck by the caller since the last step, so its contacts' forces no longer hold.
pub const KICKED: u32 = 1 << 12;
/// Has a shift waiting, out of an overlap.
pub const CROWDED: u32 = 1 << 13;

/// Counts down the frames for which overlaps are undone by position alone.
pub const JAM: u32 = 0x3f * JAM_UNIT;
pub const JAM_UNIT: u32 = 1 << 16;
/// Counts the work done for this ball in this frame.
pub const WORK: u32 = 0xff * WORK_UNIT;
pub const WORK_UNIT: u32 = 1 << 24;

/// Does not move.
pub const INERT: u32 = ASLEEP | STALLED;
/// Does not accelerate between impacts.
pub const STEADY: u32 = INERT | PROPPED | HELD;
/// Needs the contact solver.
pub const ENGAGED: u32 = LOADED | JAM | HELD;
