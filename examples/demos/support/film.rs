//! Records frames of moving marks, and turns them into an animated SVG that loops.

use scenes::Point;
use svg::node::element::{
    Circle, ClipPath, Element, Group, Line, Polygon, Polyline, Rectangle, Text,
};
use svg::{Document, Node};

use super::palette;

/// The field's width and the margin around it, in picture units. Whole units keep files small.
const WIDTH: f32 = 1000.0;
const MARGIN: f32 = 30.0;
const TEXT_LINE: f32 = 46.0;

/// Sizes are in world units.
#[derive(Clone, Copy)]
pub enum Shape {
    Dot(f32),
    Ring(f32),
    /// Points along the mark's heading.
    Arrow(f32),
}

/// One object in one frame. Every frame lists the same objects in the same order.
#[derive(Clone, Copy)]
pub struct Mark {
    pub shape: Shape,
    pub at: Point,
    pub heading: Point,
    pub color: &'static str,
}

impl Mark {
    pub fn dot(at: Point, radius: f32, color: &'static str) -> Self {
        Self { shape: Shape::Dot(radius), at, heading: [0.0; 2], color }
    }

    pub fn ring(at: Point, radius: f32, color: &'static str) -> Self {
        Self { shape: Shape::Ring(radius), ..Self::dot(at, radius, color) }
    }

    pub fn arrow(at: Point, heading: Point, size: f32, color: &'static str) -> Self {
        Self { shape: Shape::Arrow(size), at, heading, color }
    }
}

pub struct Film {
    min: Point,
    max: Point,
    background: Group,
    frames: Vec<Vec<Mark>>,
}

impl Film {
    /// A film of the field between two corners, with y up.
    pub fn new(min: Point, max: Point) -> Self {
        Self { min, max, background: Group::new(), frames: Vec::new() }
    }

    pub fn frame(&mut self, marks: impl IntoIterator<Item = Mark>) {
        self.frames.push(marks.into_iter().collect());
    }

    /// A fixed line behind the marks. It breaks where it wraps around the world.
    pub fn line(&mut self, points: &[Point], color: &str, width: u32) {
        let pixels: Vec<Point> = points.iter().map(|&point| self.pixel(point)).collect();
        let runs: Vec<&[Point]> = pixels.chunk_by(|&a, &b| !self.is_jump(a, b)).collect();
        for run in runs {
            let points: Vec<String> = run.iter().map(|[x, y]| format!("{x},{y}")).collect();
            let line = Polyline::new().set("points", points.join(" ")).set("fill", "none");
            let line = line.set("stroke", color).set("stroke-width", width).set("opacity", 0.7);
            self.background.append(line);
        }
    }

    /// Draws a fixed capsule behind the marks: every point within `radius` of a segment.
    pub fn solid(&mut self, from: Point, to: Point, radius: f32, color: &str) {
        let ([x1, y1], [x2, y2]) = (self.pixel(from), self.pixel(to));
        let line = Line::new().set("x1", x1).set("y1", y1).set("x2", x2).set("y2", y2);
        let line = line.set("stroke", color).set("stroke-linecap", "round");
        self.background.append(line.set("stroke-width", (2.0 * radius * self.scale()).round()));
    }

    /// Draws a fixed square behind the marks.
    pub fn square(&mut self, [x, y]: Point, size: f32, color: &str) {
        let [left, top] = self.pixel([x - size / 2.0, y + size / 2.0]);
        // The extra unit closes the seams between squares.
        let size = (size * self.scale()).ceil() + 1.0;
        let square = Rectangle::new().set("x", left).set("y", top).set("fill", color);
        self.background.append(square.set("width", size).set("height", size));
    }

    /// The picture, looping every `seconds`, with a title above and a key of colors below.
    /// A viewer that cannot animate shows the frame halfway through.
    pub fn finish(self, title: &str, key: &[(&str, &str)], seconds: f32) -> Document {
        let height = self.pixel(self.min)[1];
        let field = Rectangle::new().set("width", WIDTH).set("height", height);
        let field = field.set("fill", palette::GROUND).set("stroke", palette::LINE);
        let mut picture = page(title, key, height).add(field.set("stroke-width", 4));
        // Rings may reach past the field, but not over the text.
        let window = Rectangle::new().set("x", -16).set("y", -16).set("width", WIDTH + 32.0);
        picture.append(
            ClipPath::new()
                .set("id", format!("window{height}"))
                .add(window.set("height", height + 32.0)),
        );
        let mut stage = self.background.clone().set("clip-path", format!("url(#window{height})"));
        for index in 0..self.frames.first().map_or(0, Vec::len) {
            let track: Vec<Mark> = self.frames.iter().map(|frame| frame[index]).collect();
            stage.append(self.actor(&track, seconds));
        }
        picture.add(stage)
    }

    fn scale(&self) -> f32 {
        WIDTH / (self.max[0] - self.min[0])
    }

    fn pixel(&self, [x, y]: Point) -> Point {
        [x - self.min[0], self.max[1] - y].map(|length| (length * self.scale()).round() + 0.0)
    }

    fn is_jump(&self, from: Point, to: Point) -> bool {
        let height = self.pixel(self.min)[1];
        (to[0] - from[0]).abs() > 0.9 * WIDTH || (to[1] - from[1]).abs() > 0.9 * height
    }

    fn actor(&self, track: &[Mark], seconds: f32) -> Group {
        let pixels: Vec<Point> = track.iter().map(|mark| self.pixel(mark.at)).collect();
        // A mark is hidden while it wraps around the world, or it would streak across the picture.
        let colors = track.iter().enumerate().map(|(frame, mark)| match pixels.get(frame + 1) {
            Some(&next) if self.is_jump(pixels[frame], next) => "transparent".to_owned(),
            _ => mark.color.to_owned(),
        });
        let circle =
            |radius: f32| Circle::new().set("r", (radius * self.scale() * 10.0).round() / 10.0);
        let (mut body, paint): (Element, _) = match track[0].shape {
            Shape::Dot(radius) => (circle(radius).into(), "fill"),
            Shape::Ring(radius) => {
                let ring = circle(radius).set("fill", "none").set("stroke-width", 3);
                (ring.set("stroke-dasharray", "10 8").set("opacity", 0.7).into(), "stroke")
            }
            Shape::Arrow(size) => {
                let [tip, back] =
                    [1.0, 0.65].map(|fraction| (fraction * size * self.scale()).round());
                let outline = format!("{tip},0 -{back},{back} -{},0 -{back},-{back}", back / 2.0);
                let mut arrow: Element = Polygon::new().set("points", outline).into();
                transform(&mut arrow, "rotate", &angles(track), seconds);
                (arrow, "fill")
            }
        };
        recolor(&mut body, paint, &colors.collect::<Vec<String>>(), seconds);
        let mut actor = Group::new().add(body);
        let positions: Vec<String> = pixels.iter().map(|[x, y]| format!("{x} {y}")).collect();
        transform(&mut actor, "translate", &positions, seconds);
        actor
    }
}

/// A dark page around a drawing that is `WIDTH` by `height`, with a title and a key of colors.
pub fn page(title: &str, key: &[(&str, &str)], height: f32) -> Document {
    let top = MARGIN + TEXT_LINE;
    let (across, down) = (WIDTH + 2.0 * MARGIN, top + height + MARGIN + TEXT_LINE);
    let paper = Rectangle::new().set("x", -MARGIN).set("y", -top).set("fill", palette::BACKGROUND);
    let mut page = Document::new()
        .set("viewBox", (-MARGIN, -top, across, down))
        .set("width", 600)
        .set("font-family", "sans-serif")
        .add(paper.set("width", across).set("height", down))
        .add(label(title, [0.0, -MARGIN], 30));
    let mut x = 10.0;
    for &(color, meaning) in key {
        let y = height + TEXT_LINE;
        page.append(Circle::new().set("cx", x).set("cy", y - 8.0).set("r", 9).set("fill", color));
        page.append(label(meaning, [x + 18.0, y], 24));
        x += 52.0 + 14.5 * meaning.chars().count() as f32;
    }
    page
}

pub fn label(text: &str, [x, y]: Point, size: u32) -> Text {
    Text::new(text).set("x", x).set("y", y).set("font-size", size).set("fill", palette::TEXT)
}

/// Returns the headings in degrees, unwrapped so that each turn goes the short way. A mark that
/// stops keeps its last heading.
fn angles(track: &[Mark]) -> Vec<String> {
    let degrees = |mark: &Mark| {
        let [x, y] = mark.heading;
        (mark.heading != [0.0; 2]).then(|| (-y).atan2(x).to_degrees())
    };
    let mut angle = track.iter().find_map(degrees).unwrap_or(0.0);
    let unwound = track.iter().map(|mark| {
        angle += (degrees(mark).unwrap_or(angle) - angle + 180.0).rem_euclid(360.0) - 180.0;
        format!("{angle:.0}")
    });
    unwound.collect()
}

fn animation(tag: &str, attribute: &str, values: &[String], seconds: f32) -> Element {
    let mut animation = Element::new(tag);
    animation.assign("attributeName", attribute);
    animation.assign("values", values.join(";"));
    animation.assign("dur", format!("{seconds}s"));
    animation.assign("repeatCount", "indefinite");
    animation
}

fn transform(node: &mut impl Node, kind: &str, values: &[String], seconds: f32) {
    node.assign("transform", format!("{kind}({})", values[values.len() / 2]));
    if values.iter().any(|value| *value != values[0]) {
        let mut animation = animation("animateTransform", "transform", values, seconds);
        animation.assign("type", kind);
        node.append(animation);
    }
}

fn recolor(node: &mut impl Node, paint: &str, colors: &[String], seconds: f32) {
    node.assign(paint, colors[colors.len() / 2].as_str());
    let changes = (0..colors.len()).filter(|&i| i == 0 || colors[i] != colors[i - 1]);
    let time = |frame: usize| format!("{:.4}", frame as f32 / (colors.len() - 1) as f32);
    let (times, values): (Vec<String>, Vec<String>) =
        changes.map(|frame| (time(frame), colors[frame].clone())).unzip();
    if values.len() > 1 {
        let mut animation = animation("animate", paint, &values, seconds);
        animation.assign("keyTimes", times.join(";"));
        animation.assign("calcMode", "discrete");
        node.append(animation);
    }
}
