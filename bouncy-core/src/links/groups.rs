//! Groups.
pub(crate) const NODES_A_LINK: usize = 2;
#[derive(Clone, Copy, Default)]
pub(crate) struct Group;
#[derive(Clone, Copy, Default)]
pub(crate) struct Node;
#[derive(Clone, Copy, Default)]
pub(crate) struct Bar;
impl Group {
    pub const BLANK: Self = Self;
}
impl Node {
    pub const BLANK: Self = Self;
}
impl Bar {
    pub const BLANK: Self = Self;
}
