//! Colors that are legible on the dark background.

pub const BACKGROUND: &str = "#10161f";
pub const GROUND: &str = "#1a2330";
pub const LINE: &str = "#71839b";
pub const TEXT: &str = "#d5deea";
pub const WHITE: &str = "#ffffff";
pub const LIGHT_BLUE: &str = "#8ecdf7";
pub const GREEN: &str = "#4fd67a";
pub const YELLOW: &str = "#ffd24a";
pub const RED: &str = "#ff5a52";
pub const VIOLET: &str = "#c08cff";
pub const BROWN: &str = "#6b4a2b";
