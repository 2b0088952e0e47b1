//! The control panel. Slider values go through the checked constructors, and an invalid value
//! leaves the last valid setting in place.

use std::time::{Duration, Instant};

use macroquad::prelude::*;
use macroquad::ui::{hash, root_ui, widgets};
use scenes::gallery::Act;
use steermath::{Curve, Error, Motor, Switch, batch, checked};

use crate::shows;

pub const PANEL_WIDTH: f32 = 340.0;

pub struct Controls {
    pub show: usize,
    pub act: usize,
    pub clamp: bool,
    pub vectors: bool,
    /// The last valid settings. Each show scales them to its world.
    pub switch: Switch,
    pub motor: Motor,
    /// The current slider values: inner radius, outer radius, speed and curve.
    sliders: [f32; 4],
    microseconds: f32,
    frame_start: Instant,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            show: 0,
            act: 0,
            clamp: true,
            vectors: false,
            switch: checked!(Switch::new(2.0, 3.0)),
            motor: checked!(Motor::new(6.0, 40.0, 0.1)),
            sliders: [2.0, 3.0, 6.0, 0.0],
            microseconds: 0.0,
            frame_start: Instant::now(),
        }
    }
}

impl Controls {
    /// Runs a step, and updates a moving average of the time that a step takes.
    pub fn timed<T>(&mut self, step: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = step();
        self.microseconds += 0.2 * (start.elapsed().as_secs_f32() * 1e6 - self.microseconds);
        result
    }

    /// Draws the panel and ends the frame. Returns `false` once another scene is chosen.
    pub async fn next_frame(&mut self, hint: &str) -> bool {
        let before = (self.show, self.act);
        self.panel();
        let status = format!(
            "a step costs {:.1} us on {}. {hint}",
            self.microseconds,
            batch::instruction_set()
        );
        draw_text(&status, PANEL_WIDTH + 20.0, screen_height() - 48.0, 20.0, LIGHTGRAY);
        if let Err(error) = self.check() {
            draw_text(error.message(), PANEL_WIDTH + 20.0, screen_height() - 20.0, 22.0, RED);
        }
        // The scenes take one step per frame, so the frame rate is capped on fast displays.
        std::thread::sleep(Duration::from_millis(16).saturating_sub(self.frame_start.elapsed()));
        self.frame_start = Instant::now();
        next_frame().await;
        before == (self.show, self.act)
    }

    fn panel(&mut self) {
        let acts = Act::ALL.map(|act| format!("{act:?}"));
        let window = widgets::Window::new(hash!(), Vec2::ZERO, vec2(PANEL_WIDTH, 760.0));
        window.titlebar(false).movable(false).ui(&mut root_ui(), |ui| {
            for (index, (name, _)) in shows::ALL.iter().enumerate() {
                let mark = if index == self.show { '>' } else { ' ' };
                if ui.button(None, format!("{mark} {name}")) {
                    (self.show, self.microseconds) = (index, 0.0);
                }
            }
            ui.separator();
            let [inner, outer, speed, curve] = &mut self.sliders;
            ui.slider(hash!(), "inner radius", -1.0..8.0, inner);
            ui.slider(hash!(), "outer radius", -1.0..8.0, outer);
            ui.slider(hash!(), "speed", -2.0..12.0, speed);
            ui.slider(hash!(), "curve", 0.0..2.0, curve);
            ui.label(None, &format!("the curve is {:?}", self.switch.curve()));
            ui.checkbox(hash!(), "final clamp", &mut self.clamp);
            ui.checkbox(hash!(), "vectors", &mut self.vectors);
            ui.combo_box(hash!(), "gallery", &acts.each_ref().map(String::as_str), &mut self.act);
        });
    }

    fn check(&mut self) -> Result<(), Error> {
        let [inner, outer, speed, curve] = self.sliders;
        let curve = [Curve::Linear, Curve::Cubic, Curve::Quintic][(curve.round() as usize).min(2)];
        let switch = Switch::new(inner, outer).map(|switch| self.switch = switch.with_curve(curve));
        let (acceleration, response) = (self.motor.max_acceleration(), self.motor.response_time());
        switch.and(Motor::new(speed, acceleration, response).map(|motor| self.motor = motor))
    }
}
