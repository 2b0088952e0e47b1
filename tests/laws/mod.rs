//! What must hold for any input. Property tests and fuzz targets both run these laws.
//!
//! A law draws its arguments from a stream of floats, and panics if it is broken.

pub mod among_walls;
#[cfg(feature = "micromath")]
pub mod approx;
pub mod arithmetic;
pub mod arrive;
pub mod avoid_agents;
pub mod avoid_obstacles;
pub mod batch;
pub mod combine;
pub mod cone;
pub mod contact;
pub mod contain;
pub mod crowd;
pub mod draw;
pub mod edge_rule;
pub mod fences;
pub mod finite;
pub mod flee_along_wall;
pub mod flocking;
pub mod motor;
pub mod oracle;
pub mod path;
pub mod pursue;
pub mod sense;
pub mod steering;
pub mod symmetry;
pub mod traffic;
pub mod veer;
pub mod walls;
pub mod wander;
pub mod wheels;

/// Calls a macro with every law, as `module::law`.
macro_rules! with_every_law {
    ($callback:ident) => {
        $callback! {
            arithmetic::offset_and_distance_match_f64,
            arithmetic::length_and_direction_match_f64,
            arithmetic::scale_and_truncate_match_f64,
            arithmetic::flatten_zeroes_only_the_height,
            arithmetic::headings_match_f64,
            #[cfg(feature = "micromath")] approx::lengths_and_directions_err_on_the_safe_side,
            #[cfg(feature = "micromath")] approx::steerings_are_near_and_keep_their_cap,
            #[cfg(feature = "micromath")] approx::headings_are_near,
            steering::seek_and_flee_match_f64,
            steering::capped_steerings_match_f64,
            steering::desired_velocities_match_f64,
            combine::chain_matches_f64,
            combine::switch_matches_f64,
            combine::switch_never_rises,
            motor::drive_matches_f64,
            edge_rule::holds_for_any_step,
            edge_rule::holds_for_a_step_aimed_at_an_edge,
            sense::vision_matches_f64,
            sense::nearest_matches_f64,
            sense::wrap_matches_f64,
            sense::health_scales_and_stays_in_range,
            sense::timer_keeps_its_rate,
            flocking::urges_match_f64,
            flocking::escape_matches_f64,
            flocking::bubbles_match_f64,
            flocking::turn_matches_f64,
            flocking::flocks_turn_move_and_scale_with_the_scene,
            crowd::neighbors_and_nearest_match_all_pairs,
            crowd::flock_and_escape_match_all_pairs,
            crowd::bubbles_match_all_pairs,
            crowd::any_number_of_threads_gives_identical_results,
            combine::weighted_sum_and_priority_match_f64,
            combine::sums_turn_and_scale_with_the_scene,
            arrive::arrive_matches_f64,
            arrive::arrive_turns_moves_and_scales_with_the_scene,
            pursue::pursuit_meets_the_quarry,
            pursue::pursuit_turns_moves_and_scales_with_the_scene,
            veer::veer_keeps_the_speed_and_clears_its_cone,
            veer::veer_turns_moves_and_scales_with_the_scene,
            avoid_obstacles::a_detour_keeps_the_speed_and_clears_the_obstacle,
            avoid_obstacles::a_detour_turns_moves_and_scales_with_the_scene,
            avoid_agents::closest_approach_matches_f64,
            avoid_agents::a_sidestep_turns_moves_and_scales_with_the_scene,
            path::a_path_turns_moves_and_scales_with_the_scene,
            wander::wander_turns_and_scales_with_the_scene,
            contain::containment_turns_moves_and_scales_with_the_scene,
            flee_along_wall::flight_along_a_wall_turns_moves_and_scales_with_the_scene,
            walls::hold_for_any_step,
            walls::hold_for_aimed_and_grazing_steps,
            walls::hold_for_an_index_as_for_a_scan,
            walls::hold_for_upright_walls_as_for_flat_ones,
            fences::hold_for_every_point_exactly,
            fences::hold_for_a_step_on_either_side,
            among_walls::steering_among_walls_keeps_its_speed_limit,
            among_walls::steering_among_walls_leaves_room_to_stop,
            among_walls::steering_among_walls_turns_moves_and_scales_with_the_scene,
            traffic::nobody_touches_whatever_the_numbers,
            traffic::nobody_touches_or_breaks_a_motor_in_a_crush,
            traffic::nobody_touches_through_knocks_and_bad_data,
            traffic::nobody_is_pressed_through_a_fence,
            traffic::nobody_near_leaves_the_motor_to_drive,
            traffic::nobody_differs_in_a_batch_or_on_threads,
            wheels::commands_keep_their_limits_whatever_the_numbers,
            wheels::drive_matches_f64_on_wheels,
            wheels::arrive_on_wheels_leaves_an_arc_to_the_target,
            wheels::advance_follows_the_exact_arc,
            wheels::wheel_speeds_and_the_steering_angle_keep_the_curve,
            wheels::a_body_that_can_stop_is_never_driven_into_a_wall,
            wheels::a_slot_matches_f64,
            wheels::a_slot_keeps_the_speed_limit_and_refuses_bad_data,
            wheels::wheels_turn_move_and_scale_with_the_scene,
            batch::equals_scalar,
            batch::moves_as_scalar,
            finite::every_call_gives_finite_results,
            symmetry::core_turns_moves_and_scales_with_the_scene,
        }
    };
}
pub(crate) use with_every_law;
