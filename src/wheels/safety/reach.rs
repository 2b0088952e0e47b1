//! Bounds the space that a lagging vehicle can reach with a command and the backup after it.

use super::body::{Body, BodyState, Command, Tracking, sign};
use super::region::Region;
use crate::math::angle::cos_sin;
use crate::math::{VecN, max, min, positive_part, sanitize};
use crate::wheels::twist::Twist;

impl Body {
    /// Returns the region that other vehicles must keep out of.
    pub(in crate::wheels) fn claim(&self) -> Region {
        let in_force = self.state.in_force;
        if self.state.tracking != Tracking::Located {
            return self.state.last_region;
        }
        self.region(Command {
            twist: Twist { yaw_rate: 0.0, ..in_force.twist },
            dt: 0.0,
            ..in_force
        })
    }

    /// Returns all that the body can touch if it obeys `command`, and then runs its backup.
    pub(super) fn region(&self, command: Command) -> Region {
        if self.is_boat() { self.loiter_disk(command) } else { self.stopping_sector(command) }
            .saturated()
    }

    /// Returns the lowest and the highest twist that the vehicle may have now.
    fn twist_range(&self) -> [Twist; 2] {
        let BodyState { measured, expected: [low, high], .. } = self.state;
        let widen = |bound: Twist, pick: fn(f32, f32) -> f32| Twist {
            speed: pick(bound.speed, measured.speed),
            yaw_rate: pick(bound.yaw_rate, measured.yaw_rate),
        };
        [widen(low, min), widen(high, max)]
    }

    fn stopping_sector(&self, Command { twist, dt, .. }: Command) -> Region {
        let (pose, [low, high]) = (self.state.pose, self.twist_range());
        let travel = |gear: f32, fastest: f32| {
            positive_part(gear * fastest) * self.lag()
                + self.braking_travel(gear * twist.speed, gear * fastest, dt)
        };
        let (forward, backward) = (travel(1.0, high.speed), travel(-1.0, low.speed));
        let turn = |side: f32, fastest: f32| {
            positive_part(side * fastest) * self.lag() + positive_part(side * twist.yaw_rate) * dt
        };
        let (left, right) = (turn(1.0, high.yaw_rate), turn(-1.0, low.yaw_rate));
        let (net_turn, total_turn) = (left - right, left + right);
        // If the turns overflow, the sector is a whole disk and its axis does not matter.
        let bisector = pose.heading + if net_turn.is_finite() { 0.5 * net_turn } else { 0.0 };
        Region {
            apex: pose.position,
            axis: VecN(cos_sin(bisector)) * sign(forward - backward),
            half_angle: 0.5 * total_turn + self.heading_error + self.steering_turn(twist, dt),
            length: max(forward, backward),
            // At a change of gear, the shorter travel widens the sector of the longer.
            radius: self.outer_radius() + min(forward, backward),
        }
    }

    /// Returns for how long a machine with dead time may go on obeying the command in force.
    fn dead_time(&self) -> f32 {
        min(self.lag(), self.state.in_force.dt)
    }

    /// Returns the distance of a command and the braking after it, apart from the lag. The speeds
    /// are along one gear.
    ///
    /// A motor that saturates at the max acceleration may fall behind the commands. It holds its
    /// speed through its dead time, and then brakes at its limit until the first-order lag takes
    /// over.
    fn braking_travel(&self, command: f32, fastest: f32, dt: f32) -> f32 {
        let acceleration = self.wheels.motor().max_acceleration();
        let excess = fastest - acceleration * (self.lag() - self.dead_time());
        let behind = min(excess - positive_part(command), acceleration * dt);
        let following = self.braking_distance(command, dt) + self.braking_distance(behind, 0.0);
        max(following, self.braking_distance(excess, 0.0))
    }

    /// Returns how much more a car may turn if it is its steering angle that lags, and not its yaw
    /// rate. Its curvature then lasts while its speed changes, and at rest it cannot be measured.
    ///
    /// A curvature `κ` that lasts for a time `t` turns the car by `κ v t`, where `v` may be any of
    /// its speeds from now on. The sector already holds the turn at the speed that came with `κ`.
    /// This adds the rest of the speed range, for the present curvature and those of two commands.
    fn steering_turn(&self, twist: Twist, dt: f32) -> f32 {
        let (BodyState { measured, in_force, .. }, radius) = (self.state, self.turning_radius());
        if radius == 0.0 {
            return 0.0;
        }
        let speeds = [measured.speed, in_force.twist.speed, twist.speed];
        let range = speeds.into_iter().fold(0.0, max) - speeds.into_iter().fold(0.0, min);
        let rest_of_range = |twist: Twist| range - twist.speed.abs();
        let commanded = |twist: Twist| {
            sanitize::limit((twist.yaw_rate / twist.speed).abs()) * rest_of_range(twist)
        };
        rest_of_range(measured) * self.lag() / radius
            + commanded(in_force.twist) * self.dead_time()
            + commanded(twist) * dt
    }

    /// The center of the circle on side `s` moves at the speed `v - s R ω`. The disk is widened by
    /// the integral of that speed, until the boat is on its circle.
    fn loiter_disk(&self, Command { twist, dt, side }: Command) -> Region {
        let (pose, [low, high]) = (self.state.pose, self.twist_range());
        let (radius, min_speed) = (self.turning_radius(), self.wheels.min_speed());
        let speed_error = |twist: Twist| (twist.speed - min_speed).abs();
        let turn_error = |twist: Twist| (side * twist.yaw_rate * radius - min_speed).abs();
        let drift = (max(speed_error(low), speed_error(high))
            + max(turn_error(low), turn_error(high)))
            * self.lag()
            + self.braking_distance(speed_error(twist), dt)
            + turn_error(twist) * dt;
        let center = pose.position + pose.forward().perpendicular() * (side * radius);
        // A boat with no circle claims only its surroundings, or it would deny its neighbors
        // theirs.
        let circle = side.abs() * radius * (1.0 + self.heading_error);
        Region::disk(center, self.outer_radius() + circle + drift)
    }
}
