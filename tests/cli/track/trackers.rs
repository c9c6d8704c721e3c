//! Runs one test against each back end.

use serde_json::Value;

use crate::support::{Arguments, RESUME, Sandbox, column};

/// Makes each `fn name(sandbox: &Sandbox)` two tests, `name::sqlite` and `name::notion`.
macro_rules! on_both_trackers {
    ($($name:ident),+ $(,)?) => {$(
        mod $name {
            #[test]
            fn sqlite() {
                super::$name(&crate::support::Sandbox::new());
            }

            #[test]
            fn notion() {
                let (_notion, sandbox) = crate::notion::in_notion();
                super::$name(&sandbox);
            }
        }
    )+};
}
pub(super) use on_both_trackers;

pub(super) const ADVERT: &str = "Backend Engineer
Company: Fernway
Location: Leeds

Fernway plans delivery rounds for four hundred bakeries, and its small platform team keeps the vans moving from three
in the morning. You will own the services that turn last night's orders into routes, invoices and flour forecasts.

Responsibilities
- Design and run the ordering and billing services
- Share a calm on-call rota with five colleagues
- Visit a bakery each quarter to see the product in use

Requirements
- Experience with Kubernetes
- Experience with relational databases
- Experience with Python
";

pub(super) fn track(sandbox: &Sandbox, args: impl Arguments) -> Value {
    sandbox.json(&[vec!["track"], args.words()].concat())
}

pub(super) fn id(result: &Value) -> String {
    result["job_id"]
        .as_str()
        .unwrap_or_else(|| panic!("no job_id in {result}"))
        .to_owned()
}

pub(super) fn add(sandbox: &Sandbox, company: &str, role: &str) -> String {
    id(&track(sandbox, &["add", company, role]))
}

/// What `evaluate --track` says of the row for a posting with this `text`.
pub(super) fn evaluate(sandbox: &Sandbox, text: &str, flags: &[&str]) -> Value {
    let resume = sandbox.write("sam.txt", RESUME);
    let posting = sandbox.write("posting.txt", text);
    sandbox.json(&[&["evaluate", posting, "--resume", resume, "--track"], flags].concat())
        ["application"]
        .take()
}

pub(super) fn evaluate_at(sandbox: &Sandbox, text: &str, link: &str) -> Value {
    evaluate(sandbox, text, &["--url", link])
}

/// The companies that `track list` gives, in its order.
pub(super) fn listed(sandbox: &Sandbox, flags: &[&str]) -> String {
    companies(&track(sandbox, &[&["list"], flags].concat()))
}

pub(super) fn companies(page: &Value) -> String {
    column(&page["applications"], "company")
        .iter()
        .map(|name| name.as_str().unwrap())
        .collect::<Vec<_>>()
        .join(" ")
}
