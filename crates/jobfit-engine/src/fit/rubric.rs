//! From findings to a bucket. Nothing else decides one: not a judge, and not a caller.

use super::{Bucket, Level, Penalty};

#[derive(Clone, Copy, Debug)]
pub struct Findings {
    pub gates: usize,
    pub domain: Level,
    pub scope: Level,
    pub preferences: Penalty,
    pub red_flags: usize,
    pub pay: Penalty,
    pub blocked: bool,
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
        match self.demotions() {
            _ if self.blocked => Bucket::NotAFit,
            0 if self.domain == Level::High && self.scope == Level::High => Bucket::StrongFit,
            0 => Bucket::GoodFit,
            1 => Bucket::PossibleFit,
            2 => Bucket::WeakFit,
            _ => Bucket::NotAFit,
        }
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
    };

    #[test]
    fn each_finding_is_one_demotion() {
        for (findings, bucket) in [
            (CLEAN, Bucket::StrongFit),
            (
                Findings {
                    preferences: Penalty::Small,
                    pay: Penalty::Small,
                    ..CLEAN
                },
                Bucket::StrongFit,
            ),
            (
                Findings {
                    domain: Level::Medium,
                    ..CLEAN
                },
                Bucket::GoodFit,
            ),
            (
                Findings {
                    scope: Level::Medium,
                    ..CLEAN
                },
                Bucket::GoodFit,
            ),
            (
                Findings {
                    domain: Level::Low,
                    ..CLEAN
                },
                Bucket::PossibleFit,
            ),
            (
                Findings {
                    scope: Level::Low,
                    ..CLEAN
                },
                Bucket::PossibleFit,
            ),
            (
                Findings {
                    preferences: Penalty::GateLike,
                    ..CLEAN
                },
                Bucket::PossibleFit,
            ),
            (
                Findings {
                    gates: 1,
                    pay: Penalty::ModerateToLarge,
                    ..CLEAN
                },
                Bucket::WeakFit,
            ),
            (
                Findings {
                    red_flags: 2,
                    ..CLEAN
                },
                Bucket::WeakFit,
            ),
            (Findings { gates: 3, ..CLEAN }, Bucket::NotAFit),
            (
                Findings {
                    blocked: true,
                    ..CLEAN
                },
                Bucket::NotAFit,
            ),
        ] {
            assert_eq!(findings.bucket(), bucket, "{findings:?}");
        }
    }
}
