//! The parts of a resume's line that name something without claiming it.

use std::ops::Range;

use jobfit_base::text::regex;

/// Where `text` speaks of wishes, plans, lacks, or other people's skills.
pub(super) fn disclaimed(text: &str) -> Vec<Range<usize>> {
    let before = regex!(
        r"(?xi) (?-u:\b)(
            (keen|eager|excited|willing(ness)?|want(s|ing)?|wish(es|ing)?|hop(e|es|ing)|plan(s|ning)?|intend(s|ing)?|aim(s|ing)?
                |looking|seeking|like|love|ready|happy|motivated|chance|opportunity|opportunities|goal\ is|aspir(e|es|ing)|yet)
              \ to\ ([a-z]+\ )?(learn|study|gain|explore|try|pick\ up|get\ into|move\ into|break\ into|transition|become|obtain|earn|sit|take)
          | (interest(ed)?\ in|open\ to|forward\ to|curious\ about|excited\ about)\ (learning|exploring|studying|moving|gaining|picking)
          | (interested\ in|curious\ about|aspiring|next\ up|to\ learn\ next|learning\ goals?|wish\ ?list)
          | (currently|now|am|started|just|begun|began)\ (learning|studying|pursuing|exploring|preparing)
          | (studying|preparing|revising)\ for\ (the|my|a|an)\ |working\ towards?\ (the|my|a|an)\ |pursuing\ (the|my|a|an)\ 
          | (no|without|lack|lacks|lacking|zero)\ ([a-z]+\ ){0,2}(experience|knowledge|exposure|background)\ (with|in|of|to)
          | (never|not|not\ yet|haven't|haven’t)\ (used|worked|written|touched|tried|familiar|experienced|certified|licensed)
          | (hired|recruited|sourced|screened|interviewed|placed|hiring|recruiting|sourcing)(?-u:\b)[^.;]{0,60}?
              (?-u:\b)(skilled|experienced|proficient|specialised|specialized|with\ (experience|expertise|skills))\ in
        )"
    );
    let after = regex!(
        r"(?xi) [^,;.|(]* [(,:\-\ ]+ (in\ progress|pending|expired|lapsed|planned|exam\ scheduled|not\ yet\ [a-z]+|want\ to\ learn|learning\s*\)) 
          | (?-u:\b)no\ [a-z0-9+\#]+(\ [a-z0-9+\#]+)?\ (experience|knowledge|licen[cs]e|certification)"
    );
    let clause_end = regex!(
        r"(?i)[.;!?](\s|$)|(?-u:\b)(but|however|although|though|while|after|having)(?-u:\b)|,\ (with|and\ (I|have|am|bring))(?-u:\b)"
    );
    let from_cue = before.find_iter(text).map(|cue| {
        cue.start()
            ..clause_end
                .find_at(text, cue.end())
                .map_or(text.len(), |end| end.start())
    });
    from_cue
        .chain(after.find_iter(text).map(|found| found.range()))
        .collect()
}

/// Whether the credential at `span` of a sentence stands for a colleague who holds it: "assisted
/// the registered nurse".
pub(super) fn names_a_colleague(text: &str, span: Range<usize>) -> bool {
    let worked_beside = regex!(
        r"(?xi-u) \b(
            (assist|help|support|aid|shadow|supervis|manag|recruit|hir|schedul|train|notif|alert)(e|es|s|ed|ing|y|ied)?
          | (work|liais|partner|collaborat|coordinat|consult|communicat)[a-z]*\ ([a-z]+\ )?with
          | (report|escalat|refer|relay|assistant)[a-z]*\ ([a-z]+\ ){0,4}to
          | alongside|under|(supervision|direction|guidance)\ of|(supervised|directed|delegated|reviewed)\ by
        )\ ((a|an|the|our|two|three|four|five|[0-9]+|senior|supervising|team\ of|[a-z]+s(,|\ and))\ ){0,3}$"
    );
    let is_plural = regex!(
        r"(?-u)([A-Z]|nurse|accountant|engineer|worker|electrician|teacher|therapist|pharmacist)s$"
    );
    is_plural.is_match(&text[span.clone()]) || worked_beside.is_match(&text[..span.start])
}

/// Whether `span` is a bracketed abbreviation of the words before it: "cost per acquisition (CPA)".
/// Those words say what is meant, and are read on their own.
pub(super) fn abbreviates(text: &str, span: Range<usize>) -> bool {
    let Some(before) = text[..span.start].strip_suffix('(') else {
        return false;
    };
    let mut initials = before
        .split_whitespace()
        .rev()
        .filter_map(|word| word.chars().next());
    text[span].chars().rev().all(|letter| {
        initials
            .next()
            .is_some_and(|initial| initial.eq_ignore_ascii_case(&letter))
    })
}

#[cfg(test)]
mod tests {
    use super::{abbreviates, disclaimed, names_a_colleague};

    #[test]
    fn a_spelled_out_abbreviation_means_what_was_spelled_out() {
        let is_spelled_out = |text: &str| {
            text.find("CPA")
                .is_some_and(|at| abbreviates(text, at..at + 3))
        };
        assert!(
            is_spelled_out("Cut the cost per action (CPA)")
                && !is_spelled_out("Signed audits as an accountant (CPA)")
        );
    }

    #[test]
    fn a_colleagues_credential_is_not_ones_own() {
        let of_colleague = |text: &str| {
            text.find("CPA")
                .map(|at| names_a_colleague(text, at..at + 3))
        };
        for text in [
            "Assisted the CPA at year end",
            "Worked closely with a CPA",
            "Filed returns under the direction of a CPA",
        ] {
            assert_eq!(of_colleague(text), Some(true), "{text}");
        }
        for text in [
            "Earned the CPA in 2020",
            "Accountant with CPA",
            "Signed returns as a CPA",
        ] {
            assert_eq!(of_colleague(text), Some(false), "{text}");
        }
    }

    fn claims(text: &str, word: &str) -> bool {
        let at = text.find(word).unwrap();
        !disclaimed(text).iter().any(|span| span.contains(&at))
    }

    #[test]
    fn wishes_plans_and_lacks_are_no_claim() {
        for text in [
            "Keen to learn Rust.",
            "I hope to soon pick up Go and Rust",
            "Currently studying for the Rust exam",
            "No production experience with Rust",
            "No Rust experience yet",
            "Have never used Rust",
            "Rust certificate (in progress)",
            "Recruited twelve engineers skilled in Rust",
        ] {
            assert!(!claims(text, "Rust"), "{text}");
        }
    }

    #[test]
    fn the_rest_of_the_line_still_counts() {
        for text in [
            "Wrote Rust daily; keen to learn Zig",
            "Eager to learn Zig, but I ship Rust",
            "Machine learning services in Rust",
            "Cut downtime to zero with Rust",
            "Rust, Zig (in progress)",
            "Learned Rust and shipped it",
        ] {
            assert!(claims(text, "Rust"), "{text}");
        }
    }
}
