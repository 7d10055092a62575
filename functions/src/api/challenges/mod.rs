//! The handlers of challenges and tournaments. An attempt is created as a game.

mod body;
mod changing;
mod creating;
mod input;
mod reading;

pub(crate) use changing::update_challenge;
pub(crate) use creating::create_challenge;
pub(crate) use reading::{get_challenge, list_challenges};
