# Invented research, with model-labelled quality scores. Each item carries the text that was retrieved.
# The first is carried over from the earlier round.
- url: https://survey.example/skerry-harbor/2025
  title: Soundings of Skerry Harbor
  type: official_statistics
  summary: The channel's depth, two years after it was dredged.
  quality_score: 92
  retrieve_time: 2026-03-01T16:40:00Z
  manifest_reference: run-1/item-1
  file: retrieved/survey.txt

- url: https://auditor.example/reports/skerry-dredging
  title: Review of the dredging contract
  type: report
  summary: What was paid for, and what the barge tickets show.
  quality_score: 88
  retrieve_time: 2026-03-02T09:12:00Z
  manifest_reference: run-2/item-1
  file: retrieved/audit.txt

- url: https://ferry.example/service-report-2025
  title: Ferry service report for 2025
  type: report
  summary: Canceled sailings, and their cost to the island.
  quality_score: 75
  retrieve_time: 2026-03-02T09:15:00Z
  manifest_reference: run-2/item-2
  file: retrieved/ferry.txt

- url: https://courier.example/harbor-commission-hearing
  title: Commission hears from its harbormaster
  type: news
  summary: A report of the public hearing on the audit.
  quality_score: 70
  retrieve_time: 2026-03-02T09:18:00Z
  manifest_reference: run-2/item-3
  text: |
    Islanders filled the net loft on Tuesday to hear the audit read out.

    Harbormaster Ines Varga told the commission, "We paid for a channel and we got a receipt."

    The contractor sent nobody to the hearing.
