//! Where resumes, pools, applications and scans are kept. All of the SQL is here.

#[cfg(test)]
mod contract;
pub(crate) mod db;
pub(crate) mod scans;
pub(crate) mod tracking;
pub(crate) mod vectors;

/// 32 hex digits in the groups of a UUID.
fn dashed_uuid(hex: &str) -> String {
    let groups = [0..8, 8..12, 12..16, 16..20, 20..32];
    groups.map(|group| &hex[group]).join("-")
}
