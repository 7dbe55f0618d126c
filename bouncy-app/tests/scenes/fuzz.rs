//! Damaged and extreme scene files. Each is refused with a clean message, or runs, is drawn and
//! saves.

use std::time::{Duration, Instant};
use std::{env, panic};

use bouncy_app::picture::{Picture, Screen, View};
use bouncy_app::{BUILT_IN, Scene, Simulation};
use bouncy_core::rand_core::Rng;
use bouncy_core::{SeededRng, vec2};

use crate::*;

const NUMBERS: &str = "0 -0.0 1 -1 2 0.5 33 1000 -1000 1e4 1e6 1e8 5e8 1e9 -1e9 1e10 1e12 1e20 3e38 \
                       1e-3 1e-6 1e-9 1e-20 1e-45 nan inf 0xff 99999999999999999999";
const WORDS: &str = "[ ] [[ ]] { } , . = # \" ''' \\ \n \r \0 é \u{feff} [] {} True 1979-05-27 \
                     'wrap' 'open' 'drain' 'above' 'euler' 'grid' 'periodic' 'rope' 'spring' \
                     \n[[link]]\n \n[[attractor]]\n \n[[ball]]\n \n[[spawn]]\n \n[click]\n \
                     \n[[label]]\n";
const SEAMS: [&str; 3] = [
    "\n[edges]\nleft = 'periodic'\nright = 'periodic'\n",
    "\n[edges]\ntop = 'periodic'\nbottom = 'periodic'\nleft = 'wrap'\n",
    "\n[edges]\nleft = 'periodic'\nright = 'periodic'\ntop = 'periodic'\nbottom = 'periodic'\n",
];
/// Larger scenes add time and no new paths.
const MOST_BALLS: usize = 3000;

struct Fuzzer(SeededRng);

impl Fuzzer {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count.max(1)
    }

    fn pick<'a>(&mut self, items: impl Iterator<Item = &'a str>) -> &'a str {
        let items: Vec<_> = items.collect();
        items.get(self.below(items.len())).copied().unwrap_or_default()
    }

    fn original(&mut self) -> &'static str {
        let small = BUILT_IN.iter().filter(|scene| scene.name != "avalanche");
        let fixtures =
            [[EVERY_KEY; 10].as_slice(), &[MACHINES; 6], &[LINKS; 10], &[MARKED; 4]].concat();
        self.pick(small.map(|scene| scene.text).chain(fixtures))
    }

    fn file(&mut self) -> Vec<u8> {
        let mut text = self.original().to_owned();
        if self.below(2) == 0 {
            text = text.replace("collisions = false", "").replace("integrator = \"euler\"", "");
        }
        if self.below(4) == 0 && !text.contains("edges") {
            text += self.pick(SEAMS.into_iter());
        }
        for _ in 0..=self.below(24) {
            let before = text.clone();
            self.damage(&mut text);
            // Undoing most of what is refused lets extreme values pile up in files that run.
            if Scene::parse(&text).is_err() && self.below(16) > 0 {
                text = before;
            }
        }
        let mut bytes = text.into_bytes();
        if self.below(20) == 0 {
            bytes.insert(self.below(bytes.len()), self.below(256) as u8);
        }
        bytes
    }

    fn damage(&mut self, text: &mut String) {
        let at = (0..=self.below(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
        let end_of = |from: usize, ends: fn(char) -> bool| {
            text[from..].find(ends).map_or(text.len(), |length| from + length)
        };
        let next_line = end_of(at, |c| c == '\n');
        match self.below(16) {
            0 => text.insert_str(at, self.pick(WORDS.split(' '))),
            1 => text.replace_range(at..next_line, ""),
            2 => {
                let other = self.original();
                text.insert_str(next_line, &format!("\n{}", self.pick(other.lines())));
            }
            3 => {
                let other = self.original();
                *text += &format!("\n{}", self.pick(other.split("\n\n")));
            }
            _ => {
                let start = end_of(end_of(at, |c| c == '='), |c| c.is_ascii_digit() || c == '-');
                let end = end_of(start, |c| !c.is_ascii_digit() && !"-.e".contains(c));
                text.replace_range(start..end, self.pick(NUMBERS.split_whitespace()));
            }
        }
    }
}

/// Whether the file ran.
fn check(bytes: &[u8]) -> bool {
    let started = Scene::decode(bytes).and_then(|scene| {
        assert_eq!(parse(&text_of(&scene)), scene);
        Simulation::new(&scene)
    });
    let mut simulation = match started {
        Ok(simulation) => simulation,
        Err(error) => {
            let message = error.to_string();
            assert!(
                message.starts_with("line ") && !message.contains(char::is_control),
                "{message}"
            );
            return false;
        }
    };
    for step in 0..4 {
        if simulation.world().len() > MOST_BALLS {
            return false;
        }
        simulation.click(vec2(100.0, 100.0) * step as f32);
        assert!(!simulation.step().refused);
    }
    assert!(
        simulation.max_overlap().is_finite() && simulation.world().kinetic_energy().is_finite()
    );
    let screen = Screen::new(vec2(320.0, 200.0), vec2(8.0, 16.0));
    View::new(&simulation, screen).paint(&simulation, &mut Picture::default());
    let saved = simulation.to_scene();
    if saved.balls.len() <= MOST_BALLS {
        assert_eq!(parse(&text_of(&saved)), saved);
        assert_eq!(start(&text_of(&saved)).world().link_count(), simulation.world().link_count());
    }
    true
}

/// Checks the file for a seed, and prints it if that fails.
fn check_seed(seed: u64) -> bool {
    let bytes = Fuzzer(SeededRng::new(seed)).file();
    let outcome = panic::catch_unwind(|| check(&bytes));
    outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{}", String::from_utf8_lossy(&bytes)))
}

#[test]
fn damaged_files_are_refused_or_run() {
    let ran = (0..300).filter(|&seed| check_seed(seed)).count();
    assert!((50..250).contains(&ran), "{ran} of 300 ran, so one outcome is barely tested");
}

#[test]
#[ignore = "takes ten minutes; FUZZ_SEED and FUZZ_SECONDS change where it starts and how long"]
fn fuzz_for_ten_minutes() {
    let setting = |name, default| env::var(name).map_or(default, |text| text.parse().unwrap());
    let (first, length) = (setting("FUZZ_SEED", 300), setting("FUZZ_SECONDS", 600));
    let (started, mut slowest) = (Instant::now(), (Duration::ZERO, first));
    let timed = |seed| {
        let started = Instant::now();
        let ran = check_seed(seed);
        slowest = slowest.max((started.elapsed(), seed));
        ran
    };
    let seeds = (first..).take_while(|_| started.elapsed().as_secs() < length);
    let outcomes: Vec<bool> = seeds.map(timed).collect();
    let ran = outcomes.iter().filter(|&&ran| ran).count();
    println!("{} files, {ran} ran; the slowest was {slowest:?}", outcomes.len());
}
