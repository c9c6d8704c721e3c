//! Prompts: the everyday requests, worded so that a model calls the right tools in the right order.

use jobfit_base::text::fence::{Untrusted, escape_tags};
use rmcp::{
    ErrorData,
    model::{GetPromptRequestParams, GetPromptResult, Prompt, PromptArgument, PromptMessage, Role},
};

use super::tool::ToolEntry;
use crate::services::sources::is_url;

const POSTING: &str = "posting";

struct PromptTemplate {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    /// Without this tool the prompt is not offered.
    tool: &'static str,
    takes_posting: bool,
    /// Pairs of a tool and a paragraph. A paragraph is left out if its tool is off.
    steps: &'static [(&'static str, &'static str)],
}

const TEMPLATES: [PromptTemplate; 2] = [
    PromptTemplate {
        name: "assess_this_job",
        title: "Assess this job",
        description: "Judge one posting against your resume, with quotes, and offer to track it",
        tool: "evaluate_fit",
        takes_posting: true,
        steps: &[
            (
                "evaluate_fit",
                "Assess this job for me with evaluate_fit. If no resume is stored, ask me for \
                 mine first.",
            ),
            (
                "evaluate_fit",
                "Start with the bucket and the deciding reason. Then give any blockers and red \
                 flags, what I lack, and my best evidence in the resume's own words. Claim \
                 nothing that the resume does not show, and say which rows are `doubtful`.",
            ),
            (
                "search_resume",
                "If a requirement seems misjudged, look with search_resume, and call evaluate_fit \
                 again with `corrections` that quote what you found.",
            ),
            (
                "track_job",
                "Ask whether I want to track it. If so, call track_job and tell me of any \
                 duplicate warning.",
            ),
        ],
    },
    PromptTemplate {
        name: "what_needs_me_today",
        title: "What needs me today",
        description: "Offers to answer, follow-ups that are due and good jobs that you have not \
                      applied for",
        tool: "review_search",
        takes_posting: false,
        steps: &[
            (
                "review_search",
                "What needs me today in my job search? Call review_search and give me a short \
                 list: offers, then follow-ups with the days of silence, then good jobs to apply \
                 for. Say how many have gone quiet, and end with one line on the funnel. If \
                 nothing is due, say when the next follow-up is.",
            ),
            (
                "get_application",
                "For a follow-up, get_application has my notes and whom I last spoke to.",
            ),
            (
                "update_status",
                "Change nothing unasked. When I tell you what happened, record it: a status with \
                 update_status, and a follow-up as a contact with edit_application, which \
                 restarts the count.",
            ),
        ],
    },
];

pub(super) fn list(tools: &[ToolEntry]) -> Vec<Prompt> {
    let prompt = |template: &PromptTemplate| {
        let posting = PromptArgument::new(POSTING)
            .with_description("Its address or its text")
            .with_required(false);
        let arguments = template.takes_posting.then(|| vec![posting]);
        Prompt::new(template.name, Some(template.description), arguments).with_title(template.title)
    };
    offered(tools).map(prompt).collect()
}

pub(super) fn get(
    request: GetPromptRequestParams,
    tools: &[ToolEntry],
) -> Result<GetPromptResult, ErrorData> {
    let Some(template) = offered(tools).find(|template| template.name == request.name) else {
        let message = format!("there is no prompt `{}`", escape_tags(&request.name));
        return Err(ErrorData::invalid_params(message, None));
    };
    let steps = template.steps.iter().filter(|(tool, _)| has(tools, tool));
    let mut paragraphs: Vec<_> = steps.map(|(_, step)| (*step).to_owned()).collect();
    if template.takes_posting {
        let arguments = request.arguments.unwrap_or_default();
        let given = arguments.get(POSTING).and_then(|value| value.as_str());
        paragraphs.push(posting(given));
    }
    let message = PromptMessage::new_text(Role::User, paragraphs.join("\n\n"));
    Ok(GetPromptResult::new(vec![message]).with_description(template.description))
}

fn posting(given: Option<&str>) -> String {
    match given.map(str::trim).filter(|given| !given.is_empty()) {
        None => "The posting is the one that we are talking about. If there is none, ask me for \
                 it."
        .to_owned(),
        Some(url) if is_url(url) && !url.contains(char::is_whitespace) => {
            format!("The posting is at {}", escape_tags(url))
        }
        Some(text) => Untrusted::posting(text).with_notice(),
    }
}

fn offered(tools: &[ToolEntry]) -> impl Iterator<Item = &'static PromptTemplate> {
    TEMPLATES
        .iter()
        .filter(|template| has(tools, template.tool))
}

fn has(tools: &[ToolEntry], name: &str) -> bool {
    tools.iter().any(|tool| tool.name() == name)
}
