//! The space in which a crowd is solved. A crowd of ground agents in 3D is solved in 2D.

use crate::error::{Error, require};
use crate::math::{Axis, HalfPlane, VecN, Vector};
use crate::traffic::agent::Agent;
use crate::traffic::control::Control;
use crate::walls::query::adapter::{Blocked, NearWall, QueryBody, WallQuery};
use crate::walls::query::sweep::Contact;
use crate::walls::set::Walls;

#[derive(Clone, Copy)]
pub(super) struct Space {
    /// The up axis of the ground agents, if there are any.
    pub(super) up: Option<Axis>,
    /// That axis, if the crowd is 3D and is solved in 2D. Its vectors are turned so that z is up.
    pub(super) ground: Option<Axis>,
    /// Whether the crowd is solved in 2D.
    pub(super) is_flat: bool,
}

impl Space {
    /// Returns an error unless the ground agents and the walls all have the same up axis.
    pub(super) fn of<V: Vector<N>, const N: usize>(
        agents: &[Agent<V>],
        walls: &Walls<V>,
    ) -> Result<Self, Error> {
        let (mut up, mut any_flies) = (None, false);
        for agent in agents {
            match Axis::within::<N>(agent.motor.up()) {
                Some(axis) => {
                    require!(
                        *up.get_or_insert(axis) == axis,
                        "`agents` must all use the same up axis in `Motor::on_ground`"
                    );
                }
                None => any_flies |= agent.control != Control::Kinematic,
            }
        }
        require!(
            !walls.conflicts_with::<N>(up),
            "`agents` must use the up axis of `walls` in `Motor::on_ground`, and none among 2D fences"
        );
        let ground = up.filter(|_| N == 3 && !any_flies);
        Ok(Self { up, ground, is_flat: N == 2 || ground.is_some() })
    }

    /// Returns the up axis of the ground agents in the solver's own coordinates.
    #[inline(always)]
    pub(super) fn solver_up(self) -> Option<Axis> {
        if self.ground.is_some() { None } else { self.up }
    }
}

/// 3D walls, as they appear in the 2D coordinates of the ground with this up axis.
pub(super) struct WallsOnGround<'a>(pub(super) &'a dyn WallQuery, pub(super) Axis);

impl WallsOnGround<'_> {
    fn to_world(&self, vector: VecN<3>) -> VecN<3> {
        vector.to_world(Some(self.1))
    }

    fn to_ground(&self, vector: VecN<3>) -> VecN<3> {
        vector.to_z_up(Some(self.1))
    }

    fn body(&self, body: &QueryBody) -> QueryBody {
        QueryBody { center: self.to_world(body.center), up: Some(self.1), ..*body }
    }
}

impl WallQuery for WallsOnGround<'_> {
    fn limit_fence_violations(&self, body: &QueryBody, desired: VecN<3>) -> VecN<3> {
        self.to_ground(self.0.limit_fence_violations(&self.body(body), self.to_world(desired)))
    }

    fn blocking_contact(
        &self,
        body: &QueryBody,
        velocity: VecN<3>,
        horizon: f32,
    ) -> Option<Blocked> {
        Some(match self.0.blocking_contact(&self.body(body), self.to_world(velocity), horizon)? {
            Blocked::ByWall(Contact { distance, plane }) => {
                let plane = HalfPlane { normal: self.to_ground(plane.normal), ..plane };
                Blocked::ByWall(Contact { distance, plane })
            }
            Blocked::NoNormal => Blocked::NoNormal,
        })
    }

    fn stop_at_first_wall(&self, body: &QueryBody, velocity: VecN<3>) -> VecN<3> {
        self.to_ground(self.0.stop_at_first_wall(&self.body(body), self.to_world(velocity)))
    }

    fn for_each_wall(
        &self,
        [low, high]: [VecN<3>; 2],
        _: Option<Axis>,
        visit: &mut dyn FnMut(&NearWall),
    ) {
        self.0.for_each_wall(
            [self.to_world(low), self.to_world(high)],
            Some(self.1),
            &mut |near| {
                visit(&NearWall { wall: near.wall.map(|point| self.to_ground(point)), up: None });
            },
        );
    }

    fn has_fences(&self) -> bool {
        self.0.has_fences()
    }

    fn fences_allow(&self, body: &QueryBody) -> bool {
        self.0.fences_allow(&self.body(body))
    }
}
