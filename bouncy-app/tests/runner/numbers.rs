//! The tables, the summary and the saved scene.

use bouncy_app::{BUILT_IN, Scene, Simulation};

use crate::*;

const THROW: &str = "world = { size = [100, 100], gravity = [0, 10], rate = 4 }
    ball = [{ position = [10, 20], velocity = [3, -10], radius = 0.5, mass = 2, spin = 1 }]";

#[test]
fn the_csv_has_the_first_step_every_kth_and_the_last() {
    let table = Folder::with_scene(THROW).run("scene.toml --steps 5 --every 2 --csv -");
    let parabola = "step,time,id,x,y,vx,vy,spin,radius,mass\n\
                    0,0.0,0,10.0,20.0,3.0,-10.0,1.0,0.5,2.0\n\
                    2,0.5,0,11.5,16.25,3.0,-5.0,1.0,0.5,2.0\n\
                    4,1.0,0,13.0,15.0,3.0,0.0,1.0,0.5,2.0\n\
                    5,1.25,0,13.75,15.3125,3.0,2.5,1.0,0.5,2.0\n";
    assert_eq!(table, parabola);
}

#[test]
fn csv_numbers_read_back_to_the_same_bits() {
    let mut simulation = Simulation::new(&Scene::parse(BUILT_IN[0].text).unwrap()).unwrap();
    (0..30).for_each(|_| _ = simulation.step());
    let table = Folder::new().run("ball-pit --seconds 0.5 --every 99 --csv -");
    let last = rows(&table).into_iter().filter(|row| row[0] == "30");
    let read = last.map(|row| row[2..].iter().map(|cell| cell.parse().unwrap()).collect());
    let known = simulation.balls_in_order().map(|(_, ball)| {
        let (at, velocity) = (ball.position, ball.velocity);
        vec![ball.tag as f32, at.x, at.y, velocity.x, velocity.y, ball.spin, ball.radius, ball.mass]
    });
    assert_eq!(read.collect::<Vec<Vec<f32>>>(), known.collect::<Vec<_>>());
}

#[test]
fn impacts_name_the_other_party_and_give_time_place_and_impulse() {
    let folder = Folder::with_scene(
        "world = { size = [100, 100], gravity = [0, 0] }
        segment = [{ from = [90, 1], to = [90, 2] }, { from = [54, 15], to = [54, 25] }]
        peg = [{ position = [56, 30], radius = 1 }]
        ball = [
            { position = [50, 10], velocity = [2, 0], radius = 1, mass = 1, restitution = 1 },
            { position = [54, 10], radius = 1, mass = 1, restitution = 1 },
            { position = [50, 20], velocity = [2, 0], radius = 1, mass = 1, restitution = 1 },
            { position = [50, 30], velocity = [2, 0], radius = 1, mass = 1, restitution = 0.5 },
            { position = [50, 94], velocity = [0, 2], radius = 1, mass = 3, restitution = 1 },
        ]",
    );
    let table = folder.run("scene.toml --seconds 3 --impacts -");
    assert!(table.starts_with("time,a,b,x,y,impulse\n"));
    let expected = [
        ("0", "1", [1.0, 53.0, 10.0, 2.0]),
        ("2", "segment:1", [1.5, 54.0, 20.0, 4.0]),
        ("3", "peg:0", [2.0, 55.0, 30.0, 3.0]),
        ("4", "bottom", [2.5, 50.0, 100.0, 12.0]),
    ];
    assert_eq!(rows(&table).len(), expected.len());
    for (row, (a, b, numbers)) in rows(&table).into_iter().zip(expected) {
        assert_eq!((row[1], row[2]), (a, b));
        for (column, number) in [0, 3, 4, 5].into_iter().zip(numbers) {
            assert!((row[column].parse::<f64>().unwrap() - number).abs() < 1e-3, "{row:?}");
        }
    }
}

#[test]
fn arcs_and_polylines_are_numbered_each_among_their_own_kind() {
    let folder = Folder::with_scene(
        "world = { size = [100, 100], gravity = [0, 0] }
        polyline = [
            { points = [[1, 1], [2, 1], [3, 1], [4, 1]] },
            { points = [[70, 5], [60, 5], [53, 5], [53, 15]] },
        ]
        arc = [{ center = [5, 90], radius = 1 }, { center = [50, 50], radius = 5 }]
        ball = [
            { position = [50, 10], velocity = [2, 0], radius = 1 },
            { position = [50, 50], velocity = [2, 0], radius = 1 },
        ]",
    );
    let table = folder.run("scene.toml --seconds 3 --impacts -");
    let parties: Vec<_> = rows(&table).iter().map(|row| (row[1], row[2])).collect();
    assert_eq!(parties, [("0", "polyline:1"), ("1", "arc:1")]);
}

#[test]
fn crossings_give_each_entry_and_exit_of_a_sensor_and_leave_pockets_out() {
    let folder = Folder::with_scene(
        "world = { size = [100, 100], gravity = [0, 0], rate = 1 }
        segment = [{ from = [1, 1], to = [2, 1] }, { from = [20, 0], to = [20, 99], sensor = true }]
        polyline = [{ points = [[40, 0], [40, 20], [40, 99]], radius = 1, sensor = true }]
        peg = [{ position = [60, 50], radius = 5, pocket = true }]
        ball = [{ position = [90, 90], radius = 1 }, { position = [10, 50], velocity = [8, 0], radius = 1 }]",
    );
    assert_eq!(folder.json("scene.toml --seconds 8 --crossings c.csv")["balls"], 1);
    let table = folder.read("c.csv");
    assert!(table.starts_with("time,ball,sensor,entered\n"));
    let expected = [
        (1.125, ["1", "segment:1", "true"]),
        (1.375, ["1", "segment:1", "false"]),
        (3.5, ["1", "polyline:0", "true"]),
        (4.0, ["1", "polyline:0", "false"]),
    ];
    assert_eq!(rows(&table).len(), expected.len(), "{table}");
    for (row, (time, rest)) in rows(&table).into_iter().zip(expected) {
        assert!(
            (row[0].parse::<f64>().unwrap() - time).abs() < 1e-3 && row[1..] == rest,
            "{row:?}"
        );
    }
    let clash = "scene.toml --steps 1 --impacts - --crossings -";
    folder.assert_fails(clash, 2, "--impacts and --crossings cannot both write");
}

#[test]
fn no_impact_is_dropped_or_out_of_order() {
    let folder = Folder::new();
    assert_eq!(folder.json("pi --seconds 60 --impacts pi.csv")["impacts"], 314);
    let table = folder.read("pi.csv");
    let times: Vec<f64> = rows(&table).iter().map(|row| row[0].parse().unwrap()).collect();
    assert!(times.len() == 314 && times.is_sorted());
}

#[test]
fn the_summary_has_its_ten_keys() {
    let mut summary = Folder::with_scene(THROW).json("scene.toml --seconds 1");
    let object = summary.as_object_mut().unwrap();
    assert!(object.remove("step_ms").unwrap().as_f64().unwrap() >= 0.0);
    assert_eq!(object.remove("hash").unwrap().as_str().unwrap().len(), 16);
    let expected = serde_json::json!({
        "balls": 1, "steps": 4, "time": 1.0, "kinetic_energy": 9.125, "potential_energy": 1700.0,
        "impacts": 0, "asleep": 0, "max_overlap": 0.0,
    });
    assert_eq!(summary, expected);
}

#[test]
fn a_saved_scene_starts_where_the_run_ended() {
    let folder = Folder::new();
    let ended = folder.json("ball-pit --seconds 1 --save säved.toml");
    let resumed = folder.json("säved.toml --steps 0");
    assert_eq!((&resumed["hash"], &resumed["balls"]), (&ended["hash"], &ended["balls"]));
    assert_eq!(folder.run("säved.toml --steps 0 --save -"), folder.read("säved.toml"));
}

#[test]
fn every_listed_scene_prints_as_a_file_that_runs_the_same() {
    let folder = Folder::new();
    let list = folder.run("--list");
    assert_eq!(list.lines().count(), 22);
    for name in list.lines().filter_map(|line| line.split(' ').next()) {
        folder.write("scene.toml", folder.run(&format!("--print-scene {name}")));
        let hash = |scene: &str| folder.json(&format!("{scene} --steps 3"))["hash"].clone();
        assert_eq!(hash("scene.toml"), hash(name));
    }
}

#[test]
fn a_run_with_no_output_says_how_it_went() {
    let line = Folder::with_scene(THROW).run("scene.toml --seconds 0.9");
    assert!(line.starts_with("steps 4, time 1.000 s, balls 1, impacts 0, "), "{line}");
}

#[test]
fn the_number_of_threads_changes_no_output() {
    let folder = Folder::new();
    let run = |threads: &str| {
        let impacts =
            folder.run(&format!("avalanche --steps 40 --impacts - --save end.toml {threads}"));
        (impacts, folder.read("end.toml"))
    };
    let alone = run("--threads 1");
    assert!(alone.1.matches("[[ball]]").count() > 2048 && rows(&alone.0).len() > 1);
    for threads in ["", "--threads 3", "--threads 1024"] {
        assert!(run(threads) == alone, "{threads}");
    }
}
