//! Draws a world, with y up, beside the controls.

use macroquad::prelude::*;
use scenes::Point;

use crate::controls::PANEL_WIDTH;

pub struct Canvas {
    origin: Vec2,
    scale: f32,
    vectors: bool,
    /// The mouse in the world, if it is over the field.
    pub mouse: Option<Point>,
}

impl Canvas {
    pub fn new(min: Point, max: Point, vectors: bool) -> Self {
        let size = Vec2::from(max) - Vec2::from(min);
        let room = vec2(screen_width() - PANEL_WIDTH - 40.0, screen_height() - 100.0);
        let (scale, corner) = ((room / size).min_element(), vec2(PANEL_WIDTH + 20.0, 20.0));
        let field = Rect::new(corner.x, corner.y, size.x * scale, size.y * scale);
        clear_background(Color::from_hex(0x10161f));
        draw_rectangle(field.x, field.y, field.w, field.h, Color::from_hex(0x1a2330));
        draw_rectangle_lines(field.x, field.y, field.w, field.h, 3.0, GRAY);

        let (origin, pointer) =
            (corner + vec2(-min[0], max[1]) * scale, Vec2::from(mouse_position()));
        let mouse =
            field.contains(pointer).then(|| ((pointer - origin) * vec2(1.0, -1.0) / scale).into());
        Self { origin, scale, vectors, mouse }
    }

    fn pixel(&self, [x, y]: Point) -> Vec2 {
        self.origin + vec2(x, -y) * self.scale
    }

    pub fn dot(&self, at: Point, radius: f32, color: Color) {
        let Vec2 { x, y } = self.pixel(at);
        draw_poly(x, y, 32, radius * self.scale, 0.0, color);
    }

    pub fn ring(&self, at: Point, radius: f32) {
        let Vec2 { x, y } = self.pixel(at);
        draw_poly_lines(x, y, 48, radius * self.scale, 0.0, 1.0, GRAY);
    }

    pub fn line(&self, from: Point, to: Point, color: Color) {
        let (from, to) = (self.pixel(from), self.pixel(to));
        draw_line(from.x, from.y, to.x, to.y, 1.5, color);
    }

    /// An arrowhead along a heading. `size` is in pixels.
    pub fn agent(&self, at: Point, [x, y]: Point, size: f32, color: Color) {
        let (at, ahead) = (self.pixel(at), vec2(x, -y).try_normalize().unwrap_or(Vec2::X) * size);
        draw_triangle(
            at + ahead,
            at - 0.6 * (ahead + ahead.perp()),
            at - 0.6 * (ahead - ahead.perp()),
            color,
        );
    }

    /// A vector from a point, if vectors are switched on.
    pub fn vector(&self, at: Point, vector: Point, stretch: f32, color: Color) {
        if self.vectors {
            self.line(at, (Vec2::from(at) + Vec2::from(vector) * stretch).into(), color);
        }
    }
}
