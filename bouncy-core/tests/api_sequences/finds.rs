//! Sequences that once broke a world.

use crate::call::Call::*;
use crate::driver::check;
use crate::machines::{Edit, Points};
use crate::{Storage, check_on};
use bouncy_core::Boundary::Periodic;
use bouncy_core::Edge::{MinX, MinY};
use bouncy_core::limits::*;
use bouncy_core::{
    Ball, Bounds, HeapWorld, Integrator, Layers, Obstacle, Shake, Surface, Vec2, vec2,
};

#[test]
fn one_strong_kick_leaves_a_velocity_that_can_be_written_back() {
    let ball = Ball::new(Vec2::ZERO, 1e6).with_gravity_scale(MAX_GRAVITY_SCALE);
    let gravity = SetGravity(vec2(MAX_GRAVITY, 0.0));
    let step = |dt| Step { dt, times: 2 };
    let euler = SetIntegrator(Integrator::Euler);
    check(HeapWorld::new(), &[gravity, SetDrag(1.0), euler, Add(ball), step(0.6)]);
    let fastest = Add(ball.with_velocity(vec2(MAX_SPEED, 0.0)));
    check(HeapWorld::new(), &[gravity, SetCollisions(false), fastest, step(1e-4)]);
}

#[test]
fn a_giant_on_specks_does_not_overflow_the_number_of_substeps() {
    let speck = Ball::new(Vec2::ZERO, MIN_RADIUS).with_mass(MIN_MASS);
    let giant = Ball::new(vec2(0.0, 1.0), 1.0).with_mass(MAX_MASS);
    check(
        HeapWorld::new(),
        &[
            SetBounds(Bounds::new(vec2(-2.0, -MIN_RADIUS), vec2(2.0, 4.0))),
            SetGravity(vec2(0.0, -1e8)),
            Add(speck),
            Add(giant),
            Hold(1, Vec2::ZERO),
            Step { dt: 0.03, times: 2 },
        ],
    );
}

#[test]
fn a_crowd_that_passes_a_whole_ring_in_a_substep_stays_finite() {
    let kicker = Surface::new().with_roll_damping(1.0).with_kick(1343208.1).with_belt(-4000.0);
    let ring = Obstacle::arc(vec2(1000.0, 2000.0), 1500.0, 3.1415925, 7.0, 625.0);
    let bullet = Ball::new(vec2(-1000.0, -1000.0), 1125.0).with_velocity(vec2(-MAX_SPEED, 0.0));
    let ball = bullet.with_spin(4.0).with_restitution(0.375).with_friction(0.125);
    let speck = Ball::new(vec2(0.0, 2000.0), 3.526224).with_velocity(vec2(-4161.4683, 9092.974));
    check(
        HeapWorld::new(),
        &[
            AddObstacle(ring.with_velocity(vec2(0.0, -6000.0)).with_surface(kicker)),
            AddMany {
                ball: ball.with_rolling_resistance(0.05),
                pitch: vec2(2250.0, 2250.0),
                count: 8,
            },
            Add(speck.with_spin(-8.0).with_restitution(0.875)),
            Step { dt: 0.005, times: 1 },
        ],
    );
}

#[test]
fn crossings_on_either_side_of_the_end_of_a_slice_are_in_order() {
    let kicker = Surface::new().with_roll_damping(4.0).with_jitter(0.875).with_kick(2.5);
    let sensor = Obstacle::peg(vec2(-1.0, -3.0), 2.25).with_sensor(true).with_spin(-25.0);
    let ball = Ball::new(vec2(2.0, 0.0), 0.625).with_velocity(vec2(10.0, 10.0)).with_mass(100.0);
    let ball = ball.with_restitution(0.25).with_friction(0.25).with_gravity_scale(-2.0);
    check(
        HeapWorld::new(),
        &[
            SetEdgePair(MinX, Periodic),
            SetEdgePair(MinY, Periodic),
            AddObstacle(sensor.with_velocity(vec2(0.0, -4.0)).with_surface(kicker.with_belt(3.0))),
            SetBounds(Bounds::new(vec2(-3.0, -3.0), vec2(1.0, 6.0))),
            AddMany { ball, pitch: Vec2::ZERO, count: 70 },
            Step { dt: 1.0, times: 1 },
        ],
    );
}

#[test]
fn searching_the_images_of_segments_is_the_same_work_in_any_storage() {
    let passing = Obstacle::segment(vec2(1.0, 0.0), vec2(4.0, 0.0), 0.25);
    let slope = Obstacle::segment(vec2(3.0108108e-8, -1.0), vec2(-3.0, -2.0), 0.0);
    check_on(
        Storage::Fixed,
        &[
            SetEdgePair(MinX, Periodic),
            SetEdgePair(MinY, Periodic),
            SetGravity(vec2(-4.0, -16.0)),
            SetBounds(Bounds::new(vec2(-3.0, -6.0), vec2(0.0, 3.0))),
            AddObstacle(passing.with_velocity(vec2(2.0, 4.0)).with_layers(Layers::new(2, 0))),
            Add(Ball::new(vec2(1e9, -3.0), 0.375).with_restitution(0.0).with_friction(0.25)),
            AddObstacle(slope.with_velocity(vec2(2.0, 2.0))),
            Step { dt: 1e5, times: 1 },
        ],
    );
}

#[test]
fn searching_the_images_of_a_machine_is_the_same_work_in_any_storage() {
    let corners = [(0.0, 0.0), (0.0, 3.0), (-3.0, -3.0), (0.0, 4.0), (2.0, 0.0), (1.0, -1.0)];
    let rotor = Obstacle::polygon(0.25).with_spin(100.0).with_pivot(vec2(-2.0, -3.0));
    let kicker = Surface::new().with_restitution(1.5).with_kick(4.0);
    let ball = Ball::new(vec2(4.0, 0.0), 1.125).with_restitution(0.25).with_friction(0.625);
    check_on(
        Storage::Machines,
        &[
            AddPolyline(rotor.with_surface(kicker), Points::of(&corners.map(|(x, y)| vec2(x, y)))),
            SetEdgePair(MinX, Periodic),
            SetEdgePair(MinY, Periodic),
            SetCollisions(false),
            SetBounds(Bounds::new(vec2(-8.0, -8.0), vec2(5.0, 6.0))),
            AddMany { ball, pitch: vec2(2.25, 2.25), count: 7 },
            Step { dt: 0.015, times: 6 },
        ],
    );
}

#[test]
fn touches_in_a_vast_periodic_box_are_true_to_within_its_rounding() {
    let ball = Ball::new(vec2(-1.0, 0.0), 0.5);
    let step = Step { dt: 0.01, times: 1 };
    let vast = SetBounds(Bounds::new(vec2(-5e8, -4.0), vec2(0.0, 4.0)));
    // They are apart, but cross the seam to where both are seen at one place.
    let [first, second] =
        [-1.0, -3.0].map(|x| Add(ball.with_position(vec2(x, 0.0)).with_velocity(vec2(500.0, 0.0))));
    check_on(Storage::Heap, &[vast, SetEdgePair(MinX, Periodic), first, second, step]);
    // One is seen at the far edge, from where the way to the other rounds to nothing.
    let over = Add(Ball::new(Vec2::ZERO, 0.125).with_velocity(vec2(1.0, 0.0)));
    check_on(Storage::Heap, &[vast, SetEdgePair(MinX, Periodic), Add(ball), over, step]);
}

#[test]
fn a_machine_at_the_largest_coordinate_can_be_written_back_after_a_change_of_pivot() {
    let ring = Obstacle::ring(vec2(-MAX_COORDINATE, MAX_COORDINATE), 2096.8262, 0.0);
    check(
        HeapWorld::new(),
        &[
            AddObstacle(ring.with_velocity(vec2(0.0, -6720.151)).with_spin(-0.47736073)),
            Step { dt: 0.016090136, times: 2 },
            EditObstacle(57, Edit::Pivot(Some(vec2(MAX_COORDINATE, -2.628017)))),
        ],
    );
}

#[test]
fn the_impulse_of_a_tie_among_the_heaviest_and_fastest_balls_is_finite() {
    let blade =
        Obstacle::segment(vec2(0.78490305, -0.32237673), vec2(-3.0106678, -1.1920929e-7), 0.0);
    let light = Ball::new(vec2(-1.1920929e-7, -2.2124462), 1.0286627)
        .with_velocity(vec2(-22165547000.0, 2537137200.0))
        .with_mass(3.3242667)
        .with_restitution(0.8201414);
    let ball = Ball::new(vec2(3.8950071, 0.0), 0.3136698)
        .with_velocity(vec2(-MAX_SPEED, MAX_SPEED))
        .with_mass(MAX_MASS)
        .with_spin(-7.5263634)
        .with_restitution(1000.0)
        .with_friction(0.604225);
    check(
        HeapWorld::new(),
        &[
            AddObstacle(blade.with_velocity(vec2(1e9, -7.1722965))),
            Add(light),
            AddMany { ball, pitch: vec2(0.6273396, 0.6273396), count: 11 },
            Step { dt: 8.7801027e-7, times: 6 },
        ],
    );
}

#[test]
fn a_machine_that_stops_at_the_largest_coordinate_takes_room_only_if_it_still_is_one() {
    let blade = Obstacle::segment(Vec2::ZERO, vec2(MAX_COORDINATE, MAX_COORDINATE), 0.0);
    let peg = Obstacle::peg(vec2(0.0, MAX_COORDINATE), 1.0);
    let ring = AddObstacle(Obstacle::ring(vec2(-9.0, 0.0), 1.0, 0.0));
    let step = Step { dt: 0.1, times: 2 };
    let shaken = peg.with_shake(Shake::new(vec2(0.0, 1e4), 1.0));
    for stops in [blade.with_spin(1.0), blade.with_spin(1.0).with_sensor(true), shaken] {
        // They lie on the blade, in lasting contact, as it stops.
        let ball = Ball::new(vec2(0.0, 1.0), 0.75);
        let balls = AddMany { ball, pitch: vec2(1.0, 1.0), count: 3 };
        check_on(Storage::Machines, &[AddObstacle(stops), ring, ring, balls, step, ring, step]);
    }
}
