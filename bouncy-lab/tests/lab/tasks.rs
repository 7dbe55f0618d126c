//! What a teacher would do, and the world that results.

use bouncy_app::play::{Request, Tool};
use bouncy_app::{BUILT_IN, Overlay};
use bouncy_core::{Boundary, Edge};
use egui::vec2 as by;

use super::*;

#[test]
fn a_collision_is_set_up_at_any_density() {
    for density in [1.0, 1.5, 2.0] {
        let mut playground = built_in("gas");
        let mut user = Rehearsal::new(&mut playground, screen(USUAL_SIZE, density), density);
        user.press("New");
        user.enter("gravity", "0\n");
        user.click(user.place(3.0, 3.0));
        user.click(user.place(1.0, 3.0));
        user.enter("mass", "2\t\t3");
        // A click elsewhere finishes the typing too.
        user.press("World");
        user.enter("restitution", "1\n");
        (0..45).for_each(|_| user.press("Step"));
        let speeds: Vec<_> = balls(&user).iter().map(|ball| ball.velocity.x).collect();
        assert!((speeds[0] - 4.0).abs() < 1e-5 && (speeds[1] - 1.0).abs() < 1e-5, "{speeds:?}");
        user.find("0.75 s");
        user.press("Restart");
        assert_eq!(balls(&user)[1].velocity, vec2(3.0, 0.0));
    }
}

#[test]
fn a_bad_value_stays_in_its_field_over_its_range_until_it_is_mended_or_given_up() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    user.click(user.place(0.6, 1.5));
    for (mending, mass) in [("\x1b", "2"), ("7\n", "7")] {
        let next_row = user.find("radius");
        user.enter("mass", "-5\n");
        assert_eq!(user.find("radius"), next_row);
        assert!(user.reads().contains("Mass: give a number from "), "{}", user.reads());
        assert_eq!((user.value("mass").0.as_str(), balls(&user)[0].mass), ("-5", 2.0));
        user.types(mending);
        assert!(!user.reads().contains("give a number") && user.lab.host.is_empty());
        assert_eq!([user.value("mass").0, balls(&user)[0].mass.to_string()], [mass; 2]);
    }
}

#[test]
fn a_click_on_a_refused_value_starts_afresh() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    user.enter("gravity", "abc\n");
    user.enter("gravity", "1.62\n");
    assert_eq!(user.lab.playground.simulation().world().gravity(), vec2(0.0, 1.62));
}

#[test]
fn a_flipper_has_a_button() {
    let mut playground = built_in("pinball");
    let mut user = window(&mut playground);
    let turning = |user: &Rehearsal| {
        let world = user.lab.playground.simulation().world();
        world.obstacles().filter(|(_, it)| it.spin != 0.0).count()
    };
    let before = turning(&user);
    user.press("Flip left");
    user.types(".");
    assert_eq!(turning(&user), before + 1);
}

#[test]
fn letters_typed_in_a_field_are_not_keys_and_afterwards_are() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    user.enter("gravity", "q 2t\x1b");
    let state = |user: &Rehearsal| {
        let playground = &user.lab.playground;
        (playground.tool(), playground.is_paused(), user.lab.host.clone())
    };
    assert_eq!(state(&user), (Tool::Ball, false, vec![]));
    user.types(" 2q");
    assert_eq!(state(&user), (Tool::Segment, true, vec![Request::Quit]));
}

#[test]
fn a_slider_s_whole_drag_is_one_undo() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    let field = user.value("gravity").1;
    user.drag(field - by(150.0, 0.0), field - by(90.0, 0.0));
    let gravity = |user: &Rehearsal| user.lab.playground.simulation().world().gravity();
    let set = gravity(&user);
    assert!(set.y > 0.0 && user.value("gravity").0 == set.y.to_string());
    user.press("Undo");
    assert_eq!(gravity(&user), vec2(0.0, 0.0));
    user.press("Redo");
    assert_eq!(gravity(&user), set);
}

#[test]
fn an_edge_is_chosen_from_its_menu() {
    let mut playground = built_in("cradle");
    let mut user = window(&mut playground);
    user.press("Edges");
    user.click(user.value("left").1);
    user.press("open");
    assert_eq!(user.lab.playground.simulation().world().edge(Edge::MinX), Boundary::Open);
}

#[test]
fn the_timeline_is_dragged_to_its_middle_and_its_end() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    user.types(&".".repeat(120));
    let (clock, button) = (user.find("2.00 s"), user.find("Start here"));
    user.drag(button - by(100.0, 0.0), clock.lerp(button, 0.5));
    assert!((user.lab.playground.simulation().time() - 1.0).abs() < 0.27);
    user.drag(clock.lerp(button, 0.5), button);
    user.find("2.00 s");
}

#[test]
fn the_scene_menu_describes_every_scene_and_a_click_on_it_does_not_reach_the_box() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    user.press("Scenes");
    for scene in &BUILT_IN {
        let look = bouncy_app::Scene::parse(scene.text).unwrap().look;
        assert!(
            user.reads().contains(&format!("{}\n{}", look.title, look.about)),
            "{}",
            scene.name
        );
    }
    user.press("Billiards");
    assert!(user.lab.playground.title() == "Billiards" && user.lab.playground.is_saved());
    // Nor does the one that closes a menu.
    user.press("Show");
    user.click(user.lab.stage().center_bottom() - by(0.0, 150.0));
    assert!(user.lab.playground.is_saved() && !user.reads().contains("Trails"));
}

#[test]
fn a_plot_has_numbered_axes_and_offers_its_numbers() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    ["2 s", "10 s", "x, to the right"].into_iter().for_each(|text| _ = user.find(text));
    // Alone, a line has the axis fitted to it.
    assert!(!user.reads().contains("| 6.002 |"));
    user.press("x, to the right");
    user.find("6.002");
    user.press("CSV");
    assert!(matches!(user.lab.host[..], [Request::Export(Overlay::Momentum)]));
}

#[test]
fn quitting_with_unsaved_work_asks_first() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    user.click(user.place(6.0, 1.0));
    for (answer, requests) in [("Cancel", vec![]), ("Quit without saving", vec![Request::Quit])] {
        user.lab.quit();
        user.settle();
        user.press(answer);
        assert_eq!((balls(&user).len(), &user.lab.host), (3, &requests));
    }
}

#[test]
fn hovering_names_the_key() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    let buttons = [
        ("Scenes", "Tab"),
        ("Open", "Ctrl-O"),
        ("Undo", "u  or  Ctrl-Z"),
        ("Restart", "r"),
        ("Pause", "Space"),
        ("Step", "."),
        ("1×", "<  or  >"),
        ("Arc", "7"),
        ("Spring", "8"),
        ("Help", "?"),
    ];
    for (button, key) in buttons {
        user.hover(user.find(button));
        assert!(user.reads().contains(&format!("Key: {key}")), "{button}: {}", user.reads());
    }
}
