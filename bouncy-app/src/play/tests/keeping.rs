//! No way out of a scene loses unsaved work.

use super::*;
use crate::play::Request;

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
    user.playground.save_as(&path);
    user.wait(0.5);
    assert_eq!(balls_in(&user.folder, "lesson.toml"), Some(2));
    assert_eq!((user.playground.path(), user.playground.simulation().steps()), (Some(&*path), 3));
    assert!(user.quits_on('q'));
}
