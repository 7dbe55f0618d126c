//! What a loaded world does next.

use crate::scenes::{self, Scene, built, edit, ids};
use crate::support::*;

fn load_exactly(target: &mut World, source: &World) {
    let bytes = bytes_of(source);
    assert_eq!(target.load(&bytes), Ok(Continuation::Exact), "at step {}", source.steps());
    unstable::validate(target);
    let found = |world: &World| {
        let (spot, ray) = (vec2(2.0, 1.5), Ray::new(vec2(2.5, 9.0), vec2(-0.1, -1.0)));
        let balls: Vec<_> = world.balls_in_circle(spot, 1.0).collect();
        (balls, world.obstacles_in_circle(spot, 1.0).collect::<Vec<_>>(), world.cast_ray(ray))
    };
    assert_eq!(found(target), found(source));
    assert!(target.contacts().eq(source.contacts()));
    assert!(bytes_of(target) == bytes, "saved again, at step {}", source.steps());
}

fn continues_a_landing(scene: Scene) {
    let mut world = built(scene, 300);
    run(&mut world, 60);
    assert!(world.impacts().len() > 0 && world.asleep_count() == 0, "no landing");
    let mut loaded = Box::new(Roomy::new());
    load_exactly(&mut *loaded, &world);
    assert_eq!(contents(&*loaded), contents(&world));
    for _ in 0..1000 {
        step_together(&mut world, &mut *loaded);
    }
    assert_eq!(contents(&*loaded), contents(&world));
}

#[test]
fn a_landing_goes_on_with_the_same_ids_and_bits() {
    continues_a_landing(scenes::landing);
}

#[test]
fn a_landing_with_links_and_forces_goes_on_with_the_same_ids_and_bits() {
    continues_a_landing(scenes::linked_landing);
}

/// The copy goes back and forth between two storages, each of which last held something else.
#[test]
fn a_world_can_be_saved_after_any_step_or_edit() {
    let (mut fixed, mut heap) = (Box::new(Roomy::new()), HeapWorld::new());
    for (number, scene) in scenes::ALL.into_iter().enumerate() {
        let mut world = built(scene, 60 - 10 * number);
        let [mut copy, mut spare]: [&mut World; 2] = [&mut *fixed, &mut heap];
        load_exactly(copy, &world);
        for step in 0..400 {
            let seed = 1000 * number as u64 + step;
            if step % 5 == 0 && step < 250 {
                assert_eq!(edit(copy, seed), edit(&mut world, seed), "the id given out");
            }
            load_exactly(spare, copy);
            (copy, spare) = (spare, copy);
            step_together(&mut world, copy);
        }
        assert_eq!(contents(copy), contents(&world));
    }
}

#[test]
fn a_pile_that_sleeps_in_part_stays_so_and_wakes_the_same() {
    let mut world = built(scenes::landing, 900);
    let (mut copy, mut steps_in_part) = (HeapWorld::new(), 0);
    while world.asleep_count() < world.len() {
        assert!(world.steps() < 2000, "the pile never sleeps");
        steps_in_part += usize::from(world.asleep_count() > world.len() / 10);
        if world.steps().is_multiple_of(7) {
            load_exactly(&mut copy, &world);
        }
        step_together(&mut world, &mut copy);
    }
    assert!(steps_in_part > 7, "it fell asleep all at once");
    load_exactly(&mut copy, &world);
    for world in [&mut world, &mut copy] {
        world.remove(ids(world)[0]);
    }
    (0..60).for_each(|_| step_together(&mut world, &mut copy));
}

#[test]
fn it_does_not_matter_when_a_heap_grows() -> Result<(), Error> {
    let (mut world, mut copy) = (built(scenes::landing, 40), HeapWorld::new());
    for number in 0..120 {
        let spot = vec2((number * 37 % 70) as f32, (number * 11 % 30) as f32) * 0.1;
        if number == 14 {
            copy.load(&bytes_of(&world))?;
        }
        for world in [&mut world, &mut copy] {
            world.add_obstacle(Obstacle::peg(spot, 0.02).with_velocity(Vec2::X * 0.1))?;
            world.step(DT);
        }
        assert!(number < 14 || bytes_of(&copy) == bytes_of(&world), "with {number} pegs");
    }
    Ok(())
}

#[test]
fn ids_from_before_a_clear_stay_stale() -> Result<(), Error> {
    let mut world = built(scenes::linked_landing, 100);
    let old = ids(&world);
    world.clear();
    world.clear_attractors();
    world.set_air(0.0)?;
    let bytes = bytes_of(&world);
    let (mut small, mut heap) = (FixedWorld::<3>::new(), HeapWorld::new());
    assert_eq!([small.load(&bytes)?, heap.load(&bytes)?], [Continuation::Exact; 2]);
    let ball = Ball::new(vec2(1.0, 1.0), 0.1);
    for number in 0..100 {
        let id = world.add(ball)?;
        assert!(!old.contains(&id));
        assert_eq!(heap.add(ball), Ok(id));
        assert_eq!(small.add(ball), if number < 3 { Ok(id) } else { Err(Error::Full) });
    }
    let link = Link::rod(ids(&world)[0], Vec2::ZERO, 1.0);
    assert_eq!(heap.add_link(link), world.add_link(link));
    Ok(())
}

#[test]
fn loading_leaves_no_events_and_nothing_of_the_old_world() {
    let mut world = built(scenes::machines, 60);
    scenes::periodic(&mut world, 60).unwrap();
    while world.impacts().len() == 0 {
        world.step(DT);
        assert!(world.steps() < 100, "no impact");
    }
    let new = HeapWorld::new();
    load_exactly(&mut world, &new);
    assert_eq!((contents(&world), world.impacts().len()), (contents(&new), 0));
}

#[test]
fn another_release_loads_all_but_the_solvers_memory() {
    for scene in scenes::ALL {
        let (mut world, mut loaded) = (built(scene, 60), Box::new(Roomy::new()));
        run(&mut world, 100);
        let bytes = from_another_release(bytes_of(&world));
        assert_eq!(loaded.load(&bytes), Ok(Continuation::Approximate));
        unstable::validate(&mut *loaded);
        assert_eq!((contents(&*loaded), loaded.asleep_count()), (contents(&world), 0));

        // Holds, movers, drag and seams all act at once, and no ball enters a sensor again.
        world.step(DT);
        assert!(loaded.step(DT).is_complete());
        let entries = |world: &World| world.crossings().map(|it| it.ball).collect::<Vec<_>>();
        assert_eq!(entries(&*loaded), entries(&world));
        let begun = |world: &World| world.touch_events().filter(|it| it.began).count();
        assert!(begun(&*loaded).abs_diff(begun(&world)) < 10, "every touch began again");
        for ((_, ball), (_, twin)) in world.iter().zip(loaded.iter()) {
            assert!(
                ball.position.distance(twin.position) < 0.05 * ball.radius,
                "{ball:?} {twin:?}"
            );
        }
        for ((_, obstacle), (_, twin)) in world.obstacles().zip(loaded.obstacles()) {
            assert!(obstacle.shape.center().distance(twin.shape.center()) < 1e-5);
        }
        run(&mut *loaded, 100);
    }
}

#[test]
fn a_pile_without_its_memory_stays_where_it_was_and_sleeps_again() -> Result<(), Error> {
    let (mut world, mut loaded) = (built(scenes::landing, 100), HeapWorld::new());
    run(&mut world, 900);
    assert_eq!(world.asleep_count(), world.len());
    loaded.load(&from_another_release(bytes_of(&world)))?;
    run(&mut loaded, 300);
    assert_eq!(loaded.asleep_count(), loaded.len());
    let moves = world
        .iter()
        .zip(loaded.iter())
        .map(|((_, a), (_, b))| a.position.distance(b.position) / a.radius);
    let mean = moves.sum::<f32>() / world.len() as f32;
    assert!(mean < 0.1, "{mean} radii");
    Ok(())
}
