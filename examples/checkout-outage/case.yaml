# An invented incident, in which the majority is wrong. Its confidences are model-labelled.
case: Checkout outage (invented)
description: An invented outage at an online shop, and three theories of it
sources: [record/]
charts:
  - id: outage
    kind: inquiry
    title: Why did checkout fail for 47 minutes on May 12?
    claims:
      - text: The orders database ran out of CPU
        investigators:
          - {investigator: database on-call, confidence: 0.9}
          - {investigator: triage agent, confidence: 0.95}
          - {investigator: capacity agent, confidence: 0.85}
        supports:
          # Three documents tell of one reading. Sharing a `fact` makes them count once.
          - source: alerts.log
            quote: CPU on the orders database reached 97%.
            investigator: triage agent
            confidence: 0.8
            fact: database-cpu
            timestamp: 14:06 UTC
          - source: metrics.md
            quote: Database CPU peaked at 97% at 14:06, the highest this year.
            investigator: capacity agent
            confidence: 0.75
            fact: database-cpu
          - source: handover_report.md
            quote: The orders database was pinned at 97% CPU during the outage.
            investigator: database on-call
            confidence: 0.75
            fact: database-cpu
          - &timeouts
            source: checkout.log
            quote: POST /checkout timed out after 5,000 ms waiting for a database connection.
            confidence: 0.3
            timestamp: 14:02 UTC
        contradicts:
          - source: staging_report.md
            quote: With database CPU held at 98% for 20 minutes, every checkout succeeded.
            investigator: release engineer
            confidence: 0.8
            kind: reproduction
          - source: alerts.log
            quote: Error rate in east is still 36% after the database resize.
            confidence: 0.5
            timestamp: 14:24 UTC
            addressed: A backlog of retries may have taken time to clear

      - text: Release 4.18 holds a database connection while it waits for a tax quote
        investigators:
          - {investigator: release engineer, confidence: 0.5}
        supports:
          - source: staging_report.md
            quote: Release 4.18 drained its pool and timed out within 90 seconds, in 3 runs of 3.
            investigator: release engineer
            confidence: 0.9
            kind: reproduction
          - source: checkout.log
            quote: All 40 connections are idle in transaction, waiting on the tax service.
            investigator: release engineer
            confidence: 0.7
            timestamp: 14:02 UTC
          - source: alerts.log
            quote: Error rate in east fell to 0.3% two minutes after the rollback.
            confidence: 0.5
            kind: correlation
            timestamp: 14:49 UTC
          - *timeouts
        contradicts:
          - source: metrics.md
            quote: West ran release 4.18 all afternoon and its errors stayed at 0.3% or less.
            investigator: capacity agent
            confidence: 0.5
        gaps:
          - The tax provider has not said why its quotes slowed

      - text: The sale email brought more shoppers than checkout can serve
        investigators: [support lead]
        supports:
          - source: metrics.md
            quote: Traffic rose 40% in the three minutes after the sale email.
            confidence: 0.5
            kind: correlation
          - *timeouts
        contradicts:
          - source: metrics.md
            quote: The April sale drew 2,300 shoppers a minute with errors at 0.2%.
            confidence: 0.7
