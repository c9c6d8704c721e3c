//! Where resumes, pools and applications are kept. All of the SQL is here.

#[cfg(test)]
mod contract;
pub(crate) mod db;
pub(crate) mod tracking;
pub(crate) mod vectors;
