# What you want from a job. Every key is optional, and an absent key switches its check off.

# The least yearly pay that you would take, and its currency.
# target_floor: 120000
# currency: USD

# What a posting without pay gets: `note` says so, `demote` also costs it one bucket.
# unlisted_pay: note

# The arrangements that you accept, most wanted first: remote, hybrid, onsite.
# workplace: [remote, hybrid]

# Where you can go to an office.
# locations: ["Denver, CO", Boulder]

# needs_sponsorship: false
# has_clearance: false

# For an LLM judge only: how to read your job titles.
# title_mapping_note: My "Member of Technical Staff" title was a senior engineer's job.
