pub struct Bouncy;
impl Bouncy { pub fn start(_: crate::scene::Scene, s: &crate::scene::Setup) -> anyhow::Result<super::baseline::EulerLoop> { Ok(super::baseline::EulerLoop(s.clone())) } }
