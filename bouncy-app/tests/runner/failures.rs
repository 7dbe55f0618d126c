//! Runs that cannot go ahead, or lose their reader.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::*;

#[test]
fn a_bad_scene_gives_file_line_key_and_cause() {
    let folder = Folder::with_scene("[world]\n\nrate = -5");
    let message = "bouncy-run: scene.toml:3: world.rate: -5 is out of range";
    folder.assert_fails("scene.toml --steps 1 --csv out.csv", 2, message);
    folder.assert_fails("scene --steps 1", 2, "did you mean `scene.toml`?");
    folder.assert_fails("ballpit --steps 1", 2, "did you mean `ball-pit`?");
    folder.assert_fails("--print-scene cradel", 2, "did you mean `cradle`?");
    folder.assert_fails(". --steps 1", 2, "bouncy-run: .: ");
    assert_eq!(folder.names(), ["scene.toml"]);
}

#[test]
fn bad_arguments_are_named() {
    let cases = [
        ("gas", "--steps N or --seconds S"),
        ("gas --steps 1 --seconds 1", "cannot be used with"),
        ("gas --steps -1", "--steps"),
        ("gas --seconds nan", "--seconds"),
        ("gas --steps 1 --every 0", "--every"),
        ("gas --steps 1 --threads 0", "from 1 to the limit of 1024"),
        ("gas --steps 1 --threads -2", "--threads"),
        ("gas --steps 1 --threads 1.5", "--threads"),
        ("gas --steps 1 --threads 1025", "--threads"),
        ("gas --steps 1 --png a.png --size 8193", "limit of 8192"),
        ("gas --steps 1 --csv - --json", "--csv and --json cannot both write to standard output"),
        ("gas --steps 1 --csv a --impacts ./a", "--csv and --impacts cannot both write"),
    ];
    cases
        .into_iter()
        .for_each(|(arguments, message)| Folder::new().assert_fails(arguments, 2, message));
}

#[test]
fn no_output_overwrites_the_input() {
    let folder = Folder::with_scene("seed = 1");
    for flag in ["--csv", "--impacts", "--save", "--png", "--gif"] {
        let arguments = format!("scene.toml --steps 1 {flag} ./scene.toml");
        folder.assert_fails(&arguments, 2, "would overwrite the scene file");
    }
    assert_eq!(folder.read("scene.toml"), "seed = 1");
}

#[test]
fn a_path_that_cannot_be_written_fails_before_the_run_and_spares_other_files() {
    let folder = Folder::new();
    folder.write("old.csv", "old");
    let arguments = "gas --seconds 1e9 --csv old.csv --save missing/end.toml";
    folder.assert_fails(arguments, 1, "cannot write missing/end.toml: ");
    assert_eq!((folder.names(), folder.read("old.csv")), (vec!["old.csv".into()], "old".into()));
}

#[test]
fn a_file_past_the_size_limit_is_refused_unread() {
    let folder = Folder::new();
    fs::File::create(folder.0.path().join("huge.toml")).unwrap().set_len(513 << 20).unwrap();
    folder.assert_fails("huge.toml --steps 1", 2, "over the limit of 512 MiB");
}

#[test]
fn a_closed_pipe_is_a_quiet_exit_that_loses_no_file() {
    let folder = Folder::new();
    for arguments in ["gas --seconds 1e9 --csv -", "gas --steps 50 --csv - --save end.toml"] {
        let mut command = folder.command(arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
        assert_quiet_success(&child.wait_with_output().unwrap());
    }
    assert_eq!(folder.json("end.toml --steps 0")["balls"], 800);

    for arguments in ["--list", "--print-scene gas", "gas --steps 1", "gas --steps 1 --gif -"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_quiet_success(&folder.command(arguments).stdout(writer).output().unwrap());
    }
}

#[test]
fn an_empty_scene_runs_with_a_warning() {
    for text in ["", "\u{feff}# to do\r\n"] {
        let output = Folder::with_scene(text).command("scene.toml --steps 1").output().unwrap();
        assert!(output.status.success() && output.stdout.starts_with(b"steps 1,"));
        assert!(output.stderr.starts_with(b"bouncy-run: warning: the scene is empty"));
    }
}

#[test]
fn a_pinched_ball_gets_a_warning_once_it_has_no_room() {
    let folder = Folder::with_scene(
        "world = { size = [100, 100], gravity = [0, 0] }
        segment = [{ from = [60, -10], to = [60, 110], velocity = [10, 0] }]
        ball = [{ position = [90, 50], radius = 10, restitution = 0 }]",
    );
    folder.run("scene.toml --seconds 1.9");
    let output = folder.command("scene.toml --seconds 3").output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && said.starts_with("bouncy-run: warning: in "), "{said}");
    assert!(said.contains("of the steps, a moving obstacle left a ball no room"), "{said}");
}
