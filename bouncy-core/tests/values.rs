//! Ids as bits, the helpers of `Vec2`, and the optional conversions.

use bouncy_core::*;

#[test]
fn only_the_bits_of_a_live_id_name_anything() -> Result<(), Error> {
    let mut world = HeapWorld::new();
    let gone = world.add(Ball::new(Vec2::ZERO, 0.5))?;
    let ball = world.add(Ball::new(Vec2::X, 0.5))?;
    let arc = world.add_obstacle(Obstacle::arc(Vec2::ZERO, 5.0, 0.0, 1.0, 0.1))?;
    let link = world.add_link(Link::rod(ball, Vec2::ZERO, 1.0))?;
    let sun = world.add_attractor(Attractor::new(Vec2::ZERO, 1.0))?;
    world.remove(gone);
    assert_eq!(ball.to_bits(), 0x1_0000_0001);

    // These include a free slot's own generation, and the arc's second piece.
    let halves = [0, 1, 2, 3, 15, 16, 1 << 31, u64::from(u32::MAX)];
    for bits in halves.iter().flat_map(|high| halves.map(|low| high << 32 | low)) {
        let id = BallId::from_bits(bits);
        assert_eq!(id.to_bits(), bits);
        assert_eq!(world.get(id).is_some(), id == ball);
        assert_eq!(world.hold(id, Vec2::X).is_ok(), id == ball);
        assert_eq!(world.force(id).is_some(), id == ball);
        assert_eq!(world.links_of(id).count(), usize::from(id == ball));
        let id = ObstacleId::from_bits(bits);
        assert_eq!(world.update_obstacle(id, |_| {}).is_ok(), id == arc);
        let id = LinkId::from_bits(bits);
        assert_eq!(world.update_link(id, |_| {}).is_ok(), id == link);
        let id = AttractorId::from_bits(bits);
        assert_eq!(world.get_attractor(id).is_some(), id == sun);
    }
    Ok(())
}

#[test]
fn directions_hold_at_every_size() {
    for size in [f32::from_bits(1), 1e-30, 1.0, 1e30, f32::MAX / 4.0] {
        let vector = vec2(-3.0, 4.0) * size;
        assert_eq!(vector.try_normalize(), Some(vec2(-0.6, 0.8)));
        let expected = if size < 1.0 { vector } else { vec2(-0.6, 0.8) };
        assert_eq!(vector.clamp_length_max(1.0), expected);
        assert_eq!(vector.clamp_length_max(-1.0), Vec2::ZERO);
    }
    for odd in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(vec2(odd, 0.0).try_normalize(), None);
        assert_eq!(vec2(0.0, odd).normalize_or_zero(), Vec2::ZERO);
    }
}

#[test]
fn vectors_add_up() {
    let vectors = [Vec2::X, Vec2::Y, vec2(2.0, 3.0)];
    assert_eq!(vectors.iter().sum::<Vec2>(), vec2(3.0, 4.0));
    assert_eq!(vectors.into_iter().take(0).sum::<Vec2>(), Vec2::ZERO);
}

#[cfg(feature = "mint")]
#[test]
fn mint_vectors_and_points_convert_both_ways() {
    let (ours, point) = (vec2(1.0, 2.0), mint::Point2 { x: 1.0, y: 2.0 });
    assert_eq!(mint::Point2::from(ours), point);
    assert_eq!(Vec2::from(point), ours);
    assert_eq!(Vec2::from_mint(point), ours);
    assert_eq!(ours.to_mint::<[f32; 2]>(), [1.0, 2.0]);
}

#[cfg(feature = "serde")]
mod with_serde {
    use super::*;
    use serde::{Serialize, de::DeserializeOwned};

    fn round_trip<T: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: T) {
        let text = serde_json::to_string(&value).unwrap();
        assert_eq!(serde_json::from_str::<T>(&text).unwrap(), value, "{text}");
    }

    #[test]
    fn vectors_are_pairs_and_ids_are_numbers() {
        let link = Link::rope(BallId::from_bits(7), vec2(1.0, 2.0), 3.0);
        assert_eq!(
            serde_json::to_string(&link).unwrap(),
            r#"{"ball":7,"other":{"Anchor":[1.0,2.0]},"kind":"Rope","length":3.0,"stiffness":0.0,"damping":0.0,"tag":0}"#
        );
        round_trip(link);
    }

    #[test]
    fn values_and_events_come_back_the_same() -> Result<(), Error> {
        let ball = Ball::new(Vec2::ZERO, 0.5).with_velocity(Vec2::X).with_tag(u64::MAX);
        let peg = Obstacle::peg(vec2(1.5, 0.0), 0.3).with_shake(Shake::new(Vec2::Y * 0.01, 2.0));
        let bounds = Bounds::new(-Vec2::X, Vec2::Y);
        round_trip((ball, peg, Attractor::new(Vec2::Y, 0.1), Spawn::new(ball, bounds)));
        round_trip((Boundary::WALL, Edge::MaxY, Integrator::Euler, SeededRng::new(u64::MAX)));
        round_trip(Error::OutOfRange(Quantity::Air));

        let mut world = HeapWorld::new();
        round_trip((world.add(ball)?, world.add_obstacle(peg)?));
        world.set_touch_tracking(true)?;
        round_trip(world.step(1.0));
        round_trip(world.impacts().next().expect("an impact"));
        round_trip(world.touch_events().next().expect("a touch"));
        round_trip(world.cast_ray(Ray::new(vec2(5.0, 0.0), -Vec2::X)).expect("a hit"));
        Ok(())
    }
}
