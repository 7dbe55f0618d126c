//! Fingers, on a phone held upright.

use egui::TouchPhase::{End, Move, Start};
use egui::vec2 as points;

use super::*;

fn phone(playground: &mut Playground) -> Rehearsal<'_> {
    Rehearsal::new(playground, screen([300.0, 480.0], 3.0), 3.0)
}

#[test]
fn a_pinch_takes_back_what_its_first_finger_did_and_keeps_the_scene_under_both() {
    let mut playground = built_in("collision");
    let mut user = phone(&mut playground);
    let (first, second) = (user.place(2.0, 0.5), user.place(6.0, 0.5));
    user.lab.touch(7, Start, first);
    assert_eq!(balls(&user).len(), 3);
    user.lab.touch(8, Start, second);
    let (first, second) = (first + points(-30.0, 20.0), second + points(10.0, 20.0));
    for phase in [Move, End] {
        user.lab.touch(7, phase, first);
        user.lab.touch(8, phase, second);
    }
    assert_eq!((balls(&user).len(), user.lab.playground.next_changes()), (2, [None, None]));
    assert!(user.place(2.0, 0.5).distance(first) + user.place(6.0, 0.5).distance(second) < 0.01);
}

#[test]
fn two_thumbs_hold_both_flippers_up_until_they_let_go() {
    let mut playground = built_in("pinball");
    let mut user = phone(&mut playground);
    let angles_a_second_later = |user: &mut Rehearsal| {
        let rate = user.lab.playground.simulation().rate() as usize;
        (0..rate).for_each(|_| user.lab.act(bouncy_app::play::keys::Action::Step));
        let obstacles = user.lab.playground.simulation().world().obstacles();
        obstacles
            .filter(|(_, it)| it.pivot.is_some())
            .map(|(_, it)| it.shape.angle())
            .collect::<Vec<_>>()
    };
    let (buttons, down) =
        (["Flip left", "Flip right"].map(|it| user.find(it)), angles_a_second_later(&mut user));
    for (phase, raised) in [(Start, 2), (End, 0)] {
        (0..).zip(buttons).for_each(|(id, at)| user.lab.touch(id, phase, at));
        let angles = angles_a_second_later(&mut user);
        assert_eq!(
            angles.iter().zip(&down).filter(|(now, down)| (*now - *down).abs() > 0.3).count(),
            raised
        );
    }
}

#[test]
fn a_measure_that_is_asked_for_is_shown_though_there_is_little_room() {
    let mut playground = built_in("ball-pit");
    let mut user = phone(&mut playground);
    assert!(!user.reads().contains("CSV"));
    user.press("Measure");
    user.press("Energy");
    user.find("CSV");
}
