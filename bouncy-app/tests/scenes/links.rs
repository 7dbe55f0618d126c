//! Links, attractors and forces in a scene file.

use bouncy_app::{Color, OtherEnd, SceneLink};
use bouncy_core::limits::MAX_ATTRACTORS;
use bouncy_core::{LinkEnd, LinkKind, Vec2, vec2};

use crate::*;

/// Takes one line.
const PAIR: &str =
    "ball = [{ position = [100, 100], radius = 5 }, { position = [130, 140], radius = 5 }]\n";

#[test]
fn every_key_of_a_link_an_attractor_and_a_force_is_read() {
    let scene = parse(LINKS);
    let rod = SceneLink {
        ball: 0,
        other: OtherEnd::Anchor(vec2(100.0, 50.0)),
        across: None,
        kind: LinkKind::Rod,
        length: 130.0,
        stiffness: 0.0,
        damping: 0.0,
        color: None,
    };
    let [first, rope, spring, over] = scene.links[..] else { panic!("not four links") };
    assert_eq!((first, rope.kind, rope.length), (rod, LinkKind::Rope, 210.0));
    assert_eq!((spring.kind, spring.stiffness, spring.damping), (LinkKind::Spring, 15e3, 300.0));
    assert_eq!((over.other, over.color), (OtherEnd::Ball(4), Some(Color::rgb(255, 99, 71))));
    assert_eq!(over.length, vec2(85.0, 120.0).length());

    let simulation = start(LINKS);
    let world = simulation.world();
    assert_eq!((world.air(), world.table_friction(), world.link_count()), (0.002, 3.0, 4));
    let strengths = world.attractors().map(|(_, it)| it.strength);
    assert!(strengths.eq([2e5, -1e5, 5e4]));
    let forces: Vec<_> = simulation.balls_in_order().filter_map(|it| world.force(it.0)).collect();
    assert_eq!(forces[..3], [Vec2::ZERO, vec2(2e5, -1e4), Vec2::ZERO]);
    let (least, most) = extent(forces[6..].iter().map(|force| force.x));
    assert!((-500.0..0.0).contains(&least) && (0.0..500.0).contains(&most), "{least}, {most}");
}

#[test]
fn a_bad_link_is_refused_by_its_key_and_line() {
    let cases = [
        ("ball = 2\nother = 0", "3: link.ball: there is no ball 2; [[ball]] tables are counted"),
        ("ball = 0\nother = 7", "4: link.other: there is no ball 7;"),
        ("ball = -1\nother = 0", "3: link.ball: -1 is out of range"),
        ("ball = 0.5\nother = 1", "3: link.ball: expected a whole number"),
        ("ball = 1\nother = 1", "4: link.other: a link cannot join a ball to itself"),
        ("other = 1", "2: link.ball: this key is missing"),
        ("ball = 0", "2: link: give `other`, a second ball, or `anchor`, a point"),
        ("ball = 0\nother = 1\nanchor = [0, 0]", "5: link.anchor: give `other` or `anchor`, not"),
        ("ball = 0\nother = 1\nkind = 'spring'", "2: link.stiffness: a spring needs this key"),
        ("ball = 0\nother = 1\nstiffness = 5", "5: link.stiffness: only a spring has this"),
        ("ball = 0\nother = 1\nkind = 'rope'\ndamping = 5", "6: link.damping: only a spring"),
        ("ball = 0\nother = 1\nkind = 'sprung'", "5: link.kind: unknown value 'sprung'; did you"),
        ("ball = 0\nother = 1\nlength = 0", "5: link.length: a rod or a rope must be at least"),
        ("ball = 0\nother = 1\nlength = -1", "5: link.length: -1 is out of range"),
        ("ball = 0\nanchor = [100, 100]", "2: link.length: its ends start on one spot"),
        ("ball = 0\nanchor = [1e9, 1e9]", "2: link.length: its ends start further apart"),
        ("ball = 0\nother = 1\nacross = [0, 1]", "5: link.across: the top and bottom edges are"),
        ("ball = 0\nother = 1\nlenght = 1", "5: link.lenght: unknown key; did you mean `length`?"),
    ];
    for (keys, message) in cases {
        assert_refused(&format!("{PAIR}[[link]]\n{keys}"), &format!("line {message}"));
    }
    let spawned = "[[spawn]]\ncount = 2\n[[link]]\nball = 0\nother = 1";
    assert_refused(spawned, "line 4: link.ball: there is no ball 0; a link needs [[ball]] tables");
}

#[test]
fn a_bad_force_is_refused_by_its_key_and_line() {
    let attractor = "[[attractor]]\nposition = [1, 1]\nstrength = 1\n";
    let cases = [
        ("\n[[attractor]]\nposition = [1, 1]", "line 2: attractor.strength: this key is missing"),
        (&attractor.repeat(MAX_ATTRACTORS + 1), "line 769: attractor: over the limit of 256"),
        ("[world]\nair = -1", "line 2: world.air: -1 is out of range"),
        ("[world]\ntable_friction = nan", "line 2: world.table_friction: nan is out of range"),
        ("air = 1", "line 1: air: unknown key; it belongs under [world]"),
        ("[click]\nforce = [1e31, 0]", "line 2: click.force: 1e31 is out of range"),
    ];
    cases.into_iter().for_each(|(text, message)| assert_refused(text, message));
}

#[test]
fn a_spring_may_have_no_length() {
    let spring = "[[link]]\nball = 0\nanchor = [100, 100]\nkind = 'spring'\nstiffness = 1";
    let simulation = start(&format!("{PAIR}{spring}"));
    assert!(simulation.world().links().map(|(_, link)| link.length).eq([0.0]));
}

#[test]
fn saved_links_and_forces_follow_their_balls_when_others_go_and_come() {
    let mut simulation = start(LINKS);
    let ids: Vec<_> = simulation.balls_in_order().map(|(id, _)| id).collect();
    simulation.world_mut().remove(ids[0]);
    // It takes the place in the world that the first ball left, but is saved last.
    let clicked = simulation.click(vec2(360.0, 330.0)).unwrap();
    assert_eq!(clicked.index(), ids[0].index());
    run(&mut simulation, 1.0);

    let saved = simulation.to_scene();
    assert!(saved.links.iter().map(|link| link.ball).eq([0, 1, 2]));
    assert_eq!(saved.links[2].other, OtherEnd::Ball(3));
    assert_eq!((saved.forces[&0], saved.forces[&17]), (vec2(2e5, -1e4), vec2(0.0, -100.0)));
    let opened = start(&text_of(&saved));
    assert_eq!(opened.to_scene(), saved);
    let (_, over) = opened.world().links().last().unwrap();
    let LinkEnd::Ball(other) = over.other else { panic!("it is anchored") };
    assert_eq!(opened.world().get(other).unwrap().position, balls(&simulation)[3].position);
}

#[test]
fn a_scene_without_them_is_saved_with_no_key_that_an_older_version_lacks() {
    let text = text_of(&start(EVERY_KEY).to_scene());
    for key in ["air", "table_friction", "force", "link", "attractor"] {
        assert!(!text.contains(key), "{key}");
    }
}

#[test]
fn balls_that_share_a_rod_do_not_count_as_overlapping() {
    let pair = "ball = [{ position = [50, 50], radius = 5 }, { position = [55, 50], radius = 5 }]";
    for (kind, overlap) in [("rod", 0.0), ("rope", 1.0)] {
        let simulation = start(&format!("{pair}\n[[link]]\nball = 1\nother = 0\nkind = '{kind}'"));
        assert_eq!(simulation.max_overlap(), overlap);
    }
}

#[test]
fn fifty_thousand_links_are_saved_and_read() {
    let mut scene = start("[[spawn]]\ncount = 50001").to_scene();
    let link = parse(&format!("{PAIR}[[link]]\nball = 0\nother = 1")).links[0];
    let chain = (0..50_000).map(|ball| SceneLink { ball, other: OtherEnd::Ball(ball + 1), ..link });
    scene.links.extend(chain);
    assert_eq!(start(&text_of(&scene)).to_scene().links, scene.links);
}
