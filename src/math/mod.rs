//! Vectors, lanes and roots. Everything stands on this module, and it knows nothing of steering.

pub(crate) mod angle;
pub(crate) mod arithmetic;
pub(crate) mod axis;
mod cap;
mod cell;
pub(crate) mod clear;
mod decay;
mod fused;
mod half_planes;
mod lanes;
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
pub(crate) use cap::{Cap, direction_kernel};
pub(crate) use cell::Cell;
pub(crate) use decay::closed_share;
pub(crate) use fused::{floor_of_product, fused_sum, sign_of_products};
pub(crate) use half_planes::{HalfPlane, cross, nearest_within};
pub(crate) use lanes::{Lanes, Vouched};
pub(crate) use min_max::{larger, share, smaller};
pub(crate) use range::{Polar, headroom, ordinary_factor, ordinary_square, power_of_two, saturate};
pub(crate) use rank::DistanceRank;
pub(crate) use remainder::remainder;
pub(crate) use root::{Exact, Root, sqrt};
pub(crate) use sum::Sum;
pub(crate) use vec_n::VecN;
pub(crate) use vector::Vector;
