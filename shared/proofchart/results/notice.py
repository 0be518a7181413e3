"""The line that every report carries, whether of a chart or of one engine."""

NOTICE = (
    "Proofchart does not generate or validate law, and a review is not a finding that a claim is"
    " proved; scores are explained rankings, not probabilities."
)
