//! Counts what each client has used, in bounded memory.

use std::{
    collections::HashMap,
    net::{IpAddr, Ipv4Addr, Ipv6Addr},
    sync::{Mutex, PoisonError},
    time::{Duration, Instant},
};

/// Past this many in one period, new clients share one count.
const MAX_CLIENTS: usize = 50_000;

/// An IPv4 address or an IPv6 /64, since one customer has all of a /64.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ClientAddress(IpAddr);

impl ClientAddress {
    /// Stands for the caller on stdio, and for all clients that the table has no room for.
    pub const UNKNOWN: Self = Self(IpAddr::V4(Ipv4Addr::UNSPECIFIED));

    pub fn at(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

pub(super) struct Quota {
    limit: u32,
    period: Duration,
    used: Mutex<(Instant, HashMap<ClientAddress, u32>)>,
}

impl Quota {
    /// A `limit` of 0 means no limit.
    pub fn per_minute(limit: u32) -> Self {
        let limit = if limit == 0 { u32::MAX } else { limit };
        Self::new(limit, Duration::from_secs(60))
    }

    pub fn per_day(limit: u32) -> Self {
        Self::new(limit, Duration::from_secs(24 * 3600))
    }

    fn new(limit: u32, period: Duration) -> Self {
        Self {
            limit,
            period,
            used: Mutex::new((Instant::now(), HashMap::new())),
        }
    }

    /// Counts one use, or says how long the client has to wait.
    pub fn take(&self, client: ClientAddress) -> Result<(), Duration> {
        self.take_at(client, Instant::now())
    }

    fn take_at(&self, mut client: ClientAddress, now: Instant) -> Result<(), Duration> {
        let (since, counts) = &mut *self.used.lock().unwrap_or_else(PoisonError::into_inner);
        if now >= *since + self.period {
            *since = now;
            *counts = HashMap::new();
        }
        if counts.len() >= MAX_CLIENTS && !counts.contains_key(&client) {
            client = ClientAddress::UNKNOWN;
        }
        let count = counts.entry(client).or_default();
        *count = count.saturating_add(1);
        if *count <= self.limit {
            Ok(())
        } else {
            Err(*since + self.period - now)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_network_has_its_own_count_until_the_period_ends() {
        let (quota, now) = (Quota::per_minute(1), Instant::now());
        let take = |address: &str, seconds| {
            let client = ClientAddress::at(address.parse().unwrap());
            quota.take_at(client, now + Duration::from_secs(seconds))
        };
        let first = [
            "2001:db8::1",
            "2001:db8::2",
            "2001:db8:1::1",
            "192.0.2.1",
            "::ffff:192.0.2.1",
        ]
        .map(|at| take(at, 0).is_ok());
        assert_eq!(first, [true, false, true, true, false]);
        assert!(take("192.0.2.1", 60).is_ok());
    }

    #[test]
    fn a_crowd_cannot_grow_the_table() {
        let quota = Quota::per_day(1);
        let crowd = (1..60_000).map(|number| ClientAddress::at(Ipv4Addr::from_bits(number).into()));
        let admitted = crowd.filter(|&client| quota.take(client).is_ok()).count();
        assert_eq!(admitted, MAX_CLIENTS + 1);
        assert_eq!(quota.used.lock().unwrap().1.len(), MAX_CLIENTS + 1);
    }
}
