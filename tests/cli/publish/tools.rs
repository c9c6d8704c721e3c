//! What the tools answer, and where profiles come from.

use serde_json::{Value, json};

use super::publish;
use crate::support::{
    Sandbox, assert_contains, column, example,
    mcp_client::Client,
    test_server::{Response, TestServer},
    web::Running,
};

#[test]
fn the_profile_is_served_without_a_model_or_a_database() {
    let sandbox = Sandbox::new()
        .with("JOBFIT_MODEL_DIR", "no-model")
        .with("HF_ENDPOINT", "not a URL");
    let server = publish(&sandbox, &["--gate", "none"]);
    let site = &server;
    assert_eq!(
        site.post("/", &[], "initialize", json!({})).json()["result"]["serverInfo"]["name"],
        "jobfit-profile"
    );
    let expected = json!({"email": "maya@example.com", "preferred": "email"});
    assert_eq!(site.call("get_profile", json!({}))["contact"], expected);
    let reply = site.call("get_projects", json!({"tag": "Finance"}));
    assert_eq!(column(&reply, "name"), ["tally"]);
    let arguments = json!({"tag": "games"});
    assert_eq!(site.call("get_projects", arguments), json!([]));
    let reply = site.call("get_writing", json!({}));
    assert_eq!(column(&reply, "date"), ["2024-05-02"]);
    let reply = site.call("get_experience", json!({"current_only": true}));
    assert_eq!(column(&reply, "company"), ["Larkfield Payments"]);
    let reply = site.call("get_skills", json!({"category": "languages"}));
    assert_eq!(reply, json!({"languages": ["Go", "Python", "SQL"]}));
    let reply = site.call("get_skills", json!({"category": "other"}));
    assert_eq!(reply.as_object().unwrap().len(), 2);
    let reply = site.call("get_github_url", json!({}));
    assert_eq!(reply, "https://code.example/maya");
    let reply = site.call("get_resume_text", json!({}));
    assert_contains(reply, "Mar 2021 – Present");
    let reply = site.call("get_company_deep_dive", json!({"company": "oakmere"}));
    assert_eq!(reply["roles"][0]["role"], "Backend Engineer");
    let error = site
        .call_as(&[], "get_company_deep_dive", json!({"company": "Oak"}))
        .unwrap_err();
    assert_contains(error, "Larkfield Payments");

    let found = |query| site.call("query_resume_history", json!({"query": query}))["total"].clone();
    assert_eq!(
        ["c++", "C", "KAFKA larkfield", "kafka oakmere"].map(found),
        [1, 0, 1, 0]
    );

    let failure = site
        .call_as(&[], "semantic_search_history", json!({"query": "queues"}))
        .unwrap_err();
    assert!(
        failure.contains("owner can see why") && !failure.contains("no-model"),
        "{failure}"
    );
    assert!(!sandbox.home().join("jobfit.db").exists());
}

#[test]
fn search_and_fit_quote_the_profile_and_know_nothing_private() {
    let sandbox = Sandbox::new().with("JOBFIT_JUDGE", "anthropic");
    sandbox.write(
        "candidate_profile.yaml",
        "target_floor: 987654\nneeds_sponsorship: true\nworkplace: [remote]",
    );
    let server = publish(&sandbox, &["--gate", "none"]);
    let arguments = json!({"query": "coaching colleagues", "topK": 2});
    let found = server.call("semantic_search_history", arguments);
    let best = &found["results"][0];
    assert_contains(&best["text"], "Mentored");
    assert_eq!(best["dates"]["start"], "2021-03");
    assert_eq!(found["results"].as_array().unwrap().len(), 2);
    assert!(best["score"].as_f64() > found["results"][1]["score"].as_f64());

    let description = "On site. We cannot sponsor visas. Salary: $90,000.\n\nRequirements\n- \
                       Experience with Kafka";
    let job = json!({"job_title": "Backend Engineer", "job_description": description, "key_requirements": "Rust"});
    let fit = server.call("assess_role_fit", job);
    assert_eq!(fit["bucket"], "Possible Fit");
    assert_eq!(fit["judge"], "local");
    assert_eq!(column(&fit["requirements"], "status"), ["met", "missing"]);
    let expected = "Kafka event streams";
    assert_contains(&fit["requirements"][0]["evidence"][0]["quote"], expected);
    assert!(
        !fit.to_string().contains("987654") && fit.get("blockers").is_none(),
        "{fit}"
    );
}

#[test]
fn a_json_resume_at_a_url_is_served_and_what_it_lacks_is_not_listed() {
    let resume = json!({
        "basics": {"name": "Ida Brandt", "profiles": [{"network": "GitHub", "url": "https://code.example/ida"}]},
        "work": [{"name": "Saltbox", "position": "Chef", "startDate": "2019-04-01", "highlights": ["Fed 200"]}],
        "skills": [{"name": "Pastry", "keywords": ["Choux"]}, {"name": "Bread"}],
    });
    let host = TestServer::start(move |_| Response::new(200, resume.to_string()));
    let server = Running::start(&Sandbox::new(), &["publish", host.url(), "--gate", "none"]);
    let reply = server.rpc("tools/list", json!({}));
    let tools = column(&reply["result"]["tools"], "name");
    assert!(
        ["get_projects", "get_linkedin_url", "send_scheduling_email"]
            .iter()
            .all(|name| !tools.contains(&json!(name)))
    );
    let reply = server.rpc("resources/list", json!({}));
    let resources = column(&reply["result"]["resources"], "uri");
    let expected = [
        "candidate-info://resume-text",
        "candidate-info://github-url",
    ];
    assert_eq!(resources, expected);
    let reply = server.call("get_skills", json!({}));
    assert_eq!(reply, json!({"Pastry": ["Choux"], "skills": ["Bread"]}));
    assert_eq!(server.call("get_experience", json!({}))[0]["current"], true);
}

#[test]
fn a_draft_can_be_published_over_stdio_where_nothing_is_gated() {
    let sandbox = Sandbox::new();
    let draft = sandbox.text(&["publish", "draft", &example("resume.pdf")]);
    assert!(
        draft.starts_with("# A draft") && !draft.contains("555"),
        "{draft}"
    );
    let file = sandbox.write("me.yaml", draft);
    let mut client = Client::of(&sandbox, &["publish", file, "--stdio"]);
    let experience = client.result("get_experience", json!({}));
    let roles: Value =
        serde_json::from_str(experience["content"][0]["text"].as_str().unwrap()).unwrap();
    assert_eq!(roles[0]["company"], "Larkfield Payments");
    assert_eq!(roles[0]["current"], true);
}

#[test]
fn wrong_usage_and_a_file_that_is_no_profile_say_what_to_do() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.run(&["publish", &example("profile.yaml")]).code, 2);
    let error = sandbox.error(&["publish", &example("resume.pdf"), "--stdio"]);
    assert_contains(error, "jobfit publish draft");
    let path = example("profile.yaml");
    let error = sandbox.error(&["publish", &path, "--stdio", "--gate", "skills"]);
    assert_contains(error, "get_skills");
    let printed = sandbox.text("publish snippets https://maya.example/me");
    assert_contains(printed, "https://maya.example/me/mcp");
}
