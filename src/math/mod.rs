//! Vector math and floating-point utilities. The other modules build on this one, and it knows
//! nothing about steering.
//!
//! # Terms
//!
//! - A *lane* is one `f32` slot of a SIMD register, and it holds the data of one agent. A plain
//!   `f32` counts as a single lane. The [`Lanes`] trait covers both cases.
//! - A *kernel* is a formula that is generic over [`Lanes`], so that the scalar calls and the batch
//!   calls share its code and give bit-identical results.
//! - A kernel is the *fast path*: it handles the common inputs, and returns a [`FastResult`] that
//!   marks the lanes in which its value is valid. The caller recomputes the other lanes on the
//!   *cold path*, a scalar `#[cold]` function that handles any input, including NaN and overflow.
//! - A *half-plane* ([`HalfPlane`]) is a linear constraint: the set of points on one side of a line
//!   in 2D, or of a plane in 3D. Collision avoidance uses half-planes to constrain a velocity.
//! - A value is *non-finite* if it is NaN or infinite. A vector is non-finite if any component is.
//! - A result *saturates* if it becomes `±f32::MAX` where plain arithmetic would overflow.
//!
//! Formulas work on [`VecN`]. They pass the caller's input through [`sanitize`], and take lengths
//! and directions from [`Polar`], which handles overflow and underflow.

pub(crate) mod angle;
pub(crate) mod arithmetic;
pub(crate) mod axis;
mod decay;
mod distance_rank;
mod feasible_region;
mod fused;
mod half_planes;
mod lanes;
mod length_limit;
mod min_max;
pub(crate) mod perpendicular;
mod range;
mod remainder;
mod root;
pub(crate) mod sanitize;
mod scalar;
pub(crate) mod step_clearance;
mod vec_n;
pub(crate) mod vector;
mod vector_sum;

pub(crate) use axis::Axis;
pub(crate) use decay::decay_fraction;
pub(crate) use distance_rank::DistanceRank;
pub(crate) use feasible_region::FeasibleRegion;
pub(crate) use fused::{determinant_over, floor_of_product, fused_sum, sign_of_products};
pub(crate) use half_planes::{Found, HalfPlane, cross, nearest_within};
pub(crate) use lanes::{FastResult, Lanes, SetBits, vectorized};
pub(crate) use length_limit::{LengthLimit, direction_kernel};
pub(crate) use min_max::{clamp01, max, min, positive_part};
pub(crate) use range::{Polar, headroom, ordinary_factor, ordinary_square, power_of_two, saturate};
pub(crate) use remainder::remainder;
pub(crate) use root::{Exact, Root, sqrt};
pub(crate) use vec_n::VecN;
pub(crate) use vector::Vector;
pub(crate) use vector_sum::VectorSum;
