# An invented claim and its record: proofchart deliberate examples/requests/deliberate.yaml
question: Quayside paid $84,000 for the beams
evidence:
  - id: e1
    source: ledger_report.pdf
    sourceType: report
    quote: Quayside paid $48,000 on account for the beams
    stance: supports
    verified: true
    merit: 0.85
  - id: e2
    source: controller_declaration.pdf
    sourceType: declaration
    quote: I signed both payments for the beams myself
    stance: supports
    verified: true
    merit: 0.8
critiques:
  - id: ledger
    author: opposing counsel
    target: literal
    severity: 0.5
    content: The ledger was written up after the suit began
    remedy: Produce the bank's own statement
    itemIds: [e1]
defenses:
  - responseTo: ledger
    author: associate
    defense: The controller swears to the payments from memory, apart from the ledger
    itemIds: [e2]
# Passages that the claim does not cite, for the defender to look through.
leads:
  - source: bank_statement.pdf
    sourceVersion: 1
    start: 410
    pin: p. 2
    text: Quayside paid Northmill $84,000 in all for the beams, by two transfers.
