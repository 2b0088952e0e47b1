mod crowding;
mod tile_maps;
mod walls;

use steermath::{Motor, checked};

const MOTOR: Motor = checked!(Motor::new(2.0, 8.0, 0.1));
const DT: f32 = 1.0 / 30.0;
/// The usual motor, a heavy one that needs 16 cells to stop, and one that moves a cell per step.
const BODIES: [(&Motor, f32); 3] = [
    (&MOTOR, DT),
    (&checked!(Motor::new(8.0, 2.0, 0.3)), DT),
    (&checked!(Motor::new(10.0, f32::INFINITY, 0.0)), 0.1),
];
