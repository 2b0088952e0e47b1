use macroquad::prelude::*;
use steermath::{Bounds, checked, flee_velocity};

#[macroquad::main("prey")]
async fn main() {
    let screen = checked!(Bounds::new([0.0, 0.0], [800.0, 600.0]));
    let mut prey = vec2(400.0, 300.0);
    loop {
        let away = flee_velocity(prey, mouse_position().into(), 120.0, 300.0);
        prey = screen.step(prey, away, get_frame_time()).0;
        draw_circle(prey.x, prey.y, 8.0, SKYBLUE);
        next_frame().await;
    }
}
