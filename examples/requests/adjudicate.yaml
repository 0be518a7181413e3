# An invented incident: proofchart adjudicate examples/requests/adjudicate.yaml
question: Why are the nightly reports late?
branches:
  - investigator: storage agent
    hypothesis: The archive volume is slow
    evidence:
      - {source: metrics, finding: Read latency doubled on Monday, confidence: 0.6, type: supporting}
      - {source: job log, finding: The report waits 40 minutes before its first read, confidence: 0.5, type: disconfirming}
  - investigator: scheduler agent
    hypothesis: Two jobs wait for one lock
    evidence:
      - {source: staging, finding: Running both jobs stalls the report, confidence: 0.9, type: supporting, kind: reproduction}
      - {source: job log, finding: The report waits 40 minutes before its first read, confidence: 0.7, type: supporting}
