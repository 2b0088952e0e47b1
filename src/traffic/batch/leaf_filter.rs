//! Rules out, a leaf at a time, the agents that nobody in a block has to sidestep. In a horde that
//! is most of those in range. It works only in 2D.

use super::boxes::allowance;
use super::tree::{self, FANOUT, Node};
use crate::math::{Lanes, VecN};
use crate::simd::Backend;
use crate::traffic::aabb::Aabb;
use crate::traffic::settings::Traffic;
use crate::traffic::step_state::StepState;

/// Courses are compared only if the block's desired velocities differ by under this fraction of
/// their size. Few agents could be ruled out otherwise.
const MAX_SPREAD: f32 = 0.75;

/// For the agents of a leaf, two rows of the velocity that others expect of them, two rows of their
/// goals, and one of their masses. The vectors are NaN for an agent that it must not rule out.
pub(super) type Courses = [u32; COURSES_LENGTH];
pub(super) const COURSES_LENGTH: usize = 5 * FANOUT;

#[inline(always)]
pub(super) fn set_course<const N: usize>(
    courses: &mut Courses,
    child: usize,
    state: &StepState<N>,
) {
    let (mut velocity, mut goal) = (state.expected_velocity().resized(), state.goal.resized());
    // The filter takes the center of an agent's box for its position, which is wrong for a fast one.
    if state.never_yields || state.max_deviation.is_finite() {
        [velocity, goal] = [VecN([f32::NAN; 2]); 2];
    }
    for (row, value) in
        [velocity.0[0], velocity.0[1], goal.0[0], goal.0[1], state.mass].into_iter().enumerate()
    {
        courses[row % 5 * FANOUT + child % FANOUT] = value.to_bits();
    }
}

/// What the agents of a block have in common.
pub(super) struct LeafFilter<L> {
    /// The goal of all of them, if they share one.
    goal: Option<VecN<2, L>>,
    paths: Option<Paths<L>>,
}

/// The ranges of the block's positions and desired velocities, each as a center and a half size.
struct Paths<L> {
    positions: [VecN<2, L>; 2],
    desired: [VecN<2, L>; 2],
    /// The largest radius, plus the margin.
    width: L,
    lightest: L,
}

impl<L: Lanes> LeafFilter<L> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new<const N: usize>(
        own: &StepState<N, L>,
        pressing: VecN<N, L>,
        traffic: &Traffic,
    ) -> Self {
        let any = own.radius;
        if N != 2 || L::WIDTH == 1 || own.up.is_some() {
            return Self { goal: None, paths: None };
        }
        // The square of a tinier radius underflows, and such an agent shares no goal.
        let goal = VecN::splat(any, own.goal.lane(0));
        let has_one_goal = L::all(own.goal.equals(goal) & own.radius.is_above(1e-18));

        // An agent drops what presses into a wall for some neighbors, but not for others.
        let (desired, pressing) = ((own.desired * own.urgency).resized::<2>(), pressing.max_abs());
        let desired = range_of(&Aabb::around(desired, pressing + desired.max_abs() * 1e-3));
        let paths = if desired[1].lane(0).max_abs() <= MAX_SPREAD * desired[0].lane(0).max_abs() {
            Some(Paths {
                positions: range_of(&Aabb::around(own.position.resized(), allowance(own))),
                desired,
                width: any.splat((own.radius.reduce_max() + traffic.margin()) * 1.001),
                lightest: any.splat(-(-own.mass).reduce_max()),
            })
        } else {
            None
        };
        Self { goal: if has_one_goal { Some(goal.resized()) } else { None }, paths }
    }

    /// Returns those of a leaf's `children` that may need a sidestep.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn apply<B: Backend<Lanes = L>>(
        &self,
        backend: B,
        (leaf, courses): (&Node, &Courses),
        mut children: u32,
    ) -> u32 {
        if let Some(goal) = self.goal {
            children &=
                !L::bits(VecN([row(backend, courses, 2), row(backend, courses, 3)]).equals(goal));
            if children == 0 {
                return 0;
            }
        }
        let Some(Paths { positions: [center, half], desired: [mean, spread], width, lightest }) =
            self.paths
        else {
            return children;
        };
        // For any agent of the block, the offset is within `half` of `offset`, and the closing
        // velocity within `spread` of `closing`. These are bounds on their dot and cross products.
        let Aabb { low, high } = tree::child_boxes::<B, 2>(backend, leaf, 0);
        let (offset, closing) = (
            (low + high).times(0.5) - center,
            mean - VecN([row(backend, courses, 0), row(backend, courses, 1)]),
        );
        let radius = (high.0[0] - low.0[0]) * 0.5;
        let half = half + VecN([radius * 1e-3; 2]);
        let (farthest, size) = (absolute(offset) + half, absolute(closing));
        let most_ahead = closing.dot(offset) + size.dot(half) + spread.dot(farthest);
        let least_aside = closing.perpendicular_kernel().dot(offset).abs()
            - size.dot(swapped(half))
            - spread.dot(swapped(farthest));
        let fastest = size + spread;
        let passes_by = (fastest.dot(fastest).sqrt() * (width + radius)).less_than(least_aside);
        let is_clear = (most_ahead.at_most(radius.splat(0.0)) | passes_by)
            & row(backend, courses, 4).at_most(lightest);
        children & !L::bits(is_clear)
    }
}

#[inline(always)]
fn row<B: Backend>(backend: B, courses: &Courses, row: usize) -> B::Lanes {
    backend.load_column(courses, row * FANOUT).unwrap_or(backend.splat(f32::NAN))
}

/// Returns the center and the half size of the box around the boxes of all lanes.
#[inline(always)]
fn range_of<L: Lanes>(boxes: &Aabb<2, L>) -> [VecN<2, L>; 2] {
    let any = boxes.low.0[0];
    let Aabb { low, high } = boxes.union(any.splat_mask(true));
    [VecN::splat(any, (low + high) * 0.5), VecN::splat(any, (high - low) * 0.501)]
}

#[inline(always)]
fn absolute<L: Lanes>(VecN([x, y]): VecN<2, L>) -> VecN<2, L> {
    VecN([x.abs(), y.abs()])
}

#[inline(always)]
fn swapped<L: Lanes>(VecN([x, y]): VecN<2, L>) -> VecN<2, L> {
    VecN([y, x])
}
