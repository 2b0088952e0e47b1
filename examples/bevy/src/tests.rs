//! Runs the program's steering systems without a window.

use std::time::Duration;

use bevy::time::TimeUpdateStrategy;

use super::*;

/// Adding this to a unit moves it to another archetype, which changes the order of queries.
#[derive(Component)]
struct Selected;

#[test]
fn units_cross_the_level_without_contact_and_stop() -> Result {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins)
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_millis(20)))
        .insert_resource(Level::new()?)
        .add_systems(Startup, spawn_units)
        .add_systems(FixedUpdate, (follow_field, move_units).chain())
        .update();
    let mut query = app.world_mut().query::<(Entity, &Unit)>();
    let units: Vec<Entity> = query.iter(app.world()).map(|(entity, _)| entity).collect();
    assert_eq!(units.len(), UNITS);
    let positions = |app: &App| -> Vec<Vec2> {
        units
            .iter()
            .map(|&unit| app.world().get::<Transform>(unit).unwrap().translation.xy())
            .collect()
    };

    for goal in [vec2(33.0, 5.0), vec2(7.0, 10.0)] {
        app.world_mut().resource_mut::<Level>().send_units_to(goal)?;
        for frame in 0..4500 {
            app.world_mut().entity_mut(units[frame % UNITS]).insert(Selected);
            app.world_mut().entity_mut(units[frame * 7 % UNITS]).remove::<Selected>();
            let before = positions(&app);
            app.update();
            let after = positions(&app);
            for (index, position) in after.iter().enumerate() {
                assert!(position.distance(before[index]) < 0.2, "a unit got another's result");
                let is_clear = |other: &Vec2| position.distance(*other) >= 2.0 * RADIUS;
                assert!(frame % 10 != 0 || after[..index].iter().all(is_clear));
            }
        }
        for (_, Unit(agent)) in query.iter(app.world()) {
            assert!(agent.has_arrived() && agent.velocity.length() < 0.01, "{agent:?}");
            assert!(agent.position.distance(goal) < 12.0, "{agent:?}");
        }
    }
    Ok(())
}
