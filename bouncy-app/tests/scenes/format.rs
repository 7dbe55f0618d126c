//! What each key means.

use std::f32::consts::{FRAC_PI_2, PI};

use bouncy_app::{Color, Fit, Paint, Scene, SceneObstacle};
use bouncy_core::{Ball, Boundary, Integrator, Layers, Obstacle, Surface, Vec2, vec2};

use crate::*;

fn surface(values: [f32; 5]) -> Surface {
    Surface::new()
        .with_restitution(values[0])
        .with_friction(values[1])
        .with_rest_speed(values[2])
        .with_roll_damping(values[3])
        .with_jitter(values[4])
}

#[test]
fn keys_left_out_take_their_defaults() {
    let scene = parse("[[ball]]\nposition = [1, 2]\nradius = 3");
    let (world, ball) = (scene.settings, scene.balls[0].0);
    assert_eq!((world.size, world.gravity), (vec2(800.0, 600.0), vec2(0.0, 980.0)));
    assert_eq!((world.seed, world.rate, world.drag, world.wind), (0, 60.0, 0.0, Vec2::ZERO));
    assert_eq!((world.integrator, world.collisions, world.sleep), (Integrator::Exact, true, true));
    assert_eq!((world.edges, scene.look.fit), ([Boundary::WALL; 4], Fit::Letterbox));
    assert_eq!((ball.velocity, ball.spin, ball.mass), (Vec2::ZERO, 0.0, PI * 3.0 * 3.0));
    assert_eq!((ball.restitution, ball.friction), (0.8, 0.0));
    assert_eq!((ball.rolling_resistance, ball.gravity_scale, ball.layers), (0.0, 1.0, Layers::ALL));
    assert!(start("").world().is_empty());
}

#[test]
fn every_setting_is_read() {
    let Scene { look, settings: world, .. } = parse(EVERY_KEY);
    assert_eq!((&*look.title, &*look.about), ("Every key — ü", "A \"quoted\" line."));
    assert_eq!((look.background, look.fit), (Color::rgb(204, 204, 204), Fit::Follow));
    assert_eq!((look.border, look.show.len()), (Some(Color::rgb(0x66, 0x33, 0x99)), 8));
    assert_eq!((world.size, world.gravity), (vec2(700.0, 500.0), vec2(10.0, 360.0)));
    assert_eq!(
        (world.seed, world.rate, world.drag, world.wind),
        (7, 120.0, 0.25, vec2(30.0, -5.0))
    );
    assert_eq!(
        (world.integrator, world.collisions, world.sleep),
        (Integrator::Euler, false, false)
    );
    let floor = Boundary::Wall(surface([0.9, 0.4, 120.0, 0.3, 7.5]));
    assert_eq!(world.edges, [Boundary::Wrap, Boundary::Drain, Boundary::Open, floor]);
    assert_eq!(start(EVERY_KEY).to_scene().settings, world);
}

#[test]
fn every_key_of_a_ball_and_an_obstacle_is_read() {
    let scene = parse(EVERY_KEY);
    let ball = Ball::new(vec2(50.0, 60.0), 20.0)
        .with_velocity(vec2(120.0, -3.0))
        .with_mass(2.0)
        .with_spin(1.5)
        .with_angle(FRAC_PI_2)
        .with_restitution(1.1)
        .with_friction(0.2)
        .with_rolling_resistance(0.03)
        .with_gravity_scale(-0.5)
        .with_layers(Layers::new(0x8000_0001, 0b10));
    let paint = Paint {
        fill: Color::rgb(0, 0, 255),
        outline: Some(Color::rgb(0, 0x33, 0)),
        ..Paint::default()
    };
    assert_eq!(scene.balls[0], (ball, paint));
    assert_eq!(scene.balls[1].0.velocity, vec2(0.0, 150.0));

    let segment = Obstacle::segment(vec2(100.0, 300.0), vec2(400.0, 380.0), 2.0)
        .with_velocity(vec2(1.0, 2.0))
        .with_surface(surface([0.5, 0.6, 3.0, 4.0, 5.0]))
        .with_layers(Layers::new(0b100, 0b11));
    let peg = Obstacle::peg(vec2(350.0, 200.0), 8.0)
        .with_velocity(vec2(-1.0, 0.0))
        .with_surface(surface([0.0, 0.0, 1.0, 2.0, 3.0]))
        .with_layers(Layers::new(0, 0b1000));
    let half_red_on_grey = Color::rgb(230, 102, 102);
    let expected = [(segment, Color::rgb(0, 255, 0)), (peg, half_red_on_grey)];
    assert_eq!(scene.obstacles, expected.map(|(it, color)| SceneObstacle::new(it, color)));
}

#[test]
fn every_key_of_a_spawn_is_read() {
    let simulation = start(EVERY_KEY);
    let all = balls(&simulation);
    assert_eq!(all.len(), 2 + 10 + 3 + 2);
    for ball in &all[2..12] {
        let bigness = (ball.radius - 4.0) / 4.0;
        assert!((0.0..=1.0).contains(&bigness));
        assert_near(ball.mass, 3.0 - 2.0 * bigness, 1e-5);
        assert_near(ball.restitution, 0.9 - 0.3 * bigness, 1e-5);
        assert_near(ball.position.x, 500, 92.0);
        assert_near(ball.position.y, 70, 42.0);
        assert_near(ball.velocity.x, 0, 60.0);
        assert_near(ball.spin, 0, 1.0);
        assert_near(ball.friction, 0.15, 0.05);
        assert_near(ball.gravity_scale, 1, 0.5);
        assert_eq!((ball.velocity.y, ball.rolling_resistance), (5.0, 0.01));
        assert_eq!(ball.layers, Layers::new(0b1_0000, 0b11_0000));
    }
    for (id, ball) in simulation.balls_in_order().skip(2).take(10) {
        assert_near(simulation.paint(id).fill.b, 255.0 * (ball.position.x - 400.0) / 200.0, 1.0);
        assert_eq!(simulation.paint(id).outline, Some(Color::rgb(255, 255, 255)));
    }
    assert!(all[12..15].iter().all(|ball| ball.position.y == 450.0));
}

#[test]
fn angles_turn_clockwise_on_screen() {
    for degrees in [-400.0_f32, -90.0, 0.0, 35.0, 135.0, 180.0, 250.0, 300.0] {
        let text = format!("[[ball]]\nposition = [9, 9]\nradius = 1\nspeed = 2\nangle = {degrees}");
        let velocity = parse(&text).balls[0].0.velocity;
        assert_near(velocity.x, 2.0 * degrees.to_radians().cos(), 1e-5);
        assert_near(velocity.y, 2.0 * degrees.to_radians().sin(), 1e-5);
    }
}

#[test]
fn balls_on_different_layers_pass_through_each_other() {
    let impacts = |second: &str| {
        let mut simulation = start(&format!(
            "world.gravity = [0, 0]
            ball = [
                {{ position = [100, 100], radius = 5, velocity = [50, 0], layers = 1 }},
                {{ position = [130, 100], radius = 5, {second} }},
            ]"
        ));
        run(&mut simulation, 1.0);
        simulation.impact_count()
    };
    assert_eq!(["layers = 2", "layers = [1, 2]", "mass = 1"].map(impacts), [0, 1, 1]);
}

#[test]
fn files_as_editors_save_them_read_the_same() {
    let clean = parse(EVERY_KEY);
    let windows = format!("\u{feff}{}", EVERY_KEY.replace('\n', "\r\n"));
    let files: [Vec<u8>; 4] = [
        windows.clone().into(),
        windows.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        windows.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        EVERY_KEY.replace('\n', " \t\n\t").trim_end().into(),
    ];
    for bytes in files {
        assert_eq!(Scene::decode(&bytes), Ok(clean.clone()));
    }
}

#[test]
fn values_as_people_type_them_read_the_same() {
    let spellings = [
        ("\"euler\"", "\"Euler\""),
        ("\"follow\"", "'FOLLOW'"),
        ("\"wrap\"", "\" Wrap \""),
        ("\"trails\"", "\"Trails\""),
        ("\"above\"", "\"ABOVE\""),
        ("\"hex\"", "\"Hex\""),
        ("\"rebeccapurple\"", "\"RebeccaPurple\""),
        ("#ccc", "#CCC"),
        ("rgb(", "RGB("),
        ("collisions = false", "collisions = False"),
        ("sleep = false", "sleep = FALSE"),
        ("[700, 500]", "[700.0, 5e2]"),
        ("format = 1", "format = 1.0"),
        ("seed = 7", "seed = 7.0"),
        ("count = 10", "count = 1e1"),
        ("rate = 120", "rate = +1_20"),
        ("radius = 20", "radius = 0x14"),
        ("radius = [4, 8]", "radius = [8, 4]"),
        ("[[ball]]", "  [[ \"ball\" ]] # [[peg]]"),
    ];
    for (clean, typed) in spellings {
        assert!(EVERY_KEY.contains(clean), "{clean}");
        assert_eq!(parse(&EVERY_KEY.replace(clean, typed)), parse(EVERY_KEY), "{typed}");
    }
}

#[test]
fn a_number_is_rounded_only_once() {
    // As an f64, each is exactly halfway between two f32s, and would round on to the wrong one.
    for digits in ["7.038531e-26", "1.00000005960464477539062500001"] {
        let scene = parse(&format!("world.drag = {digits}"));
        assert_eq!(Ok(scene.settings.drag), digits.parse());
        assert_ne!(scene.settings.drag, digits.parse::<f64>().unwrap() as f32);
        assert_eq!(parse(&text_of(&scene)), scene);
    }
    assert_eq!(parse(&text_of(&parse("seed = 0xffffffffffffffff"))).settings.seed, u64::MAX);
}

#[test]
fn tables_may_come_in_any_order_and_any_toml_form() {
    let headers = "title = '''\n[[ball]]'''
        [[ball]]\nposition = [\n1,\n2]\nradius = 3
        [edges.top]\njitter = 1
        [[peg]]\nposition = [4, 5]\nradius = 6
        [[spawn]]\ncount = 1
        [[ball]]\nposition = [7, 8]\nradius = 9
        [spawn.region]\nx = [1, 99]";
    let inline = "title = '[[ball]]'
        ball = [{ position = [1, 2], radius = 3 }, { position = [7, 8], radius = 9 }]
        peg = [{ position = [4, 5], radius = 6 }]
        spawn = [{ count = 1, region.x = [1, 99] }]
        edges.top.jitter = 1";
    assert_eq!(parse(headers), parse(inline));
}

#[test]
fn control_characters_in_a_title_become_spaces() {
    let look = parse(r#"title = "a\u001b[2Jb\u009bc\u0007""#).look;
    assert_eq!(look.title, "a [2Jb c");
    assert_eq!(parse(r#"about = "one\ntwo\u202e""#).look.about, "one two");
}
