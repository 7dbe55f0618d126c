//! Labels, billiard markings and arrows: their keys, and how they are drawn.

use bouncy_app::picture::{Layer, Picture, Screen, Shape, View};
use bouncy_app::{BUILT_IN, Color, Overlay, Paint, Simulation};
use bouncy_core::{Vec2, vec2};

use crate::*;

const CELL: Vec2 = vec2(8.0, 16.0);
const BOX: &str = "world = { size = [400, 400], gravity = [0, 0] }\n";

fn window() -> Screen {
    Screen::new(vec2(800.0, 608.0), CELL)
}

fn terminal(columns: u16, rows: u16) -> Screen {
    let size = vec2(f32::from(columns) * CELL.x, f32::from(rows) * CELL.y);
    Screen { grain: vec2(8.0, 8.0), ..Screen::new(size, CELL) }
}

fn drawn(simulation: &Simulation, screen: Screen) -> Layer {
    let mut picture = Picture::default();
    View::new(simulation, screen).paint(simulation, &mut picture);
    picture.layers.swap_remove(0)
}

fn with_labels(labels: &str, screen: Screen) -> Vec<(String, Vec2)> {
    let layer = drawn(&start(&format!("{BOX}label = [{labels}]")), screen);
    layer.labels.into_iter().map(|label| (label.text, label.position)).collect()
}

/// The colour at a pixel.
fn color_at(layer: &Layer, at: Vec2) -> Color {
    let to_line = |from: Vec2, to: Vec2| {
        let share = (at - from).dot(to - from) / (to - from).length_squared();
        (at - from - (to - from) * share.clamp(0.0, 1.0)).length()
    };
    let covering = layer.shapes.iter().rev().find_map(|&shape| match shape {
        Shape::Rect { area, color } => area.contains(at).then_some(color),
        Shape::Disc { center, radius, color } => ((at - center).length() < radius).then_some(color),
        Shape::Line { from, to, radius, color } => (to_line(from, to) < radius).then_some(color),
        Shape::Arc { curve, radius, color } => {
            let mut lines = curve.points().zip(curve.points().skip(1));
            lines.any(|(from, to)| to_line(from.0, to.0) < radius).then_some(color)
        }
    });
    covering.unwrap_or(layer.background)
}

#[test]
fn labels_and_markings_are_read_and_survive_a_running_scene() {
    let mut simulation = start(MARKED);
    run(&mut simulation, 0.5);
    let scene = parse(&text_of(&simulation.to_scene()));
    assert_eq!(scene.look, parse(MARKED).look);
    let [first, second] = &scene.look.labels[..] else { panic!("{:?}", scene.look.labels) };
    assert_eq!((&*first.text, first.color), ("A \"wide\" 球 [5m", None));
    assert_eq!((second.position, second.color), (vec2(200.0, 40.0), Some(Color::rgb(128, 0, 0))));
    let blue = Paint::plain(Color::rgb(0, 0, 255));
    assert_eq!(scene.balls[0].1, Paint { number: Some(10), stripe: true, ..blue });
}

#[test]
fn labels_and_numbers_past_their_limits_are_refused() {
    let label = |text: &str| format!("[[label]]\ntext = '{text}'\nposition = [0, 0]\n");
    parse(&label(&"é".repeat(200)).repeat(256));
    assert_refused(&label(&"é".repeat(201)), "line 2: label.text: over the limit of 200");
    assert_refused(&label("a").repeat(257), "line 769: label: over the limit of 256 labels");
    assert_refused(&(label("a") + "align = 'top'"), "line 4: label.align: unknown value");
    let ball = "[[ball]]\nposition = [9, 9]\nradius = 1\nnumber = 100";
    assert_refused(ball, "line 4: ball.number: 100 is out of range");
}

#[test]
fn a_label_is_aligned_at_its_position_and_those_that_share_one_make_lines() {
    let label = |align| format!("{{ text = 'four', position = [200, 200], align = '{align}' }},");
    let shown = with_labels(&["left", "center", "right"].map(label).concat(), window());
    let corners = [vec2(400.0, 296.0), vec2(384.0, 312.0), vec2(368.0, 328.0)];
    assert!(shown.iter().map(|label| label.1).eq(corners), "{shown:?}");
}

#[test]
fn a_label_out_of_sight_or_under_another_is_left_out() {
    let labels =
        "{ text = 'far', position = [1e9, 200] }, { text = 'shown', position = [200, 200] },
        { text = 'under', position = [201, 201] }, { text = '', position = [99, 99] }";
    assert!(matches!(&with_labels(labels, window())[..], [(text, _)] if text == "shown"));
}

#[test]
fn a_label_stays_on_a_screen_of_any_size() {
    let label = |at| format!("{{ text = '{}', position = [{at}, {at}] }},", "long ".repeat(8));
    let labels = [0, 0, 400, 400].map(label).concat();
    for (columns, rows) in [(1, 1), (3, 2), (20, 10), (41, 30), (80, 24)] {
        let screen = terminal(columns, rows);
        let shown = with_labels(&labels, screen);
        assert!(columns < 20 || shown.len() >= 3, "{shown:?}");
        for (text, corner) in shown {
            let end = corner + vec2(text.len() as f32 * CELL.x, CELL.y);
            assert!(corner.x >= 0.0 && corner.y >= 0.0, "{corner:?}");
            assert!(end.x <= screen.size.x && end.y <= screen.size.y, "{end:?}");
        }
    }
}

#[test]
fn every_label_of_the_gallery_shows_whole_in_a_small_terminal() {
    for scene in BUILT_IN.iter().filter(|scene| scene.text.contains("label")) {
        let mut scene_alone = built_in(scene.name).to_scene();
        // These two write labels of their own.
        scene_alone.look.show.retain(|it| ![Overlay::Grid, Overlay::Arrows].contains(it));
        let simulation = Simulation::new(&scene_alone).unwrap();
        for screen in [terminal(80, 22), terminal(160, 48), window()] {
            let shown = drawn(&simulation, screen).labels.into_iter().map(|label| label.text);
            let written = simulation.look().labels.iter().map(|label| label.text.clone());
            assert_eq!(shown.collect::<Vec<_>>(), written.collect::<Vec<_>>(), "{}", scene.name);
        }
    }
}

#[test]
fn a_stripe_is_a_band_that_turns_with_its_ball_and_never_leaves_it() {
    let ball = "ball = [{ position = [200, 200], radius = 100, color = 'blue', rotation = 90";
    let layer = drawn(&start(&format!("{BOX}{ball}, stripe = true }}]")), window());
    let radius = 148.0;
    for (x, y) in (-22..=22).flat_map(|x| (-22..=22).map(move |y| (x, y))) {
        let offset = vec2(x as f32, y as f32) / 20.0;
        let color = color_at(&layer, vec2(400.0, 304.0) + offset * radius);
        match (offset.length(), offset.x.abs()) {
            (1.01.., _) => assert!(color.b < 99, "{offset:?}"),
            (..0.98, ..0.61) => assert_eq!(color, Color::rgb(0, 0, 255), "{offset:?}"),
            (..0.98, 0.63..) => assert!(color.luminance() > 0.95, "{offset:?}"),
            _ => {}
        }
    }
}

#[test]
fn a_number_shows_only_where_it_can_be_read_and_a_plain_ball_is_one_shape() {
    let layer = |keys: &str, screen| {
        drawn(&start(&format!("{BOX}ball = [{{ position = [200, 200], {keys} }}]")), screen)
    };
    let empty = drawn(&start(BOX), window()).shapes.len();
    let added = |keys| layer(keys, window()).shapes.len() - empty;
    // The 8 is the ball, its spot and two rings.
    assert_eq!(
        ["radius = 30", "radius = 2, number = 8", "radius = 30, number = 8"].map(added),
        [1, 1, 4]
    );
    assert_eq!(layer("radius = 30, number = 12", terminal(80, 24)).labels[0].text, "12");
    assert!(layer("radius = 9, number = 12", terminal(80, 24)).labels.is_empty());
}

#[test]
fn an_arrow_in_a_terminal_ends_in_a_sign_that_points_its_way_and_is_bold_among_few_balls() {
    let ways = [(0, "►→"), (45, "◢↘"), (90, "▼↓"), (170, "◄←"), (270, "▲↑"), (359, "►→")];
    for (angle, signs) in ways {
        let ball = format!("position = [200, 200], radius = 2, speed = 80, angle = {angle}");
        let head = |others: &str| {
            let scene = format!("show = 'arrows'\n{BOX}ball = [{{ {ball} }}]\n{others}");
            drawn(&start(&scene), terminal(80, 24)).labels.swap_remove(0).text
        };
        assert_eq!(head("") + &head("spawn = [{ count = 20, speed = 0 }]"), signs);
    }
}

#[test]
fn an_arrow_in_a_terminal_starts_at_the_rim_and_is_a_fifth_of_a_second_long() {
    let ball = "ball = [{ position = [200, 208], radius = 100, velocity = [250, 0] }]";
    // The box has a pixel to each unit, and its middle is the screen's.
    let layer = drawn(&start(&format!("show = 'arrows'\n{BOX}{ball}")), terminal(80, 26));
    let shaft = layer.shapes.iter().find_map(|shape| match *shape {
        Shape::Line { from, to, radius: 0.0, .. } => Some([from, to]),
        _ => None,
    });
    assert_eq!(shaft, Some([vec2(420.0, 216.0), vec2(470.0, 216.0)]));
}

#[test]
fn a_label_gives_way_to_the_dial_of_gravity() {
    let labels =
        "label = [{ text = 'near', position = [40, 30] }, { text = 'far', position = [600, 30] }]";
    let simulation = start(&format!("show = 'gravity'\n{labels}"));
    let shown = drawn(&simulation, window()).labels.into_iter().map(|label| label.text);
    assert_eq!(shown.collect::<Vec<_>>(), ["far", "g 980"]);
}
