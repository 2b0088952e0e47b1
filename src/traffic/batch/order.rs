//! Sorts the agents so that consecutive ones are near each other.
//!
//! Agents are sorted by size class, then into strips that are about as wide as they can see, and
//! then along each strip. The strips run in alternate directions, so that none ends far from the
//! start of the next. The order affects the results only through rounding, and in a pile.

use super::pile::GROUP;
use super::tree::FANOUT;
use crate::body::motor::Motor;
use crate::math::{VecN, max, min, power_of_two, sanitize};
use crate::traffic::settings::Traffic;

/// Positions along a strip are sorted to this fraction of its width.
const BINS_PER_WIDTH: f32 = 4.0;
/// The largest size class. Each has four times the size of the one before.
const MAX_CLASS: u32 = 30;

/// More would not fit in the cache.
const MAX_DIGIT_BITS: u32 = 20;

/// The bits that are kept of each part of a [`Key`]. A larger world wraps around, which can only
/// cost time.
const MAX_KEY_BITS: [u32; 4] = [20, 19, 19, 6];

/// An agent's cell along the strip, its strip on the other two axes, and its class. Above the class,
/// the last element has a hash of the position and the radius.
pub(super) type Key = [u32; 4];
/// The bits of a key's last element that hold the class.
const CLASS: u32 = 0xff;
/// The key of an agent that others ignore.
const INVALID: Key = [u32::MAX; 4];

/// What an agent's [`Key`] depends on.
pub(super) struct Placement {
    /// The position, without its height for a ground agent. It may be non-finite.
    pub(super) position: VecN<3>,
    pub(super) velocity: VecN<3>,
    pub(super) radius: f32,
    pub(super) motor: Motor,
    pub(super) can_brake: bool,
    /// Whether it is a ground agent among flying ones.
    pub(super) is_column: bool,
}

impl Placement {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn key(&self, traffic: &Traffic, dt: f32) -> Key {
        let Self { position, velocity, radius, motor, can_brake, is_column } = *self;
        if !position.is_finite() || radius == f32::INFINITY {
            return INVALID;
        }
        let (speed, typical) =
            (velocity.max_abs(), traffic.look_ahead() / 2.0 + 3.0 * traffic.margin());
        let acceleration = if can_brake { motor.max_acceleration() } else { f32::INFINITY };
        let (size, mut class) = (sanitize::limit(radius) + speed * dt, 0);
        // This test saves most agents the divisions.
        if speed * speed >= (typical - size) * acceleration {
            let ratio = max(0.0, (size + speed * speed / acceleration / 2.0) / typical);
            class = ((ratio.to_bits() >> 23).saturating_sub(125) / 2).min(MAX_CLASS);
        }
        let VecN([x, y, z]) = position * (0.5 / typical * power_of_two(-2 * class as i32));
        let VecN([a, b, c]) = position + VecN::ZERO;
        let [a, b, c] = [a.to_bits(), b.to_bits(), c.to_bits()];
        let hash = |bits: u32| bits.wrapping_mul(0x9e37_79b9) >> 16;
        let hashes =
            hash(a ^ b.rotate_left(11) ^ c.rotate_left(22)) << 16 | hash(radius.to_bits()) & 0xff00;
        [cell(x * BINS_PER_WIDTH), cell(y), cell(z), hashes | (2 * class + u32::from(is_column))]
    }
}

/// Rounds a coordinate, and maps the result to unsigned numbers in the same order.
#[inline(always)]
fn cell(coordinate: f32) -> u32 {
    // Adding 1.5 * 2²³ leaves the nearest integer in the low bits.
    (max(-4e6, min(coordinate, 4e6)) + 12_582_912.0).to_bits()
}

/// Returns the indices of the valid agents in sorted order, and each agent's position in that order
/// or `u32::MAX`. They take the place of two buffers with one element for each key.
///
/// It overwrites `keys`, and uses `counts` as scratch space.
pub(super) fn sort<'a>(
    keys: &mut [Key],
    [mut order, mut sorted_indices]: [&'a mut [u32]; 2],
    counts: &mut [u32],
) -> [&'a [u32]; 2] {
    let (mut count, mut low, mut high) = (0, [u32::MAX; 4], [0; 4]);
    for (key, index) in keys.iter().zip(0..).filter(|(key, _)| key[3] != INVALID[3]) {
        let key = [key[0], key[1], key[2], key[3] & CLASS];
        for part in 0..4 {
            (low[part], high[part]) = (low[part].min(key[part]), high[part].max(key[part]));
        }
        if let Some(element) = order.get_mut(count) {
            (*element, count) = (index, count + 1);
        }
    }
    // The agents of a single leaf gain nothing from sorting.
    let bits = if count > FANOUT { pack(keys, low, high) } else { 0 };

    // This is a radix sort. One pass is enough unless the agents are spread thinly.
    let passes = bits.div_ceil((counts.len() | 2).ilog2().min(MAX_DIGIT_BITS));
    let digit_bits = bits.div_ceil(passes.max(1));
    for pass in 0..passes {
        let digit = |index: u32| {
            let key = keys
                .get(index as usize)
                .map_or(0, |key| u64::from(key[0]) | u64::from(key[1]) << 32);
            key.unbounded_shr(pass * digit_bits) as usize & ((1 << digit_bits) - 1)
        };
        sort_by_digit(
            order.get(..count).unwrap_or_default(),
            digit,
            counts.get_mut(..1 << digit_bits).unwrap_or_default(),
            sorted_indices,
        );
        (order, sorted_indices) = (sorted_indices, order);
    }

    let order = order.get_mut(..count).unwrap_or_default();
    gather_piles(keys, order, sorted_indices, counts);
    sorted_indices.fill(u32::MAX);
    for (&index, sorted_index) in order.iter().zip(0..) {
        if let Some(element) = sorted_indices.get_mut(index as usize) {
            *element = sorted_index;
        }
    }
    [order, sorted_indices]
}

/// Sorts each overfull cell by hash, so that agents at one point are consecutive, and so are those
/// of them with one radius.
fn gather_piles(keys: &[Key], order: &mut [u32], scratch: &mut [u32], counts: &mut [u32]) {
    let key = |index: u32| keys.get(index as usize).copied().unwrap_or(INVALID);
    let cell_of = |&index: &u32| (key(index)[0], key(index)[1]);
    let mut start = 0;
    while let Some((first, later)) = order.get(start).zip(order.get(start + GROUP / 2)) {
        let cell = cell_of(first);
        if cell_of(later) != cell {
            start += GROUP / 2;
            continue;
        }
        let is_in_cell = |index: &&u32| cell_of(index) == cell;
        let before = order.iter().take(start).rev().take_while(is_in_cell).count();
        let range =
            start - before..start + order.iter().skip(start).take_while(is_in_cell).count().max(1);
        start = range.end;
        let (Some(members), Some(counts)) = (order.get_mut(range), counts.get_mut(..256)) else {
            return;
        };
        for shift in [8, 16, 24] {
            sort_by_digit(
                members,
                |index| (key(index)[3] >> shift & 0xff) as usize,
                counts,
                scratch,
            );
            members.iter_mut().zip(&*scratch).for_each(|(member, &sorted)| *member = sorted);
        }
    }
}

/// Replaces the first half of each key with one number that has as few bits as these ranges allow, and returns the
/// number of bits.
fn pack(keys: &mut [Key], low: Key, high: Key) -> u32 {
    let (mut masks, mut shifts, mut bits) = ([0; 4], [0; 4], 0);
    for part in 0..4 {
        let width = (u32::BITS - high[part].saturating_sub(low[part]).leading_zeros())
            .min(MAX_KEY_BITS[part]);
        (masks[part], shifts[part], bits) = ((1 << width) - 1, bits, bits + width);
    }
    for key in keys {
        // Inverting the bits reverses the order.
        let inverted = [(key[1] ^ key[2]) & 1, key[2] & 1, 0, 0];
        let mut packed = 0_u64;
        for part in 0..4 {
            let offset = key[part].wrapping_sub(low[part]) ^ inverted[part].wrapping_neg();
            packed |= u64::from(offset & masks[part]) << shifts[part];
        }
        (key[0], key[1]) = (packed as u32, (packed >> 32) as u32);
    }
    bits
}

/// Runs one stable counting sort.
#[inline(always)]
fn sort_by_digit(from: &[u32], digit: impl Fn(u32) -> usize, counts: &mut [u32], to: &mut [u32]) {
    counts.fill(0);
    for &index in from {
        if let Some(count) = counts.get_mut(digit(index)) {
            *count += 1;
        }
    }
    let mut start = 0;
    for count in &mut *counts {
        (*count, start) = (start, start + *count);
    }
    for &index in from {
        if let Some(next) = counts.get_mut(digit(index))
            && let Some(element) = to.get_mut(*next as usize)
        {
            (*element, *next) = (index, *next + 1);
        }
    }
}
