# Invented quotes on one claim: proofchart score examples/requests/score.yaml
items:
  - id: site-log
    claim: late
    sourceDoc: site_report.pdf
    quote: No beams had reached the Quayside site by March 20, 2025.
    stance: supports
    verified: true
  - id: foreman
    claim: late
    sourceDoc: foreman_deposition.txt
    quote: The first 120 beams came on April 2, 2025.
    stance: supports
    verified: true
  - id: dispatch
    claim: late
    sourceDoc: dispatch_email.txt
    quote: I think they went out last week.
    stance: contradicts
    verified: false
