//! Inputs that once made a target fail.
