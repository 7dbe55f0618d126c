//! Two yardsticks for flight: the loop that anyone would write, and the speed of memory.

use anyhow::Result;

use super::Simulation;
use crate::setup::{Disc, Setup};

pub struct EulerLoop(pub Setup);

impl Simulation for EulerLoop {
    fn step(&mut self) -> Result<()> {
        let Setup { width, height, gravity, restitution, dt, .. } = self.0;
        let bounce = |position: &mut f32, velocity: &mut f32, low: f32, high: f32| {
            if *position < low {
                (*position, *velocity) = (low, -*velocity * restitution);
            } else if *position > high {
                (*position, *velocity) = (high, -*velocity * restitution);
            }
        };
        for disc in &mut self.0.discs {
            disc.vy -= gravity * dt;
            disc.x += disc.vx * dt;
            disc.y += disc.vy * dt;
            bounce(&mut disc.x, &mut disc.vx, disc.radius, width - disc.radius);
            bounce(&mut disc.y, &mut disc.vy, disc.radius, height - disc.radius);
        }
        Ok(())
    }

    fn discs(&mut self) -> Result<Vec<Disc>> {
        Ok(self.0.discs.clone())
    }
}

/// Reads six arrays and writes four of them, as flight must, with next to no arithmetic.
pub struct Streaming {
    x: Vec<f32>,
    y: Vec<f32>,
    vx: Vec<f32>,
    vy: Vec<f32>,
    radius: Vec<f32>,
    gravity_scale: Vec<f32>,
}

impl Streaming {
    pub fn new(setup: &Setup) -> Self {
        let column = |field: fn(&Disc) -> f32| setup.discs.iter().map(field).collect();
        Self {
            x: column(|disc| disc.x),
            y: column(|disc| disc.y),
            vx: column(|disc| disc.vx),
            vy: column(|disc| disc.vy),
            radius: column(|disc| disc.radius),
            gravity_scale: column(|_| 1.0),
        }
    }
}

/// Slices as arguments are known not to alias, so this loop is vectorised without checks.
#[inline(never)]
fn stream(x: &mut [f32], y: &mut [f32], vx: &mut [f32], vy: &mut [f32], by: (&[f32], &[f32])) {
    let positions = x.iter_mut().zip(y);
    let velocities = vx.iter_mut().zip(vy);
    for (((x, y), (vx, vy)), (ax, ay)) in positions.zip(velocities).zip(by.0.iter().zip(by.1)) {
        *vx += ax;
        *vy += ay;
        *x += *vx;
        *y += *vy;
    }
}

impl Simulation for Streaming {
    fn step(&mut self) -> Result<()> {
        let Self { x, y, vx, vy, radius, gravity_scale } = self;
        stream(x, y, vx, vy, (radius, gravity_scale));
        Ok(())
    }

    /// None: what the arrays hold is no physics.
    fn discs(&mut self) -> Result<Vec<Disc>> {
        Ok(Vec::new())
    }
}
