//! The events that tell when touches begin and end.

use crate::loads::run_until_asleep;
use crate::support::*;
use std::collections::{HashMap, HashSet};

const FLOOR: Party = Party::Edge(Edge::MinY);

pub fn tracked(mut world: HeapWorld) -> HeapWorld {
    world.set_touch_tracking(true).unwrap();
    world
}

/// What a game would know from the events alone.
#[derive(Default)]
pub struct Listener {
    pub touching: HashSet<(BallId, Party)>,
    pub begun: HashMap<(BallId, Party), u32>,
}

impl Listener {
    /// Checks that beginnings and ends take turns, and gives the events.
    #[track_caller]
    pub fn run(&mut self, world: &mut World, seconds: f32) -> Vec<TouchEvent> {
        let mut events = Vec::new();
        for _ in 0..(seconds / DT).round() as usize {
            run(world, DT);
            for event in world.touch_events() {
                let pair = (event.ball, event.other);
                let is_news = if event.began {
                    self.touching.insert(pair)
                } else {
                    self.touching.remove(&pair)
                };
                assert!(is_news, "{event:?} at {}", world.time());
                *self.begun.entry(pair).or_default() += u32::from(event.began);
                events.push(event);
            }
        }
        events
    }

    pub fn pairs(&self) -> HashSet<(BallId, BallId)> {
        let pair = |&(ball, other)| match other {
            Party::Ball { id, .. } => Some((ball, id)),
            _ => None,
        };
        self.touching.iter().filter_map(pair).collect()
    }

    /// Checks what it knows against every pair's gap.
    #[track_caller]
    pub fn assert_true_to(&self, world: &World) {
        let (balls, pairs): (Vec<_>, _) = (world.iter().collect(), self.pairs());
        for (at, (id, ball)) in balls.iter().enumerate() {
            for (other_id, other) in &balls[at + 1..] {
                let gap = (ball.position - other.position).length() - ball.radius - other.radius;
                let gap = gap / ball.radius.min(other.radius);
                let is_known = pairs.contains(&(*id, *other_id));
                assert!(
                    if is_known { gap < 0.0501 } else { gap > 0.0 },
                    "{gap} at {}",
                    world.time()
                );
            }
        }
    }
}

pub fn phases(events: &[TouchEvent]) -> Vec<bool> {
    events.iter().map(|event| event.began).collect()
}

#[test]
fn balls_that_touch_gently_rest_sleep_wake_and_part_begin_once_and_end_once() {
    let (mut world, mut game) = (tracked(floor(10.0)), Listener::default());
    let lower = world.add(dead(0.0, 0.5).with_tag(1)).unwrap();
    let upper = world.add(dead(0.0, 1.501).with_tag(2)).unwrap();
    let events = game.run(&mut world, 3.0);
    assert_eq!((phases(&events), world.asleep_count()), (vec![true, true], 2));
    assert_eq!((events[0].ball, events[0].other), (lower, FLOOR));
    assert!(matches!(events[1].other, Party::Ball { id, tag: 2, .. } if id == upper));

    world.apply_impulse(upper, vec2(0.0, -0.1)).unwrap();
    assert_eq!(world.asleep_count(), 0);
    assert_eq!((game.run(&mut world, 3.0), world.asleep_count()), (vec![], 2));

    world.apply_impulse(upper, vec2(0.0, 20.0)).unwrap();
    let [end] = game.run(&mut world, 1.0)[..] else { panic!("not one event") };
    assert_eq!((end.ball, end.tag, end.other, end.began), (lower, 1, events[1].other, false));
}

#[test]
fn a_touch_too_gentle_to_be_an_impact_still_begins() {
    let mut world = tracked(space(0.0));
    world.add(dead(0.0, 0.0).with_velocity(vec2(2e-5, 0.0))).unwrap();
    world.add(dead(1.001, 0.0)).unwrap();
    let mut twin = world.clone();
    assert_eq!(run(&mut twin, 90.0), []);
    let mut game = Listener::default();
    assert_eq!(game.run(&mut world, 10.0), []);
    assert_eq!(phases(&game.run(&mut world, 80.0)), [true]);
}

#[test]
fn each_bounce_within_a_step_begins_and_ends() {
    for (speed, dt) in [(900.0, DT), (15.0, 1.0)] {
        for world in both_ways(closed_box(4.0, 4.0, 0.0)) {
            let mut world = tracked(world);
            world.add(moving(2.0, 2.0, speed, 0.0)).unwrap();
            assert_eq!(world.checked_step(dt).impacts, 5);
            let walls =
                world.impacts().flat_map(|impact| [(impact.other, true), (impact.other, false)]);
            assert!(world.touch_events().map(|event| (event.other, event.began)).eq(walls));
        }
    }
}

#[test]
fn a_bounce_begins_and_ends_though_the_log_of_impacts_is_full() {
    let mut world = FixedWorld::<20, 0, 0, 0, Room<0, 0, 10>>::new();
    world.set_touch_tracking(true).unwrap();
    for row in 0..10 {
        world.add(moving(0.0, 2.0 * row as f32, 60.0, 0.0)).unwrap();
        world.add(ball(1.5, 2.0 * row as f32)).unwrap();
    }
    assert_eq!((world.checked_step(DT).lost_events, world.impacts().len()), (2, 8));
    assert_eq!(world.touch_events().filter(|event| event.began).count(), 10);
    assert_eq!(world.touch_events().len(), 20);
}

#[test]
fn a_settling_pile_does_not_flicker_and_every_pair_that_pushes_has_begun() {
    let (mut world, mut game) = (tracked(pile(300)), Listener::default());
    while world.time() < 1.0 || top_speed(&world) > 0.2 {
        game.run(&mut world, DT);
        game.assert_true_to(&world);
        for contact in world.contacts() {
            assert!(game.touching.contains(&(contact.ball, contact.other)), "{contact:?}");
        }
    }
    let mut changed = HashSet::new();
    while world.asleep_count() < world.len() {
        for event in game.run(&mut world, DT) {
            assert!(changed.insert((event.ball, event.other)), "{event:?} flickers");
        }
    }
    assert_eq!(game.run(&mut world, 1.0), []);
    game.assert_true_to(&world);
}

#[test]
fn no_knock_in_a_crowd_is_too_quiet_to_begin_a_touch() {
    let (mut world, mut game) = (gas(400, 0.5, 0.0), Listener::default());
    world.update_each(|_, ball| ball.restitution = 0.4);
    world.set_touch_tracking(true).unwrap();
    let mut unheard = 0;
    for _ in 0..240 {
        let (before, touching): (Vec<_>, _) = (world.iter().collect(), game.touching.clone());
        let events = game.run(&mut world, DT);
        game.assert_true_to(&world);
        let parties = touching.into_iter().chain(events.iter().map(|it| (it.ball, it.other)));
        let touched: HashSet<_> = parties
            .flat_map(|(ball, other)| {
                [ball, if let Party::Ball { id, .. } = other { id } else { ball }]
            })
            .collect();
        for (id, old) in before {
            let change = (get(&world, id).velocity - old.velocity).length();
            assert!(change < 1e-3 || touched.contains(&id), "{change} from nothing");
        }
        let is_heard = |event: &TouchEvent| {
            world.impacts().any(|it| (it.ball, it.other) == (event.ball, event.other))
        };
        unheard += events.iter().filter(|event| event.began && !is_heard(event)).count();
    }
    assert!(unheard > 100, "only {unheard} were no impacts");
}

#[test]
fn balls_that_are_added_grown_or_moved_into_a_sleeper_begin() {
    let edits: [fn(&mut World, BallId); 4] = [
        |world, _| _ = world.add(dead(0.9, 0.5)).unwrap(),
        |world, _| _ = world.add(dead(0.9, 0.5).with_velocity(vec2(0.0, 100.0))).unwrap(),
        |world, far| world.update(far, |ball| ball.radius = 3.0).unwrap(),
        |world, far| world.update(far, |ball| ball.position.x = 1.0).unwrap(),
    ];
    for edit in edits {
        let (mut world, mut game) = (tracked(floor(10.0)), Listener::default());
        let [sleeper, far] = [0.0, 2.0].map(|x| world.add(dead(x, 0.5)).unwrap());
        game.run(&mut world, 1.0);
        assert_eq!(world.asleep_count(), 2);
        edit(&mut world, far);
        let events = game.run(&mut world, DT);
        assert!(events.iter().any(|it| it.began && it.ball == sleeper), "{events:?}");
    }
}

#[test]
fn whatever_takes_a_touch_away_ends_it_in_the_next_step() {
    type Edit = fn(&mut World, BallId, ObstacleId);
    let edits: [(Edit, usize); 7] = [
        (|world, ball, _| _ = world.remove(ball), 2),
        (|world, _, _| world.clear(), 2),
        (|world, _, shelf| _ = world.remove_obstacle(shelf), 1),
        (|world, _, _| world.clear_obstacles(), 1),
        (|world, _, _| world.set_collisions(false), 1),
        (|world, ball, _| world.update(ball, |ball| ball.layers = Layers::NONE).unwrap(), 2),
        (|world, ball, _| world.update(ball, |ball| ball.position.x = 9.0).unwrap(), 2),
    ];
    for (edit, ends) in edits {
        let (mut world, mut game) = (tracked(space(10.0)), Listener::default());
        let shelf = world.add_obstacle(Obstacle::peg(vec2(0.0, -5.0), 5.0).with_tag(3)).unwrap();
        let [lower, _] = [0.5, 1.5].map(|y| world.add(dead(0.0, y).with_tag(9)).unwrap());
        game.run(&mut world, 2.0);
        assert_eq!((game.touching.len(), world.asleep_count()), (2, 2));
        edit(&mut world, lower, shelf);
        assert_eq!(world.touch_events().len(), 0);
        assert_eq!(phases(&game.run(&mut world, DT)), vec![false; ends]);
    }
}

#[test]
fn a_pocketed_ball_ends_its_touches_in_the_same_step() {
    let (mut world, mut game) = (tracked(floor(10.0)), Listener::default());
    world.add_obstacle(Obstacle::peg(vec2(2.0, 0.5), 0.5).with_pocket(true)).unwrap();
    world.add(moving(0.0, 0.5, 3.0, 0.0)).unwrap();
    while !world.is_empty() {
        game.run(&mut world, DT);
    }
    assert_eq!((game.touching.len(), game.begun.into_values().collect()), (0, vec![1]));
}

#[test]
fn a_polyline_is_one_thing_to_touch_and_each_tile_of_a_road_is_another() {
    let points: Vec<_> = (0..=100).map(|n| vec2(0.1 * n as f32, 0.0)).collect();
    let (mut road, mut tiles) = (space(10.0), space(10.0));
    road.add_polyline(Obstacle::polyline(0.0), &points).unwrap();
    for ends in points.windows(2) {
        tiles.add_obstacle(Obstacle::segment(ends[0], ends[1], 0.0)).unwrap();
    }
    for (world, count) in [(road, 1), (tiles, 100)] {
        let (mut world, mut game) = (tracked(world), Listener::default());
        world.add(moving(0.05, 0.5, 20.0, 0.0)).unwrap();
        assert_eq!(game.run(&mut world, 1.0).len(), 2 * count);
        assert_eq!((game.begun.len(), game.touching.len()), (count, 0));
    }
}

#[test]
fn tracking_changes_no_motion_and_both_storages_and_all_lanes_give_the_same_events() {
    let fill = |world: &mut World, tracks| {
        fill_with_pile(world, 200);
        world.update_each(|_, ball| ball.restitution = 0.5);
        world.add_obstacle(Obstacle::peg(vec2(9.0, 0.0), 2.0)).unwrap();
        world.set_touch_tracking(tracks).unwrap();
    };
    let mut fixed = Box::new(FixedWorld::<200, 1, 4000, 0, Room<0, 0, 2000>>::new());
    let (mut plain, mut heap) = (HeapWorld::new(), HeapWorld::new());
    fill(&mut plain, false);
    fill(&mut heap, true);
    fill(&mut *fixed, true);
    unstable::force_lanes(&mut *fixed, unstable::Lanes::available().next().unwrap());
    for step in 0..400 {
        if step == 100 {
            heap = heap.clone();
        }
        let report = plain.checked_step(DT);
        assert_eq!([heap.checked_step(DT), fixed.checked_step(DT)], [report; 2]);
        assert_eq!([heap.state_hash(), fixed.state_hash()], [plain.state_hash(); 2]);
        assert!(heap.impacts().eq(plain.impacts()));
        assert!(heap.touch_events().eq(fixed.touch_events()));
        assert!(heap.contacts().eq(fixed.contacts()));
        assert_eq!(plain.touch_events().len(), 0);
    }
}

#[test]
fn turning_tracking_on_begins_what_already_touches_and_wakes_nothing() {
    let (mut world, mut game) = (pile(100), Listener::default());
    run_until_asleep(&mut world);
    world.set_touch_tracking(true).unwrap();
    let count = game.run(&mut world, DT).len();
    game.assert_true_to(&world);
    assert_eq!(world.asleep_count(), 100);

    assert!(world.pop_touch_event().is_some_and(|event| event.began));
    assert_eq!(world.touch_events().len(), count - 1);
    assert!(world.step(f32::NAN).refused && world.touch_events().len() == count - 1);
    world.step(0.0);
    assert_eq!(world.pop_touch_event(), None);
    world.set_touch_tracking(false).unwrap();
    world.clear();
    assert_eq!((game.run(&mut world, DT), world.touch_tracking_enabled()), (vec![], false));
}

#[test]
fn a_touch_with_no_room_is_reported_and_begins_when_there_is_some() {
    assert_eq!(FixedWorld::<2>::new().set_touch_tracking(true), Err(Error::Full));
    assert_eq!(FixedWorld::<2, 0, 2, 0, Room>::new().set_touch_tracking(true), Err(Error::Full));
    let mut world = FixedWorld::<2, 0, 2, 0, Room<0, 0, 1>>::new();
    world.set_bounds(Bounds::new(Vec2::ZERO, vec2(9.0, 9.0))).unwrap();
    world.set_gravity(vec2(0.0, -10.0)).unwrap();
    world.set_touch_tracking(true).unwrap();
    let [first, second] = [2.0, 6.0].map(|x| world.add(dead(x, 0.5)).unwrap());
    let mut events = Vec::new();
    for step in 0..70 {
        if step == 60 {
            assert_eq!((world.asleep_count(), world.remove(first).is_some()), (2, true));
        }
        assert_eq!(world.checked_step(DT).lost_events > 0, step <= 60);
        events.extend(world.touch_events().map(|event| (event.ball, event.began)));
    }
    assert_eq!(events, [(first, true), (first, false), (second, true)]);
}

#[test]
fn a_heap_on_one_spot_takes_bounded_room_and_a_giant_touches_all_around_it() {
    let mut heap = tracked(space(0.0));
    (0..2000).for_each(|_| _ = heap.add(dead(0.0, 0.0)).unwrap());
    assert!(heap.checked_step(DT).cut_short > 0);
    assert!(heap.touch_events().len() < 2000 * 400);

    let (mut world, mut game) = (tracked(space(0.0)), Listener::default());
    world.add(Ball::new(Vec2::ZERO, 99.5)).unwrap();
    corners(500, 100.0).iter().for_each(|at| _ = world.add(dead(at.x, at.y)).unwrap());
    assert_eq!(phases(&game.run(&mut world, 0.5)), [true; 500]);
}
