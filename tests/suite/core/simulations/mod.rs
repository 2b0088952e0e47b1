mod batch_recipes;
mod prey;
pub mod recipes;
mod settling;
