//! Behaviour that sprite systems commonly get wrong.
