//! Periodic boxes in a scene file.

use bouncy_core::{Vec2, vec2};

use crate::*;

/// Takes two lines.
const TORUS: &str = "world = { size = [200, 100], gravity = [0, 0] }
edges = { left = 'periodic', right = 'periodic', top = 'periodic', bottom = 'periodic' }
";

/// The narrowest gap between any images of two balls.
fn least_gap(simulation: &Simulation) -> f32 {
    let (all, size) = (balls(simulation), simulation.size());
    let gap = |a: &Ball, b: &Ball| {
        let (x, y) = ((a.position.x - b.position.x).abs(), (a.position.y - b.position.y).abs());
        vec2(x.min(size.x - x), y.min(size.y - y)).length() - a.radius - b.radius
    };
    let gaps = all.iter().enumerate().flat_map(|(index, a)| all[..index].iter().map(|b| gap(a, b)));
    extent(gaps).0
}

#[test]
fn a_lone_periodic_edge_and_a_ball_too_large_are_refused_by_name() {
    let lone = "a periodic edge needs its opposite";
    assert_refused("[edges]\nleft = 'periodic'", &format!("line 2: edges.left: {lone}: right ="));
    let other = "[edges]\ntop = 'wrap'\nbottom = 'periodic'";
    assert_refused(other, &format!("line 3: edges.bottom: {lone}: top ="));
    let tables = [
        ("ball", "[[ball]]\nposition = [1, 1]\nradius = 25"),
        ("spawn", "[[spawn]]\nper_second = 1\nradius = [2, 25]"),
        ("click", "[click]\n\nradius = 25"),
    ];
    for (name, table) in tables {
        let cause = "25 is too large for a periodic box; it must be under 25";
        assert_refused(&format!("{TORUS}{table}"), &format!("line 5: {name}.radius: {cause}"));
        start(&format!("{TORUS}{}", table.replace("25", "24.99")));
    }
}

#[test]
fn spawns_and_clicks_keep_clear_of_what_is_across_a_seam() {
    let corner =
        "[[ball]]\nposition = [2, 3]\nradius = 20\n[[peg]]\nposition = [100, -5]\nradius = 20";
    let spawns = [
        "count = 90",
        "count = 90\narrange = 'hex'",
        "count = 90\nregion = { x = [-150, 300], y = [50, 190] }",
        "count = 12\nregion = { x = [970, 1030] }",
        "count = 8\nregion = 'above'",
        "count = 90\nper_second = 1e4\nregion = { x = [100, 400] }",
    ];
    for spawn in spawns {
        let mut simulation = start(&format!("{TORUS}{corner}\n[[spawn]]\nradius = 4\n{spawn}"));
        simulation.step();
        for y in 0..10 {
            simulation.click(vec2(199.0, 10.0 * y as f32));
        }
        assert!(simulation.world().len() > 10 && least_gap(&simulation) > -1e-3, "{spawn}");
        let from_peg = |ball: &Ball| (ball.position - vec2(100.0, 95.0)).length();
        assert!(balls(&simulation).iter().all(|ball| from_peg(ball) > 23.999), "{spawn}");
    }
}

#[test]
fn overlap_is_measured_across_a_seam() {
    let pair = "ball = [{ position = [1, 1], radius = 4 }, { position = [198, 97], radius = 2 }]";
    assert_eq!(start(&format!("{TORUS}{pair}")).max_overlap(), 0.5);
}

#[test]
fn a_periodic_box_shrinks_only_as_far_as_its_balls_and_clicks_fit() {
    let text = "edges = { left = 'periodic', right = 'periodic' }
        click.radius = 20
        ball = [{ position = [5, 5], radius = 10 }]";
    let mut simulation = start(text);
    simulation.resize(vec2(10.0, 70.0));
    assert_eq!(simulation.size(), vec2(80_f32.next_up(), 70.0));
    assert!(simulation.click(vec2(50.0, 40.0)).is_some());
    assert_eq!(start(&text_of(&simulation.to_scene())).size(), simulation.size());
}

/// From a scene's first link's ball to its other end.
fn span(simulation: &Simulation) -> Vec2 {
    let (id, _) = simulation.world().links().next().unwrap();
    simulation.world().link_line(id).map(|[from, to]| to - from).unwrap()
}

#[test]
fn a_link_goes_straight_unless_its_length_or_across_sends_it_over_the_seam() {
    let pair = "ball = [{ position = [10, 50], radius = 4 }, { position = [170, 50], radius = 4 }]";
    let cases = [
        ("", 160.0),
        ("length = 40", -40.0),
        ("across = [-1, 0]", -40.0),
        ("across = [-1, 0]\nkind = 'rope'\nlength = 165", -40.0),
        ("across = [-3, 0]\nkind = 'rope'\nlength = 500", -440.0),
        ("across = [0, 0]\nkind = 'spring'\nstiffness = 1\nlength = 40", 160.0),
    ];
    for (keys, expected) in cases {
        let simulation = start(&format!("{TORUS}{pair}\n[[link]]\nball = 0\nother = 1\n{keys}"));
        assert!((span(&simulation) - vec2(expected, 0.0)).length() < 1e-3, "{keys}");
    }
}

#[test]
fn a_link_that_goes_the_long_way_leaves_its_balls_other_links_alone() {
    let links = "ball = [{ position = [10, 50], radius = 4 }]
        link = [{ ball = 0, anchor = [30, 50] }, { ball = 0, anchor = [30, 50], across = [1, -1] }]";
    let simulation = start(&format!("{TORUS}{links}"));
    assert_near((span(&simulation) - vec2(20.0, 0.0)).length(), 0, 1e-3);
    assert!(simulation.to_scene().links.iter().map(|it| it.across).eq([[0, 0], [1, -1]].map(Some)));
}

#[test]
fn a_tethered_ball_that_has_wrapped_is_saved_with_its_rope_as_it_was() {
    let mut simulation = start(
        "world = { size = [200, 100], gravity = [0, 0] }
        edges = { left = 'wrap', right = 'wrap' }
        ball = [{ position = [190, 50], radius = 5, velocity = [60, 0] }]
        link = [{ ball = 0, anchor = [180, 50], kind = 'rope', length = 90 }]",
    );
    run(&mut simulation, 1.0);
    assert_near(balls(&simulation)[0].position.x, 40, 1e-3);
    assert_near(span(&start(&text_of(&simulation.to_scene()))).x, -70, 1e-3);
}

#[test]
fn a_spring_that_is_saved_at_any_moment_opens_on_the_same_side_of_the_seam() {
    let pair = "ball = [
        { position = [10, 50], radius = 4, mass = 1, velocity = [-130, 47] },
        { position = [40, 50], radius = 4, mass = 1, velocity = [60, 31] },
    ]
    link = [{ ball = 0, other = 1, kind = 'spring', stiffness = 1 }]";
    let mut longest = 0_f32;
    watch(&mut start(&format!("{TORUS}{pair}")), 5.0, |simulation| {
        let opened = start(&text_of(&simulation.to_scene()));
        assert_near((span(&opened) - span(simulation)).length(), 0, 1e-3);
        longest = longest.max(span(simulation).length());
    });
    assert!(longest > 120.0, "it never reached past half the box: {longest}");
}
