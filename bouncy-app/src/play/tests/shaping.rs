//! Handles, and the tools for arcs, links and attractors.

use std::f32::consts::PI;

use bouncy_core::{LinkKind, Shape as Outline};

use super::*;
use crate::play::handles::{self, Handle};

impl User {
    fn drag_handle(&mut self, wanted: Handle, to: [f32; 2]) {
        let playground = &self.playground;
        let handles = handles::of(playground.chosen(), playground.simulation(), &playground.view);
        let (_, from) = handles.into_iter().find(|it| it.0 == wanted).expect("no such handle");
        self.drag(from.into(), to);
    }

    fn outline(&self) -> Outline {
        self.playground.simulation().world().obstacles().next().unwrap().1.shape
    }

    #[track_caller]
    fn assert_value(&self, name: &str, expected: f32, tolerance: f32) {
        let found: f32 = self.value(name).parse().unwrap();
        assert!((found - expected).abs() <= tolerance, "{name} is {found}");
    }
}

#[test]
fn a_click_chooses_a_ball_without_stopping_it_and_its_arrow_sets_its_velocity() {
    let mut user = User::in_window(STILL);
    user.click(200.0, 200.0);
    assert!(user.balls().len() == 1 && user.playground.is_saved());
    // The tip is where the ball will be in a fifth of a second.
    user.drag_handle(Handle::Velocity, [260.0, 120.0]);
    assert_near(user.balls()[0].velocity, 300.0, -400.0, 0.0);
    user.types(" ");
    user.press_at(Button::Left, 200.0, 200.0);
    user.wait(0.1);
    user.release();
    assert_near(user.balls()[0].velocity, 300.0, -400.0, 0.0);
}

#[test]
fn a_segment_is_moved_by_its_middle_and_reshaped_by_its_ends() {
    let mut user = User::in_window(STILL);
    user.types("2");
    user.drag([50.0, 50.0], [150.0, 50.0]);
    user.types("V");
    user.drag([100.0, 50.0], [120.0, 100.0]);
    user.drag_handle(Handle::Corner(1), [100.0, 140.0]);
    let Outline::Segment { from, to, .. } = user.outline() else { panic!() };
    assert_near(from, 70.0, 100.0, 0.01);
    assert_near(to, 100.0, 140.0, 0.01);
    user.assert_value("length", 50.0, 0.01);
}

#[test]
fn a_peg_grows_by_its_rim_and_a_polyline_bends_by_a_corner() {
    let mut user = User::in_window(
        "peg = [{ position = [100, 100], radius = 20 }]
        polyline = [{ points = [[300, 300], [400, 400], [500, 300]] }]",
    );
    user.click(100.0, 100.0);
    user.drag_handle(Handle::Rim, [200.0, 100.0]);
    user.drag_handle(Handle::Rim, [230.0, 100.0]);
    let radius: f32 = user.value("radius").parse().unwrap();
    user.types("u");
    user.assert_value("radius", radius - 30.0, 0.01);

    user.click(350.0, 350.0);
    user.drag_handle(Handle::Corner(1), [400.0, 450.0]);
    let Subject::Obstacle(id) = user.playground.chosen() else { panic!() };
    let points = user.playground.simulation().world().polyline_points(id);
    for (point, [x, y]) in points.zip([[300.0, 300.0], [400.0, 450.0], [500.0, 300.0]]) {
        assert_near(point, x, y, 0.01);
    }
}

#[test]
fn an_arc_is_drawn_as_a_bowl_and_bent_through_three_points() {
    let mut user = User::in_window(STILL);
    user.types("7");
    user.drag([120.0, 280.0], [280.0, 280.0]);
    let Outline::Arc { center, radius, start, sweep, .. } = user.outline() else { panic!() };
    assert_near(center, 200.0, 280.0, 0.01);
    assert!((radius - 80.0).abs() < 0.01 && start.abs() < 1e-3 && (sweep - PI).abs() < 1e-3);
    // Half a chord of 80 and a rise of 40 make a radius of 100.
    user.drag_handle(Handle::Bend, [200.0, 240.0]);
    assert_near(user.outline().center(), 200.0, 340.0, 0.05);
    user.assert_value("radius", 100.0, 0.05);
}

#[test]
fn the_link_key_goes_through_the_kinds_and_each_is_as_long_as_it_was_drawn() {
    let mut user = User::in_window(STILL);
    for kind in [LinkKind::Rod, LinkKind::Rope, LinkKind::Spring] {
        user.types("8");
        user.drag([110.0, 80.0], [205.0, 195.0]);
        let (_, link) = user.playground.simulation().world().links().last().unwrap();
        assert!(link.kind == kind && (link.length - 150.0).abs() < 0.01, "{link:?}");
    }
    user.drag([20.0, 20.0], [60.0, 20.0]);
    assert_eq!(user.playground.simulation().world().link_count(), 3);
}

#[test]
fn an_attractor_pulls_by_the_inverse_square_of_its_distance() {
    let mut user = User::in_window(STILL);
    user.types("9");
    user.click(200.0, 100.0);
    user.set("strength", "600000").unwrap();
    user.steps(1);
    assert_near(user.balls()[0].velocity, 0.0, -1.0, 0.02);
}

#[test]
fn the_grid_rounds_what_is_drawn_and_the_ruler_measures_it() {
    let mut user = User::in_window(STILL);
    user.types("#L");
    user.drag([101.0, 299.0], [259.0, 181.0]);
    assert!(user.reads().contains("200 at 37 deg"), "{}", user.reads());
    user.click(50.0, 50.0);
    assert!(!user.reads().contains("deg") && user.playground.is_saved());
}
