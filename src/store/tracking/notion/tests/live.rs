//! The contract against Notion itself. Each test makes a database of its own inside
//! NOTION_TEST_PARENT_PAGE. NOTION_API_KEY, NOTION_DATABASE_ID and `.env` files are never read, so
//! no real tracker can be reached.

use super::*;

async fn scratch_database() -> Machine {
    let [key, parent] = ["NOTION_TEST_API_KEY", "NOTION_TEST_PARENT_PAGE"]
        .map(|name| std::env::var(name).unwrap_or_else(|_| panic!("set {name}")));
    Machine::new(&[("NOTION_API_KEY", &key)])
        .with_new_database(&parent)
        .await
}

contract_tests!(
    scratch_database().await,
    #[cfg_attr(not(has_notion), ignore = "set NOTION_TEST_API_KEY and NOTION_TEST_PARENT_PAGE")]
);
