//! Breakout, from impacts, tags, a moving paddle and obstacles that are removed:
//! `cargo run --example breakout`.
//!
//! It plays itself in the terminal. To take over, give `Game::frame` the pointer's x.

use bouncy_core::{Ball, BallId, Boundary, Bounds, Edge, Error, FixedWorld, Obstacle, ObstacleId};
use bouncy_core::{Party, Vec2, vec2};
use std::io::{IsTerminal, stdout};
use std::{fmt, thread, time::Duration};

const WIDTH: f32 = 32.0;
const HEIGHT: f32 = 20.0;
const COLUMNS: usize = 8;
const ROWS: usize = 3;
const PADDLE_SPEED: f32 = 40.0;
const BALL_SPEED: f32 = 25.0;
const DT: f32 = 1.0 / 60.0;

/// The paddle's tag. A brick's is the points that it is worth.
const PADDLE: u64 = 0;

struct Game {
    world: FixedWorld<1, { COLUMNS * ROWS + 1 }>,
    paddle: ObstacleId,
    ball: BallId,
    score: u64,
    lives: u32,
}

impl Game {
    fn new() -> Result<Self, Error> {
        let mut world = FixedWorld::new();
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(WIDTH, HEIGHT)))?;
        world.set_edge(Edge::MinY, Boundary::Drain)?;
        for row in 0..ROWS {
            for column in 0..COLUMNS {
                let left = vec2(4.0 * column as f32 + 1.0, 13.5 + 2.0 * row as f32);
                let brick = Obstacle::segment(left, left + vec2(2.0, 0.0), 0.5);
                world.add_obstacle(brick.with_tag(10 * (row as u64 + 1)))?;
            }
        }
        let paddle = Obstacle::segment(vec2(14.0, 1.5), vec2(18.0, 1.5), 0.5);
        let paddle = world.add_obstacle(paddle.with_tag(PADDLE))?;
        let ball = world.add(serve())?;
        Ok(Self { world, paddle, ball, score: 0, lives: 3 })
    }

    fn is_over(&self) -> bool {
        self.lives == 0 || self.world.obstacle_count() == 1
    }

    fn frame(&mut self, pointer_x: f32) -> Result<(), Error> {
        // Moved by its velocity, the paddle strikes the ball instead of jumping through it.
        self.world.update_obstacle(self.paddle, |paddle| {
            let speed = (pointer_x - paddle.shape.center().x) / DT;
            paddle.velocity.x = speed.clamp(-PADDLE_SPEED, PADDLE_SPEED);
        })?;
        self.world.step(DT);

        if self.world.pop_drained().is_some() {
            self.lives -= 1;
            self.ball = self.world.add(serve())?;
        }
        while let Some(impact) = self.world.pop_impact() {
            match impact.other {
                Party::Obstacle { tag: PADDLE, .. } => self.aim(impact.point.x)?,
                Party::Obstacle { id, .. } => {
                    self.score += self.world.remove_obstacle(id).map_or(0, |brick| brick.tag);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The further from the paddle's middle the ball lands, the further to that side it leaves.
    fn aim(&mut self, x: f32) -> Result<(), Error> {
        let paddle = self.world.get_obstacle(self.paddle).ok_or(Error::StaleId)?;
        let angle = (90.0 - 20.0 * (x - paddle.shape.center().x)).to_radians();
        self.world.update(self.ball, |ball| *ball = ball.with_launch(BALL_SPEED, angle))
    }
}

fn serve() -> Ball {
    Ball::new(vec2(WIDTH / 2.0, 4.0), 0.4).with_launch(BALL_SPEED, 1.0).with_restitution(1.0)
}

/// Asks the world what is under each character, which is half a unit wide and one high.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Score {:<4} Lives {}", self.score, self.lives)?;
        for row in (0..HEIGHT as u16).rev() {
            let cell = |column: u16| {
                let point = vec2(f32::from(column) / 2.0 + 0.25, f32::from(row) + 0.5);
                match self.world.obstacles_in_circle(point, 0.0).next() {
                    Some(id) if id == self.paddle => '=',
                    Some(_) => '#',
                    None if self.world.balls_in_circle(point, 0.16).next().is_some() => 'O',
                    None => ' ',
                }
            };
            writeln!(f, "|{}|", (0..2 * WIDTH as u16).map(cell).collect::<String>())?;
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let mut game = Game::new()?;
    while !game.is_over() {
        // A wobbly hand sends the ball a new way each time.
        let ball_x = game.world.get(game.ball).map_or(0.0, |ball| ball.position.x);
        game.frame(ball_x + 1.8 * game.world.time().sin() as f32)?;
        if stdout().is_terminal() {
            // Draws, then moves the cursor back up.
            print!("{game}\x1b[{}A", HEIGHT + 1.0);
            thread::sleep(Duration::from_secs_f32(DT));
        }
    }
    let verdict = if game.lives > 0 { "Cleared" } else { "Game over" };
    println!("{game}{verdict} after {:.0} s.", game.world.time());
    Ok(())
}
