//! Vectors, lanes and roots. Everything stands on this module, and it knows nothing of steering.

pub(crate) mod angle;
pub(crate) mod arithmetic;
pub(crate) mod axis;
pub(crate) mod clear;
mod decay;
mod feasible_region;
mod fused;
mod half_planes;
mod lanes;
mod length_limit;
mod min_max;
mod range;
mod rank;
mod remainder;
mod root;
pub(crate) mod sanitize;
mod scalar;
pub(crate) mod side;
mod sum;
mod vec_n;
pub(crate) mod vector;

pub(crate) use axis::Axis;
pub(crate) use decay::decay_fraction;
pub(crate) use feasible_region::FeasibleRegion;
pub(crate) use fused::{floor_of_product, fused_sum, sign_of_products};
pub(crate) use half_planes::{HalfPlane, cross, nearest_within};
pub(crate) use lanes::{FastResult, Lanes};
pub(crate) use length_limit::{LengthLimit, direction_kernel};
pub(crate) use min_max::{clamp01, max, min};
pub(crate) use range::{Polar, headroom, ordinary_factor, ordinary_square, power_of_two, saturate};
pub(crate) use rank::DistanceRank;
pub(crate) use remainder::remainder;
pub(crate) use root::{Exact, Root, sqrt};
pub(crate) use sum::VectorSum;
pub(crate) use vec_n::VecN;
pub(crate) use vector::Vector;
