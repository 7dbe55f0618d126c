//! Reading and typing properties.

use super::*;
use crate::play::Field;

/// With every kind of thing in it.
const KINDS: [&str; 2] = [
    include_str!("../../../tests/fixtures/machines.toml"),
    include_str!("../../../tests/fixtures/links.toml"),
];

#[test]
fn a_mass_of_two_at_speed_three_meets_a_mass_of_one() {
    let mut user = User::in_window(STILL);
    user.types("N");
    user.click(1.0, 3.0);
    user.set("mass", "2").and(user.set("speed", "3")).unwrap();
    assert_eq!([user.value("momentum"), user.value("kinetic energy")], ["6", "9"]);
    user.click(3.0, 3.0);
    user.playground.choose(Subject::World);
    user.set("gravity", "0").and(user.set("restitution", "1")).unwrap();
    user.steps(60);
    assert_near(user.balls()[0].velocity, 1.0, 0.0, 1e-5);
    assert_near(user.balls()[1].velocity, 4.0, 0.0, 1e-5);
}

#[test]
fn a_bad_value_is_refused_with_its_range_and_leaves_nothing_to_undo() {
    let mut user = User::in_window(STILL);
    user.click(200.0, 200.0);
    let before = user.scene();
    for (name, text) in [("mass", "0"), ("radius", "-1"), ("restitution", "-1"), ("x", "1,5")] {
        assert!(user.set(name, text).unwrap_err().starts_with("give a number from "), "{name}");
    }
    assert!(user.set("colour", "reddish").is_err() && user.set("momentum", "1").is_err());
    assert_eq!(user.scene(), before);
    assert!(user.playground.is_saved() && user.playground.next_changes() == [None; 2]);
}

/// One of each kind is enough, and keeps the tests quick.
fn samples(user: &User) -> Vec<Subject> {
    let mut subjects = user.subjects();
    let mut seen = std::collections::HashSet::new();
    let names = |it| user.playground.properties(it).iter().map(|it| it.name).collect::<Vec<_>>();
    subjects.retain(|&subject| seen.insert(names(subject)));
    subjects
}

#[test]
fn the_middle_of_every_slider_reads_back_as_it_was_typed() {
    for scene in KINDS {
        let mut user = User::in_window(scene);
        for subject in samples(&user) {
            for (index, row) in user.playground.properties(subject).iter().enumerate() {
                let Field::Number { slider: Some(scale), .. } = row.field else { continue };
                let text = scale.text(scale.low + 0.6 * (scale.high - scale.low));
                user.playground.choose(subject);
                if let Err(why) = user.playground.set(subject, row, &text) {
                    assert!(why.contains("no direction"), "{subject:?} {}: {why}", row.name);
                    continue;
                }
                let shown =
                    user.playground.properties(user.playground.chosen())[index].field.text();
                let [shown, typed] = [shown, text].map(|it| it.parse::<f64>().unwrap());
                assert!((shown / typed - 1.0).abs() < 1e-3, "{subject:?} {}: {shown}", row.name);
                user.types("u");
            }
        }
    }
}

#[test]
fn either_end_of_every_range_is_refused_whole_or_runs_saves_and_opens() {
    for scene in KINDS {
        let mut user = User::in_window(scene);
        let before = user.scene();
        for subject in samples(&user) {
            for row in user.playground.properties(subject) {
                let texts = match &row.field {
                    Field::Number { limits, .. } => {
                        [limits.start(), limits.end()].map(f32::to_string).into()
                    }
                    Field::Choice { names, .. } => names.iter().map(|&it| it.into()).collect(),
                    _ => vec!["on".to_owned(), "teal".to_owned()],
                };
                for text in texts {
                    let what = format!("{subject:?}: {} = {text}", row.name);
                    if user.playground.set(subject, &row, &text).is_ok() {
                        let mut file = Vec::new();
                        user.scene().write(&mut file).unwrap();
                        crate::Simulation::new(&Scene::decode(&file).expect(&what)).expect(&what);
                        user.steps(1);
                        assert!(
                            user.balls().iter().all(|it| it.position.length().is_finite()),
                            "{what}"
                        );
                        user.types("u");
                    }
                    user.playground.end_stroke();
                    assert!(user.scene() == before, "{what}");
                }
            }
        }
    }
}

#[test]
fn a_rod_takes_its_ball_along_when_it_is_shortened_and_reads_its_weight() {
    let mut user = User::in_window(STILL);
    user.set("gravity", "10").unwrap();
    user.click(200.0, 200.0);
    user.set("mass", "3").unwrap();
    user.types("8");
    user.drag([200.0, 200.0], [200.0, 50.0]);
    user.set("length", "100").unwrap();
    assert_near(user.balls()[0].position, 200.0, 150.0, 0.01);
    user.steps(10);
    assert!((user.value("tension").parse::<f32>().unwrap() - 30.0).abs() < 0.01);
}
