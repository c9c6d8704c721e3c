//! From findings to a bucket. Nothing else decides one: not a judge, and not a caller.

use super::{Bucket, Level, Penalty, Status};
use crate::posting::Need;

#[derive(Clone, Copy, Debug)]
pub struct Findings {
    pub gates: usize,
    pub domain: Level,
    pub scope: Level,
    pub preferences: Penalty,
    pub red_flags: usize,
    pub pay: Penalty,
    pub blocked: bool,
    /// None for a verdict that came without its rows.
    pub rows: Option<RequiredRows>,
}

/// How many of the required rows have each status.
#[derive(Clone, Copy, Debug, Default)]
pub struct RequiredRows {
    pub met: usize,
    pub partial: usize,
    pub missing: usize,
}

impl RequiredRows {
    pub fn count(rows: impl IntoIterator<Item = (Need, Status)>) -> Self {
        let mut counted = Self::default();
        for (_, status) in rows.into_iter().filter(|(need, _)| *need == Need::Required) {
            counted.met += usize::from(status == Status::Met);
            counted.partial += usize::from(status == Status::Partial);
            counted.missing += usize::from(status == Status::Missing);
        }
        counted
    }

    /// The best bucket that these rows bear out.
    pub fn ceiling(self) -> Bucket {
        let unmet = self.partial + self.missing;
        match () {
            () if self.met <= self.missing || self.met < unmet => Bucket::PossibleFit,
            () if unmet > 0 => Bucket::GoodFit,
            () => Bucket::StrongFit,
        }
    }
}

impl Findings {
    pub fn demotions(&self) -> usize {
        let layers = [
            self.domain == Level::Low,
            self.scope == Level::Low,
            self.preferences.demotes(),
            self.pay.demotes(),
        ];
        self.gates + self.red_flags + layers.into_iter().filter(|&demotes| demotes).count()
    }

    pub fn bucket(&self) -> Bucket {
        let counted = match self.demotions() {
            _ if self.blocked => Bucket::NotAFit,
            0 if self.domain == Level::High && self.scope == Level::High => Bucket::StrongFit,
            0 => Bucket::GoodFit,
            1 => Bucket::PossibleFit,
            2 => Bucket::WeakFit,
            _ => Bucket::NotAFit,
        };
        self.rows
            .map_or(counted, |rows| counted.min(rows.ceiling()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: Findings = Findings {
        gates: 0,
        domain: Level::High,
        scope: Level::High,
        preferences: Penalty::None,
        red_flags: 0,
        pay: Penalty::None,
        blocked: false,
        rows: None,
    };

    fn bucket(change: fn(&mut Findings)) -> Bucket {
        let mut findings = CLEAN;
        change(&mut findings);
        findings.bucket()
    }

    #[test]
    fn each_finding_is_one_demotion() {
        assert_eq!(CLEAN.bucket(), Bucket::StrongFit);
        assert_eq!(
            bucket(|f| (f.preferences, f.pay) = (Penalty::Small, Penalty::Small)),
            Bucket::StrongFit
        );
        assert_eq!(bucket(|f| f.domain = Level::Medium), Bucket::GoodFit);
        assert_eq!(bucket(|f| f.scope = Level::Medium), Bucket::GoodFit);
        assert_eq!(bucket(|f| f.domain = Level::Low), Bucket::PossibleFit);
        assert_eq!(bucket(|f| f.scope = Level::Low), Bucket::PossibleFit);
        assert_eq!(
            bucket(|f| f.preferences = Penalty::GateLike),
            Bucket::PossibleFit
        );
        assert_eq!(
            bucket(|f| (f.gates, f.pay) = (1, Penalty::ModerateToLarge)),
            Bucket::WeakFit
        );
        assert_eq!(bucket(|f| f.red_flags = 2), Bucket::WeakFit);
        assert_eq!(bucket(|f| f.gates = 3), Bucket::NotAFit);
        assert_eq!(bucket(|f| f.blocked = true), Bucket::NotAFit);
    }

    #[test]
    fn the_bucket_is_no_better_than_the_rows_bear_out() {
        for (met, partial, missing, gates, expected) in [
            (1, 0, 0, 0, Bucket::StrongFit),
            (3, 0, 1, 0, Bucket::GoodFit),
            (2, 2, 0, 0, Bucket::GoodFit),
            (2, 3, 0, 0, Bucket::PossibleFit),
            (2, 0, 2, 0, Bucket::PossibleFit),
            (0, 0, 0, 0, Bucket::PossibleFit),
            (5, 0, 2, 2, Bucket::WeakFit),
        ] {
            let rows = Some(RequiredRows {
                met,
                partial,
                missing,
            });
            assert_eq!(
                Findings {
                    rows,
                    gates,
                    ..CLEAN
                }
                .bucket(),
                expected
            );
        }
    }
}
