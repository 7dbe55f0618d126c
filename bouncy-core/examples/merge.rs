//! A merging game, in which two fruits of one size that touch become one of the next:
//! `cargo run --example merge`.
//!
//! It plays itself in the terminal. To take over, give `Jar::frame` where the player has clicked.

use bouncy_core::{Ball, BallId, Boundary, Bounds, Edge, Error, FixedWorld, Party, Room};
use bouncy_core::{SeededRng, Vec2, vec2};
use std::io::{IsTerminal, stdout};
use std::{fmt, thread, time::Duration};

const WIDTH: f32 = 20.0;
const HEIGHT: f32 = 24.0;
/// A fruit's tag is its rank in these. Two of the last rank leave nothing.
const RADII: [f32; 8] = [0.8, 1.1, 1.5, 1.9, 2.4, 3.0, 3.7, 4.5];
const LOOKS: [char; 8] = ['.', 'o', '+', '*', '%', 'O', '#', '@'];
/// The ranks that are dropped.
const SMALL_RANKS: f32 = 3.0;
const FRUITS: usize = 96;
const DT: f32 = 1.0 / 60.0;
const STEPS_A_DROP: u64 = 40;
const LONGEST_GAME: f64 = 120.0;

struct Jar {
    /// No obstacles, links or attractors, and four touches for each fruit.
    world: FixedWorld<FRUITS, 0, FRUITS, 0, Room<0, 0, { 4 * FRUITS }>>,
    rng: SeededRng,
    next_rank: u64,
    score: u64,
}

fn fruit(position: Vec2, rank: u64) -> Ball {
    Ball::new(position, RADII[rank as usize])
        .with_restitution(0.2)
        .with_friction(0.3)
        .with_tag(rank)
}

impl Jar {
    fn new(seed: u64) -> Result<Self, Error> {
        let mut world = FixedWorld::new();
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(WIDTH, HEIGHT)))?;
        world.set_edge(Edge::MaxY, Boundary::Open)?;
        world.set_gravity(vec2(0.0, -60.0))?;
        // Impacts would miss the fruit that rolls up gently, or is made against its like.
        world.set_touch_tracking(true)?;
        Ok(Self { world, rng: SeededRng::new(seed), next_rank: 0, score: 0 })
    }

    fn frame(&mut self, drop_at: Option<f32>) -> Result<(), Error> {
        if let Some(x) = drop_at {
            self.world.add(fruit(vec2(x, HEIGHT + 2.0), self.next_rank))?;
            self.next_rank = self.rng.uniform(0.0, SMALL_RANKS) as u64;
        }
        self.world.step(DT);
        while let Some(touch) = self.world.pop_touch_event() {
            if let Party::Ball { id, tag, .. } = touch.other
                && touch.began
                && tag == touch.tag
            {
                self.merge([touch.ball, id])?;
            }
        }
        Ok(())
    }

    fn merge(&mut self, ids: [BallId; 2]) -> Result<(), Error> {
        // Of three that touch at once, one is left over.
        let [Some(a), Some(b)] = ids.map(|id| self.world.get(id)) else { return Ok(()) };
        for id in ids {
            self.world.remove(id);
        }
        let rank = a.tag + 1;
        self.score += 1 << rank;
        if rank < RADII.len() as u64 {
            let merged = fruit((a.position + b.position) * 0.5, rank);
            self.world.add(merged.with_velocity((a.velocity + b.velocity) * 0.5))?;
        }
        Ok(())
    }

    /// Whether some fruit is resting on another above the brim.
    fn is_full(&self) -> bool {
        self.world.len() == FRUITS || self.world.contacts().any(|it| it.point.y > HEIGHT)
    }

    /// Aims at the highest fruit like the next, or else anywhere.
    fn play_a_frame(&mut self) -> Result<(), Error> {
        let drop_at = self.world.steps().is_multiple_of(STEPS_A_DROP).then(|| {
            let alike = self.world.iter().filter(|(_, ball)| ball.tag == self.next_rank);
            match alike.map(|(_, ball)| ball.position).max_by(|a, b| a.y.total_cmp(&b.y)) {
                Some(target) => target.x + self.rng.uniform(-0.3, 0.3),
                None => self.rng.uniform(2.0, WIDTH - 2.0),
            }
        });
        self.frame(drop_at)
    }
}

/// Asks the world what is under each character, which is half a unit wide and one high.
impl fmt::Display for Jar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Score {:<6} Next {}", self.score, LOOKS[self.next_rank as usize])?;
        for row in (0..HEIGHT as u16).rev() {
            let cell = |column: u16| {
                let point = vec2(f32::from(column) / 2.0 + 0.25, f32::from(row) + 0.5);
                let ball = self.world.ball_at(point).and_then(|id| self.world.get(id));
                ball.map_or(' ', |ball| LOOKS[ball.tag as usize])
            };
            writeln!(f, "|{}|", (0..2 * WIDTH as u16).map(cell).collect::<String>())?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut jar = Jar::new(1)?;
    while !jar.is_full() && jar.world.time() < LONGEST_GAME {
        jar.play_a_frame()?;
        if stdout().is_terminal() {
            // Draws, then moves the cursor back up.
            print!("{jar}\x1b[{}A", HEIGHT + 1.0);
            thread::sleep(Duration::from_secs_f32(DT));
        }
    }
    println!("{jar}Game over after {:.0} s.", jar.world.time());
    Ok(())
}

#[test]
fn no_two_fruits_of_one_size_are_left_touching() -> Result<(), Error> {
    for seed in 0..8 {
        let mut jar = Jar::new(seed)?;
        let mut touching = Vec::new();
        while !jar.is_full() && jar.world.time() < LONGEST_GAME {
            jar.play_a_frame()?;
            // A fruit that was made in this frame has until the next.
            let is_left = |pair: &[BallId; 2]| pair.iter().all(|&id| jar.world.contains(id));
            assert!(!touching.iter().any(is_left), "seed {seed} at {}", jar.world.time());
            touching.clear();
            for (id, ball) in jar.world.iter() {
                let is_alike =
                    |&other: &BallId| jar.world.get(other).is_some_and(|it| it.tag == ball.tag);
                let near = jar.world.balls_in_circle(ball.position, ball.radius).filter(is_alike);
                touching.extend(near.filter(|&other| other != id).map(|other| [id, other]));
            }
        }
        assert!(jar.world.iter().any(|(_, ball)| ball.tag >= 6), "seed {seed} made nothing large");
    }
    Ok(())
}
