//! The scene's share of the window, rest, and anything at all.

use bouncy_app::play::keys::Action;
use bouncy_core::SeededRng;
use egui::pos2;

use super::*;

#[test]
fn the_scene_keeps_most_of_a_window_of_any_size_and_density() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    for width in [150, 320, 390, 640, 720, 800, 989, 990, 1100, 1366, 1920, 3440] {
        for height in [150, 240, 380, 420, 539, 540, 560, 660, 720, 844, 1080, 1440] {
            let (size, density) = ([width as f32, height as f32], 1.0 + (width % 3) as f32 / 2.0);
            user.lab.resize(screen(size, density), density);
            let share = user.lab.stage().area() / (size[0] * size[1]);
            assert!(share > 0.5, "{share} of {width} by {height}");
        }
    }
}

#[test]
fn paused_and_untouched_it_draws_nothing_even_under_a_tooltip_or_a_caret() {
    let mut playground = built_in("gas");
    let mut user = window(&mut playground);
    let touches: [&dyn Fn(&mut Rehearsal); 5] = [
        &|user| user.press("Pause"),
        &|user| user.hover(user.find("Restart")),
        &|user| user.enter("gravity", "1"),
        &|user| user.press("Measure"),
        &|user| user.types("\x1b?"),
    ];
    for (number, touch) in touches.into_iter().enumerate() {
        touch(&mut user);
        user.settle();
        assert!(user.lab.is_idle() && !user.settle(), "{number}");
    }
}

#[test]
fn any_clicks_drags_and_typing_in_any_window_leave_a_scene_that_can_be_saved_and_opened() {
    const TYPED: [&str; 10] =
        ["0\n", "-1\t", "1e30\n", "0.5\t\t", "\x1b", "u", "U", "...", "é∞\n", "eMPKmFC"];
    let (mut rng, mut size) = (SeededRng::new(17), USUAL_SIZE);
    let mut playground = built_in("pendulums");
    let mut user = window(&mut playground);
    for _ in 0..400 {
        let [a, b, c, d] = [(); 4].map(|()| rng.uniform(0.0, 1.0));
        let (texts, anywhere) = (user.lab.texts(), |x, y| pos2(x * size[0], y * size[1]));
        match rng.uniform(0.0, 20.0) as u8 {
            0 => {
                size = [(1.0 - a.powi(4)) * 1300.0, (1.0 - b.powi(4)) * 800.0];
                user.lab.resize(screen(size, 1.0 + c), 1.0 + c);
            }
            1..9 if !texts.is_empty() => {
                user.click(texts[(a * texts.len() as f32) as usize].1.center())
            }
            1..12 => user.click(anywhere(a, b)),
            12..16 => user.drag(anywhere(a, b), anywhere(c, d)),
            _ => user.types(TYPED[(a * TYPED.len() as f32) as usize]),
        }
        // Large scenes would only make this slow.
        if balls(&user).len() > 300 {
            user.lab.playground.act(Action::New);
        }
        let mut file = Vec::new();
        user.lab.playground.simulation().to_scene().write(&mut file).unwrap();
        bouncy_app::Scene::decode(&file).unwrap();
    }
}

#[test]
fn the_side_panel_is_widened_by_its_edge() {
    let mut playground = built_in("collision");
    let mut user = window(&mut playground);
    user.drag(user.lab.stage().right_center() + egui::vec2(3.0, 0.0), pos2(600.0, 300.0));
    assert!((user.lab.stage().right() - 600.0).abs() <= 1.0 && user.lab.playground.is_saved());
}
