mod errors;
mod goals;
mod terrain;

use steermath::checked;
use steermath::flow::Layout;

const SQUARE: Layout = checked!(Layout::new([0.0, 0.0], 1.0, 20, 20));
