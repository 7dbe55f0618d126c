//! The benchmark scenes: their names, their sizes, and where each is made.

#[cfg(feature = "built-in")]
mod built_in;
mod chains;
mod classic;
mod everyday;
mod pegs;

use std::fmt;

use anyhow::Result;
use clap::ValueEnum;
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::STEPS;
use crate::setup::{Edit, Setup};

const SEED: u64 = 1;

/// A benchmark scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum, Serialize, Deserialize)]
pub enum Scene {
    /// 5,000 balls thrown about a window fall into a pile
    Pit,
    /// 3,000 default balls, smooth and bouncy, do the same
    Defaults,
    /// 200 large balls in a small window
    Toy,
    /// Ten balls a step are poured in from the top
    Pour,
    /// 3,000 balls fall through 18 rows of pegs
    Plinko,
    /// 4,000 balls run down two ramps and through a gap
    Hopper,
    /// A paddle swings through 4,000 balls
    Stir,
    /// 20 balls ten times as wide are dropped on 4,000
    Sizes,
    /// 2,000 balls tumble in a heptagon that turns at 1 rad/s
    Drum,
    /// 100 chains of 50 balls on rods swing from anchors
    Chains,
    /// `gas` under gravity, with restitution 0.9 and no collisions between balls
    Rain,
    /// Elastic balls at speed 10, covering 20% of a closed box
    Gas,
    /// `gas` with periodic edges in place of walls
    Periodic,
    /// A lattice of rough, unequal balls that slumps into a pile
    Pile,
    /// `gas` with one ball of radius 25, and one 10,000 times lighter at speed 1,000
    Mixed,
    /// `gas` covering 65% of its box
    Dense,
    /// 20,000 balls on a slope, from `scenes/avalanche.toml`
    Avalanche,
    /// `gas` once mixed: added in random order, and run for 10 s before the timing starts
    Stirred,
    /// `pile` once asleep, with one ball flying above it
    Sleeping,
    /// `pile` once asleep, with a ball dropped on it at each step
    Dropping,
    /// `pile` once at rest, and awake
    Settled,
    /// `settled` at 240 Hz
    #[value(name = "settled-240")]
    Settled240,
    /// `pile` behind a fence, with an empty shaft in the far corner
    Fenced,
    /// `fenced` with a ball in the shaft, and one 1,000 times heavier on it
    Stacked,
    /// A few balls among 100,000 pegs, with a peg added at each step
    PegAdd,
    /// The same, with a peg moved at each step
    PegMove,
    /// The same, with a peg removed at each step
    PegRemove,
    /// The same, with every peg removed and added again at each step
    PegRebuild,
}

impl Scene {
    /// The scenes of the sort that users write: in pixels, under real gravity, with sleep on.
    pub const EVERYDAY: [Self; 8] = {
        use Scene::*;
        [Pit, Defaults, Toy, Pour, Plinko, Hopper, Stir, Sizes]
    };

    /// Those of 3,000 balls or more.
    pub fn large_everyday() -> impl Iterator<Item = Self> {
        Self::EVERYDAY.into_iter().filter(|scene| scene.sizes()[0] >= 3_000)
    }

    /// The scenes that are timed against the released core.
    pub const REGRESSION: [Self; 4] = [Self::Pile, Self::Gas, Self::Dense, Self::Avalanche];

    /// The numbers of balls, or of pegs among a few balls, at which the scene is measured.
    pub fn sizes(self) -> &'static [usize] {
        match self {
            Self::Toy => &[200],
            Self::Drum => &[2_000],
            Self::Defaults | Self::Plinko => &[3_000],
            Self::Hopper | Self::Stir | Self::Sizes => &[4_000],
            Self::Dense => &[4_900],
            Self::Pit | Self::Pour | Self::Chains => &[5_000],
            Self::Rain => &[100, 1_000, 10_000, 100_000, 1_000_000],
            Self::Gas | Self::Periodic | Self::Pile | Self::Mixed => &[1_000, 10_000, 100_000],
            Self::Sleeping | Self::Settled240 | Self::Fenced | Self::Stacked => &[10_000],
            Self::Settled => &[10_000, 20_000],
            Self::Avalanche | Self::Dropping => &[20_000],
            Self::Stirred | Self::PegAdd | Self::PegMove | Self::PegRemove | Self::PegRebuild => {
                &[100_000]
            }
        }
    }

    /// Whether its box grows with its size. The others have only the one size.
    pub fn has_any_size(self) -> bool {
        !Self::EVERYDAY.contains(&self)
            && !matches!(self, Self::Drum | Self::Chains | Self::Dense | Self::Avalanche)
    }

    /// Whether Box2D and Rapier take part.
    pub fn is_for_peers(self) -> bool {
        Self::EVERYDAY.contains(&self)
            || matches!(
                self,
                Self::Drum
                    | Self::Chains
                    | Self::Rain
                    | Self::Gas
                    | Self::Pile
                    | Self::Mixed
                    | Self::Dense
            )
    }

    /// The number of timed steps.
    pub fn steps(self) -> usize {
        /// Each is slow, and the same as the last.
        const REBUILDS: usize = 30;
        if self == Self::PegRebuild { REBUILDS } else { STEPS }
    }

    /// The scene at size `count`, the same at every call.
    pub fn setup(self, count: usize) -> Result<Setup> {
        let rng = &mut Rng::with_seed(SEED);
        let setup = match self {
            Self::Pit => everyday::pit(count, rng),
            Self::Defaults => everyday::defaults(count, rng),
            Self::Toy => everyday::toy(count, rng),
            Self::Pour => everyday::pour(count, rng),
            Self::Plinko => everyday::plinko(count, rng),
            Self::Hopper => everyday::hopper(count, rng),
            Self::Stir => everyday::stir(count, rng),
            Self::Sizes => everyday::sizes(count, rng),
            Self::Drum => everyday::drum(count, rng),
            Self::Chains => chains::chains(count, rng),
            Self::Rain => classic::rain(count, rng),
            Self::Gas => classic::gas(count, rng),
            Self::Periodic => classic::periodic(count, rng),
            Self::Pile => classic::pile(count, rng),
            Self::Mixed => classic::mixed(count, rng),
            Self::Dense => classic::dense(count, rng),
            #[cfg(feature = "built-in")]
            Self::Avalanche => built_in::load(include_str!("../../scenes/avalanche.toml"))?,
            #[cfg(not(feature = "built-in"))]
            Self::Avalanche => anyhow::bail!("{self} needs the `built-in` feature"),
            Self::Stirred => classic::stirred(count, rng),
            Self::Sleeping => classic::sleeping(Edit::ThrowBall, count, rng),
            Self::Dropping => classic::sleeping(Edit::DropBall, count, rng),
            Self::Settled => classic::settled(1.0, count, rng),
            Self::Settled240 => classic::settled(4.0, count, rng),
            Self::Fenced => classic::fenced(count, rng),
            Self::Stacked => classic::stacked(count, rng),
            Self::PegAdd => pegs::field(Edit::AddPeg, count, rng),
            Self::PegMove => pegs::field(Edit::MovePeg, count, rng),
            Self::PegRemove => pegs::field(Edit::RemovePeg, count, rng),
            Self::PegRebuild => pegs::field(Edit::RebuildPegs, count, rng),
        };
        Ok(Setup { steps: self.steps(), ..setup })
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.to_possible_value().ok_or(fmt::Error)?.get_name())
    }
}

/// The centres of the first `count` cells of a square lattice, row by row from the origin.
fn lattice(count: usize, columns: usize, pitch: f32) -> impl Iterator<Item = (f32, f32)> {
    let centre = move |cell: usize| (cell as f32 + 0.5) * pitch;
    (0..count).map(move |i| (centre(i % columns), centre(i / columns)))
}
