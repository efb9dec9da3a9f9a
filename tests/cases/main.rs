//! Behaviour that sprite systems commonly get wrong, each with the right values.

mod atlas;
mod color;
mod creator;
mod effects;
mod frames;
mod names;
mod order;
mod outline;
mod poses;
mod remembered;
mod scene;
mod stage;
mod store;
mod taking_off;
mod three_ways;
mod time;
mod validation;
mod wardrobe;
