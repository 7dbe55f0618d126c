//! Saved scenes.

use std::{fs, io};

use bouncy_app::{BUILT_IN, Overwrite, Paint, Simulation};
use bouncy_core::rand_core::Rng;
use bouncy_core::{Ball, Obstacle, SeededRng, vec2};

use crate::*;

#[test]
fn a_written_scene_reads_back_equal() {
    for text in
        BUILT_IN.iter().map(|scene| scene.text).chain([EVERY_KEY, MACHINES, LINKS, MARKED, ""])
    {
        let scene = parse(text);
        assert_eq!(parse(&text_of(&scene)), scene);
    }
}

#[test]
fn a_running_scene_reads_back_to_the_same_state() {
    let mut simulation = start(EVERY_KEY);
    run(&mut simulation, 1.0);
    simulation.add_obstacle(Obstacle::segment(vec2(1.0, 2.0), vec2(3.0, 4.0), 0.0), None).unwrap();
    simulation.resize(vec2(650.5, 480.25));
    simulation.world_mut().set_gravity(vec2(0.1, -0.2)).unwrap();
    simulation.scale_new_balls(1.1);
    let saved = simulation.to_scene();
    assert_eq!(start(&text_of(&saved)).to_scene(), saved);
    assert_eq!((saved.balls.len(), saved.obstacles.len()), (simulation.world().len(), 3));
}

#[test]
fn any_number_in_range_keeps_its_bits() {
    let mut rng = SeededRng::new(1);
    let mut any = |low: f32, high: f32| {
        f32::from_bits(low.to_bits() + rng.next_u32() % (high.to_bits() - low.to_bits()))
    };
    let mut scene = parse("");
    scene.balls.extend((0..3000).map(|_| {
        let ball = Ball::new(vec2(any(0.0, 1e9), -any(0.0, 1e9)), any(1e-9, 1e8))
            .with_velocity(vec2(any(0.0, 1e12), -any(0.0, 1e12)))
            .with_mass(any(1e-20, 1e20))
            .with_angle(any(0.0, 3.2));
        (ball, Paint::default())
    }));
    assert_eq!(parse(&text_of(&scene)), scene);
}

#[test]
fn a_stream_resumes_where_it_was_saved() {
    let text = "[[spawn]]\ncount = 5\n[[spawn]]\ncount = 20\nper_second = 7\nstart = 0.25";
    let (mut first, mut counts) = (start(text), [Vec::new(), Vec::new()]);
    run(&mut first, 1.0);
    let mut second = start(&text_of(&first.to_scene()));
    for (simulation, counts) in [&mut first, &mut second].into_iter().zip(&mut counts) {
        watch(simulation, 3.0, |simulation| counts.push(simulation.world().len()));
    }
    assert_eq!(counts[0], counts[1]);
    assert_eq!(second.world().len(), 25);
    assert!(!text_of(&second.to_scene()).contains("[[spawn]]"));
}

#[test]
fn a_clone_continues_bit_for_bit() {
    let mut simulation = built_in("ball-pit");
    run(&mut simulation, 1.0);
    let future = |mut simulation: Simulation| {
        simulation.click(vec2(400.0, 50.0));
        run(&mut simulation, 1.0);
        simulation.to_scene()
    };
    assert_eq!(future(simulation.clone()), future(simulation));
}

#[test]
fn saving_replaces_a_file_only_when_allowed_and_leaves_nothing_else() {
    let folder = tempfile::tempdir().unwrap();
    let (path, scene) = (folder.path().join("scène.toml"), parse(EVERY_KEY));
    fs::write(&path, "old").unwrap();
    let error = scene.save(&path, Overwrite::Refuse).unwrap_err();
    assert_eq!(error.kind(), io::ErrorKind::AlreadyExists);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    scene.save(&path, Overwrite::Allow).unwrap();
    assert_eq!(parse(&fs::read_to_string(&path).unwrap()), scene);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_hundred_thousand_listed_balls_are_saved_and_read() {
    let saved = start("[[spawn]]\ncount = 100000").to_scene();
    assert_eq!(parse(&text_of(&saved)).balls, saved.balls);
}
