//! Advances a vehicle's state, from its measurements and its commands.

use super::body::{Body, BodyState, Command, Tracking};
use crate::math::angle::wrapped;
use crate::math::{decay_fraction, max, min, saturate};
use crate::wheels::pose::{FinitePose, Pose};
use crate::wheels::twist::Twist;

impl Body {
    /// Takes the measurements of one tick, or `None` if they are non-finite.
    pub(in crate::wheels) fn update(&mut self, measurements: Option<(FinitePose, Twist)>) {
        let state = &self.state;
        let (tracking, pose, measured) = match (measurements, state.tracking) {
            (Some((pose, measured)), _) => (Tracking::Located, pose, measured),
            (None, Tracking::NeverLocated) => (Tracking::NeverLocated, state.pose, state.measured),
            (None, _) => (Tracking::Lost, state.pose, state.measured),
        };
        let (in_force, expected) = match state.latest {
            // Time passes only with commands, however many updates there are between two.
            Some(command) if command.dt == 0.0 => (state.in_force, state.expected),
            Some(command) => (command, self.expected_after(command)),
            // Before its first command, a vehicle is taken to be holding its measured speed.
            None => {
                let speed = if tracking == Tracking::Located { measured.speed } else { 0.0 };
                let speed = max(self.slowest_speed(), min(self.wheels.motor().max_speed(), speed));
                let twist = Twist { speed, yaw_rate: 0.0 };
                (Command { twist, ..Command::default() }, [twist; 2])
            }
        };
        self.state = BodyState {
            tracking,
            pose: Pose { heading: wrapped(pose.heading), ..pose },
            measured,
            expected,
            in_force,
            latest: state.latest.map(|command| Command { dt: 0.0, ..command }),
            last_region: if state.latest.is_some() { state.last_region } else { self.claim() },
            ..*state
        };
    }

    /// Returns the bounds on the twist after a command. A shorter lag only gets nearer to it, and
    /// a motor that saturates changes its speed by the max acceleration.
    fn expected_after(&self, Command { twist, dt, .. }: Command) -> [Twist; 2] {
        let fraction = decay_fraction(dt, self.lag());
        let bound = |old: Twist, side: f32| {
            let pick = |a: f32, b: f32| side * max(side * a, side * b);
            let follow = |old: f32, goal: f32| {
                let next = saturate(old * (1.0 - fraction) + goal * fraction);
                // A decay would end at a subnormal number, and those are slow to compute with.
                pick(goal, if next.is_normal() { next } else { 0.0 })
            };
            let saturating = old.speed - side * self.wheels.motor().max_acceleration() * dt;
            Twist {
                speed: pick(follow(old.speed, twist.speed), saturating),
                yaw_rate: follow(old.yaw_rate, twist.yaw_rate),
            }
        };
        [bound(self.state.expected[0], -1.0), bound(self.state.expected[1], 1.0)]
    }

    /// Records the command that the vehicle is about to obey.
    pub(in crate::wheels) fn record(&mut self, command: Command) {
        if self.state.tracking == Tracking::Located {
            self.state.last_region = self.region(command);
        }
        self.state.latest = Some(command);
    }
}
