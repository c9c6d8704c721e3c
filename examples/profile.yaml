# A fictional profile for `jobfit publish`. Only `profile.name` is required.
profile:
  name: Maya Example
  tagline: Senior backend engineer
  bio: I build payment systems that reconcile to the cent.
  location: Portland, OR
  links:
    website: https://maya.example
    github: https://code.example/maya
    linkedin: https://network.example/in/maya
    resume: https://maya.example/resume.pdf
  contact:
    email: maya@example.com
    phone: (555) 010-0142 # Withheld unless you pass --show phone.
    preferred: email

experience:
  - role: Senior Backend Engineer
    company: Larkfield Payments
    dates: { start: 2021-03 }
    highlights:
      - Designed a ledger service in Go and PostgreSQL that records 4 million payments a day.
      - Moved settlement from nightly batches to Kafka event streams.
      - Mentored five engineers; two were promoted.
  - role: Backend Engineer
    company: Oakmere Logistics
    dates: { start: 2017-06, end: 2021-02 }
    highlights:
      - Built REST APIs in Python and Django for shipment tracking.

projects:
  - name: tally
    description: A double-entry bookkeeping library in C++.
    tags: [finance, open source]
    links: { source: "https://code.example/maya/tally" }
    featured: true

writing:
  - title: Why our ledger never updates a row
    url: https://maya.example/ledger
    date: 2024-05-02
    platform: blog

skills:
  languages: [Go, Python, SQL]
  infrastructure: [Kafka, Kubernetes, PostgreSQL]

education:
  - { degree: B.Sc., field: Computer Science, institution: Oakmere University, dates: { end: 2017 } }

website_text: Notes on ledgers, queues and keeping both boring.
