//! The tables of contacts and of totals.

use crate::*;

fn number(cell: &str) -> f64 {
    cell.parse().unwrap()
}

#[test]
fn contacts_name_both_parties_and_give_place_and_force_awake_and_asleep() {
    let folder = Folder::with_scene(
        "world = { size = [100, 100], gravity = [0, 10] }
        segment = [{ from = [90, 1], to = [90, 2] }, { from = [20, 50], to = [40, 50] }]
        arc = [{ center = [70, 30], radius = 10, angles = [10, 150] }]
        ball = [
            { position = [50, 97], radius = 1, mass = 2, restitution = 0 },
            { position = [50, 99], radius = 1, mass = 3, restitution = 0 },
            { position = [30, 49], radius = 1, mass = 4, restitution = 0 },
            { position = [70, 39], radius = 1, mass = 7, restitution = 0 },
        ]",
    );
    assert_eq!(folder.json("scene.toml --steps 10")["asleep"], 0);
    assert_eq!(folder.json("scene.toml --steps 305 --every 10 --contacts c.csv")["asleep"], 4);
    let table = folder.read("c.csv");
    assert!(table.starts_with("step,time,a,b,x,y,force\n"));
    let expected = [
        ("0", "1", [50.0, 98.0, 20.0]),
        ("1", "bottom", [50.0, 100.0, 50.0]),
        ("2", "segment:1", [30.0, 50.0, 40.0]),
        ("3", "arc:0", [70.0, 40.0, 70.0]),
    ];
    for step in ["10", "300", "305"] {
        let listed: Vec<_> = rows(&table).into_iter().filter(|row| row[0] == step).collect();
        assert_eq!(listed.len(), expected.len(), "{listed:?}");
        for (row, (a, b, numbers)) in listed.into_iter().zip(expected) {
            assert_eq!((row[2], row[3]), (a, b));
            assert!((number(row[1]) - number(step) / 60.0).abs() < 1e-6, "{row:?}");
            for (cell, known) in row[4..].iter().zip(numbers) {
                assert!((number(cell) - known).abs() < 0.01 * known, "{row:?}");
            }
        }
    }
    assert!(rows(&table).iter().all(|row| row[0].ends_with('0') || row[0] == "305"));
}

#[test]
fn totals_have_the_first_step_every_kth_and_the_last() {
    let folder = Folder::with_scene(
        "world = { size = [100, 100], gravity = [0, 10], rate = 4 }
        ball = [{ position = [10, 20], velocity = [3, -10], radius = 0.5, mass = 2 }]",
    );
    let parabola = "step,time,balls,kinetic_energy,potential_energy,momentum_x,momentum_y\n\
                    0,0.0,1,109.0,1600.0,6.0,-20.0\n\
                    2,0.5,1,34.0,1675.0,6.0,-10.0\n\
                    4,1.0,1,9.0,1700.0,6.0,0.0\n\
                    5,1.25,1,15.25,1693.75,6.0,5.0\n";
    assert_eq!(folder.run("scene.toml --steps 5 --every 2 --totals -"), parabola);
}

#[test]
fn the_last_totals_are_the_summarys_and_neither_table_changes_the_run() {
    let folder = Folder::new();
    let summary = folder.json("ball-pit --steps 90 --every 45 --totals t.csv --contacts c.csv");
    assert_eq!(summary["hash"], folder.json("ball-pit --steps 90")["hash"]);
    let table = folder.read("t.csv");
    let last = rows(&table).pop().unwrap();
    for (cell, key) in
        last.iter().zip(["steps", "time", "balls", "kinetic_energy", "potential_energy"])
    {
        let known = summary[key].as_f64().unwrap();
        assert!((number(cell) - known).abs() <= 1e-12 * known, "{key}: {cell} is not {known}");
    }
}

#[test]
fn contacts_and_totals_cannot_share_a_file() {
    let folder = Folder::new();
    folder.assert_fails("gas --steps 1 --contacts x.csv --totals x.csv", 2, "--totals");
    assert!(folder.names().is_empty());
}
