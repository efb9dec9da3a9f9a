//! Behaviour that sprite systems commonly get wrong, each with the right values.

mod any_color;
mod atlas;
mod color;
mod creator;
mod effects;
mod faces;
mod factions;
mod frames;
mod light;
mod names;
mod order;
mod outline;
mod painted;
mod poses;
mod rebaking;
mod remembered;
mod riders;
mod scene;
mod stage;
mod store;
mod taking_off;
mod three_ways;
mod time;
mod uneven;
mod validation;
mod wardrobe;
