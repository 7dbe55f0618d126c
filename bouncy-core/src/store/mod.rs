//! A world's data structures, laid over the arrays that its storage lends.

mod balls;
mod clock;
mod contacts;
pub(crate) mod flags;
mod log;
mod obstacles;
mod order;
mod queue;
mod sieve;
mod slots;
mod state;
mod tree;
mod walk;

pub(crate) use balls::*;
pub(crate) use clock::*;
pub(crate) use contacts::*;
pub(crate) use log::*;
pub(crate) use obstacles::*;
pub(crate) use order::*;
pub(crate) use queue::*;
pub(crate) use sieve::*;
pub(crate) use slots::*;
pub(crate) use state::*;
pub(crate) use tree::*;
pub(crate) use walk::*;

use crate::Edge;

/// What a ball touches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Other {
    /// By index.
    Ball(usize),
    /// By slot.
    Obstacle(usize),
    Edge(Edge),
    /// The end of the stretch of path that has been searched. The number counts such ends since
    /// the ball's last impact.
    Lookout(u32),
}

impl Other {
    /// Low enough that the packed bits, kept in a float, are never a NaN.
    const KIND_SHIFT: u32 = 28;

    /// A ball packs to its own index.
    #[inline]
    pub fn pack(self) -> u32 {
        let (kind, value) = match self {
            Self::Ball(index) => (0, index as u32),
            Self::Obstacle(slot) => (1, slot as u32),
            Self::Edge(edge) => (2, edge as u32),
            Self::Lookout(count) => (3, count),
        };
        kind << Self::KIND_SHIFT | value
    }

    #[inline]
    pub fn unpack(bits: u32) -> Self {
        let value = bits & ((1 << Self::KIND_SHIFT) - 1);
        match bits >> Self::KIND_SHIFT {
            0 => Self::Ball(value as usize),
            1 => Self::Obstacle(value as usize),
            2 => Self::Edge(Edge::ALL[value as usize % 4]),
            _ => Self::Lookout(value),
        }
    }
}
