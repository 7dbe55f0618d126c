//! The tools, with a mouse and without.

use bouncy_core::Shape as Outline;

use super::*;

fn obstacles(user: &User) -> Vec<Outline> {
    user.playground.simulation().world().obstacles().map(|(_, obstacle)| obstacle.shape).collect()
}

#[test]
fn a_click_adds_one_ball_even_on_another_and_a_right_click_removes_one() {
    let mut user = User::opening(STILL);
    for (x, y) in [(50.0, 60.0), (200.0, 200.0)] {
        user.press_at(Button::Left, x, y);
        user.wait(0.1);
        user.release();
    }
    assert_eq!(user.balls().len(), 3);
    assert_near(user.balls()[1].position, 50.0, 60.0, 0.01);
    user.press_at(Button::Right, 52.0, 60.0);
    assert!(user.balls().len() == 2 && user.balls().iter().all(|ball| ball.position.x > 100.0));
}

#[test]
fn holding_pours_until_it_is_let_go() {
    let mut user = User::opening(&STILL.replace("gravity = [0, 0]", "gravity = [0, 900]"));
    user.press_at(Button::Left, 60.0, 40.0);
    user.wait(1.3);
    user.release();
    user.wait(0.5);
    assert!((25..=32).contains(&user.balls().len()), "{}", user.balls().len());
}

#[test]
fn a_dragged_ball_follows_and_leaves_with_the_pointers_velocity() {
    let mut user = User::opening(STILL);
    user.press_at(Button::Left, 210.0, 200.0);
    user.point_at(110.0, 300.0);
    user.wait(1.0);
    assert_near(user.balls()[0].position, 100.0, 300.0, 1.0);
    for frame in 1..=30 {
        user.point_at(110.0 + 3.0 * frame as f32, 300.0 - 4.0 * frame as f32);
        user.wait(0.01);
    }
    user.release();
    user.wait(0.05);
    assert_near(user.balls()[0].velocity, 300.0, -400.0, 50.0);
    assert_eq!(user.balls().len(), 1);
}

#[test]
fn segments_and_pegs_are_drawn_where_dragged_and_erased_by_a_sweep() {
    let mut user = User::opening(STILL);
    for (tool, y) in [("2", 100.0), ("3", 300.0)] {
        user.types(tool);
        user.press_at(Button::Left, 50.0, y);
        user.point_at(350.0, y);
        user.release();
    }
    let Outline::Segment { from, to, .. } = obstacles(&user)[0] else { panic!("no segment") };
    assert_near(from, 50.0, 100.0, 0.01);
    assert_near(to, 350.0, 100.0, 0.01);
    assert!(obstacles(&user).len() > 8);

    user.types("4");
    user.press_at(Button::Left, 390.0, 300.0);
    user.point_at(10.0, 300.0);
    assert_eq!(obstacles(&user).len(), 1);
    user.point_at(100.0, 50.0);
    assert_eq!((obstacles(&user).len(), user.balls().len()), (0, 1));
}

#[test]
fn pushing_and_pulling_move_only_the_balls_in_the_ring() {
    for (tool, sign) in [("5", 1.0), ("6", -1.0)] {
        let mut user = User::opening(&format!("{STILL}[[ball]]\nposition = [380, 20]\nradius = 5"));
        user.types(tool);
        user.press_at(Button::Left, 150.0, 200.0);
        user.wait(0.1);
        assert!(sign * user.balls()[0].velocity.x > 50.0);
        assert_eq!(user.balls()[1].velocity, Vec2::ZERO);
    }
}

#[test]
fn keys_alone_throw_add_remove_draw_and_pour() {
    let mut user = User::opening(STILL);
    user.types("\n");
    for _ in 0..5 {
        user.types("d");
        user.wait(0.1);
    }
    user.types("\n");
    assert!(user.balls()[0].position.x > 230.0 && user.balls()[0].velocity.x > 50.0);
    user.types("wwwwww\n");
    assert_eq!(user.balls().len(), 2);
    user.types("x2\naaaa\n3ss\n");
    assert_eq!(user.balls().len(), 1);
    assert!(matches!(obstacles(&user)[..], [Outline::Segment { .. }, Outline::Peg { .. }]));
    user.types("1aaaah");
    user.wait(1.0);
    assert!(user.balls().len() > 5 && user.reads().contains("held"));
}

#[test]
fn zoom_and_pan_move_the_picture_and_clicks_still_land_under_the_pointer() {
    let mut user = User::opening(STILL);
    let (center, radius) = user.red_disc();
    user.types("++");
    assert_eq!(user.red_disc(), (center, radius * 1.5625));
    user.press_at(Button::Middle, 200.0, 200.0);
    user.playground.input(Input::Point(center + vec2(90.0, 30.0)));
    user.release();
    assert_near(user.red_disc().0 - center, 90.0, 30.0, 0.01);
    user.types("D");
    assert!(user.red_disc().0.x < center.x + 40.0);
    user.press_at(Button::Left, 150.0, 150.0);
    assert_near(user.balls()[1].position, 150.0, 150.0, 0.01);
    user.types("0");
    assert_eq!(user.red_disc(), (center, radius));
}

#[test]
fn arrows_tilt_gravity_and_its_strength_goes_to_nothing_and_back() {
    let mut user = User::opening("world.gravity = [0, 100]");
    let gravity = |user: &User| user.playground.simulation().world().gravity();
    user.press(Key::Right);
    user.press(Key::Right);
    assert_near(gravity(&user), 50.0, 86.6, 0.01);
    (0..9).for_each(|_| user.press(Key::Left));
    assert_near(gravity(&user), -100.0, 0.0, 0.01);
    user.press(Key::Right);
    user.types("G");
    assert_near(gravity(&user), 125.0, 0.0, 0.01);
    user.types(&"g".repeat(12));
    assert!(gravity(&user) == Vec2::ZERO && user.reads().contains("no gravity"));
    user.types(&"G".repeat(11));
    assert_near(gravity(&user), 0.0, 100.0, 0.01);
}

#[test]
fn bounce_and_size_change_for_old_and_new_balls_within_their_limits() {
    let mut user = User::opening(STILL);
    user.types("bbb]]");
    user.press_at(Button::Left, 50.0, 50.0);
    let [old, new] = user.balls()[..] else { panic!("not two balls") };
    assert_eq!([old.restitution, new.restitution], [0.5; 2]);
    assert_near(vec2(old.radius, new.radius), 24.2, 6.05, 0.001);
    assert!((old.mass / (old.radius * old.radius) - std::f32::consts::PI).abs() < 1e-4);
    user.types(&"B]".repeat(100));
    assert!(user.balls()[0].restitution == 1.0 && (180.0..200.0).contains(&user.balls()[0].radius));
    assert!(user.reads().contains("no larger"));
}

#[test]
fn with_collisions_off_a_ball_passes_through_another() {
    let shot = "[[ball]]\nposition = [100, 200]\nvelocity = [200, 0]\nradius = 20";
    for (keys, passes) in [("c", true), ("cc", false)] {
        let mut user = User::opening(&format!("{STILL}{shot}"));
        user.types(keys);
        user.wait(0.8);
        assert_eq!(user.balls()[1].position.x > user.balls()[0].position.x, passes);
    }
}
