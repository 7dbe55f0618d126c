//! Boxes that repeat.

use crate::support::*;

fn repeating(mut world: HeapWorld, edges: &[Edge]) -> HeapWorld {
    edges.iter().for_each(|&edge| world.set_edge_pair(edge, Boundary::Periodic).unwrap());
    world
}

fn torus(width: f32, height: f32) -> HeapWorld {
    repeating(closed_box(width, height, 0.0), &[Edge::MinX, Edge::MinY])
}

/// The overlaps of the pairs that meet across a seam, and of the others, in radii.
fn overlaps(world: &World) -> [Vec<f32>; 2] {
    let (size, balls) =
        (world.bounds().unwrap().size(), world.iter().map(|(_, ball)| ball).collect::<Vec<_>>());
    let mut found = [Vec::new(), Vec::new()];
    for (at, a) in balls.iter().enumerate() {
        assert!((0.0..=size.x).contains(&a.position.x) && (0.0..=size.y).contains(&a.position.y));
        for b in &balls[..at] {
            let offset = a.position - b.position;
            let near = offset
                - vec2((offset.x / size.x).round() * size.x, (offset.y / size.y).round() * size.y);
            let depth = (a.radius + b.radius - near.length()) / a.radius.min(b.radius);
            found[usize::from(near == offset)].extend((depth > 0.0).then_some(depth));
        }
    }
    found
}

/// The figure is from Kolafa and Rottner's equation of state for hard discs (2006).
#[test]
fn a_periodic_gas_has_the_pressure_of_hard_discs() {
    let mut world = repeating(gas(900, 0.5, 0.0), &[Edge::MinX, Edge::MinY]);
    let drift = world.momentum() / 900.0;
    world.update_each(|_, ball| ball.velocity -= drift);
    run(&mut world, 5.0);
    let (heat, mut virial) = (world.kinetic_energy(), 0.0);
    for _ in 0..60 {
        virial +=
            run(&mut world, 0.5).iter().map(|(_, impact)| f64::from(impact.impulse)).sum::<f64>();
        assert!(overlaps(&world).concat().iter().all(|&depth| depth < 1e-3));
    }
    assert_within(1.0 + virial / (2.0 * heat * 30.0), 4.106, 0.005);
    assert_within(world.kinetic_energy(), heat, 1e-5);
    assert!(world.momentum().length() < 0.05);
}

#[test]
fn balls_meet_across_a_side_and_a_corner() {
    for way in [vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(1.0, 1.0), vec2(-1.0, 1.0)] {
        let (mut world, middle) = (torus(10.0, 10.0), vec2(5.0, 5.0));
        let cue = world
            .add(ball(0.0, 0.0).with_position(middle + way * 4.0).with_velocity(way * 2.0))
            .unwrap();
        let other = world.add(ball(0.0, 0.0).with_position(middle - way * 4.9)).unwrap();
        let impacts = run(&mut world, 0.5);
        assert_eq!(impacts.len(), 1);
        assert_close(impacts[0].0, (1.1 - 1.0 / way.length()) / 2.0);
        assert!(get(&world, cue).velocity.length() < 1e-4);
        assert_near(get(&world, other).velocity, (way * 2.0).into());
    }
}

#[test]
fn fast_and_large_balls_in_a_small_box_never_overlap() {
    for (radius, speed) in [(0.99, 3.0), (0.5, 2000.0)] {
        let mut world = torus(4.0, 5.0);
        for (n, place) in [vec2(1.0, 1.0), vec2(3.0, 2.0), vec2(1.0, 3.4)].into_iter().enumerate() {
            world
                .add(ball(place.x, place.y).with_radius(radius).with_launch(speed, n as f32))
                .unwrap();
        }
        let heat = world.kinetic_energy();
        for _ in 0..600 {
            run(&mut world, DT);
            assert!(overlaps(&world).concat().iter().all(|&depth| depth < 1e-3));
        }
        assert_close(world.kinetic_energy(), heat);
    }
}

#[test]
fn a_lone_ball_comes_round_in_one_period() {
    for mut world in both_ways(torus(10.0, 4.0)) {
        let id = world.add(moving(1.0, 1.0, 7.0, -3.0)).unwrap();
        assert!(run(&mut world, 9.0).is_empty());
        assert_near(get(&world, id).position, (4.0, 2.0));
    }
}

#[test]
fn obstacles_repeat_too() {
    for obstacle in [Obstacle::peg(Vec2::ZERO, 2.0), Obstacle::peg(Vec2::ZERO, 2.0).with_spin(1.0)]
    {
        let mut world = torus(6.0, 6.0);
        world.add_obstacle(obstacle).unwrap();
        let id = world.add(moving(3.0, 3.0, 7.0, 2.0)).unwrap();
        for _ in 0..3000 {
            run(&mut world, DT);
            let Vec2 { x, y, .. } = get(&world, id).position;
            assert!(vec2(x.min(6.0 - x), y.min(6.0 - y)).length() > 2.499);
        }
        assert_close(world.kinetic_energy(), 26.5);
    }
}

#[test]
fn a_pile_shows_no_trace_of_the_seam() {
    let mut world = repeating(pile(600), &[Edge::MinX]);
    let width = world.bounds().unwrap().size().x;
    world.update_each(|_, ball| {
        (ball.position.x, ball.velocity.x, ball.rolling_resistance) =
            ((ball.position.x + 0.5) % width, 3.0, 0.05);
    });
    run_to_sleep(&mut world, 40.0);
    let [seam, rest] = overlaps(&world);
    let mean = |depths: &[f32]| depths.iter().sum::<f32>() / depths.len() as f32;
    assert!(seam.len() >= 8 && mean(&seam) < 0.015 && mean(&rest) < 0.01, "{seam:?}");
    let near =
        world.iter().filter(|(_, ball)| ball.position.x.min(width - ball.position.x) < 2.0).count();
    assert_within(near as f32, 600.0 * 4.0 / width, 0.12);
}

#[test]
fn a_ball_rolls_on_for_ever_over_a_floor_that_spans_the_box() {
    let mut world = repeating(closed_box(10.0, 10.0, 10.0), &[Edge::MinX]);
    world.add_obstacle(Obstacle::segment(vec2(0.0, 3.0), vec2(10.0, 3.0), 0.0)).unwrap();
    let ids =
        [0.5, 3.5, 4.49].map(|y| world.add(dead(1.0, y).with_velocity(vec2(4.0, 0.0))).unwrap());
    world.update(ids[2], |ball| ball.position = vec2(1.99, 3.5)).unwrap();
    run(&mut world, 20.0);
    ids.iter().for_each(|&id| assert_near(get(&world, id).velocity, (4.0, 0.0)));
    assert_near(get(&world, ids[0]).position, (1.0, 0.5));
}

#[test]
fn links_hold_across_a_seam_and_a_wrapping_edge() {
    for boundary in [Boundary::Periodic, Boundary::Wrap] {
        let mut world = closed_box(10.0, 10.0, 0.0);
        world.set_edge_pair(Edge::MinX, boundary).unwrap();
        let [a, b] = [(2.0, 1.0), (5.0, -1.0)]
            .map(|(x, spin)| world.add(moving(x, 5.0, 7.0, spin)).unwrap());
        join(&mut world, LinkKind::Rod, a, b);
        let first = energy(&world);
        for _ in 0..600 {
            run(&mut world, DT);
            assert!(stretch(&world) < 1e-3);
        }
        assert_close(energy(&world), first);
    }
    let mut world = torus(10.0, 10.0);
    let [a, b] = [1.0, 9.0].map(|x| world.add(ball(x, 5.0)).unwrap());
    let link = world.add_link(Link::rod(a, b, 2.0)).unwrap();
    assert_eq!(world.link_line(link), Some([vec2(1.0, 5.0), vec2(-1.0, 5.0)]));
}

#[test]
fn a_lone_periodic_edge_and_an_outsized_ball_are_refused() {
    let mut world = closed_box(10.0, 4.0, 0.0);
    assert_eq!(world.set_edge(Edge::MinX, Boundary::Periodic), Err(Error::UnpairedEdge));
    let id = world.add(ball(5.0, 2.0).with_radius(1.5)).unwrap();
    assert_eq!(world.set_edge_pair(Edge::MinY, Boundary::Periodic), Err(Error::BallTooLarge));
    assert_eq!(world.edge(Edge::MaxY), Boundary::WALL);
    world.set_edge_pair(Edge::MinX, Boundary::Periodic).unwrap();
    assert_eq!(world.set_edge(Edge::MaxX, Boundary::Open), Err(Error::UnpairedEdge));
    assert_eq!(world.update(id, |ball| ball.radius = 2.5), Err(Error::BallTooLarge));
    assert_eq!(world.add(ball(1.0, 1.0).with_radius(3.0)), Err(Error::BallTooLarge));
    assert_eq!(world.set_bounds(Bounds::new(Vec2::ZERO, vec2(6.0, 4.0))), Err(Error::BallTooLarge));
}
