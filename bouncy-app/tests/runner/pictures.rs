//! PNG and GIF.

use tiny_skia::Pixmap;

use crate::*;

const RED_BALL: &str = "world = { size = [400, 200], gravity = [0, 0], background = 'navy' }
    ball = [{ position = [100, 100], velocity = [100, 0], radius = 40, color = 'red' }]";
const RED: [u8; 4] = [255, 0, 0, 255];

fn png(folder: &Folder, arguments: &str) -> Pixmap {
    Pixmap::decode_png(&folder.bytes(&format!("{arguments} --png -"))).unwrap()
}

/// The least and greatest column of the red pixels, the same of their rows, and their number.
fn red_patch(rgba: &[u8], width: usize) -> ([usize; 2], [usize; 2], usize) {
    let red: Vec<usize> = (0..rgba.len() / 4).filter(|at| rgba[4 * at..][..4] == RED).collect();
    let ends = |mut values: Vec<usize>| {
        values.sort_unstable();
        [values[0], values[values.len() - 1]]
    };
    let (columns, rows) = red.iter().map(|at| (at % width, at / width)).unzip();
    (ends(columns), ends(rows), red.len())
}

#[test]
fn the_png_shows_the_final_state_with_round_smooth_balls() {
    let picture = png(&Folder::with_scene(RED_BALL), "scene.toml --seconds 1");
    assert_eq!((picture.width(), picture.height()), (800, 400));
    let ([left, right], [top, bottom], area) = red_patch(picture.data(), 800);
    assert!((left + right).abs_diff(799) <= 1 && (top + bottom).abs_diff(399) <= 1);
    let diameter = right + 1 - left;
    assert!((148..=160).contains(&diameter) && diameter.abs_diff(bottom + 1 - top) <= 1);
    assert!((area as f32 / diameter.pow(2) as f32 - std::f32::consts::FRAC_PI_4).abs() < 0.02);
    assert!(picture.pixels().iter().any(|it| it.green() == 0 && (64..192).contains(&it.red())));
}

#[test]
fn size_and_overlays_are_the_users_choice() {
    let folder = Folder::with_scene(RED_BALL);
    for (size, pixels) in [("100", (100, 50)), ("30x70", (30, 70)), ("1x1", (1, 1))] {
        let picture = png(&folder, &format!("scene.toml --steps 9 --show energy --size {size}"));
        assert_eq!((picture.width(), picture.height()), pixels);
    }
    assert!(
        png(&folder, "scene.toml --steps 9") != png(&folder, "scene.toml --steps 9 --show Arrows")
    );
}

#[test]
fn the_gif_plays_in_real_time_and_leaves_no_trail() {
    let folder = Folder::with_scene(RED_BALL);
    for (fps, frames) in [(30, 61), (25, 51), (1, 3)] {
        let bytes = folder.bytes(&format!("scene.toml --seconds 2 --size 200 --fps {fps} --gif -"));
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(&bytes[..]).unwrap();
        let all: Vec<gif::Frame> = decoder.into_iter().map(Result::unwrap).collect();
        assert_eq!(all.len(), frames);
        assert_eq!(all[..frames - 1].iter().map(|frame| frame.delay).sum::<u16>(), 200);

        let mut screen = vec![0; 4 * 200 * 100];
        for frame in &all {
            let pixels = screen.chunks_mut(4).zip(frame.buffer.chunks(4));
            pixels.filter(|(_, new)| new[3] > 0).for_each(|(old, new)| old.copy_from_slice(new));
        }
        let still = png(&folder, "scene.toml --seconds 2 --size 200");
        assert!(screen.iter().zip(still.data()).all(|(a, b)| a.abs_diff(*b) < 26));
        assert_eq!(screen[4 * (50 * 200 + 60)..][..4], [0, 0, 128, 255]);
    }
}

#[test]
fn the_gif_lasts_as_long_as_the_scene_at_any_pair_of_rates() {
    let runs = [(60.0, 48, 6), (60.0, 50, 6), (60.0, 41, 3), (47.0, 50, 2), (0.001, 30, 2000)];
    for (rate, fps, seconds) in runs {
        let folder = Folder::with_scene(
            &format!("{RED_BALL}\n").replace("size", &format!("rate = {rate}, size")),
        );
        let arguments = format!("scene.toml --seconds {seconds} --size 8 --fps {fps} --gif -");
        let bytes = folder.command(&arguments).output().unwrap().stdout;
        let frames = gif::Decoder::new(&bytes[..]).unwrap().into_iter();
        let delays: Vec<u32> = frames.map(|frame| frame.unwrap().delay.into()).collect();
        // The final state is shown for the least time that browsers honour.
        assert_eq!(delays.iter().sum::<u32>(), 100 * seconds + 2, "{rate} {fps}");
        assert!(delays.iter().all(|&delay| delay >= 2));
    }
}

#[test]
fn an_arc_is_drawn_between_its_angles() {
    let folder = Folder::with_scene(
        "world.size = [100, 100]
        arc = [{ center = [50, 50], radius = 40, angles = [270, 0], thickness = 2, color = 'red' }]",
    );
    let picture = png(&folder, "scene.toml --steps 0");
    let ([left, right], [top, bottom], _) = red_patch(picture.data(), 800);
    // The box has a margin of about seven pixels.
    for (found, expected) in [(left, 392), (right, 722), (top, 78), (bottom, 408)] {
        assert!(found.abs_diff(expected) <= 3, "{found} is not {expected}");
    }
}

#[test]
fn shapes_far_larger_than_the_picture_are_drawn_where_they_are() {
    let world = "world = { size = [1, 1], gravity = [0, 0] }";
    let lower_halves = [
        "ball = [{ position = [0.5, 1000.5], radius = 1000, color = 'red' }]\nedges.bottom = 'open'",
        "segment = [{ from = [-1e9, 1000.5], to = [1e9, 1000.5], radius = 1000, color = 'red' }]",
        "segment = [{ from = [-1e9, 1], to = [1e9, 1], radius = 0.5, color = 'red' }]",
        "arc = [{ center = [0.5, 101], radius = 100, thickness = 1, color = 'red' }]",
    ];
    for shape in lower_halves {
        let picture =
            png(&Folder::with_scene(&format!("{world}\n{shape}")), "scene.toml --steps 0");
        let ([left, right], [top, _], _) = red_patch(picture.data(), 800);
        assert!(
            left < 20 && right > 780 && top.abs_diff(400) <= 1,
            "{left} {right} {top}: {shape}"
        );
    }
    for side in ["1e-2", "1e-4", "1e-6", "1e-9"] {
        let ball =
            "ball = [{ position = [100, 100], radius = 5, color = 'red', outline = 'blue' }]";
        let folder = Folder::with_scene(&format!("world.size = [{side}, {side}]\n{ball}"));
        let picture = png(&folder, "scene.toml --steps 0 --size 100 --show spin");
        assert_eq!(picture.data()[4 * (50 * 100 + 50)..][..4], RED, "{side}");
    }
}
