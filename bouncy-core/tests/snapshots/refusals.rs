//! Bytes that are refused, by name, and change nothing.

use crate::scenes::{self, built};
use crate::support::*;

/// A world in the middle of something else, which a refusal must not disturb.
fn assert_refuses<S: Storage + Clone>(
    mut world: World<S>,
    cases: impl IntoIterator<Item = (Vec<u8>, Error)>,
) {
    scenes::landing(&mut world, 6).unwrap();
    run(&mut world, 40);
    let (mut twin, before) = (world.clone(), bytes_of(&world));
    for (bytes, error) in cases {
        assert_eq!(world.load(&bytes), Err(error), "{} bytes", bytes.len());
        assert!(bytes_of(&world) == before);
    }
    assert!(world.impacts().eq(twin.impacts()));
    (0..60).for_each(|_| step_together(&mut world, &mut twin));
}

fn sample(scene: scenes::Scene) -> Vec<u8> {
    let mut world = built(scene, 10);
    run(&mut world, 50);
    bytes_of(&world)
}

#[test]
fn every_shorter_run_of_bytes_is_cut_short() {
    let bytes = sample(scenes::machines);
    let cut = |length| (bytes[..length].to_vec(), Error::SnapshotCutShort);
    assert_refuses(HeapWorld::new(), (0..bytes.len()).map(cut));
}

#[test]
fn a_change_to_any_byte_is_noticed() {
    let bytes = sample(scenes::periodic);
    let flip = |at: usize| {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        let is_longer = (LENGTH..VERSION).contains(&at) && flipped[at] > bytes[at];
        (flipped, if is_longer { Error::SnapshotCutShort } else { Error::SnapshotCorrupt })
    };
    assert_refuses(HeapWorld::new(), (0..bytes.len()).map(flip));
}

#[test]
fn other_files_and_later_formats_are_told_apart() {
    let mut later = sample(scenes::landing);
    later[VERSION] += 1;
    reseal(&mut later);
    let text = b"gravity = 10".to_vec();
    let cases = [(later, Error::SnapshotTooNew), (text, Error::SnapshotCorrupt)];
    assert_refuses(HeapWorld::new(), cases);
}

#[test]
fn a_world_that_lacks_any_kind_of_room_is_full() -> Result<(), Error> {
    let full = |scene| [(sample(scene), Error::Full)];
    assert_refuses(FixedWorld::<9>::new(), full(scenes::landing));
    assert_refuses(FixedWorld::<10, 12, 10, 6, Room<0, 0, 40>>::new(), full(scenes::machines));
    assert_refuses(FixedWorld::<10, 13, 10, 5, Room<0, 0, 40>>::new(), full(scenes::machines));
    assert_refuses(FixedWorld::<10, 13, 10, 6, Room<0, 0, 1>>::new(), full(scenes::machines));
    FixedWorld::<10, 13, 10, 6, Room<0, 0, 40>>::new().load(&sample(scenes::machines))?;
    assert_refuses(FixedWorld::<10>::new(), full(scenes::linked_landing));
    assert_refuses(FixedWorld::<10, 0, 10, 0, Room<4, 2>>::new(), full(scenes::linked_landing));
    assert_refuses(FixedWorld::<10, 0, 10, 0, Room<5, 1>>::new(), full(scenes::linked_landing));
    FixedWorld::<10, 0, 10, 0, Room<5, 2>>::new().load(&sample(scenes::linked_landing))?;

    let mut heap = HeapWorld::new();
    for _ in 0..20 {
        heap.add(Ball::new(Vec2::ZERO, 1.0))?;
    }
    run(&mut heap, 1);
    assert_refuses(FixedWorld::<20>::new(), [(bytes_of(&heap), Error::Full)]);
    Ok(())
}

#[test]
fn a_buffer_may_be_longer_but_not_shorter() -> Result<(), Error> {
    let world = built(scenes::machines, 10);
    let length = world.snapshot_len();
    let mut page = vec![0xff; length + 100];
    assert_eq!(world.save(&mut page[..length - 1]), Err(Error::BufferTooSmall));
    assert!(page.iter().all(|&byte| byte == 0xff));
    assert_eq!(world.save(&mut page), Ok(length));
    assert!(page[length..].iter().all(|&byte| byte == 0xff));
    assert_eq!(HeapWorld::new().load(&page)?, Continuation::Exact);
    Ok(())
}
