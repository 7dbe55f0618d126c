//! bouncy's step on every scene at every size: `cargo bench -p bouncy-benches -- pile/10000$`.

use std::time::{Duration, Instant};

use bouncy_benches::engine::Engine;
use bouncy_benches::run::Run;
use bouncy_benches::scene::Scene;
use bouncy_benches::setup::Setup;
use clap::ValueEnum;
use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};

/// A scene changes as it runs, so only whole runs are comparable: an iteration is all its steps.
fn time_a_run(setup: &Setup) -> Duration {
    let mut run = Run::start(Engine::Bouncy, setup).expect("a valid scene");
    let start = Instant::now();
    (0..setup.steps).try_for_each(|_| run.step()).expect("valid edits");
    start.elapsed()
}

fn scenes(criterion: &mut Criterion) {
    for &scene in Scene::value_variants() {
        let mut group = criterion.benchmark_group(scene.to_string());
        group.sampling_mode(SamplingMode::Flat).sample_size(10);
        group.warm_up_time(Duration::from_millis(500));
        for &size in scene.sizes() {
            group.throughput(Throughput::Elements((size * scene.steps()) as u64));
            group.bench_function(BenchmarkId::from_parameter(size), |bencher| {
                let setup = scene.setup(size).expect("a valid scene");
                bencher.iter_custom(|runs| (0..runs).map(|_| time_a_run(&setup)).sum());
            });
        }
        group.finish();
    }
}

criterion_group!(benches, scenes);
criterion_main!(benches);
