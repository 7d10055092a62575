//! Sprint: up to eight players each clear their own copy of one board, and the fastest wins.

mod bot;
mod game;
mod rules;
#[cfg(test)]
mod tests;
mod view;

pub use game::Sprint;
