//! Setting up a project, and checking a set-up.

mod doctor;
mod init;

pub(crate) use self::{
    doctor::{Check, Health, doctor},
    init::{InitStep, init},
};
