//! Groups.
pub(crate) const NODES_A_LINK: usize = 2;
#[derive(Clone, Copy, Default)]
pub(crate) struct Group(u32);
#[derive(Clone, Copy, Default)]
pub(crate) struct Node(u32);
#[derive(Clone, Copy, Default)]
pub(crate) struct Bar(u32);
impl Group {
    pub const BLANK: Self = Self(0);
}
impl Node {
    pub const BLANK: Self = Self(0);
}
impl Bar {
    pub const BLANK: Self = Self(0);
}
