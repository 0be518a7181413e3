# An invented case. Its companies, people, court, authority and documents are all fiction.
case: Quayside v. Northmill (invented)
description: >-
  A builder ordered 400 steel beams for a ferry terminal. The mill says that it delivered them on
  time; the builder says that 140 came, late, while a hired crane stood idle.

sources:
  - record/

charts:
  - id: breach
    kind: elements
    title: Breach of contract
    count: Count I
    jurisdiction: Example State
    authority: Example Civil Jury Instruction 3.03 (2025 edition)
    claims:
      - text: Quayside and Northmill entered into a contract
        analysis: Northmill acknowledges the contract in its own letter. Ask for a stipulation.
        supports:
          - source: supply_contract.pdf
            quote: >-
              Northmill agrees to sell, and Quayside agrees to buy, 400 steel beams of grade S355
              for a price of $96,000.
          - source: northmill_letter.html
            quote: >-
              Northmill does not dispute that it signed the Supply Contract with Quayside on
              January 10, 2025

      - text: Quayside paid the $24,000 deposit that the contract required
        supports:
          - source: controller_declaration.md
            quote: On January 15, 2025, I sent Quayside's deposit of $24,000 to Northmill by wire.
          - source: northmill_letter.html
            quote: We received your deposit of $24,000 on January 16, 2025.

      - text: Northmill failed to deliver 400 beams by March 3, 2025
        analysis: >-
          The dispatcher writes that the beams left the yard and were signed for, but not where or
          by whom. Clause 2.2 makes a note signed at the site the only proof of delivery.
        supports:
          - source: foreman_deposition.txt
            quote: >-
              Nothing came by March 3, 2025. The first truck came on March 21, and it carried 140
              beams, not 400.
          - source: site_report.md
            quote: No Northmill beams had reached the site by March 20, 2025.
        contradicts:
          - source: dispatch_email.txt
            quote: All 400 beams left our yard on March 1, 2025 and were signed for.
        gaps:
          - The signed delivery note has been requested and not produced

      - text: Quayside lost $31,500 in crane hire
        analysis: The invoice shows $27,000. The other $4,500 appears only in our own pleading.
        supports:
          - source: crane_invoice.txt
            quote: "Total due from Quayside for crane hire, standing time: $27,000"
          - source: complaint.md
            quote: Quayside paid to keep a crane and its crew standing idle
        gaps:
          - No invoice or proof of payment for the other $4,500

      - text: Northmill's delay was a substantial factor in causing that loss
        analysis: >-
          Expect the wind defense: search the record for "wind" before the foreman is recalled.
        gaps:
          - No scheduling expert has yet separated the late steel from the days lost to weather
