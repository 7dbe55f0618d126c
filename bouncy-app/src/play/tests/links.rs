//! Links, attractors and periodic edges: how they look, and what the hands do to them.

use super::*;

const BLUE: Color = Color::rgb(0, 0, 255);
const PERIODIC: &str = "edges = { left = 'periodic', right = 'periodic' }";

/// The red ball, tied to a point 100 to its left.
fn tied(keys: &str) -> User {
    User::opening(&format!(
        "{STILL}[[link]]\nball = 0\nanchor = [100, 200]\ncolor = 'blue'\n{keys}"
    ))
}

/// The red ball at `x` in a box that is periodic from side to side.
fn on_seam(x: f32, more: &str) -> User {
    User::opening(&format!(
        "{PERIODIC}{}{more}",
        STILL.replace("[200, 200]", &format!("[{x}, 200]"))
    ))
}

impl User {
    /// The lines of one colour or of any, in the world.
    fn lines(&mut self, wanted: Option<Color>) -> Vec<[Vec2; 2]> {
        let shapes = self.picture().layers.swap_remove(0).shapes;
        let lines = shapes.into_iter().filter_map(|shape| match shape {
            Shape::Line { from, to, color, .. } if wanted.is_none_or(|it| it == color) => {
                Some([from, to].map(|end| self.playground.view.camera.point(end)))
            }
            _ => None,
        });
        lines.collect()
    }

    /// The x of each disc of a colour, in the world, from left to right.
    fn discs(&mut self, wanted: Color) -> Vec<f32> {
        let shapes = self.picture().layers.swap_remove(0).shapes;
        let discs = shapes.into_iter().filter_map(|shape| match shape {
            Shape::Disc { center, color, .. } if color == wanted => {
                Some(self.playground.view.camera.point(center).x.round())
            }
            _ => None,
        });
        let mut discs: Vec<_> = discs.collect();
        discs.sort_by(f32::total_cmp);
        discs
    }

    fn link_count(&self) -> usize {
        self.playground.simulation().world().link_count()
    }

    fn erase_at(&mut self, x: f32, y: f32) {
        self.press_at(Button::Right, x, y);
        self.release();
    }
}

#[test]
fn a_rod_and_a_taut_rope_are_straight_and_a_spring_zigzags() {
    for keys in ["", "kind = 'rope'"] {
        let [[from, to]] = tied(keys).lines(Some(BLUE))[..] else { panic!("not one line") };
        assert_near(from, 180.0, 200.0, 0.01);
        assert_near(to, 100.0, 200.0, 0.01);
    }
    let coil = tied("kind = 'spring'\nstiffness = 1").lines(Some(BLUE));
    let crossings = coil.iter().filter(|[from, to]| (from.y - 200.0) * (to.y - 200.0) < -1.0);
    assert!(crossings.count() >= 5 && coil.windows(2).all(|pair| pair[0][1] == pair[1][0]));
}

#[test]
fn a_slack_rope_hangs_at_its_length_and_is_cut_where_it_hangs() {
    let mut user = tied("kind = 'rope'\nlength = 160");
    user.press(Key::Down);
    let rope = user.lines(Some(BLUE));
    let length: f32 = rope.iter().map(|&[from, to]| (to - from).length()).sum();
    let lowest = rope[rope.len() / 2][0];
    assert!((length - 160.0).abs() < 1.6 && lowest.y > 250.0, "{length}, {lowest:?}");
    user.erase_at(150.0, 200.0);
    assert_eq!(user.link_count(), 1);
    user.erase_at(lowest.x, lowest.y);
    assert_eq!((user.link_count(), user.balls().len()), (0, 1));
}

#[test]
fn a_net_of_springs_takes_a_few_lines_for_each() {
    let ball = |at| format!("{{ position = [{}, {}], radius = 1 }},", at % 70 * 11, at / 70 * 8);
    let spring =
        |at| format!("{{ ball = {at}, other = {}, kind = 'spring', stiffness = 1 }},", at + 1);
    let (balls, links): (String, String) =
        ((0..5001).map(ball).collect(), (0..5000).map(spring).collect());
    let lines = User::opening(&format!("ball = [{balls}]\nlink = [{links}]")).lines(None).len();
    assert!((5000..40_000).contains(&lines), "{lines}");
}

#[test]
fn erasing_a_ball_takes_its_link_and_rewinding_brings_both_back() {
    let mut user = tied("");
    user.wait(0.1);
    user.erase_at(200.0, 200.0);
    assert!(user.link_count() == 0 && user.lines(Some(BLUE)).is_empty());
    user.types(",");
    assert_eq!((user.balls().len(), user.lines(Some(BLUE)).len()), (1, 1));
}

#[test]
fn an_attractor_is_marked_and_can_be_erased_from_its_planet() {
    let planet = "[[peg]]\nposition = [80, 80]\nradius = 30";
    let attractor = "[[attractor]]\nposition = [80, 80]\ncolor = 'blue'\nstrength =";
    for (strength, points_in) in [(1, true), (-1, false)] {
        let mut user = User::opening(&format!("{STILL}{planet}\n{attractor} {strength}"));
        let [tail, tip] = user.lines(Some(BLUE))[0];
        assert_eq!((user.discs(BLUE), tip.x < tail.x), (vec![80.0], points_in));
        user.erase_at(80.0, 80.0);
        let world = user.playground.simulation().world();
        assert_eq!((world.attractor_count(), world.obstacle_count()), (0, 1));
    }
}

#[test]
fn a_ball_on_a_rod_is_dragged_round_its_anchor_whether_time_runs_or_not() {
    for keys in ["", " "] {
        let mut user = tied("");
        user.types(keys);
        user.press_at(Button::Left, 200.0, 200.0);
        user.point_at(100.0, 380.0);
        user.wait(1.5);
        assert_near(user.balls()[0].position, 100.0, 300.0, 1.0);
    }
}

#[test]
fn what_lies_on_a_seam_is_drawn_on_both_sides() {
    let peg = "[[peg]]\nposition = [5, 50]\nradius = 10\ncolor = 'blue'";
    let link = "[[link]]\nball = 0\nanchor = [450, 200]\ncolor = 'blue'";
    let mut user = on_seam(390.0, peg);
    assert_eq!((user.discs(RED), user.discs(BLUE)), (vec![-10.0, 390.0], vec![5.0, 405.0]));
    let mut user = on_seam(340.0, link);
    let ends = user.lines(Some(BLUE)).into_iter().map(|line| line.map(|end| end.x.round()));
    assert_eq!(ends.collect::<Vec<_>>(), [[-40.0, 50.0], [360.0, 450.0]]);
    assert_eq!(user.discs(RED), [340.0]);
}

#[test]
fn either_image_can_be_erased_but_not_beyond_the_edge_where_nothing_shows() {
    for (x, left) in [(395.0, 0), (5.0, 0), (-20.0, 1)] {
        let mut user = on_seam(390.0, "");
        user.erase_at(x, 200.0);
        assert_eq!(user.balls().len(), left, "{x}");
    }
}

#[test]
fn a_ball_that_is_grabbed_by_its_image_follows_over_the_seam_with_its_link() {
    let rope = "[[link]]\nball = 0\nanchor = [350, 200]\nkind = 'rope'\nlength = 90";
    for keys in ["", " "] {
        let mut user = on_seam(390.0, rope);
        user.types(keys);
        user.press_at(Button::Left, 5.0, 200.0);
        for (pointer, ball) in [(35.0, 20.0), (100.0, 40.0)] {
            user.point_at(pointer, 200.0);
            user.wait(0.5);
            assert_near(user.balls()[0].position, ball, 200.0, 1.0);
        }
    }
}

#[test]
fn a_ball_and_its_trail_cross_a_seam_without_a_jump_or_a_streak() {
    let mut user = on_seam(370.0, "velocity = [60, 0]");
    user.types("t");
    for frame in 1..100_u8 {
        user.wait(0.01);
        let expected = 370.0 + 0.6 * f32::from(frame);
        let is_there = |x: &f32| (x - expected + 2.0).rem_euclid(400.0) < 4.0;
        assert!(user.discs(RED).iter().all(is_there), "frame {frame}");
    }
    let trail = user.lines(None).into_iter().filter(|[from, _]| (from.y - 200.0).abs() < 0.01);
    let lengths: Vec<_> = trail.map(|[from, to]| (to - from).length()).collect();
    assert!(lengths.len() > 50 && lengths.iter().all(|&length| length < 5.0), "{lengths:?}");
}

#[test]
fn balls_grow_only_while_they_fit_a_periodic_box() {
    let mut user = on_seam(200.0, "");
    user.types(&"]".repeat(30));
    assert!((90.0..100.0).contains(&user.balls()[0].radius) && user.reads().contains("no larger"));
}
