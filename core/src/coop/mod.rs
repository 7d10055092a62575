//! Co-op: up to eight players clear one board together, with shared lives.

mod bot;
mod game;
mod rules;
#[cfg(test)]
mod tests;
mod view;

pub use game::Coop;
