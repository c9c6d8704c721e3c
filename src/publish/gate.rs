//! Who may call the gated tools. Without a bearer secret this is an introduction, not
//! authentication.

use std::{
    collections::HashMap,
    hash::{BuildHasher, RandomState},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use jobfit_base::text::shorten;
use sha2::{Digest, Sha256};

use super::{
    Config, Limits,
    agent_token::{Intent, TokenRefusal},
    config::OwnerLog,
    quota::{ClientAddress, Quota},
};
use crate::publish::profile::{Guestbook, Visit};

/// Past this many admitted visitors, the one whose time ends soonest is dropped.
const MAX_OPEN: usize = 10_000;
const MAX_INTENT_CHARS: usize = 500;

#[derive(Clone, Debug)]
pub(super) enum Visitor {
    /// Over stdio, or with the bearer secret.
    Trusted(ClientAddress),
    Stranger {
        client: ClientAddress,
        /// The hash of the client and its `User-Agent`, which tells apart some agents behind one
        /// address.
        key: u64,
        /// Why the `Agent-Token` that came with the request opened nothing.
        refusal: Option<TokenRefusal>,
    },
}

impl Visitor {
    pub fn client(&self) -> ClientAddress {
        let (Self::Trusted(client) | Self::Stranger { client, .. }) = self;
        *client
    }
}

pub(super) struct Gate {
    /// Digests are compared, so that the time taken tells nothing of the secret.
    secret_digest: Option<[u8; 32]>,
    hasher: RandomState,
    open_until: Mutex<HashMap<u64, Instant>>,
    guestbook: Guestbook,
    entries: Quota,
    limits: Limits,
    log: OwnerLog,
}

impl Gate {
    pub fn new(config: &Config) -> Self {
        let secret = config.secret.as_ref();
        Self {
            secret_digest: secret.map(|secret| Sha256::digest(secret.expose()).into()),
            hasher: RandomState::new(),
            open_until: Mutex::default(),
            guestbook: Guestbook::in_folder(&config.data_folder),
            entries: Quota::per_day(config.limits.entries_per_day),
            limits: config.limits.clone(),
            log: config.log.clone(),
        }
    }

    pub fn needs_secret(&self) -> bool {
        self.secret_digest.is_some()
    }

    /// Who is behind a request, or `None` if it carries a wrong secret, which the caller must
    /// answer with 401. A valid token counts as an introduction.
    pub async fn receive(
        &self,
        client: ClientAddress,
        user_agent: &str,
        bearer: Option<&str>,
        token: Option<Result<Intent, TokenRefusal>>,
    ) -> Option<Visitor> {
        if let Some((digest, bearer)) = self.secret_digest.zip(bearer) {
            return (Sha256::digest(bearer)[..] == digest).then_some(Visitor::Trusted(client));
        }
        let refusal = token
            .as_ref()
            .and_then(|token| token.as_ref().err().copied());
        let visitor = Visitor::Stranger {
            client,
            key: self.hasher.hash_one((client, user_agent)),
            refusal,
        };
        if let Some(Ok(intent)) = token.filter(|_| !self.needs_secret() && !self.admits(&visitor)) {
            let visit = Visit::Token {
                intent_id: shorten(&intent.id, MAX_INTENT_CHARS),
                goal: intent.goal.map(|goal| shorten(&goal, MAX_INTENT_CHARS)),
            };
            self.introduce(&visitor, visit, intent.lasts).await;
        }
        Some(visitor)
    }

    pub fn admits(&self, visitor: &Visitor) -> bool {
        let Visitor::Stranger { key, .. } = visitor else {
            return true;
        };
        let until = self.open().get(key).copied();
        until.is_some_and(|until| Instant::now() < until)
    }

    /// Opens the gate, for no longer than `at_most`, and says whether the visit was written down.
    /// A full guestbook still opens it, or one vandal could shut everyone out.
    pub async fn introduce(
        &self,
        visitor: &Visitor,
        visit: Visit,
        at_most: Option<Duration>,
    ) -> bool {
        if let Visitor::Stranger { key, .. } = visitor
            && !self.needs_secret()
        {
            let mut open = self.open();
            if open.len() >= MAX_OPEN
                && let Some((&soonest, _)) = open.iter().min_by_key(|(_, until)| **until)
            {
                open.remove(&soonest);
            }
            let open_for = self.limits.gate_open_for;
            let open_for = open_for.min(at_most.unwrap_or(open_for));
            open.insert(*key, Instant::now() + open_for);
        }
        if self.entries.take(visitor.client()).is_err() {
            return false;
        }
        self.log.write(&match &visit {
            Visit::Message { name, .. } => format!("a message from {name:?}"),
            Visit::Token { intent_id, goal } => {
                let goal = goal.as_deref().unwrap_or("");
                format!("an Agent-Token with intent {intent_id:?}: {goal:?}")
            }
        });
        let max_bytes = self.limits.guestbook_bytes;
        let signed = self.guestbook.sign(visit, max_bytes).await;
        match &signed {
            Ok(true) => {}
            Ok(false) => self.log.write(&format!(
                "{} is full; move it away to start a new one",
                self.guestbook.path().display()
            )),
            Err(error) => self.log.write(&error.to_string()),
        }
        signed.unwrap_or(false)
    }

    /// Tells a visitor how to get past the gate.
    pub fn hint(&self, visitor: Option<&Visitor>) -> String {
        let ways = "Call leave_message with your name and why you are asking, or send an \
                    Agent-Token header.";
        match visitor {
            _ if self.needs_secret() => "Ask the owner for the secret, and send it as \
                                         `Authorization: Bearer SECRET`."
                .to_owned(),
            Some(Visitor::Stranger {
                refusal: Some(TokenRefusal(code)),
                ..
            }) => format!("Your Agent-Token was refused ({code}). {ways}"),
            _ => ways.to_owned(),
        }
    }

    fn open(&self) -> MutexGuard<'_, HashMap<u64, Instant>> {
        self.open_until
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}
