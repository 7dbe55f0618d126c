//! Working, drawing and erasing machines.

use super::*;

const FLIPPERS: &str = "segment = [
    { from = [100, 300], to = [200, 300], pivot = [100, 300], flipper = { key = 'left', swing = -45 } },
    { from = [500, 300], to = [600, 300], flipper = { key = 'right', swing = 30 } },
]";
const RING: &str = "[[arc]]\ncenter = [400, 300]\nradius = 200\ncolor = 'red'\n";
const SHELF: &str = "[[segment]]\nfrom = [200, 300]\nto = [600, 300]\ncolor = 'red'\n";
const PEG: &str = "[[peg]]\nposition = [400, 300]\nradius = 50\ncolor = 'red'\n";

impl User {
    /// Of each obstacle, in whole degrees.
    fn angles(&self) -> Vec<f32> {
        let obstacles = self.playground.simulation().world().obstacles();
        obstacles.map(|(_, it)| it.shape.angle().to_degrees().round()).collect()
    }

    fn shapes(&mut self) -> Vec<Shape> {
        self.picture().layers.swap_remove(0).shapes
    }

    /// The ends of each red line, in pixels.
    fn red_lines(&mut self) -> Vec<[Vec2; 2]> {
        let ends = |shape| match shape {
            Shape::Line { from, to, color: RED, .. } => vec![[from, to]],
            Shape::Arc { curve, color: RED, .. } => {
                curve.points().zip(curve.points().skip(1)).map(|(a, b)| [a.0, b.0]).collect()
            }
            _ => Vec::new(),
        };
        self.shapes().into_iter().flat_map(ends).collect()
    }
}

#[test]
fn a_flipper_stays_up_while_either_of_its_keys_is_down() {
    let mut user = User::opening(FLIPPERS);
    let [z, j, slash] = ['z', 'j', '/'].map(Key::Char);
    let moves = [
        (Input::KeyDown(z), [-45.0, 0.0]),
        (Input::KeyDown(slash), [-45.0, 30.0]),
        (Input::KeyDown(j), [-45.0, 30.0]),
        (Input::KeyUp(z), [-45.0, 30.0]),
        (Input::Key(Key::Char('r')), [-45.0, 30.0]),
        (Input::KeyUp(j), [0.0, 30.0]),
        (Input::KeyUp(slash), [0.0, 0.0]),
    ];
    for (input, angles) in moves {
        user.playground.input(input);
        user.wait(0.5);
        assert_eq!(user.angles(), angles, "{input:?}");
    }
}

#[test]
fn with_no_release_a_press_is_one_swing_and_repeats_hold_it() {
    let mut user = User::opening(FLIPPERS);
    for _ in 0..10 {
        user.types("l");
        user.wait(0.1);
        assert_eq!(user.angles(), [0.0, 30.0]);
    }
    user.wait(0.3);
    assert_eq!(user.angles(), [0.0, 0.0]);

    let mut user = User::opening(STILL);
    user.types("z");
    assert!(user.reads().contains("no flippers"));
}

#[test]
fn a_flipper_falls_back_after_a_rewind_and_the_other_works_once_it_is_erased() {
    let mut user = User::opening(FLIPPERS);
    user.playground.input(Input::KeyDown(Key::Char('z')));
    user.wait(1.0);
    user.playground.input(Input::KeyUp(Key::Char('z')));
    user.wait(0.2);
    user.types(",,");
    assert_eq!(user.angles(), [-45.0, 0.0]);
    user.types(" ");
    user.wait(0.2);
    assert_eq!(user.angles(), [0.0, 0.0]);
    user.press_at(Button::Right, 150.0, 300.0);
    user.release();
    user.types("z/");
    user.wait(0.1);
    assert_eq!(user.angles(), [30.0]);
}

#[test]
fn a_ring_and_a_polyline_are_erased_whole_by_their_line_and_not_by_their_inside() {
    let triangle = "[[polyline]]\npoints = [[300, 250], [500, 250], [400, 400]]\nclosed = true";
    let mut user = User::opening(&format!("{RING}{triangle}"));
    for (x, y, left) in [(400.0, 300.0, 2), (350.0, 325.0, 1), (600.0, 300.0, 0)] {
        user.press_at(Button::Right, x, y);
        user.release();
        assert_eq!(user.angles().len(), left);
    }
}

#[test]
fn a_ball_dragged_into_a_pocket_is_gone_from_the_hand() {
    let pocket = "[[peg]]\nposition = [300, 200]\nradius = 30\npocket = true";
    let mut user = User::opening(&format!("{STILL}{pocket}"));
    user.types("t");
    user.press_at(Button::Left, 200.0, 200.0);
    user.point_at(300.0, 200.0);
    user.wait(1.0);
    user.release();
    assert!(user.reads().contains("0 balls"));
}

#[test]
fn a_ring_is_round_to_a_tenth_of_a_pixel_at_any_zoom_in_few_lines() {
    let mut user = User::opening(RING);
    for _ in 0..4 {
        let camera = user.playground.view.camera;
        let (center, radius) = (camera.pixel(vec2(400.0, 300.0)), 200.0 * camera.scale());
        let lines = user.red_lines();
        assert!((2..=400).contains(&lines.len()), "{}", lines.len());
        for point in lines.into_iter().flat_map(|[from, to]| [from, (from + to) / 2.0]) {
            assert!(((point - center).length() - radius).abs() < 0.1, "at a radius of {radius}");
        }
        user.point_at(600.0, 300.0);
        user.playground.input(Input::Scroll(8.0));
    }
}

#[test]
fn a_turning_polyline_is_drawn_part_way_through_its_step() {
    let mut user = User::opening(
        "world.rate = 1
        polyline = [{ points = [[400, 300], [500, 300]], pivot = [400, 300], spin = 1, color = 'red' }]",
    );
    user.wait(1.25);
    let [from, to] = user.red_lines()[0];
    assert_near((to - from) / (to - from).length(), 0.25_f32.cos(), 0.25_f32.sin(), 0.01);
}

#[test]
fn each_kind_of_machine_has_its_own_look_which_moves_only_if_it_does() {
    let keys = [
        ("", false),
        ("sensor = true", false),
        ("pocket = true", false),
        ("kick = 9", false),
        ("one_way = [0, 1]", false),
        ("one_way = [0, -1]", false),
        ("belt = 30", true),
        ("belt = -30", true),
        ("spin = 1", true),
    ];
    let terminal =
        Screen { size: vec2(1280.0, 800.0), cell: vec2(8.0, 16.0), grain: vec2(8.0, 8.0) };
    for (body, resize) in [RING, SHELF, PEG].into_iter().flat_map(|body| {
        [screen(800.0, 608.0), Input::Resize(terminal)].map(|resize| (body, resize))
    }) {
        let mut seen = Vec::new();
        for (key, moves) in keys {
            let mut user = User::opening(&format!("{body}{key}"));
            user.playground.input(resize);
            user.wait(0.1);
            let before = user.shapes();
            user.wait(0.1);
            assert_eq!(user.shapes() != before, moves, "{body}{key}");
            user.types(" ");
            let paused = user.shapes();
            user.wait(0.1);
            assert!(user.playground.is_idle() && !seen.contains(&paused), "{body}{key}");
            seen.push(paused);
        }
    }
}

#[test]
fn a_belt_s_marks_run_right_along_the_top_of_a_shelf_and_along_the_floor() {
    for (scene, y) in [(&*format!("{SHELF}belt = 10"), 295.0), ("edges.bottom.belt = 10", 600.0)] {
        let mut user = User::opening(scene);
        let spot = user.playground.view.camera.pixel(vec2(403.0, y));
        let mut mark_near = |spot: Vec2| {
            user.wait(0.2);
            let shapes = user.shapes();
            let marks = shapes.windows(2).filter_map(|pair| match *pair {
                [Shape::Line { from, to, .. }, Shape::Line { from: tip, .. }] if to == tip => {
                    Some([from, tip])
                }
                _ => None,
            });
            marks.min_by_key(|[_, tip]| (*tip - spot).length() as u32).unwrap()
        };
        let [tail, tip] = mark_near(spot);
        assert!(tip.x > tail.x && mark_near(tip)[1].x > tip.x + 1.0, "{scene}");
    }
}

#[test]
fn changing_the_bounce_leaves_machines_where_they_are() {
    let scene = include_str!("../../../tests/fixtures/machines.toml");
    let mut user = User::opening(scene);
    user.wait(0.5);
    let before = user.playground.simulation().to_scene();
    user.types("b");
    assert_eq!(user.playground.simulation().to_scene().obstacles, before.obstacles);
}
