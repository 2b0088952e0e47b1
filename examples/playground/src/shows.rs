//! Each show runs one scene until another is chosen.

use std::pin::Pin;

use macroquad::prelude::*;
use scenes::arena::{self, Arena};
use scenes::hunt::{Hunt, Kind, Object, WRAPPED};
use scenes::orders::Orders;
use scenes::random::Random;
use scenes::tile_maps::TileMap;
use scenes::{boids, chase, crowd, gallery, paddock, prey, rooms};
use steermath::{
    Alert, Error, Escape, Grid, Switch, chain, distance, flee_velocity, scale, seek_velocity,
};

use crate::canvas::Canvas;
use crate::controls::Controls;

type Outcome = Result<(), Error>;
type Show = fn(&mut Controls) -> Pin<Box<dyn Future<Output = Outcome> + '_>>;

pub const ALL: [(&str, Show); 10] = [
    ("prey", |controls| Box::pin(show_prey(controls))),
    ("chain", |controls| Box::pin(show_chain(controls))),
    ("boids", |controls| Box::pin(show_boids(controls))),
    ("pack", |controls| Box::pin(show_pack(controls))),
    ("gallery", |controls| Box::pin(show_gallery(controls))),
    ("crowd", |controls| Box::pin(show_crowd(controls))),
    ("walls", |controls| Box::pin(show_walls(controls))),
    ("horde", |controls| Box::pin(show_horde(controls))),
    ("orders", |controls| Box::pin(show_orders(controls))),
    ("arena", |controls| Box::pin(show_arena(controls))),
];

async fn show_prey(controls: &mut Controls) -> Outcome {
    let (mut positions, mut velocities) = ([[0.0; 2]; 48], [[0.0; 2]; 48]);
    let mut scene = prey::Prey::new(1, &mut positions, &mut velocities);
    while controls.next_frame("Uses the outer radius and the speed.").await {
        let canvas = Canvas::new(prey::FIELD.min(), prey::FIELD.max(), controls.vectors);
        (scene.notice_radius, scene.flee_speed) =
            (controls.switch.outer(), controls.motor.max_speed());
        scene.player = canvas.mouse.unwrap_or(scene.player);
        controls.timed(|| if canvas.mouse.is_some() { scene.react() } else { scene.step() })?;
        for (&at, &velocity) in scene.positions.iter().zip(&*scene.velocities) {
            canvas.dot(at, 0.2, if velocity == [0.0; 2] { SKYBLUE } else { YELLOW });
            canvas.vector(at, velocity, 0.25, YELLOW);
        }
        scene.chasers.iter().for_each(|&(at, velocity)| canvas.agent(at, velocity, 12.0, VIOLET));
        canvas.dot(scene.player, 0.3, WHITE);
        canvas.ring(scene.player, scene.notice_radius);
    }
    Ok(())
}

/// Agents cross the field on the sum of seek and flee. They have no motor, which would hide the
/// effect of the clamp.
async fn show_chain(controls: &mut Controls) -> Outcome {
    let mut agents = [-6.0, -3.0, 0.0, 3.0, 6.0].map(|y| ([-9.0, y], [9.0, y]));
    while controls.next_frame("Travel (green) plus fear (red). Uses every control.").await {
        let canvas = Canvas::new(prey::FIELD.min(), prey::FIELD.max(), controls.vectors);
        let (threat, switch, speed) =
            (canvas.mouse.unwrap_or([0.0, 0.5]), controls.switch, controls.motor.max_speed());
        let limit = controls.clamp.then_some(speed);
        let terms = controls.timed(|| {
            agents.map(|(at, goal)| {
                let fear = flee_velocity(at, threat, switch.outer(), speed);
                let terms = [
                    seek_velocity(at, goal, speed),
                    scale(fear, switch.weight(distance(at, threat))),
                ];
                (terms, chain(terms, limit))
            })
        });
        for ((at, goal), ([travel, fear], velocity)) in agents.iter_mut().zip(terms) {
            *at = prey::FIELD.step(*at, velocity, prey::DT).0;
            if distance(*at, *goal) < 0.5 {
                goal[0] = -goal[0];
            }
            canvas.agent(*at, velocity, 12.0, SKYBLUE);
            for (vector, color) in [(travel, GREEN), (fear, RED), (velocity, WHITE)] {
                canvas.vector(*at, vector, 0.3, color);
            }
        }
        draw_threat(&canvas, threat, switch);
    }
    Ok(())
}

fn draw_threat(canvas: &Canvas, at: [f32; 2], switch: Switch) {
    canvas.dot(at, 0.1 * switch.outer(), WHITE);
    canvas.ring(at, switch.inner());
    canvas.ring(at, switch.outer());
}

/// Returns the escape settings from the sliders, scaled to the boids' units.
fn escape(controls: &Controls) -> Result<Escape, Error> {
    let switch = Switch::new(60.0 * controls.switch.inner(), 60.0 * controls.switch.outer())?;
    Ok(Escape::new(switch.with_curve(controls.switch.curve()), boids::VISION))
}

fn alert_color(alert: Alert) -> Color {
    match alert {
        Alert::Unaware => SKYBLUE,
        Alert::Wary => GREEN,
        Alert::Threatened => RED,
    }
}

async fn show_boids(controls: &mut Controls) -> Outcome {
    let mut flock = [boids::Boid::default(); 100];
    let mut scene = boids::Boids::new(1, &mut flock);
    while controls.next_frame("Uses the radii and the curve.").await {
        let canvas = Canvas::new(boids::WORLD.min(), boids::WORLD.max(), controls.vectors);
        scene.escape = escape(controls)?;
        scene.predator.position = canvas.mouse.unwrap_or(scene.predator.position);
        controls.timed(|| if canvas.mouse.is_some() { scene.react() } else { scene.step() });
        for boid in &*scene.boids {
            canvas.agent(boid.position, boid.heading, 6.0, alert_color(boid.alert));
            canvas.vector(boid.position, boid.heading, 30.0, GRAY);
        }
        draw_threat(&canvas, scene.predator.position, scene.escape.switch());
    }
    Ok(())
}

async fn show_pack(controls: &mut Controls) -> Outcome {
    let (mut objects, mut random) = ([Object::obstacle([0.0; 2]); 20], Random::new(2));
    let mut scene = Hunt::new(1, &mut objects);
    while controls.next_frame("You are a hunter. Uses the outer radius and the speed.").await {
        let canvas = Canvas::new(WRAPPED.min(), WRAPPED.max(), controls.vectors);
        let bubble = controls.switch.outer() * 10.0 / 3.0;
        scene.radii[Kind::Prey as usize][Kind::Hunter as usize] = bubble;
        for hunter in scene.objects.iter_mut().filter(|object| object.kind == Kind::Hunter) {
            hunter.top_speed = controls.motor.max_speed() / 8.0;
        }
        scene.objects[0].position = canvas.mouse.unwrap_or(scene.objects[0].position);
        if let Some(kill) = controls.timed(|| scene.step()) {
            scene.objects[kill.prey] = Object::prey(random.point(-30.0, 30.0));
        }
        for object in &*scene.objects {
            canvas.dot(object.position, 0.7, [RED, SKYBLUE, GRAY][object.kind as usize]);
            canvas.vector(object.position, object.velocity, 4.0, WHITE);
        }
        canvas.ring(scene.objects[0].position, bubble);
    }
    Ok(())
}

async fn show_gallery(controls: &mut Controls) -> Outcome {
    let act = gallery::Act::ALL[controls.act];
    let (mut stage, mut frame) = (gallery::Stage::new(act, 1), 0);
    while controls.next_frame("Choose a behaviour. You are the rival, or else the goal.").await {
        let canvas = Canvas::new(gallery::FIELD.min(), gallery::FIELD.max(), controls.vectors);
        frame += 1;
        match (canvas.mouse, &mut stage.rival) {
            (Some(mouse), Some(rival)) => (rival.position, rival.goal) = (mouse, mouse),
            (Some(mouse), None) => stage.hero.goal = mouse,
            (None, _) if frame % 480 == 0 => stage = gallery::Stage::new(act, frame),
            (None, _) => {}
        }
        controls.timed(|| stage.step());
        if act == gallery::Act::AvoidObstacles {
            stage.obstacles.iter().for_each(|&(at, radius)| canvas.dot(at, radius, GRAY));
        }
        if act == gallery::Act::FollowPath {
            stage.route.windows(2).for_each(|ends| canvas.line(ends[0], ends[1], GRAY));
        }
        stage.rival.inspect(|rival| canvas.dot(rival.position, gallery::BODY, RED));
        canvas.dot(stage.hero.goal, 0.15, GREEN);
        canvas.agent(stage.hero.position, stage.hero.velocity, 16.0, SKYBLUE);
        canvas.vector(stage.hero.position, stage.hero.velocity, 0.5, WHITE);
    }
    Ok(())
}

async fn show_crowd(controls: &mut Controls) -> Outcome {
    const AGENTS: usize = 30_000;
    let buffers = crowd::Buffers {
        positions: &mut vec![[0.0; 2]; AGENTS],
        headings: &mut vec![[0.0; 2]; AGENTS],
        desired: &mut vec![[0.0; 2]; AGENTS],
        alerts: &mut vec![Default::default(); AGENTS],
        storage: &mut vec![0; Grid::<2>::storage_needed(AGENTS)],
    };
    let mut scene = crowd::Crowd::new(1, buffers)?;
    while controls.next_frame("30,000 boids. Uses the radii and the curve.").await {
        let canvas = Canvas::new(scene.world.min(), scene.world.max(), controls.vectors);
        scene.escape = escape(controls)?;
        scene.predators[0] = canvas.mouse.unwrap_or(scene.predators[0]);
        controls.timed(|| scene.step())?;
        let crowd::Buffers { positions, headings, alerts, .. } = &scene.buffers;
        for ((&at, &heading), &alert) in positions.iter().zip(&**headings).zip(&**alerts) {
            canvas.agent(at, heading, 1.6, alert_color(alert));
        }
        scene.predators.iter().for_each(|&at| draw_threat(&canvas, at, scene.escape.switch()));
    }
    Ok(())
}

async fn show_walls(controls: &mut Controls) -> Outcome {
    let mut scene = paddock::Paddock::default();
    while controls.next_frame("You are the wolf. Uses the speed.").await {
        let canvas = Canvas::new(paddock::VIEW[0], paddock::VIEW[1], controls.vectors);
        scene.motor = scene.motor.with_max_speed(controls.motor.max_speed());
        scene.wolf = canvas.mouse.unwrap_or(scene.wolf);
        controls.timed(|| if canvas.mouse.is_some() { scene.react() } else { scene.step() });
        for wall in paddock::FENCES.iter().flat_map(|fence| fence.walls()) {
            canvas.line(wall.from, wall.to, LIGHTGRAY);
            canvas.dot(wall.from, wall.radius, GRAY);
        }
        for deer in scene.deer {
            let color = if deer.is_alert { YELLOW } else { SKYBLUE };
            canvas.dot(deer.position, paddock::BODY.radius(), color);
            canvas.vector(deer.position, deer.velocity, 0.25, WHITE);
        }
        canvas.dot(scene.wolf, 0.5, RED);
        canvas.ring(scene.wolf, paddock::ALERT.enter());
    }
    Ok(())
}

async fn show_horde(controls: &mut Controls) -> Outcome {
    let mut scene = chase::Chase::new()?;
    while controls.next_frame("The player runs to your mouse, and the horde follows.").await {
        let canvas = Canvas::new([-1.0, -1.0], [37.0, 19.0], controls.vectors);
        controls.timed(|| scene.step(canvas.mouse))?;
        for wall in rooms::LEVEL {
            canvas.line(wall.from, wall.to, LIGHTGRAY);
            canvas.dot(wall.from, wall.radius, GRAY);
        }
        let [player, horde @ ..] = &scene.agents;
        for (member, agent) in horde.iter().enumerate() {
            canvas.dot(
                agent.position,
                agent.radius,
                [GREEN, SKYBLUE, VIOLET][chase::kind_of(member)],
            );
            canvas.vector(agent.position, agent.velocity, 0.25, WHITE);
        }
        canvas.dot(player.position, player.radius, RED);
    }
    Ok(())
}

async fn show_orders(controls: &mut Controls) -> Outcome {
    const SIZE: [usize; 2] = [64, 48];
    let mut scene = Orders::new(SIZE, |column, row| TileMap::Caves.is_solid(column, row))?;
    scene.add_group([8.5, 8.5], 200)?;
    let mut goal = None;
    while controls.next_frame("Click to send 200 units there. They turn green on arrival.").await {
        let canvas = Canvas::new([0.0; 2], SIZE.map(|it| it as f32), controls.vectors);
        if let Some(mouse) = canvas.mouse.filter(|_| is_mouse_button_pressed(MouseButton::Left)) {
            scene.order(0, mouse)?;
            goal = Some(mouse);
        }
        controls.timed(|| scene.step())?;
        scene.outline.iter().for_each(|wall| canvas.line(wall.from, wall.to, LIGHTGRAY));
        for agent in &scene.agents {
            canvas.dot(
                agent.position,
                agent.radius,
                if agent.has_arrived() { GREEN } else { SKYBLUE },
            );
            canvas.vector(agent.position, agent.velocity, 0.25, WHITE);
        }
        goal.inspect(|&goal| canvas.dot(goal, 0.25, RED));
    }
    Ok(())
}

async fn show_arena(controls: &mut Controls) -> Outcome {
    /// The number of frames for which an explosion is drawn.
    const FLASH: f32 = 12.0;
    let (mut scene, mut blast) = (Arena::default(), ([0.0; 2], FLASH));
    while controls.next_frame("WASD or arrows move. Space or a click explodes.").await {
        let canvas = Canvas::new(scale(arena::CORNER, -1.0), arena::CORNER, controls.vectors);
        let held = |keys: [KeyCode; 2]| f32::from(keys.into_iter().any(is_key_down));
        let stick = [
            held([KeyCode::D, KeyCode::Right]) - held([KeyCode::A, KeyCode::Left]),
            held([KeyCode::W, KeyCode::Up]) - held([KeyCode::S, KeyCode::Down]),
        ];
        let click = canvas.mouse.filter(|_| is_mouse_button_pressed(MouseButton::Left));
        if let Some(center) =
            click.or(is_key_pressed(KeyCode::Space).then_some(scene.agents[0].position))
        {
            scene.explode(center);
            blast = (center, 0.0);
        }
        controls.timed(|| scene.step(stick))?;
        if blast.1 < FLASH {
            blast.1 += 1.0;
            canvas.ring(blast.0, arena::BLAST_RADIUS * blast.1 / FLASH);
        }
        arena::LEVEL.iter().for_each(|wall| canvas.dot(wall.from, wall.radius, GRAY));
        let [player, horde @ ..] = &scene.agents;
        for agent in horde {
            let color = if agent.mass > player.mass { VIOLET } else { SKYBLUE };
            canvas.dot(
                agent.position,
                agent.radius,
                if agent.is_knocked_back() { ORANGE } else { color },
            );
            canvas.vector(agent.position, agent.velocity, 0.25, WHITE);
        }
        canvas.dot(player.position, player.radius, RED);
    }
    Ok(())
}
