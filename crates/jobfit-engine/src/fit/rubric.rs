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
}
