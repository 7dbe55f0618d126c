//! Pinball, from an arc, polylines, a one-way gate, bumpers, a sensor and two flippers:
//! `cargo run --example pinball`.
//!
//! It plays itself in the terminal. To take over, give `Table::frame` the state of two keys.

use bouncy_core::{Ball, Boundary, Bounds, Edge, Error, FixedWorld, Obstacle, ObstacleId};
use bouncy_core::{Party, Passage, Surface, Vec2, vec2};
use std::f32::consts::PI;
use std::io::{IsTerminal, stdout};
use std::{fmt, thread, time::Duration};

const WIDTH: f32 = 22.0;
const HEIGHT: f32 = 32.0;
/// The line between the flippers.
const MIDDLE: f32 = 10.0;
/// The left flipper's angles, down and up, and its speed.
const DOWN: f32 = -0.5;
const UP: f32 = 0.5;
const FLIP: f32 = 14.0;
const DT: f32 = 1.0 / 60.0;
const LONGEST_GAME: f64 = 60.0;

struct Table {
    /// One ball, 16 pieces and 8 events, with 8 machines among the obstacles.
    world: FixedWorld<1, 16, 8, 8>,
    flippers: Vec<ObstacleId>,
    score: u64,
    balls_left: u32,
}

impl Table {
    /// An obstacle's tag is the points that it is worth.
    fn new() -> Result<Self, Error> {
        let mut world = FixedWorld::new();
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(WIDTH, HEIGHT)))?;
        world.set_edge(Edge::MinY, Boundary::Drain)?;
        world.set_gravity(vec2(0.0, -20.0))?;

        // The ball runs up the lane, through its gate, and round the dome.
        world.add_obstacle(Obstacle::arc(vec2(11.0, 21.0), 11.3, 0.0, PI, 0.6))?;
        let gate = Obstacle::segment(vec2(20.0, 20.0), vec2(WIDTH, 21.0), 0.0);
        world.add_obstacle(gate.with_one_way(vec2(0.0, 1.0)))?;
        world.add_obstacle(Obstacle::segment(vec2(20.0, 0.0), vec2(20.0, 20.0), 0.3))?;

        let bumper = Surface::new().with_kick(12.0);
        for center in [vec2(6.0, 23.0), vec2(14.0, 23.0), vec2(MIDDLE, 18.0)] {
            world.add_obstacle(Obstacle::peg(center, 1.4).with_surface(bumper).with_tag(10))?;
        }
        let bonus = Obstacle::segment(vec2(9.0, 26.5), vec2(11.0, 26.5), 0.3);
        world.add_obstacle(bonus.with_sensor(true).with_tag(100))?;

        let mut flippers = Vec::new();
        for side in [-1.0, 1.0] {
            let at = |x: f32, y: f32| vec2(MIDDLE + side * x, y);
            let pivot = at(4.6, 4.5);
            world.add_polyline(Obstacle::polyline(0.4), &[at(10.0, 12.0), at(9.0, 7.5), pivot])?;
            let flipper = Obstacle::segment(pivot, at(0.9, 4.5), 0.4).with_pivot(pivot);
            flippers.push(world.add_obstacle(flipper)?);
        }
        Ok(Self { world, flippers, score: 0, balls_left: 3 })
    }

    fn frame(&mut self, keys: [bool; 2]) -> Result<(), Error> {
        if self.world.is_empty() {
            let plunge = vec2(0.0, 36.0 + self.balls_left as f32);
            let ball = Ball::new(vec2(21.2, 1.0), 0.5).with_restitution(0.5);
            self.world.add(ball.with_velocity(plunge))?;
        }
        let [left, right] = keys.map(|is_held| if is_held { UP } else { DOWN });
        for (&id, angle) in self.flippers.iter().zip([left, PI - right]) {
            self.world.update_obstacle(id, |flipper| flipper.turn_towards(angle, FLIP, DT))?;
        }
        self.balls_left -= self.world.step(DT).drained;

        for impact in self.world.impacts() {
            if let Party::Obstacle { tag, .. } = impact.other {
                self.score += tag;
            }
        }
        let entries = self.world.crossings().filter(|it| it.passage == Passage::Entered);
        self.score += entries.map(|entry| entry.obstacle_tag).sum::<u64>();
        Ok(())
    }
}

/// Asks the world what is under each character, which is half a unit wide and one high.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Score {:<6} Balls {}", self.score, self.balls_left)?;
        for row in (0..HEIGHT as u16).rev() {
            let cell = |column: u16| {
                let point = vec2(f32::from(column) / 2.0 + 0.25, f32::from(row) + 0.5);
                let id = self.world.obstacles_in_circle(point, 0.2).next();
                match id.and_then(|id| self.world.get_obstacle(id)) {
                    _ if self.world.balls_in_circle(point, 0.06).next().is_some() => 'O',
                    Some(obstacle) if obstacle.sensor || obstacle.one_way.is_some() => '.',
                    Some(obstacle) if obstacle.pivot.is_some() => '=',
                    Some(_) => '#',
                    None => ' ',
                }
            };
            writeln!(f, "|{}|", (0..2 * WIDTH as u16).map(cell).collect::<String>())?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut table = Table::new()?;
    while table.balls_left > 0 && table.world.time() < LONGEST_GAME {
        let is_near = |x| table.world.balls_in_circle(vec2(x, 3.5), 1.0).next().is_some();
        table.frame([is_near(MIDDLE - 2.2), is_near(MIDDLE + 2.2)])?;
        if stdout().is_terminal() {
            // Draws, then moves the cursor back up.
            print!("{table}\x1b[{}A", HEIGHT + 1.0);
            thread::sleep(Duration::from_secs_f32(DT));
        }
    }
    println!("{table}Game over after {:.0} s.", table.world.time());
    Ok(())
}
