//! A pool changes no bit and no event of a large world.

use crate::pools::{Shuffler, outcome};
use bouncy_core::rand_core::Rng;
use bouncy_core::unstable::{Lanes, force_lanes, validate};
use bouncy_core::{
    Attractor, Ball, Boundary, Bounds, Edge, FixedWorld, HeapWorld, Layers, Link, Obstacle, Pool,
    Rayon, SeededRng, Task, Vec2, World, vec2,
};
use rayon_core::{ThreadPool, ThreadPoolBuilder};
use std::sync::{Barrier, Mutex, mpsc};
use std::time::Duration;

const DT: f32 = 1.0 / 60.0;

fn threads(count: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(count).build().unwrap()
}

/// Balls of radius 0.4 to 0.5 with a speed, on a lattice in a box twice its height.
fn fill(world: &mut World, [columns, rows]: [usize; 2], spacing: f32, speed: f32, material: Ball) {
    let size = vec2(columns as f32, 2.0 * rows as f32) * spacing + vec2(1.0, 1.0);
    world.set_bounds(Bounds::new(Vec2::ZERO, size)).unwrap();
    let mut rng = SeededRng::new(1);
    let mut random = || rng.next_u32() as f32 / u32::MAX as f32 - 0.5;
    for at in 0..columns * rows {
        let mut ball = material;
        ball.position = vec2((at % columns) as f32 + 0.1 * random(), (at / columns) as f32)
            * spacing
            + vec2(0.6, 0.6);
        (ball.velocity, ball.radius) = (vec2(random(), random()) * speed, 0.45 + 0.1 * random());
        world.add(ball).unwrap();
    }
}

fn rough() -> Ball {
    Ball::new(Vec2::ZERO, 0.5)
        .with_restitution(0.3)
        .with_friction(0.4)
        .with_rolling_resistance(0.05)
}

fn elastic() -> Ball {
    Ball::new(Vec2::ZERO, 0.5).with_restitution(1.0).with_friction(0.0)
}

fn pile(lattice: [usize; 2], material: Ball) -> HeapWorld {
    let mut world = HeapWorld::new();
    world.set_gravity(vec2(0.0, -10.0)).unwrap();
    fill(&mut world, lattice, 1.02, 1.0, material);
    world
}

/// Steps a clone on each pool, and hands back the world. `edit` comes before every step.
fn assert_same_on(
    pools: &[&dyn Pool],
    mut world: HeapWorld,
    steps: u32,
    edit: impl Fn(&mut World, u32),
) -> HeapWorld {
    let mut clones: Vec<_> = pools.iter().map(|_| world.clone()).collect();
    for step in 0..steps {
        edit(&mut world, step);
        let report = world.step(DT);
        let expected = outcome(&world, report);
        for (number, (clone, &pool)) in clones.iter_mut().zip(pools).enumerate() {
            edit(clone, step);
            let report = clone.step_with(DT, pool);
            assert_eq!(outcome(clone, report), expected, "step {step} on pool {number}");
        }
    }
    clones.iter_mut().for_each(validate);
    world
}

fn assert_same_when_shuffled(
    world: HeapWorld,
    steps: u32,
    edit: impl Fn(&mut World, u32),
) -> HeapWorld {
    let pool = Shuffler::new(7);
    let world = assert_same_on(&[&pool], world, steps, edit);
    assert!(pool.rounds() > steps as usize, "the pool had little to do");
    world
}

#[test]
fn a_large_pile_lands_alike_on_any_number_of_threads() {
    let pools: [&dyn Pool; 4] = [&threads(2), &threads(3), &threads(9), &Shuffler::new(0)];
    let world = assert_same_on(&pools, pile([1250, 20], rough()), 60, |_, _| {});
    assert!(world.contacts().count() > world.len(), "it has not landed");
}

#[test]
fn patches_give_the_same_bits_on_all_lanes() {
    let hash_on = |lanes| {
        let mut world = pile([200, 12], rough().with_restitution(0.6));
        force_lanes(&mut world, lanes);
        assert_same_when_shuffled(world, 50, |_, _| {}).state_hash()
    };
    let hashes: Vec<u64> = Lanes::available().map(hash_on).collect();
    assert!(hashes.iter().all(|&hash| hash == hashes[0]));
}

#[test]
fn a_gas_has_the_same_impacts_in_the_same_order() {
    let mut world = HeapWorld::new();
    fill(&mut world, [100, 70], 1.6, 30.0, elastic());
    let energy = world.kinetic_energy();
    let world = assert_same_on(&[&Rayon, &Shuffler::new(1)], world, 60, |_, _| {});
    assert!(
        world.impacts().count() > 500 && world.impacts().is_sorted_by_key(|impact| impact.time)
    );
    assert!((world.kinetic_energy() / energy - 1.0).abs() < 1e-5);
}

#[test]
fn lively_balls_among_pegs_and_a_paddle_begin_and_end_the_same_touches() {
    let mut world = pile([150, 16], rough().with_restitution(0.7));
    world.set_touch_tracking(true).unwrap();
    for peg in 0..50 {
        world.add_obstacle(Obstacle::peg(vec2(3.0 * peg as f32 + 1.0, 0.0), 0.1)).unwrap();
    }
    let paddle = Obstacle::segment(vec2(70.0, 18.0), vec2(80.0, 18.0), 0.3);
    world.add_obstacle(paddle.with_velocity(vec2(0.0, -8.0)).with_spin(1.0)).unwrap();
    assert_same_when_shuffled(world, 90, |_, _| {});
}

#[test]
fn a_pile_sleeps_and_wakes_alike_while_balls_come_and_go() {
    let mut world = pile([400, 6], rough().with_rolling_resistance(0.5));
    while world.asleep_count() < world.len() / 2 {
        world.step(DT);
    }
    assert_same_when_shuffled(world, 120, |world, step| {
        let x = 5.0 + (37 * step % 400) as f32;
        world
            .add(rough().with_position(vec2(x, 8.0)).with_velocity(vec2(0.0, -9.0)).with_mass(20.0))
            .unwrap();
        if step % 8 == 0 {
            let (id, _) = world.iter().nth(19 * step as usize).unwrap();
            world.remove(id).unwrap();
        }
    });
}

#[test]
fn seams_fields_links_and_layers_come_out_alike() {
    let mut world = pile([200, 12], rough());
    world.set_edge_pair(Edge::MinX, Boundary::Periodic).unwrap();
    world.set_drag(0.2).unwrap();
    world.add_attractor(Attractor::new(vec2(100.0, -20.0), 500.0)).unwrap();
    let ids: Vec<_> = world.iter().map(|(id, _)| id).collect();
    for ids in ids.chunks(40) {
        world.add_link(Link::rope(ids[3], ids[4], 1.3)).unwrap();
        world.update(ids[9], |ball| ball.layers = Layers::NONE).unwrap();
    }
    assert_same_when_shuffled(world, 90, |_, _| {});
}

/// It has more pairs and more news than a task has room for.
#[test]
fn a_heap_of_buried_balls_parts_alike() {
    let mut world = HeapWorld::new();
    fill(&mut world, [50, 50], 0.3, 0.0, rough());
    world.set_bounds(Bounds::new(vec2(-50.0, -50.0), vec2(70.0, 70.0))).unwrap();
    assert_same_when_shuffled(world, 20, |_, _| {});
}

/// Only the patch that has the heap runs out of room.
#[test]
fn a_heap_in_one_corner_of_a_pile_parts_alike() {
    let mut world = pile([200, 10], rough());
    for at in 0..400 {
        world
            .add(
                rough().with_position(
                    vec2(5.0, 14.0) + vec2((at % 20) as f32, (at / 20) as f32) * 0.2,
                ),
            )
            .unwrap();
    }
    assert_same_when_shuffled(world, 30, |_, _| {});
}

fn assert_same_contacts_are_lost(build: fn(&mut World)) {
    let lost = move || {
        let mut world = Box::new(FixedWorld::<2116, 8>::new());
        build(&mut *world);
        let (mut clone, pool, mut lost) = (world.clone(), Shuffler::new(2), 0);
        for _ in 0..30 {
            let reports = (world.step(DT), clone.step_with(DT, &pool));
            assert_eq!(outcome(&*world, reports.0), outcome(&*clone, reports.1));
            lost += reports.0.lost_contacts;
        }
        assert!(pool.rounds() > 0);
        lost
    };
    let thread = std::thread::Builder::new().stack_size(64 << 20).spawn(lost).unwrap();
    assert!(thread.join().unwrap() > 0);
}

#[test]
fn a_fixed_world_that_runs_out_of_room_loses_the_same_pairs() {
    assert_same_contacts_are_lost(|world| fill(world, [46, 46], 0.5, 0.0, rough()));
}

#[test]
fn a_fixed_world_that_runs_out_of_room_loses_the_same_touches() {
    assert_same_contacts_are_lost(|world| {
        world.set_gravity(vec2(0.0, -10.0)).unwrap();
        fill(world, [1058, 2], 1.02, 0.0, rough());
        for _ in 0..8 {
            world.add_obstacle(Obstacle::segment(Vec2::ZERO, vec2(1080.0, 0.0), 0.05)).unwrap();
        }
    });
}

#[test]
fn a_pile_under_a_stream_settles_alike() {
    let world = pile([100, 24], rough().with_rolling_resistance(0.3));
    assert_same_when_shuffled(world, 450, |world, step| {
        let position = vec2(46.0 + 1.1 * (step / 4 % 8) as f32, 28.0);
        if step % 4 == 0 {
            world.add(rough().with_position(position)).unwrap();
        }
    });
}

#[test]
fn a_snapshot_taken_on_threads_continues_without_them() {
    let (mut world, mut restored, pool) = (pile([200, 12], rough()), HeapWorld::new(), threads(2));
    (0..70).for_each(|_| _ = world.step_with(DT, &pool));
    let mut bytes = vec![0; world.snapshot_len()];
    world.save(&mut bytes).and_then(|_| restored.load(&bytes)).unwrap();
    for _ in 0..30 {
        let reports = (world.step_with(DT, &pool), restored.step(DT));
        assert_eq!(outcome(&world, reports.0), outcome(&restored, reports.1));
    }
}

#[test]
fn a_small_world_never_calls_on_its_pool() {
    let (mut world, pool) = (pile([89, 23], rough()), Shuffler::new(3));
    (0..30).for_each(|_| _ = world.step_with(DT, &pool));
    assert_eq!((world.len(), pool.rounds()), (2047, 0));
    world.add(rough().with_position(vec2(5.0, 40.0))).unwrap();
    world.step_with(DT, &pool);
    assert!(pool.rounds() > 0);
}

#[test]
fn a_step_that_is_refused_or_empty_is_so_on_a_pool() {
    let (mut world, pool) = (pile([200, 12], rough()), threads(2));
    let hash = world.state_hash();
    assert!(world.step_with(f32::NAN, &pool).refused);
    assert!(!world.step_with(0.0, &pool).refused);
    assert_eq!((world.state_hash(), world.steps()), (hash, 0));
}

/// A thread that waits in one world's step may be handed a part of another's.
#[test]
fn several_worlds_share_one_pool_at_once() {
    let mut alone = pile([200, 12], rough());
    let mut worlds = vec![alone.clone(); 4];
    threads(3).scope(|scope| {
        for world in &mut worlds {
            scope.spawn(|_| (0..40).for_each(|_| _ = world.step_with(DT, &Rayon)));
        }
    });
    (0..40).for_each(|_| _ = alone.step(DT));
    assert!(worlds.iter().all(|world| world.state_hash() == alone.state_hash()));
}

/// A step's thread may take on one of the caller's jobs, and so wait for another that a second thread
/// has put aside to stand by for that very step.
#[test]
fn a_thread_that_stands_by_goes_back_to_its_own_work() {
    struct HeldUp(Mutex<mpsc::Receiver<()>>);

    impl Pool for HeldUp {
        fn threads(&self) -> usize {
            2
        }

        fn run(&self, _: &mut [Task]) {
            let wait = self.0.lock().unwrap().recv_timeout(Duration::from_secs(60));
            assert_eq!(wait, Err(mpsc::RecvTimeoutError::Disconnected), "a deadlock");
        }

        fn host(&self, step: &mut Task, tasks: usize) {
            Rayon.host(step, tasks);
        }
    }

    let (mut world, (own_work, end), start) =
        (pile([200, 12], rough()), mpsc::channel(), Barrier::new(2));
    threads(2).join(
        || {
            start.wait();
            world.step_with(DT, &HeldUp(Mutex::new(end)))
        },
        || {
            start.wait();
            while rayon_core::yield_now() != Some(rayon_core::Yield::Executed) {}
            drop(own_work);
        },
    );
}
