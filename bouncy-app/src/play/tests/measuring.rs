//! The measures, and their CSV.

use super::*;
use crate::{BUILT_IN, Overlay};

impl User {
    /// The values in a row of the panels.
    fn figures(&self, name: &str) -> Vec<String> {
        let readouts = self.playground.view.readouts(self.playground.simulation());
        readouts.into_iter().flat_map(|it| it.rows).find(|it| it.name == name).expect(name).values
    }

    fn change(&self) -> f32 {
        self.figures("change")[0].trim_end_matches('%').parse().unwrap()
    }

    /// The heading and the rows of an exported file.
    fn table(&self, name: &str) -> (String, Vec<Vec<f64>>) {
        let text = fs::read_to_string(self.folder.path().join(name)).unwrap();
        let (heading, rows) = text.split_once('\n').unwrap();
        let numbers = |row: &str| row.split(',').map(|cell| cell.parse().unwrap()).collect();
        (heading.to_owned(), rows.lines().map(numbers).collect())
    }
}

fn built_in(name: &str) -> User {
    User::in_window(BUILT_IN.iter().find(|it| it.name == name).unwrap().text)
}

#[test]
fn a_lossy_pit_never_reads_a_gain_while_balls_stream_in() {
    let mut user = built_in("ball-pit");
    user.types("e");
    for _ in 0..20 {
        user.steps(30);
        assert!(user.change() <= 0.0, "{}", user.change());
    }
    assert!(user.change() < -30.0, "{}", user.change());
}

#[test]
fn an_elastic_scene_reads_no_change_whatever_is_put_in() {
    let mut user = User::in_window(
        "show = ['energy']
        world = { size = [400, 400] }
        click = { restitution = 1, radius = 8 }
        ball = [{ position = [200, 100], radius = 20, restitution = 1 }]
        spawn = [{ count = 6, per_second = 2, radius = 6, speed = 90, restitution = 1 }]",
    );
    let interventions: [&dyn Fn(&mut User); 5] = [
        &|user| user.click(50.0, 50.0),
        &|user| user.set("mass", "900").and(user.set("speed", "300")).unwrap(),
        &|user| user.types("G"),
        &|user| user.press(Key::Delete),
        &|user| (user.types("6"), user.press_at(Button::Left, 200.0, 300.0)).1,
    ];
    for intervene in interventions {
        intervene(&mut user);
        user.steps(40);
        assert!(user.change().abs() <= 0.02, "{}", user.change());
    }
    assert!(user.playground.simulation().supplied_energy().abs() > 1e6);
}

#[test]
fn the_collision_scene_gives_momentum_and_energy_before_and_after() {
    let mut user = built_in("collision");
    let numbers = |user: &User, name| -> Vec<f32> {
        user.figures(name).iter().filter_map(|it| it.parse().ok()).collect()
    };
    assert_eq!(numbers(&user, "momentum"), [6.0]);
    user.steps(70);
    assert_eq!([numbers(&user, "momentum"), numbers(&user, "energy")], [[6.0; 2], [9.0; 2]]);

    // Stuck together, they keep two thirds of the energy.
    user.types("r");
    user.set("restitution", "0").unwrap();
    user.steps(70);
    assert_eq!([numbers(&user, "momentum"), numbers(&user, "energy")], [[6.0; 2], [9.0, 6.0]]);
}

#[test]
fn the_exported_plots_are_those_of_a_thrown_ball() {
    let mut user = User::in_window(
        "world = { size = [20, 20], gravity = [0, 10] }
        ball = [{ position = [1, 2], velocity = [3, 0], radius = 0.5, mass = 2 }]",
    );
    // The plots have their past, though they are opened late.
    user.steps(60);
    user.types("PMeE");
    let tables = ["ball", "momentum", "energy"].map(|it| user.table(&format!("scene-{it}-1.csv")));
    assert_eq!(
        tables.each_ref().map(|it| it.0.as_str()),
        [
            "time,x,y,height,vx,vy,speed,kinetic_energy,potential_energy",
            "time,momentum_x,momentum_y",
            "time,kinetic_energy,potential_energy,total_energy,supplied_energy",
        ]
    );
    for (which, (_, rows)) in tables.iter().enumerate() {
        assert!(rows.len() == 31 && rows[0][0] == 0.0 && (rows[30][0] - 1.0).abs() < 1e-6);
        for row in rows {
            let (t, fall) = (row[0], 5.0 * row[0] * row[0]);
            let (speed, kinetic) = ((10.0 * t).hypot(3.0), 9.0 + 20.0 * fall);
            let potential = tables[2].1[0][2] - 20.0 * fall;
            let expected: [&[f64]; 3] = [
                &[1.0 + 3.0 * t, 2.0 + fall, 18.0 - fall, 3.0, 10.0 * t, speed, kinetic, potential],
                &[6.0, 20.0 * t],
                &[kinetic, potential, kinetic + potential, 0.0],
            ];
            let mut pairs = row[1..].iter().zip(expected[which]);
            assert!(pairs.all(|(found, right)| (found - right).abs() < 2e-3), "{row:?}");
        }
    }
}

#[test]
fn the_centre_of_mass_is_nearer_the_heavier_ball() {
    let mut user = User::in_window(
        "world = { size = [400, 400], gravity = [0, 0] }
        ball = [{ position = [100, 100], radius = 9, mass = 3 }, { position = [300, 200], radius = 9, mass = 1 }]",
    );
    user.types("C");
    let shapes = user.picture().layers.remove(0).shapes;
    let ring = shapes.iter().rev().find_map(|shape| match shape {
        Shape::Arc { curve, .. } => Some(curve.center),
        _ => None,
    });
    assert_near(user.playground.view.camera.point(ring.unwrap()), 150.0, 125.0, 0.01);
}

#[test]
fn the_force_chain_of_a_stack_widens_downward() {
    let mut user = User::in_window(
        "world = { size = [400, 400] }
        ball = [
            { position = [200, 380], radius = 20 },
            { position = [200, 340], radius = 20 },
            { position = [200, 300], radius = 20 },
        ]",
    );
    user.steps(120);
    let plain = user.picture().layers.remove(0).shapes.len();
    user.playground.view.toggle(Overlay::Forces);
    let shapes = user.picture().layers.remove(0).shapes.split_off(plain);
    let mut lines: Vec<_> = (shapes.iter())
        .filter_map(|shape| match *shape {
            Shape::Line { from, to, radius, .. } => Some((from.y + to.y, radius)),
            _ => None,
        })
        .collect();
    lines.sort_by(|a, b| a.0.total_cmp(&b.0));
    // A line's width goes as the root of its force, which is the weight of the balls above.
    let loads = lines.iter().map(|line| (line.1 / lines[0].1).powi(2).round());
    assert_eq!(loads.collect::<Vec<_>>(), [1.0, 1.0, 2.0, 2.0, 3.0]);
}

#[test]
fn a_mass_on_a_spring_keeps_its_own_total() {
    let mut user = User::in_window(
        "world = { size = [8, 6], gravity = [0, 0] }
        ball = [{ position = [5, 3], radius = 0.2, mass = 1 }]
        link = [{ kind = 'spring', ball = 0, anchor = [2, 3], length = 2, stiffness = 10 }]",
    );
    user.types("PPP");
    for _ in 0..8 {
        user.steps(10);
        assert_eq!(user.figures("total"), ["5.00"]);
    }
}
