//! Ids, the two storages, and copies of a world.

use crate::support::*;

#[test]
fn a_stale_id_never_names_a_newer_ball() {
    let mut world = FixedWorld::<1>::new();
    let old = world.add(ball(1.0, 0.0)).unwrap();
    assert_eq!(world.remove(old), Some(ball(1.0, 0.0)));
    let new = world.add(ball(2.0, 0.0)).unwrap();
    assert_eq!((world.get(old), world.set(old, ball(0.0, 0.0))), (None, Err(Error::StaleId)));
    assert_eq!(get(&world, new), ball(2.0, 0.0));
}

/// More RAM would break firmware that fits today.
#[test]
fn a_fixed_world_has_its_stated_size() {
    let empty = size_of::<FixedWorld<0>>();
    assert!(empty < 1024, "{empty} bytes");
    assert_eq!(size_of::<FixedWorld<100>>() - empty, 100 * 384);
    assert_eq!(size_of::<FixedWorld<0, 100>>() - empty, 100 * 132);
}

#[test]
fn a_fixed_world_full_of_piled_equal_balls_never_runs_out_of_contacts() {
    for width in [1.0, 1.9, 3.0, 12.0, 20.5] {
        let mut world = Box::new(FixedWorld::<300>::new());
        world.set_gravity(vec2(0.0, -10.0)).unwrap();
        world.set_bounds(Bounds::new(Vec2::ZERO, vec2(width, 1000.0))).unwrap();
        let (columns, mut rng) = ((width / 1.04).max(1.0) as usize, SeededRng::new(7));
        for n in 0..300 {
            let [x, y] = [n % columns, n / columns]
                .map(|cell| (cell as f32 + 0.5) * 1.04 + rng.uniform(-0.01, 0.01));
            world.add(ball(x, y).with_restitution(0.2)).unwrap();
        }
        for _ in 0..600 {
            assert_eq!(world.checked_step(DT).lost_contacts, 0, "in a box {width} wide");
        }
    }
}

#[test]
fn a_fixed_world_counts_the_impacts_that_it_cannot_record() {
    let mut world = FixedWorld::<1>::new();
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(2.0, 2.0))).unwrap();
    world.add(moving(1.0, 1.0, 1200.0, 0.0)).unwrap();
    let report = world.checked_step(DT);
    assert_eq!((report.impacts, report.lost_events, world.impacts().len()), (20, 11, 9));
}

#[test]
fn a_copy_made_in_a_settling_pile_continues_bit_for_bit() {
    fn check<S: Storage + Clone>(world: &mut World<S>) {
        let mut reused = world.clone();
        for _ in 0..12 {
            reused.clone_from(world);
            let mut fresh = world.clone();
            for _ in 0..50 {
                let report = world.checked_step(DT);
                assert_eq!([fresh.checked_step(DT), reused.checked_step(DT)], [report; 2]);
            }
            assert_eq!([fresh.state_hash(), reused.state_hash()], [world.state_hash(); 2]);
            reused.checked_step(1.0);
        }
    }
    check(&mut pile(300));
    let mut fixed = FixedWorld::<150>::new();
    fill_with_pile(&mut fixed, 150);
    check(&mut fixed);
}
