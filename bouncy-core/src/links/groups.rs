//! Sorting the links into groups, and each group's rods and ropes into trees.

use super::{Links, Strand, strands_of};
use crate::islands::Stiffness;
use crate::{LinkKind, Vec2};
use core::ops::Range;

/// A group has a node for each ball, and one for all its anchors.
pub(crate) const NODES_A_LINK: usize = 2;
const NONE: u32 = u32::MAX;
/// In place of the link to a node's parent.
const ROOT: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Default)]
pub(crate) struct Group {
    first_node: u32,
    /// The node of the anchors, if there is one, follows the balls'.
    balls: u32,
    first_bar: u32,
    /// Its rods and ropes come first, each after the one that leads to it, and then its springs.
    hard: u32,
    bars: u32,
    pub is_anchored: bool,
    /// No rod or rope closes a loop, even through two anchors.
    pub is_tree: bool,
    /// Its nodes hold its path from `since` to the end of this frame.
    pub is_flying: bool,
    /// Its path may mend the lengths of its bars.
    pub mends: bool,
    pub since: f32,
    pub substeps: u32,
    /// The mass of its heaviest ball, in which its nodes' are measured.
    pub unit: f32,
    /// The softest that it may be made after this frame.
    pub ample: Stiffness,
}

impl Group {
    pub const BLANK: Self = Self {
        first_node: 0,
        balls: 0,
        first_bar: 0,
        hard: 0,
        bars: 0,
        is_anchored: false,
        is_tree: false,
        is_flying: false,
        mends: false,
        since: 0.0,
        substeps: 0,
        unit: 0.0,
        ample: Stiffness::SOFTEST,
    };

    /// The nodes of its balls.
    #[inline]
    pub fn members(&self) -> Range<usize> {
        self.first_node as usize..(self.first_node + self.balls) as usize
    }

    #[inline]
    fn nodes(&self) -> Range<usize> {
        self.first_node as usize..self.members().end + usize::from(self.is_anchored)
    }

    #[inline]
    pub fn bars(&self) -> Range<usize> {
        self.first_bar as usize..(self.first_bar + self.bars) as usize
    }

    #[inline]
    pub fn hard_bars(&self) -> Range<usize> {
        self.first_bar as usize..(self.first_bar + self.hard) as usize
    }
}

/// A linked ball, or the ground. But for its first three fields it holds nothing between frames.
#[derive(Clone, Copy, Default)]
pub(crate) struct Node {
    pub slot: u32,
    pub group: u32,
    parent_link: u32,
    pub mass: f32,
    /// One over the mass; zero for the ground.
    pub weight: f32,
    /// The sums of its springs' stiffness and damping, over its mass.
    pub springs: [f32; 2],
    /// Its acceleration from the fields.
    pub pull: Vec2,
    /// Its place and velocity at the start of its path.
    pub origin: Vec2,
    pub launch: Vec2,
    /// How far its path has bent from a straight line.
    pub bend: Vec2,
    pub velocity: Vec2,
    /// The mass that it has with all that hangs from it: xx, xy and yy.
    pub inertia: [f32; 3],
    /// The momentum that it has from those, and then the change of velocity that comes of it.
    pub change: Vec2,
}

impl Node {
    pub const BLANK: Self = Self {
        slot: 0,
        group: 0,
        parent_link: 0,
        mass: 0.0,
        weight: 0.0,
        springs: [0.0; 2],
        pull: Vec2::ZERO,
        origin: Vec2::ZERO,
        launch: Vec2::ZERO,
        bend: Vec2::ZERO,
        velocity: Vec2::ZERO,
        inertia: [0.0; 3],
        change: Vec2::ZERO,
    };

    #[inline]
    pub fn is_root(&self) -> bool {
        self.parent_link == ROOT
    }
}

/// A link in its group. But for its first three fields it holds nothing between frames.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bar {
    pub slot: u32,
    /// The child's and the parent's, counted from the group's first.
    pub nodes: [u32; 2],
    /// The child is at the link's second end.
    pub is_reversed: bool,
    pub is_rope: bool,
    pub is_taut: bool,
    pub length: f32,
    /// The child as seen from the parent, at the start of the path and now.
    pub first_span: Vec2,
    pub span: Vec2,
    /// One over the length that it is held to.
    pub scale: f32,
    /// How much too long it is, as far as that is to be mended by its pull.
    pub error: f32,
    /// It lengthens too fast by `bias` + `normal` · v + `curve` × v², for the child's velocity v as
    /// seen from the parent, and may do so by `allowed`.
    pub normal: Vec2,
    pub bias: f32,
    pub curve: f32,
    pub allowed: f32,
    /// The child's change of velocity for a unit impulse, and the mass along the bar.
    pub give: Vec2,
    pub mass: f32,
    /// The change of speed along it that its impulse must make, if the parent stays still.
    pub wanted: f32,
    /// It is positive where it pushes.
    pub impulse: f32,
    /// The sum of those along the path.
    pub impulses: f32,
}

impl Bar {
    pub const BLANK: Self = Self {
        slot: 0,
        nodes: [0; 2],
        is_reversed: false,
        is_rope: false,
        is_taut: false,
        length: 0.0,
        first_span: Vec2::ZERO,
        span: Vec2::ZERO,
        scale: 0.0,
        error: 0.0,
        normal: Vec2::ZERO,
        bias: 0.0,
        curve: 0.0,
        allowed: 0.0,
        give: Vec2::ZERO,
        mass: 0.0,
        wanted: 0.0,
        impulse: 0.0,
        impulses: 0.0,
    };

    #[inline(always)]
    pub fn ends(&self) -> [usize; 2] {
        [self.nodes[0] as usize, self.nodes[1] as usize]
    }

    /// The child's velocity as seen from the parent.
    #[inline(always)]
    pub fn relative(&self, nodes: &[Node]) -> Vec2 {
        nodes[self.ends()[0]].velocity - nodes[self.ends()[1]].velocity
    }

    /// Gives the child an impulse along the normal, and the parent its opposite.
    #[inline(always)]
    pub fn shove(&self, nodes: &mut [Node], impulse: f32) {
        let [child, parent] = self.ends();
        nodes[child].velocity += self.normal * (impulse * nodes[child].weight);
        nodes[parent].velocity -= self.normal * (impulse * nodes[parent].weight);
    }
}

/// One group's nodes and bars.
pub(super) struct Linkage<'s> {
    pub nodes: &'s mut [Node],
    pub hard: &'s mut [Bar],
    pub springs: &'s mut [Bar],
}

impl<'s> Linkage<'s> {
    #[inline]
    pub fn of(group: &Group, nodes: &'s mut [Node], bars: &'s mut [Bar]) -> Self {
        let (hard, springs) = bars[group.bars()].split_at_mut(group.hard as usize);
        Self { nodes: &mut nodes[group.nodes()], hard, springs }
    }
}

impl Links<'_, '_> {
    pub(super) fn group_numbers(&self) -> Range<usize> {
        0..self.book.groups as usize
    }

    pub(super) fn node_of(&self, ball: usize) -> Option<usize> {
        let fitting = &self.fittings[self.bodies.slot(ball) as usize];
        (fitting.first_link != 0).then_some(fitting.node as usize)
    }

    pub(super) fn group_of(&self, ball: usize) -> Option<usize> {
        Some(self.nodes[self.node_of(ball)?].group as usize)
    }

    /// The nodes of all the balls in a ball's group.
    pub fn members_with(&self, ball: usize) -> Range<usize> {
        self.group_of(ball).map_or(0..0, |group| self.groups[group].members())
    }

    #[inline]
    pub fn ball_at(&self, node: usize) -> usize {
        self.bodies.place_of(self.nodes[node].slot)
    }

    /// The flags of a group's first ball. Its balls all sleep, or are all solved, or none is.
    #[inline]
    pub(super) fn flags_of(&self, group: &Group) -> u32 {
        self.bodies.word(self.ball_at(group.members().start))
    }

    /// Works out the groups, if links have changed.
    pub(super) fn regroup(&mut self) {
        if self.book.groups > 0 {
            return;
        }
        // The lists are made again, so that no result depends on the order of the edits.
        for is_attaching in [false, true] {
            for slot in self.book.slots.used().rev() {
                match (self.slots[slot].is_taken(), is_attaching) {
                    (true, true) => self.attach(slot),
                    (true, false) => {
                        for end in self.strands[slot].ends {
                            let fitting = &mut self.fittings[end as usize];
                            (fitting.first_link, fitting.node) = (0, NONE);
                        }
                    }
                    _ => {}
                }
            }
        }
        let mut last = Group::BLANK;
        for slot in self.book.slots.used() {
            let end = self.strands[slot].ends[0];
            if self.slots[slot].is_taken() && self.fittings[end as usize].node == NONE {
                let (first_node, first_bar) = (last.nodes().end as u32, last.bars().end as u32);
                last = Group { first_node, first_bar, ..Group::BLANK };
                self.gather_nodes(&mut last, end);
                self.gather_bars(&mut last);
                self.groups[self.book.groups as usize] = last;
                self.book.groups += 1;
            }
        }
    }

    /// Visits the links of a node's ball.
    fn for_links(&mut self, node: usize, mut visit: impl FnMut(&mut Self, u32, Strand)) {
        let end = self.nodes[node].slot;
        let mut next = self.fittings[end as usize].first_link;
        while let Some(slot) = next.checked_sub(1) {
            next = strands_of(self.strands, end, next).nth(1).map_or(0, |slot| slot as u32 + 1);
            visit(self, slot, self.strands[slot as usize]);
        }
    }

    fn gather_nodes(&mut self, group: &mut Group, first: u32) {
        let enlist = |links: &mut Self, group: &mut Group, slot: u32| {
            let (node, fitting) = (group.members().end, &mut links.fittings[slot as usize]);
            if fitting.node == NONE {
                (fitting.node, group.balls) = (node as u32, group.balls + 1);
                links.nodes[node] =
                    Node { slot, group: links.book.groups, parent_link: NONE, ..Node::BLANK };
            }
        };
        enlist(self, group, first);
        let mut node = group.members().start;
        while node < group.members().end {
            self.for_links(node, |links, _, strand| {
                group.is_anchored |= strand.is_anchored();
                strand.ends.into_iter().for_each(|end| enlist(links, group, end));
            });
            node += 1;
        }
        if group.is_anchored {
            self.nodes[node] = Node::BLANK;
        }
    }

    /// Adds a link's bar, with the ball in the slot `child` as its child, and gives that ball's node.
    fn add_bar(&mut self, group: &mut Group, slot: u32, child: u32) -> usize {
        let (strand, at) = (&self.strands[slot as usize], group.bars().end);
        let node = |end: u32| self.fittings[end as usize].node - group.first_node;
        let end = strand.end_of(child);
        let parent = if strand.is_anchored() { group.balls } else { node(strand.ends[1 - end]) };
        self.bars[at] =
            Bar { slot, nodes: [node(child), parent], is_reversed: end == 1, ..Bar::BLANK };
        group.bars += 1;
        self.fittings[child as usize].node as usize
    }

    /// Hangs on a node the balls that its rods and ropes are the first to reach.
    fn branch(&mut self, group: &mut Group, node: usize) {
        let own = self.nodes[node].slot;
        self.for_links(node, |links, slot, strand| {
            let other = strand.ends[1 - strand.end_of(own)];
            let is_new =
                links.nodes[links.fittings[other as usize].node as usize].parent_link == NONE;
            if is_new && strand.kind != LinkKind::Spring {
                let child = links.add_bar(group, slot, other);
                links.nodes[child].parent_link = slot;
            }
        });
    }

    fn gather_bars(&mut self, group: &mut Group) {
        for node in group.members() {
            self.for_links(node, |links, slot, strand| {
                if strand.is_anchored()
                    && strand.kind != LinkKind::Spring
                    && links.nodes[node].parent_link == NONE
                {
                    links.add_bar(group, slot, strand.ends[0]);
                    links.nodes[node].parent_link = slot;
                }
            });
        }
        let (mut next, mut roots) = (group.bars().start, group.members());
        loop {
            if next < group.bars().end {
                self.branch(group, group.members().start + self.bars[next].ends()[0]);
                next += 1;
            } else if let Some(root) = roots.find(|&node| self.nodes[node].parent_link == NONE) {
                self.nodes[root].parent_link = ROOT;
                self.branch(group, root);
            } else {
                break;
            }
        }
        let branches = group.bars;
        for takes_springs in [false, true] {
            (group.hard, group.is_tree) = (group.bars, group.bars == branches);
            for node in group.members() {
                self.for_links(node, |links, slot, Strand { ends, kind, .. }| {
                    let is_branch = ends.iter().any(|&end| {
                        links.nodes[links.fittings[end as usize].node as usize].parent_link == slot
                    });
                    if ends[0] == links.nodes[node].slot
                        && !is_branch
                        && (kind == LinkKind::Spring) == takes_springs
                    {
                        links.add_bar(group, slot, ends[0]);
                    }
                });
            }
        }
    }
}
