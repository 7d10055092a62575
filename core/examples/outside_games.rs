//! Co-op and Sprint, compiled as the modules of another crate. So they can use only what a game of
//! your own could: the three modules below, which the `minefield` crate has too.

use minefield_core::{game, mines, packed};

#[path = "../src/coop/mod.rs"]
mod coop;
#[path = "../src/sprint/mod.rs"]
mod sprint;

fn main() {
    println!("{:?}", game::Games::none().with::<coop::Coop>().with::<sprint::Sprint>());
}
