//! The command line, the MCP server and the dashboard on one database.

use std::thread;

use serde_json::json;

use super::{database, number_in, with_old_database};
use crate::support::{assert_contains, mcp_client::Client, web::Running};

const ROUNDS: u32 = 15;

#[test]
fn three_front_ends_migrate_and_write_at_once_and_lose_nothing() {
    let sandbox = with_old_database(1);
    let dashboard = Running::start(&sandbox, &["dashboard"]);
    let (first_row, has_row) = std::sync::mpsc::channel();
    let (sandbox, site) = (&sandbox, &dashboard.site);
    thread::scope(|scope| {
        scope.spawn(move || {
            for round in 0..ROUNDS {
                sandbox.text(&["track", "add", &format!("Mill {round}"), "Miller"]);
                let _ = first_row.send(());
                sandbox.text(&["track", "note", "1", &format!("typed {round}.")]);
            }
        });
        scope.spawn(|| {
            let mut server = Client::with_handshake(sandbox, &[]);
            for round in 0..ROUNDS {
                server.add(&format!("Mill {round}"), "Miller");
                let arguments = json!({"job_id": "1", "note": format!("called {round}.")});
                server.call("edit_application", arguments);
            }
        });
        scope.spawn(move || {
            assert_eq!(site.get("/").status, 200);
            has_row.recv().unwrap();
            for round in 0..ROUNDS {
                let form = [("Content-Type", "application/x-www-form-urlencoded")];
                let reply = site.send("POST", "/jobs/1", &form, format!("note=clicked+{round}."));
                assert_eq!(reply.status, 303);
            }
        });
    });

    let number = number_in(database(sandbox), "SELECT count(*) FROM applications");
    assert_eq!(number, ROUNDS);
    let number = number_in(
        database(sandbox),
        "SELECT count(*) FROM events WHERE kind = 'note'",
    );
    assert_eq!(number, 3 * ROUNDS);
    let shown = sandbox.json("track show 1").to_string();
    for (how, round) in ["typed", "called", "clicked"]
        .into_iter()
        .flat_map(|how| (0..ROUNDS).map(move |n| (how, n)))
    {
        assert_contains(&shown, &format!("{how} {round}."));
    }
}
