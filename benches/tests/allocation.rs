//! A step allocates nothing once the world has stopped growing.

use bouncy_benches::STEPS;
use bouncy_benches::engine::Engine;
use bouncy_benches::run::Run;
use bouncy_benches::scene::Scene;

fn allocations_after_settling(scene: Scene) -> u64 {
    allocations_once_settled(Run::start(Engine::Bouncy, &scene.setup(1_000).unwrap()).unwrap())
}

fn allocations_once_settled(mut simulation: Run) -> u64 {
    let mut run = || (0..STEPS).for_each(|_| simulation.step().unwrap());
    // Contacts and impact records take a while to reach their greatest number.
    run();
    allocation_counter::measure(run).count_total
}

#[test]
fn flight_allocates_nothing() {
    assert_eq!(allocations_after_settling(Scene::Rain), 0);
}

#[test]
fn impacts_allocate_nothing() {
    assert_eq!(allocations_after_settling(Scene::Gas), 0);
}

#[test]
fn lasting_contact_allocates_nothing() {
    assert_eq!(allocations_after_settling(Scene::Pile), 0);
}

/// The counter sees one thread. The pool that times tasks runs them all on that one.
#[test]
fn a_pool_and_its_tasks_allocate_nothing() {
    let pool = rayon_core::ThreadPoolBuilder::new().num_threads(2).build().unwrap();
    for (engine, threads) in [(Engine::Bouncy, 2), (Engine::Tasks, 1)] {
        for scene in [Scene::Gas, Scene::Pile] {
            let allocations = pool.install(|| {
                let setup = scene.setup(2_500).unwrap();
                allocations_once_settled(Run::start_on(threads, engine, &setup).unwrap())
            });
            assert_eq!(allocations, 0, "{engine} on {scene}");
        }
    }
}

#[test]
fn the_counter_sees_a_world_grow() {
    let setup = Scene::Gas.setup(100).unwrap();
    let start = || drop(Run::start(Engine::Bouncy, &setup));
    assert!(allocation_counter::measure(start).count_total > 1);
}
