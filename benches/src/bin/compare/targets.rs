//! The figures that the project holds itself to. One is given only if all its runs were made.

use bouncy_benches::engine::Engine::{self, Bouncy, Box2d, EulerLoop, Rapier, Released, Streaming};
use bouncy_benches::quality::Quality;
use bouncy_benches::scene::Scene::{self, *};

use self::Limit::{AtLeast, AtMost};
use crate::rounds::{Entry, Measurement};
use crate::worker::WATCHED;

/// Two timings of the same work in one run differ by about this factor.
const SAME_COST: f64 = 1.05;
/// The change in an elastic gas's energy, in percent.
const ENERGY_DRIFT: Limit = AtMost(0.001);

#[derive(Clone, Copy)]
pub enum Limit {
    AtLeast(f64),
    AtMost(f64),
}

pub struct Target {
    pub figure: String,
    pub value: f64,
    pub limit: Limit,
}

impl Target {
    pub fn is_met(&self) -> bool {
        match self.limit {
            AtLeast(floor) => self.value >= floor,
            AtMost(ceiling) => self.value <= ceiling,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Results<'a>(pub &'a [Measurement]);

impl<'a> Results<'a> {
    fn find(self, scene: Scene, size: usize, engine: Engine) -> Option<&'a Measurement> {
        self.find_on(1, scene, size, engine)
    }

    fn find_on(
        self,
        threads: usize,
        scene: Scene,
        size: usize,
        engine: Engine,
    ) -> Option<&'a Measurement> {
        self.0.iter().find(|run| run.entry == Entry { scene, size, engine, threads })
    }

    /// How many times as fast an engine is on some threads as on one.
    pub fn gain(self, threads: usize, scene: Scene, size: usize, engine: Engine) -> Option<f64> {
        Some(self.time(scene, size, engine)? / self.time_on(threads, scene, size, engine)?)
    }

    pub fn time(self, scene: Scene, size: usize, engine: Engine) -> Option<f64> {
        self.time_on(1, scene, size, engine)
    }

    pub fn time_on(self, threads: usize, scene: Scene, size: usize, engine: Engine) -> Option<f64> {
        Some(self.find_on(threads, scene, size, engine)?.mean_time)
    }

    fn ours(self, scene: Scene, size: usize) -> Option<f64> {
        self.time(scene, size, Bouncy)
    }

    fn quality(self, scene: Scene, size: usize) -> Option<Quality> {
        self.find(scene, size, Bouncy)?.outcome.quality
    }

    fn faster_peer(self, scene: Scene, size: usize) -> Option<&'a Measurement> {
        let peers = [Box2d, Rapier].into_iter().filter_map(|peer| self.find(scene, size, peer));
        peers.min_by(|a, b| a.mean_time.total_cmp(&b.mean_time))
    }

    fn speed_up(self, scene: Scene, size: usize) -> Option<f64> {
        Some(self.faster_peer(scene, size)?.mean_time / self.ours(scene, size)?)
    }

    /// The geometric mean of an engine's step over the everyday scenes, in seconds.
    pub fn everyday_time(self, engine: Engine) -> Option<f64> {
        everyday_mean(|scene, size| self.time(scene, size, engine))
    }

    pub fn targets(self) -> Vec<Target> {
        let mut list = List { results: self, targets: Vec::new() };
        list.everyday();
        list.drum();
        list.chains();
        list.periodic();
        list.pile_and_gas();
        list.against_the_release();
        list.edits();
        list.islands();
        list.scaling();
        list.threads();
        list.targets
    }
}

fn everyday_mean(figure: impl Fn(Scene, usize) -> Option<f64>) -> Option<f64> {
    mean_over(Scene::EVERYDAY.into_iter(), figure)
}

fn mean_over(
    scenes: impl Iterator<Item = Scene>,
    figure: impl Fn(Scene, usize) -> Option<f64>,
) -> Option<f64> {
    let logarithms: Vec<f64> =
        scenes.map(|scene| figure(scene, scene.sizes()[0]).map(f64::ln)).collect::<Option<_>>()?;
    Some((logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp())
}

fn ratio(a: Option<f64>, b: Option<f64>) -> Option<f64> {
    Some(a? / b?)
}

fn percent(fraction: Option<f64>) -> Option<f64> {
    Some(100.0 * fraction?)
}

struct List<'a> {
    results: Results<'a>,
    targets: Vec<Target>,
}

impl List<'_> {
    fn add(&mut self, subject: impl ToString, what: &str, value: Option<f64>, limit: Limit) {
        let figure = format!("{}: {what}", subject.to_string());
        self.targets.extend(value.map(|value| Target { figure, value, limit }));
    }

    fn speed_up(&mut self, scene: Scene, size: usize, floor: f64) {
        let (subject, value) = (format!("{scene}, {size}"), self.results.speed_up(scene, size));
        self.add(subject, "the faster peer's time over ours", value, AtLeast(floor));
    }

    fn energy_drift(&mut self, scene: Scene, size: usize) {
        let kept = self.results.quality(scene, size).and_then(|quality| quality.energy_kept);
        let drift = percent(kept.map(|kept| (kept - 1.0).abs()));
        self.add(format!("{scene}, {size}"), "change in energy, %", drift, ENERGY_DRIFT);
    }

    fn everyday(&mut self) {
        let results = self.results;
        let mean = everyday_mean(|scene, size| results.speed_up(scene, size));
        self.add(
            "everyday",
            "geometric mean of the faster peer's time over ours",
            mean,
            AtLeast(4.0),
        );
        for scene in Scene::EVERYDAY {
            let size = scene.sizes()[0];
            let Some(ours) = results.find(scene, size, Bouncy) else { continue };
            let subject = format!("{scene}, {size}");
            self.speed_up(scene, size, if scene == Toy { 2.0 } else { 2.5 });
            let peer = results.faster_peer(scene, size);
            let slowest = peer.map(|peer| ours.slowest_time / peer.slowest_time);
            self.add(&subject, "slowest step over that peer's", slowest, AtMost(0.5));
            self.soundness(scene, size);
        }
    }

    fn soundness(&mut self, scene: Scene, size: usize) {
        let Some(ours) = self.results.find(scene, size, Bouncy) else { return };
        let (subject, quality) = (format!("{scene}, {size}"), ours.outcome.quality);
        let overlap = percent(quality.map(|quality| quality.mean_overlap));
        self.add(&subject, "mean overlap, %", overlap, AtMost(2.0));
        let faults = quality.zip(ours.outcome.counts.incomplete_steps);
        let faults = faults.map(|(quality, steps)| (quality.escapes + steps) as f64);
        self.add(&subject, "escapes and steps cut short", faults, AtMost(0.0));
    }

    fn drum(&mut self) {
        self.speed_up(Drum, Drum.sizes()[0], 4.0);
        self.soundness(Drum, Drum.sizes()[0]);
    }

    fn chains(&mut self) {
        let size = Chains.sizes()[0];
        self.speed_up(Chains, size, 3.0);
        let [ours, peers] =
            [self.results.find(Chains, size, Bouncy), self.results.faster_peer(Chains, size)]
                .map(|run| run?.outcome.stretch);
        let Some((ours, peers)) = ours.zip(peers) else { return };
        for (what, value) in [
            ("mean stretch over that peer's", ours.mean / peers.mean),
            ("worst stretch over that peer's", ours.worst / peers.worst),
        ] {
            self.add(format!("chains, {size}"), what, Some(value), AtMost(1.0));
        }
    }

    fn periodic(&mut self) {
        for &size in Periodic.sizes() {
            let value = ratio(self.results.ours(Periodic, size), self.results.ours(Gas, size));
            self.add(format!("periodic, {size}"), "time over that of gas", value, AtMost(1.2));
            self.energy_drift(Periodic, size);
        }
    }

    fn pile_and_gas(&mut self) {
        self.speed_up(Pile, 1_000, 4.0);
        self.speed_up(Pile, 10_000, 8.0);
        if let Some(quality) = self.results.quality(Pile, 10_000) {
            for (what, value, most) in [
                ("mean overlap, %", 100.0 * quality.mean_overlap, 1.0),
                ("worst overlap, %", 100.0 * quality.worst_overlap, 8.0),
                ("rms speed", quality.rms_speed, 0.01),
                ("escapes", quality.escapes as f64, 0.0),
            ] {
                self.add("pile, 10000", what, Some(value), AtMost(most));
            }
        }
        self.speed_up(Pile, 100_000, 8.0);
        self.speed_up(Gas, 1_000, 4.0);
        self.speed_up(Gas, 10_000, 10.0);
        self.energy_drift(Gas, 10_000);
        let watched = self.results.0.iter().find(|run| run.entry == WATCHED);
        let peak = percent(watched.and_then(|run| run.outcome.peak_overlap));
        self.add("gas, 10000", "worst overlap at any step, %", peak, AtMost(1.0));
    }

    fn against_the_release(&mut self) {
        let results = self.results;
        for (scene, most) in [(Pile, 1.0), (Gas, 1.0), (Avalanche, 0.5)] {
            for &size in scene.sizes() {
                let value = ratio(results.ours(scene, size), results.time(scene, size, Released));
                let subject = format!("{scene}, {size}");
                self.add(subject, "time over the released core's", value, AtMost(most));
            }
        }
        let size = Dense.sizes()[0];
        let rate = |engine| results.find(Dense, size, engine)?.impacts_a_second();
        let (subject, value) = (format!("dense, {size}"), ratio(rate(Bouncy), rate(Released)));
        self.add(subject, "impacts a second over the released core's", value, AtLeast(2.0));
        self.energy_drift(Dense, size);
    }

    fn edits(&mut self) {
        let results = self.results;
        let size = PegRebuild.sizes()[0];
        for scene in [PegAdd, PegMove, PegRemove] {
            let share = percent(ratio(results.ours(scene, size), results.ours(PegRebuild, size)));
            let subject = format!("{scene}, {size}");
            self.add(subject, "an edit and a step, % of a rebuild", share, AtMost(1.0));
        }
        let value = ratio(results.ours(Dropping, 20_000), results.ours(Settled, 20_000));
        self.add("dropping, 20000", "time over that of settled", value, AtMost(0.25));
        let value = ratio(results.ours(Sleeping, 10_000), results.ours(Pile, 10_000));
        self.add("sleeping, 10000", "time over that of pile", value, AtMost(0.02));
    }

    fn islands(&mut self) {
        let results = self.results;
        for run in
            results.0.iter().filter(|run| run.entry.engine == Bouncy && run.entry.threads == 1)
        {
            let Entry { scene, size, .. } = run.entry;
            let subject = format!("{scene}, {size}");
            match (scene, results.find(Settled, size, Bouncy), results.find(Fenced, size, Bouncy)) {
                (Settled240, Some(at_60), _) => {
                    let value = Some((run.mean_time / run.dt) / (at_60.mean_time / at_60.dt));
                    self.add(subject, "time a simulated second over settled's", value, AtMost(1.5));
                }
                (Stacked, _, Some(alone)) => {
                    let value = Some(run.mean_time / alone.mean_time);
                    self.add(&subject, "time over that of fenced", value, AtMost(SAME_COST));
                    let differs = f64::from(run.outcome.motion_hash != alone.outcome.motion_hash);
                    let what = "1 if the pile ends otherwise than in fenced";
                    self.add(&subject, what, Some(differs), AtMost(0.0));
                }
                _ => {}
            }
        }
    }

    fn threads(&mut self) {
        const GAIN: &str = "time on one thread over that on two";
        let results = self.results;
        for (scene, size, floor) in [(Pile, 100_000, 1.6), (Pile, 10_000, 1.3), (Gas, 100_000, 1.4)]
        {
            self.add(
                format!("{scene}, {size}"),
                GAIN,
                results.gain(2, scene, size, Bouncy),
                AtLeast(floor),
            );
        }
        let mean =
            mean_over(Scene::large_everyday(), |scene, size| results.gain(2, scene, size, Bouncy));
        self.add("everyday, 3000 or more", GAIN, mean, AtLeast(1.2));
        let shares =
            results.find(Pile, 100_000, Engine::Tasks).and_then(|run| run.outcome.counts.shares);
        let serial = percent(shares.map(|shares| shares.serial / shares.steps));
        self.add("pile, 100000", "serial share, %", serial, AtMost(10.0));

        let differs = |run: &Measurement| {
            let alone = results.find(run.entry.scene, run.entry.size, Bouncy)?;
            let is_shared =
                run.entry != alone.entry && matches!(run.entry.engine, Bouncy | Engine::Tasks);
            is_shared.then(|| f64::from(run.outcome.motion_hash != alone.outcome.motion_hash))
        };
        let differing = results.0.iter().filter_map(differs).reduce(|a, b| a + b);
        self.add("threads", "runs that end otherwise than on one", differing, AtMost(0.0));
    }

    fn scaling(&mut self) {
        let results = self.results;
        let gas = results.ours(Gas, 10_000);
        let value = ratio(results.ours(Mixed, 10_000), gas);
        self.add("mixed, 10000", "time over that of gas", value, AtMost(2.0));
        let value = ratio(results.ours(Stirred, 100_000), gas.map(|time| 10.0 * time));
        self.add("stirred, 100000", "time a ball over that of gas, 10000", value, AtMost(1.5));
        let bytes = results.find(Pile, 100_000, Bouncy).map(|run| run.outcome.bytes_a_ball as f64);
        self.add("pile, 100000", "bytes a ball", bytes, AtMost(600.0));
        let value = ratio(results.time(Rain, 10_000, EulerLoop), results.ours(Rain, 10_000));
        self.add("rain, 10000", "the Euler loop's time over ours", value, AtLeast(2.0));
        let value = ratio(results.ours(Rain, 1_000_000), results.time(Rain, 1_000_000, Streaming));
        self.add("rain, 1000000", "time over that of streaming", value, AtMost(1.5));
    }
}
