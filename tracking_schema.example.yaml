# What the tracker keeps for each application. This is also the built-in schema:
# copy it to tracking_schema.yaml (`jobfit init` does) only to change something.
#
# Each field has a `key` and is one of:
#   manual: true        yours; a verdict never overwrites it
#   derived_from: ...   written by push_to_tracker, from
#                         status_fixed            "Not yet applied", if the row has no status
#                         fit_rating_from_bucket  the verdict's bucket
#                         key_notes               the verdict's reasons
# `sqlite.column` defaults to the key. The keys company, role, jd_link and status are special.
# `notion.property` names the column in Notion. `notion.type` is used to create it: title,
# rich_text, select, status, url, date or number. An existing column's own type counts.
fields:
  - key: company
    manual: true
    notion: { property: Company, type: title }
  - key: role
    manual: true
    notion: { property: Role, type: rich_text }
  - key: jd_link
    manual: true
    notion: { property: JD Link, type: url }
  - key: status
    derived_from: status_fixed
    notion: { property: Status, type: select }
  - key: fit_rating
    derived_from: fit_rating_from_bucket
    notion: { property: Fit Rating, type: select }
  - key: notes
    derived_from: key_notes
    notion: { property: Key Notes, type: rich_text }

# The statuses that update_status accepts.
statuses:
  - Not yet applied
  - Applied
  - Recruiter screen
  - Interviewing
  - Offer
  - Accepted
  - Rejected
  - Withdrawn
  - Ghosted

# What a status means to `track due` and `track funnel`, if its English words do not say: saved,
# applied, screen, interview, offer, accepted, rejected, withdrawn or ghosted.
# stages:
#   Coffee chat: screen

# `track due` asks for a follow-up after this many days of silence.
follow_up_days: 7
