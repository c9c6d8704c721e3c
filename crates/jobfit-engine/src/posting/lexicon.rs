//! Word tables that more than one step of reading needs.

use super::words::Phrases;

/// Words that cannot end a list item.
pub(super) static LINKING: Phrases = Phrases::new(
    "a, an, the, and, or, of, in, on, at, to, for, with, by, from, as, is, are, be, our, your, \
     their, its, including, like, within, across, using, between, into, via, have, has, possess, \
     least, than, but, per, this, that, about, both, either, over, under, through",
);

/// First words of a requirement that hardly ever begin anything else.
pub(super) static ASKS: Phrases = Phrases::new(
    "ability, able, must, proficien*, familiar*, proven, demonstrated, demonstrable, excellent, \
     strong, exceptional, outstanding, solid, willing*, bachelor*, master's, masters, \
     associate's, minimum, knowledge*, experience, experienced, expertise, understanding, fluen*, \
     comfortable, comfort, prior, previous, valid, passion*, possess*, superior, skilled, adept, \
     capable, capability, capacity, eager*, extensive, thorough, highly, competen*, exposure, \
     background, aptitude, bilingual, desire, enthusias*, commitment, attention, certified, \
     licensed, licensure, certification*, degree, possession, completion, exp",
);

/// First words of a requirement that may also begin something else.
pub(super) static MAY_ASK: Phrases = Phrases::new(
    "good, great, deep, basic, advanced, expert, effective, working knowledge, hands on, track \
     record, high school, high level, high degree, at least, current, active, self, detail, team \
     player, organized, organised, motivated, positive, reliable, dependable, flexible, \
     flexibility, availability, available, interest, interested, curious, curiosity, keen, sound, \
     significant, substantial, relevant, practical, professional experience, general knowledge, \
     in depth, intermediate, well, mastery, command, grasp, awareness, graduate, graduation, \
     eligible, eligibility, authorized, authorization, legally, native, analytical, creative, \
     proactive, adaptab*, bias, history, evidence, enjoy*, love*, thrive*, excited, driven, \
     committed, confident, open to, openness, readiness, currently, direct experience, recent, \
     some, clear, clean, genuine, natural, high, independent, results, energetic, friendly, \
     collaborative, meticulous, resourceful, strategic, entrepreneurial, portfolio, have, has, \
     can, know, knows, understand, understands, are, is",
);

static ACTIONS: Phrases = Phrases::new(
    "accept, achieve, act, adhere, administer, advise, advocate, align, analyse, analyze, answer, \
     apply, approve, architect, arrange, assemble, assess, assign, assist, attend, audit, author, \
     automate, build, calculate, carry, champion, check, clean, close, coach, collaborate, \
     collect, communicate, compile, complete, comply, conduct, configure, consult, contribute, \
     cook, coordinate, counsel, craft, create, cultivate, debug, define, deliver, deploy, design, \
     determine, develop, diagnose, direct, distribute, document, draft, drive, edit, educate, \
     enforce, engage, enhance, ensure, enter, escalate, establish, evaluate, examine, execute, \
     expand, explain, explore, facilitate, file, follow, foster, gather, generate, greet, grow, \
     guide, handle, help, hire, identify, implement, improve, inform, initiate, inspect, install, \
     instruct, integrate, interact, interface, interpret, investigate, keep, launch, lead, \
     leverage, liaise, load, maintain, make, manage, measure, meet, mentor, monitor, negotiate, \
     notify, observe, obtain, onboard, operate, optimise, optimize, order, organise, organize, \
     oversee, own, participate, partner, perform, pick, plan, prepare, present, prioritize, \
     process, produce, promote, propose, prototype, provide, receive, recommend, reconcile, \
     record, recruit, refine, remove, repair, report, represent, research, resolve, respond, \
     review, run, scale, schedule, sell, serve, set, shape, ship, solve, source, spearhead, stay, \
     stock, streamline, submit, supervise, support, take, teach, test, track, train, translate, \
     transport, troubleshoot, understand, unload, update, uphold, use, utilise, utilize, \
     validate, verify, visit, work, write",
);

/// Whether `word` is a verb of the kind that opens a duty: "plan", "plans" or "planning".
pub(super) fn is_action(word: &str) -> bool {
    let word = word.to_lowercase();
    let undoubled = |stem: &str| {
        stem.char_indices()
            .last()
            .is_some_and(|(last, _)| ACTIONS.lists(&stem[..last]))
    };
    ACTIONS.lists(&word)
        || ["s", "es"]
            .iter()
            .filter_map(|ending| word.strip_suffix(ending))
            .any(|stem| ACTIONS.lists(stem))
        || word
            .strip_suffix("ies")
            .is_some_and(|stem| ACTIONS.lists(&format!("{stem}y")))
        || word.strip_suffix("ing").is_some_and(|stem| {
            ACTIONS.lists(stem) || ACTIONS.lists(&format!("{stem}e")) || undoubled(stem)
        })
}

/// The value of a number in digits or of a small one in words.
pub(super) fn number(word: &str) -> Option<f32> {
    const NAMES: &str = "zero one two three four five six seven eight nine ten eleven twelve \
                         thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    let word = word.trim_end_matches('+');
    if word.starts_with(|c: char| c.is_ascii_digit()) {
        return word.parse().ok().filter(|value: &f32| value.is_finite());
    }
    NAMES
        .split(' ')
        .position(|name| name == word)
        .map(|value| value as f32)
}

/// Nouns that end job titles.
pub(super) static JOB_NOUNS: Phrases = Phrases::new(
    "engineer, developer, manager, analyst, specialist, coordinator, director, assistant, \
     associate, designer, generalist, nurse, rn, technician, tech, representative, consultant, \
     administrator, officer, lead, intern, accountant, driver, clerk, supervisor, scientist, \
     architect, attorney, counsel, therapist, teacher, operator, executive, agent, advisor, \
     recruiter, writer, editor, mechanic, electrician, chef, cook, cashier, worker, head, \
     president, vp, paralegal, receptionist, researcher, programmer, physician, pharmacist, \
     bookkeeper, controller, planner, buyer, inspector, instructor, aide, welder, plumber, \
     carpenter, machinist, barista, server, producer, strategist",
);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn verbs_are_known_in_their_usual_forms() {
        for word in [
            "Plan", "plans", "planning", "coaches", "verifies", "Managing",
        ] {
            assert!(is_action(word), "{word}");
        }
        for word in ["planet", "ing", "s", "nursing"] {
            assert!(!is_action(word), "{word}");
        }
    }
}
