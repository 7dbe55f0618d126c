//! Cutting a scene down to what it needs to break a law.

use crate::rigging::Rigging;
use crate::scene::Scene;

/// Drops whatever `still_fails` can do without.
pub fn shrink(mut scene: Scene, still_fails: impl Fn(&Scene) -> bool) -> Scene {
    while thin(&mut scene, |it| &mut it.stream, &still_fails)
        | thin(&mut scene, |it| &mut it.balls, &still_fails)
        | thin(&mut scene, |it| &mut it.machines, &still_fails)
        | thin(&mut scene, |it| &mut it.obstacles, &still_fails)
        | thin(&mut scene, |it| &mut it.paddles, &still_fails)
        | thin(&mut scene, |it| &mut it.edges, &still_fails)
        | (scene.rigging.is_some() && unrig(&mut scene, &still_fails))
    {}
    scene
}

fn unrig(scene: &mut Scene, still_fails: impl Fn(&Scene) -> bool) -> bool {
    fn rigging(scene: &mut Scene) -> &mut Rigging {
        scene.rigging.get_or_insert_default()
    }
    thin(scene, |it| &mut rigging(it).joins, &still_fails)
        | thin(scene, |it| &mut rigging(it).attractors, &still_fails)
        | thin(scene, |it| &mut rigging(it).pushes, &still_fails)
}

/// Tries the scene without ever shorter runs of one list, and says whether any could go.
fn thin<T>(
    scene: &mut Scene,
    list: fn(&mut Scene) -> &mut Vec<T>,
    still_fails: impl Fn(&Scene) -> bool,
) -> bool {
    let before = list(scene).len();
    let mut run = before;
    while run > 0 {
        let mut at = 0;
        while at + run <= list(scene).len() {
            let mut smaller = scene.clone();
            list(&mut smaller).drain(at..at + run);
            if smaller.all_balls().next().is_some() && still_fails(&smaller) {
                *scene = smaller;
            } else {
                at += run;
            }
        }
        run /= 2;
    }
    list(scene).len() < before
}
