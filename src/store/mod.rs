//! Where resumes, pools, applications and scans are kept. All of the SQL is here.

#[cfg(test)]
mod contract;
pub(crate) mod db;
pub(crate) mod scans;
pub(crate) mod tracking;
pub(crate) mod vectors;
