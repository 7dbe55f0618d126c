//! No way out of a scene loses unsaved work.

use super::*;
use crate::play::{Moment, Request};

/// With a second ball, added after time had begun to run.
fn edited() -> User {
    let mut user = User::opening(STILL);
    user.steps(3);
    user.click(50.0, 50.0);
    user
}

impl User {
    fn quits_on(&mut self, letter: char) -> bool {
        self.playground.input(Input::Key(Key::Char(letter))) == Some(Request::Quit)
    }
}

fn balls_in(folder: &TempDir, name: &str) -> Option<usize> {
    let text = fs::read_to_string(folder.path().join(name)).ok()?;
    Some(Scene::parse(&text).unwrap().balls.len())
}

#[test]
fn undo_comes_back_from_another_scene_a_new_one_a_restart_and_a_reload() {
    let departures: [&dyn Fn(&mut User); 5] = [
        &|user| user.press(Key::Tab),
        &|user| (0..3).for_each(|_| user.press(Key::Tab)),
        &|user| user.types("N"),
        &|user| user.types("r"),
        &|user| {
            fs::write(user.folder.path().join("scene.toml"), "title = 'Other'").unwrap();
            user.wait(0.5);
        },
    ];
    for (number, leave) in departures.into_iter().enumerate() {
        let mut user = edited();
        let work = user.scene();
        leave(&mut user);
        assert_ne!(user.scene(), work, "{number}");
        assert!(!user.quits_on('q') && !user.quits_on(' '), "{number}");
        user.types("u");
        assert_eq!((user.scene(), user.playground.title()), (work, "Still"), "{number}");
    }
}

#[test]
fn a_restart_keeps_the_set_up_and_goes_to_the_original_only_when_asked_twice() {
    let mut user = User::in_window(STILL);
    user.click(50.0, 50.0);
    user.steps(10);
    user.click(90.0, 50.0);
    for count in [2, 2, 1] {
        user.types("r");
        assert_eq!((user.balls().len(), user.playground.simulation().steps()), (count, 0));
    }
    user.types("uu");
    assert_eq!(user.balls().len(), 3);
}

#[test]
fn start_here_makes_the_present_what_a_restart_comes_back_to() {
    let mut user =
        User::in_window(&STILL.replace("radius = 20", "radius = 20\nvelocity = [60, 0]"));
    user.steps(60);
    user.types("R");
    user.steps(30);
    user.types("r");
    assert_eq!(user.playground.simulation().time(), 0.0);
    assert_near(user.balls()[0].position, 260.0, 200.0, 0.01);
}

#[test]
fn quitting_asks_only_about_unsaved_work_and_does_as_it_is_told() {
    assert!(User::opening(STILL).quits_on('q'));
    for (answer, quits, saved) in [('s', true, Some(2)), ('q', true, None), ('x', false, None)] {
        let mut user = edited();
        assert!(!user.quits_on('q') && user.reads().contains("not saved"));
        assert_eq!(user.quits_on(answer), quits);
        if quits {
            user.playground.leave();
        } else {
            assert_eq!(user.balls().len(), 2);
        }
        assert_eq!(balls_in(&user.folder, "scene-1.toml"), saved);
    }
    let mut user = edited();
    user.press(Key::Ctrl('s'));
    assert!(user.quits_on('q'));
}

#[test]
fn leaving_unasked_saves_the_work_of_every_scene() {
    let mut user = edited();
    user.types("N");
    user.click(2.0, 2.0);
    assert_eq!(user.playground.leave().len(), 2);
    let counts =
        ["scene.toml", "scene-1.toml", "untitled-1.toml"].map(|it| balls_in(&user.folder, it));
    assert_eq!(counts, [1, 2, 1].map(Some));
}

#[test]
fn a_save_that_fails_does_not_quit() {
    let mut user = edited();
    user.playground.folder.push("missing");
    assert!(!user.quits_on('q') && !user.quits_on('s'));
    assert!(user.reads().contains("not saved") && !user.playground.is_saved());
}

#[test]
fn saving_under_a_name_makes_that_the_open_file_without_a_reload() {
    let mut user = edited();
    let path = user.folder.path().join("lesson.toml");
    user.playground.save_as(Moment::Present, &path);
    user.wait(0.5);
    assert_eq!(balls_in(&user.folder, "lesson.toml"), Some(2));
    assert_eq!((user.playground.path(), user.playground.simulation().steps()), (Some(&*path), 3));
    assert!(user.quits_on('q'));
}

#[test]
fn a_restart_keeps_a_value_that_was_typed_later_unless_it_is_of_motion() {
    let mut user = User::in_window(STILL);
    user.steps(10);
    user.click(200.0, 200.0);
    user.set("mass", "7").and(user.set("speed", "30")).and(user.set("radius", "9")).unwrap();
    user.types("r");
    let Ball { mass, radius, velocity, .. } = user.balls()[0];
    assert_eq!((mass, radius, velocity), (7.0, 9.0, Vec2::ZERO));
    user.types("u");
    assert_eq!(user.balls()[0].velocity.x, 30.0);
    user.types("ur");
    assert_eq!((user.balls()[0].mass, user.balls()[0].radius), (7.0, 20.0));
}

#[test]
fn a_set_up_that_has_only_been_tried_out_is_saved_as_it_was_set_up() {
    let mut user = User::in_window(STILL);
    user.click(200.0, 200.0);
    user.set("speed", "60").unwrap();
    user.steps(60);
    user.set("mass", "7").unwrap();
    let named = user.folder.path().join("named.toml");
    user.playground.save_as(Moment::Start, &named);
    assert!(user.playground.is_saved());
    user.set("friction", "0.5").unwrap();
    user.playground.leave();
    for path in [named, user.folder.path().join("named-1.toml")] {
        let (ball, _) = Scene::parse(&fs::read_to_string(path).unwrap()).unwrap().balls[0];
        assert_eq!((ball.position, ball.velocity.x, ball.mass), (vec2(200.0, 200.0), 60.0, 7.0));
    }
}

#[test]
fn work_comes_back_with_its_measures() {
    let mut user = edited();
    user.types("MNu");
    assert!(user.reads().contains("Momentum"));
}
