//! Rankings and pools.

use std::collections::BTreeMap;

use jobfit_base::text::{count, shorten};
use jobfit_engine::posting::Need;

use super::{Printout, Tone, plain, verdict::bucket_tone};
use crate::{
    app::{
        DeletedFromPool, JobRequirements, MemberChange, PoolChange, PoolMembers, Pools,
        RankedCandidate, Ranking,
    },
    frontend::report::{Reports, flag_names, overview, tally},
};

/// How many candidates the terminal shows. The reports list them all.
const SHOWN: usize = 20;
const NAME_CHARS: usize = 32;

pub(crate) fn ranking(out: &mut Printout, ranking: &Ranking, reports: &Reports) {
    let row = |candidate: &RankedCandidate| {
        let file = (!ranking.blind).then(|| candidate.file_name());
        [
            (Tone::Faint, format!("{:>2}", candidate.rank)),
            (Tone::Plain, format!("{:>5.1}", candidate.score)),
            (bucket_tone(candidate.bucket), candidate.bucket.to_string()),
            (Tone::Strong, shorten(candidate.heading(), NAME_CHARS)),
            (Tone::Plain, tally(candidate, Need::Required)),
            (Tone::Doubtful, in_doubt(candidate)),
            (Tone::Faint, file.unwrap_or_default().to_owned()),
            (Tone::Doubtful, flag_names(candidate).join("; ")),
        ]
    };
    if !ranking.candidates.is_empty() {
        let file = if ranking.blind { "" } else { "FILE" };
        let header = [
            " #",
            "SCORE",
            "FIT",
            "CANDIDATE",
            "REQUIRED",
            "IN DOUBT",
            file,
            "",
        ];
        out.table(header, ranking.candidates.iter().take(SHOWN).map(row));
        if ranking.candidates.len() > SHOWN {
            let more = ranking.candidates.len() - SHOWN;
            out.faint(&format!("… and {more} more in the reports."));
        }
        out.blank();
    }
    out.plain(&overview(ranking));
    for file in ranking.unreadable.iter().take(SHOWN) {
        let why = format!("{}: {}", file.source, file.error);
        out.tagged(Tone::Doubtful, "set aside: ", &why);
    }
    out.warnings(&ranking.warnings);
    out.faint(ranking.notice);
    out.blank();
    out.field("HTML", &reports.html);
    out.field("Markdown", &reports.markdown);
    out.field("CSV", &reports.csv);
    out.field("JSON", &reports.json);
}

fn in_doubt(candidate: &RankedCandidate) -> String {
    match candidate.doubtful.len() {
        0 => String::new(),
        rows => count(rows, "row"),
    }
}

pub(crate) fn saved(out: &mut Printout, file: &str, job: &JobRequirements) {
    let requirements = count(job.requirements.len(), "requirement");
    let summary = format!("{requirements} to {file}. Edit it, then give it as --job.");
    out.tagged(Tone::Good, "Saved ", &summary);
    out.warnings(&job.warnings);
}

pub(crate) fn change(out: &mut Printout, source: &str, change: &PoolChange) {
    let resume = format!("`{}` ({source})", change.resume_id);
    out.tagged(Tone::Good, &format!("{:<8}", change.change), &resume);
}

pub(crate) fn ingested(
    out: &mut Printout,
    pool: &str,
    changes: &BTreeMap<MemberChange, usize>,
    failed: usize,
) {
    let mut parts: Vec<_> = changes
        .iter()
        .map(|(change, files)| format!("{files} {change}"))
        .collect();
    parts.extend((failed > 0).then(|| format!("{failed} not read")));
    out.plain(&format!("Pool `{pool}`: {}.", parts.join(", ")));
}

pub(crate) fn pools(out: &mut Printout, Pools { pools }: &Pools) {
    if pools.is_empty() {
        return out.plain("No pool is stored. Add one with `jobfit ingest --pool NAME DIR`.");
    }
    let rows = pools.iter().map(|pool| {
        let name = (Tone::Strong, pool.name.clone());
        [name, plain(pool.people), plain(pool.unreadable)]
    });
    out.table(["POOL", "PEOPLE", "UNREADABLE"], rows);
}

pub(crate) fn members(out: &mut Printout, pool: &PoolMembers) {
    let rows = pool.members.iter().map(|member| {
        let fault = member.error.as_ref().map_or("", |_| "unreadable");
        [
            (Tone::Strong, member.resume_id.clone()),
            (Tone::Plain, member.ingested_at.clone()),
            (Tone::Plain, member.source.clone()),
            (Tone::Doubtful, fault.to_owned()),
        ]
    });
    out.table(["ID", "INGESTED", "FROM", ""], rows);
}

pub(crate) fn deleted(out: &mut Printout, DeletedFromPool { pool, deleted }: &DeletedFromPool) {
    let resumes = count(deleted.len(), "resume");
    out.plain(&format!("Deleted {resumes} from the pool `{pool}`."));
    out.faint(
        "The original files and earlier reports are not touched. A file that is ingested again \
         comes back.",
    );
}
